/* What the blitter's two files share. */
#pragma once

#include "amiga/blitter.h"
#include "amiga/registers.h"

static inline bool blit_uses(const BlitSequence *sequence, BlitChannel channel)
{
    return sequence->channels >> channel & 1;
}

/* Holds the channel's next words. */
Span blitter_span(const Blitter *blitter, ChipRam ram, BlitChannel channel, uint32_t words);

/* The barrel shifter: bits leave one word and enter the next, to the right, or to the left if descending. */
static inline uint16_t blit_shift(uint16_t old, uint16_t word, unsigned count, bool descending)
{
    return (uint16_t)(descending ? ((uint32_t)word << 16 | old) >> (16 - count)
                                 : ((uint32_t)old << 16 | word) >> count);
}

static inline bool blit_skips_step(const BlitSequence *sequence, uint32_t step)
{
    return sequence->single_dots && sequence->skipped_steps[step / 64] >> step % 64 & 1;
}

/* One step of Bresenham's algorithm, with A's pointer as the error term. Returns whether it changed rows. */
static inline bool blit_move_pen(BlitPath *path)
{
    bool diagonal = !(path->con1 & BLTCON1_SIGN), x_major = path->con1 & BLTCON1_SUD;
    int major = path->con1 & BLTCON1_AUL ? -1 : 1, minor = diagonal * (path->con1 & BLTCON1_SUL ? -1 : 1);
    int x = (path->con0 >> BLTCON_SHIFT) + (x_major ? major : minor), rows = x_major ? minor : major;
    path->pointers[CHANNEL_C] += (uint32_t)(2 * (x >> 4) + rows * path->modulos[CHANNEL_C]);
    path->con0 = (uint16_t)((unsigned)x << BLTCON_SHIFT | path->con0 % (1U << BLTCON_SHIFT));
    int32_t error_step = path->con0 & BLTCON0_USEA ? path->modulos[diagonal ? CHANNEL_A : CHANNEL_B] : 0;
    path->pointers[CHANNEL_A] += (uint32_t)error_step;
    path->con1 = (uint16_t)((path->con1 & ~BLTCON1_SIGN) | ((int16_t)path->pointers[CHANNEL_A] < 0) * BLTCON1_SIGN);
    return rows;
}
