#include "asm68k/line_kind.h"

#include "asm68k/scan.h"

static bool is_one_of(Word word, const char *const *words)
{
    while (*words && !word_is(word, *words))
        words++;
    return *words != NULL;
}

LineKind line_kind_of(const char *text)
{
    Word mnemonic = scan_fields(text).mnemonic;
    if (is_one_of(mnemonic, (const char *const[]){"dc", "dcb", "blk", "incbin", NULL}))
        return LINE_DATA;
    if (is_one_of(mnemonic, (const char *const[]){"ds", "even", "cnop", NULL}))
        return LINE_FILL;
    return mnemonic.length > 0 ? LINE_INSTRUCTION : LINE_OTHER;
}

bool line_opens_section(const char *text)
{
    static const char *const openers[] = {"section", "code", "code_c", "code_f", "data", "data_c",
                                          "data_f",  "bss",  "bss_c",  "bss_f",  NULL};
    return is_one_of(scan_fields(text).mnemonic, openers);
}

char *line_included_file(const char *text)
{
    Fields fields = scan_fields(text);
    return word_is(fields.mnemonic, "include") ? scan_text(&fields.operands) : NULL;
}

int line_evidence(const char *text)
{
    static const char *const m68k[] = {"move", "movea", "moveq",   "movem", "lea",  "pea",  "dbf",     "dbra",
                                       "btst", "addq",  "subq",    "add",   "clr",  "tst",  "bsr",     "bra",
                                       "swap", "rte",   "section", "xdef",  "xref", "cnop", "rsreset", NULL};
    static const char *const m6502[] = {"processor", "lda", "ldx", "ldy", "sta", "stx", "sty",  "dex",   "dey",   "inx",
                                        "iny",       "tax", "txs", "sei", "cld", "seg", "byte", ".byte", ".word", NULL};
    Fields fields = scan_fields(text);
    if (is_one_of(fields.mnemonic, m6502))
        return -1;
    if (is_one_of(fields.mnemonic, m68k))
        return 1;
    /* The 6502 has JSR, CMP and the like too, but not these registers. */
    const char *operand = fields.operands + strcspn(fields.operands, "( \t;");
    return operand[0] == '(' && g_ascii_tolower(operand[1]) == 'a' && g_ascii_isdigit(operand[2]) && operand[3] == ')';
}
