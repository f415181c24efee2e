/* How long an instruction takes, as cpu_cycles.h spends it. */
#pragma once

#include "atari/opcodes.h"

static inline bool in_other_page(unsigned address, unsigned other)
{
    return (address ^ other) & 0xFF00;
}

/* Whether it takes one more cycle when its index carries into the next page. */
static inline bool pays_for_index(Operation operation, Mode mode)
{
    return operation_reads(operation) && (mode == MODE_ABX || mode == MODE_ABY || mode == MODE_IZY);
}

/* With no page crossed and no branch taken. */
static inline unsigned least_cycles(Operation operation, Mode mode)
{
    static const uint8_t TO_READ[] = {
        [MODE_IMP] = 2, [MODE_ACC] = 2, [MODE_IMM] = 2, [MODE_REL] = 2, [MODE_ZP] = 3,  [MODE_ZPX] = 4, [MODE_ZPY] = 4,
        [MODE_IZX] = 6, [MODE_IZY] = 5, [MODE_ABS] = 4, [MODE_ABX] = 4, [MODE_ABY] = 4, [MODE_IND] = 5,
    };
    switch (operation) {
    case OP_BRK: return 7;
    case OP_JSR:
    case OP_RTI:
    case OP_RTS: return 6;
    case OP_PLA:
    case OP_PLP: return 4;
    case OP_PHA:
    case OP_PHP: return 3;
    case OP_JMP: return mode == MODE_IND ? TO_READ[MODE_IND] : 3;
    default: break;
    }
    /* A write always waits for the carry, and a modification writes twice. */
    unsigned waits = !operation_reads(operation) && pays_for_index(OP_LDA, mode);
    return TO_READ[mode] + waits + (operation_modifies(operation) && mode != MODE_ACC ? 2 : 0);
}

/* What a read, or a branch that is taken, costs if it stays in its page. */
static inline unsigned cycles_within_page(Instruction instruction)
{
    return least_cycles(instruction.operation, instruction.mode) + (instruction.mode == MODE_REL);
}
