/* Plays a game without being told how, and puts what it reaches before the rules. */
#pragma once

#include "base/parallel.h"
#include "check/check.h"

typedef struct {
    unsigned seconds; /* 0 for the fixed amount of work */
    Cores *cores;
    /* If not NULL, called from the caller's thread with the frames played since the last call. */
    void (*progress)(void *context, unsigned frames);
    void *progress_context;
} ExploreOptions;

/* `report` is of the run without input, with these `options`. Adds the findings that it lacks, and the summary. */
void explore(const Target *target, const CheckOptions *options, const ExploreOptions *how, Report *report);
