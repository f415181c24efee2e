/* Seeded work for the runtime. It is compiled both for the host and for the Amiga, and the hashes must agree. */
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t random, hash;
} Trial;

static uint32_t next_random(Trial *trial)
{
    trial->random ^= trial->random << 13;
    trial->random ^= trial->random >> 17;
    return trial->random ^= trial->random << 5;
}

static void mix(Trial *trial, uint64_t value)
{
    trial->hash = (trial->hash << 5 | trial->hash >> 27) + (uint32_t)value;
    trial->hash = (trial->hash << 7 | trial->hash >> 25) ^ (uint32_t)(value >> 32);
}

/* Of any length and either sign, and often all ones or a single bit. */
static uint64_t next_number(Trial *trial)
{
    uint32_t shape = next_random(trial);
    uint64_t high = next_random(trial), bits = high << 32 | next_random(trial);
    bits = (shape & 0x700 ? bits : shape & 0x800 ? UINT64_MAX : 1ULL << 63) >> (shape & 63);
    return shape & 0x3000 ? bits : -bits;
}

static uint32_t next_long(Trial *trial)
{
    uint64_t number = next_number(trial);
    return (uint32_t)(number >> 32 && ~number >> 32 ? number >> 32 : number);
}

static void try_longs(Trial *trial)
{
    uint32_t a = next_long(trial), b = next_long(trial);
    mix(trial, (uint32_t)(a * b));
    if (b == 0 || (a == 1U << 31 && b == UINT32_MAX))
        return;
    mix(trial, a / b);
    mix(trial, a % b);
    mix(trial, (uint32_t)((int32_t)a / (int32_t)b));
    mix(trial, (uint32_t)((int32_t)a % (int32_t)b));
}

static void try_long_longs(Trial *trial)
{
    uint64_t a = next_number(trial), b = next_number(trial);
    unsigned count = next_random(trial) & 63;
    mix(trial, a * b);
    mix(trial, a << count);
    mix(trial, a >> count);
    mix(trial, (uint64_t)((int64_t)a >> count));
    if (b == 0 || (a == 1ULL << 63 && b == UINT64_MAX))
        return;
    mix(trial, a / b);
    mix(trial, a % b);
    mix(trial, (uint64_t)((int64_t)a / (int64_t)b));
    mix(trial, (uint64_t)((int64_t)a % (int64_t)b));
}

static void try_bits(Trial *trial)
{
    uint64_t wide = next_number(trial);
    uint32_t narrow = next_long(trial);
    const int counts[] = {
        narrow ? __builtin_clz(narrow) : 0, wide ? __builtin_clzll(wide) : 0, narrow ? __builtin_ctz(narrow) : 0,
        wide ? __builtin_ctzll(wide) : 0,   __builtin_ffs((int32_t)narrow),   __builtin_ffsll((int64_t)wide),
        __builtin_clrsb((int32_t)narrow),   __builtin_clrsbll((int64_t)wide), __builtin_popcount(narrow),
        __builtin_popcountll(wide),         __builtin_parity(narrow),         __builtin_parityll(wide)};
    for (unsigned i = 0; i < sizeof counts / sizeof *counts; i++)
        mix(trial, (unsigned)counts[i]);
    mix(trial, __builtin_bswap32(narrow));
    mix(trial, __builtin_bswap64(wide));
}

/* Half of the exponents are near 0, and many of the rest at either end. */
static uint64_t next_real(Trial *trial, int exponent_bits, int fraction_bits)
{
    uint32_t shape = next_random(trial), most = (1U << exponent_bits) - 1;
    uint32_t exponent = shape & 0x100   ? most / 2 + (shape & 0x200 ? shape & 3 : (shape & 127) - 60)
                        : shape & 0x200 ? shape >> 16
                                        : (shape & 3) - 2;
    uint64_t fraction = shape & 0x1C00 ? next_number(trial) << (shape >> 27) : 0;
    return ((uint64_t)(shape >> 13 & 1) << exponent_bits | (exponent & most)) << fraction_bits |
           (fraction & ((1ULL << fraction_bits) - 1));
}

typedef union {
    float value;
    uint32_t bits;
} Single;

typedef union {
    double value;
    uint64_t bits;
} Double;

/* Which NaN results is up to the machine. */
static void mix_float(Trial *trial, float value)
{
    mix(trial, __builtin_isnan(value) ? 1 : (Single){value}.bits);
}

static void mix_double(Trial *trial, double value)
{
    mix(trial, __builtin_isnan(value) ? 1 : (Double){value}.bits);
}

#define TRY_REALS(Real, mix_real, a, b)                                                                                \
    uint64_t wide = next_number(trial);                                                                                \
    const Real results[] = {                                                                                           \
        (a) + (b),          (a) - (b), (a) * (b), (a) / (b), (Real)wide, (Real)(int64_t)wide, (Real)(uint32_t)wide,    \
        (Real)(int32_t)wide};                                                                                          \
    for (unsigned i = 0; i < sizeof results / sizeof *results; i++)                                                    \
        mix_real(trial, results[i]);                                                                                   \
    mix(trial,                                                                                                         \
        (unsigned)(((a) < (b)) | ((a) <= (b)) << 1 | ((a) > (b)) << 2 | ((a) >= (b)) << 3 | ((a) == (b)) << 4));       \
    mix(trial, (a) > (Real)-2e9 && (a) < (Real)2e9 ? (uint32_t)(int32_t)(a) : 0);                                      \
    mix(trial, (a) > 0 && (a) < (Real)4e9 ? (uint32_t)(a) : 0);                                                        \
    mix(trial, (a) > (Real)-9e18 && (a) < (Real)9e18 ? (uint64_t)(int64_t)(a) : 0);                                    \
    mix(trial, (a) > 0 && (a) < (Real)18e18 ? (uint64_t)(a) : 0)

static void try_floats(Trial *trial)
{
    float a = (Single){.bits = (uint32_t)next_real(trial, 8, 23)}.value;
    float b = (Single){.bits = (uint32_t)next_real(trial, 8, 23)}.value;
    TRY_REALS(float, mix_float, a, b);
    mix_double(trial, a);
}

static void try_doubles(Trial *trial)
{
    double a = (Double){.bits = next_real(trial, 11, 52)}.value;
    double b = (Double){.bits = next_real(trial, 11, 52)}.value;
    TRY_REALS(double, mix_double, a, b);
    mix_float(trial, (float)a);
}

static void mix_order(Trial *trial, int order)
{
    mix(trial, order < 0 ? 1 : order > 0 ? 2 : 3);
}

static void mix_place(Trial *trial, const void *place, const char *start)
{
    mix(trial, place ? (uint32_t)((const char *)place - start) : UINT32_MAX);
}

/* NOLINTBEGIN(clang-analyzer-security.insecureAPI.strcpy): they are what is tested */
static void try_strings(Trial *trial)
{
    char one[64], other[128] = "";
    for (unsigned i = 0; i < sizeof one; i++)
        one[i] = "\0ab\xE9"
                 "abab"[next_random(trial) & 7];
    uint32_t shape = next_random(trial);
    char *from = one + (shape & 15), *to = one + (shape >> 4 & 15);
    size_t size = (shape >> 8 & 31) + (shape >> 13 & 7);
    mix_place(trial, memcpy(other + (shape >> 16 & 3), from, size), other);
    mix_place(trial, memmove(to, from, size), one);
    mix_place(trial, memset(other + 40 + (shape >> 18 & 3), (int)(shape >> 20), size), other);
    one[sizeof one - 1] = '\0';
    mix_order(trial, memcmp(from, to, size));
    mix_order(trial, strcmp(from, to));
    mix_order(trial, strncmp(from, to, size & 3));
    mix_place(trial, memchr(from, 0xE9, size), one);
    mix_place(trial, strchr(from, *to), one);
    mix_place(trial, strrchr(from, *to), one);
    mix_place(trial, strstr(from, to), one);
    mix(trial, strlen(from));
    strncpy(other + 84, from, size & 7);
    if (strlen(from) < 12)
        strncat(strcat(strcpy(other + 92, from), from), to, size & 7);
    for (unsigned i = 0; i < sizeof other; i++)
        mix(trial, (unsigned)((uint8_t)one[i / 2] << 8 | (uint8_t)other[i]));
}
/* NOLINTEND(clang-analyzer-security.insecureAPI.strcpy) */

static const struct {
    const char *name;
    void (*step)(Trial *trial);
    unsigned rounds;
} trials[] = {{"longs", try_longs, 4000},   {"long longs", try_long_longs, 1500}, {"bits", try_bits, 500},
              {"floats", try_floats, 1500}, {"doubles", try_doubles, 1000},       {"strings", try_strings, 400}};

enum { TRIAL_COUNT = sizeof trials / sizeof *trials };

static uint32_t hash_of_trial(unsigned index, uint32_t seed)
{
    Trial trial = {seed, 0};
    for (unsigned round = 0; round < trials[index].rounds; round++)
        trials[index].step(&trial);
    return trial.hash;
}
