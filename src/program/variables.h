/* Decides which of a program's names are those of variables in the console's RAM. */
#pragma once

#include "program/trace.h"

typedef struct Variables Variables;

Variables *variables_new(Program *program, Trace *trace);
void variables_free(Variables *variables);

/* A label on space reserved in an uninitialised segment. */
void variables_reserve(Variables *variables, const Symbol *symbol);
/* Takes note of an equate or an instruction, the trace's entry in hand. */
void variables_observe(Variables *variables, const Entry *entry);
/* Gives the program its variables. */
void variables_finish(Variables *variables);
