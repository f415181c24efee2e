/* The instructions that change the flow or the status register. Part of core.h. */
#pragma once

#include "amiga/m68k/pipeline.h"

ALWAYS_INLINE uint32_t branch_target(Core *core, OperandSize size)
{
    return core->pc + 2 + sign_extend(size == SIZE_BYTE ? core->opcode : core->irc, size);
}

ALWAYS_INLINE void branch(Core *core, M68kCondition condition, OperandSize size)
{
    if (!condition_holds(core->cpu, condition)) {
        idle(core, 4);
        if (size == SIZE_WORD)
            next_word(core);
        finish(core, 0);
        return;
    }
    uint32_t target = branch_target(core, size);
    idle(core, 2);
    if (jump(core, target, core->pc + 2) && target <= core->start)
        bus_on_loop(&core->bus, core->start, target);
}

ALWAYS_INLINE void branch_to_subroutine(Core *core, OperandSize size)
{
    uint32_t target = branch_target(core, size);
    idle(core, 2);
    if (push_long(core, core->pc + (size == SIZE_BYTE ? 2 : 4)) && jump(core, target, target))
        bus_on_call(&core->bus, core->start, target);
}

ALWAYS_INLINE void decrement_and_branch(Core *core, M68kCondition condition)
{
    uint32_t target = branch_target(core, SIZE_WORD);
    if (condition_holds(core->cpu, condition)) {
        idle(core, 4);
    } else {
        unsigned number = low_register(core->opcode);
        uint32_t count = core->cpu->d[number];
        idle(core, 2);
        if (!is_aligned(core, target, SIZE_WORD, PROGRAM_READ, core->pc + 4))
            return;
        if (LIKELY((uint16_t)count)) {
            core->cpu->d[number] = count - 1;
            fetch_from(core, target);
            finish(core, 0);
            return;
        }
        /* The fetch from the target is under way before the CPU knows that the count has run out. */
        core->cpu->d[number] = count | UINT16_MAX;
        bus_fetch(&core->bus, target);
    }
    next_word(core);
    finish(core, 0);
}

/* Leaves pc at the instruction's last word. Nothing is fetched in its place, since the queue is to be refilled. */
ALWAYS_INLINE uint32_t jump_target(Core *core, AddressMode mode)
{
    if (mode == EA_INDIRECT)
        return core->cpu->a[low_register(core->opcode)];
    uint32_t target = extended_address(core, mode, low_register(core->opcode));
    if (mode != EA_LONG)
        idle(core, is_indexed(mode) ? 4 : 2);
    core->pc += 2;
    return target;
}

ALWAYS_INLINE void jump_to_subroutine(Core *core, AddressMode mode)
{
    uint32_t target = jump_target(core, mode), next = core->pc + 2;
    if (!is_aligned(core, target, SIZE_WORD, PROGRAM_READ, next))
        return;
    fetch_from(core, target);
    if (!push_long(core, next))
        return;
    prefetch(core);
    bus_on_call(&core->bus, core->start, target);
}

ALWAYS_INLINE bool has_privilege(Core *core)
{
    if (m68k_is_supervisor(core->cpu))
        return true;
    idle(core, 4);
    raise_exception(core, VECTOR_PRIVILEGE, core->start);
    return false;
}

/* A byte goes to CCR alone. */
ALWAYS_INLINE void set_status(Core *core, OperandSize size, unsigned value)
{
    if (size == SIZE_BYTE) {
        m68k_set_ccr(core->cpu, value);
    } else {
        m68k_set_sr(core->cpu, value);
        core->leaves = true;
    }
}

/* RTS, RTR and RTE. */
ALWAYS_INLINE void return_from(Core *core, M68kOperation operation)
{
    uint32_t sp = core->cpu->a[7];
    if ((operation == M68K_RTE && !has_privilege(core)) || !is_aligned(core, sp, SIZE_WORD, DATA_READ, core->pc + 2))
        return;
    unsigned status = 0;
    if (operation != M68K_RTS) {
        status = bus_read_word(&core->bus, sp);
        sp += 2;
    }
    uint32_t target = read_memory(core, sp, SIZE_LONG);
    core->cpu->a[7] = sp + 4;
    if (operation != M68K_RTS)
        set_status(core, operation == M68K_RTE ? SIZE_WORD : SIZE_BYTE, status);
    if (!jump(core, target, core->pc + 2))
        return;
    if (operation == M68K_RTE)
        bus_on_rte(&core->bus, core->start, target);
    else
        bus_on_return(&core->bus, core->start, target);
}

/* The queue is fetched again, since the new mode may see other memory. */
ALWAYS_INLINE void change_status(Core *core, OperandSize size, unsigned value, unsigned clocks)
{
    idle(core, clocks);
    set_status(core, size, value);
    fetch_from(core, core->pc + 2);
    finish(core, 0);
}

ALWAYS_INLINE void combine_into_status(Core *core, AluOperation operation, OperandSize size)
{
    if (size == SIZE_WORD && !has_privilege(core))
        return;
    unsigned value = next_word(core), sr = m68k_sr(core->cpu);
    change_status(core, size, operation == ALU_AND ? sr & value : operation == ALU_OR ? sr | value : sr ^ value, 8);
}

ALWAYS_INLINE void move_to_status(Core *core, OperandSize size, AddressMode mode)
{
    Operand source;
    if ((size == SIZE_BYTE || has_privilege(core)) && read_operand(core, mode, SIZE_WORD, &source))
        change_status(core, size, source.value, 4);
}

ALWAYS_INLINE void move_usp(Core *core, bool to_usp)
{
    if (!has_privilege(core))
        return;
    uint32_t *address = &core->cpu->a[low_register(core->opcode)];
    if (to_usp)
        core->cpu->other_sp = *address;
    else
        *address = core->cpu->other_sp;
    finish(core, 0);
}

ALWAYS_INLINE void check_bounds(Core *core, AddressMode mode)
{
    Operand source;
    if (!read_operand(core, mode, SIZE_WORD, &source))
        return;
    int16_t value = (int16_t)core->cpu->d[high_register(core->opcode)], bound = (int16_t)source.value;
    alu_test(core->cpu, (uint16_t)value, SIZE_WORD);
    if (value >= 0 && value <= bound) {
        idle(core, 6);
        prefetch(core);
        return;
    }
    /* The first test is the sign or the overflow of the difference. */
    idle(core, value > bound || bound - value > INT16_MAX ? 8 : 10);
    raise_exception(core, VECTOR_CHK, core->pc + 2);
}

ALWAYS_INLINE void trap(Core *core, unsigned vector, uint32_t stacked_pc)
{
    idle(core, 4);
    raise_exception(core, vector, stacked_pc);
}

ALWAYS_INLINE void trap_on_overflow(Core *core)
{
    prefetch(core);
    if (core->cpu->overflow)
        raise_exception(core, VECTOR_TRAPV, core->pc);
}

ALWAYS_INLINE void reset_devices(Core *core)
{
    if (!has_privilege(core))
        return;
    idle(core, 4);
    bus_reset(&core->bus);
    idle(core, 124);
    prefetch(core);
    core->leaves = true;
}

/* Only an exception ends it, so the queue is not refilled. */
ALWAYS_INLINE void stop_until_interrupt(Core *core)
{
    if (!has_privilege(core))
        return;
    set_status(core, SIZE_WORD, core->irc);
    idle(core, 4);
    core->pc += 4;
    core->cpu->activity = M68K_STOPPED;
}

ALWAYS_INLINE void line_a(Core *core)
{
    core->cpu->pc = core->start + 2;
    if (!bus_host_trap(&core->bus, core->start)) {
        trap(core, VECTOR_LINE_A, core->start);
        return;
    }
    core->leaves = true;
    if (core->cpu->activity == M68K_RUNNING)
        jump(core, core->cpu->pc, core->start);
}
