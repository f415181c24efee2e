/* The 6502's bus cycles, every dummy access included.
 *
 * This is compiled once for each bus. The including file defines the type `Bus` first, and then the functions
 * declared here. Each access is one cycle. */
#pragma once

#include "atari/cpu.h"

/* Byte `index` (0 to 2) of the instruction at `pc`. */
ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, uint16_t pc, unsigned index);
/* The same, where the CPU throws the byte away. */
ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index);
ALWAYS_INLINE uint8_t bus_read(Bus *bus, uint16_t address);
ALWAYS_INLINE void bus_dummy_read(Bus *bus, uint16_t address);
ALWAYS_INLINE void bus_write(Bus *bus, uint16_t address, uint8_t value);
ALWAYS_INLINE void bus_push(Bus *bus, uint16_t address, uint8_t value);
ALWAYS_INLINE uint8_t bus_pull(Bus *bus, uint16_t address);
/* Follows each run of writes: RDY halts the CPU on read cycles alone. */
ALWAYS_INLINE void bus_await_ready(Bus *bus);
/* Whether going from `base` to `target` costs the page-crossing cycle. */
ALWAYS_INLINE bool bus_crosses_page(Bus *bus, uint16_t base, uint16_t target);
/* A branch of `cycles` went back to the three-byte instruction before it. */
ALWAYS_INLINE void bus_tight_loop(Bus *bus, Operation branch, unsigned cycles);
/* Whether this bus can run the operation. If not, cpu_step leaves the instruction to the caller. */
ALWAYS_INLINE bool bus_accepts(Bus *bus, Operation operation);
ALWAYS_INLINE void bus_jam(Bus *bus);

enum { STACK_PAGE = 0x100, RESET_VECTOR = 0xFFFC, BREAK_VECTOR = 0xFFFE };

/* The address before the carry has reached its high byte. */
ALWAYS_INLINE uint16_t same_page(uint16_t base, int target)
{
    return (uint16_t)((base & 0xFF00) | (target & 0xFF));
}

ALWAYS_INLINE uint16_t fetch_word(Bus *bus, uint16_t pc)
{
    uint8_t low = bus_fetch(bus, pc, 1);
    return (uint16_t)(low | bus_fetch(bus, pc, 2) << 8);
}

/* A pointer's second byte never leaves the page of its first. */
ALWAYS_INLINE uint16_t read_pointer(Bus *bus, uint16_t address)
{
    uint8_t low = bus_read(bus, address);
    return (uint16_t)(low | bus_read(bus, same_page(address, address + 1)) << 8);
}

ALWAYS_INLINE uint8_t zero_page_indexed(Bus *bus, uint16_t pc, uint8_t index)
{
    uint8_t base = bus_fetch(bus, pc, 1);
    bus_dummy_read(bus, base);
    return (uint8_t)(base + index);
}

/* A read stops at its first try if that was in the right page. A write cannot be taken back, so it always waits. */
ALWAYS_INLINE uint16_t indexed(Bus *bus, uint16_t base, uint8_t index, Operation operation)
{
    uint16_t target = (uint16_t)(base + index);
    if (!operation_reads(operation) || bus_crosses_page(bus, base, target))
        bus_dummy_read(bus, same_page(base, target));
    return target;
}

ALWAYS_INLINE uint16_t operand_address(const Cpu *cpu, Bus *bus, uint16_t pc, Operation operation, Mode mode)
{
    switch (mode) {
    case MODE_ZP: return bus_fetch(bus, pc, 1);
    case MODE_ZPX: return zero_page_indexed(bus, pc, cpu->x);
    case MODE_ZPY: return zero_page_indexed(bus, pc, cpu->y);
    case MODE_IZX: return read_pointer(bus, zero_page_indexed(bus, pc, cpu->x));
    case MODE_IZY: return indexed(bus, read_pointer(bus, bus_fetch(bus, pc, 1)), cpu->y, operation);
    case MODE_ABX: return indexed(bus, fetch_word(bus, pc), cpu->x, operation);
    case MODE_ABY: return indexed(bus, fetch_word(bus, pc), cpu->y, operation);
    case MODE_IND: return read_pointer(bus, fetch_word(bus, pc));
    default: return fetch_word(bus, pc);
    }
}

ALWAYS_INLINE void store(Cpu *cpu, Bus *bus, uint16_t address, Operation operation, Mode mode)
{
    uint8_t value = cpu_stored_value(cpu, operation);
    /* The SH group's value meets the address's next page number on an internal bus, and after a carry it
     * replaces that number. */
    if (operation >= OP_SHA) {
        int base = address - (mode == MODE_ABX ? cpu->x : cpu->y);
        value &= (uint8_t)(((uint16_t)base >> 8) + 1);
        if ((base ^ address) & 0xFF00)
            address = same_page((uint16_t)(value << 8), address);
    }
    bus_write(bus, address, value);
    bus_await_ready(bus);
}

ALWAYS_INLINE void read_modify_write(Cpu *cpu, Bus *bus, uint16_t address, Operation operation)
{
    uint8_t value = bus_read(bus, address);
    bus_write(bus, address, value);
    value = cpu_modify(cpu, operation, value);
    bus_write(bus, address, value);
    bus_await_ready(bus);
    cpu_consume(cpu, operation, value);
}

ALWAYS_INLINE void branch(Cpu *cpu, Bus *bus, uint16_t pc, Operation operation)
{
    int8_t distance = (int8_t)bus_fetch(bus, pc, 1);
    if (!cpu_takes_branch(cpu, operation))
        return;
    bus_dummy_fetch(bus, pc, 2);
    uint16_t next = cpu->pc;
    cpu->pc = (uint16_t)(next + distance);
    bool crosses = bus_crosses_page(bus, next, cpu->pc);
    if (crosses)
        bus_dummy_read(bus, same_page(next, cpu->pc));
    if (distance == -5)
        bus_tight_loop(bus, operation, crosses ? 4 : 3);
}

ALWAYS_INLINE void push(Cpu *cpu, Bus *bus, int value)
{
    bus_push(bus, STACK_PAGE | cpu->s--, (uint8_t)value);
}

ALWAYS_INLINE void push_word(Cpu *cpu, Bus *bus, int value)
{
    push(cpu, bus, value >> 8);
    push(cpu, bus, value);
}

ALWAYS_INLINE uint8_t pull(Cpu *cpu, Bus *bus)
{
    return bus_pull(bus, STACK_PAGE | ++cpu->s);
}

ALWAYS_INLINE uint16_t pull_word(Cpu *cpu, Bus *bus)
{
    uint8_t low = pull(cpu, bus);
    return (uint16_t)(low | pull(cpu, bus) << 8);
}

ALWAYS_INLINE void jump_to_subroutine(Cpu *cpu, Bus *bus, uint16_t pc)
{
    uint8_t low = bus_fetch(bus, pc, 1);
    bus_dummy_read(bus, STACK_PAGE | cpu->s);
    push_word(cpu, bus, pc + 2);
    bus_await_ready(bus);
    /* Not a fetch: the pushes may have changed the byte, or the bank. */
    cpu->pc = (uint16_t)(low | bus_read(bus, (uint16_t)(pc + 2)) << 8);
}

/* The one-byte instructions that use the stack, from their third cycle. */
ALWAYS_INLINE void use_stack(Cpu *cpu, Bus *bus, uint16_t pc, Operation operation)
{
    if (operation == OP_PHA || operation == OP_PHP || operation == OP_BRK) {
        if (operation == OP_BRK)
            push_word(cpu, bus, pc + 2);
        push(cpu, bus, operation == OP_PHA ? cpu->a : cpu_status(cpu));
        bus_await_ready(bus);
    } else {
        bus_dummy_read(bus, STACK_PAGE | cpu->s);
    }
    switch (operation) {
    case OP_PLA: cpu->a = cpu_result(cpu, pull(cpu, bus)); break;
    case OP_PLP: cpu_set_status(cpu, pull(cpu, bus)); break;
    case OP_RTI:
        cpu_set_status(cpu, pull(cpu, bus));
        cpu->pc = pull_word(cpu, bus);
        break;
    case OP_RTS:
        cpu->pc = pull_word(cpu, bus);
        bus_dummy_read(bus, cpu->pc++);
        break;
    case OP_BRK:
        cpu->interrupt_disable = true;
        cpu->pc = read_pointer(bus, BREAK_VECTOR);
        break;
    default: break;
    }
}

/* A jammed CPU reads $FFFF for ever, after two looks at $FFFE. */
ALWAYS_INLINE void jam(Bus *bus)
{
    for (int cycle = 2; cycle < 11; cycle++)
        bus_dummy_read(bus, cycle == 3 || cycle == 4 ? 0xFFFE : 0xFFFF);
    bus_jam(bus);
}

ALWAYS_INLINE bool execute(Cpu *cpu, Bus *bus, Operation operation, Mode mode)
{
    if (!bus_accepts(bus, operation))
        return false;
    uint16_t pc = cpu->pc;
    cpu->pc = (uint16_t)(pc + mode_length(mode));
    if (mode_length(mode) == 1) {
        bus_dummy_fetch(bus, pc, 1);
        if (mode == MODE_ACC)
            cpu->a = cpu_modify(cpu, operation, cpu->a);
        else if (operation_uses_stack(operation))
            use_stack(cpu, bus, pc, operation);
        else if (operation == OP_JAM)
            jam(bus);
        else
            cpu_implied(cpu, operation);
    } else if (mode == MODE_IMM) {
        cpu_consume(cpu, operation, bus_fetch(bus, pc, 1));
    } else if (mode == MODE_REL) {
        branch(cpu, bus, pc, operation);
    } else if (operation == OP_JSR) {
        jump_to_subroutine(cpu, bus, pc);
    } else {
        uint16_t address = operand_address(cpu, bus, pc, operation, mode);
        if (operation == OP_JMP)
            cpu->pc = address;
        else if (operation == OP_NOP)
            bus_dummy_read(bus, address);
        else if (operation_reads(operation))
            cpu_consume(cpu, operation, bus_read(bus, address));
        else if (operation_stores(operation))
            store(cpu, bus, address, operation, mode);
        else
            read_modify_write(cpu, bus, address, operation);
    }
    return true;
}

/* Runs one instruction. False if the bus declined it: then nothing has happened but the opcode fetch. */
ALWAYS_INLINE bool cpu_step(Cpu *cpu, Bus *bus)
{
#define EXECUTE(code, operation, mode)                                                                                 \
    case code: return execute(cpu, bus, OP_##operation, MODE_##mode);
    switch (bus_fetch(bus, cpu->pc, 0)) {
        FOR_EACH_OPCODE(EXECUTE) // NOLINT(bugprone-branch-clone): some opcodes are duplicates
    }
#undef EXECUTE
    __builtin_unreachable();
}
