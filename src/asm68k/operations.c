#include "asm68k/operations.h"

#include <string.h>

/* The manual's classes of addressing modes. */
enum {
    DN = 1 << MODE_DATA_REGISTER,
    AN = 1 << MODE_ADDRESS_REGISTER,
    POSTINCREMENT = 1 << MODE_POSTINCREMENT,
    PREDECREMENT = 1 << MODE_PREDECREMENT,
    IMMEDIATE = 1 << MODE_IMMEDIATE,
    ABSOLUTE = 1 << MODE_ABSOLUTE_SHORT | 1 << MODE_ABSOLUTE_LONG,
    PC_RELATIVE = 1 << MODE_PC_DISPLACEMENT | 1 << MODE_PC_INDEX,
    DISPLACED = 1 << MODE_INDIRECT | 1 << MODE_DISPLACEMENT,
    CONTROL_ALTERABLE = DISPLACED | 1 << MODE_INDEX | ABSOLUTE,
    CONTROL = CONTROL_ALTERABLE | PC_RELATIVE,
    MEMORY_ALTERABLE = CONTROL_ALTERABLE | POSTINCREMENT | PREDECREMENT,
    DATA_ALTERABLE = MEMORY_ALTERABLE | DN,
    DATA = DATA_ALTERABLE | PC_RELATIVE | IMMEDIATE,
    ANY_SIZE = BYTE | WORD | LONG,
};

/* clang-format off */
#define EA(modes)   {modes, PLACE_ADDRESS}
#define LOW(modes)  {modes, PLACE_LOW_REGISTER}
#define HIGH(modes) {modes, PLACE_HIGH_REGISTER}
#define NUMBER(place) {IMMEDIATE, place}
#define IMPLIED(mode) {1 << (mode), PLACE_NONE}
#define NOTHING {0, PLACE_NONE}
#define FORM(opcode, sizes, field, ...)  {opcode, sizes, field, {__VA_ARGS__}, CPU_68000}
#define SIZED(opcode, ...)               FORM(opcode, ANY_SIZE, SIZE_IN_BITS_7_6, __VA_ARGS__)
#define FIXED(opcode, size, ...)         FORM(opcode, size, SIZE_IMPLIED, __VA_ARGS__)
#define ON_68010(opcode, sizes, field, ...) {opcode, sizes, field, {__VA_ARGS__}, CPU_68010}
#define ON_68020(sizes, ...)             {0, sizes, SIZE_IMPLIED, {__VA_ARGS__}, CPU_68020}

/* An address register has no bytes. */
#define TO_DN(opcode)        SIZED(opcode, EA(DATA), HIGH(DN))
#define AN_TO_DN(opcode)     FORM(opcode, WORD | LONG, SIZE_IN_BITS_7_6, EA(AN), HIGH(DN))
#define TO_MEMORY(opcode)    SIZED((opcode) | 0x100, HIGH(DN), EA(MEMORY_ALTERABLE))
#define TO_AN(opcode)        FORM((opcode) | 0xC0, WORD | LONG, SIZE_IN_BIT_8, EA(DATA | AN), HIGH(AN))
#define FROM_NUMBER(opcode)  SIZED(opcode, NUMBER(PLACE_IMMEDIATE), EA(DATA_ALTERABLE))
#define TO_STATUS(opcode)    FIXED((opcode) | 0x3C, BYTE, NUMBER(PLACE_IMMEDIATE), IMPLIED(MODE_CCR)), \
                             FIXED((opcode) | 0x7C, WORD, NUMBER(PLACE_IMMEDIATE), IMPLIED(MODE_SR))
#define QUICK(opcode)        SIZED(opcode, NUMBER(PLACE_QUICK), EA(DATA_ALTERABLE)), \
                             FORM(opcode, WORD | LONG, SIZE_IN_BITS_7_6, NUMBER(PLACE_QUICK), EA(AN))
#define EXTENDED(opcode, sizes, field) FORM(opcode, sizes, field, LOW(DN), HIGH(DN)), \
                             FORM((opcode) | 8, sizes, field, LOW(PREDECREMENT), HIGH(PREDECREMENT))
#define SHIFT(type, left)    SIZED(0xE000 | (left) << 8 | (type) << 3, NUMBER(PLACE_QUICK), LOW(DN)), \
                             SIZED(0xE020 | (left) << 8 | (type) << 3, HIGH(DN), LOW(DN)), \
                             SIZED(0xE200 | (left) << 8 | (type) << 3, LOW(DN)), \
                             FIXED(0xE0C0 | (left) << 8 | (type) << 9, WORD, EA(MEMORY_ALTERABLE))
#define BIT(type, memory)    FIXED(0x0100 | (type) << 6, LONG, HIGH(DN), EA(DN)), \
                             FIXED(0x0100 | (type) << 6, BYTE, HIGH(DN), EA(memory)), \
                             FIXED(0x0800 | (type) << 6, LONG, NUMBER(PLACE_BIT_NUMBER), EA(DN)), \
                             FIXED(0x0800 | (type) << 6, BYTE, NUMBER(PLACE_BIT_NUMBER), EA((memory) & ~IMMEDIATE))
#define MULTIPLY(opcode)     FIXED(opcode, WORD, EA(DATA), HIGH(DN)), ON_68020(LONG, EA(DATA), HIGH(DN))
#define COMPARE_NUMBER       FROM_NUMBER(0x0C00), ON_68020(ANY_SIZE, NUMBER(PLACE_IMMEDIATE), EA(PC_RELATIVE))
#define COMPARE_MEMORY       SIZED(0xB108, LOW(POSTINCREMENT), HIGH(POSTINCREMENT))
#define LIST                 {1 << MODE_REGISTER_LIST, PLACE_LIST}
#define CONTROL_REGISTER     {1 << MODE_CONTROL_REGISTER, PLACE_CONTROL}
#define TARGET               {ABSOLUTE, PLACE_BRANCH}

const OperationForms operations[OPERATION_COUNT] = {
    [OP_ABCD]    = {"abcd",    {EXTENDED(0xC100, BYTE, SIZE_IMPLIED)}},
    [OP_ADD]     = {"add",     {TO_DN(0xD000), AN_TO_DN(0xD000), TO_MEMORY(0xD000), TO_AN(0xD000), FROM_NUMBER(0x0600)}},
    [OP_ADDA]    = {"adda",    {TO_AN(0xD000)}},
    [OP_ADDI]    = {"addi",    {FROM_NUMBER(0x0600)}},
    [OP_ADDQ]    = {"addq",    {QUICK(0x5000)}},
    [OP_ADDX]    = {"addx",    {EXTENDED(0xD100, ANY_SIZE, SIZE_IN_BITS_7_6)}},
    [OP_AND]     = {"and",     {TO_DN(0xC000), TO_MEMORY(0xC000), FROM_NUMBER(0x0200), TO_STATUS(0x0200)}},
    [OP_ANDI]    = {"andi",    {FROM_NUMBER(0x0200), TO_STATUS(0x0200)}},
    [OP_ASL]     = {"asl",     {SHIFT(0, 1)}},
    [OP_ASR]     = {"asr",     {SHIFT(0, 0)}},
    [OP_BCC]     = {NULL,      {FIXED(0x6000, BYTE | WORD, TARGET), ON_68020(LONG, TARGET)}},
    [OP_BCHG]    = {"bchg",    {BIT(1, MEMORY_ALTERABLE)}},
    [OP_BCLR]    = {"bclr",    {BIT(2, MEMORY_ALTERABLE)}},
    [OP_BKPT]    = {"bkpt",    {ON_68010(0x4848, 0, SIZE_IMPLIED, NUMBER(PLACE_BREAKPOINT))}},
    [OP_BSET]    = {"bset",    {BIT(3, MEMORY_ALTERABLE)}},
    [OP_BTST]    = {"btst",    {BIT(0, DATA & ~DN)}},
    [OP_CHK]     = {"chk",     {MULTIPLY(0x4180)}},
    [OP_CLR]     = {"clr",     {SIZED(0x4200, EA(DATA_ALTERABLE))}},
    [OP_CMP]     = {"cmp",     {TO_DN(0xB000), AN_TO_DN(0xB000), TO_AN(0xB000), COMPARE_NUMBER, COMPARE_MEMORY}},
    [OP_CMPA]    = {"cmpa",    {TO_AN(0xB000)}},
    [OP_CMPI]    = {"cmpi",    {COMPARE_NUMBER}},
    [OP_CMPM]    = {"cmpm",    {COMPARE_MEMORY}},
    [OP_DBCC]    = {NULL,      {FIXED(0x50C8, WORD, LOW(DN), TARGET)}},
    [OP_DIVS]    = {"divs",    {MULTIPLY(0x81C0)}},
    [OP_DIVU]    = {"divu",    {MULTIPLY(0x80C0)}},
    [OP_EOR]     = {"eor",     {SIZED(0xB100, HIGH(DN), EA(DATA_ALTERABLE)), FROM_NUMBER(0x0A00), TO_STATUS(0x0A00)}},
    [OP_EORI]    = {"eori",    {FROM_NUMBER(0x0A00), TO_STATUS(0x0A00)}},
    [OP_EXG]     = {"exg",     {FIXED(0xC140, LONG, HIGH(DN), LOW(DN)), FIXED(0xC148, LONG, HIGH(AN), LOW(AN)),
                                FIXED(0xC188, LONG, HIGH(DN), LOW(AN)), FIXED(0xC188, LONG, LOW(AN), HIGH(DN))}},
    [OP_EXT]     = {"ext",     {FORM(0x4880, WORD | LONG, SIZE_IN_BIT_6, LOW(DN))}},
    [OP_ILLEGAL] = {"illegal", {FIXED(0x4AFC, 0, NOTHING)}},
    [OP_JMP]     = {"jmp",     {FIXED(0x4EC0, 0, EA(CONTROL))}},
    [OP_JSR]     = {"jsr",     {FIXED(0x4E80, 0, EA(CONTROL))}},
    [OP_LEA]     = {"lea",     {FIXED(0x41C0, LONG, EA(CONTROL), HIGH(AN))}},
    [OP_LINE_A]  = {"linea",   {FIXED(0xA000, 0, NUMBER(PLACE_LINE_CODE))}},
    [OP_LINE_F]  = {"linef",   {FIXED(0xF000, 0, NUMBER(PLACE_LINE_CODE))}},
    [OP_LINK]    = {"link",    {FIXED(0x4E50, WORD, LOW(AN), NUMBER(PLACE_IMMEDIATE)),
                                ON_68020(LONG, LOW(AN), NUMBER(PLACE_IMMEDIATE))}},
    [OP_LSL]     = {"lsl",     {SHIFT(1, 1)}},
    [OP_LSR]     = {"lsr",     {SHIFT(1, 0)}},
    [OP_MOVE]    = {"move",    {FORM(0, ANY_SIZE, SIZE_OF_MOVE, EA(DATA), {DATA_ALTERABLE, PLACE_DESTINATION}),
                                FORM(0, WORD | LONG, SIZE_OF_MOVE, EA(DATA | AN), {AN, PLACE_DESTINATION}),
                                FORM(0, WORD | LONG, SIZE_OF_MOVE, EA(AN), {DATA_ALTERABLE, PLACE_DESTINATION}),
                                FIXED(0x44C0, WORD, EA(DATA), IMPLIED(MODE_CCR)),
                                FIXED(0x46C0, WORD, EA(DATA), IMPLIED(MODE_SR)),
                                FIXED(0x40C0, WORD, IMPLIED(MODE_SR), EA(DATA_ALTERABLE)),
                                FIXED(0x4E60, LONG, LOW(AN), IMPLIED(MODE_USP)),
                                FIXED(0x4E68, LONG, IMPLIED(MODE_USP), LOW(AN)),
                                ON_68010(0x42C0, WORD, SIZE_IMPLIED, IMPLIED(MODE_CCR), EA(DATA_ALTERABLE))}},
    [OP_MOVEC]   = {"movec",   {ON_68010(0x4E7A, LONG, SIZE_IMPLIED, CONTROL_REGISTER, {DN | AN, PLACE_SECOND_REGISTER}),
                                ON_68010(0x4E7B, LONG, SIZE_IMPLIED, {DN | AN, PLACE_SECOND_REGISTER}, CONTROL_REGISTER)}},
    [OP_MOVEM]   = {"movem",   {FORM(0x4880, WORD | LONG, SIZE_IN_BIT_6, LIST, EA(CONTROL_ALTERABLE | PREDECREMENT)),
                                FORM(0x4C80, WORD | LONG, SIZE_IN_BIT_6, EA(CONTROL | POSTINCREMENT), LIST)}},
    [OP_MOVEP]   = {"movep",   {FORM(0x0108, WORD | LONG, SIZE_IN_BIT_6, {DISPLACED, PLACE_PERIPHERAL}, HIGH(DN)),
                                FORM(0x0188, WORD | LONG, SIZE_IN_BIT_6, HIGH(DN), {DISPLACED, PLACE_PERIPHERAL})}},
    [OP_MOVEQ]   = {"moveq",   {FIXED(0x7000, LONG, NUMBER(PLACE_MOVEQ), HIGH(DN))}},
    [OP_MOVES]   = {"moves",   {ON_68010(0x0E00, ANY_SIZE, SIZE_IN_BITS_7_6,
                                         EA(MEMORY_ALTERABLE), {DN | AN, PLACE_SECOND_REGISTER}),
                                ON_68010(0x0E00, ANY_SIZE, SIZE_IN_BITS_7_6,
                                         {DN | AN, PLACE_SECOND_REGISTER_OUT}, EA(MEMORY_ALTERABLE))}},
    [OP_MULS]    = {"muls",    {MULTIPLY(0xC1C0)}},
    [OP_MULU]    = {"mulu",    {MULTIPLY(0xC0C0)}},
    [OP_NBCD]    = {"nbcd",    {FIXED(0x4800, BYTE, EA(DATA_ALTERABLE))}},
    [OP_NEG]     = {"neg",     {SIZED(0x4400, EA(DATA_ALTERABLE))}},
    [OP_NEGX]    = {"negx",    {SIZED(0x4000, EA(DATA_ALTERABLE))}},
    [OP_NOP]     = {"nop",     {FIXED(0x4E71, 0, NOTHING)}},
    [OP_NOT]     = {"not",     {SIZED(0x4600, EA(DATA_ALTERABLE))}},
    [OP_OR]      = {"or",      {TO_DN(0x8000), TO_MEMORY(0x8000), FROM_NUMBER(0x0000), TO_STATUS(0x0000)}},
    [OP_ORI]     = {"ori",     {FROM_NUMBER(0x0000), TO_STATUS(0x0000)}},
    [OP_PEA]     = {"pea",     {FIXED(0x4840, LONG, EA(CONTROL))}},
    [OP_RESET]   = {"reset",   {FIXED(0x4E70, 0, NOTHING)}},
    [OP_ROL]     = {"rol",     {SHIFT(3, 1)}},
    [OP_ROR]     = {"ror",     {SHIFT(3, 0)}},
    [OP_ROXL]    = {"roxl",    {SHIFT(2, 1)}},
    [OP_ROXR]    = {"roxr",    {SHIFT(2, 0)}},
    [OP_RTD]     = {"rtd",     {ON_68010(0x4E74, 0, SIZE_IMPLIED, NUMBER(PLACE_IMMEDIATE))}},
    [OP_RTE]     = {"rte",     {FIXED(0x4E73, 0, NOTHING)}},
    [OP_RTR]     = {"rtr",     {FIXED(0x4E77, 0, NOTHING)}},
    [OP_RTS]     = {"rts",     {FIXED(0x4E75, 0, NOTHING)}},
    [OP_SBCD]    = {"sbcd",    {EXTENDED(0x8100, BYTE, SIZE_IMPLIED)}},
    [OP_SCC]     = {NULL,      {FIXED(0x50C0, BYTE, EA(DATA_ALTERABLE))}},
    [OP_STOP]    = {"stop",    {FIXED(0x4E72, 0, NUMBER(PLACE_IMMEDIATE))}},
    [OP_SUB]     = {"sub",     {TO_DN(0x9000), AN_TO_DN(0x9000), TO_MEMORY(0x9000), TO_AN(0x9000), FROM_NUMBER(0x0400)}},
    [OP_SUBA]    = {"suba",    {TO_AN(0x9000)}},
    [OP_SUBI]    = {"subi",    {FROM_NUMBER(0x0400)}},
    [OP_SUBQ]    = {"subq",    {QUICK(0x5100)}},
    [OP_SUBX]    = {"subx",    {EXTENDED(0x9100, ANY_SIZE, SIZE_IN_BITS_7_6)}},
    [OP_SWAP]    = {"swap",    {FIXED(0x4840, WORD, LOW(DN))}},
    [OP_TAS]     = {"tas",     {FIXED(0x4AC0, BYTE, EA(DATA_ALTERABLE))}},
    [OP_TRAP]    = {"trap",    {FIXED(0x4E40, 0, NUMBER(PLACE_VECTOR))}},
    [OP_TRAPV]   = {"trapv",   {FIXED(0x4E76, 0, NOTHING)}},
    [OP_TST]     = {"tst",     {SIZED(0x4A00, EA(DATA_ALTERABLE)), ON_68020(ANY_SIZE, EA(AN | PC_RELATIVE | IMMEDIATE))}},
    [OP_UNLK]    = {"unlk",    {FIXED(0x4E58, 0, LOW(AN))}},
};
/* clang-format on */

bool form_exists(const Form *form)
{
    return form->opcode || form->sizes;
}

bool form_takes(const Form *form, unsigned operand, Mode mode)
{
    uint32_t modes = form->operands[operand].modes;
    return mode == MODE_NONE ? modes == 0 : modes >> mode & 1;
}

const Form *form_find(Operation operation, unsigned size, Mode first, Mode second)
{
    for (const Form *form = operations[operation].forms; form_exists(form); form++)
        if (form_takes(form, 0, first) && form_takes(form, 1, second) && (!size || !form->sizes || form->sizes & size))
            return form;
    return NULL;
}

const char *later_processor_of(Word mnemonic)
{
    static const struct {
        const char *pattern, *processor;
    } families[] = {
        {"^(bf(chg|clr|exts|extu|ffo|ins|set|tst)|callm|cas2?|chk2|cmp2|div[su]l|extb|pack|rtm|unpk|"
         "trap(t|f|hi|ls|cc|hs|cs|lo|ne|eq|vc|vs|pl|mi|ge|lt|gt|le))$",
         "a 68020"},
        {"^(cinv[lpa]|cpush[lpa]|move16)$", "a 68040"},
        {"^p(flush[ans]*|load[rw]|move(fd)?|test[rw]|restore|save|valid)$", "a memory management unit"},
        {"^f([sd]?(abs|add|div|move|mul|neg|sqrt|sub)|a?(cos|sin|tan)h?|cmp|etox(m1)?|get(exp|man)|int(rz)?|"
         "log(10|2|n|np1)|mod|move(cr|m)|nop|rem|restore|save|scale|sgl(div|mul)|sincos|tentox|tst|twotox|"
         "(b|db|s|trap)([nosu]?(eq|ne|g[te]|l[te]|gle?)|[ou]r|un|s?[tf]|ra))$",
         "a floating-point unit"},
    };
    g_autofree char *lower = g_ascii_strdown(mnemonic.text, mnemonic.length);
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_regex_match_simple(families[i].pattern, lower, 0, 0))
            return families[i].processor;
    return NULL;
}
