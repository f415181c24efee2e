/* The lines to assemble: those of the source, and of the includes, macros and repeats that it opens. */
#pragma once

#include "asm68k/assembler.h"
#include "asm68k/macro.h"

/* A stretch of a file. */
typedef struct {
    struct OpenFile *file;
    unsigned first, end; /* indexes of lines */
} Passage;

Input *input_new(Assembler *as);
void input_free(Input *input);
/* The next line, with a macro's arguments put in; NULL at the end. It lasts until the next call. */
const char *input_next(Assembler *as);
/* Whether the line in hand has a comment that speaks to the checker. */
bool input_is_annotated(const Assembler *as);

/* NULL after an error. */
SourceFile *input_find(Assembler *as, const char *name);
void input_add_folder(Assembler *as, const char *folder);
void input_open(Assembler *as, SourceFile *file);

/* Passes the lines up to the `closer` that matches the line in hand, and gives them. */
bool input_take_passage(Assembler *as, const char *opener, const char *closer, Passage *passage);
/* `counter` is a variable to count the turns in, or NULL. */
void input_repeat(Assembler *as, Passage passage, int32_t times, Symbol *counter);
/* Takes over the call. */
void input_expand(Assembler *as, Passage body, MacroCall *call);
/* The call whose lines are being read, or NULL. */
const MacroCall *input_call(const Assembler *as);
/* Whether the line in hand is in a macro or a repeat. */
bool input_is_expanding(const Assembler *as);
void input_leave_macro(Assembler *as);
