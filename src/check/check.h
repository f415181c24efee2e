/* Runs a program and finds its timing faults. */
#pragma once

#include "check/report.h"
#include "machine/input_script.h"
#include "target/target.h"

#include <stdatomic.h>

/* One more rule, which sees the run after the others and finds no fault. With it, findings keep their Evidence. */
typedef struct {
    const struct Rule *atari;
    const struct AmigaRule *amiga;
    void *state;
} Onlooker;

typedef struct {
    unsigned frames;
    const InputScript *input;
    /* If not NULL, called with the number of frames run since the last call. */
    void (*progress)(void *context, unsigned frames);
    void *progress_context;
    /* If not NULL, another thread may set it to end the run early. */
    const atomic_bool *abandoned;
    const Onlooker *onlooker; /* may be NULL */
    const char *last_rule;    /* if not NULL, the rules that come after this one need not judge */
} CheckOptions;

static inline bool check_is_abandoned(const CheckOptions *options)
{
    return options->abandoned && *options->abandoned;
}

/* The report refers to the target and the input script, which must outlive it. */
Report *check_target(const Target *target, const CheckOptions *options);
