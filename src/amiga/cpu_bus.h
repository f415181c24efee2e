/* The 68000 on the Amiga's bus. A file that includes this first defines WATCHED, as true or false. */
#pragma once

#include "amiga/bus.h"

typedef struct {
    Board *board;
    uint64_t hpos;
} Bus;

#define BUS_FETCHES_QUICKLY
#include "amiga/m68k/core.h"

ALWAYS_INLINE Amiga *bus_amiga(Bus *bus)
{
    return &bus->board->amiga;
}

ALWAYS_INLINE M68k *bus_cpu(Bus *bus)
{
    return &bus_amiga(bus)->cpu;
}

ALWAYS_INLINE uint64_t bus_time(Bus *bus)
{
    return bus_amiga(bus)->beam.line_start + bus->hpos;
}

ALWAYS_INLINE void bus_idle(Bus *bus, unsigned clocks)
{
    bus->hpos += clocks / CPU_CLOCKS_PER_SLOT;
}

/* Brackets a call to the watch, which may run the chips into another line. */
ALWAYS_INLINE uint64_t before_call(Bus *bus)
{
    return watch_time(bus_amiga(bus), (int)bus->hpos);
}

ALWAYS_INLINE void after_call(Bus *bus)
{
    bus->hpos = (unsigned)watch_done(bus->board);
}

static NEVER_INLINE int tell_of_access(Board *board, int hpos, uint32_t address, unsigned size, bool writes,
                                       uint16_t value)
{
    board->watch->access(board->watch, watch_time(&board->amiga, hpos), address % ADDRESS_SPACE, size, writes, value);
    return watch_done(board);
}

ALWAYS_INLINE void watch_access(Bus *bus, uint32_t address, unsigned size, bool writes, uint16_t value)
{
    const AmigaWatch *watch = bus->board->watch;
    if (WATCHED && UNLIKELY(address % ADDRESS_SPACE - watch->range_start < watch->range_size))
        bus->hpos = (unsigned)tell_of_access(bus->board, (int)bus->hpos, address, size, writes, value);
}

/* Takes the access's time and returns true, if nothing but the table of grants is concerned in it. */
ALWAYS_INLINE bool take_granted_slot(Bus *bus, uint32_t page)
{
    Amiga *amiga = bus_amiga(bus);
    const uint8_t *lane = amiga->slots.grants + page_grants(page);
    __asm__("" : "+r"(lane)); /* keeps that sum off the chain from one hpos to the next */
    uint8_t end = lane[bus->hpos];
    if (UNLIKELY(end > amiga->horizon))
        return false;
    bus->hpos = end;
    return true;
}

ALWAYS_INLINE uint16_t read_slowly(Bus *bus, uint32_t address)
{
    BusRead read = bus_slow_read(bus->board, (int)bus->hpos, address);
    bus->hpos = (unsigned)read.hpos;
    return (uint16_t)read.value;
}

ALWAYS_INLINE bool bus_fetch_quickly(Bus *bus, uint32_t address, uint16_t *word)
{
    uint32_t page = page_of(bus_amiga(bus), address);
    if (!take_granted_slot(bus, page))
        return false;
    *word = load_word(bus_amiga(bus)->memory + memory_offset(page, address));
    return true;
}

ALWAYS_INLINE uint16_t bus_fetch(Bus *bus, uint32_t address)
{
    uint16_t word;
    return bus_fetch_quickly(bus, address, &word) ? word : read_slowly(bus, address);
}

ALWAYS_INLINE uint16_t bus_read_word(Bus *bus, uint32_t address)
{
    watch_access(bus, address, 2, false, 0);
    return bus_fetch(bus, address);
}

ALWAYS_INLINE uint8_t bus_read_byte(Bus *bus, uint32_t address)
{
    watch_access(bus, address, 1, false, 0);
    uint32_t page = page_of(bus_amiga(bus), address);
    if (take_granted_slot(bus, page))
        return bus_amiga(bus)->memory[memory_offset(page, address)];
    return (uint8_t)(read_slowly(bus, address) >> (address % 2 ? 0 : 8));
}

ALWAYS_INLINE void bus_write_word(Bus *bus, uint32_t address, uint16_t value)
{
    watch_access(bus, address, 2, true, value);
    uint32_t page = page_of(bus_amiga(bus), address), offset = memory_offset(page, address);
    if (LIKELY(!span_holds(bus_amiga(bus)->guard, offset)) && take_granted_slot(bus, page))
        store_word(bus_amiga(bus)->memory + offset, value);
    else
        bus->hpos = (unsigned)bus_slow_write_word(bus->board, (int)bus->hpos, address, value);
}

ALWAYS_INLINE void bus_write_byte(Bus *bus, uint32_t address, uint8_t value)
{
    watch_access(bus, address, 1, true, value);
    uint32_t page = page_of(bus_amiga(bus), address), offset = memory_offset(page, address);
    if (LIKELY(!span_holds(bus_amiga(bus)->guard, offset)) && take_granted_slot(bus, page))
        bus_amiga(bus)->memory[offset] = value;
    else
        bus->hpos = (unsigned)bus_slow_write_byte(bus->board, (int)bus->hpos, address, value);
}

ALWAYS_INLINE bool bus_is_due(Bus *bus)
{
    return (int)bus->hpos >= bus_amiga(bus)->due;
}

ALWAYS_INLINE unsigned bus_interrupt_level(Bus *bus, uint64_t time)
{
    return interrupts_level_at(&bus_amiga(bus)->interrupts, time);
}

/* The Amiga answers from the end of its ROM, with the number of the level's autovector. */
ALWAYS_INLINE unsigned bus_acknowledge(Bus *bus, unsigned level)
{
    bus->hpos += ACCESS_SLOTS;
    return VECTOR_AUTOVECTOR + level;
}

/* A stopped CPU looks at its interrupt lines once in each bus cycle's time. */
ALWAYS_INLINE void bus_wait(Bus *bus)
{
    int cycles = (bus_amiga(bus)->due - (int)bus->hpos + ACCESS_SLOTS - 1) / ACCESS_SLOTS;
    bus->hpos += (unsigned)MAX(cycles, 1) * ACCESS_SLOTS;
}

ALWAYS_INLINE void bus_reset(Bus *bus)
{
    bus->hpos = (unsigned)bus_reset_chips(bus->board, (int)bus->hpos);
}

ALWAYS_INLINE bool bus_host_trap(Bus *bus, uint32_t address)
{
    if (device_at(address) != DEVICE_ROM)
        return false;
    bus->hpos = (unsigned)bus_call_system(bus->board, (int)bus->hpos, address % ADDRESS_SPACE);
    return true;
}

static NEVER_INLINE int tell_of_instruction(Board *board, int hpos, uint16_t opcode)
{
    board->watch->instruction(board->watch, watch_time(&board->amiga, hpos), opcode);
    return watch_done(board);
}

ALWAYS_INLINE void bus_on_instruction(Bus *bus, uint32_t address, uint16_t opcode)
{
    bus->board->trail += address;
    if (WATCHED) {
        AmigaWatch *watch = bus->board->watch;
        watch->pc = address % ADDRESS_SPACE;
        if (UNLIKELY(watch->quiet_opcodes[address % ADDRESS_SPACE / 2] != opcode))
            bus->hpos = (unsigned)tell_of_instruction(bus->board, (int)bus->hpos, opcode);
    }
}

ALWAYS_INLINE void bus_on_call(Bus *bus, uint32_t from G_GNUC_UNUSED, uint32_t target)
{
    if (WATCHED) {
        bus->board->watch->call(bus->board->watch, before_call(bus), target);
        after_call(bus);
    }
}

ALWAYS_INLINE void bus_on_return(Bus *bus, uint32_t from G_GNUC_UNUSED, uint32_t target)
{
    if (WATCHED) {
        bus->board->watch->back(bus->board->watch, before_call(bus), target);
        after_call(bus);
    }
}

ALWAYS_INLINE void bus_on_rte(Bus *bus, uint32_t from, uint32_t target)
{
    bus_on_return(bus, from, target);
}

ALWAYS_INLINE void bus_on_exception(Bus *bus, unsigned vector, uint32_t from, uint32_t handler)
{
    if (WATCHED) {
        bus->board->watch->exception(bus->board->watch, before_call(bus), vector, from, handler);
        after_call(bus);
    }
}

ALWAYS_INLINE void bus_on_loop(Bus *bus, uint32_t from, uint32_t target)
{
    if (UNLIKELY(*busy_loop_entry(bus->board, from) != from))
        bus->hpos = (unsigned)poll_close_loop(bus->board, (int)bus->hpos, from, target);
}

static void run_cpu(Board *board)
{
    Bus bus = {board, (unsigned)board->amiga.hpos};
    m68k_run(&bus);
    board->amiga.hpos = (int)bus.hpos;
}
