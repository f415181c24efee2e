/* An instruction in progress: the prefetch queue, effective addresses and operands. Part of core.h.
 *
 * A function here that returns bool returns false after an address error. The instruction must then end at once. */
#pragma once

#include "amiga/m68k/alu.h"
#include "amiga/m68k/bus_contract.h"

/* It is local to one handler, and so lives in registers. */
typedef struct {
    Bus bus;
    M68k *cpu;
    uint32_t start;   /* the instruction's address */
    uint32_t pc;      /* of the last word taken from the queue; after raise_exception, the address to stack */
    unsigned opcode;  /* of this instruction */
    unsigned ir, irc; /* the next opcode, once prefetched, and the word at pc + 2 */
    unsigned vector;  /* of the exception that it raised, or 0 */
    bool leaves;      /* m68k_run must return after it */
    bool finishes;    /* see finish() */
    unsigned last_clocks;
} Core;

typedef struct {
    uint32_t value, address;
} Operand;

ALWAYS_INLINE void idle(Core *core, unsigned clocks)
{
    bus_idle(&core->bus, clocks);
}

/* Takes the word in IRC and fetches the one after it. */
ALWAYS_INLINE uint16_t next_word(Core *core)
{
    uint16_t word = (uint16_t)core->irc;
    core->pc += 2;
    core->irc = bus_fetch(&core->bus, core->pc + 2);
    return word;
}

/* An instruction's last fetch. As the next opcode moves up the queue, the CPU settles whether an interrupt comes first,
 * however long the instruction goes on. */
ALWAYS_INLINE void prefetch(Core *core)
{
    core->cpu->sampled_at = bus_time(&core->bus);
    core->ir = next_word(core);
}

/* Ends the instruction with a prefetch and idle clocks. The handler does them on its way to the next one, where the
 * slow case can be a jump and not a call, so that most handlers need no stack frame. */
ALWAYS_INLINE void finish(Core *core, unsigned clocks)
{
    core->finishes = true;
    core->last_clocks = clocks;
}

/* The first of the two fetches that fill the queue from an even address. */
ALWAYS_INLINE void fetch_from(Core *core, uint32_t address)
{
    core->pc = address - 2;
    core->irc = bus_fetch(&core->bus, address);
}

ALWAYS_INLINE void raise_exception(Core *core, unsigned vector, uint32_t stacked_pc)
{
    core->vector = vector;
    core->pc = stacked_pc;
}

enum {
    DATA_WRITE = ACCESS_STATUS_DATA,
    DATA_READ = ACCESS_STATUS_DATA | ACCESS_STATUS_READ,
    PROGRAM_READ = ACCESS_STATUS_PROGRAM | ACCESS_STATUS_READ,
};

/* The PC that an address error stacks is wherever the microcode had moved it, so each access gives its own. */
ALWAYS_INLINE bool is_aligned(Core *core, uint32_t address, OperandSize size, unsigned access, uint32_t stacked_pc)
{
    if (size == SIZE_BYTE || LIKELY(!(address & 1)))
        return true;
    core->cpu->fault.access = address;
    core->cpu->fault.access_status = (uint16_t)access;
    raise_exception(core, VECTOR_ADDRESS_ERROR, stacked_pc);
    return false;
}

ALWAYS_INLINE bool jump(Core *core, uint32_t target, uint32_t stacked_pc)
{
    if (!is_aligned(core, target, SIZE_WORD, PROGRAM_READ, stacked_pc))
        return false;
    fetch_from(core, target);
    prefetch(core);
    return true;
}

ALWAYS_INLINE uint32_t read_memory(Core *core, uint32_t address, OperandSize size)
{
    if (size == SIZE_BYTE)
        return bus_read_byte(&core->bus, address);
    uint32_t first = bus_read_word(&core->bus, address);
    return size == SIZE_WORD ? first : first << 16 | bus_read_word(&core->bus, address + 2);
}

typedef enum { HIGH_WORD_FIRST, LOW_WORD_FIRST } WordOrder;

ALWAYS_INLINE void write_memory(Core *core, uint32_t address, OperandSize size, uint32_t value, WordOrder order)
{
    if (size == SIZE_BYTE) {
        bus_write_byte(&core->bus, address, (uint8_t)value);
        return;
    }
    bool low_first = size == SIZE_LONG && order == LOW_WORD_FIRST, high_first = size == SIZE_LONG && !low_first;
    bus_write_word(&core->bus, low_first ? address + 2 : address, (uint16_t)(high_first ? value >> 16 : value));
    if (size == SIZE_LONG)
        bus_write_word(&core->bus, low_first ? address : address + 2, (uint16_t)(low_first ? value >> 16 : value));
}

ALWAYS_INLINE bool push_long(Core *core, uint32_t value)
{
    uint32_t sp = core->cpu->a[7] -= 4;
    if (!is_aligned(core, sp, SIZE_LONG, DATA_WRITE, core->start + 2))
        return false;
    write_memory(core, sp, SIZE_LONG, value, HIGH_WORD_FIRST);
    return true;
}

ALWAYS_INLINE bool is_register(AddressMode mode)
{
    return mode == EA_DATA || mode == EA_ADDRESS;
}

ALWAYS_INLINE bool is_memory(AddressMode mode)
{
    return !is_register(mode) && mode != EA_IMMEDIATE;
}

ALWAYS_INLINE bool is_indexed(AddressMode mode)
{
    return mode == EA_INDEXED || mode == EA_PC_INDEXED;
}

ALWAYS_INLINE bool is_absolute(AddressMode mode)
{
    return mode == EA_SHORT || mode == EA_LONG;
}

ALWAYS_INLINE bool is_pc_relative(AddressMode mode)
{
    return mode == EA_PC_DISPLACED || mode == EA_PC_INDEXED;
}

ALWAYS_INLINE unsigned read_access(AddressMode mode)
{
    return is_pc_relative(mode) ? PROGRAM_READ : DATA_READ;
}

/* The stack pointer stays even. */
ALWAYS_INLINE uint32_t address_step(unsigned number, OperandSize size)
{
    return size == SIZE_BYTE && number == 7 ? 2 : size_bytes(size);
}

/* The address given by a mode with extension words. The last of them stays in IRC. */
ALWAYS_INLINE uint32_t extended_address(Core *core, AddressMode mode, unsigned number)
{
    if (mode == EA_LONG) {
        uint32_t high = next_word(core);
        return high << 16 | core->irc;
    }
    uint32_t base = mode == EA_SHORT ? 0 : is_pc_relative(mode) ? core->pc + 2 : core->cpu->a[number];
    if (!is_indexed(mode))
        return base + sign_extend(core->irc, SIZE_WORD);
    idle(core, 2);
    uint32_t index = core->cpu->registers[core->irc >> INDEX_REGISTER_SHIFT];
    return base + sign_extend(core->irc, SIZE_BYTE) +
           (core->irc & INDEX_IS_LONG ? index : sign_extend(index, SIZE_WORD));
}

/* The address given by a memory mode, before any increment or decrement. */
ALWAYS_INLINE uint32_t effective_address(Core *core, AddressMode mode, unsigned number)
{
    if (mode < EA_DISPLACED)
        return core->cpu->a[number];
    uint32_t address = extended_address(core, mode, number);
    next_word(core);
    return address;
}

ALWAYS_INLINE uint32_t read_immediate(Core *core, OperandSize size)
{
    uint32_t first = next_word(core);
    return size == SIZE_LONG ? first << 16 | next_word(core) : first;
}

ALWAYS_INLINE bool read_memory_operand(Core *core, AddressMode mode, OperandSize size, Operand *operand)
{
    M68k *cpu = core->cpu;
    unsigned number = low_register(core->opcode);
    uint32_t address = effective_address(core, mode, number), stacked_pc = core->pc;
    if (mode < EA_DISPLACED || is_absolute(mode))
        stacked_pc += mode == EA_PREDECREMENT && size == SIZE_WORD ? 4 : 2;
    if (mode == EA_PREDECREMENT) {
        idle(core, 2);
        cpu->a[number] = address -= address_step(number, size);
    }
    if (mode == EA_POSTINCREMENT && (size != SIZE_LONG || !(address & 1)))
        cpu->a[number] = address + address_step(number, size);
    if (!is_aligned(core, address, size, read_access(mode), stacked_pc))
        return false;
    *operand = (Operand){read_memory(core, address, size), address};
    return true;
}

/* The operand named by the opcode's low six bits. */
ALWAYS_INLINE bool read_operand(Core *core, AddressMode mode, OperandSize size, Operand *operand)
{
    if (is_memory(mode))
        return read_memory_operand(core, mode, size, operand);
    unsigned number = low_register(core->opcode) + (mode == EA_ADDRESS ? 8 : 0);
    *operand = (Operand){mode == EA_IMMEDIATE ? read_immediate(core, size) : core->cpu->registers[number], 0};
    return true;
}

/* Ends an instruction that has read its destination. A data register takes `register_clocks` more. */
ALWAYS_INLINE void write_back(Core *core, AddressMode mode, OperandSize size, Operand operand, unsigned register_clocks)
{
    if (mode == EA_DATA) {
        set_data_register(core->cpu, low_register(core->opcode), size, operand.value);
        finish(core, register_clocks);
    } else {
        prefetch(core);
        write_memory(core, operand.address, size, operand.value, LOW_WORD_FIRST);
    }
}
