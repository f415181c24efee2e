/* The 68000's arithmetic, condition codes and data-dependent timing. Operands may have any bits above their size. */
#pragma once

#include "amiga/m68k/decode.h"
#include "amiga/m68k/m68k.h"
#include "base/compiler.h"

ALWAYS_INLINE unsigned size_bytes(OperandSize size)
{
    return 1U << size;
}

ALWAYS_INLINE unsigned size_bits(OperandSize size)
{
    return 8U << size;
}

ALWAYS_INLINE uint32_t size_mask(OperandSize size)
{
    return UINT32_MAX >> (32 - size_bits(size));
}

/* With its sign in bit 31, an operand of any size carries and overflows as the host's integers do. */
ALWAYS_INLINE uint32_t to_top(uint32_t value, OperandSize size)
{
    return value << (32 - size_bits(size));
}

ALWAYS_INLINE uint32_t from_top(uint32_t value, OperandSize size)
{
    return value >> (32 - size_bits(size));
}

ALWAYS_INLINE uint32_t sign_extend(uint32_t value, OperandSize size)
{
    return (uint32_t)((int32_t)to_top(value, size) >> (32 - size_bits(size)));
}

ALWAYS_INLINE bool is_negative(uint32_t value, OperandSize size)
{
    return (int32_t)to_top(value, size) < 0;
}

ALWAYS_INLINE void set_data_register(M68k *cpu, unsigned number, OperandSize size, uint32_t value)
{
    cpu->d[number] = (cpu->d[number] & ~size_mask(size)) | (value & size_mask(size));
}

ALWAYS_INLINE bool flag_zero(const M68k *cpu)
{
    return !(uint32_t)cpu->result;
}

ALWAYS_INLINE bool flag_negative(const M68k *cpu)
{
    return cpu->result < 0;
}

ALWAYS_INLINE void set_nz(M68k *cpu, uint32_t value, OperandSize size)
{
    cpu->result = (int32_t)sign_extend(value, size);
}

/* The flags of a move or a logical operation. Returns the value. */
ALWAYS_INLINE uint32_t alu_test(M68k *cpu, uint32_t value, OperandSize size)
{
    set_nz(cpu, value, size);
    cpu->overflow = cpu->carry = false;
    return value;
}

ALWAYS_INLINE bool condition_holds(const M68k *cpu, M68kCondition condition)
{
    /* Each odd condition is the opposite of the one before it. */
    bool opposite = condition & 1;
    switch (condition & ~1U) {
    case CONDITION_T: return !opposite;
    case CONDITION_HI: return (cpu->carry || flag_zero(cpu)) == opposite;
    case CONDITION_CC: return cpu->carry == opposite;
    case CONDITION_NE: return flag_zero(cpu) == opposite;
    case CONDITION_VC: return cpu->overflow == opposite;
    case CONDITION_PL: return flag_negative(cpu) == opposite;
    case CONDITION_GE: return (flag_negative(cpu) ^ cpu->overflow) == opposite;
    default: return (flag_negative(cpu) != cpu->overflow || flag_zero(cpu)) == opposite;
    }
}

/* The two-operand operations share one type, so that an instruction's bus cycles are written once for all of them. */
typedef enum { ALU_ADD, ALU_SUB, ALU_AND, ALU_OR, ALU_EOR, ALU_CMP } AluOperation;

ALWAYS_INLINE uint32_t alu_binary(M68k *cpu, AluOperation operation, uint32_t target, uint32_t source, OperandSize size)
{
    if (operation == ALU_AND || operation == ALU_OR || operation == ALU_EOR) {
        uint32_t result = operation == ALU_AND ? target & source : target | source;
        return alu_test(cpu, operation == ALU_EOR ? target ^ source : result, size);
    }
    uint32_t left = to_top(target, size), right = to_top(source, size);
    int32_t result;
    if (operation == ALU_ADD) {
        cpu->overflow = __builtin_add_overflow((int32_t)left, (int32_t)right, &result);
        cpu->carry = (uint32_t)result < left;
    } else {
        cpu->overflow = __builtin_sub_overflow((int32_t)left, (int32_t)right, &result);
        cpu->carry = left < right;
    }
    if (operation != ALU_CMP)
        cpu->extend = cpu->carry;
    cpu->result = result;
    return from_top((uint32_t)result, size);
}

/* Multi-precision operations can clear Z but never set it. */
ALWAYS_INLINE uint32_t extended_result(M68k *cpu, uint32_t result, bool carry, OperandSize size)
{
    m68k_set_nz(cpu, is_negative(result, size), flag_zero(cpu) && !(result & size_mask(size)));
    cpu->extend = cpu->carry = carry;
    return result;
}

ALWAYS_INLINE uint32_t alu_addx(M68k *cpu, uint32_t target, uint32_t source, OperandSize size)
{
    uint64_t sum = (uint64_t)(target & size_mask(size)) + (source & size_mask(size)) + cpu->extend;
    uint32_t result = (uint32_t)sum;
    cpu->overflow = is_negative((target ^ result) & (source ^ result), size);
    return extended_result(cpu, result, sum >> size_bits(size), size);
}

ALWAYS_INLINE uint32_t alu_subx(M68k *cpu, uint32_t target, uint32_t source, OperandSize size)
{
    int64_t difference = (int64_t)(target & size_mask(size)) - (source & size_mask(size)) - cpu->extend;
    uint32_t result = (uint32_t)difference;
    cpu->overflow = is_negative((target ^ source) & (target ^ result), size);
    return extended_result(cpu, result, difference < 0, size);
}

/* Decimal arithmetic is binary arithmetic and then a correction, whose overflow is what V shows. */
static inline uint32_t alu_abcd(M68k *cpu, uint8_t target, uint8_t source)
{
    unsigned binary = (unsigned)(target + source + cpu->extend);
    bool half_carry = (target & 0x0F) + (source & 0x0F) + cpu->extend > 9, carry = binary > 0x99;
    unsigned result = binary + half_carry * 0x06U + carry * 0x60U;
    cpu->overflow = is_negative(~binary & result, SIZE_BYTE);
    return extended_result(cpu, result, carry, SIZE_BYTE);
}

static inline uint32_t alu_sbcd(M68k *cpu, uint8_t target, uint8_t source)
{
    int binary = target - source - cpu->extend;
    bool half_borrow = (target & 0x0F) < (source & 0x0F) + cpu->extend;
    int corrected = binary - half_borrow * 0x06, result = corrected - (binary < 0) * 0x60;
    cpu->overflow = is_negative((uint32_t)(binary & ~result), SIZE_BYTE);
    return extended_result(cpu, (uint32_t)result, corrected < 0, SIZE_BYTE);
}

ALWAYS_INLINE uint32_t shift_left(M68k *cpu, uint32_t value, unsigned count, OperandSize size, bool arithmetic)
{
    uint64_t shifted = (uint64_t)value << count;
    cpu->carry = shifted >> size_bits(size) & 1;
    /* V is set if the sign ever changed, and then shifting back does not give the operand. */
    if (arithmetic) {
        int64_t back = (int64_t)(int32_t)sign_extend((uint32_t)shifted, size) >> count;
        cpu->overflow = back != (int32_t)sign_extend(value, size);
    }
    return (uint32_t)shifted;
}

ALWAYS_INLINE uint32_t shift_right(M68k *cpu, int64_t value, unsigned count)
{
    cpu->carry = value * 2 >> count & 1;
    return (uint32_t)(value >> count);
}

/* Rotates the low `bits` bits, up to 33. */
ALWAYS_INLINE uint64_t rotate(uint64_t value, unsigned count, unsigned bits, bool left)
{
    unsigned places = left ? count % bits : bits - count % bits;
    return value << places | value >> (bits - places);
}

/* The count is 0 to 63. */
ALWAYS_INLINE uint32_t alu_shift(M68k *cpu, M68kOperation operation, uint32_t value, unsigned count, OperandSize size)
{
    unsigned bits = size_bits(size);
    value &= size_mask(size);
    cpu->overflow = false;
    switch (operation) {
    case M68K_ASL:
    case M68K_LSL: value = shift_left(cpu, value, count, size, operation == M68K_ASL); break;
    case M68K_ASR: value = shift_right(cpu, (int32_t)sign_extend(value, size), count); break;
    case M68K_LSR: value = shift_right(cpu, value, count); break;
    case M68K_ROL:
    case M68K_ROR:
        value = (uint32_t)rotate(value, count, bits, operation == M68K_ROL);
        cpu->carry = count && (operation == M68K_ROL ? value & 1 : is_negative(value, size));
        break;
    default: {
        uint64_t ring = rotate((uint64_t)cpu->extend << bits | value, count, bits + 1, operation == M68K_ROXL);
        cpu->carry = ring >> bits & 1;
        value = (uint32_t)ring;
    }
    }
    if (count && operation != M68K_ROL && operation != M68K_ROR)
        cpu->extend = cpu->carry;
    set_nz(cpu, value, size);
    return value;
}

/* The compiler's own would be a library call where it cannot count on the instruction. */
ALWAYS_INLINE unsigned count_ones(uint16_t word)
{
    unsigned pairs = word - (word >> 1 & 0x5555U), nibbles = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    unsigned bytes = (nibbles + (nibbles >> 4)) & 0x0F0F;
    return (bytes + (bytes >> 8)) & 0xFF;
}

/* These count the clocks besides the prefetch. MULU adds for each 1 bit, MULS for each change between bits. */
ALWAYS_INLINE unsigned multiply_clocks(uint16_t source, bool is_signed)
{
    return 34 + 2 * count_ones((uint16_t)(is_signed ? source ^ source << 1 : source));
}

ALWAYS_INLINE unsigned zeros_above_bit_0(uint32_t quotient)
{
    return 15 - count_ones((uint16_t)quotient >> 1);
}

/* Each of the quotient's upper 15 bits takes 8 clocks if 0 and 6 if 1, but 4 if the remainder's shift carried. */
static inline unsigned divu_clocks(uint32_t dividend, uint16_t divisor)
{
    unsigned clocks = 102 + 2 * zeros_above_bit_0(dividend / divisor);
    if (divisor > 0x8000)
        for (unsigned bit = 16; bit > 1; bit--)
            clocks -= (dividend >> bit) % divisor >= 0x8000 ? 2 : 0;
    return clocks;
}

ALWAYS_INLINE unsigned divs_clocks(uint32_t absolute_quotient, bool negative_dividend, bool negative_divisor)
{
    unsigned for_signs = negative_divisor ? 2U + 2 * negative_dividend : 6U * negative_dividend;
    return 116 + for_signs + 2 * zeros_above_bit_0(absolute_quotient);
}
