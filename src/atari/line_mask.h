/* One bit for each colour clock of a scanline. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

enum { LINE_CYCLES = 76, CLOCKS_PER_CYCLE = 3, LINE_CLOCKS = 228, HBLANK_CLOCKS = 68, LINE_PIXELS = 160 };

/* Clock 0 is bit 28, so that the 160 pixels fill the last five words exactly. */
typedef uint32_t LineMask __attribute__((vector_size(32), aligned(16)));
enum { MASK_FIRST_BIT = 28, MASK_FIRST_PIXEL_WORD = 3 };

extern const LineMask MASKS_FROM[256 + 1];

/* The clocks from this one, 0 to 228, to the end of the line. */
ALWAYS_INLINE LineMask mask_from(int clock)
{
    return MASKS_FROM[clock + MASK_FIRST_BIT];
}

ALWAYS_INLINE LineMask mask_between(int first, int end)
{
    return mask_from(first) & ~mask_from(end);
}

/* The same 32 pixels, five times over. */
ALWAYS_INLINE LineMask mask_repeat(uint32_t pixels)
{
    return (LineMask){pixels, pixels, pixels, pixels, pixels, pixels, pixels, pixels};
}

ALWAYS_INLINE LineMask mask_all_if(bool condition)
{
    return mask_repeat(condition ? UINT32_MAX : 0);
}

/* `before` up to the clock, and `after` from there. */
ALWAYS_INLINE LineMask mask_splice(LineMask before, int clock, LineMask after)
{
    return before ^ ((before ^ after) & mask_from(clock));
}

ALWAYS_INLINE bool mask_any(LineMask mask)
{
    typedef uint64_t Quarters __attribute__((vector_size(32)));
    Quarters quarters = (Quarters)mask;
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}

ALWAYS_INLINE bool mask_has(const LineMask *mask, int clock)
{
    unsigned bit = (unsigned)clock + MASK_FIRST_BIT;
    return (*mask)[bit / 32] >> bit % 32 & 1;
}

ALWAYS_INLINE uint32_t rotate_left(uint32_t bits, unsigned count)
{
    return bits << (count & 31) | bits >> (-count & 31);
}

/* A byte with its bits mirrored, doubled or quadrupled. */
extern const uint8_t BITS_MIRRORED[256];
extern const uint16_t BITS_DOUBLED[256];
extern const uint32_t BITS_QUADRUPLED[256];
