/* What the source's own packing of blocks into pages will come to. */
#pragma once

#include "title/draft.h"

typedef struct {
    unsigned bytes, padding;
    unsigned pages; /* that it touches */
} Packing;

/* Puts the blocks, which have been measured, in the order that they are tried: by kind, and tables and kernels from the
 * largest, which leaves the small ones to fill gaps. */
void packing_sort(Draft *draft);
Packing packing_at(const Draft *draft, unsigned address);
