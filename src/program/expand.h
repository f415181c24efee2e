/* Finds, before dasm runs, the files that macros could name through their arguments.
 *
 * Arguments are substituted as text, so every line that a call can produce is known without evaluating
 * anything. Both arms of each IF are followed. */
#pragma once

#include "program/statement.h"

typedef struct Expander Expander;

typedef struct {
    Op op;          /* OP_INCLUDE, OP_INCBIN or OP_INCDIR; if disguised, OP_MAC and OP_LIST too */
    bool disguised; /* the directive itself, and not only its operand, came from an argument */
    const char *operand;
    const char *file; /* of the outermost call */
    unsigned number;
} FileUse;

Expander *expander_new(void);
void expander_free(Expander *expander);

/* Takes note of a line outside any macro (`macro` is NULL) or in one. `file` must outlive the expander. */
void expander_add(Expander *expander, const char *macro, const char *code, const Statement *statement, const char *file,
                  unsigned number);
/* An array of FileUse, valid until the next call. NULL if the macros expand beyond reason. */
const GArray *expander_file_uses(Expander *expander);

/* Whether dasm will put an argument in place of some of the text between `start` and `end`. */
bool has_argument(const char *start, const char *end);
