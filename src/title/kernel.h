/* The code that races the beam: 48 pixels from two players, rewritten in mid-line. */
#pragma once

#include "title/draft.h"
#include "title/spec.h"

/* A kernel is called in one line, places the players in the next, waits out a third, and draws from the fourth.
 * It returns by cycle 23 of the line after its last row. */
enum { KERNEL_LEAD_LINES = 3 };

typedef struct {
    unsigned left, height;
    const char *columns[STRIP_COLUMNS]; /* labels */
    Colouring colouring;
    const char *colour; /* COLOUR_LINES: the table's label. COLOUR_FIXED: the value */
    uint8_t background;
} Strip;

void kernel_strip(Draft *draft, const char *name, const char *comment, const Strip *strip);
/* TitleDrawCells, which draws TITLE_TEXT_ROWS rows through the pointers at TitleCells, in the colour already set. */
void kernel_cells(Draft *draft, unsigned left);
