/* Expressions and the symbols in them. Arithmetic is signed and 32 bits wide. */
#pragma once

#include "asm68k/names.h"
#include "link/object.h"

typedef struct Assembler Assembler;
typedef struct Node Node;
typedef struct Segment Segment;
typedef struct Symbol Symbol;

/* node + number. What is constant when it is read is folded at once, and has no node. */
typedef struct {
    const Node *node;
    int32_t number;
} Expression;

typedef enum {
    NODE_SYMBOL,
    NODE_REAL,
    NODE_SHIFT_LEFT,
    NODE_SHIFT_RIGHT,
    NODE_AND,
    NODE_XOR,
    NODE_OR,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_MODULO,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_LESS,
    NODE_GREATER,
    NODE_AT_MOST,
    NODE_AT_LEAST,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_BOTH,
    NODE_EITHER,
    NODE_FROM_BASE, /* for BASEREG: a subtraction, unless the first operand turns out to be a plain number */
} NodeKind;

struct Node {
    NodeKind kind;
    union {
        Symbol *symbol;
        double real;
        const Expression *operands; /* two */
    };
};

/* number + base - minus, where a base is the start of a section or a symbol that this source does not define. */
typedef struct {
    const Symbol *base, *minus;
    const Segment *origin; /* for a label under ORG, which has no base: where it is */
    int32_t number;
    bool from_labels; /* so it may change as instructions find their sizes */
} Value;

typedef enum { SYMBOL_UNDEFINED, SYMBOL_LABEL, SYMBOL_EQUATE, SYMBOL_VARIABLE /* SET */, SYMBOL_REGISTER } SymbolKind;

struct Symbol { /* NOLINT(clang-analyzer-optin.performance.Padding): in reading order */
    Name name;  /* empty for `*` */
    SymbolKind kind;
    Binding binding;
    Node node;
    const SourceLine *line; /* of its definition */
    int32_t import;         /* 1 + its index among the object's symbols, once a fixup needs it there */
    bool is_register_list;
    bool evaluating;
    bool absolute; /* a label under ORG or OFFSET */
    bool local;    /* a label that names no routine */
    union {
        struct {
            Segment *segment;
            uint32_t offset, address;
            unsigned pass; /* in which it was last placed */
        };
        struct {
            Expression expression; /* a register's is its number, with A0 as 8 */
            Value cached;
            uint64_t cached_in; /* which evaluation */
        };
    };
};

static inline Expression constant(int32_t number)
{
    return (Expression){NULL, number};
}

static inline bool value_is_absolute(Value value)
{
    return !value.base && !value.minus;
}

static inline bool expression_is_real(Expression expression)
{
    return expression.node && expression.node->kind == NODE_REAL;
}

static inline double expression_real(Expression expression)
{
    const Node *node = expression.node;
    return node && node->kind == NODE_REAL ? node->real : expression.number;
}

/* After an error it gives 0. */
Expression parse_expression(Assembler *as, const char **cursor);
/* For what must be known when its line is read. A label counts as its offset so far, and it is an error if the value
 * is another once sizes are final. */
int32_t parse_constant(Assembler *as, const char **cursor);
/* The same without that error, since vasm too decides a condition by the sizes so far. */
int32_t parse_condition(Assembler *as, const char **cursor);
/* A number of up to 64 bits, if the cursor is at one. */
bool scan_number(const char **cursor, uint64_t *number);
Expression expression_combine(Assembler *as, NodeKind kind, Expression left, Expression right);
/* What the symbol stands for at this point of the source. */
Expression expression_of(Assembler *as, Symbol *symbol);

/* Errors are reported only once sizes are final. Until then what cannot be worked out has a base. */
Value evaluate(Assembler *as, Expression expression);
/* The same, with each label as its offset in its section. */
Value evaluate_offsets(Assembler *as, Expression expression);
/* Whether it is constant by now, at little cost to find out. */
bool evaluate_early(Assembler *as, Expression expression, int32_t *number);
/* Reports an error unless the value is absolute. */
int32_t value_number(Assembler *as, Value value);
int32_t calculate(Assembler *as, NodeKind kind, int32_t left, int32_t right);

Symbol *symbol_new(Assembler *as, Word name, const void *scope);
/* NULL if the source has not mentioned it. */
Symbol *symbol_find(Assembler *as, Word name);
Symbol *symbol_mention(Assembler *as, Word name);
/* The local `name` that follows the label `owner`. */
Symbol *symbol_mention_local(Assembler *as, const Symbol *owner, Word name);
/* NULL, after an error, if it has a definition. */
Symbol *symbol_define(Assembler *as, Word name, SymbolKind kind);
void symbol_assign(Assembler *as, Symbol *symbol, Expression expression);
/* One of the assembler's own variables. */
Symbol *symbol_internal(Assembler *as, const char *name, int32_t number);
bool name_is_local(Word name);
/* Once the source is read: a defined symbol that differs from this one only in letter case, or NULL. */
const Symbol *symbol_in_other_case(Assembler *as, const Symbol *symbol);
