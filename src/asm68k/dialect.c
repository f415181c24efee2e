#include "asm68k/dialect.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    Dialect set, cleared;
} Switch;

static const Switch flags[] = {
    {"-no-opt", 0, OPT_DEFAULTS},
    {"-devpac", MODE_DEVPAC | ALL_MACRO_ARGUMENTS | ALIGN_DATA | GUESS_SIZE, OPT_DEFAULTS},
    {"-phxass", MODE_PHXASS | STRING_ESCAPES | SPACES_IN_OPERANDS | GUESS_SIZE | OPT_EVERY_BRANCH | OPT_FAR_BRANCH, 0},
    {ASM_ONE_FLAG, ANY_CASE | GUESS_SIZE | TARGET_68010, OPT_DEFAULTS},
    {"-allmp", ALL_MACRO_ARGUMENTS, 0},
    {"-nocase", ANY_CASE, 0},
    {"-esc", STRING_ESCAPES, 0},
    {"-noesc", 0, STRING_ESCAPES},
    {"-spaces", SPACES_IN_OPERANDS, 0},
    {"-align", ALIGN_DATA, 0},
    {"-guess-ext", GUESS_SIZE, 0},
    {"-no-typechk", NO_RANGE_CHECK, 0},
    {"-rangewarnings", NO_RANGE_CHECK, 0},
    {"-opt-allbra", OPT_EVERY_BRANCH, 0},
    {"-opt-brajmp", OPT_FAR_BRANCH, 0},
    {"-opt-clr", OPT_CLR, 0},
    {"-opt-lsl", OPT_LSL, 0},
    {"-opt-movem", OPT_MOVEM, 0},
    {"-opt-mul", OPT_MULTIPLY, 0},
    {"-opt-nmoveq", OPT_MOVEQ_NEGATED, 0},
    {"-opt-pea", OPT_PEA, 0},
    {"-opt-size", OPT_SIZE, 0},
    {"-opt-speed", OPT_SPEED, 0},
    {"-opt-st", OPT_ST, 0},
};

/* These concern messages or the output file, or allow what we always allow, or change no 68000 code. */
static const char *const idle_flags[] = {
    "-Fhunk",  "-Fhunkexe", "-Felf",     "-Fvobj",     "-kick1hunks",  "-linedebug",     "-nosym",      "-quiet",
    "-x",      "-w",        "-wfail",    "-showopt",   "-showcrit",    "-conv-brackets", "-ldots",      "-chklabels",
    "-no-fpu", "-databss",  "-warncomm", "-noabspath", "-regsymredef", "-opt-div",       "-opt-fconst", NULL};

/* Those that end in + or -. */
static const struct {
    const char *name;
    Dialect bits;
} signed_options[] = {
    {"o", OPT_DEFAULTS},
    {"o1", OPT_BRANCH},
    {"o2", OPT_NO_DISPLACEMENT},
    {"o3", OPT_ABSOLUTE_SHORT},
    {"o4", OPT_MOVEQ},
    {"o5", OPT_QUICK},
    {"o7", OPT_BRANCH_FILLER},
    {"o10", OPT_LEA},
    {"o11", OPT_LEA_QUICK},
    {"o12", OPT_ADDRESS_WORD},
    {"a", OPT_PC_RELATIVE},
    {"og", OPT_GENERAL},
    {"oc", OPT_CLR},
    {"oj", OPT_FAR_BRANCH},
    {"ol", OPT_LSL},
    {"om", OPT_MOVEM},
    {"op", OPT_PEA},
    {"oq", OPT_MOVEQ_NEGATED},
    {"os", OPT_SPEED},
    {"ot", OPT_ST},
    {"ox", OPT_MULTIPLY},
    {"oz", OPT_SIZE},
};

static const Switch named_options[] = {
    {"autopc", OPT_PC_RELATIVE, 0},
    {"noautopc", 0, OPT_PC_RELATIVE},
    {"c+", 0, ANY_CASE},
    {"c-", ANY_CASE, 0},
    {"case", 0, ANY_CASE},
    {"nocase", ANY_CASE, 0},
    {"t+", 0, NO_RANGE_CHECK},
    {"t-", NO_RANGE_CHECK, 0},
    {"type", 0, NO_RANGE_CHECK},
    {"notype", NO_RANGE_CHECK, 0},
};

static bool apply(Dialect *dialect, const Switch *switches, size_t count, const char *name)
{
    for (const Switch *one = switches; one < switches + count; one++)
        if (g_str_equal(one->name, name)) {
            *dialect = (*dialect | one->set) & ~one->cleared;
            return true;
        }
    return false;
}

void dialect_set_processor(Dialect *dialect, const char *name)
{
    bool is_coprocessor = g_str_has_prefix(name, "688");
    if (g_str_has_prefix(name, "6800"))
        *dialect &= ~(Dialect)TARGET_68010;
    else if (!is_coprocessor)
        *dialect |= TARGET_68010;
}

bool dialect_apply_flag(Dialect *dialect, const char *flag)
{
    if (g_str_has_prefix(flag, "-m68")) {
        dialect_set_processor(dialect, flag + strlen("-m"));
        return true;
    }
    return apply(dialect, flags, G_N_ELEMENTS(flags), flag) || g_strv_contains(idle_flags, flag) ||
           g_str_has_prefix(flag, "-nowarn=") || g_str_has_prefix(flag, "-nomsg=") ||
           g_str_has_prefix(flag, "-dwarf") || g_str_has_prefix(flag, "-maxerrors=");
}

void dialect_apply_option(Dialect *dialect, const char *option)
{
    size_t length = strcspn(option, "+-");
    if (g_str_has_prefix(option, "p="))
        dialect_set_processor(dialect, option + strlen("p="));
    else if ((*dialect & MODE_PHXASS) && g_str_equal(option, "0"))
        *dialect &= ~(Dialect)(OPT_DEFAULTS | OPT_EVERY_BRANCH | OPT_FAR_BRANCH);
    if (apply(dialect, named_options, G_N_ELEMENTS(named_options), option) || !option[length])
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(signed_options); i++) {
        if (strlen(signed_options[i].name) != length || strncmp(signed_options[i].name, option, length) != 0)
            continue;
        Dialect bits = signed_options[i].bits;
        if (bits == OPT_DEFAULTS && (*dialect & MODE_DEVPAC))
            bits &= ~(Dialect)OPT_PC_RELATIVE;
        *dialect = option[length] == '+' ? *dialect | bits : *dialect & ~bits;
    }
}
