/* The NMOS 6502's instruction set, with dasm's names for the undocumented opcodes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// clang-format off
typedef enum {
    /* Read an operand. */
    OP_ADC, OP_AND, OP_BIT, OP_CMP, OP_CPX, OP_CPY, OP_EOR, OP_LAS, OP_LAX, OP_LDA, OP_LDX, OP_LDY, OP_NOP, OP_ORA,
    OP_SBC, OP_ANC, OP_ANE, OP_ARR, OP_ASR, OP_LXA, OP_SBX,
    /* Write one. */
    OP_SAX, OP_STA, OP_STX, OP_STY, OP_SHA, OP_SHS, OP_SHX, OP_SHY,
    /* Read, modify and write. */
    OP_ASL, OP_DEC, OP_INC, OP_LSR, OP_ROL, OP_ROR, OP_DCP, OP_ISB, OP_RLA, OP_RRA, OP_SLO, OP_SRE,
    /* Branch. */
    OP_BCC, OP_BCS, OP_BEQ, OP_BMI, OP_BNE, OP_BPL, OP_BVC, OP_BVS,
    /* Work on registers. */
    OP_CLC, OP_CLD, OP_CLI, OP_CLV, OP_DEX, OP_DEY, OP_INX, OP_INY, OP_SEC, OP_SED, OP_SEI, OP_TAX, OP_TAY, OP_TSX,
    OP_TXA, OP_TXS, OP_TYA,
    /* Use the stack or leave the flow. */
    OP_BRK, OP_JSR, OP_PHA, OP_PHP, OP_PLA, OP_PLP, OP_RTI, OP_RTS, OP_JMP, OP_JAM,
} Operation;

#define FOR_EACH_OPCODE(X) \
    X(0x00, BRK, IMP) X(0x01, ORA, IZX) X(0x02, JAM, IMP) X(0x03, SLO, IZX) \
    X(0x04, NOP, ZP)  X(0x05, ORA, ZP)  X(0x06, ASL, ZP)  X(0x07, SLO, ZP)  \
    X(0x08, PHP, IMP) X(0x09, ORA, IMM) X(0x0A, ASL, ACC) X(0x0B, ANC, IMM) \
    X(0x0C, NOP, ABS) X(0x0D, ORA, ABS) X(0x0E, ASL, ABS) X(0x0F, SLO, ABS) \
    X(0x10, BPL, REL) X(0x11, ORA, IZY) X(0x12, JAM, IMP) X(0x13, SLO, IZY) \
    X(0x14, NOP, ZPX) X(0x15, ORA, ZPX) X(0x16, ASL, ZPX) X(0x17, SLO, ZPX) \
    X(0x18, CLC, IMP) X(0x19, ORA, ABY) X(0x1A, NOP, IMP) X(0x1B, SLO, ABY) \
    X(0x1C, NOP, ABX) X(0x1D, ORA, ABX) X(0x1E, ASL, ABX) X(0x1F, SLO, ABX) \
    X(0x20, JSR, ABS) X(0x21, AND, IZX) X(0x22, JAM, IMP) X(0x23, RLA, IZX) \
    X(0x24, BIT, ZP)  X(0x25, AND, ZP)  X(0x26, ROL, ZP)  X(0x27, RLA, ZP)  \
    X(0x28, PLP, IMP) X(0x29, AND, IMM) X(0x2A, ROL, ACC) X(0x2B, ANC, IMM) \
    X(0x2C, BIT, ABS) X(0x2D, AND, ABS) X(0x2E, ROL, ABS) X(0x2F, RLA, ABS) \
    X(0x30, BMI, REL) X(0x31, AND, IZY) X(0x32, JAM, IMP) X(0x33, RLA, IZY) \
    X(0x34, NOP, ZPX) X(0x35, AND, ZPX) X(0x36, ROL, ZPX) X(0x37, RLA, ZPX) \
    X(0x38, SEC, IMP) X(0x39, AND, ABY) X(0x3A, NOP, IMP) X(0x3B, RLA, ABY) \
    X(0x3C, NOP, ABX) X(0x3D, AND, ABX) X(0x3E, ROL, ABX) X(0x3F, RLA, ABX) \
    X(0x40, RTI, IMP) X(0x41, EOR, IZX) X(0x42, JAM, IMP) X(0x43, SRE, IZX) \
    X(0x44, NOP, ZP)  X(0x45, EOR, ZP)  X(0x46, LSR, ZP)  X(0x47, SRE, ZP)  \
    X(0x48, PHA, IMP) X(0x49, EOR, IMM) X(0x4A, LSR, ACC) X(0x4B, ASR, IMM) \
    X(0x4C, JMP, ABS) X(0x4D, EOR, ABS) X(0x4E, LSR, ABS) X(0x4F, SRE, ABS) \
    X(0x50, BVC, REL) X(0x51, EOR, IZY) X(0x52, JAM, IMP) X(0x53, SRE, IZY) \
    X(0x54, NOP, ZPX) X(0x55, EOR, ZPX) X(0x56, LSR, ZPX) X(0x57, SRE, ZPX) \
    X(0x58, CLI, IMP) X(0x59, EOR, ABY) X(0x5A, NOP, IMP) X(0x5B, SRE, ABY) \
    X(0x5C, NOP, ABX) X(0x5D, EOR, ABX) X(0x5E, LSR, ABX) X(0x5F, SRE, ABX) \
    X(0x60, RTS, IMP) X(0x61, ADC, IZX) X(0x62, JAM, IMP) X(0x63, RRA, IZX) \
    X(0x64, NOP, ZP)  X(0x65, ADC, ZP)  X(0x66, ROR, ZP)  X(0x67, RRA, ZP)  \
    X(0x68, PLA, IMP) X(0x69, ADC, IMM) X(0x6A, ROR, ACC) X(0x6B, ARR, IMM) \
    X(0x6C, JMP, IND) X(0x6D, ADC, ABS) X(0x6E, ROR, ABS) X(0x6F, RRA, ABS) \
    X(0x70, BVS, REL) X(0x71, ADC, IZY) X(0x72, JAM, IMP) X(0x73, RRA, IZY) \
    X(0x74, NOP, ZPX) X(0x75, ADC, ZPX) X(0x76, ROR, ZPX) X(0x77, RRA, ZPX) \
    X(0x78, SEI, IMP) X(0x79, ADC, ABY) X(0x7A, NOP, IMP) X(0x7B, RRA, ABY) \
    X(0x7C, NOP, ABX) X(0x7D, ADC, ABX) X(0x7E, ROR, ABX) X(0x7F, RRA, ABX) \
    X(0x80, NOP, IMM) X(0x81, STA, IZX) X(0x82, NOP, IMM) X(0x83, SAX, IZX) \
    X(0x84, STY, ZP)  X(0x85, STA, ZP)  X(0x86, STX, ZP)  X(0x87, SAX, ZP)  \
    X(0x88, DEY, IMP) X(0x89, NOP, IMM) X(0x8A, TXA, IMP) X(0x8B, ANE, IMM) \
    X(0x8C, STY, ABS) X(0x8D, STA, ABS) X(0x8E, STX, ABS) X(0x8F, SAX, ABS) \
    X(0x90, BCC, REL) X(0x91, STA, IZY) X(0x92, JAM, IMP) X(0x93, SHA, IZY) \
    X(0x94, STY, ZPX) X(0x95, STA, ZPX) X(0x96, STX, ZPY) X(0x97, SAX, ZPY) \
    X(0x98, TYA, IMP) X(0x99, STA, ABY) X(0x9A, TXS, IMP) X(0x9B, SHS, ABY) \
    X(0x9C, SHY, ABX) X(0x9D, STA, ABX) X(0x9E, SHX, ABY) X(0x9F, SHA, ABY) \
    X(0xA0, LDY, IMM) X(0xA1, LDA, IZX) X(0xA2, LDX, IMM) X(0xA3, LAX, IZX) \
    X(0xA4, LDY, ZP)  X(0xA5, LDA, ZP)  X(0xA6, LDX, ZP)  X(0xA7, LAX, ZP)  \
    X(0xA8, TAY, IMP) X(0xA9, LDA, IMM) X(0xAA, TAX, IMP) X(0xAB, LXA, IMM) \
    X(0xAC, LDY, ABS) X(0xAD, LDA, ABS) X(0xAE, LDX, ABS) X(0xAF, LAX, ABS) \
    X(0xB0, BCS, REL) X(0xB1, LDA, IZY) X(0xB2, JAM, IMP) X(0xB3, LAX, IZY) \
    X(0xB4, LDY, ZPX) X(0xB5, LDA, ZPX) X(0xB6, LDX, ZPY) X(0xB7, LAX, ZPY) \
    X(0xB8, CLV, IMP) X(0xB9, LDA, ABY) X(0xBA, TSX, IMP) X(0xBB, LAS, ABY) \
    X(0xBC, LDY, ABX) X(0xBD, LDA, ABX) X(0xBE, LDX, ABY) X(0xBF, LAX, ABY) \
    X(0xC0, CPY, IMM) X(0xC1, CMP, IZX) X(0xC2, NOP, IMM) X(0xC3, DCP, IZX) \
    X(0xC4, CPY, ZP)  X(0xC5, CMP, ZP)  X(0xC6, DEC, ZP)  X(0xC7, DCP, ZP)  \
    X(0xC8, INY, IMP) X(0xC9, CMP, IMM) X(0xCA, DEX, IMP) X(0xCB, SBX, IMM) \
    X(0xCC, CPY, ABS) X(0xCD, CMP, ABS) X(0xCE, DEC, ABS) X(0xCF, DCP, ABS) \
    X(0xD0, BNE, REL) X(0xD1, CMP, IZY) X(0xD2, JAM, IMP) X(0xD3, DCP, IZY) \
    X(0xD4, NOP, ZPX) X(0xD5, CMP, ZPX) X(0xD6, DEC, ZPX) X(0xD7, DCP, ZPX) \
    X(0xD8, CLD, IMP) X(0xD9, CMP, ABY) X(0xDA, NOP, IMP) X(0xDB, DCP, ABY) \
    X(0xDC, NOP, ABX) X(0xDD, CMP, ABX) X(0xDE, DEC, ABX) X(0xDF, DCP, ABX) \
    X(0xE0, CPX, IMM) X(0xE1, SBC, IZX) X(0xE2, NOP, IMM) X(0xE3, ISB, IZX) \
    X(0xE4, CPX, ZP)  X(0xE5, SBC, ZP)  X(0xE6, INC, ZP)  X(0xE7, ISB, ZP)  \
    X(0xE8, INX, IMP) X(0xE9, SBC, IMM) X(0xEA, NOP, IMP) X(0xEB, SBC, IMM) \
    X(0xEC, CPX, ABS) X(0xED, SBC, ABS) X(0xEE, INC, ABS) X(0xEF, ISB, ABS) \
    X(0xF0, BEQ, REL) X(0xF1, SBC, IZY) X(0xF2, JAM, IMP) X(0xF3, ISB, IZY) \
    X(0xF4, NOP, ZPX) X(0xF5, SBC, ZPX) X(0xF6, INC, ZPX) X(0xF7, ISB, ZPX) \
    X(0xF8, SED, IMP) X(0xF9, SBC, ABY) X(0xFA, NOP, IMP) X(0xFB, ISB, ABY) \
    X(0xFC, NOP, ABX) X(0xFD, SBC, ABX) X(0xFE, INC, ABX) X(0xFF, ISB, ABX)
// clang-format on

typedef enum {
    MODE_IMP, /* implied */
    MODE_ACC, /* A */
    MODE_IMM, /* #n */
    MODE_REL, /* a branch */
    MODE_ZP,
    MODE_ZPX,
    MODE_ZPY,
    MODE_IZX, /* (zp,x) */
    MODE_IZY, /* (zp),y */
    MODE_ABS,
    MODE_ABX,
    MODE_ABY,
    MODE_IND, /* (abs) */
} Mode;

typedef struct {
    Operation operation;
    Mode mode;
    char mnemonic[4];
} Opcode;

extern const Opcode OPCODES[256];

static inline bool operation_reads(Operation operation)
{
    return operation < OP_SAX;
}

static inline bool operation_stores(Operation operation)
{
    return operation >= OP_SAX && operation < OP_ASL;
}

static inline bool operation_modifies(Operation operation)
{
    return operation >= OP_ASL && operation < OP_BCC;
}

static inline bool operation_uses_stack(Operation operation)
{
    return operation >= OP_BRK && operation <= OP_RTS;
}

static inline bool has_immediate_form(Operation operation)
{
    return operation_reads(operation) && operation != OP_BIT && operation != OP_NOP && operation != OP_LAX;
}

/* An instruction's size in bytes. */
static inline unsigned mode_length(Mode mode)
{
    return mode < MODE_IMM ? 1 : mode < MODE_ABS ? 2 : 3;
}

typedef struct {
    Operation operation;
    Mode mode;
    uint8_t opcode;
    uint16_t operand; /* of a branch: its target */
} Instruction;

/* `bytes` holds three bytes, whatever the length of the instruction. */
Instruction instruction_decode(const uint8_t *bytes, uint16_t pc);
/* In dasm's syntax. */
void instruction_format(Instruction instruction, char *text, size_t size);
