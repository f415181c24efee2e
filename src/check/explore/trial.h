/* A game put before the rules, and cutting it down to what one finding needs. */
#pragma once

#include "base/parallel.h"
#include "check/check.h"
#include "check/explore/route.h"

/* What `check --input SPEC` says, for the SPEC of a route. */
typedef struct {
    Route *route;
    InputScript *input;
    Report *report;
} Verdict;

/* Takes the route. The run lasts a little past `last_frame`, and never less than `options->frames`. */
Verdict verdict_new(const Target *target, const CheckOptions *options, Route *route, unsigned last_frame);
void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

/* The finding of the report that has the same cause, or NULL. */
Finding *find_twin(const Report *report, const Finding *finding);

/* A verdict on a simpler route, with a twin of the finding that is as severe. Its report is NULL if none was found in
 * `budget_frames` of trials. */
Verdict minimise(const Target *target, const CheckOptions *options, const Route *route, const Finding *finding,
                 unsigned budget_frames, Cores *cores);
