/* Whether a write changes something that the beam is part of the way through. */
#pragma once

#include "atari/tia.h"

/* A colour that changes this near the left edge leaves a sliver of the line above. */
enum { SLIVER_PIXELS = 24, TEAR_BACKGROUND = LAYER_COUNT };

typedef struct {
    unsigned layer;   /* a Layer, or TEAR_BACKGROUND */
    int first, clock; /* where the beam began on it, and where the write takes effect */
    int end;
} Tear;

/* How the three clocks of a Tear are packed into an event. */
static inline int32_t tear_pack(Tear tear)
{
    return tear.first | tear.clock << 8 | tear.end << 16;
}

static inline Tear tear_unpack(unsigned layer, int32_t amount)
{
    return (Tear){layer, amount & 0xFF, amount >> 8 & 0xFF, amount >> 16};
}

/* Whether a write of this register can tear anything. */
static inline bool tia_can_tear(unsigned address)
{
    const uint64_t set = 1 << GRP0 | 1 << GRP1 | 7 << PF0 | 15 << COLUP0;
    return set >> address & 1;
}

/* Call straight after the write, with what the registers made of a whole line of each layer before it. */
bool tia_find_tear(const Tia *tia, unsigned address, int clock, const LineMask *before, Tear *tear);
/* Redraws as if the write had come before the beam. */
void tia_mend_tear(Tia *tia, unsigned address, Tear tear);
/* Redraws as if it had waited for the beam to pass. `before` is as for tia_find_tear. */
void tia_put_off_tear(Tia *tia, unsigned address, Tear tear, const LineMask *before);
