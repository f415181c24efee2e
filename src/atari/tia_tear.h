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

/* The clock at which a write to one of the registers that can tear takes effect. */
ALWAYS_INLINE int tear_clock(unsigned address, int clock)
{
    return address >= GRP0 ? clock + GRAPHICS_DELAY : address >= PF0 ? tia_playfield_clock(clock) : clock;
}

/* Whether a copy has pixels on both sides of the clock. Unless the object is restless, its cover can tell. */
ALWAYS_INLINE bool cover_spans(const TiaObject *object, int clock)
{
    return mask_has(&object->cover, clock) && mask_has(&object->cover, clock - 1);
}

ALWAYS_INLINE bool may_be_in_copy(const Tia *tia, Layer id, int clock)
{
    return tia->restless >> id & 1 || cover_spans(&tia->objects[id], clock);
}

/* A player shows what is written to its own register or, if it is delayed, takes that up when the other's is. */
ALWAYS_INLINE bool may_tear_player(const Tia *tia, Layer id, unsigned address, int clock)
{
    bool is_delayed = tia->registers[VDELP0 + id] & 1;
    return is_delayed != (address == GRP0 + id) && may_be_in_copy(tia, id, clock);
}

ALWAYS_INLINE ClockSpan playfield_span_near(const Tia *tia, unsigned index, int clock)
{
    return tia_playfield_span(index, clock > HBLANK_CLOCKS + LINE_PIXELS / 2, tia->reflected);
}

/* Before the write: a quick test that rules out most. */
ALWAYS_INLINE bool tia_may_tear(const Tia *tia, unsigned address, int write_clock)
{
    int clock = tear_clock(address, write_clock);
    if (clock <= tia->blank_end || clock >= LINE_CLOCKS || tia->registers[VBLANK] & VBLANK_ON)
        return false;
    if (address == GRP0 || address == GRP1)
        return may_tear_player(tia, P0, address, clock) || may_tear_player(tia, P1, address, clock);
    if (address == COLUP0 || address == COLUP1)
        return may_be_in_copy(tia, address - COLUP0, clock);
    if (address == COLUPF || address == COLUBK)
        return clock - HBLANK_CLOCKS <= SLIVER_PIXELS;
    if (address < PF0 || address > PF2)
        return false;
    ClockSpan span = playfield_span_near(tia, address - PF0, clock);
    return clock > span.first && clock < span.end;
}

/* Call straight after a write that may tear, with what the registers made of a whole line of each layer before it. */
bool tia_find_tear(const Tia *tia, unsigned address, int clock, const LineMask *before, Tear *tear);
/* Redraws as if the write had come before the beam. */
void tia_mend_tear(Tia *tia, unsigned address, Tear tear);
/* Redraws as if it had waited for the beam to pass. `before` is as for tia_find_tear. */
void tia_put_off_tear(Tia *tia, unsigned address, Tear tear, const LineMask *before);
