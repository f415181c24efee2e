#include "asm68k/assembler.h"
#include "asm68k/input.h"
#include "asm68k/segments.h"

#include <string.h>

enum { MAX_NESTING = 200 };

/* Shifts and bit operations bind tighter than arithmetic, unlike C's. */
static const uint8_t precedence[] = {
    [NODE_SHIFT_LEFT] = 10, [NODE_SHIFT_RIGHT] = 10, [NODE_AND] = 9,     [NODE_XOR] = 8,      [NODE_OR] = 7,
    [NODE_MULTIPLY] = 6,    [NODE_DIVIDE] = 6,       [NODE_MODULO] = 6,  [NODE_ADD] = 5,      [NODE_SUBTRACT] = 5,
    [NODE_LESS] = 4,        [NODE_GREATER] = 4,      [NODE_AT_MOST] = 4, [NODE_AT_LEAST] = 4, [NODE_EQUAL] = 3,
    [NODE_UNEQUAL] = 3,     [NODE_BOTH] = 2,         [NODE_EITHER] = 1,
};

/* The longer spellings come first. */
static const struct {
    char text[3];
    NodeKind kind;
} operators[] = {
    {"+", NODE_ADD},         {"-", NODE_SUBTRACT},     {"*", NODE_MULTIPLY}, {"//", NODE_MODULO},   {"/", NODE_DIVIDE},
    {"<<", NODE_SHIFT_LEFT}, {">>", NODE_SHIFT_RIGHT}, {"&&", NODE_BOTH},    {"&", NODE_AND},       {"||", NODE_EITHER},
    {"|", NODE_OR},          {"!=", NODE_UNEQUAL},     {"!", NODE_OR},       {"^", NODE_XOR},       {"~", NODE_XOR},
    {"%", NODE_MODULO},      {"<>", NODE_UNEQUAL},     {"<=", NODE_AT_MOST}, {">=", NODE_AT_LEAST}, {"<", NODE_LESS},
    {">", NODE_GREATER},     {"==", NODE_EQUAL},       {"=", NODE_EQUAL},
};

static Expression real_expression(Assembler *as, double real)
{
    return (Expression){arena_copy(as->scratch, &(Node){.kind = NODE_REAL, .real = real}, sizeof(Node)), 0};
}

static Expression combine_reals(Assembler *as, NodeKind kind, Expression left, Expression right)
{
    double a = expression_real(left), b = expression_real(right);
    bool is_constant = (!left.node || expression_is_real(left)) && (!right.node || expression_is_real(right));
    if (is_constant && (kind == NODE_ADD || kind == NODE_SUBTRACT))
        return real_expression(as, kind == NODE_ADD ? a + b : a - b);
    if (is_constant && (kind == NODE_MULTIPLY || (kind == NODE_DIVIDE && b != 0)))
        return real_expression(as, kind == NODE_MULTIPLY ? a * b : a / b);
    asm_error(as, "a floating-point number can only be added, subtracted, multiplied or divided, by a constant");
    return constant(0);
}

Expression expression_combine(Assembler *as, NodeKind kind, Expression left, Expression right)
{
    if (expression_is_real(left) || expression_is_real(right))
        return combine_reals(as, kind, left, right);
    if (!right.node && (!left.node || kind == NODE_ADD || kind == NODE_SUBTRACT))
        return (Expression){left.node, calculate(as, kind, left.number, right.number)};
    if (!left.node && kind == NODE_ADD)
        return (Expression){right.node, calculate(as, kind, left.number, right.number)};
    Node node = {.kind = kind, .operands = arena_copy(as->scratch, (Expression[]){left, right}, 2 * sizeof left)};
    return (Expression){arena_copy(as->scratch, &node, sizeof node), 0};
}

Expression expression_of(Assembler *as, Symbol *symbol)
{
    if (symbol->kind == SYMBOL_REGISTER)
        asm_error(as, "%s is a register, which cannot be part of an expression", symbol->name.word.text);
    bool is_equate = symbol->kind == SYMBOL_EQUATE;
    if (symbol->kind == SYMBOL_VARIABLE ||
        (is_equate && (!symbol->expression.node || expression_is_real(symbol->expression))))
        return symbol->expression;
    int32_t number;
    if (is_equate && evaluate_early(as, symbol->expression, &number))
        return constant(number);
    return (Expression){&symbol->node, 0};
}

bool scan_number(const char **cursor, uint64_t *number)
{
    const char *at = *cursor;
    unsigned base = *at == '$' ? 16 : *at == '%' ? 2 : *at == '@' ? 8 : 10;
    const char *first = at += base != 10;
    *number = 0;
    for (unsigned digit; (digit = (unsigned)g_ascii_xdigit_value(*at)) < base; at++)
        *number = *number * base + digit;
    if (at > first)
        *cursor = at;
    return at > first;
}

static bool continues_as_real(const char *at)
{
    return (at[0] == '.' && g_ascii_isdigit(at[1])) ||
           (g_ascii_tolower(at[0]) == 'e' && g_ascii_isdigit(at[at[1] == '-' || at[1] == '+' ? 2 : 1]));
}

/* number: digits | $hex | %binary | @octal | digits.digits[e[+|-]digits] */
static Expression number(Assembler *as, const char **cursor)
{
    const char *start = *cursor;
    uint64_t number;
    if (!scan_number(cursor, &number))
        asm_expected(as, "a number or a symbol", start);
    else if (g_ascii_isdigit(*start) && continues_as_real(*cursor))
        return real_expression(as, g_ascii_strtod(start, (char **)cursor));
    else if (number > UINT32_MAX)
        asm_warning(as, "%.*s is cut to 32 bits", WORD_ARGUMENTS(((Word){start, (unsigned)(*cursor - start)})));
    return constant((int32_t)number);
}

static Expression characters(Assembler *as, const char **cursor)
{
    g_string_truncate(as->bytes, 0);
    if (!scan_string(cursor, as->dialect & STRING_ESCAPES, as->bytes))
        asm_warning(as, "the string has no closing quote");
    if (as->bytes->len > 4)
        asm_error(as, "a string in an expression has at most 4 characters, and this has %zu", as->bytes->len);
    uint32_t code = 0;
    for (size_t i = 0; i < as->bytes->len; i++)
        code = code << 8 | (uint8_t)as->bytes->str[i];
    return constant((int32_t)code);
}

/* reference: name | name\local-name */
static Expression reference(Assembler *as, Word name, const char **cursor)
{
    if (name.text[0] == '_' && word_is(name, "__LINE__"))
        return constant((int32_t)this_line(as)->number);
    Symbol *symbol = symbol_mention(as, name);
    const char *after = *cursor;
    Word local = scan_character(&after, '\\') ? scan_name(&after) : (Word){0};
    if (local.length > 0) {
        *cursor = after;
        symbol = symbol_mention_local(as, symbol, local);
    }
    return expression_of(as, symbol);
}

static Expression binary(Assembler *as, const char **cursor, unsigned weakest);

/* primary: (expression) | [expression] | * | characters | reference | number */
static Expression primary(Assembler *as, const char **cursor)
{
    char first = **cursor;
    if (first == '(' || first == '[') {
        ++*cursor;
        Expression inner = binary(as, cursor, 1);
        if (!scan_character(cursor, first == '(' ? ')' : ']'))
            asm_expected(as, first == '(' ? "`)`" : "`]`", *cursor);
        return inner;
    }
    if (scan_character(cursor, '*'))
        return segment_here(as);
    if (is_quote(first))
        return characters(as, cursor);
    Word name = scan_name(cursor);
    return name.length > 0 ? reference(as, name, cursor) : number(as, cursor);
}

/* unary: (+ | - | ~ | !) unary | primary */
static Expression unary(Assembler *as, const char **cursor)
{
    Expression result = constant(0);
    if (++as->depth > MAX_NESTING)
        asm_error(as, "the expression is nested more than %d deep", MAX_NESTING);
    else if (scan_character(cursor, '+'))
        result = unary(as, cursor);
    else if (scan_character(cursor, '-'))
        result = expression_combine(as, NODE_SUBTRACT, constant(0), unary(as, cursor));
    else if (scan_character(cursor, '~'))
        result = expression_combine(as, NODE_XOR, unary(as, cursor), constant(-1));
    else if (scan_character(cursor, '!'))
        result = expression_combine(as, NODE_EQUAL, unary(as, cursor), constant(0));
    else
        result = primary(as, cursor);
    as->depth--;
    return result;
}

/* Passes an operator that binds at least as tightly as `weakest`. */
static bool scan_operator(const char **cursor, unsigned weakest, NodeKind *kind)
{
    const char *at = *cursor;
    if (*at == ',' || *at == '(' || *at == ')' || ends_field(at))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        const char *text = operators[i].text;
        if (text[0] != at[0] || (text[1] && text[1] != at[1]))
            continue;
        *kind = operators[i].kind;
        if (precedence[*kind] < weakest)
            return false;
        *cursor += strlen(text);
        return true;
    }
    return false;
}

/* binary: unary { operator unary } */
static Expression binary(Assembler *as, const char **cursor, unsigned weakest)
{
    Expression left = unary(as, cursor);
    for (NodeKind kind; !as->line_failed && scan_operator(cursor, weakest, &kind);)
        left = expression_combine(as, kind, left, binary(as, cursor, precedence[kind] + 1U));
    return left;
}

Expression parse_expression(Assembler *as, const char **cursor)
{
    Expression expression = binary(as, cursor, 1);
    return as->line_failed ? constant(0) : expression;
}

int32_t parse_condition(Assembler *as, const char **cursor)
{
    return value_number(as, evaluate_offsets(as, parse_expression(as, cursor)));
}

int32_t parse_constant(Assembler *as, const char **cursor)
{
    Expression expression = parse_expression(as, cursor);
    Value value = evaluate_offsets(as, expression);
    if (value.from_labels && value_is_absolute(value)) {
        Quantity assertion = {.value = expression_combine(as, NODE_EQUAL, expression, constant(value.number)),
                              .message = "this needs its value at once, but that depends on the size of an "
                                         "instruction or a block above, which is not known until later"};
        segment_add_quantity(as, ITEM_ASSERTION, 0, assertion);
    }
    return value_number(as, value);
}
