/* What vasm's command line and the OPT directive change. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each is named after what it makes. The comments give OPT's name for it. */
typedef enum {
    OPT_BRANCH = 1 << 0,          /* o1: the shortest branch where no size is written */
    OPT_NO_DISPLACEMENT = 1 << 1, /* o2: (An) for 0(An) */
    OPT_ABSOLUTE_SHORT = 1 << 2,  /* o3 */
    OPT_MOVEQ = 1 << 3,           /* o4 */
    OPT_QUICK = 1 << 4,           /* o5: ADDQ and SUBQ for ADD and SUB */
    OPT_BRANCH_FILLER = 1 << 5,   /* o7: a harmless word for a short branch to the next instruction */
    OPT_LEA = 1 << 6,             /* o10: for ADDA and SUBA */
    OPT_LEA_QUICK = 1 << 7,       /* o11: ADDQ and SUBQ for LEA */
    OPT_ADDRESS_WORD = 1 << 8,    /* o12: a word for a long immediate to An */
    OPT_PC_RELATIVE = 1 << 9,     /* a */
    OPT_GENERAL = 1 << 10,        /* og: the safe ones that have no name of their own */
    OPT_DEFAULTS = (1 << 11) - 1,
    OPT_CLR = 1 << 11,           /* oc */
    OPT_FAR_BRANCH = 1 << 12,    /* oj: JMP for a branch to another section */
    OPT_LSL = 1 << 13,           /* ol */
    OPT_MOVEM = 1 << 14,         /* om */
    OPT_PEA = 1 << 15,           /* op */
    OPT_MOVEQ_NEGATED = 1 << 16, /* oq */
    OPT_SPEED = 1 << 17,         /* os */
    OPT_ST = 1 << 18,            /* ot */
    OPT_MULTIPLY = 1 << 19,      /* ox */
    OPT_SIZE = 1 << 20,          /* oz */
    OPT_EVERY_BRANCH = 1 << 21,  /* even one whose size is written */

    /* The rest are not optimisations. */
    TARGET_68010 = 1 << 22, /* or any later processor */
    NO_RANGE_CHECK = 1 << 23,
    ANY_CASE = 1 << 24,
    STRING_ESCAPES = 1 << 25,
    SPACES_IN_OPERANDS = 1 << 26,
    ALIGN_DATA = 1 << 27,
    GUESS_SIZE = 1 << 28, /* a wrong size is ignored where there is just one */
    MODE_DEVPAC = 1 << 29,
    MODE_PHXASS = 1 << 30,
} DialectBit;

/* \a to \z are arguments even of a call that has fewer. An enumerator cannot hold this bit. */
#define ALL_MACRO_ARGUMENTS (1U << 31)

typedef uint32_t Dialect;

/* Our own addition to vasm's options. */
#define ASM_ONE_FLAG "-asmone"

/* Follows one option of vasm's command line. Returns false if it is unknown. */
bool dialect_apply_flag(Dialect *dialect, const char *flag);
/* Follows one item of an OPT line, in lower case. Like vasm, it ignores an unknown one. */
void dialect_apply_option(Dialect *dialect, const char *option);
/* `name` is as in "68010" or "68020/68881". */
void dialect_set_processor(Dialect *dialect, const char *name);
