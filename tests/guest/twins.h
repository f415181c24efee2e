/* Compares what the same code does to a packed struct and to an aligned one with the same fields. */
#pragma once

#pragma GCC optimize "wrapv"

#include "serial.h"

#include <string.h>

#define APART __attribute__((noipa))
#define FOR_FIELDS(action)                                                                                             \
    action(f0) action(f1) action(f2) action(f3) action(f4) action(f5) action(f6) action(words[0]) action(words[1])     \
        action(words[2]) action(pointer) action(real)

enum { TWINS = 4, ROUNDS = 8, GUARD = 0x5A };

static int numbers[64] = {3, -5, 7, 11, -13, 17, 19, 23};
static uint32_t noise = 1;

APART static int touch(int value)
{
    return value & 1;
}

APART static uint32_t next_noise(void)
{
    noise ^= noise << 13;
    noise ^= noise >> 17;
    return noise ^= noise << 5;
}

/* Often 0, 1 or all ones, so that carries and comparisons go both ways. */
APART static void fill(void *bytes, size_t size)
{
    for (short *word = bytes; size > 1; size -= 2)
        *word++ = next_noise() & 16 ? (short)next_noise() : (short)(next_noise() % 3) - 1;
}

#define COPY(field) packed[i].field = plain[i].field;
#define DIFFER(field) || packed[i].field != plain[i].field

#define CASE(number)                                                                                                   \
    static int agree##number(void)                                                                                     \
    {                                                                                                                  \
        for (int round = 0; round < ROUNDS; round++) {                                                                 \
            static Plain##number plain[TWINS];                                                                         \
            static char room[TWINS * sizeof(Packed##number) + 4] __attribute__((aligned(2)));                          \
            char *start = room + 1 + round % 2;                                                                        \
            Packed##number *packed = (Packed##number *)start;                                                          \
            memset(room, GUARD, sizeof room);                                                                          \
            fill(plain, sizeof plain);                                                                                 \
            for (int i = 0; i < TWINS; i++) {                                                                          \
                plain[i].pointer = numbers + i;                                                                        \
                plain[i].real = i ? 1.5F : 2;                                                                          \
                FOR_FIELDS(COPY)                                                                                       \
            }                                                                                                          \
            int n = (int)next_noise() >> (round & 6) * 5;                                                              \
            if (run_Packed##number(packed, packed + 2, n) != run_Plain##number(plain, plain + 2, n) ||                 \
                start[-1] != GUARD || start[TWINS * sizeof *packed] != GUARD)                                          \
                return 0;                                                                                              \
            for (int i = 0; i < TWINS; i++)                                                                            \
                if (0 FOR_FIELDS(DIFFER))                                                                              \
                    return 0;                                                                                          \
        }                                                                                                              \
        return 1;                                                                                                      \
    }
