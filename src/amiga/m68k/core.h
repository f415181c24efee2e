/* The 68000, exact to the bus cycle. It is compiled once for each bus: see bus_contract.h.
 *
 * Each handler ends by jumping to the next one, with the bus and the prefetch queue as its arguments. They stay in
 * registers, and the host predicts each handler's jump by itself. */
#pragma once

#include "amiga/m68k/arithmetic.h"
#include "amiga/m68k/control.h"
#include "amiga/m68k/exceptions.h"
#include "amiga/m68k/handlers.h"
#include "amiga/m68k/moves.h"

#include <stdatomic.h>
#include <stddef.h>

/* A compiler keeps two integers in registers more surely than one struct. */
typedef union {
    Bus bus;
    uint64_t words[2];
} BusWords;
_Static_assert(sizeof(BusWords) == 2 * sizeof(uint64_t), "the bus must fit in two registers");

ALWAYS_INLINE Bus bus_from(uint64_t first, uint64_t second)
{
    return (BusWords){.words = {first, second}}.bus;
}

#define BUS_PARAMETERS uint64_t first, uint64_t second
#define BUS_ARGUMENTS(value) (BusWords){.bus = (value)}.words[0], (BusWords){.bus = (value)}.words[1]

typedef Bus Handler(BUS_PARAMETERS, uint32_t pc, unsigned opcode, unsigned irc);

/* Each opcode is decoded when first met, so a short run pays for no table. Any thread would store the same value. */
static _Atomic(Handler *) known_handlers[UINT16_MAX + 1];

static Handler decode_and_run;

ALWAYS_INLINE Handler *known_handler(unsigned opcode)
{
    return atomic_load_explicit(&known_handlers[opcode], memory_order_relaxed);
}

/* A build that does not turn the last call into a jump runs one instruction at a time, to spare the stack. */
ALWAYS_INLINE bool may_go_on(Bus *bus)
{
    return OPTIMISED_BUILD && LIKELY(!bus_is_due(bus)) && LIKELY(!bus_cpu(bus)->trace_pending);
}

/* The next three are the ways out of a handler other than the quick one. */
static NEVER_INLINE Bus leave_chain(BUS_PARAMETERS, uint32_t pc, unsigned ir, unsigned irc)
{
    return leave(bus_from(first, second), pc, ir, irc);
}

static NEVER_INLINE Bus finish_slowly(BUS_PARAMETERS, uint32_t pc, unsigned clocks, unsigned irc, bool leaves)
{
    Core core = {.bus = bus_from(first, second), .pc = pc, .irc = irc};
    core.cpu = bus_cpu(&core.bus);
    prefetch(&core);
    idle(&core, clocks);
    if (leaves || !may_go_on(&core.bus))
        return leave_chain(BUS_ARGUMENTS(core.bus), core.pc, core.ir, core.irc);
    Handler *next = known_handler(core.ir);
    return (next ? next : decode_and_run)(BUS_ARGUMENTS(core.bus), core.pc, core.ir, core.irc);
}

static NEVER_INLINE Bus leave_for_exception(BUS_PARAMETERS, uint32_t from, uint32_t stacked_pc, unsigned opcode,
                                            unsigned vector)
{
    return take_exception(bus_from(first, second), from, stacked_pc, opcode, vector);
}

/* Does what finish() has put off, and returns the next handler, or changes nothing and returns NULL. */
ALWAYS_INLINE Handler *finish_quickly(Core *core)
{
    Bus bus = core->bus;
    uint16_t word;
    if (core->leaves || UNLIKELY(!bus_fetch_quickly(&bus, core->pc + 4, &word)))
        return NULL;
    bus_idle(&bus, core->last_clocks);
    Handler *next = known_handler(core->irc);
    if (UNLIKELY(!next) || !may_go_on(&bus))
        return NULL;
    core->bus = bus;
    core->pc += 2;
    core->ir = core->irc;
    core->irc = word;
    return next;
}

#define HANDLER(fixed_mode, fixed_size, operation, statement)                                                          \
    static Bus run_##operation##_##fixed_size##_##fixed_mode(BUS_PARAMETERS, uint32_t pc, unsigned opcode,             \
                                                             unsigned irc)                                             \
    {                                                                                                                  \
        Core state = {.bus = bus_from(first, second), .start = pc, .pc = pc, .opcode = opcode, .irc = irc};            \
        Core *core = &state;                                                                                           \
        const OperandSize size = (fixed_size);                                                                         \
        const AddressMode mode = (fixed_mode) == EA_ANY ? source_mode(opcode) : (fixed_mode);                          \
        (void)size, (void)mode;                                                                                        \
        core->cpu = bus_cpu(&core->bus);                                                                               \
        bus_on_instruction(&core->bus, pc, (uint16_t)opcode);                                                          \
        statement;                                                                                                     \
        if (UNLIKELY(core->vector))                                                                                    \
            return leave_for_exception(BUS_ARGUMENTS(core->bus), pc, core->pc, core->opcode, core->vector);            \
        Handler *next = core->finishes ? finish_quickly(core) : known_handler(core->ir);                               \
        if (core->finishes && UNLIKELY(!next))                                                                         \
            return finish_slowly(BUS_ARGUMENTS(core->bus), core->pc, core->last_clocks, core->irc, core->leaves);      \
        if (!core->finishes && (core->leaves || !may_go_on(&core->bus)))                                               \
            return leave_chain(BUS_ARGUMENTS(core->bus), core->pc, core->ir, core->irc);                               \
        if (UNLIKELY(!next))                                                                                           \
            return decode_and_run(BUS_ARGUMENTS(core->bus), core->pc, core->ir, core->irc);                            \
        return next(BUS_ARGUMENTS(core->bus), core->pc, core->ir, core->irc);                                          \
    }
FOR_EACH_OPERATION(HANDLERS_OF)
#undef HANDLER

#define HANDLER(mode, size, operation, statement) [operation][size][mode] = run_##operation##_##size##_##mode,
static Handler *const handlers[M68K_OPERATION_COUNT][SIZE_COUNT][EA_COUNT] = {FOR_EACH_OPERATION(HANDLERS_OF)};
#undef HANDLER

static NEVER_INLINE Bus decode_and_run(BUS_PARAMETERS, uint32_t pc, unsigned opcode, unsigned irc)
{
    M68kInstruction instruction = m68k_decode((uint16_t)opcode);
    Handler *const *by_mode = handlers[instruction.operation][instruction.size];
    Handler *handler = by_mode[instruction.mode] ? by_mode[instruction.mode] : by_mode[EA_ANY];
    atomic_store_explicit(&known_handlers[opcode], handler, memory_order_relaxed);
    return handler(first, second, pc, opcode, irc);
}

/* The level of the interrupt that the CPU takes next, or 0. */
ALWAYS_INLINE unsigned pending_interrupt(Bus *bus)
{
    M68k *cpu = bus_cpu(bus);
    unsigned level = bus_interrupt_level(bus, cpu->activity == M68K_STOPPED ? bus_time(bus) : cpu->sampled_at);
    bool unmaskable = level == 7 && cpu->last_level != 7;
    cpu->last_level = (uint8_t)level;
    return level > m68k_interrupt_mask(cpu) || unmaskable ? level : 0;
}

static inline void m68k_run(Bus *bus)
{
    M68k *cpu = bus_cpu(bus);
    if (UNLIKELY(cpu->activity == M68K_HALTED)) {
        bus_wait(bus);
        return;
    }
    if (UNLIKELY(cpu->trace_pending)) {
        bus_idle(bus, 4);
        *bus = take_exception(*bus, cpu->pc, cpu->pc, cpu->ir, VECTOR_TRACE);
        return;
    }
    unsigned level = pending_interrupt(bus);
    if (level) {
        bus_idle(bus, 6);
        *bus = enter_handler(*bus, VECTOR_AUTOVECTOR + level, cpu->pc, cpu->pc);
    } else if (cpu->activity == M68K_STOPPED) {
        bus_wait(bus);
    } else {
        cpu->trace_pending = cpu->system & SR_TRACE;
        Handler *next = known_handler(cpu->ir);
        *bus = (next ? next : decode_and_run)(BUS_ARGUMENTS(*bus), cpu->pc, cpu->ir, cpu->irc);
    }
}
