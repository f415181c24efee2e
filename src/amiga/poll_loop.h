/* Whether a loop does nothing but poll: it writes no memory and carries nothing from one pass to the next, so that
 * every pass is like the last for as long as what it reads stays the same. */
#pragma once

#include "amiga/amiga.h"

enum { MAX_POLL_BYTES = 48, MAX_POLL_READS = 4 };

typedef struct {
    uint32_t from, target; /* the closing branch, and the head */
    uint32_t size;
    uint32_t trail; /* the sum of its instructions' addresses */
    /* The data that it reads. */
    uint32_t ram_reads[MAX_POLL_READS]; /* offsets in the machine's memory */
    unsigned ram_read_count;
    uint32_t registers; /* a bit for each custom register, by its offset */
    bool reads_buttons;
    uint16_t relies_on;  /* a bit for each of the CPU's registers that served as an address or a mask */
    bool leaves_residue; /* restless bits stay in a register or a flag, though they steer nothing */
} PollLoop;

/* The bits of a register that may change between one event and the next. A loop that they steer cannot be skipped. */
static inline uint16_t restless_bits(unsigned reg)
{
    return reg == VHPOSR ? UINT8_MAX : reg == DMACONR ? DMACON_BZERO : 0;
}

bool poll_loop_analyse(PollLoop *loop, const Amiga *amiga, uint32_t from, uint32_t target);
