/* The instructions that move data. Part of core.h. */
#pragma once

#include "amiga/m68k/pipeline.h"

/* MOVE.L tests its operand a word at a time, and an address error shows how far it had come. */
ALWAYS_INLINE void test_before_odd_write(M68k *cpu, uint32_t value, OperandSize size, AddressMode from, AddressMode to)
{
    bool plain = to == EA_INDIRECT || to == EA_POSTINCREMENT;
    if (size == SIZE_WORD || (is_memory(from) && (plain || to == EA_LONG)))
        alu_test(cpu, value, SIZE_WORD);
    else if (is_memory(from) || to == EA_PREDECREMENT || is_absolute(to))
        alu_test(cpu, value, SIZE_LONG);
    else if (!plain)
        set_nz(cpu, value >> 16, SIZE_WORD);
}

ALWAYS_INLINE void move_to_predecrement(Core *core, OperandSize size, AddressMode from)
{
    Operand source;
    if (!read_operand(core, from, size, &source))
        return;
    M68k *cpu = core->cpu;
    unsigned number = high_register(core->opcode);
    uint32_t address = cpu->a[number] - address_step(number, size);
    alu_test(cpu, source.value, size);
    prefetch(core);
    if (!is_aligned(core, cpu->a[number] - 2, size, DATA_WRITE, core->pc + 2)) {
        /* A single write is the last cycle, by which time the next opcode is being decoded. */
        if (size == SIZE_WORD) {
            cpu->a[number] = address;
            core->opcode = core->ir;
        }
        return;
    }
    cpu->a[number] = address;
    write_memory(core, address, size, source.value, LOW_WORD_FIRST);
}

ALWAYS_INLINE void move_to_memory(Core *core, AddressMode to, OperandSize size, AddressMode from)
{
    Operand source;
    if (!read_operand(core, from, size, &source))
        return;
    unsigned number = high_register(core->opcode);
    uint32_t address = to < EA_DISPLACED ? core->cpu->a[number] : extended_address(core, to, number);
    bool writes_early = to == EA_LONG && is_memory(from);
    if (to >= EA_DISPLACED && !writes_early)
        next_word(core);
    if (!is_aligned(core, address, size, DATA_WRITE, core->pc + (to < EA_DISPLACED ? 4 : 2))) {
        test_before_odd_write(core->cpu, source.value, size, from, to);
        return;
    }
    alu_test(core->cpu, source.value, size);
    if (to == EA_POSTINCREMENT)
        core->cpu->a[number] = address + address_step(number, size);
    write_memory(core, address, size, source.value, HIGH_WORD_FIRST);
    if (writes_early)
        next_word(core);
    finish(core, 0);
}

ALWAYS_INLINE void move_to_register(Core *core, AddressMode to, OperandSize size, AddressMode from)
{
    Operand source;
    if (!read_operand(core, from, size, &source))
        return;
    if (to == EA_ADDRESS)
        core->cpu->a[high_register(core->opcode)] = sign_extend(source.value, size);
    else
        set_data_register(core->cpu, high_register(core->opcode), size, alu_test(core->cpu, source.value, size));
    finish(core, 0);
}

ALWAYS_INLINE void move_quick(Core *core)
{
    core->cpu->d[high_register(core->opcode)] = alu_test(core->cpu, sign_extend(core->opcode, SIZE_BYTE), SIZE_LONG);
    finish(core, 0);
}

ALWAYS_INLINE void load_multiple(Core *core, OperandSize size, AddressMode mode)
{
    unsigned list = next_word(core), number = low_register(core->opcode);
    uint32_t address = effective_address(core, mode, number);
    if (!is_aligned(core, address, size, read_access(mode), core->pc + 4))
        return;
    for (; list; list &= list - 1, address += size_bytes(size))
        core->cpu->registers[__builtin_ctz(list)] = sign_extend(read_memory(core, address, size), size);
    /* The microcode reads one word ahead. */
    bus_read_word(&core->bus, address);
    if (mode == EA_POSTINCREMENT)
        core->cpu->a[number] = address;
    finish(core, 0);
}

ALWAYS_INLINE void store_multiple(Core *core, OperandSize size, AddressMode mode)
{
    M68k *cpu = core->cpu;
    unsigned list = next_word(core), number = low_register(core->opcode);
    uint32_t address = effective_address(core, mode, number);
    if (list && !is_aligned(core, mode == EA_PREDECREMENT ? address - 2 : address, size, DATA_WRITE, core->pc + 4))
        return;
    if (mode == EA_PREDECREMENT) {
        for (; list; list &= list - 1) {
            address -= size_bytes(size);
            write_memory(core, address, size, cpu->registers[15 - __builtin_ctz(list)], LOW_WORD_FIRST);
        }
        cpu->a[number] = address;
    }
    for (; list; list &= list - 1, address += size_bytes(size))
        write_memory(core, address, size, cpu->registers[__builtin_ctz(list)], HIGH_WORD_FIRST);
    finish(core, 0);
}

ALWAYS_INLINE void move_peripheral(Core *core, bool stores, OperandSize size)
{
    unsigned number = high_register(core->opcode);
    uint32_t address = effective_address(core, EA_DISPLACED, low_register(core->opcode)), value = 0;
    for (unsigned left = size_bytes(size); left--; address += 2) {
        if (stores)
            bus_write_byte(&core->bus, address, (uint8_t)(core->cpu->d[number] >> 8 * left));
        else
            value = value << 8 | bus_read_byte(&core->bus, address);
    }
    if (!stores)
        set_data_register(core->cpu, number, size, value);
    finish(core, 0);
}

/* LEA and PEA. */
ALWAYS_INLINE void take_address(Core *core, bool pushes, AddressMode mode)
{
    uint32_t address = effective_address(core, mode, low_register(core->opcode));
    if (is_indexed(mode))
        idle(core, 2);
    if (!pushes) {
        core->cpu->a[high_register(core->opcode)] = address;
        finish(core, 0);
        return;
    }
    if (!is_absolute(mode))
        prefetch(core);
    if (push_long(core, address) && is_absolute(mode))
        finish(core, 0);
}

ALWAYS_INLINE void exchange(Core *core)
{
    enum { MODE_FIELD = 0xF8, TWO_ADDRESS_REGISTERS = 0x48 };
    uint32_t *registers = core->cpu->registers;
    unsigned first = high_register(core->opcode) + ((core->opcode & MODE_FIELD) == TWO_ADDRESS_REGISTERS ? 8 : 0);
    unsigned second = core->opcode & 15;
    uint32_t value = registers[first];
    registers[first] = registers[second];
    registers[second] = value;
    finish(core, 2);
}

ALWAYS_INLINE void swap_halves(Core *core)
{
    uint32_t *data = &core->cpu->d[low_register(core->opcode)];
    *data = alu_test(core->cpu, *data << 16 | *data >> 16, SIZE_LONG);
    finish(core, 0);
}

ALWAYS_INLINE void extend_sign(Core *core, OperandSize size)
{
    unsigned number = low_register(core->opcode);
    set_data_register(core->cpu, number, size, alu_test(core->cpu, sign_extend(core->cpu->d[number], size - 1), size));
    finish(core, 0);
}

ALWAYS_INLINE void link_frame(Core *core)
{
    uint32_t *address = core->cpu->a, distance = sign_extend(next_word(core), SIZE_WORD);
    unsigned number = low_register(core->opcode);
    if (!push_long(core, address[number]))
        return;
    address[number] = address[7];
    address[7] += distance;
    finish(core, 0);
}

ALWAYS_INLINE void unlink_frame(Core *core)
{
    unsigned number = low_register(core->opcode);
    uint32_t frame = core->cpu->a[number];
    if (!is_aligned(core, frame, SIZE_LONG, DATA_READ, core->pc + 4))
        return;
    core->cpu->a[7] = frame + 4;
    core->cpu->a[number] = read_memory(core, frame, SIZE_LONG);
    finish(core, 0);
}
