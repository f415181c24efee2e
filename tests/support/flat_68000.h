/* A 68000 with 16 MB of RAM and no wait states, which logs its bus cycles. */
#pragma once

#include "amiga/m68k/m68k.h"

typedef struct {
    int kind;      /* 'n' for idle clocks, 'r', 'w', or 'i' for an interrupt acknowledge */
    unsigned size; /* in bytes, or in clocks if idle */
    uint32_t address;
    unsigned value;
} BusCycle;

enum { FLAT_LOG_SIZE = 128 };

typedef struct Flat68000 Flat68000;
struct Flat68000 {
    M68k cpu;
    /* If set, it makes every cycle in place of the RAM and the log, and keeps the clock. */
    uint16_t (*machine)(Flat68000 *flat, BusCycle cycle);
    uint64_t clock, due_at;
    unsigned level; /* on the interrupt lines from level_at on */
    uint64_t level_at;
    BusCycle log[FLAT_LOG_SIZE]; /* neighbouring idle times are joined */
    unsigned logged;
    uint8_t ram[M68K_ADDRESS_MASK + 1];
};

/* One call of m68k_run: a single instruction or exception, unless due_at lies ahead. */
void flat_run(Flat68000 *flat);

void flat_log(BusCycle *log, unsigned *count, BusCycle cycle);
