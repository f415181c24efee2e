/* The 6502's registers, and what each operation does to them. cpu_cycles.h adds the bus. */
#pragma once

#include "atari/opcodes.h"
#include "base/compiler.h"

typedef struct {
    uint16_t pc;
    uint8_t a, x, y, s;
    /* N and Z are kept as the results that they come from: N is bit 7 of one, and Z is set if the other is 0. */
    uint8_t n_result, z_result;
    bool carry, overflow, decimal, interrupt_disable;
} Cpu;

enum { FLAG_C = 0x01, FLAG_Z = 0x02, FLAG_I = 0x04, FLAG_D = 0x08, FLAG_V = 0x40, FLAG_N = 0x80 };
/* These two bits have no flip-flop, and are pushed as 1 by PHP and BRK. */
enum { FLAGS_ALWAYS_SET = 0x30 };
/* ANE and LXA mix A with a constant that varies between chips; this one is common. */
enum { UNSTABLE_BITS = 0xEE };

ALWAYS_INLINE uint8_t cpu_status(const Cpu *cpu)
{
    return (uint8_t)((cpu->n_result & FLAG_N) | (cpu->overflow ? FLAG_V : 0) | FLAGS_ALWAYS_SET |
                     (cpu->decimal ? FLAG_D : 0) | (cpu->interrupt_disable ? FLAG_I : 0) |
                     (cpu->z_result ? 0 : FLAG_Z) | (cpu->carry ? FLAG_C : 0));
}

ALWAYS_INLINE void cpu_set_status(Cpu *cpu, uint8_t status)
{
    cpu->n_result = status;
    cpu->z_result = !(status & FLAG_Z);
    cpu->overflow = status & FLAG_V;
    cpu->decimal = status & FLAG_D;
    cpu->interrupt_disable = status & FLAG_I;
    cpu->carry = status & FLAG_C;
}

ALWAYS_INLINE uint8_t cpu_result(Cpu *cpu, int value)
{
    return cpu->n_result = cpu->z_result = (uint8_t)value;
}

ALWAYS_INLINE uint8_t cpu_compare(Cpu *cpu, uint8_t left, uint8_t right)
{
    cpu->carry = left >= right;
    return cpu_result(cpu, left - right);
}

ALWAYS_INLINE void cpu_add_binary(Cpu *cpu, uint8_t value)
{
    int sum = cpu->a + value + cpu->carry;
    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum > 0xFF;
    cpu->a = cpu_result(cpu, sum);
}

/* In decimal mode Z follows the binary sum, and N and V the sum with the low digit alone adjusted. */
ALWAYS_INLINE void cpu_add(Cpu *cpu, uint8_t value)
{
    if (LIKELY(!cpu->decimal)) {
        cpu_add_binary(cpu, value);
        return;
    }
    int low = (cpu->a & 0x0F) + (value & 0x0F) + cpu->carry;
    int sum = (cpu->a & 0xF0) + (value & 0xF0) + (low > 9 ? ((low + 6) & 0x0F) + 0x10 : low);
    cpu->z_result = (uint8_t)(cpu->a + value + cpu->carry);
    cpu->n_result = (uint8_t)sum;
    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum >= 0xA0;
    cpu->a = (uint8_t)(cpu->carry ? sum + 0x60 : sum);
}

/* In decimal mode all the flags follow the binary difference. */
ALWAYS_INLINE void cpu_subtract(Cpu *cpu, uint8_t value)
{
    int low = (cpu->a & 0x0F) - (value & 0x0F) - !cpu->carry;
    int high = (cpu->a & 0xF0) - (value & 0xF0);
    cpu_add_binary(cpu, (uint8_t)~value);
    if (UNLIKELY(cpu->decimal)) {
        int difference = high + (low < 0 ? ((low - 6) & 0x0F) - 0x10 : low);
        cpu->a = (uint8_t)(difference < 0 ? difference - 0x60 : difference);
    }
}

/* ARR is AND then ROR, through the adder: hence its V and C, and its decimal adjustment. */
ALWAYS_INLINE void cpu_and_rotate(Cpu *cpu, uint8_t value)
{
    int masked = cpu->a & value;
    int result = cpu_result(cpu, masked >> 1 | cpu->carry << 7);
    cpu->overflow = (result ^ masked) & 0x40;
    cpu->carry = cpu->decimal ? (masked & 0xF0) + (masked & 0x10) > 0x50 : result & 0x40;
    if (cpu->decimal && (masked & 0x0F) + (masked & 1) > 5)
        result = (result & 0xF0) | ((result + 6) & 0x0F);
    cpu->a = (uint8_t)(cpu->decimal && cpu->carry ? result + 0x60 : result);
}

ALWAYS_INLINE uint8_t cpu_shift_left(Cpu *cpu, uint8_t value, bool in)
{
    cpu->carry = value & 0x80;
    return cpu_result(cpu, value << 1 | in);
}

ALWAYS_INLINE uint8_t cpu_shift_right(Cpu *cpu, uint8_t value, bool in)
{
    cpu->carry = value & 1;
    return cpu_result(cpu, value >> 1 | in << 7);
}

/* Takes in the operand of a read, or the result of an undocumented read-modify-write. */
ALWAYS_INLINE void cpu_consume(Cpu *cpu, Operation operation, uint8_t value)
{
    switch (operation) {
    case OP_LDA: cpu->a = cpu_result(cpu, value); break;
    case OP_LDX: cpu->x = cpu_result(cpu, value); break;
    case OP_LDY: cpu->y = cpu_result(cpu, value); break;
    case OP_LAX: cpu->a = cpu->x = cpu_result(cpu, value); break;
    case OP_LAS: cpu->a = cpu->x = cpu->s = cpu_result(cpu, value & cpu->s); break;
    case OP_LXA: cpu->a = cpu->x = cpu_result(cpu, (cpu->a | UNSTABLE_BITS) & value); break;
    case OP_ANE: cpu->a = cpu_result(cpu, (cpu->a | UNSTABLE_BITS) & cpu->x & value); break;
    case OP_RLA:
    case OP_AND: cpu->a = cpu_result(cpu, cpu->a & value); break;
    case OP_SLO:
    case OP_ORA: cpu->a = cpu_result(cpu, cpu->a | value); break;
    case OP_SRE:
    case OP_EOR: cpu->a = cpu_result(cpu, cpu->a ^ value); break;
    case OP_RRA:
    case OP_ADC: cpu_add(cpu, value); break;
    case OP_ISB:
    case OP_SBC: cpu_subtract(cpu, value); break;
    case OP_DCP:
    case OP_CMP: cpu_compare(cpu, cpu->a, value); break;
    case OP_CPX: cpu_compare(cpu, cpu->x, value); break;
    case OP_CPY: cpu_compare(cpu, cpu->y, value); break;
    case OP_SBX: cpu->x = cpu_compare(cpu, cpu->a & cpu->x, value); break;
    case OP_ASR: cpu->a = cpu_shift_right(cpu, cpu->a & value, false); break;
    case OP_ARR: cpu_and_rotate(cpu, value); break;
    case OP_ANC:
        cpu->a = cpu_result(cpu, cpu->a & value);
        cpu->carry = cpu->a & 0x80;
        break;
    case OP_BIT:
        cpu->n_result = value;
        cpu->z_result = cpu->a & value;
        cpu->overflow = value & 0x40;
        break;
    default: break;
    }
}

ALWAYS_INLINE uint8_t cpu_modify(Cpu *cpu, Operation operation, uint8_t value)
{
    switch (operation) {
    case OP_SLO:
    case OP_ASL: return cpu_shift_left(cpu, value, false);
    case OP_RLA:
    case OP_ROL: return cpu_shift_left(cpu, value, cpu->carry);
    case OP_SRE:
    case OP_LSR: return cpu_shift_right(cpu, value, false);
    case OP_RRA:
    case OP_ROR: return cpu_shift_right(cpu, value, cpu->carry);
    case OP_ISB:
    case OP_INC: return cpu_result(cpu, value + 1);
    default: return cpu_result(cpu, value - 1);
    }
}

ALWAYS_INLINE uint8_t cpu_stored_value(Cpu *cpu, Operation operation)
{
    switch (operation) {
    case OP_STA: return cpu->a;
    case OP_SHX:
    case OP_STX: return cpu->x;
    case OP_SHY:
    case OP_STY: return cpu->y;
    case OP_SHS: return cpu->s = cpu->a & cpu->x;
    default: return cpu->a & cpu->x;
    }
}

ALWAYS_INLINE bool cpu_takes_branch(const Cpu *cpu, Operation operation)
{
    switch (operation) {
    case OP_BCC: return !cpu->carry;
    case OP_BCS: return cpu->carry;
    case OP_BEQ: return !cpu->z_result;
    case OP_BNE: return cpu->z_result;
    case OP_BMI: return cpu->n_result & 0x80;
    case OP_BPL: return !(cpu->n_result & 0x80);
    case OP_BVC: return !cpu->overflow;
    default: return cpu->overflow;
    }
}

ALWAYS_INLINE void cpu_implied(Cpu *cpu, Operation operation)
{
    switch (operation) {
    case OP_CLC: cpu->carry = false; break;
    case OP_SEC: cpu->carry = true; break;
    case OP_CLD: cpu->decimal = false; break;
    case OP_SED: cpu->decimal = true; break;
    case OP_CLI: cpu->interrupt_disable = false; break;
    case OP_SEI: cpu->interrupt_disable = true; break;
    case OP_CLV: cpu->overflow = false; break;
    case OP_DEX: cpu->x = cpu_result(cpu, cpu->x - 1); break;
    case OP_DEY: cpu->y = cpu_result(cpu, cpu->y - 1); break;
    case OP_INX: cpu->x = cpu_result(cpu, cpu->x + 1); break;
    case OP_INY: cpu->y = cpu_result(cpu, cpu->y + 1); break;
    case OP_TAX: cpu->x = cpu_result(cpu, cpu->a); break;
    case OP_TAY: cpu->y = cpu_result(cpu, cpu->a); break;
    case OP_TSX: cpu->x = cpu_result(cpu, cpu->s); break;
    case OP_TXA: cpu->a = cpu_result(cpu, cpu->x); break;
    case OP_TYA: cpu->a = cpu_result(cpu, cpu->y); break;
    case OP_TXS: cpu->s = cpu->x; break;
    default: break;
    }
}
