/* What a 68000 instruction reads, what it writes and where it goes next: enough to follow a value through a loop. */
#pragma once

#include "amiga/m68k/disassemble.h"

#include <stdbool.h>
#include <stddef.h>

enum { REGISTER_A0 = 8, REGISTER_SP = 15, REGISTER_COUNT = 16, NO_REGISTER = -1 };

typedef enum {
    OPERAND_NONE,
    OPERAND_REGISTER,
    OPERAND_IMMEDIATE,
    OPERAND_MEMORY,
    OPERAND_POSTINCREMENT,
    OPERAND_PREDECREMENT,
} OperandKind;

typedef struct {
    OperandKind kind;
    int base, index; /* registers, or NO_REGISTER. A register operand is its `base` */
    bool long_index;
    uint32_t value; /* the immediate, or what is added to the registers */
} Operand;

typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH, /* Bcc */
    FLOW_COUNT,  /* DBcc */
    FLOW_JUMP,
    FLOW_CALL, /* these four go to the address of `source` */
    FLOW_RETURN,
    FLOW_STOP,
    FLOW_UNKNOWN, /* a trap, RTE, or no instruction */
} Flow;

typedef enum {
    OPERATION_NONE,
    OPERATION_LEA,
    OPERATION_MOVE,    /* from here to OPERATION_COMBINE, they set the flags */
    OPERATION_COMPARE, /* reads both operands and writes neither */
    OPERATION_BIT_TEST,
    OPERATION_BIT_CHANGE,
    OPERATION_AND,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_COMBINE, /* any other that makes the destination from both */
    OPERATION_SET,     /* from the flags */
    OPERATION_SAVE,    /* MOVEM to memory */
    OPERATION_RESTORE, /* MOVEM from memory */
    OPERATION_LINK,
    OPERATION_UNLINK,
} Operation;

typedef struct {
    Flow flow;
    Operation operation;
    unsigned length, size; /* in bytes: of the instruction, and of its operands */
    Operand source, destination;
    bool sets_flags;
    uint16_t register_list; /* MOVEM's, with D0 as bit 0 */
} Effects;

static inline bool effects_store(const Effects *effects)
{
    return effects->destination.kind == OPERAND_MEMORY && effects->operation != OPERATION_COMPARE &&
           effects->operation != OPERATION_BIT_TEST;
}

Effects effects_of(uint32_t address, const uint16_t words[M68K_MAX_WORDS]);

static inline bool operand_is_memory(const Operand *operand)
{
    return operand->kind >= OPERAND_MEMORY;
}

/* The address of a memory operand of `size` bytes. */
uint32_t operand_address(const Operand *operand, unsigned size, const uint32_t registers[REGISTER_COUNT]);
/* The memory operand whose value the instruction uses, or NULL. Of two, the source. */
const Operand *effects_memory_read(const Effects *effects);
