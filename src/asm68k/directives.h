/* The directives. Each file of them has a table that ends with an empty row. */
#pragma once

#include "asm68k/assembler.h"

typedef enum {
    TAKES_LABEL = 1 << 0, /* it defines the label itself */
    NEEDS_LABEL = 1 << 1 | TAKES_LABEL,
    CONDITIONAL = 1 << 2,     /* it is followed even in lines that are skipped */
    KEEPS_SPACES = 1 << 3,    /* its operands are text, whatever -spaces says */
    YIELDS_TO_MACRO = 1 << 4, /* not every assembler has it, so a source may use the name for a macro */
} DirectiveTrait;

typedef struct Directive Directive;

typedef struct {
    Fields fields;
    const char *cursor; /* in the operands */
    int variant;        /* the directive's */
} Statement;

struct Directive {
    const char *name;
    void (*follow)(Assembler *as, Statement *statement);
    unsigned traits;
    int variant;
};

extern const Directive control_directives[], data_directives[], section_directives[], symbol_directives[];

/* Makes the table of instructions and directives. */
GHashTable *keywords_new(Arena *arena);
bool keyword_is_reserved(const Assembler *as, Word name);
void statement_assemble(Assembler *as, const char *line);
/* The same for what follows IIF. */
void statement_dispatch(Assembler *as, const Fields *fields);
/* Defines the statement's label, if it has one, at the offset in hand. */
void statement_place_label(Assembler *as, const Fields *fields);
/* The bytes that a size stands for: a word if there is none. */
unsigned statement_width(Assembler *as, const Fields *fields);

/* Calls the macro of this name. Returns false if there is none. */
bool macro_try_call(Assembler *as, const Fields *fields);
bool macro_exists(const Assembler *as, Word name);
bool conditionals_skip(const Assembler *as);
