/* Runs of bytes that must lie within one page, and do not. */
#pragma once

#include "fix/mentions.h"

typedef struct {
    const SourceLine *culprit;   /* the branch or the read; for a mere risk to a table, its first line */
    const Symbol *table;         /* NULL for a branch */
    const SourceLine *table_end; /* its last line, if the span ends with that */
    uint32_t offset;             /* of a byte that padding must move */
    uint16_t address;            /* of that byte */
    uint16_t first, last;
    bool is_branch;
} Span;

/* Those behind the page crossings that `check` reports, as an array of Span by rising offset. */
GArray *spans_at_fault(const Version *version, const Survey *survey);
/* Those that an edit has brought across a page where the run cannot show whether that does harm: counted branches
 * and delay loops that were not taken, and tables that are reached through pointers. */
GArray *spans_at_risk(const Version *version, const Version *original, const Survey *survey, const Mentions *mentions);

/* Why the program may no longer work now that its bytes have moved, whatever the run shows; or NULL. */
char *layout_objection(const Version *version, const Version *original, const Mentions *mentions);
