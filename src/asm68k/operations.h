/* The 68000's instructions: which operands each takes, and where they go in its words. */
#pragma once

#include "asm68k/operand.h"

typedef enum {
    OP_ABCD,
    OP_ADD,
    OP_ADDA,
    OP_ADDI,
    OP_ADDQ,
    OP_ADDX,
    OP_AND,
    OP_ANDI,
    OP_ASL,
    OP_ASR,
    OP_BCC,
    OP_BCHG,
    OP_BCLR,
    OP_BKPT,
    OP_BSET,
    OP_BTST,
    OP_CHK,
    OP_CLR,
    OP_CMP,
    OP_CMPA,
    OP_CMPI,
    OP_CMPM,
    OP_DBCC,
    OP_DIVS,
    OP_DIVU,
    OP_EOR,
    OP_EORI,
    OP_EXG,
    OP_EXT,
    OP_ILLEGAL,
    OP_JMP,
    OP_JSR,
    OP_LEA,
    OP_LINE_A,
    OP_LINE_F,
    OP_LINK,
    OP_LSL,
    OP_LSR,
    OP_MOVE,

    OP_MOVEC,
    OP_MOVEM,
    OP_MOVEP,
    OP_MOVEQ,
    OP_MOVES,
    OP_MULS,
    OP_MULU,
    OP_NBCD,
    OP_NEG,
    OP_NEGX,
    OP_NOP,
    OP_NOT,
    OP_OR,
    OP_ORI,
    OP_PEA,
    OP_RESET,
    OP_ROL,
    OP_ROR,
    OP_ROXL,
    OP_ROXR,
    OP_RTD,
    OP_RTE,
    OP_RTR,
    OP_RTS,
    OP_SBCD,
    OP_SCC,
    OP_STOP,
    OP_SUB,
    OP_SUBA,
    OP_SUBI,
    OP_SUBQ,
    OP_SUBX,
    OP_SWAP,
    OP_TAS,
    OP_TRAP,
    OP_TRAPV,
    OP_TST,
    OP_UNLK,
    OPERATION_COUNT,
} Operation;

/* A size is its number of bytes, so a set of sizes is their sum. */
enum { BYTE = 1, WORD = 2, LONG = 4 };
/* Bcc has BRA and BSR in the places of "true" and "false". */
enum { CONDITION_TRUE = 0, CONDITION_FALSE = 1, CONDITION_BRA = 0, CONDITION_BSR = 1 };

typedef enum {
    PLACE_NONE,          /* the opcode implies it */
    PLACE_ADDRESS,       /* an effective address in bits 5-0 */
    PLACE_DESTINATION,   /* MOVE's, in bits 11-6 */
    PLACE_LOW_REGISTER,  /* bits 2-0 */
    PLACE_HIGH_REGISTER, /* bits 11-9 */
    PLACE_IMMEDIATE,     /* the words that follow */
    PLACE_BIT_NUMBER,    /* the word that follows */
    PLACE_QUICK,         /* 1 to 8, in bits 11-9 */
    PLACE_MOVEQ,         /* bits 7-0 */
    PLACE_VECTOR,        /* bits 3-0 */
    PLACE_BREAKPOINT,    /* bits 2-0 */
    PLACE_LINE_CODE,     /* bits 11-0 */
    PLACE_BRANCH,        /* bits 7-0, or the word that follows */
    PLACE_PERIPHERAL,    /* MOVEP's d(An) */
    /* These go in a second word, ahead of any effective address: */
    PLACE_LIST,
    PLACE_SECOND_REGISTER,     /* bits 15-12 */
    PLACE_SECOND_REGISTER_OUT, /* the same, with bit 11 set */
    PLACE_CONTROL,             /* bits 11-0 */
} Place;

typedef enum { SIZE_IMPLIED, SIZE_IN_BITS_7_6, SIZE_OF_MOVE, SIZE_IN_BIT_8, SIZE_IN_BIT_6 } SizeField;
typedef enum { CPU_68000, CPU_68010, CPU_68020 } Processor;

typedef struct {
    uint16_t opcode;
    uint8_t sizes; /* 0 if it has none */
    SizeField size_field;
    struct {
        uint32_t modes; /* a bit for each Mode; 0 if there is no such operand */
        Place place;
    } operands[2];
    Processor processor;
} Form;

enum { MAX_FORMS = 10 }; /* with room for an empty one at the end */

typedef struct {
    const char *name; /* NULL for those that take a condition */
    Form forms[MAX_FORMS];
} OperationForms;

extern const OperationForms operations[OPERATION_COUNT];

/* The first form that takes these modes and this size, where size 0 fits any; or NULL. */
const Form *form_find(Operation operation, unsigned size, Mode first, Mode second);
bool form_takes(const Form *form, unsigned operand, Mode mode);
bool form_exists(const Form *form);
/* The processor that first had an instruction which we do not assemble, or NULL if we know no such instruction. */
const char *later_processor_of(Word mnemonic);
