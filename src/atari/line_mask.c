#include "atari/line_mask.h"

#define TIMES_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define TIMES_16(F, n) TIMES_4(F, n), TIMES_4(F, (n) + 4), TIMES_4(F, (n) + 8), TIMES_4(F, (n) + 12)
#define TIMES_64(F, n) TIMES_16(F, n), TIMES_16(F, (n) + 16), TIMES_16(F, (n) + 32), TIMES_16(F, (n) + 48)
#define TIMES_256(F) TIMES_64(F, 0), TIMES_64(F, 64), TIMES_64(F, 128), TIMES_64(F, 192)

#define WORD(bit, word) ((bit) / 32 < (word) ? ~0U : (bit) / 32 > (word) ? 0U : ~0U << (bit) % 32)
// clang-format off
#define FROM(b) {WORD(b, 0), WORD(b, 1), WORD(b, 2), WORD(b, 3), WORD(b, 4), WORD(b, 5), WORD(b, 6), WORD(b, 7)}
// clang-format on
const LineMask MASKS_FROM[256 + 1] __attribute__((aligned(32))) = {TIMES_256(FROM), {0}};

/* Bit k of the byte becomes `ones` at bit first + k * step. */
#define BIT(k, byte, ones, first, step) (((byte) >> (k)&1U) * (ones) << ((first) + (k) * (step)))
#define SPREAD(...)                                                                                                    \
    (BIT(0, __VA_ARGS__) | BIT(1, __VA_ARGS__) | BIT(2, __VA_ARGS__) | BIT(3, __VA_ARGS__) | BIT(4, __VA_ARGS__) |     \
     BIT(5, __VA_ARGS__) | BIT(6, __VA_ARGS__) | BIT(7, __VA_ARGS__))

#define MIRRORED(byte) SPREAD(byte, 1U, 7, -1)
#define DOUBLED(byte) SPREAD(byte, 3U, 0, 2)
#define QUADRUPLED(byte) SPREAD(byte, 15U, 0, 4)
const uint8_t BITS_MIRRORED[256] = {TIMES_256(MIRRORED)};
const uint16_t BITS_DOUBLED[256] = {TIMES_256(DOUBLED)};
const uint32_t BITS_QUADRUPLED[256] = {TIMES_256(QUADRUPLED)};
