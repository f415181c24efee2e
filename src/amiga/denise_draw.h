/* Takes Denise through a line. This is compiled for each kind of vector; the including file names the function
 * DRAW_LINE. */
#pragma once

#include "amiga/denise_spans.h"

ALWAYS_INLINE void write_register(DeniseRegisters *registers, DeniseWrite write)
{
    enum { DIWSTOP_H8 = 0x100 };
    if (write.reg >= COLOR00)
        registers->colours[(write.reg - COLOR00) / 2 % DENISE_COLOURS] = write.value & COLOUR_BITS;
    else if (write.reg == BPLCON0)
        registers->bplcon0 = write.value;
    else if (write.reg == BPLCON1)
        registers->bplcon1 = write.value;
    else if (write.reg == BPLCON2)
        registers->bplcon2 = write.value;
    else if (write.reg == CLXCON)
        registers->clxcon = write.value;
    else if (write.reg == DIWSTRT)
        registers->window_start = write.value & UINT8_MAX;
    else if (write.reg == DIWSTOP)
        registers->window_stop = (write.value & UINT8_MAX) | DIWSTOP_H8;
}

/* The window is a flip-flop: if the counter never meets an edge, it stays as it is from line to line. */
ALWAYS_INLINE unsigned next_window_edge(const DeniseRegisters *registers, unsigned clocks, unsigned x)
{
    unsigned edge_x = x_of_counter(registers->window_open ? registers->window_stop : registers->window_start, clocks);
    return edge_x >= x ? edge_x : NEVER_X;
}

ALWAYS_INLINE unsigned walk_spans(Drawing *drawing, DeniseRegisters *registers, const DeniseLine *line, unsigned clocks,
                                  unsigned collisions_to_x, bool painting)
{
    const DeniseWrite *write = line->writes, *end = write + line->write_count;
    unsigned collisions = 0, border_x = 0, edge_x = next_window_edge(registers, clocks, 0);
    for (unsigned x = 0;; write++) {
        unsigned write_x = write < end ? write->x : line_end_x(clocks);
        while (x < write_x) {
            unsigned from_x = larger(x, drawing ? drawing->shown_x : NEVER_X);
            x = smaller(edge_x, write_x);
            if (registers->window_open && from_x < x) {
                unsigned first = larger(from_x, line->collisions_from_x), last = smaller(x, collisions_to_x);
                if (first < last)
                    collisions |= collide_span(drawing, registers, first, last);
                if (painting) {
                    paint_span(drawing, registers, true, border_x, from_x);
                    paint_span(drawing, registers, false, from_x, x);
                    border_x = drawing->open_x = x;
                }
            }
            if (edge_x < write_x) {
                registers->window_open = !registers->window_open;
                edge_x = next_window_edge(registers, clocks, x);
            }
        }
        if (painting && border_x < write_x) {
            paint_span(drawing, registers, true, border_x, write_x);
            border_x = write_x;
        }
        if (write == end)
            return collisions;
        write_register(registers, *write);
        if (line->written & WROTE_WINDOW)
            edge_x = next_window_edge(registers, clocks, x);
    }
}

/* For a line in which its registers do not change. */
ALWAYS_INLINE void pass_window(DeniseRegisters *registers, unsigned clocks)
{
    unsigned start_x = x_of_counter(registers->window_start, clocks),
             stop_x = x_of_counter(registers->window_stop, clocks);
    if (start_x != NEVER_X || stop_x != NEVER_X)
        registers->window_open = stop_x == NEVER_X || (start_x != NEVER_X && start_x > stop_x);
}

/* For a line that is neither painted nor collided in. */
ALWAYS_INLINE void pass_line(DeniseRegisters *registers, const DeniseLine *line, unsigned clocks)
{
    if (line->written & WROTE_WINDOW) {
        walk_spans(NULL, registers, line, clocks, 0, false);
        return;
    }
    for (unsigned i = 0; i < line->write_count; i++)
        write_register(registers, line->writes[i]);
    pass_window(registers, clocks);
}

static unsigned paint_row(Drawing *drawing, DeniseRegisters *registers, const DeniseLine *line, unsigned clocks,
                          unsigned collisions_to_x, Screen *screen)
{
    uint16_t next_rows[2][VECTOR_PIXELS];
    drawing->rows[0] = screen->pixels[line->row];
    drawing->rows[1] = screen->right_halves[line->row];
    bool two = drawing->playfield.half_count == 2;
    memcpy(next_rows[0], screen->pixels[line->row + 1], sizeof next_rows[0]);
    if (two)
        memcpy(next_rows[1], screen->right_halves[line->row + 1], sizeof next_rows[1]);
    unsigned collisions = walk_spans(drawing, registers, line, clocks, collisions_to_x, true);
    memcpy(screen->pixels[line->row + 1], next_rows[0], sizeof next_rows[0]);
    if (two)
        memcpy(screen->right_halves[line->row + 1], next_rows[1], sizeof next_rows[1]);
    screen->split[line->row] = two && memcmp(drawing->rows[0], drawing->rows[1], sizeof screen->pixels[0]) != 0;
    return collisions;
}

static NEVER_INLINE uint16_t draw_line(DeniseRegisters *registers, const DeniseLine *line, unsigned clocks,
                                       unsigned collisions_to_x, uint16_t known, Screen *screen)
{
    Drawing drawing;
    drawing.playfield.half_count = 1;
    drawing.playfield.plane_count = 0;
    drawing.open_x = drawing.held_x = 0;
    drawing.shown_x = line->load_count ? line->runs[0].x - (unsigned)BORDER_END_LEAD : NEVER_X;
    sprites_fire(&drawing.sprites, registers, line, clocks);
    bool colliding = line->load_count && line->collisions_from_x < smaller(collisions_to_x, line_end_x(clocks)) &&
                     possible_collisions(&drawing.sprites) & ~(unsigned)known;
    if (colliding || (screen && line->load_count)) {
        playfield_shift(&drawing.playfield, registers, line, line_end_x(clocks));
        sprites_shift(&drawing.sprites);
    }
    if (screen)
        return (uint16_t)paint_row(&drawing, registers, line, clocks, colliding ? collisions_to_x : 0, screen);
    if (colliding)
        return (uint16_t)walk_spans(&drawing, registers, line, clocks, collisions_to_x, false);
    pass_line(registers, line, clocks);
    return 0;
}

/* Stores nothing outside the span, which is half a vector or more. */
ALWAYS_INLINE void fill_within(uint16_t *row, unsigned from_x, unsigned to_x, uint16_t colour)
{
    Colours copies = (Colours){0} + colour;
    for (unsigned x = from_x; x + COLOURS_IN_VECTOR < to_x; x += COLOURS_IN_VECTOR)
        memcpy(row + (x - SCREEN_FIRST_X), &copies, sizeof copies);
    memcpy(row + (to_x - COLOURS_IN_VECTOR - SCREEN_FIRST_X), &copies, sizeof copies);
}

ALWAYS_INLINE void paint_words(uint16_t *to, const uint8_t *bytes, unsigned vectors, const uint16_t *colours,
                               unsigned planes)
{
    Palette palette = palette_of(colours);
    for (; vectors; vectors--, to += VECTOR_PIXELS, bytes += VECTOR_PIXELS / 8)
        colours_look_up(to, &palette, gather_planes(bytes, (1U << planes) - 1, false, 0), planes);
}

/* The usual row goes straight from words to colours: one playfield in low resolution, with a border on both sides, and
 * registers that stay as they are. False if this is no such row. */
ALWAYS_INLINE bool paint_plain_row(const DeniseRegisters *registers, const DeniseLine *line, uint16_t *row)
{
    enum { LEAST_BORDER = 16 }; /* room for a vector, and clear of where the counter wraps */
    const LoadRun *run = line->runs;
    unsigned planes = planes_shown(registers->bplcon0);
    unsigned first_x = next_turn(run->x, registers->bplcon1 & BPLCON1_SCROLL, false);
    unsigned from_x = larger(first_x, registers->window_start);
    unsigned to_x = smaller(first_x + run->count * WORD_PIXELS, registers->window_stop);
    if (line->run_count != 1 || run->step_pixels != WORD_PIXELS || scrolls_apart(registers->bplcon1) ||
        registers->bplcon0 & (BPLCON0_HIRES | BPLCON0_HOMOD | BPLCON0_DBLPF) || registers->window_open ||
        priority_of(registers, 2) > LAST_LEGAL_PRIORITY || registers->window_start < LINE_FIRST_X ||
        first_x < SCREEN_FIRST_X || from_x < SCREEN_FIRST_X + LEAST_BORDER || from_x >= to_x ||
        to_x > SCREEN_END_X - LEAST_BORDER)
        return false;
    uint16_t next_row[VECTOR_PIXELS], *to = row + (first_x - SCREEN_FIRST_X);
    unsigned vectors = (to_x - first_x + VECTOR_PIXELS - 1) / VECTOR_PIXELS;
    bool runs_over = first_x + vectors * VECTOR_PIXELS > SCREEN_END_X;
    if (runs_over)
        memcpy(next_row, row + SCREEN_WIDTH, sizeof next_row);
    const uint8_t *bytes = (const uint8_t *)line->words;
    switch (planes) {
    case 0: paint_words(to, bytes, vectors, registers->colours, 0); break;
    case 1: paint_words(to, bytes, vectors, registers->colours, 1); break;
    case 2: paint_words(to, bytes, vectors, registers->colours, 2); break;
    case 3: paint_words(to, bytes, vectors, registers->colours, 3); break;
    case 4: paint_words(to, bytes, vectors, registers->colours, 4); break;
    case 5: paint_words(to, bytes, vectors, registers->colours, 5); break;
    default: paint_words(to, bytes, vectors, registers->colours, 6); break;
    }
    if (runs_over)
        memcpy(row + SCREEN_WIDTH, next_row, sizeof next_row);
    fill_within(row, SCREEN_FIRST_X, from_x, registers->colours[0]);
    fill_within(row, to_x, SCREEN_END_X, registers->colours[0]);
    return true;
}

/* Most lines can add no collision, and either go unseen or have all their writes before the picture. */
uint16_t DRAW_LINE(DeniseRegisters *registers, const DeniseLine *line, unsigned clocks, unsigned collisions_to_x,
                   uint16_t known, Screen *screen)
{
    unsigned last_write_x = line->write_count ? line->writes[line->write_count - 1].x : 0;
    if (line->sprite_write_count || line->written & WROTE_WINDOW ||
        (line->load_count && (registers->armed || !(known & CLXDAT_PLAYFIELDS))) ||
        (screen && (last_write_x > SCREEN_FIRST_X || (line->load_count && last_write_x >= line->runs[0].x))))
        return draw_line(registers, line, clocks, collisions_to_x, known, screen);
    /* Such writes may be made twice. */
    for (unsigned i = 0; i < line->write_count; i++)
        write_register(registers, line->writes[i]);
    if (screen) {
        uint16_t *row = screen->pixels[line->row];
        if (!line->load_count)
            fill_within(row, SCREEN_FIRST_X, SCREEN_END_X, registers->colours[0]);
        else if (!paint_plain_row(registers, line, row))
            return draw_line(registers, line, clocks, collisions_to_x, known, screen);
        screen->split[line->row] = false;
    }
    pass_window(registers, clocks);
    return 0;
}
