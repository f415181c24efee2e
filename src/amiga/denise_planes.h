/* The bitplanes' shift registers: a line's words become a byte for each pixel, with a bit for each plane.
 *
 * A load waits until the low bits of the counter equal the scroll value. That is all there is to scrolling, and it is
 * why a fetch that starts off the grid does not move the picture. */
#pragma once

#include "amiga/denise_vectors.h"
#include "base/bits.h"

/* The second half is used only if some of the line is in high resolution. */
typedef struct {
    _Alignas(VECTOR_PIXELS) uint8_t halves[2][LINE_BUFFER_PIXELS];
    unsigned half_count, plane_count;
} Playfield;

typedef struct {
    const DeniseLine *line;
    Playfield *out;
    unsigned group;     /* a bit for each plane that has this scroll value */
    unsigned planes;    /* those of them that BPU lets load */
    unsigned run, next; /* the load that comes next, within its run */
    /* The word in the registers had lost this many bits by that x. */
    unsigned word, word_planes, bits_gone, since_x;
} Shifter;

/* Planar to chunky. `bytes` lie among the first plane's words of a line. */
ALWAYS_INLINE Pixels gather_planes(const uint8_t *bytes, unsigned planes, bool hires, unsigned half)
{
    Pixels pixels = {0};
#pragma GCC unroll 6
    for (unsigned plane = DENISE_PLANES; plane-- > 0;) {
        pixels += pixels;
        if (planes >> plane & 1)
            pixels -= spread(bytes + plane * DENISE_PLANE_BYTES, hires, half);
    }
    return pixels;
}

/* The first x, from this one on, at which a load can be taken in. */
ALWAYS_INLINE unsigned next_turn(unsigned x, unsigned scroll, bool hires)
{
    return x + ((scroll + 1 - x) & ((WORD_PIXELS >> hires) - 1U));
}

ALWAYS_INLINE void shift_words(const Shifter *shifter, unsigned planes, bool hires, unsigned first, unsigned count,
                               unsigned x)
{
    unsigned end_x = x + count * (WORD_PIXELS >> hires);
    const uint8_t *bytes = (const uint8_t *)shifter->line->words + 2 * first;
    uint8_t *left = shifter->out->halves[0], *right = shifter->out->halves[1];
    for (unsigned at = x; at < end_x; at += VECTOR_PIXELS, bytes += VECTOR_PIXELS / 8 << hires)
        for (unsigned half = 0; half <= hires; half++)
            pixels_store((half ? right : left) + at, gather_planes(bytes, planes, hires, half));
    pixels_store(left + end_x, all(0));
    if (hires)
        pixels_store(right + end_x, all(0));
    else if (shifter->out->half_count == 2)
        memcpy(right + x, left + x, end_x - x + VECTOR_PIXELS);
}

/* The common sets of planes each get a loop of their own. */
static void shift_run(const Shifter *shifter, bool hires, unsigned first, unsigned count, unsigned x)
{
    if (hires)
        shift_words(shifter, shifter->planes, true, first, count, x);
    else if (shifter->planes == 0x1F)
        shift_words(shifter, 0x1F, false, first, count, x);
    else if (shifter->planes == 0x0F)
        shift_words(shifter, 0x0F, false, first, count, x);
    else
        shift_words(shifter, shifter->planes, false, first, count, x);
}

/* What is left of the word goes on at the other speed. */
static void change_resolution(Shifter *shifter, bool hires, unsigned x)
{
    shifter->bits_gone += (x - shifter->since_x) << !hires;
    shifter->since_x = x;
    for (unsigned i = 0; i < 2 * WORD_PIXELS; i++) {
        unsigned bit = shifter->bits_gone + (hires ? i : i / 2), pixel = 0;
        FOR_EACH_IN(plane, bit < WORD_PIXELS ? shifter->word_planes : 0)
            pixel |= ((unsigned)shifter->line->words[plane][2 * shifter->word + bit / 8] >> (7 - bit % 8) & 1U)
                     << plane;
        shifter->out->halves[i % 2][x + i / 2] = (uint8_t)pixel;
    }
}

/* Takes in the loads whose turn comes between the two x. */
ALWAYS_INLINE void shift_span(Shifter *shifter, bool hires, unsigned scroll, unsigned from_x, unsigned to_x)
{
    const DeniseLine *line = shifter->line;
    unsigned period = WORD_PIXELS >> hires;
    while (shifter->run < line->run_count) {
        const LoadRun *run = &line->runs[shifter->run];
        unsigned ready_x = run->x + shifter->next * run->step_pixels, left = run->count - shifter->next;
        unsigned x = next_turn(larger(ready_x, from_x), scroll, hires);
        unsigned next_run_x = shifter->run + 1 < line->run_count ? run[1].x : NEVER_X;
        unsigned replaced_x = left > 1 ? ready_x + run->step_pixels : next_run_x;
        unsigned count = 1;
        if (replaced_x > x) {
            if (x >= to_x)
                return;
            unsigned limit_x = smaller(next_run_x, to_x);
            unsigned fitting = (limit_x - x + period - 1) / (WORD_PIXELS / 2) >> !hires;
            count = run->step_pixels != period ? 1 : smaller(fitting, left);
            shift_run(shifter, hires, run->first + shifter->next, count, x);
            shifter->word = run->first + shifter->next + count - 1;
            shifter->since_x = x + (count - 1) * period;
            shifter->word_planes = shifter->planes;
            shifter->bits_gone = 0;
        } else if (replaced_x > to_x) {
            return;
        }
        shifter->next = count < left ? shifter->next + count : 0;
        shifter->run += count == left;
    }
}

ALWAYS_INLINE void shift_line(Shifter shifter, const DeniseRegisters *registers, unsigned scroll_shift, unsigned end_x)
{
    for (unsigned half = 0; half < shifter.out->half_count; half++)
#pragma GCC unroll 36
        for (unsigned x = 0; x < LINE_BUFFER_PIXELS; x += VECTOR_PIXELS)
            pixels_store(shifter.out->halves[half] + x, all(0));
    shifter.bits_gone = WORD_PIXELS;
    const DeniseLine *line = shifter.line;
    const DeniseWrite *write = line->writes;
    const DeniseWrite *end = write + (line->written & WROTE_SHIFT_CONTROL ? line->write_count : 0);
    bool hires = registers->bplcon0 & BPLCON0_HIRES;
    shifter.planes = shifter.group & ((1U << planes_shown(registers->bplcon0)) - 1);
    for (unsigned x = 0, bplcon1 = registers->bplcon1;; x = write++->x) {
        while (write < end && write->reg != BPLCON0 && write->reg != BPLCON1)
            write++;
        shift_span(&shifter, hires, bplcon1 >> scroll_shift & BPLCON1_SCROLL, x, write < end ? write->x : end_x);
        if (write == end)
            return;
        if (write->reg == BPLCON1) {
            bplcon1 = write->value;
            continue;
        }
        shifter.planes = shifter.group & ((1U << planes_shown(write->value)) - 1);
        if (hires != !!(write->value & BPLCON0_HIRES)) {
            hires = !hires;
            change_resolution(&shifter, hires, write->x);
        }
    }
}

ALWAYS_INLINE bool scrolls_apart(unsigned bplcon1)
{
    return (bplcon1 ^ bplcon1 >> BPLCON1_PF2H_SHIFT) & BPLCON1_SCROLL;
}

/* From the registers at the start of the line. */
ALWAYS_INLINE void playfield_shift(Playfield *playfield, const DeniseRegisters *registers, const DeniseLine *line,
                                   unsigned end_x)
{
    unsigned count = planes_shown(registers->bplcon0), modes = registers->bplcon0;
    bool apart = scrolls_apart(registers->bplcon1);
    for (unsigned i = 0; line->written & WROTE_SHIFT_CONTROL && i < line->write_count; i++) {
        DeniseWrite write = line->writes[i];
        apart = apart || (write.reg == BPLCON1 && scrolls_apart(write.value));
        if (write.reg == BPLCON0) {
            modes |= write.value;
            count = larger(count, planes_shown(write.value));
        }
    }
    unsigned halves = playfield->half_count = modes & BPLCON0_HIRES ? 2 : 1;
    playfield->plane_count = count;
    Shifter shifter = {.line = line, .out = playfield, .group = apart ? ODD_PLANES : ODD_PLANES | EVEN_PLANES};
    shift_line(shifter, registers, 0, end_x);
    if (apart && count > 1) {
        Playfield even;
        even.half_count = halves;
        shifter.out = &even;
        shifter.group = EVEN_PLANES;
        shift_line(shifter, registers, BPLCON1_PF2H_SHIFT, end_x);
        for (unsigned half = 0; half < halves; half++)
            for (unsigned x = 0; x < end_x; x += VECTOR_PIXELS)
                pixels_store(playfield->halves[half] + x,
                             pixels_at(playfield->halves[half] + x) | pixels_at(even.halves[half] + x));
    }
}
