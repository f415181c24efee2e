/* The directives that decide which lines are assembled, and how. */
#include "asm68k/directives.h"
#include "asm68k/input.h"

#include <string.h>

typedef struct {
    Name name;
    Passage body;
} Macro;

typedef enum {
    IF_NONZERO,
    IF_ZERO,
    IF_POSITIVE,
    IF_NOT_NEGATIVE,
    IF_NEGATIVE,
    IF_NOT_POSITIVE,
    IF_DEFINED,
    IF_UNDEFINED,
    IF_MACRO,
    IF_NO_MACRO,
    IF_SAME,
    IF_DIFFERENT,
    IF_BLANK,
    IF_NOT_BLANK,
    IF_ALWAYS,
    IF_NEVER,
} Test;

static Conditional *innermost(const Assembler *as)
{
    GArray *open = as->conditionals;
    return open->len > 0 ? &g_array_index(open, Conditional, open->len - 1) : NULL;
}

bool conditionals_skip(const Assembler *as)
{
    return innermost(as) && innermost(as)->state != BRANCH_TAKEN;
}

static bool is_defined(Assembler *as, const char **cursor, bool as_macro)
{
    Word name = scan_name(cursor);
    if (name.length == 0)
        return asm_expected(as, "a name", *cursor);
    const Symbol *symbol = symbol_find(as, name);
    if (as_macro)
        return macro_exists(as, name);
    return symbol && symbol->kind != SYMBOL_UNDEFINED && symbol->kind != SYMBOL_REGISTER;
}

static bool texts_match(Assembler *as, const char **cursor)
{
    g_autofree char *first = scan_text(cursor);
    if (!scan_spaced_comma(cursor))
        return asm_expected(as, "a comma and a second string", *cursor);
    g_autofree char *second = scan_text(cursor);
    return g_str_equal(first, second);
}

static bool holds(Assembler *as, Test test, const char **cursor)
{
    switch (test) {
    case IF_NONZERO: return parse_condition(as, cursor) != 0;
    case IF_ZERO: return parse_condition(as, cursor) == 0;
    case IF_POSITIVE: return parse_condition(as, cursor) > 0;
    case IF_NOT_NEGATIVE: return parse_condition(as, cursor) >= 0;
    case IF_NEGATIVE: return parse_condition(as, cursor) < 0;
    case IF_NOT_POSITIVE: return parse_condition(as, cursor) <= 0;
    case IF_DEFINED:
    case IF_UNDEFINED: return is_defined(as, cursor, false) == (test == IF_DEFINED);
    case IF_MACRO:
    case IF_NO_MACRO: return is_defined(as, cursor, true) == (test == IF_MACRO);
    case IF_SAME:
    case IF_DIFFERENT: return texts_match(as, cursor) == (test == IF_SAME);
    case IF_BLANK:
    case IF_NOT_BLANK: return ends_field(*cursor) == (test == IF_BLANK);
    default: return test == IF_ALWAYS;
    }
}

static void follow_if(Assembler *as, Statement *statement)
{
    Conditional conditional = {BRANCH_PAST, NULL};
    if (!conditionals_skip(as)) {
        bool taken = holds(as, (Test)statement->variant, &statement->cursor);
        conditional = (Conditional){taken ? BRANCH_TAKEN : BRANCH_AWAITED, this_line(as)};
    }
    g_array_append_val(as->conditionals, conditional);
}

static void follow_else(Assembler *as, Statement *statement)
{
    Conditional *conditional = innermost(as);
    if (!conditional)
        asm_error(as, "%.*s has no if above it", WORD_ARGUMENTS(statement->fields.mnemonic));
    else if (conditional->state != BRANCH_AWAITED)
        conditional->state = BRANCH_PAST;
    else if (holds(as, (Test)statement->variant, &statement->cursor))
        conditional->state = BRANCH_TAKEN;
}

static void follow_endif(Assembler *as, Statement *statement)
{
    if (innermost(as))
        g_array_set_size(as->conditionals, as->conditionals->len - 1);
    else
        asm_error(as, "%.*s has no if above it", WORD_ARGUMENTS(statement->fields.mnemonic));
}

static void follow_iif(Assembler *as, Statement *statement)
{
    enum { MAX_CHAIN = 100 };
    if (!holds(as, IF_NONZERO, &statement->cursor) || as->depth > MAX_CHAIN) {
        statement_place_label(as, &statement->fields);
        return;
    }
    scan_mnemonic(statement->cursor, &statement->fields);
    as->depth++;
    statement_dispatch(as, &statement->fields);
    as->depth--;
}

static const Macro *macro_named(const Assembler *as, Word name)
{
    return names_find(as->macros, name, NULL, as->dialect & (ANY_CASE | MODE_PHXASS));
}

bool macro_exists(const Assembler *as, Word name)
{
    return macro_named(as, name) != NULL;
}

bool macro_try_call(Assembler *as, const Fields *fields)
{
    const Macro *macro = macro_named(as, fields->mnemonic);
    const Macro *twin = macro ? NULL : names_find(as->macros, fields->mnemonic, NULL, true);
    if (macro)
        input_expand(as, macro->body, macro_call_new(macro->name.word.text, fields));
    else if (twin)
        asm_error(as, "%.*s is not a macro, but %s is (--vasm=-nocase or -asmone ignores letter case)",
                  WORD_ARGUMENTS(fields->mnemonic), twin->name.word.text);
    return macro != NULL;
}

static void follow_macro(Assembler *as, Statement *statement)
{
    Word name = statement->fields.label.length > 0 ? statement->fields.label : scan_name(&statement->cursor);
    Macro macro = {.name.word = {arena_string(as->options->arena, name.text, name.length), name.length}};
    if (!input_take_passage(as, "macro", "endm", &macro.body))
        return;
    if (name.length == 0)
        asm_error(as, "the macro has no name");
    else if (input_call(as))
        asm_error(as, "a macro cannot be defined inside another");
    else if (keyword_is_reserved(as, name))
        asm_warning(as, "the macro %s is ignored: an instruction or a directive has that name", macro.name.word.text);
    else
        g_hash_table_add(as->macros, arena_copy(as->scratch, &macro, sizeof macro));
}

static void follow_mexit(Assembler *as, Statement *statement)
{
    if (input_call(as))
        input_leave_macro(as);
    else
        asm_error(as, "%.*s is outside any macro", WORD_ARGUMENTS(statement->fields.mnemonic));
}

static void follow_rept(Assembler *as, Statement *statement)
{
    int32_t times = parse_constant(as, &statement->cursor);
    Word name = scan_comma(&statement->cursor) ? scan_name(&statement->cursor) : (Word){0};
    Symbol *counter = name.length > 0 ? symbol_define(as, name, SYMBOL_VARIABLE) : NULL;
    Passage passage;
    if (input_take_passage(as, "rept", "endr", &passage))
        input_repeat(as, passage, times, counter);
}

/* One that closes a passage gets here only if it has a label. */
static void follow_closer(Assembler *as, Statement *statement)
{
    if (!input_is_expanding(as))
        asm_error(as, "%.*s has no %s above it", WORD_ARGUMENTS(statement->fields.mnemonic),
                  word_is(statement->fields.mnemonic, "endm") ? "macro" : "rept");
}

static void follow_include(Assembler *as, Statement *statement)
{
    g_autofree char *name = scan_text(&statement->cursor);
    SourceFile *file = input_find(as, name);
    if (file)
        input_open(as, file);
    else
        as->stopped = as->abandoned = true;
}

static void follow_incdir(Assembler *as, Statement *statement)
{
    do {
        g_autofree char *folder = scan_text(&statement->cursor);
        input_add_folder(as, folder);
    } while (scan_spaced_comma(&statement->cursor) && !as->stopped);
}

static void follow_end(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    as->stopped = true;
    g_array_set_size(as->conditionals, 0);
}

static void follow_rem(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    as->in_remark = true;
}

static void follow_fail(Assembler *as, Statement *statement)
{
    const char *cursor = statement->cursor;
    g_autofree char *message = is_quote(*cursor) ? scan_text(&cursor) : g_strndup(cursor, strcspn(cursor, ";"));
    asm_error(as, "fail%s%s", *message ? ": " : "", message);
}

static void follow_opt(Assembler *as, Statement *statement)
{
    do {
        g_autofree char *option = scan_text(&statement->cursor);
        g_autofree char *lower = g_ascii_strdown(option, -1);
        dialect_apply_option(&as->dialect, lower);
    } while (scan_spaced_comma(&statement->cursor));
}

/* machine 68010 | machine mc68010 | mc68010 */
static void follow_machine(Assembler *as, Statement *statement)
{
    const char *name =
        word_is(statement->fields.mnemonic, "machine") ? statement->cursor : statement->fields.mnemonic.text;
    dialect_set_processor(&as->dialect, name + strspn(name, "mMcC"));
}

/* Listings and messages, and Asm-One's commands to its own debugger. */
static void ignore(G_GNUC_UNUSED Assembler *as, G_GNUC_UNUSED Statement *statement)
{
}

const Directive control_directives[] = {
    {"if", follow_if, CONDITIONAL, IF_NONZERO},
    {"ifne", follow_if, CONDITIONAL, IF_NONZERO},
    {"ifeq", follow_if, CONDITIONAL, IF_ZERO},
    {"ifgt", follow_if, CONDITIONAL, IF_POSITIVE},
    {"ifge", follow_if, CONDITIONAL, IF_NOT_NEGATIVE},
    {"ifpl", follow_if, CONDITIONAL, IF_NOT_NEGATIVE},
    {"iflt", follow_if, CONDITIONAL, IF_NEGATIVE},
    {"ifmi", follow_if, CONDITIONAL, IF_NEGATIVE},
    {"ifle", follow_if, CONDITIONAL, IF_NOT_POSITIVE},
    {"ifd", follow_if, CONDITIONAL | KEEPS_SPACES, IF_DEFINED},
    {"ifnd", follow_if, CONDITIONAL | KEEPS_SPACES, IF_UNDEFINED},
    {"ifmacrod", follow_if, CONDITIONAL | KEEPS_SPACES, IF_MACRO},
    {"ifmacrond", follow_if, CONDITIONAL | KEEPS_SPACES, IF_NO_MACRO},
    {"ifc", follow_if, CONDITIONAL, IF_SAME},
    {"ifnc", follow_if, CONDITIONAL, IF_DIFFERENT},
    {"ifb", follow_if, CONDITIONAL, IF_BLANK},
    {"ifnb", follow_if, CONDITIONAL, IF_NOT_BLANK},
    {"if1", follow_if, CONDITIONAL, IF_ALWAYS},
    {"ifp1", follow_if, CONDITIONAL, IF_ALWAYS},
    {"if2", follow_if, CONDITIONAL, IF_NEVER},
    {"else", follow_else, CONDITIONAL, IF_ALWAYS},
    {"elseif", follow_else, CONDITIONAL, IF_ALWAYS},
    {"elif", follow_else, CONDITIONAL, IF_NONZERO},
    {"endif", follow_endif, CONDITIONAL, 0},
    {"endc", follow_endif, CONDITIONAL, 0},
    {"iif", follow_iif, TAKES_LABEL | KEEPS_SPACES, 0},
    {"macro", follow_macro, TAKES_LABEL | KEEPS_SPACES, 0},
    {"endm", follow_closer, 0, 0},
    {"mexit", follow_mexit, 0, 0},
    {"rept", follow_rept, 0, 0},
    {"endr", follow_closer, 0, 0},
    {"include", follow_include, KEEPS_SPACES, 0},
    {"incdir", follow_incdir, KEEPS_SPACES, 0},
    {"end", follow_end, 0, 0},
    {"rem", follow_rem, 0, 0},
    {"fail", follow_fail, KEEPS_SPACES, 0},
    {"opt", follow_opt, KEEPS_SPACES, 0},
    {"machine", follow_machine, 0, 0},
    {"mc68000", follow_machine, 0, 0},
    {"mc68010", follow_machine, 0, 0},
    {"mc68020", follow_machine, 0, 0},
    {"mc68030", follow_machine, 0, 0},
    {"mc68040", follow_machine, 0, 0},
    {"mc68060", follow_machine, 0, 0},
    {"ttl", ignore, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"mc68881", ignore, YIELDS_TO_MACRO, 0},
    {"mc68882", ignore, YIELDS_TO_MACRO, 0},
    {"mc68851", ignore, YIELDS_TO_MACRO, 0},
    {"fpu", ignore, YIELDS_TO_MACRO, 0},
    {"erem", ignore, YIELDS_TO_MACRO, 0},
    {"comment", ignore, YIELDS_TO_MACRO, 0},
    {"idnt", ignore, YIELDS_TO_MACRO, 0},
    {"output", ignore, YIELDS_TO_MACRO, 0},
    {"list", ignore, YIELDS_TO_MACRO, 0},
    {"nolist", ignore, YIELDS_TO_MACRO, 0},
    {"page", ignore, YIELDS_TO_MACRO, 0},
    {"nopage", ignore, YIELDS_TO_MACRO, 0},
    {"plen", ignore, YIELDS_TO_MACRO, 0},
    {"llen", ignore, YIELDS_TO_MACRO, 0},
    {"spc", ignore, YIELDS_TO_MACRO, 0},
    {"subttl", ignore, YIELDS_TO_MACRO, 0},
    {"msource", ignore, YIELDS_TO_MACRO, 0},
    {"symdebug", ignore, YIELDS_TO_MACRO, 0},
    {"dsource", ignore, YIELDS_TO_MACRO, 0},
    {"debug", ignore, YIELDS_TO_MACRO, 0},
    {"vdebug", ignore, YIELDS_TO_MACRO, 0},
    {"echo", ignore, YIELDS_TO_MACRO, 0},
    {"printt", ignore, YIELDS_TO_MACRO, 0},
    {"printv", ignore, YIELDS_TO_MACRO, 0},
    {"showoffset", ignore, YIELDS_TO_MACRO, 0},
    {"auto", ignore, YIELDS_TO_MACRO, 0},
    {"jumpptr", ignore, YIELDS_TO_MACRO, 0},
    {"jumperr", ignore, YIELDS_TO_MACRO, 0},
    {"load", ignore, YIELDS_TO_MACRO, 0},
    {"mask2", ignore, YIELDS_TO_MACRO, 0},
    {"noformat", ignore, YIELDS_TO_MACRO, 0},
    {"format", ignore, YIELDS_TO_MACRO, 0},
    {"optc", ignore, YIELDS_TO_MACRO, 0},
    {0},
};
