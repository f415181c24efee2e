/* What Denise's files share: the geometry of a line, and the meaning of her registers.
 *
 * A pixel's x is in low-resolution pixels, on the scale of DIWSTRT. Her counter runs from 2 and wraps in the right
 * border, so a line is taken from one horizontal blank to the next, and its x carries on past the wrap. */
#pragma once

#include "amiga/denise.h"
#include "amiga/registers.h"
#include "base/compiler.h"

enum {
    COUNTER_START = 2,
    LINE_FIRST_X = 16,
    NEVER_X = 0x7FFF,
    WORD_PIXELS = 16,
    SPRITE_PAIRS = DENISE_SPRITES / 2,
    ODD_PLANES = 0x15, /* planes 1, 3 and 5: playfield 1 */
    EVEN_PLANES = 0x2A,
    COLOUR_BITS = 0xFFF,
};

/* From twice the clock of a write to the first pixel that it changes. They are measured on FS-UAE with tests/pictures,
 * but for CLXCON's, which is guessed to be BPLCON2's. */
enum {
    COLOUR_DELAY = 0,
    BPLCON0_DELAY = 2,
    BPLCON1_DELAY = 3,
    BPLCON2_DELAY = 0,
    WINDOW_DELAY = 7,
    SPRITE_DELAY = 1,
    LOAD_DELAY = 3,
    SPRITE_OUTPUT_DELAY = 1, /* after the counter equals HSTART */
    BORDER_END_LEAD = 1,     /* sprites show from this long before a line's first load can */
};

enum {
    BPLCON1_SCROLL = 0xF,
    BPLCON1_PF2H_SHIFT = 4,
    BPLCON2_PRIORITY = 7,
    BPLCON2_PF2P_SHIFT = 3,
    BPLCON2_PF2PRI = 0x40,
    SPRCTL_SH0 = 0x01,
    SPRCTL_ATTACH = 0x80,
    CLXCON_ENBP_SHIFT = 6,
    CLXCON_ENSP_SHIFT = 12,
    CLXDAT_PLAYFIELDS = 0x0001,
    CLXDAT_ODD_PLANES_SHIFT = 1,
    CLXDAT_EVEN_PLANES_SHIFT = 5,
    CLXDAT_UNUSED = 0x8000,
};

enum { WROTE_SHIFT_CONTROL = 1, WROTE_WINDOW = 2 };

static inline unsigned smaller(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static inline unsigned larger(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

ALWAYS_INLINE unsigned line_end_x(unsigned clocks)
{
    return LINE_FIRST_X + 2 * clocks;
}

/* Where in a line the counter has this value. */
ALWAYS_INLINE unsigned x_of_counter(unsigned counter, unsigned clocks)
{
    if (counter - COUNTER_START >= 2 * clocks)
        return NEVER_X;
    return counter < LINE_FIRST_X ? counter + 2 * clocks : counter;
}

/* With BPU at 7 Agnus fetches four planes, but Denise shows six. */
ALWAYS_INLINE unsigned planes_shown(unsigned bplcon0)
{
    unsigned planes = (bplcon0 & BPLCON0_BPU) >> BPLCON0_BPU_SHIFT;
    return planes < DENISE_PLANES ? planes : DENISE_PLANES;
}

/* Takes the registers through a line, and returns its collisions from `collisions_from_x` up to `collisions_to_x`. It
 * may leave out those that are `known`. With a screen, it draws the line's row. */
typedef uint16_t DeniseDraw(DeniseRegisters *registers, const DeniseLine *line, unsigned clocks,
                            unsigned collisions_to_x, uint16_t known, Screen *screen);
DeniseDraw denise_draw, denise_draw_avx2;
