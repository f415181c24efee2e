/* Masks to pixels. This is compiled for each kind of vector; the including file names the function PAINT_LINE. */
#pragma once

#include "atari/tia.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifdef __AVX2__
typedef __m256i Pixels;

/* Each bit becomes a byte of ones or zeros. */
ALWAYS_INLINE Pixels spread(const uint8_t *bits)
{
    int32_t word;
    memcpy(&word, bits, sizeof word);
    const Pixels byte_of = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const Pixels bit_of = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32(word), byte_of) & bit_of, bit_of);
}
#else
typedef uint64_t Pixels __attribute__((vector_size(16)));

ALWAYS_INLINE Pixels spread(const uint8_t *bits)
{
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    const Bytes bit_of = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Pixels copies = {bits[0] * 0x0101010101010101U, bits[1] * 0x0101010101010101U};
    return (Pixels)(((Bytes)copies & bit_of) == bit_of);
}
#endif

ALWAYS_INLINE Pixels colour_at(const Tia *tia, unsigned address, unsigned x)
{
    Pixels pixels;
    memcpy(&pixels, tia->colours[address - COLUP0] + x, sizeof pixels);
    return pixels;
}

ALWAYS_INLINE Pixels where(const LineMask *mask, unsigned x)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "masks are read a byte at a time");
    return spread((const uint8_t *)mask + MASK_FIRST_PIXEL_WORD * sizeof(uint32_t) + x / 8);
}

ALWAYS_INLINE Pixels choose(Pixels condition, Pixels yes, Pixels no)
{
    return no ^ ((no ^ yes) & condition);
}

void PAINT_LINE(const Tia *tia, int end_clock, uint8_t *row)
{
    LineMask lit = mask_between(tia->blank_end, end_clock) & ~tia->vblank;
    if (!mask_any(lit)) {
        pixels_fill(row, 0);
        return;
    }
    /* In score mode each half of the playfield takes a player's colour and priority, unless PFP overrides it. */
    const LineMask *layers = tia->layers;
    LineMask field = layers[PF] | layers[BL], behind = field & tia->priority;
    LineMask score = layers[PF] & tia->score, right = mask_from(HBLANK_CLOCKS + LINE_PIXELS / 2);
    LineMask first = (layers[P0] | layers[M0] | (score & ~right)) & ~behind;
    LineMask second = (layers[P1] | layers[M1] | (score & right)) & ~behind;
    for (unsigned x = 0; x < LINE_PIXELS; x += sizeof(Pixels)) {
        Pixels pixels = choose(where(&field, x), colour_at(tia, COLUPF, x), colour_at(tia, COLUBK, x));
        pixels = choose(where(&second, x), colour_at(tia, COLUP1, x), pixels);
        pixels = choose(where(&first, x), colour_at(tia, COLUP0, x), pixels) & where(&lit, x);
        memcpy(row + x, &pixels, sizeof pixels);
    }
}
