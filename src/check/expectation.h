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
} Expectation;

/* The expectations on these lines, in order, as an array of Expectation. A comment that begins with "rastertime:"
 * and cannot be understood is added to the report as a warning. */
GArray *expectations_read(const SourceLine *const *lines, size_t count, Report *report);

/* The instruction that an EXPECT_CYCLE speaks of. `at_start` is set if the comment has a line to itself, and so means
 * the start of the next instruction. If there is none, adds a warning to the report and returns NULL. */
const SourceLine *expectation_site(const Expectation *expectation, const Program *program, bool *at_start,
                                   Report *report);

/* A rate is also met within 2%, so that 60 stands for 59.92 and 25 for 24.96. */
bool expectation_holds(const Expectation *expectation, double measured);
/* "cycle", "lines" or "fps". */
const char *expectation_word(const Expectation *expectation);
/* "41-44" or "262". It lasts as long as the report. */
const char *expectation_range(const Expectation *expectation, Report *report);
