/* Runs of `check` that look for a violation of what is not proved. */
#pragma once

#include "prove/prove.h"

typedef struct {
    const Target *target;
    const ProveOptions *options;
    GPtrArray *inputs;    /* of InputScript: the one given, or else several that get most games going */
    Report **reports;     /* one for each input; NULL until it has run */
    atomic_bool needless; /* once this is set, runs end early, and their reports mean nothing */
} Trials;

void trials_init(Trials *trials, const Target *target, const ProveOptions *options);
void trials_clear(Trials *trials);

/* Different ones may run at once. */
void trials_run(Trials *trials, unsigned number);
/* After all have run: plays the game too, if the options ask for that. */
void trials_explore(Trials *trials);
/* The errors of timing that they have found, each once. The reports still own them. */
GPtrArray *trials_violations(Trials *trials);
