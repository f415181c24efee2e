/* The CPU's fast path: a handler for each opcode, which ends by jumping to the next instruction's. The including file
 * defines WATCHED as true or false. */
#pragma once

#include "atari/bus_tia.h"
#include "atari/cpu_fast_bus.h"

typedef enum { CHAIN_LEFT, CHAIN_PAUSED, CHAIN_DECLINED } ChainEnd;
typedef ChainEnd Handler(Run *run, Console *console, size_t at, Cycle now);

#define DECLARE(code, operation, mode) static Handler run_##code;
FOR_EACH_OPCODE(DECLARE)
#undef DECLARE
#define LIST(code, operation, mode) run_##code,
static Handler *const HANDLERS[] = {FOR_EACH_OPCODE(LIST)};
#undef LIST

ALWAYS_INLINE size_t place_of(const Run *run, uint16_t pc)
{
    return (uint16_t)(pc - run->stretch.first);
}

ALWAYS_INLINE uint16_t address_of(const Run *run, size_t at)
{
    return (uint16_t)(run->stretch.first + at);
}

/* A build that does not turn the last call into a jump pauses after each instruction, to spare the stack. */
ALWAYS_INLINE ChainEnd go_on(Run *run, Console *console, size_t at, Cycle now, bool may_chain)
{
    bool stays = LIKELY(now < run->stop_at) && LIKELY(at < run->stretch.size);
    if (UNLIKELY(!stays || !may_chain)) {
        console->now = now;
        console->cpu.pc = address_of(run, at);
        return stays ? CHAIN_PAUSED : CHAIN_LEFT;
    }
    size_t opcode = run->stretch.code[at];
    if (WATCHED)
        run->stretch.ran[at] = true;
    return HANDLERS[opcode](run, console, at, now);
}

ALWAYS_INLINE void finish(const Bus *bus)
{
    bus->console->data_bus = bus->data;
    if (WATCHED && bus->stayed_in_page)
        bus->run->stretch.stayed_in_page[bus->at] = true;
}

ALWAYS_INLINE ChainEnd run_with_calls(Run *run, Console *console, size_t at, Cycle now, Operation operation, Mode mode)
{
    Bus bus = {run, console, at, .now = now + 1};
    console->cpu.pc = address_of(run, at);
    if (!execute(&console->cpu, &bus, operation, mode)) {
        console->now = now;
        return CHAIN_DECLINED;
    }
    finish(&bus);
    return go_on(run, console, place_of(run, console->cpu.pc), bus.now, OPTIMISED_BUILD);
}

static NEVER_INLINE ChainEnd run_any(Run *run, Console *console, size_t at, Cycle now)
{
    const Opcode *opcode = &OPCODES[run->stretch.code[at]];
    return run_with_calls(run, console, at, now, opcode->operation, opcode->mode);
}

/* The value is on the data bus. */
ALWAYS_INLINE ChainEnd store_in_tia(Run *run, Console *console, size_t next, Cycle now, unsigned address)
{
    (WATCHED ? watch_write_tia : bus_write_tia)(run, address, now, bus_advance_tia(run, now), console->data_bus);
    return go_on(run, console, next, address == WSYNC ? MAX(now, console->ready_at) : now, OPTIMISED_BUILD);
}

#define DEFINE(name)                                                                                                   \
    static ChainEnd store_##name(Run *run, Console *console, size_t next, Cycle now)                                   \
    {                                                                                                                  \
        return store_in_tia(run, console, next, now, name);                                                            \
    }
FOR_EACH_TIA_WRITE(DEFINE)
#undef DEFINE
#define LIST(name) store_##name,
static Handler *const STORES[] = {FOR_EACH_TIA_WRITE(LIST)};
#undef LIST

/* Field by field, so that the compiler drops those that an instruction leaves alone. */
ALWAYS_INLINE void copy_registers(Cpu *to, const Cpu *from)
{
    to->a = from->a;
    to->x = from->x;
    to->y = from->y;
    to->s = from->s;
    to->n_result = from->n_result;
    to->z_result = from->z_result;
    to->carry = from->carry;
    to->overflow = from->overflow;
    to->decimal = from->decimal;
    to->interrupt_disable = from->interrupt_disable;
}

ALWAYS_INLINE ChainEnd run_hastily(Run *run, Console *console, size_t at, Cycle now, Operation operation, Mode mode)
{
    Bus bus = {run, console, at, now + 1, .hasty = true};
    Cpu cpu = {.pc = address_of(run, at)};
    copy_registers(&cpu, &console->cpu);
    if (UNLIKELY(!execute(&cpu, &bus, operation, mode) || bus.missed))
        return run_any(run, console, at, now);
    size_t next = mode == MODE_REL || operation >= OP_BRK ? place_of(run, cpu.pc) : at + mode_length(mode);
    copy_registers(&console->cpu, &cpu);
    finish(&bus);
    if (bus.writes_tia)
        return STORES[bus.tia_address](reporting(run, at), console, next, bus.now);
    return go_on(run, console, next, bus.now, OPTIMISED_BUILD);
}

/* JSR's or BRK's second push could miss when the first had been made. An observer hears of every use of the
 * stack in RAM, but kernels point it at the TIA for PHP. */
#define IS_HASTY(operation)                                                                                            \
    (WATCHED ? (operation) < OP_BRK || (operation) == OP_PHP || (operation) == OP_JMP                                  \
             : (operation) != OP_BRK && (operation) != OP_JSR)
#define DEFINE(code, operation, mode)                                                                                  \
    static ChainEnd run_##code(Run *run, Console *console, size_t at, Cycle now)                                       \
    {                                                                                                                  \
        return (IS_HASTY(OP_##operation) ? run_hastily : run_with_calls)(run, console, at, now, OP_##operation,        \
                                                                         MODE_##mode);                                 \
    }
FOR_EACH_OPCODE(DEFINE)
#undef DEFINE

static inline Stretch find_stretch(const Run *run)
{
    const CartState *state = &run->console->cart;
    uint16_t pc = run->console->cpu.pc;
    if (pc >= RAM_BASE && pc < 0x100 && !state->fe_armed)
        return (Stretch){RAM_BASE, RAM_SIZE - 2, run->console->riot.ram, .site = run->cart->size + RAM_BASE};
    unsigned port = run->fixed_ram_size;
    if (pc & CART_SELECT && (pc & 0xFFFU) - port < port)
        return (Stretch){(uint16_t)((pc & 0xF000) + port), port - 2, state->ram,
                         .site = run->cart->size + CART_SELECT + port};
    if (cart_rom_offset(state, pc) < 0 || state->fe_armed)
        return (Stretch){0};
    unsigned first = pc >> 8 & 0xF, last = first;
    while (first > 0 && state->pages[first - 1] >= 0 && state->pages[first - 1] + 256 == state->pages[first])
        first--;
    while (last + 1 < CART_PAGES && state->pages[last] + 256 == state->pages[last + 1])
        last++;
    unsigned end = MIN((last + 1) * 256, run->first_hotspot) - 2;
    return (Stretch){(uint16_t)((pc & 0xF000) + first * 256), end - first * 256, run->rom + state->pages[first],
                     .site = (Site)state->pages[first]};
}

ALWAYS_INLINE bool run_stretch(Run *run)
{
    Console *console = run->console;
    Stretch *stretch = &run->stretch;
    *stretch = find_stretch(run);
    if (place_of(run, console->cpu.pc) >= stretch->size)
        return false;
    if (WATCHED) {
        stretch->bends = run->watch->bends + stretch->site;
        stretch->ran = run->watch->ran + stretch->site;
        stretch->stayed_in_page = run->watch->stayed_in_page + stretch->site;
    }
    ChainEnd end = CHAIN_PAUSED;
    while (end == CHAIN_PAUSED)
        end = go_on(run, console, place_of(run, console->cpu.pc), console->now, true);
    return end == CHAIN_LEFT;
}
