#include "atari/tia_objects.h"

#include <glib.h>
#include <string.h>

/* The pair behind each bit of `collisions`. D6 of CXBLPF is unused. */
static const uint8_t PAIRS[16][2] = {{M0, P0}, {M0, P1}, {M1, P1}, {M1, P0}, {P0, BL}, {P0, PF}, {P1, BL}, {P1, PF},
                                     {M0, BL}, {M0, PF}, {M1, BL}, {M1, PF}, {PF, PF}, {BL, PF}, {M0, M1}, {P0, P1}};
enum { UNUSED_PAIR = 1 << 12 };
/* The bits in which each object has a part. */
static const uint16_t PAIRS_WITH[OBJECT_COUNT] = {0x8039, 0x80C6, 0x4303, 0x4C0C, 0x2550};

/* Latches those of the `wanted` collisions that have happened on this line before the clock. */
ALWAYS_INLINE void latch_collisions(Tia *tia, int clock, unsigned wanted)
{
    wanted &= ~(tia->collisions | (unsigned)UNUSED_PAIR);
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        wanted &= tia->present >> id & 1 ? ~0U : ~(unsigned)PAIRS_WITH[id];
    if (!wanted)
        return;
    LineMask sensed =
        (mask_from(tia->blank_end) | tia->blank_probes) & mask_between(tia->collisions_from, clock) & ~tia->vblank;
    FOR_EACH_IN(pair, wanted)
        if (mask_any(tia->layers[PAIRS[pair][0]] & tia->layers[PAIRS[pair][1]] & sensed))
            tia->collisions |= (uint16_t)(1U << pair);
}

uint8_t tia_read_collisions(Tia *tia, int clock, unsigned address)
{
    objects_catch_up(tia, tia->restless, clock);
    latch_collisions(tia, clock, 3U << 2 * address);
    return (uint8_t)(tia->collisions >> 2 * address << 6);
}

ALWAYS_INLINE void begin_line(Tia *tia, int pulses)
{
    tia->blank_end = HBLANK_CLOCKS;
    tia->collisions_from = 0;
    tia->blank_probes = (LineMask){0};
    tia->present = tia->shown;
    tia->vblank = mask_all_if(tia->registers[VBLANK] & VBLANK_ON);
    tia->priority = mask_all_if(tia->registers[CTRLPF] & CTRLPF_PRIORITY);
    tia->score = mask_all_if(tia->registers[CTRLPF] & CTRLPF_SCORE);
    if (UNLIKELY(tia->reflected != (tia->registers[CTRLPF] & CTRLPF_REFLECT)))
        tia_redraw_playfield(tia, 0);
    tia->layers[PF] = tia->playfield;
    FOR_EACH_IN(index, tia->split_colours)
        pixels_fill(tia->colours[index], tia->registers[COLUP0 + index]);
    tia->split_colours = 0;
    objects_begin_line(tia, pulses);
}

void tia_end_line(Tia *tia, Rows rows, int clocks)
{
    uint8_t *row = rows && tia->line < MAX_FRAME_LINES ? rows[tia->line] : NULL;
    if (!tia->changed_lines && !tia->touched && tia->line > 0) {
        if (row)
            memcpy(row, row - LINE_PIXELS, LINE_PIXELS);
    } else {
        /* The three clocks that RSYNC leaves of a line have no pulse, and stay blank if they began so. */
        int pulses = (clocks - CLOCKS_PER_CYCLE + 3) / 4;
        int end = clocks - CLOCKS_PER_CYCLE < tia->blank_end ? clocks - CLOCKS_PER_CYCLE : clocks;
        if (UNLIKELY(clocks < LINE_CLOCKS))
            objects_wake(tia, end);
        objects_catch_up(tia, tia->restless | tia->touched, end);
        latch_collisions(tia, end, UINT16_MAX);
        if (row)
            (host_has_avx2() ? tia_paint_avx2 : tia_paint)(tia, end, row);
        tia->changed_lines = tia->changed_lines > 1;
        begin_line(tia, pulses);
    }
    tia->line++;
    tia->line_start += clocks / CLOCKS_PER_CYCLE;
}
