/* The instructions that compute. Part of core.h. */
#pragma once

#include "amiga/m68k/pipeline.h"

/* The ALU has 16 bits. Its second pass over a long word hides partly behind a read from memory. */
ALWAYS_INLINE unsigned long_result_clocks(AddressMode source)
{
    return is_memory(source) ? 2 : 4;
}

ALWAYS_INLINE void combine_into_data(Core *core, AluOperation operation, OperandSize size, AddressMode mode)
{
    Operand source;
    if (!read_operand(core, mode, size, &source))
        return;
    unsigned number = high_register(core->opcode);
    uint32_t result = alu_binary(core->cpu, operation, core->cpu->d[number], source.value, size);
    if (operation != ALU_CMP)
        set_data_register(core->cpu, number, size, result);
    finish(core, size != SIZE_LONG ? 0 : operation == ALU_CMP ? 2 : long_result_clocks(mode));
}

ALWAYS_INLINE void combine_into_address(Core *core, AluOperation operation, OperandSize size, AddressMode mode)
{
    Operand source;
    if (!read_operand(core, mode, size, &source))
        return;
    uint32_t *target = &core->cpu->a[high_register(core->opcode)], value = sign_extend(source.value, size);
    if (operation == ALU_CMP)
        alu_binary(core->cpu, ALU_CMP, *target, value, SIZE_LONG);
    else
        *target += operation == ALU_ADD ? value : -value;
    finish(core, operation == ALU_CMP ? 2 : size == SIZE_LONG ? long_result_clocks(mode) : 4);
}

/* A destination is never an address register or an immediate, which spares the compiler those cases. */
ALWAYS_INLINE bool read_destination(Core *core, AddressMode mode, OperandSize size, Operand *operand)
{
    if (mode != EA_DATA)
        return read_memory_operand(core, mode, size, operand);
    *operand = (Operand){core->cpu->d[low_register(core->opcode)], 0};
    return true;
}

ALWAYS_INLINE void combine_into_ea(Core *core, AluOperation operation, OperandSize size, AddressMode mode,
                                   uint32_t source)
{
    Operand target;
    if (!read_destination(core, mode, size, &target))
        return;
    target.value = alu_binary(core->cpu, operation, target.value, source, size);
    write_back(core, mode, size, target, size == SIZE_LONG ? 4 : 0);
}

ALWAYS_INLINE void combine_data(Core *core, AluOperation operation, OperandSize size, AddressMode mode)
{
    combine_into_ea(core, operation, size, mode, core->cpu->d[high_register(core->opcode)]);
}

ALWAYS_INLINE void combine_immediate(Core *core, AluOperation operation, OperandSize size, AddressMode mode)
{
    combine_into_ea(core, operation, size, mode, read_immediate(core, size));
}

ALWAYS_INLINE void combine_quick(Core *core, AluOperation operation, OperandSize size, AddressMode mode)
{
    uint32_t value = quick_value(core->opcode);
    if (mode != EA_ADDRESS) {
        combine_into_ea(core, operation, size, mode, value);
        return;
    }
    core->cpu->a[low_register(core->opcode)] += operation == ALU_ADD ? value : -value;
    finish(core, 4);
}

ALWAYS_INLINE void compare_immediate(Core *core, OperandSize size, AddressMode mode)
{
    uint32_t source = read_immediate(core, size);
    Operand target;
    if (!read_destination(core, mode, size, &target))
        return;
    alu_binary(core->cpu, ALU_CMP, target.value, source, size);
    finish(core, size == SIZE_LONG && mode == EA_DATA ? 2 : 0);
}

ALWAYS_INLINE void compare_memory(Core *core, OperandSize size)
{
    uint32_t *address = core->cpu->a;
    unsigned from = low_register(core->opcode), to = high_register(core->opcode);
    uint32_t source_address = address[from];
    if (!is_aligned(core, source_address, size, DATA_READ, core->pc + 4)) {
        address[from] += 2;
        return;
    }
    address[from] += address_step(from, size);
    uint32_t source = read_memory(core, source_address, size);
    if (!is_aligned(core, address[to], size, DATA_READ, core->pc + 4))
        return;
    alu_binary(core->cpu, ALU_CMP, read_memory(core, address[to], size), source, size);
    address[to] += address_step(to, size);
    finish(core, 0);
}

ALWAYS_INLINE uint32_t alu_extended(M68k *cpu, M68kOperation operation, uint32_t target, uint32_t source,
                                    OperandSize size)
{
    switch (operation) {
    case M68K_ADDX: return alu_addx(cpu, target, source, size);
    case M68K_SUBX: return alu_subx(cpu, target, source, size);
    case M68K_ABCD: return alu_abcd(cpu, (uint8_t)target, (uint8_t)source);
    default: return alu_sbcd(cpu, (uint8_t)target, (uint8_t)source);
    }
}

/* The -(An) of ADDX and its kin, which takes the low word first. */
ALWAYS_INLINE bool read_downwards(Core *core, unsigned number, OperandSize size, Operand *operand)
{
    uint32_t *pointer = &core->cpu->a[number], address = *pointer - address_step(number, size);
    uint32_t first = size == SIZE_LONG ? address + 2 : address;
    if (size != SIZE_LONG)
        *pointer = address;
    if (!is_aligned(core, first, size, DATA_READ, core->pc + 4))
        return false;
    *pointer = address;
    *operand = (Operand){read_memory(core, first, size == SIZE_LONG ? SIZE_WORD : size), address};
    if (size == SIZE_LONG)
        operand->value |= read_memory(core, address, SIZE_WORD) << 16;
    return true;
}

ALWAYS_INLINE void extended_in_data(Core *core, M68kOperation operation, OperandSize size)
{
    M68k *cpu = core->cpu;
    unsigned number = high_register(core->opcode);
    uint32_t result = alu_extended(cpu, operation, cpu->d[number], cpu->d[low_register(core->opcode)], size);
    set_data_register(cpu, number, size, result);
    finish(core, size == SIZE_LONG ? 4 : operation == M68K_ABCD || operation == M68K_SBCD ? 2 : 0);
}

ALWAYS_INLINE void combine_extended(Core *core, M68kOperation operation, OperandSize size, AddressMode mode)
{
    if (mode == EA_DATA) {
        extended_in_data(core, operation, size);
        return;
    }
    Operand source, target;
    idle(core, 2);
    if (!read_downwards(core, low_register(core->opcode), size, &source) ||
        !read_downwards(core, high_register(core->opcode), size, &target))
        return;
    uint32_t result = alu_extended(core->cpu, operation, target.value, source.value, size);
    if (size == SIZE_LONG) {
        bus_write_word(&core->bus, target.address + 2, (uint16_t)result);
        result >>= 16;
    }
    prefetch(core);
    write_memory(core, target.address, size == SIZE_LONG ? SIZE_WORD : size, result, HIGH_WORD_FIRST);
}

/* Each reads its operand, even those that do not need it. */
ALWAYS_INLINE void modify(Core *core, M68kOperation operation, OperandSize size, AddressMode mode)
{
    M68k *cpu = core->cpu;
    Operand target;
    if (!read_destination(core, mode, size, &target))
        return;
    bool takes_longer = size == SIZE_LONG || operation == M68K_NBCD || operation == M68K_MOVE_FROM_SR;
    switch (operation) {
    case M68K_CLR: target.value = alu_test(cpu, 0, size); break;
    case M68K_NOT: target.value = alu_test(cpu, ~target.value, size); break;
    case M68K_NEG: target.value = alu_binary(cpu, ALU_SUB, 0, target.value, size); break;
    case M68K_NEGX: target.value = alu_subx(cpu, 0, target.value, size); break;
    case M68K_NBCD: target.value = alu_sbcd(cpu, 0, (uint8_t)target.value); break;
    case M68K_MOVE_FROM_SR: target.value = m68k_sr(cpu); break;
    default:
        takes_longer = condition_holds(cpu, condition_field(core->opcode));
        target.value = takes_longer ? UINT8_MAX : 0;
    }
    write_back(core, mode, size, target, takes_longer ? 2 : 0);
}

ALWAYS_INLINE void test_operand(Core *core, OperandSize size, AddressMode mode)
{
    Operand operand;
    if (!read_destination(core, mode, size, &operand))
        return;
    alu_test(core->cpu, operand.value, size);
    finish(core, 0);
}

ALWAYS_INLINE void test_and_set(Core *core, AddressMode mode)
{
    Operand target;
    if (!read_destination(core, mode, SIZE_BYTE, &target))
        return;
    uint8_t result = (uint8_t)(alu_test(core->cpu, target.value, SIZE_BYTE) | 1 << 7);
    if (mode == EA_DATA) {
        set_data_register(core->cpu, low_register(core->opcode), SIZE_BYTE, result);
    } else {
        idle(core, 2);
        bus_write_byte(&core->bus, target.address, result);
    }
    finish(core, 0);
}

ALWAYS_INLINE void multiply(Core *core, bool is_signed, AddressMode mode)
{
    Operand source;
    if (!read_operand(core, mode, SIZE_WORD, &source))
        return;
    uint32_t *target = &core->cpu->d[high_register(core->opcode)];
    uint32_t product = is_signed ? sign_extend(*target, SIZE_WORD) * sign_extend(source.value, SIZE_WORD)
                                 : (*target & size_mask(SIZE_WORD)) * (source.value & size_mask(SIZE_WORD));
    *target = alu_test(core->cpu, product, SIZE_LONG);
    finish(core, multiply_clocks((uint16_t)source.value, is_signed));
}

/* Divides by a divisor other than 0, and returns the clocks that it takes. The CPU divides magnitudes, so it sees at
 * once if the quotient exceeds 16 bits, but only at the end if it exceeds 15. */
ALWAYS_INLINE unsigned alu_divide(M68k *cpu, uint32_t *target, uint16_t source, bool is_signed)
{
    bool negative_dividend = is_signed && is_negative(*target, SIZE_LONG);
    bool negative_divisor = is_signed && is_negative(source, SIZE_WORD);
    uint32_t dividend = negative_dividend ? -*target : *target;
    uint16_t divisor = negative_divisor ? (uint16_t)-source : source;
    uint32_t magnitude = dividend / divisor, remainder = dividend % divisor;
    uint32_t quotient = negative_dividend != negative_divisor ? -magnitude : magnitude;
    if (magnitude > UINT16_MAX || (is_signed && quotient != sign_extend(quotient, SIZE_WORD))) {
        alu_test(cpu, UINT16_MAX, SIZE_WORD);
        cpu->overflow = true;
    } else {
        *target = (negative_dividend ? -remainder : remainder) << 16 | (uint16_t)alu_test(cpu, quotient, SIZE_WORD);
    }
    if (magnitude > UINT16_MAX)
        return is_signed ? 12U + 2 * negative_dividend : 6;
    return is_signed ? divs_clocks(magnitude, negative_dividend, negative_divisor) : divu_clocks(dividend, divisor);
}

ALWAYS_INLINE void divide(Core *core, bool is_signed, AddressMode mode)
{
    Operand source;
    if (!read_operand(core, mode, SIZE_WORD, &source))
        return;
    uint32_t *target = &core->cpu->d[high_register(core->opcode)];
    if (UNLIKELY(!(uint16_t)source.value)) {
        alu_test(core->cpu, is_signed ? 0 : *target >> 16, SIZE_WORD);
        idle(core, 8);
        raise_exception(core, VECTOR_ZERO_DIVIDE, core->pc + 2);
        return;
    }
    idle(core, alu_divide(core->cpu, target, (uint16_t)source.value, is_signed));
    finish(core, 0);
}

/* The mode is that of the count. */
ALWAYS_INLINE void shift_data(Core *core, M68kOperation operation, OperandSize size, AddressMode mode)
{
    M68k *cpu = core->cpu;
    unsigned count = mode == EA_DATA ? cpu->d[high_register(core->opcode)] % 64 : quick_value(core->opcode);
    unsigned number = low_register(core->opcode);
    set_data_register(cpu, number, size, alu_shift(cpu, operation, cpu->d[number], count, size));
    finish(core, (size == SIZE_LONG ? 4 : 2) + 2 * count);
}

ALWAYS_INLINE void shift_memory(Core *core, AddressMode mode)
{
    Operand target;
    if (!read_memory_operand(core, mode, SIZE_WORD, &target))
        return;
    target.value = alu_shift(core->cpu, M68K_ASR + (core->opcode >> 8 & 7), target.value, 1, SIZE_WORD);
    write_back(core, EA_INDIRECT, SIZE_WORD, target, 0);
}

ALWAYS_INLINE void operate_on_bit(Core *core, M68kOperation operation, AddressMode mode, unsigned number)
{
    Operand target;
    if (!read_operand(core, mode, SIZE_BYTE, &target))
        return;
    number %= mode == EA_DATA ? 32 : 8;
    uint32_t bit = 1U << number;
    m68k_set_nz(core->cpu, flag_negative(core->cpu), !(target.value & bit));
    if (operation == M68K_BTST) {
        finish(core, is_memory(mode) ? 0 : 2);
        return;
    }
    target.value = operation == M68K_BCHG   ? target.value ^ bit
                   : operation == M68K_BSET ? target.value | bit
                                            : target.value & ~bit;
    unsigned clocks = (operation == M68K_BCLR ? 4U : 2U) + (number >= 16 ? 2 : 0);
    write_back(core, mode, mode == EA_DATA ? SIZE_LONG : SIZE_BYTE, target, clocks);
}

ALWAYS_INLINE void dynamic_bit(Core *core, M68kOperation operation, AddressMode mode)
{
    operate_on_bit(core, operation, mode, core->cpu->d[high_register(core->opcode)]);
}

ALWAYS_INLINE void static_bit(Core *core, M68kOperation operation, AddressMode mode)
{
    operate_on_bit(core, operation, mode, next_word(core));
}
