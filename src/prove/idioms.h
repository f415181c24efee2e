/* The instructions that tie a program to the beam. */
#pragma once

#include "atari/watch.h"

/* Whether it names this TIA register itself, without an index or a pointer, and writes to it. */
static inline bool instruction_strobes(Instruction instruction, unsigned address)
{
    return (instruction.mode == MODE_ZP || instruction.mode == MODE_ABS) &&
           (operation_stores(instruction.operation) || operation_modifies(instruction.operation)) &&
           selects_tia(instruction.operand) && (instruction.operand & TIA_WRITE_MASK) == address;
}

/* Whether it names INTIM or TIMINT, and reads it. */
static inline bool instruction_polls(Instruction instruction)
{
    return instruction.mode == MODE_ABS && operation_reads(instruction.operation) &&
           riot_selects_timer(instruction.operand);
}
