/* Exception processing. Part of core.h. Each function here leaves the state in the M68k, and returns the bus. */
#pragma once

#include "amiga/m68k/pipeline.h"

ALWAYS_INLINE Bus leave(Bus bus, uint32_t pc, unsigned ir, unsigned irc)
{
    M68k *cpu = bus_cpu(&bus);
    cpu->pc = pc;
    cpu->ir = (uint16_t)ir;
    cpu->irc = (uint16_t)irc;
    return bus;
}

static Bus take_exception(Bus bus, uint32_t from, uint32_t stacked_pc, unsigned opcode, unsigned vector);

static inline bool is_interrupt(unsigned vector)
{
    return vector > VECTOR_AUTOVECTOR && vector < VECTOR_TRAP;
}

static NEVER_INLINE Bus write_frame_word(Bus bus, unsigned offset, uint32_t value)
{
    bus_write_word(&bus, bus_cpu(&bus)->a[7] + offset, (uint16_t)value);
    return bus;
}

/* The four more words of an address error's frame. */
static Bus stack_access(Bus bus)
{
    M68k *cpu = bus_cpu(&bus);
    cpu->a[7] -= 8;
    bus = write_frame_word(bus, 6, cpu->fault.opcode);
    bus = write_frame_word(bus, 4, cpu->fault.access);
    bus = write_frame_word(bus, 0, cpu->fault.access_status);
    return write_frame_word(bus, 2, cpu->fault.access >> 16);
}

/* An address error while the CPU processes an exception. During another address error, it halts the CPU. */
static Bus fail_exception(Bus bus, unsigned vector, uint32_t from, uint32_t address, unsigned access)
{
    M68k *cpu = bus_cpu(&bus);
    if (vector == VECTOR_ADDRESS_ERROR) {
        cpu->activity = M68K_HALTED;
        return leave(bus, from, cpu->fault.opcode, 0);
    }
    cpu->fault.access = address;
    cpu->fault.access_status = (uint16_t)(access | ACCESS_STATUS_IN_EXCEPTION);
    return take_exception(bus, from, from, cpu->fault.opcode, VECTOR_ADDRESS_ERROR);
}

/* For an interrupt, `vector` is its level's autovector. */
static Bus enter_handler(Bus bus, unsigned vector, uint32_t from, uint32_t stacked_pc)
{
    M68k *cpu = bus_cpu(&bus);
    unsigned sr = m68k_sr(cpu);
    m68k_set_sr(cpu, (sr | SR_SUPERVISOR) & ~(unsigned)SR_TRACE);
    cpu->activity = M68K_RUNNING;
    if (cpu->a[7] & 1)
        return fail_exception(bus, vector, from, cpu->a[7] - 2, DATA_WRITE);
    cpu->a[7] -= 6;
    bus = write_frame_word(bus, 4, stacked_pc);
    if (is_interrupt(vector)) {
        unsigned level = vector - VECTOR_AUTOVECTOR;
        cpu->system = (uint16_t)(SR_SUPERVISOR | level << SR_MASK_SHIFT);
        vector = bus_acknowledge(&bus, level);
        bus_idle(&bus, 4);
    }
    bus = write_frame_word(bus, 0, sr);
    bus = write_frame_word(bus, 2, stacked_pc >> 16);
    if (vector == VECTOR_ADDRESS_ERROR)
        bus = stack_access(bus);

    Core core = {.bus = bus, .cpu = cpu};
    uint32_t handler = read_memory(&core, vector * 4, SIZE_LONG);
    if (handler & 1)
        return fail_exception(core.bus, vector, from, handler, PROGRAM_READ);
    fetch_from(&core, handler);
    idle(&core, 2);
    prefetch(&core);
    bus_on_exception(&core.bus, vector, from, handler);
    return leave(core.bus, core.pc, core.ir, core.irc);
}

/* Any exception but an interrupt. The caller has counted the clocks before the first write, except for an address
 * error. */
static NEVER_INLINE Bus take_exception(Bus bus, uint32_t from, uint32_t stacked_pc, unsigned opcode, unsigned vector)
{
    M68k *cpu = bus_cpu(&bus);
    M68kFault *fault = &cpu->fault;
    fault->instruction = from;
    fault->opcode = (uint16_t)opcode;
    fault->vector = (uint8_t)vector;
    if (vector == VECTOR_ADDRESS_ERROR) {
        fault->access_status |= (uint16_t)((opcode & ~(unsigned)ACCESS_STATUS_ALL) |
                                           (m68k_is_supervisor(cpu) ? ACCESS_STATUS_SUPERVISOR : 0));
        bus_idle(&bus, 12);
    }
    /* An instruction that was refused or cut short is not traced. */
    bool completed = (vector >= VECTOR_ZERO_DIVIDE && vector <= VECTOR_TRAPV) || vector >= VECTOR_TRAP;
    cpu->trace_pending &= completed;
    return enter_handler(bus, vector, from, stacked_pc);
}
