/* Poll loops jump ahead by whole passes, to the last one that ends before the next event, slot for slot the same. */
#pragma once

#include "amiga/poll_loop.h"

enum { POLL_CACHE_SIZE = 16, MAX_POLL_ACCESSES = 32 };

typedef enum { VIA_CHIP_BUS, VIA_CIA, VIA_FREE_BUS } PollPath;

typedef struct {
    uint8_t idle_slots; /* before it */
    uint8_t path;       /* a PollPath */
} PollAccess;

typedef struct {
    PollLoop loop;
    /* What the analysis rests on. */
    uint8_t code[MAX_POLL_BYTES];
    uint32_t bases[8];
    bool in_ram, reads_beam, reads_cia;

    /* The accesses of a pass, as the CPU once made them. */
    bool timed;
    unsigned access_count;
    PollAccess accesses[MAX_POLL_ACCESSES];

    /* For each hpos at which a pass starts, that of its end, or 0. It holds for one edition of the slots. */
    uint8_t pass_ends[SLOT_TABLE_SIZE];
    uint32_t edition;
} Poll;

struct PollCache {
    Poll polls[POLL_CACHE_SIZE];
    /* As of the last time that a loop closed. */
    Poll *last;
    uint32_t trail;
    uint16_t ram_words[MAX_POLL_READS];
    bool undisturbed;
    /* The last value that the CPU read from each of the first custom registers, and from the fire buttons' port. */
    uint16_t heard[INTREQR / 2 + 1];
    uint8_t heard_buttons;
    Clock last_access_end;
};

/* Call it when the machine may have been replaced by a snapshot. */
void poll_forget(Board *board);
/* While `sees_every_access`, for each read. */
void poll_note_read(Board *board, uint32_t address, Clock start, Clock end);
