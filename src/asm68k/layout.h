/* Gives every item its size and offset. */
#pragma once

#include "asm68k/assembler.h"

/* The size of an item at the offset in hand, by the labels as they now are. Places a label, and follows an ORG. */
uint32_t layout_item(Assembler *as, const Item *item);
/* Makes this the segment in hand, at its start. */
void layout_rewind(Assembler *as, Segment *segment);
/* Passes over all items until none changes. */
void layout_settle(Assembler *as);
