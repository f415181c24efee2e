/* Tables of things that are found by name, in one letter case or in any. */
#pragma once

#include "asm68k/scan.h"

/* The first member of whatever is in a table. */
typedef struct {
    Word word;
    const void *scope; /* tells apart local names that are spelt alike; NULL for others */
    bool any_case;     /* set in a name that is being looked for */
} Name;

GHashTable *names_new(void);
void *names_find(GHashTable *names, Word word, const void *scope, bool any_case);
