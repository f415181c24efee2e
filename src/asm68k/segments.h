/* Adding items to the section in hand, as the source is read. */
#pragma once

#include "asm68k/assembler.h"

/* Finds or makes a section. Those of one name and different kinds are separate. */
Segment *segment_named(Assembler *as, const char *name, HunkKind kind);
/* One that no name leads to. */
Segment *segment_new(Assembler *as, const char *name, HunkKind kind);
void segment_free(void *segment);
/* Before any SECTION line, this opens the one named CODE. */
Segment *segment_current(Assembler *as);

/* Gives the item its offset, and its size as far as that can be told yet. */
void segment_add(Assembler *as, Item item);
void segment_add_bytes(Assembler *as, const void *bytes, size_t size);
void segment_add_quantity(Assembler *as, ItemKind kind, unsigned width, Quantity quantity);
/* Pads with a zero if the offset is odd. */
void segment_make_even(Assembler *as);
void segment_add_label(Assembler *as, Symbol *label);
/* The value of `*`. */
Expression segment_here(Assembler *as);
/* Fails if the program would no longer fit in a 68000's memory. */
bool segment_has_room(Assembler *as, uint64_t more_bytes);
