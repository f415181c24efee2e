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

typedef Bus Handler(Bus bus, uint32_t pc, unsigned opcode, unsigned irc);

/* Each opcode is decoded when first met, so a short run pays for no table. Any thread would store the same value. */
static _Atomic(Handler *) known_handlers[UINT16_MAX + 1];

static Handler decode_and_run;

ALWAYS_INLINE Handler *handler_for(unsigned opcode)
{
    Handler *handler = atomic_load_explicit(&known_handlers[opcode], memory_order_relaxed);
    return LIKELY(handler) ? handler : decode_and_run;
}

static NEVER_INLINE Bus leave_chain(Bus bus, uint32_t pc, unsigned ir, unsigned irc)
{
    return leave(bus, pc, ir, irc);
}

/* A build that does not turn the last call into a jump runs one instruction at a time, to spare the stack. */
ALWAYS_INLINE bool ends_chain(Core *core)
{
    return !OPTIMISED_BUILD || core->leaves || UNLIKELY(bus_is_due(&core->bus)) || UNLIKELY(core->cpu->trace_pending);
}

#define HANDLER(fixed_mode, fixed_size, operation, statement)                                                          \
    static Bus run_##operation##_##fixed_size##_##fixed_mode(Bus bus, uint32_t pc, unsigned opcode, unsigned irc)      \
    {                                                                                                                  \
        Core state = {bus, bus_cpu(&bus), pc, pc, opcode, opcode, irc, 0, false}, *core = &state;                      \
        const OperandSize size = (fixed_size);                                                                         \
        const AddressMode mode = (fixed_mode) == EA_ANY ? source_mode(opcode) : (fixed_mode);                          \
        (void)size, (void)mode;                                                                                        \
        bus_on_instruction(&core->bus, pc, (uint16_t)opcode);                                                          \
        statement;                                                                                                     \
        if (UNLIKELY(state.vector))                                                                                    \
            return take_exception(state.bus, pc, state.pc, state.opcode, state.vector);                                \
        if (ends_chain(core))                                                                                          \
            return leave_chain(state.bus, state.pc, state.ir, state.irc);                                              \
        return handler_for(state.ir)(state.bus, state.pc, state.ir, state.irc);                                        \
    }
FOR_EACH_OPERATION(HANDLERS_OF)
#undef HANDLER

#define HANDLER(mode, size, operation, statement) [operation][size][mode] = run_##operation##_##size##_##mode,
static Handler *const handlers[M68K_OPERATION_COUNT][SIZE_COUNT][EA_COUNT] = {FOR_EACH_OPERATION(HANDLERS_OF)};
#undef HANDLER

static NEVER_INLINE Bus decode_and_run(Bus bus, uint32_t pc, unsigned opcode, unsigned irc)
{
    M68kInstruction instruction = m68k_decode((uint16_t)opcode);
    Handler *const *by_mode = handlers[instruction.operation][instruction.size];
    Handler *handler = by_mode[instruction.mode] ? by_mode[instruction.mode] : by_mode[EA_ANY];
    atomic_store_explicit(&known_handlers[opcode], handler, memory_order_relaxed);
    return handler(bus, pc, opcode, irc);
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
        *bus = handler_for(cpu->ir)(*bus, cpu->pc, cpu->ir, cpu->irc);
    }
}
