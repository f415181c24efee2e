/* An author's stated intent, on either machine:
 *
 *     sta GRP0    ; rastertime: expect cycle 41-44
 *                 ; rastertime: expect lines 262, fps 60 */
#pragma once

#include "check/report.h"

#define EXPECTATION_RULE_NAME "expectation"

typedef enum {
    EXPECT_CYCLE, /* where in the scanline the instruction on this line ends; for a macro call, its last instruction */
    EXPECT_LINES, /* scanlines in each frame, once start-up is over */
    EXPECT_FPS,   /* passes of the main loop in a second */
} ExpectationKind;

typedef struct {
    ExpectationKind kind;
    double least, most; /* both included; whole numbers, unless the kind is EXPECT_FPS */
    const SourceLine *line;
    /* EXPECT_CYCLE, from expectations_of: */
    const SourceLine *instruction;
    bool at_start; /* the comment has a line to itself, and so means the start of the next instruction */
} Expectation;

/* The expectations on these lines, in order, as an array of Expectation. A comment that begins with "rastertime:"
 * and cannot be understood is added to the report as a warning. */
GArray *expectations_read(const SourceLine *const *lines, size_t count, Report *report);

/* Those of a whole program. One of a cycle that belongs to no instruction is left out, with a warning. */
GArray *expectations_of(const Program *program, Report *report);
/* That warning. On the Amiga, data gets it only if it turns out not to run. */
void expectation_warn_of_data(const Expectation *expectation, Report *report);

/* A rate is also met within 2%, so that 60 stands for 59.92 and 25 for 24.96. */
bool expectation_holds(const Expectation *expectation, double measured);
/* "cycle", "lines" or "fps". */
const char *expectation_word(const Expectation *expectation);
/* "41-44" or "262". It lasts as long as the report. */
const char *expectation_range(const Expectation *expectation, Report *report);
