/* The directives that define symbols, and say where they are seen. */
#include "asm68k/directives.h"
#include "asm68k/operand.h"

enum { STRUCTURE, FRAME };

static Symbol *define(Assembler *as, const Fields *fields, SymbolKind kind, Expression value)
{
    /* Our includes stand in for files that we have not seen, so they give way to the author's own definitions. */
    Symbol *old = symbol_find(as, fields->label);
    if (old && old->kind != SYMBOL_UNDEFINED && kind == SYMBOL_EQUATE && this_line(as)->shipped)
        return NULL;
    if (old && old->kind == SYMBOL_EQUATE && old->line && old->line->shipped && !old->expression.node && !value.node &&
        old->expression.number == value.number)
        return old;
    Symbol *symbol = symbol_define(as, fields->label, kind);
    if (symbol)
        symbol_assign(as, symbol, value);
    if (symbol && fields->exported)
        symbol->binding = BINDING_GLOBAL;
    return symbol;
}

static void follow_equ(Assembler *as, Statement *statement)
{
    Expression value = parse_expression(as, &statement->cursor);
    asm_end_operands(as, statement->cursor);
    const Symbol *symbol = define(as, &statement->fields, (SymbolKind)statement->variant, value);
    if (symbol && (symbol == as->structure_offset || symbol == as->structure_offset_alias))
        as->structure_offset->expression = as->structure_offset_alias->expression = symbol->expression;
}

static void follow_equr(Assembler *as, Statement *statement)
{
    int number = scan_register(as, &statement->cursor);
    if (number < 0)
        asm_expected(as, "a register", statement->cursor);
    as->has_register_names = true;
    define(as, &statement->fields, SYMBOL_REGISTER, constant(MAX(number, 0)));
}

static void follow_reg(Assembler *as, Statement *statement)
{
    uint16_t mask = 0;
    /* Unlike one in an instruction, this list may have spaces in it. */
    g_auto(GStrv) parts = g_regex_split_simple("[ \\t]*([-/])[ \\t]*", statement->cursor, G_REGEX_RAW, 0);
    g_autofree char *joined = g_strjoinv("", parts);
    const char *list = joined;
    if (!ends_field(list) && !scan_register_list(as, &list, &mask)) {
        scan_character(&statement->cursor, '#');
        mask = (uint16_t)parse_constant(as, &statement->cursor);
    }
    Symbol *symbol = define(as, &statement->fields, SYMBOL_EQUATE, constant(mask));
    if (symbol)
        symbol->is_register_list = true;
}

static Symbol *counter_of(Assembler *as, const Statement *statement)
{
    return statement->variant == FRAME ? as->frame_offset : as->structure_offset;
}

static void move_counter(Assembler *as, Symbol *counter, Expression value)
{
    symbol_assign(as, counter, value);
    if (counter == as->structure_offset)
        as->structure_offset_alias->expression = counter->expression;
}

static void make_even(Assembler *as, Symbol *counter)
{
    Expression raised =
        expression_combine(as, NODE_ADD, counter->expression, constant(counter == as->structure_offset));
    move_counter(as, counter, expression_combine(as, NODE_AND, raised, constant(-2)));
}

/* RS and SO name an offset and then count up. FO counts down and then names the offset. */
static void follow_rs(Assembler *as, Statement *statement)
{
    Symbol *counter = counter_of(as, statement);
    unsigned width = statement_width(as, &statement->fields);
    Expression count = ends_field(statement->cursor) ? constant(0) : parse_expression(as, &statement->cursor);
    Expression bytes = width == 1 ? count : expression_combine(as, NODE_MULTIPLY, count, constant((int32_t)width));
    if (width > 1 && as->dialect & ALIGN_DATA)
        make_even(as, counter);
    Expression before = counter->expression;
    move_counter(as, counter,
                 expression_combine(as, statement->variant == FRAME ? NODE_SUBTRACT : NODE_ADD, before, bytes));
    if (statement->fields.label.length > 0)
        define(as, &statement->fields, SYMBOL_EQUATE, statement->variant == FRAME ? counter->expression : before);
}

static void follow_rsreset(Assembler *as, Statement *statement)
{
    move_counter(as, counter_of(as, statement), constant(0));
}

static void follow_rsset(Assembler *as, Statement *statement)
{
    move_counter(as, counter_of(as, statement), parse_expression(as, &statement->cursor));
}

static void follow_rseven(Assembler *as, Statement *statement)
{
    make_even(as, counter_of(as, statement));
}

static bool parse_name(Assembler *as, const char **cursor, Word *name)
{
    *name = scan_name(cursor);
    return name->length > 0 || asm_expected(as, "a name", *cursor);
}

/* cargs [#offset,] name[.size] {, name[.size]} */
static void follow_cargs(Assembler *as, Statement *statement)
{
    const char **cursor = &statement->cursor;
    Expression offset = constant(4);
    if (scan_character(cursor, '#')) {
        offset = parse_expression(as, cursor);
        scan_comma(cursor);
    }
    for (Fields fields = {0}; parse_name(as, cursor, &fields.label);) {
        define(as, &fields, SYMBOL_EQUATE, offset);
        offset = expression_combine(as, NODE_ADD, offset, constant(scan_width(cursor) == 4 ? 4 : 2));
        if (!scan_spaced_comma(cursor))
            break;
    }
}

static void follow_binding(Assembler *as, Statement *statement)
{
    for (Word name; parse_name(as, &statement->cursor, &name);) {
        symbol_mention(as, name)->binding = (Binding)statement->variant;
        if (!scan_spaced_comma(&statement->cursor))
            break;
    }
}

/* comm name, size */
static void follow_comm(Assembler *as, Statement *statement)
{
    Word name;
    if (!parse_name(as, &statement->cursor, &name))
        return;
    scan_comma(&statement->cursor);
    int32_t size = parse_constant(as, &statement->cursor);
    Symbol *symbol = symbol_mention(as, name);
    if (symbol->kind == SYMBOL_UNDEFINED) {
        symbol->binding = BINDING_COMMON;
        symbol->expression = constant(size);
    }
}

static void follow_local(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    as->scope = arena_alloc(as->scratch, 1);
}

static void follow_inline(Assembler *as, Statement *statement)
{
    g_ptr_array_add(as->outer_scopes, (void *)as->scope);
    follow_local(as, statement);
}

static void follow_einline(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    if (as->outer_scopes->len == 0)
        asm_error(as, "einline has no inline above it");
    else
        as->scope = g_ptr_array_steal_index(as->outer_scopes, as->outer_scopes->len - 1);
}

const Directive symbol_directives[] = {
    {"=", follow_equ, NEEDS_LABEL, SYMBOL_EQUATE},
    {"equ", follow_equ, NEEDS_LABEL, SYMBOL_EQUATE},
    {"fequ", follow_equ, NEEDS_LABEL, SYMBOL_EQUATE},
    {"set", follow_equ, NEEDS_LABEL, SYMBOL_VARIABLE},
    {"equr", follow_equr, NEEDS_LABEL, 0},
    {"reg", follow_reg, NEEDS_LABEL, 0},
    {"equrl", follow_reg, NEEDS_LABEL, 0},
    {"rs", follow_rs, TAKES_LABEL, STRUCTURE},
    {"so", follow_rs, TAKES_LABEL | YIELDS_TO_MACRO, STRUCTURE},
    {"fo", follow_rs, TAKES_LABEL | YIELDS_TO_MACRO, FRAME},
    {"rsreset", follow_rsreset, 0, STRUCTURE},
    {"clrso", follow_rsreset, YIELDS_TO_MACRO, STRUCTURE},
    {"clrfo", follow_rsreset, YIELDS_TO_MACRO, FRAME},
    {"rsset", follow_rsset, 0, STRUCTURE},
    {"setso", follow_rsset, YIELDS_TO_MACRO, STRUCTURE},
    {"setfo", follow_rsset, YIELDS_TO_MACRO, FRAME},
    {"rseven", follow_rseven, YIELDS_TO_MACRO, STRUCTURE},
    {"cargs", follow_cargs, YIELDS_TO_MACRO, 0},
    {"xdef", follow_binding, 0, BINDING_GLOBAL},
    {"xref", follow_binding, 0, BINDING_GLOBAL},
    {"nref", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"public", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"global", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"entry", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"extrn", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"import", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"export", follow_binding, YIELDS_TO_MACRO, BINDING_GLOBAL},
    {"weak", follow_binding, YIELDS_TO_MACRO, BINDING_WEAK},
    {"comm", follow_comm, YIELDS_TO_MACRO, 0},
    {"local", follow_local, YIELDS_TO_MACRO, 0},
    {"inline", follow_inline, YIELDS_TO_MACRO, 0},
    {"einline", follow_einline, YIELDS_TO_MACRO, 0},
    {0},
};
