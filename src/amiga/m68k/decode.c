#include "amiga/m68k/decode.h"

#include <stddef.h>

/* Sets of addressing modes, by the manual's names. */
enum {
    NO_EA = 0,
    ALL = (1 << EA_ANY) - 1,
    DATA = ALL & ~(1 << EA_ADDRESS),
    ALTERABLE = (1 << EA_PC_DISPLACED) - 1,
    DATA_ALTERABLE = DATA & ALTERABLE,
    MEMORY_ALTERABLE = DATA_ALTERABLE & ~(1 << EA_DATA),
    CONTROL = DATA & ~(1 << EA_DATA | 1 << EA_POSTINCREMENT | 1 << EA_PREDECREMENT | 1 << EA_IMMEDIATE),
    BIT_TESTABLE = DATA & ~(1 << EA_IMMEDIATE),
    LOADABLE = CONTROL | 1 << EA_POSTINCREMENT,
    STORABLE = (CONTROL & ALTERABLE) | 1 << EA_PREDECREMENT,
};

/* A size, or where the opcode gives it. */
enum { BYTE = SIZE_BYTE, WORD = SIZE_WORD, LONG = SIZE_LONG, BITS_7_6, BIT_6, BIT_8, BY_DISPLACEMENT };

typedef struct {
    uint16_t mask, match;
    uint8_t operation, size;
    uint16_t modes;
    const char *syntax;
} Encoding;

/* The first that fits counts. */
static const Encoding encodings[] = {
    {0xF000, 0x1000, M68K_MOVE_TO_DATA, BYTE, ALL, "move%z %e,%E"},
    {0xF1C0, 0x2040, M68K_MOVEA, LONG, ALL, "movea%z %e,%A"},
    {0xF000, 0x2000, M68K_MOVE_TO_DATA, LONG, ALL, "move%z %e,%E"},
    {0xF1C0, 0x3040, M68K_MOVEA, WORD, ALL, "movea%z %e,%A"},
    {0xF000, 0x3000, M68K_MOVE_TO_DATA, WORD, ALL, "move%z %e,%E"},
    {0xF100, 0x7000, M68K_MOVEQ, WORD, NO_EA, "moveq #%b,%D"},
    {0xFF00, 0x6000, M68K_BRA, BY_DISPLACEMENT, NO_EA, "bra%t"},
    {0xFF00, 0x6100, M68K_BSR, BY_DISPLACEMENT, NO_EA, "bsr%t"},
    {0xF000, 0x6000, M68K_BRA, BY_DISPLACEMENT, NO_EA, "b%c%t"},

    {0xFFFF, 0x003C, M68K_ORI_TO_SR, BYTE, NO_EA, "ori%z %i,ccr"},
    {0xFFFF, 0x007C, M68K_ORI_TO_SR, WORD, NO_EA, "ori%z %i,sr"},
    {0xFFFF, 0x023C, M68K_ANDI_TO_SR, BYTE, NO_EA, "andi%z %i,ccr"},
    {0xFFFF, 0x027C, M68K_ANDI_TO_SR, WORD, NO_EA, "andi%z %i,sr"},
    {0xFFFF, 0x0A3C, M68K_EORI_TO_SR, BYTE, NO_EA, "eori%z %i,ccr"},
    {0xFFFF, 0x0A7C, M68K_EORI_TO_SR, WORD, NO_EA, "eori%z %i,sr"},
    {0xFF00, 0x0000, M68K_ORI, BITS_7_6, DATA_ALTERABLE, "ori%z %i,%e"},
    {0xFF00, 0x0200, M68K_ANDI, BITS_7_6, DATA_ALTERABLE, "andi%z %i,%e"},
    {0xFF00, 0x0400, M68K_SUBI, BITS_7_6, DATA_ALTERABLE, "subi%z %i,%e"},
    {0xFF00, 0x0600, M68K_ADDI, BITS_7_6, DATA_ALTERABLE, "addi%z %i,%e"},
    {0xFF00, 0x0A00, M68K_EORI, BITS_7_6, DATA_ALTERABLE, "eori%z %i,%e"},
    {0xFF00, 0x0C00, M68K_CMPI, BITS_7_6, DATA_ALTERABLE, "cmpi%z %i,%e"},
    {0xFFC0, 0x0800, M68K_BTST_STATIC, BYTE, BIT_TESTABLE, "btst %i,%e"},
    {0xFFC0, 0x0840, M68K_BCHG_STATIC, BYTE, DATA_ALTERABLE, "bchg %i,%e"},
    {0xFFC0, 0x0880, M68K_BCLR_STATIC, BYTE, DATA_ALTERABLE, "bclr %i,%e"},
    {0xFFC0, 0x08C0, M68K_BSET_STATIC, BYTE, DATA_ALTERABLE, "bset %i,%e"},
    {0xF1B8, 0x0108, M68K_MOVEP_LOAD, BIT_6, NO_EA, "movep%z %w(%a),%D"},
    {0xF1B8, 0x0188, M68K_MOVEP_STORE, BIT_6, NO_EA, "movep%z %D,%w(%a)"},
    {0xF1C0, 0x0100, M68K_BTST, BYTE, DATA, "btst %D,%e"},
    {0xF1C0, 0x0140, M68K_BCHG, BYTE, DATA_ALTERABLE, "bchg %D,%e"},
    {0xF1C0, 0x0180, M68K_BCLR, BYTE, DATA_ALTERABLE, "bclr %D,%e"},
    {0xF1C0, 0x01C0, M68K_BSET, BYTE, DATA_ALTERABLE, "bset %D,%e"},

    {0xFFC0, 0x40C0, M68K_MOVE_FROM_SR, WORD, DATA_ALTERABLE, "move.w sr,%e"},
    {0xFFC0, 0x44C0, M68K_MOVE_TO_SR, BYTE, DATA, "move.w %e,ccr"},
    {0xFFC0, 0x46C0, M68K_MOVE_TO_SR, WORD, DATA, "move.w %e,sr"},
    {0xFF00, 0x4000, M68K_NEGX, BITS_7_6, DATA_ALTERABLE, "negx%z %e"},
    {0xFF00, 0x4200, M68K_CLR, BITS_7_6, DATA_ALTERABLE, "clr%z %e"},
    {0xFF00, 0x4400, M68K_NEG, BITS_7_6, DATA_ALTERABLE, "neg%z %e"},
    {0xFF00, 0x4600, M68K_NOT, BITS_7_6, DATA_ALTERABLE, "not%z %e"},
    {0xFF00, 0x4A00, M68K_TST, BITS_7_6, DATA_ALTERABLE, "tst%z %e"},
    {0xFFC0, 0x4800, M68K_NBCD, BYTE, DATA_ALTERABLE, "nbcd %e"},
    {0xFFF8, 0x4840, M68K_SWAP, WORD, NO_EA, "swap %d"},
    {0xFFC0, 0x4840, M68K_PEA, WORD, CONTROL, "pea %e"},
    {0xFFB8, 0x4880, M68K_EXT, BIT_6, NO_EA, "ext%z %d"},
    {0xFF80, 0x4880, M68K_MOVEM_STORE, BIT_6, STORABLE, "movem%z %m%l,%e"},
    {0xFF80, 0x4C80, M68K_MOVEM_LOAD, BIT_6, LOADABLE, "movem%z %m%e,%l"},
    {0xFFC0, 0x4AC0, M68K_TAS, BYTE, DATA_ALTERABLE, "tas %e"},
    {0xFFFF, 0x4AFC, M68K_ILLEGAL, WORD, NO_EA, "illegal"},
    {0xFFF0, 0x4E40, M68K_TRAP, WORD, NO_EA, "trap #%v"},
    {0xFFF8, 0x4E50, M68K_LINK, WORD, NO_EA, "link %a,#%w"},
    {0xFFF8, 0x4E58, M68K_UNLK, WORD, NO_EA, "unlk %a"},
    {0xFFF8, 0x4E60, M68K_MOVE_TO_USP, WORD, NO_EA, "move.l %a,usp"},
    {0xFFF8, 0x4E68, M68K_MOVE_FROM_USP, WORD, NO_EA, "move.l usp,%a"},
    {0xFFFF, 0x4E70, M68K_RESET, WORD, NO_EA, "reset"},
    {0xFFFF, 0x4E71, M68K_NOP, WORD, NO_EA, "nop"},
    {0xFFFF, 0x4E72, M68K_STOP, WORD, NO_EA, "stop %i"},
    {0xFFFF, 0x4E73, M68K_RTE, WORD, NO_EA, "rte"},
    {0xFFFF, 0x4E75, M68K_RTS, WORD, NO_EA, "rts"},
    {0xFFFF, 0x4E76, M68K_TRAPV, WORD, NO_EA, "trapv"},
    {0xFFFF, 0x4E77, M68K_RTR, WORD, NO_EA, "rtr"},
    {0xFFC0, 0x4E80, M68K_JSR, WORD, CONTROL, "jsr %e"},
    {0xFFC0, 0x4EC0, M68K_JMP, WORD, CONTROL, "jmp %e"},
    {0xF1C0, 0x4180, M68K_CHK, WORD, DATA, "chk.w %e,%D"},
    {0xF1C0, 0x41C0, M68K_LEA, WORD, CONTROL, "lea %e,%A"},

    {0xFFF8, 0x51C8, M68K_DBF, WORD, NO_EA, "dbf %d,%T"},
    {0xF0F8, 0x50C8, M68K_DBCC, WORD, NO_EA, "db%c %d,%T"},
    {0xF0C0, 0x50C0, M68K_SCC, BYTE, DATA_ALTERABLE, "s%c %e"},
    {0xF100, 0x5000, M68K_ADDQ, BITS_7_6, ALTERABLE, "addq%z #%q,%e"},
    {0xF100, 0x5100, M68K_SUBQ, BITS_7_6, ALTERABLE, "subq%z #%q,%e"},

    {0xF1C0, 0x80C0, M68K_DIVU, WORD, DATA, "divu.w %e,%D"},
    {0xF1C0, 0x81C0, M68K_DIVS, WORD, DATA, "divs.w %e,%D"},
    {0xF1F0, 0x8100, M68K_SBCD, BYTE, NO_EA, "sbcd %e,%X"},
    {0xF100, 0x8000, M68K_OR, BITS_7_6, DATA, "or%z %e,%D"},
    {0xF100, 0x8100, M68K_OR_TO_EA, BITS_7_6, MEMORY_ALTERABLE, "or%z %D,%e"},
    {0xF0C0, 0x90C0, M68K_SUBA, BIT_8, ALL, "suba%z %e,%A"},
    {0xF130, 0x9100, M68K_SUBX, BITS_7_6, NO_EA, "subx%z %e,%X"},
    {0xF100, 0x9000, M68K_SUB, BITS_7_6, ALL, "sub%z %e,%D"},
    {0xF100, 0x9100, M68K_SUB_TO_EA, BITS_7_6, MEMORY_ALTERABLE, "sub%z %D,%e"},
    {0xF0C0, 0xB0C0, M68K_CMPA, BIT_8, ALL, "cmpa%z %e,%A"},
    {0xF138, 0xB108, M68K_CMPM, BITS_7_6, NO_EA, "cmpm%z (%a)+,(%A)+"},
    {0xF100, 0xB000, M68K_CMP, BITS_7_6, ALL, "cmp%z %e,%D"},
    {0xF100, 0xB100, M68K_EOR, BITS_7_6, DATA_ALTERABLE, "eor%z %D,%e"},
    {0xF1C0, 0xC0C0, M68K_MULU, WORD, DATA, "mulu.w %e,%D"},
    {0xF1C0, 0xC1C0, M68K_MULS, WORD, DATA, "muls.w %e,%D"},
    {0xF1F0, 0xC100, M68K_ABCD, BYTE, NO_EA, "abcd %e,%X"},
    {0xF1F8, 0xC140, M68K_EXG, WORD, NO_EA, "exg %D,%d"},
    {0xF1F8, 0xC148, M68K_EXG, WORD, NO_EA, "exg %A,%a"},
    {0xF1F8, 0xC188, M68K_EXG, WORD, NO_EA, "exg %D,%a"},
    {0xF100, 0xC000, M68K_AND, BITS_7_6, DATA, "and%z %e,%D"},
    {0xF100, 0xC100, M68K_AND_TO_EA, BITS_7_6, MEMORY_ALTERABLE, "and%z %D,%e"},
    {0xF0C0, 0xD0C0, M68K_ADDA, BIT_8, ALL, "adda%z %e,%A"},
    {0xF130, 0xD100, M68K_ADDX, BITS_7_6, NO_EA, "addx%z %e,%X"},
    {0xF100, 0xD000, M68K_ADD, BITS_7_6, ALL, "add%z %e,%D"},
    {0xF100, 0xD100, M68K_ADD_TO_EA, BITS_7_6, MEMORY_ALTERABLE, "add%z %D,%e"},

    {0xF8C0, 0xE0C0, M68K_SHIFT_MEMORY, WORD, MEMORY_ALTERABLE, "%S%z %e"},
    {0xF000, 0xE000, M68K_ASR, BITS_7_6, NO_EA, "%s%z %n,%d"},
    {0xF000, 0xA000, M68K_LINE_A, WORD, NO_EA, "dc.w %o"},
    {0xF000, 0xF000, M68K_LINE_F, WORD, NO_EA, "dc.w %o"},
};

static OperandSize size_of(const Encoding *encoding, unsigned opcode)
{
    switch (encoding->size) {
    case BITS_7_6: return opcode >> 6 & 3;
    case BIT_6: return SIZE_WORD + (opcode >> 6 & 1);
    case BIT_8: return SIZE_WORD + (opcode >> 8 & 1);
    case BY_DISPLACEMENT: return (uint8_t)opcode ? SIZE_BYTE : SIZE_WORD;
    default: return encoding->size;
    }
}

/* Completes an operation that stands for a group. Returns false if the opcode is not one of the group. */
static bool choose_in_group(M68kInstruction *instruction, unsigned opcode)
{
    switch (instruction->operation) {
    case M68K_MOVE_TO_DATA:
        instruction->operation += destination_mode(opcode);
        return DATA_ALTERABLE >> destination_mode(opcode) & 1;
    case M68K_BRA: instruction->operation += condition_field(opcode); return true;
    case M68K_ASR:
        instruction->operation += (opcode >> 2 & 6) | (opcode >> 8 & 1);
        instruction->mode = opcode & OPCODE_COUNT_IN_REGISTER ? EA_DATA : EA_IMMEDIATE;
        return true;
    case M68K_ADDX:
    case M68K_SUBX:
    case M68K_ABCD:
    case M68K_SBCD: instruction->mode = opcode & OPCODE_USES_MEMORY ? EA_PREDECREMENT : EA_DATA; return true;
    default: return true;
    }
}

M68kInstruction m68k_decode(uint16_t opcode)
{
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        const Encoding *encoding = &encodings[i];
        if ((opcode & encoding->mask) != encoding->match)
            continue;
        M68kInstruction found = {encoding->operation, size_of(encoding, opcode), EA_ANY, encoding->syntax};
        if (encoding->modes != NO_EA) {
            found.mode = source_mode(opcode);
            if (!(encoding->modes >> found.mode & 1) || (found.mode == EA_ADDRESS && found.size == SIZE_BYTE))
                continue;
        }
        if (found.size < SIZE_COUNT && choose_in_group(&found, opcode))
            return found;
    }
    return (M68kInstruction){M68K_ILLEGAL, SIZE_WORD, EA_ANY, "dc.w %o"};
}
