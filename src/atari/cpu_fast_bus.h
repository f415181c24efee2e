/* The bus of the CPU's fast path, with RAM and ROM accessed in line. The including file defines WATCHED.
 *
 * A hasty bus calls nothing, so that its handlers need no stack frame. It leaves a write to the TIA for afterwards, and
 * at any other access that needs a call it `missed`: the instruction has then changed nothing, and is run again. */
#pragma once

#include "atari/bus.h"

#include <glib.h>

/* Never has its address taken by code that is not inlined, so it lives in registers. */
typedef struct {
    Run *run;
    Console *console;
    size_t at; /* the instruction's place in the stretch */
    Cycle now;
    bool hasty, missed, writes_tia, stayed_in_page;
    uint8_t data, tia_address;
} Bus;
#include "atari/cpu_cycles.h"

/* Tells the observer which instruction this is. */
ALWAYS_INLINE Run *reporting(Run *run, size_t at)
{
    if (WATCHED) {
        run->site = run->stretch.site + (Site)at;
        run->pc = (uint16_t)(run->stretch.first + at);
    }
    return run;
}

/* Whether the bus may make a call. */
ALWAYS_INLINE bool has_time(Bus *bus)
{
    bus->missed |= bus->hasty;
    return !bus->hasty;
}

ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, G_GNUC_UNUSED uint16_t pc, unsigned index)
{
    bus->now++;
    return bus->data = bus->run->stretch.code[bus->at + index];
}

ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    bus_fetch(bus, pc, index);
}

ALWAYS_INLINE bool reads_as_immediate(const Bus *bus)
{
    return WATCHED && bus->run->stretch.bends[bus->at] & BEND_IMMEDIATE;
}

ALWAYS_INLINE bool is_plain_ram(const Bus *bus, uint16_t address, Access access, bool writes)
{
    if (!WATCHED || access == ACCESS_DUMMY)
        return access == ACCESS_STACK ? address & RAM_BASE : (address & 0x1380) == RAM_BASE;
    return access == ACCESS_DATA && (address & 0x1380) == RAM_BASE &&
           bus->run->watch->ram.use[address % RAM_SIZE] == RAM_STORED && (writes || !reads_as_immediate(bus));
}

ALWAYS_INLINE uint8_t read_cycle(Bus *bus, uint16_t address, Access access)
{
    bus->now++;
    if (address & CART_SELECT) {
        int32_t page = bus->console->cart.pages[address >> 8 & 0xF];
        if (LIKELY(page >= 0 && (address & 0xFFF) < bus->run->first_hotspot))
            return bus->data = bus->run->rom[page + (address & 0xFF)];
        unsigned index = (address & 0xFFFU) - bus->run->fixed_ram_size;
        if (index < bus->run->fixed_ram_size && !reads_as_immediate(bus))
            return bus->data = bus->console->cart.ram[index];
    } else if (LIKELY(is_plain_ram(bus, address, access, false))) {
        return bus->data = bus->console->riot.ram[address % RAM_SIZE];
    } else if (is_idle_read(address, access)) {
        return bus->data;
    }
    if (!has_time(bus))
        return 0;
    return bus->data = WATCHED ? watch_read(reporting(bus->run, bus->at), address, bus->now, bus->data, access)
                               : bus_read_any(bus->run, address, bus->now, bus->data);
}

ALWAYS_INLINE void write_cycle(Bus *bus, uint16_t address, uint8_t value, Access access)
{
    bus->now++;
    bus->data = value;
    if (bus->missed)
        return;
    if (is_plain_ram(bus, address, access, true)) {
        bus->console->riot.ram[address % RAM_SIZE] = value;
    } else if (bus->hasty && LIKELY(selects_tia(address) && (address & TIA_WRITE_MASK) < bus->run->plain_registers)) {
        bus->writes_tia = true;
        bus->tia_address = address & TIA_WRITE_MASK;
    } else if (has_time(bus) && WATCHED) {
        watch_write(reporting(bus->run, bus->at), address, bus->now, value, access);
    } else if (!bus->hasty) {
        bus_write_any(bus->run, address, bus->now, value);
    }
}

#include "atari/cpu_accesses.h"

ALWAYS_INLINE void bus_await_ready(Bus *bus)
{
    if (!bus->hasty)
        bus->now = MAX(bus->now, bus->console->ready_at);
}

ALWAYS_INLINE bool bus_crosses_page(Bus *bus, uint16_t base, uint16_t target)
{
    if (LIKELY(!((base ^ target) & 0xFF00))) {
        bus->stayed_in_page = true;
        return false;
    }
    return !WATCHED || (has_time(bus) && watch_crossing(reporting(bus->run, bus->at), bus->now, base, target));
}

/* Jumps to near the end of a wait for the timer. */
ALWAYS_INLINE void bus_tight_loop(Bus *bus, Operation branch, unsigned cycles)
{
    const uint8_t *code = bus->run->stretch.code + bus->at;
    /* The timer is in page 2, which rules out most other loops at once. */
    if (bus->at >= 3 && (code[-1] & 0x12) == 0x02 && has_time(bus))
        bus->now += bus_idle_cycles(bus->run, code - 3, branch, bus->now, 4 + cycles);
}

ALWAYS_INLINE bool bus_accepts(Bus *bus, Operation operation)
{
    return operation != OP_JAM && (!operation_uses_stack(operation) || bus->run->plain_stack);
}

ALWAYS_INLINE void bus_jam(G_GNUC_UNUSED Bus *bus)
{
}
