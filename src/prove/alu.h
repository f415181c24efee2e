/* The CPU's operations on sets of values. Each is worked out by running the emulator's own on every member. */
#pragma once

#include "atari/cpu.h"
#include "prove/value.h"

/* Masks of FLAG_C and the rest. */
typedef struct {
    uint8_t may_set, may_clear;
} Flags;

enum { TESTED_FLAGS = FLAG_N | FLAG_V | FLAG_Z | FLAG_C, MAX_OUTCOMES = 4 };

/* One way in which the flags can fall, with the operands that make them fall so. */
typedef struct {
    Value left, right, result;
    Flags flags; /* of those that the operation writes */
} Outcome;

typedef struct {
    unsigned count;
    Outcome each[MAX_OUTCOMES];
} Outcomes;

/* `left` is the register and `right` the operand. An operation on one byte has it on the right, and 0 on the left. */
typedef struct {
    Value left, right;
    uint8_t operation;
    uint8_t split; /* outcomes differ in these flags, of which two count */
    Flags flags;
} Sum;

typedef struct {
    Values *values;
    uint8_t reads[OP_JAM + 1], writes[OP_JAM + 1]; /* the flags of each operation */
    struct Memo *memos;
    GHashTable *rows;
    uint64_t effort; /* pairs of bytes tried */
} Alu;

void alu_init(Alu *alu, Values *values);
void alu_clear(Alu *alu);
Outcomes alu_run(Alu *alu, Sum sum);
/* Leaves the flags aside: the carry and decimal mode are off. */
Value alu_result(Alu *alu, Operation operation, Value left, Value right);
/* What PHP may push. */
Value alu_status(Alu *alu, Flags flags);
uint8_t flag_tested(Operation branch);
