/* What each of the 68000's opcodes means. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { SIZE_BYTE, SIZE_WORD, SIZE_LONG, SIZE_COUNT } OperandSize;

/* In the order of their encodings. */
typedef enum {
    EA_DATA,
    EA_ADDRESS,
    EA_INDIRECT,
    EA_POSTINCREMENT,
    EA_PREDECREMENT,
    EA_DISPLACED,
    EA_INDEXED,
    EA_SHORT,
    EA_LONG,
    EA_PC_DISPLACED,
    EA_PC_INDEXED,
    EA_IMMEDIATE,
    EA_ANY, /* the instruction has no effective address, or its handler takes the mode from the opcode */
    EA_COUNT,
} AddressMode;

// clang-format off
typedef enum {
    /* MOVE, in the order of its destination's mode. */
    M68K_MOVE_TO_DATA, M68K_MOVEA, M68K_MOVE_TO_INDIRECT, M68K_MOVE_TO_POSTINCREMENT, M68K_MOVE_TO_PREDECREMENT,
    M68K_MOVE_TO_DISPLACED, M68K_MOVE_TO_INDEXED, M68K_MOVE_TO_SHORT, M68K_MOVE_TO_LONG,
    M68K_MOVEQ, M68K_MOVEM_LOAD, M68K_MOVEM_STORE, M68K_MOVEP_LOAD, M68K_MOVEP_STORE,
    M68K_LEA, M68K_PEA, M68K_EXG, M68K_SWAP, M68K_EXT, M68K_LINK, M68K_UNLK,

    M68K_ADD, M68K_SUB, M68K_AND, M68K_OR, M68K_CMP,
    M68K_ADD_TO_EA, M68K_SUB_TO_EA, M68K_AND_TO_EA, M68K_OR_TO_EA, M68K_EOR,
    M68K_ADDI, M68K_SUBI, M68K_ANDI, M68K_ORI, M68K_EORI, M68K_CMPI,
    M68K_ADDQ, M68K_SUBQ, M68K_ADDA, M68K_SUBA, M68K_CMPA, M68K_CMPM,
    M68K_ADDX, M68K_SUBX, M68K_ABCD, M68K_SBCD,
    M68K_CLR, M68K_NEG, M68K_NEGX, M68K_NOT, M68K_NBCD, M68K_TST, M68K_TAS, M68K_SCC,
    M68K_MULU, M68K_MULS, M68K_DIVU, M68K_DIVS,

    /* Shifts and bit operations, each group in the order of its encodings. */
    M68K_ASR, M68K_ASL, M68K_LSR, M68K_LSL, M68K_ROXR, M68K_ROXL, M68K_ROR, M68K_ROL, M68K_SHIFT_MEMORY,
    M68K_BTST, M68K_BCHG, M68K_BCLR, M68K_BSET,
    M68K_BTST_STATIC, M68K_BCHG_STATIC, M68K_BCLR_STATIC, M68K_BSET_STATIC,

    /* In the order of their conditions. */
    M68K_BRA, M68K_BSR, M68K_BHI, M68K_BLS, M68K_BCC, M68K_BCS, M68K_BNE, M68K_BEQ,
    M68K_BVC, M68K_BVS, M68K_BPL, M68K_BMI, M68K_BGE, M68K_BLT, M68K_BGT, M68K_BLE,
    M68K_DBF, M68K_DBCC, M68K_JMP, M68K_JSR, M68K_RTS, M68K_RTR, M68K_RTE, M68K_NOP,

    /* Their byte forms are those for CCR. */
    M68K_ANDI_TO_SR, M68K_ORI_TO_SR, M68K_EORI_TO_SR, M68K_MOVE_TO_SR,
    M68K_MOVE_FROM_SR, M68K_MOVE_TO_USP, M68K_MOVE_FROM_USP,
    M68K_CHK, M68K_TRAP, M68K_TRAPV, M68K_RESET, M68K_STOP, M68K_LINE_A, M68K_LINE_F, M68K_ILLEGAL,
    M68K_OPERATION_COUNT,
} M68kOperation;

typedef enum {
    CONDITION_T, CONDITION_F, CONDITION_HI, CONDITION_LS, CONDITION_CC, CONDITION_CS, CONDITION_NE, CONDITION_EQ,
    CONDITION_VC, CONDITION_VS, CONDITION_PL, CONDITION_MI, CONDITION_GE, CONDITION_LT, CONDITION_GT, CONDITION_LE,
} M68kCondition;
// clang-format on

typedef struct {
    M68kOperation operation;
    OperandSize size; /* a word where the instruction has no choice of size and is not a byte operation */
    AddressMode mode;
    const char *syntax; /* see disassemble.c */
} M68kInstruction;

M68kInstruction m68k_decode(uint16_t opcode);

/* The fields of an opcode. The low register belongs to the effective address. */
static inline unsigned low_register(unsigned opcode)
{
    return opcode & 7;
}

static inline unsigned high_register(unsigned opcode)
{
    return opcode >> 9 & 7;
}

/* The 1 to 8 of ADDQ, SUBQ and shifts. */
static inline unsigned quick_value(unsigned opcode)
{
    return (((opcode >> 9) - 1) & 7) + 1;
}

static inline M68kCondition condition_field(unsigned opcode)
{
    return opcode >> 8 & 15;
}

/* Mode 7 has no register: that field chooses among the remaining modes. EA_ANY or more is invalid. */
static inline AddressMode address_mode(unsigned mode_field, unsigned register_field)
{
    return mode_field < EA_SHORT ? mode_field : EA_SHORT + register_field;
}

static inline AddressMode source_mode(unsigned opcode)
{
    return address_mode(opcode >> 3 & 7, low_register(opcode));
}

static inline AddressMode destination_mode(unsigned opcode)
{
    return address_mode(opcode >> 6 & 7, high_register(opcode));
}

enum {
    OPCODE_USES_MEMORY = 1 << 3,       /* ADDX and its kin */
    OPCODE_COUNT_IN_REGISTER = 1 << 5, /* shifts */
    INDEX_IS_LONG = 1 << 11,           /* in an index word, below the register's number */
    INDEX_REGISTER_SHIFT = 12,
};
