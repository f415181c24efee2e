#include "amiga/denise_line.h"

#include <string.h>

ALWAYS_INLINE void note_write(Denise *denise, unsigned x, unsigned reg, uint16_t value, uint8_t kind, bool sprite)
{
    DeniseLine *line = &denise->lines[denise->current];
    if (x < LINE_FIRST_X && denise->waiting_clocks) {
        line = &denise->lines[!denise->current];
        x += 2U * denise->waiting_clocks;
    }
    uint16_t *count = sprite ? &line->sprite_write_count : &line->write_count;
    if (UNLIKELY(*count == DENISE_MAX_WRITES))
        return; /* more than a line has slots for */
    DeniseWrite *first = sprite ? line->sprite_writes : line->writes, *write = first + (*count)++;
    for (; write > first && UNLIKELY(write[-1].x > x); write--)
        *write = write[-1];
    *write = (DeniseWrite){(uint16_t)x, (uint16_t)reg, value};
    line->written |= kind;
}

static NEVER_INLINE void write_control(Denise *denise, unsigned clock, unsigned reg, uint16_t value)
{
    if (reg >= BPL1DAT && reg <= BPL6DAT) {
        uint8_t *word = denise->bpldat[(reg - BPL1DAT) / 2];
        word[0] = (uint8_t)(value >> 8);
        word[1] = (uint8_t)value;
        if (reg == BPL1DAT)
            denise_fetch(denise, clock, 0, 1, 0, NULL);
    } else if (reg == BPLCON0 || reg == BPLCON1) {
        note_write(denise, 2 * clock + (reg == BPLCON0 ? BPLCON0_DELAY : BPLCON1_DELAY), reg, value,
                   WROTE_SHIFT_CONTROL, false);
    } else if (reg == DIWSTRT || reg == DIWSTOP) {
        note_write(denise, 2 * clock + WINDOW_DELAY, reg, value, WROTE_WINDOW, false);
    } else {
        note_write(denise, 2 * clock + BPLCON2_DELAY, reg, value, 0, false);
    }
}

void denise_write(Denise *denise, unsigned clock, unsigned reg, uint16_t value)
{
    if (reg >= COLOR00)
        note_write(denise, 2 * clock + COLOUR_DELAY, reg, value, 0, false);
    else if (reg >= SPR0POS)
        note_write(denise, 2 * clock + SPRITE_DELAY, reg, value, 0, true);
    else
        write_control(denise, clock, reg, value);
}

static void note_loads(DeniseLine *line, unsigned x, unsigned step_pixels, unsigned count)
{
    if (line->run_count) {
        LoadRun *last = &line->runs[line->run_count - 1];
        /* A program that moves the beam back with VHPOSW must not put the loads out of order. */
        x = larger(x, last->x + (last->count - 1U) * last->step_pixels + 1);
        unsigned step = last->count == 1 ? x - last->x : last->step_pixels;
        if (x == last->x + last->count * step && (count == 1 || step == step_pixels)) {
            last->step_pixels = (uint16_t)step;
            last->count = (uint8_t)(last->count + count);
            return;
        }
    }
    line->runs[line->run_count++] =
        (LoadRun){(uint16_t)x, (uint8_t)line->load_count, (uint8_t)count, (uint16_t)step_pixels};
}

void denise_fetch(Denise *denise, unsigned clock, unsigned step, unsigned count, unsigned planes,
                  const uint8_t *const words[])
{
    typedef uint16_t Block __attribute__((vector_size(DENISE_SLACK_BYTES / 3)));
    DeniseLine *line = &denise->lines[denise->current];
    if (UNLIKELY(!count || line->load_count + count > DENISE_MAX_LOADS))
        return; /* more than a line has slots for */
    unsigned first = 2U * line->load_count, bytes = 2 * count;
    note_loads(line, 2 * clock + LOAD_DELAY, 2 * step, count);
    line->load_count = (uint16_t)(line->load_count + count);
    for (unsigned plane = 0; plane < planes; plane++) {
        for (unsigned at = 0; at < bytes; at += DENISE_SLACK_BYTES)
            memcpy(line->words[plane] + first + at, words[plane] + at, DENISE_SLACK_BYTES);
        memcpy(denise->bpldat[plane], words[plane] + bytes - 2, 2);
    }
    /* A plane that is not fetched repeats its last word. */
    for (unsigned plane = planes; plane < DENISE_PLANES; plane++) {
        uint16_t word;
        memcpy(&word, denise->bpldat[plane], sizeof word);
        Block copies = (Block){0} + word;
        for (unsigned at = 0; at < bytes; at += DENISE_SLACK_BYTES)
            for (unsigned part = 0; part < DENISE_SLACK_BYTES; part += sizeof copies)
                memcpy(line->words[plane] + first + at + part, &copies, sizeof copies);
    }
}

static void draw(Denise *denise, DeniseRegisters *registers, const DeniseLine *line, unsigned clocks, unsigned to_x,
                 Screen *screen)
{
    denise->clxdat |=
        (host_has_avx2() ? denise_draw_avx2 : denise_draw)(registers, line, clocks, to_x, denise->clxdat, screen);
}

static void collide_up_to(Denise *denise, DeniseRegisters *registers, DeniseLine *line, unsigned clocks, unsigned to_x)
{
    draw(denise, registers, line, clocks, to_x, NULL);
    line->collisions_from_x = (uint16_t)to_x;
}

uint16_t denise_read_clxdat(Denise *denise, unsigned clock)
{
    /* The line's length is not known yet, and matters only past its end. */
    enum { LONGEST_LINE_CLOCKS = 228 };
    DeniseRegisters registers = denise->registers;
    unsigned waiting = denise->waiting_clocks;
    if (waiting)
        collide_up_to(denise, &registers, &denise->lines[!denise->current], waiting, 2 * (waiting + clock));
    collide_up_to(denise, &registers, &denise->lines[denise->current], LONGEST_LINE_CLOCKS, 2 * clock);
    uint16_t clxdat = denise->clxdat | CLXDAT_UNUSED;
    denise->clxdat = 0;
    return clxdat;
}

void denise_end_field(Denise *denise, Screen *screen)
{
    if (!denise->waiting_clocks)
        return;
    DeniseLine *line = &denise->lines[!denise->current];
    bool visible = line->row >= 0 && line->row < SCREEN_ROWS;
    draw(denise, &denise->registers, line, denise->waiting_clocks, NEVER_X, visible ? screen : NULL);
    line->write_count = line->sprite_write_count = line->load_count = line->run_count = line->collisions_from_x = 0;
    line->written = 0;
    denise->waiting_clocks = 0;
}

void denise_end_line(Denise *denise, unsigned clocks, int row, Screen *screen)
{
    denise_end_field(denise, screen);
    denise->lines[denise->current].row = (int16_t)row;
    denise->waiting_clocks = (uint16_t)clocks;
    denise->current = !denise->current;
}
