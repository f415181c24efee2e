/* Rewrites the word and long accesses that may be at an odd address, where a 68000 takes an address error.
 *
 * gcc for Linux assumes a 68020 and makes them for packed fields and in copies of byte-aligned structs, whatever its
 * options. Such an operand goes through a temporary on the stack, a byte at a time. No register is needed, so the code
 * around it is as gcc made it. */
#pragma once

#include "program/c/rtl_alignment.h"

#include <glib.h>

typedef struct {
    GString *output;
    GHashTable *even_symbols;
    unsigned labels; /* made so far */
} OddAccesses;

/* Appends the instruction `lines[0]`, or code with the same effect. The lines after it tell whether its flags matter.
 * False if it is of a form that cannot be made safe. */
bool odd_access_append(OddAccesses *accesses, char *const *lines, const RtlInsn *insn);
