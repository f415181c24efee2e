/* An instruction as it is written, and the machine code that it becomes. */
#pragma once

#include "asm68k/operations.h"

struct Instruction {
    uint8_t operation; /* an Operation */
    uint8_t condition;
    uint8_t size; /* 0 for a branch whose size is left to us */
    bool small_code;
    Dialect dialect;
    Operand operands[2];
};

/* One machine instruction, with the values that its operands have in this pass. */
typedef struct {
    Operation operation;
    unsigned condition, size;
    Operand operands[2];
    Value values[2];
} Step;

/* What stands for one written instruction: perhaps nothing. */
enum { MAX_STEPS = 3 };
typedef struct {
    Step steps[MAX_STEPS];
    unsigned count;
} Plan;

enum { MAX_CODE_BYTES = 16, SIZE_UNKNOWN = MAX_CODE_BYTES /* before the first pass */ };
typedef struct {
    uint8_t bytes[MAX_CODE_BYTES];
    uint32_t size;
} Code;

/* Parses the operands and adds the instruction to the section. */
void instruction_assemble(Assembler *as, Operation operation, unsigned condition, const Fields *fields);
/* The code for an ITEM_INSTRUCTION at the offset in hand. */
Code instruction_encode(Assembler *as, const Item *item);
/* Rewrites the plan's one step as vasm would. `last_size` is that of the last pass. */
void optimise(Assembler *as, const Instruction *instruction, uint32_t last_size, Plan *plan);
/* Leaves the step as written, for an instruction that must not shrink. */
void optimise_nothing(Assembler *as, uint32_t last_size, Plan *plan);
