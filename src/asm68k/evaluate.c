#include "asm68k/assembler.h"

enum { MAX_DEPTH = 1000, EARLY_DEPTH = 8 };

typedef struct {
    Assembler *as;
    unsigned depth_left;
    bool offsets; /* a label is its offset in its section */
} Evaluation;

static int32_t truth(bool holds)
{
    return holds ? -1 : 0;
}

static int32_t divide(Assembler *as, NodeKind kind, int64_t left, int64_t right)
{
    if (right == 0)
        return asm_error(as, "division by zero");
    return (int32_t)(kind == NODE_DIVIDE ? left / right : left % right);
}

int32_t calculate(Assembler *as, NodeKind kind, int32_t left, int32_t right)
{
    enum { BITS = 32 };
    uint32_t a = (uint32_t)left, b = (uint32_t)right;
    switch (kind) {
    case NODE_SHIFT_LEFT: return b < BITS ? (int32_t)(a << b) : 0;
    case NODE_SHIFT_RIGHT:
        if (as->dialect & MODE_DEVPAC)
            return b < BITS ? (int32_t)(a >> b) : 0;
        return left >> MIN(b, BITS - 1);
    case NODE_AND: return left & right;
    case NODE_XOR: return left ^ right;
    case NODE_OR: return left | right;
    case NODE_MULTIPLY: return (int32_t)(a * b);
    case NODE_DIVIDE:
    case NODE_MODULO: return divide(as, kind, left, right);
    case NODE_ADD: return (int32_t)(a + b);
    case NODE_SUBTRACT: return (int32_t)(a - b);
    case NODE_LESS: return truth(left < right);
    case NODE_GREATER: return truth(left > right);
    case NODE_AT_MOST: return truth(left <= right);
    case NODE_AT_LEAST: return truth(left >= right);
    case NODE_EQUAL: return truth(left == right);
    case NODE_UNEQUAL: return truth(left != right);
    case NODE_BOTH: return truth(left && right);
    default: return truth(left || right);
    }
}

static Value unknown(Assembler *as, const char *cause)
{
    if (as->stage == STAGE_EMITTING)
        asm_error(as, "%s", cause);
    return (Value){.base = &as->unknown, .from_labels = true};
}

static const Symbol *undefined_in(Value value)
{
    if (value.base && value.base->kind == SYMBOL_UNDEFINED)
        return value.base;
    return value.minus && value.minus->kind == SYMBOL_UNDEFINED ? value.minus : NULL;
}

static void report_undefined(Assembler *as, const Symbol *symbol)
{
    const char *name = symbol->name.word.text;
    if (as->stage == STAGE_READING)
        asm_error(as, "%s is not defined above this line, which needs its value at once", name);
    else if (symbol->binding != BINDING_PRIVATE)
        asm_error(as, "%s is imported, so it can only be used as it is or with a number added", name);
    else if (symbol_in_other_case(as, symbol))
        asm_error(as, "%s is not defined, but %s is (--vasm=-nocase or -asmone ignores letter case)", name,
                  symbol_in_other_case(as, symbol)->name.word.text);
    else
        asm_error(as, "%s is not defined%s", name,
                  symbol->name.scope ? " between the global labels around this line" : "");
}

/* A value that has no base, or just one, cannot be made from these. */
static Value misuse(Assembler *as, Value left, Value right)
{
    const Symbol *undefined = undefined_in(left) ? undefined_in(left) : undefined_in(right);
    if (undefined && as->stage == STAGE_READING)
        return (Value){.base = undefined, .minus = &as->unknown, .from_labels = true};
    if (undefined && as->stage == STAGE_EMITTING)
        report_undefined(as, undefined);
    return unknown(as, "an address is not known until the program is loaded, so only a number can be added to it, or "
                       "a label of its own section subtracted");
}

static void cancel(const Symbol **plus, const Symbol **minus)
{
    if (*plus == *minus)
        *plus = *minus = NULL;
}

static Value add(Assembler *as, Value left, Value right)
{
    cancel(&left.base, &right.minus);
    cancel(&right.base, &left.minus);
    if ((left.base && right.base) || (left.minus && right.minus))
        return misuse(as, left, right);
    return (Value){.base = left.base ? left.base : right.base,
                   .minus = left.minus ? left.minus : right.minus,
                   .origin = left.origin && right.origin ? NULL
                             : left.origin               ? left.origin
                                                         : right.origin,
                   .number = calculate(as, NODE_ADD, left.number, right.number),
                   .from_labels = left.from_labels || right.from_labels};
}

static Value operate(Assembler *as, NodeKind kind, Value left, Value right)
{
    if (left.base == &as->unknown || right.base == &as->unknown)
        return (Value){.base = &as->unknown, .from_labels = true};
    if (kind == NODE_FROM_BASE)
        return value_is_absolute(left) && !value_is_absolute(right) ? left : operate(as, NODE_SUBTRACT, left, right);
    if (kind == NODE_ADD)
        return add(as, left, right);
    if (kind == NODE_SUBTRACT && !undefined_in(right))
        return add(
            as, left,
            (Value){right.minus, right.base, right.origin, calculate(as, kind, 0, right.number), right.from_labels});
    bool compares = kind >= NODE_LESS && kind <= NODE_UNEQUAL;
    if (compares && !undefined_in(left))
        cancel(&left.base, &right.base);
    if (!value_is_absolute(left) || !value_is_absolute(right))
        return misuse(as, left, right);
    if ((kind == NODE_DIVIDE || kind == NODE_MODULO) && right.number == 0)
        return unknown(as, "division by zero");
    return (Value){.number = calculate(as, kind, left.number, right.number),
                   .from_labels = left.from_labels || right.from_labels};
}

static Value label_value(const Evaluation *evaluation, const Symbol *label)
{
    Value value = {.number = (int32_t)label->address, .from_labels = true};
    /* A label that this pass has yet to reach has moved as far as the item in hand. */
    if (label->segment == evaluation->as->segment && label->pass != evaluation->as->pass &&
        label->address - label->offset == label->segment->bias)
        value.number = calculate(evaluation->as, NODE_ADD, value.number, label->segment->shift);
    if (label->absolute)
        value.origin = label->segment;
    else if (!evaluation->offsets)
        value.base = &label->segment->start;
    return value;
}

static Value expression_value(Evaluation *evaluation, Expression expression);

static Value equate_value(Evaluation *evaluation, Symbol *symbol)
{
    Assembler *as = evaluation->as;
    if (symbol->cached_in == as->evaluations)
        return symbol->cached;
    if (symbol->evaluating) {
        if (as->stage == STAGE_EMITTING)
            asm_error(as, "%s is defined in terms of itself", symbol->name.word.text);
        return (Value){.base = &as->unknown, .from_labels = true};
    }
    symbol->evaluating = true;
    symbol->cached = expression_value(evaluation, symbol->expression);
    symbol->evaluating = false;
    symbol->cached_in = as->evaluations;
    if (as->stage != STAGE_READING && !symbol->cached.from_labels && value_is_absolute(symbol->cached))
        symbol->expression = constant(symbol->cached.number);
    return symbol->cached;
}

static Value node_value(Evaluation *evaluation, const Node *node)
{
    Assembler *as = evaluation->as;
    if (node->kind == NODE_REAL)
        return unknown(as, "a floating-point number cannot be used here");
    if (node->kind != NODE_SYMBOL) {
        Value left = expression_value(evaluation, node->operands[0]);
        return operate(as, node->kind, left, expression_value(evaluation, node->operands[1]));
    }
    switch (node->symbol->kind) {
    case SYMBOL_UNDEFINED: return (Value){.base = node->symbol};
    case SYMBOL_LABEL: return label_value(evaluation, node->symbol);
    case SYMBOL_REGISTER: return unknown(as, "a register's name must be defined above its first use");
    default: return equate_value(evaluation, node->symbol);
    }
}

static Value expression_value(Evaluation *evaluation, Expression expression)
{
    if (!expression.node)
        return (Value){.number = expression.number};
    if (evaluation->depth_left == 0)
        return unknown(evaluation->as, "the expression depends on a chain of more than 1000 operations and symbols");
    evaluation->depth_left--;
    Value value = node_value(evaluation, expression.node);
    evaluation->depth_left++;
    value.number = (int32_t)((uint32_t)value.number + (uint32_t)expression.number);
    return value;
}

Value evaluate(Assembler *as, Expression expression)
{
    as->evaluations++;
    return expression_value(&(Evaluation){as, MAX_DEPTH, false}, expression);
}

Value evaluate_offsets(Assembler *as, Expression expression)
{
    as->evaluations++;
    return expression_value(&(Evaluation){as, MAX_DEPTH, true}, expression);
}

bool evaluate_early(Assembler *as, Expression expression, int32_t *number)
{
    as->evaluations++;
    Value value = expression_value(&(Evaluation){as, EARLY_DEPTH, false}, expression);
    *number = value.number;
    return value_is_absolute(value) && !value.from_labels;
}

int32_t value_number(Assembler *as, Value value)
{
    if (value_is_absolute(value))
        return value.number;
    if (undefined_in(value))
        report_undefined(as, undefined_in(value));
    return asm_error(as, value.base == &as->unknown ? "this needs a whole number that is known by now"
                                                    : "this needs a number, not an address");
}
