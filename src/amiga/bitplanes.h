/* Bitplane DMA. The slots are planned ahead, and the words are fetched late, a whole line at once if nothing stirs. */
#pragma once

#include "amiga/denise.h"
#include "amiga/memory.h"
#include "amiga/slots.h"

enum {
    UNIT_SLOTS = 8,
    PLANE_PIPELINE_SLOTS = 4, /* the sequencer decides this far ahead of the bus */
    MAX_PLANE_LINE_BYTES = 128,
};

typedef struct {
    uint32_t pointers[DENISE_PLANES]; /* as written: Agnus ignores the bits above chip RAM */
    int16_t modulos[2];
    uint16_t bplcon0, diwstrt, diwstop, ddfstrt, ddfstop;
    bool window_open; /* vertically */
    bool may_start;   /* set at the leftmost legal start, and cleared by a fetch */
    bool enabled;     /* DMA is on and the window is open, from `steady_from` on */
    bool plan_holds;  /* for the next line too */
    /* The plan for this line: units of 8 slots from `first` to `end`, which are HPOS_NEVER and 0 if there are none. */
    int first, stop, end;
    int steady_from; /* from here, each round fetches `planes` words in `round_slots` */
    int planes, round_slots;
    int old_round_slots, resolution_from; /* before that slot, rounds were of this length */
    int fetched_to;
} Bitplanes;

void bitplanes_start_line(Bitplanes *bitplanes, Slots *slots, const Beam *beam, bool dma);
/* After a change to DMACON, BPLCON0, DIWSTRT/STOP or DDFSTRT/STOP, which the sequencer feels from slot `from`. */
void bitplanes_replan(Bitplanes *bitplanes, Slots *slots, const Beam *beam, bool dma, int from);
/* Fetches the words of the slots before `hpos`. */
void bitplanes_fetch_to(Bitplanes *bitplanes, const Slots *slots, ChipRam ram, Denise *denise, int hpos);

static inline bool bitplanes_pending(const Bitplanes *bitplanes)
{
    return bitplanes->fetched_to < bitplanes->end;
}

/* Holds each word in `among` that is still to be fetched in this line. */
Span bitplanes_fetches_among(const Bitplanes *bitplanes, ChipRam ram, Span among);

/* A quick test: false only if the word is not one of them. */
static inline bool bitplanes_are_near(const Bitplanes *bitplanes, ChipRam ram, uint32_t offset)
{
    bool near = bitplanes->fetched_to < bitplanes->steady_from;
    for (int plane = 0; plane < DENISE_PLANES; plane++)
        near |= ((offset - bitplanes->pointers[plane]) & ram.mask) < MAX_PLANE_LINE_BYTES;
    return near;
}
