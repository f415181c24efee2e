/* The arguments of a macro call, and their substitution into its lines. */
#pragma once

#include "asm68k/assembler.h"

enum { MAX_MACRO_ARGUMENTS = 35 /* \1 to \9, then \a to \z */, MAX_PUSHED_IDS = 100 };

typedef struct {
    const char *name;
    unsigned count;
    Word arguments[1 + MAX_MACRO_ARGUMENTS]; /* the first is the size, \0 */
    char text[];
} MacroCall;

typedef struct {
    Symbol *count, *selection; /* NARG and CARG */
    unsigned next_id;
    unsigned pushed_ids[MAX_PUSHED_IDS];
    unsigned pushed;
} MacroState;

/* For g_free. */
MacroCall *macro_call_new(const char *name, const Fields *fields);
/* `call` is NULL in a repeat outside macros, where only \@ and \<symbol> have a meaning. */
void macro_substitute(Assembler *as, MacroState *state, const MacroCall *call, unsigned id, const char *line,
                      GString *result);
