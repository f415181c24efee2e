/* A set of places in the scanline. */
#pragma once

#include "atari/tia.h"

enum { HALF_LINE_CYCLES = LINE_CYCLES / 2 };

typedef struct {
    uint64_t halves[2];
} CycleSet;

#define HALF_LINE_MASK (((uint64_t)1 << HALF_LINE_CYCLES) - 1)
#define NO_CYCLES ((CycleSet){{0, 0}})
#define ANY_CYCLE ((CycleSet){{HALF_LINE_MASK, HALF_LINE_MASK}})

static inline int within_line(int cycle)
{
    return (cycle % LINE_CYCLES + LINE_CYCLES) % LINE_CYCLES;
}

static inline CycleSet cycles_just(int cycle)
{
    CycleSet set = NO_CYCLES;
    set.halves[within_line(cycle) / HALF_LINE_CYCLES] = (uint64_t)1 << within_line(cycle) % HALF_LINE_CYCLES;
    return set;
}

static inline CycleSet cycles_either(CycleSet one, CycleSet other)
{
    return (CycleSet){{one.halves[0] | other.halves[0], one.halves[1] | other.halves[1]}};
}

static inline CycleSet cycles_both(CycleSet one, CycleSet other)
{
    return (CycleSet){{one.halves[0] & other.halves[0], one.halves[1] & other.halves[1]}};
}

static inline CycleSet cycles_later(CycleSet set, int cycles)
{
    int swap = within_line(cycles) / HALF_LINE_CYCLES, shift = within_line(cycles) % HALF_LINE_CYCLES;
    uint64_t low = set.halves[swap], high = set.halves[!swap];
    return (CycleSet){{(low << shift | high >> (HALF_LINE_CYCLES - shift)) & HALF_LINE_MASK,
                       (high << shift | low >> (HALF_LINE_CYCLES - shift)) & HALF_LINE_MASK}};
}

static inline int cycles_count(CycleSet set)
{
    return __builtin_popcountll(set.halves[0]) + __builtin_popcountll(set.halves[1]);
}

static inline bool cycles_meet(CycleSet one, CycleSet other)
{
    return (one.halves[0] & other.halves[0]) || (one.halves[1] & other.halves[1]);
}

static inline bool cycles_have(CycleSet set, int cycle)
{
    return cycles_meet(set, cycles_just(cycle));
}

/* The shortest way from `cycle` to a member, or 0 if there is none. Code grows more often than it shrinks. */
static inline int cycles_distance(CycleSet set, int cycle)
{
    for (int distance = 0; distance <= HALF_LINE_CYCLES; distance++)
        if (cycles_have(set, cycle + distance) || cycles_have(set, cycle - distance))
            return cycles_have(set, cycle + distance) ? distance : -distance;
    return 0;
}
