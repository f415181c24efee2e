/* The CPU's fast path. The including file defines WATCHED as true or false. */
#pragma once

#include "atari/bus.h"

#include <glib.h>

/* Never has its address taken by code that is not inlined, so it lives in registers. */
typedef struct {
    Run *run;
    Console *console;
    const uint8_t *rom;
    const uint8_t *code;   /* the instruction in hand */
    Site site, first_site; /* its site, and that of the stretch */
    Cycle now;
    unsigned first_hotspot;
    bool plain_stack; /* false on an FE board, which listens to the stack */
    uint8_t data;
} Bus;
#include "atari/cpu_cycles.h"

/* Tells the observer which instruction this is. */
ALWAYS_INLINE Run *reporting(Bus *bus)
{
    if (WATCHED)
        bus->run->site = bus->site;
    return bus->run;
}

ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, G_GNUC_UNUSED uint16_t pc, unsigned index)
{
    bus->now++;
    return bus->data = bus->code[index];
}

ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    bus_fetch(bus, pc, index);
}

ALWAYS_INLINE bool is_plain_ram(const Bus *bus, uint16_t address, Access access)
{
    if (!WATCHED || access == ACCESS_DUMMY)
        return access == ACCESS_STACK ? address & RAM_BASE : (address & 0x1380) == RAM_BASE;
    return access == ACCESS_DATA && (address & 0x1380) == RAM_BASE &&
           bus->run->watch->ram.use[address % RAM_SIZE] == RAM_STORED &&
           !(bus->run->watch->bends[bus->site] & BEND_IMMEDIATE);
}

ALWAYS_INLINE uint8_t read_cycle(Bus *bus, uint16_t address, Access access)
{
    bus->now++;
    if (address & CART_SELECT) {
        int32_t page = bus->console->cart.pages[address >> 8 & 0xF];
        if (LIKELY(page >= 0 && (address & 0xFFF) < bus->first_hotspot))
            return bus->data = bus->rom[page + (address & 0xFF)];
    } else if (LIKELY(is_plain_ram(bus, address, access))) {
        return bus->data = bus->console->riot.ram[address % RAM_SIZE];
    } else if (is_idle_read(address, access)) {
        return bus->data;
    }
    return bus->data = WATCHED ? watch_read(reporting(bus), address, bus->now, bus->data, access)
                               : bus_read_any(bus->run, address, bus->now, bus->data);
}

ALWAYS_INLINE void write_cycle(Bus *bus, uint16_t address, uint8_t value, Access access)
{
    bus->now++;
    bus->data = value;
    if (is_plain_ram(bus, address, access))
        bus->console->riot.ram[address % RAM_SIZE] = value;
    else if (LIKELY(selects_tia(address) && !bus->run->snooped))
        (WATCHED ? watch_write_tia : bus_write_tia)(reporting(bus), address & TIA_WRITE_MASK, bus->now, value);
    else if (WATCHED)
        watch_write(reporting(bus), address, bus->now, value, access);
    else
        bus_write_any(bus->run, address, bus->now, value);
}

#include "atari/cpu_accesses.h"

ALWAYS_INLINE void bus_await_ready(Bus *bus)
{
    bus->now = MAX(bus->now, bus->console->ready_at);
}

ALWAYS_INLINE bool bus_crosses_page(Bus *bus, uint16_t base, uint16_t target)
{
    return WATCHED ? watch_crossing(reporting(bus), bus->now, base, target) : UNLIKELY((base ^ target) & 0xFF00);
}

/* Jumps to near the end of a wait for the timer. */
ALWAYS_INLINE void bus_tight_loop(Bus *bus, Operation branch, unsigned cycles)
{
    /* The timer is in page 2, which rules out most other loops at once. */
    if (bus->site - bus->first_site >= 3 && (bus->code[-1] & 0x12) == 0x02)
        bus->now += bus_idle_cycles(bus->run, bus->code - 3, branch, bus->now, 4 + cycles);
}

ALWAYS_INLINE bool bus_accepts(Bus *bus, Operation operation)
{
    return operation != OP_JAM && (bus->plain_stack || !operation_uses_stack(operation));
}

ALWAYS_INLINE void bus_jam(G_GNUC_UNUSED Bus *bus)
{
}

/* The addresses around the program counter at which a whole instruction lies in one piece of ROM, or in RAM. */
typedef struct {
    uint16_t first;
    unsigned size;
    const uint8_t *code;
    Site site;
} Stretch;

static inline Stretch find_stretch(const Run *run)
{
    const CartState *state = &run->console->cart;
    uint16_t pc = run->console->cpu.pc;
    if (pc >= RAM_BASE && pc < 0x100 && !state->fe_armed)
        return (Stretch){RAM_BASE, RAM_SIZE - 2, run->console->riot.ram, run->cart->size + RAM_BASE};
    if (cart_rom_offset(state, pc) < 0 || state->fe_armed)
        return (Stretch){0};
    unsigned first = pc >> 8 & 0xF, last = first;
    while (first > 0 && state->pages[first - 1] >= 0 && state->pages[first - 1] + 256 == state->pages[first])
        first--;
    while (last + 1 < CART_PAGES && state->pages[last] + 256 == state->pages[last + 1])
        last++;
    unsigned end = MIN((last + 1) * 256, cart_first_hotspot(run->cart)) - 2;
    return (Stretch){(uint16_t)((pc & 0xF000) + first * 256), end - first * 256, run->cart->rom + state->pages[first],
                     (Site)state->pages[first]};
}

ALWAYS_INLINE bool run_stretch(Run *run)
{
    Console *console = run->console;
    const Stretch stretch = find_stretch(run);
    Cpu cpu = console->cpu;
    Bus bus = {
        .run = run,
        .console = console,
        .rom = run->cart->rom,
        .first_site = stretch.site,
        .now = console->now,
        .first_hotspot = cart_first_hotspot(run->cart),
        .plain_stack = run->cart->type->scheme != SCHEME_FE,
        .data = console->data_bus,
    };
    uint8_t *ran = WATCHED ? run->watch->ran + stretch.site : NULL;
    bool declined = false;
    while (LIKELY(bus.now < run->stop_at)) {
        unsigned at = (uint16_t)(cpu.pc - stretch.first);
        if (UNLIKELY(at >= stretch.size)) {
            declined = bus.now == console->now;
            break;
        }
        bus.code = stretch.code + at;
        bus.site = stretch.site + at;
        if (WATCHED) {
            run->pc = cpu.pc;
            ran[at] = true;
        }
        if (UNLIKELY(!cpu_step(&cpu, &bus))) {
            bus.now--;
            declined = true;
            break;
        }
    }
    console->cpu = cpu;
    console->now = bus.now;
    console->data_bus = bus.data;
    return !declined;
}
