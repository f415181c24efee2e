/* Puts what is not proved before the machine, and writes the findings. */
#pragma once

#include "prove/judge.h"
#include "prove/trials.h"

void report_doubts(const Judge *judge, const Analysis *hopeful);
void report_limit(const Judge *judge, const char *message);
/* A warning, with the annotation that would settle it. */
void report_unknown(const Judge *judge, const Claim *claim);

/* Marks the claims that a run violates, finishes the report, and lowers the verdict to the worst. */
void confirm(const Judge *judge, Trials *trials, Proof *proof);
