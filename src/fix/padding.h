/* The lines that `fix` writes to keep a span within a page. */
#pragma once

#include "fix/gaps.h"
#include "fix/spans.h"

typedef struct {
    Gap gap;
    unsigned bytes;
    /* If not 0, further padding that puts all below `later` back at its old place in the page. */
    Gap later;
    unsigned later_bytes;
} Padding;

/* Edits a copy of the version's revision: the padding, and an assertion for each of the spans. */
void padding_write(Revision *revision, const Program *program, const Padding *padding, const Span *spans,
                   unsigned count);
/* Takes out the padding that an earlier `fix` put in, and returns how many lines that was. */
unsigned padding_remove_all(Revision *revision);
