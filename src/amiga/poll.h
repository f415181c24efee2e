/* Poll loops jump ahead by whole passes, to the last one that ends before the next event, slot for slot the same. */
#pragma once

#include "amiga/poll_loop.h"

enum { POLL_CACHE_SIZE = 32, MAX_POLL_ACCESSES = 32, PASS_CACHE_BITS = 12 };

typedef enum { VIA_CHIP_BUS, VIA_CIA, VIA_FREE_BUS } PollPath;

typedef struct {
    uint8_t idle_slots; /* before it */
    uint8_t path;       /* a PollPath */
} PollAccess;

/* The accesses of a pass, as the CPU once made them. */
typedef struct {
    unsigned count;
    PollAccess accesses[MAX_POLL_ACCESSES];
    bool uses_cia;
    uint64_t hash; /* 0 until the pass is complete */
} PassPattern;

typedef struct {
    PollLoop loop;
    /* What the analysis rests on. */
    uint8_t code[MAX_POLL_BYTES];
    uint32_t registers[16];
    Span code_span; /* in the machine's memory; empty in the ROM */
    PassPattern pattern;
} Poll;

/* How a pass went, which is how it always goes from the same hpos, with the same slots and blitter steps ahead. */
typedef struct {
    uint64_t key;
    uint64_t stolen; /* a bit for each slot, from its first, that it took from the blitter */
    uint8_t end;     /* NO_GRANT if it cannot be skipped */
    uint8_t blitter_steps;
} PassTime;

struct PollCache {
    Poll polls[POLL_CACHE_SIZE];
    /* As of the last time that a loop closed. */
    Poll *last;
    uint32_t trail;
    uint16_t ram_words[MAX_POLL_READS];
    bool undisturbed; /* the blitter could write neither its code nor its data */
    /* The last value that the CPU read from each of the first custom registers, and from the fire buttons' port. */
    uint16_t heard[INTREQR / 2 + 1];
    uint8_t heard_buttons;
    Clock last_access_end;
    PassTime passes[1 << PASS_CACHE_BITS];
};

/* Call it when the machine may have been replaced by a snapshot. */
void poll_forget(Board *board);
/* While `sees_every_access`, for each read. */
void poll_note_read(Board *board, uint32_t address, Clock start, Clock end);
/* Returns the hpos after the passes that end by `limit` and before the blitter's milestone, or all but the last. */
int poll_skip_passes(Board *board, const PassPattern *pattern, int hpos, int limit, bool spares_last);
