/* A byte for each of several pixels, and the few operations on them that differ with the kind of vector. */
#pragma once

#include "amiga/denise_line.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
enum { VECTOR_PIXELS = 32 };
#else
enum { VECTOR_PIXELS = 16 };
#endif

typedef uint8_t Pixels __attribute__((vector_size(VECTOR_PIXELS)));
typedef int8_t SignedPixels __attribute__((vector_size(VECTOR_PIXELS)));
typedef uint16_t Colours __attribute__((vector_size(VECTOR_PIXELS)));
typedef uint32_t Quads __attribute__((vector_size(VECTOR_PIXELS)));
typedef uint64_t Octets __attribute__((vector_size(VECTOR_PIXELS)));

/* Room for a line's pixels, by their x, and for the vectors that run over its end. */
enum { LINE_BUFFER_PIXELS = 576 };
enum { COLOURS_IN_VECTOR = VECTOR_PIXELS / 2, HALF_BRIGHT = 0x20, HALF_BRIGHT_BITS = 0x777 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vector constants are written as wider numbers");

ALWAYS_INLINE Pixels pixels_at(const uint8_t *from)
{
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

ALWAYS_INLINE void pixels_store(uint8_t *to, Pixels pixels)
{
    memcpy(to, &pixels, sizeof pixels);
}

ALWAYS_INLINE Pixels all(unsigned value)
{
    return (Pixels){0} + (uint8_t)value;
}

ALWAYS_INLINE Pixels where_zero(Pixels pixels)
{
    return (Pixels)(pixels == 0);
}

ALWAYS_INLINE Pixels where_set(Pixels pixels, Pixels bits)
{
    return (Pixels)((pixels & bits) == bits);
}

ALWAYS_INLINE Pixels choose(Pixels condition, Pixels yes, Pixels no)
{
    return no ^ ((no ^ yes) & condition);
}

/* Ones for the first `count` pixels. */
ALWAYS_INLINE Pixels where_first(unsigned count)
{
    static const uint8_t PLACES[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                     16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return (Pixels)((SignedPixels)pixels_at(PLACES) < (SignedPixels)all(count < VECTOR_PIXELS ? count : VECTOR_PIXELS));
}

/* The bits that any pixel has. */
ALWAYS_INLINE unsigned bits_of_any(Pixels pixels)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < sizeof pixels / sizeof bits; i++)
        bits |= ((Octets)pixels)[i];
    bits |= bits >> 32;
    bits |= bits >> 16;
    return (uint8_t)(bits | bits >> 8);
}

/* Each byte is repeated for its 8 pixels, or in high resolution for its 4. */
ALWAYS_INLINE Pixels repeat_bytes(const uint8_t *bytes, bool hires)
{
    const uint32_t FOUR = 0x01010101;
    const uint64_t EIGHT = 0x0101010101010101;
#ifdef __AVX2__
    if (hires) {
        int64_t eight;
        memcpy(&eight, bytes, sizeof eight);
        return (Pixels)_mm256_shuffle_epi8(_mm256_set1_epi64x(eight),
                                           (__m256i)((Quads){0, 1, 2, 3, 4, 5, 6, 7} * FOUR));
    }
    int32_t four;
    memcpy(&four, bytes, sizeof four);
    return (Pixels)_mm256_shuffle_epi8(_mm256_set1_epi32(four), (__m256i)(Octets){0, EIGHT, 2 * EIGHT, 3 * EIGHT});
#else
    if (hires)
        return (Pixels)(Quads){bytes[0] * FOUR, bytes[1] * FOUR, bytes[2] * FOUR, bytes[3] * FOUR};
    return (Pixels)(Octets){bytes[0] * EIGHT, bytes[1] * EIGHT};
#endif
}

/* Ones for the pixels whose bit is set; in high resolution, the bit of that half of the pixel. */
ALWAYS_INLINE Pixels spread(const uint8_t *bytes, bool hires, unsigned half)
{
    const uint64_t LOW = 0x0102040810204080, LEFT_HALVES = 0x0208208002082080;
    return where_set(repeat_bytes(bytes, hires), (Pixels)((Octets){0} + (hires ? LEFT_HALVES >> half : LOW)));
}

/* Colours: green and blue in the low byte, red in the high. */
typedef struct {
    Pixels low, high;
} ColourBytes;

#ifdef __AVX2__
/* The low and the high bytes of each 16 colours, as tables for a shuffle. */
typedef struct {
    __m256i low[2], high[2];
} Palette;

ALWAYS_INLINE Palette palette_of(const uint16_t *colours)
{
    const __m256i LOW_THEN_HIGH =
        _mm256_setr_epi64x(0x0E0C0A0806040200, 0x0F0D0B0907050301, 0x0E0C0A0806040200, 0x0F0D0B0907050301);
    Palette palette;
    for (unsigned i = 0; i < 2; i++) {
        __m256i sorted = _mm256_shuffle_epi8(_mm256_loadu_si256((const __m256i *)colours + i), LOW_THEN_HIGH);
        palette.low[i] = _mm256_permute4x64_epi64(sorted, _MM_SHUFFLE(2, 0, 2, 0));
        palette.high[i] = _mm256_permute4x64_epi64(sorted, _MM_SHUFFLE(3, 1, 3, 1));
    }
    return palette;
}

/* The indices are below 2 to the power of `bits`. */
ALWAYS_INLINE ColourBytes look_up(const Palette *palette, Pixels indices, unsigned bits)
{
    __m256i index = (__m256i)indices;
    __m256i low = _mm256_shuffle_epi8(palette->low[0], index), high = _mm256_shuffle_epi8(palette->high[0], index);
    if (bits > 4) {
        __m256i upper = _mm256_slli_epi16(index, 3);
        low = _mm256_blendv_epi8(low, _mm256_shuffle_epi8(palette->low[1], index), upper);
        high = _mm256_blendv_epi8(high, _mm256_shuffle_epi8(palette->high[1], index), upper);
    }
    if (bits > 5) {
        __m256i dim = _mm256_slli_epi16(index, 2), kept = _mm256_set1_epi8(HALF_BRIGHT_BITS & UINT8_MAX);
        low = _mm256_blendv_epi8(low, _mm256_srli_epi16(low, 1) & kept, dim);
        high = _mm256_blendv_epi8(high, _mm256_srli_epi16(high, 1) & kept, dim);
    }
    return (ColourBytes){(Pixels)low, (Pixels)high};
}

ALWAYS_INLINE void colours_store(uint16_t *to, ColourBytes colours)
{
    __m256i first = _mm256_unpacklo_epi8((__m256i)colours.low, (__m256i)colours.high);
    __m256i second = _mm256_unpackhi_epi8((__m256i)colours.low, (__m256i)colours.high);
    _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(first, second, 0x20));
    _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(first, second, 0x31));
}

ALWAYS_INLINE void colours_look_up(uint16_t *to, const Palette *palette, Pixels indices, unsigned bits)
{
    colours_store(to, look_up(palette, indices, bits));
}
#else
typedef struct {
    const uint16_t *colours;
} Palette;

ALWAYS_INLINE Palette palette_of(const uint16_t *colours)
{
    return (Palette){colours};
}

ALWAYS_INLINE void colours_look_up(uint16_t *to, const Palette *palette, Pixels indices, unsigned bits)
{
    for (unsigned i = 0; i < VECTOR_PIXELS; i++) {
        uint16_t colour = palette->colours[indices[i] % DENISE_COLOURS];
        to[i] = bits > 5 && indices[i] & HALF_BRIGHT ? colour >> 1 & HALF_BRIGHT_BITS : colour;
    }
}

ALWAYS_INLINE ColourBytes look_up(const Palette *palette, Pixels indices, unsigned bits)
{
    uint16_t colours[VECTOR_PIXELS];
    colours_look_up(colours, palette, indices, bits);
    ColourBytes bytes = {{0}, {0}};
    for (unsigned i = 0; i < VECTOR_PIXELS; i++) {
        bytes.low[i] = (uint8_t)colours[i];
        bytes.high[i] = (uint8_t)(colours[i] >> 8);
    }
    return bytes;
}

ALWAYS_INLINE void colours_store(uint16_t *to, ColourBytes colours)
{
    for (unsigned i = 0; i < VECTOR_PIXELS; i++)
        to[i] = (uint16_t)(colours.high[i] << 8 | colours.low[i]);
}
#endif

/* This, too, stores whole vectors. */
ALWAYS_INLINE void colours_fill(uint16_t *to, unsigned count, uint16_t colour)
{
    Colours copies = (Colours){0} + colour;
    for (unsigned x = 0; x < count; x += VECTOR_PIXELS) {
        memcpy(to + x, &copies, sizeof copies);
        memcpy(to + x + COLOURS_IN_VECTOR, &copies, sizeof copies);
    }
}
