/* The errors that an assembler or a linker finds in source lines, so that one run reports several. */
#pragma once

#include "base/failure.h"
#include "base/source_line.h"

typedef struct {
    GString *text;        /* lines in the form "file:line: error: message" */
    GHashTable *reported; /* so that a repeated line does not repeat its errors */
} LineErrors;

LineErrors *line_errors_new(void);
void line_errors_free(LineErrors *errors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineErrors, line_errors_free)

/* An error in one of our own headers is put at the user's line that led there. One in a macro is followed by the
 * calls. A line whose number is 0 stands for its whole file. */
void line_errors_add(LineErrors *errors, const SourceLine *line, const char *message);
/* Whether further errors would go unreported. */
bool line_errors_full(const LineErrors *errors);
void line_errors_forget(LineErrors *errors);
/* If there are any, sets a FAILURE_LOCATED and returns false. */
bool line_errors_check(const LineErrors *errors, GError **error);
