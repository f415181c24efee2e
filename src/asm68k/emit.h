/* Turns the items, once their sizes are final, into an object. */
#pragma once

#include "asm68k/assembler.h"

void emit_object(Assembler *as);

/* A place for a value within an item. */
typedef struct {
    const char *what; /* for messages */
    uint32_t at;      /* its offset in the section */
    uint8_t width;
    bool is_signed; /* else either a signed or an unsigned number may fit */
    bool checked;
    bool is_short_branch;
    FixupKind kind;
} Slot;

/* The bits for the slot. When emitting, it reports a value that does not fit, or adds the fixup that it needs. */
uint32_t slot_fill(Assembler *as, const Slot *slot, Value value);
