/* The CPU's slow way to the bus: whatever the table of grants cannot settle alone. */
#pragma once

#include "amiga/amiga.h"
#include "amiga/watch.h"

/* Each function takes the CPU's hpos and returns the next, from which the lines that have ended are taken away. */
typedef struct {
    int hpos;
    unsigned value;
} BusRead;

enum { CIAA_PRA_WORD = 0xBFE000 };

/* An odd address reads the word that holds that byte. */
BusRead bus_slow_read(Board *board, int hpos, uint32_t address);
int bus_slow_write_word(Board *board, int hpos, uint32_t address, uint16_t value);
int bus_slow_write_byte(Board *board, int hpos, uint32_t address, uint8_t value);
/* For a line A opcode in the ROM. */
int bus_call_system(Board *board, int hpos, uint32_t address);
int bus_reset_chips(Board *board, int hpos);

static inline uint32_t page_of(const Amiga *amiga, uint32_t address)
{
    return amiga->pages[(address >> PAGE_BITS) % PAGE_COUNT];
}

static inline unsigned page_grants(uint32_t page)
{
    return page % PAGE_BYTES;
}

static inline Lane page_lane(uint32_t page)
{
    return page_grants(page) / GRANT_TABLE_SIZE;
}

/* Where an address in RAM lies in the machine's `memory`. Chip RAM comes first. */
static inline uint32_t memory_offset(uint32_t page, uint32_t address)
{
    return (page & ~(PAGE_BYTES - 1U)) | address % PAGE_BYTES;
}

typedef enum { DEVICE_NONE, DEVICE_CIAS, DEVICE_CUSTOM, DEVICE_ROM } Device;

/* What answers at an address that is not RAM. */
static inline Device device_at(uint32_t address)
{
    address %= ADDRESS_SPACE;
    if (address >= CIA_START && address < CUSTOM_END)
        return address < SLOW_START ? DEVICE_CIAS : DEVICE_CUSTOM;
    return address >= OS_ROM_START ? DEVICE_ROM : DEVICE_NONE;
}

static inline unsigned custom_register_at(uint32_t address)
{
    return address % CUSTOM_SIZE & ~1U;
}

/* See bus_on_loop. Returns the CPU's hpos. */
int poll_close_loop(Board *board, int hpos, uint32_t from, uint32_t target);

static inline uint32_t *busy_loop_entry(Board *board, uint32_t from)
{
    return &board->busy_loops[from / 2 % BUSY_LOOP_CACHE];
}

/* Sets the time for a call to the watch, and returns it in the watch's unit. */
static inline uint64_t watch_time(Amiga *amiga, int hpos)
{
    amiga->hpos = hpos;
    return CPU_CLOCKS_PER_SLOT * amiga_now(amiga);
}

/* After a call to the watch, which may have run the chips into another line. Returns the CPU's hpos. */
static inline int watch_done(Board *board)
{
    if (board->watch->counts_waits)
        board->amiga.horizon = 0;
    return board->amiga.hpos;
}

/* These run the CPU until it is due, without and with the calls to the watch. */
void m68k_run_unwatched(Board *board);
void m68k_run_watched(Board *board);
