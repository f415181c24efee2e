/* The 2600's checker: one watched run in which each rule collects suspects, then each rule's verdicts.
 *
 * Rules judge in a fixed order, causes before effects. A rule that confirms a fault repairs it for all later replays,
 * so that what followed from it shows no damage of its own. */
#pragma once

#include "check/atari/suspects.h"

typedef struct {
    const Target *target;
    Report *report;
    unsigned frames;
    size_t sites;

    /* During the run. */
    Player *actual;
    Moment *field_start, *previous_start;
    bool restarting; /* the RESET switch is held, or the program has gone back to its start */
    bool steady;     /* start-up is over, and the field began at a VSYNC */

    /* After it. */
    Moment *power_on;
    unsigned first_steady_frame;
    bool crashed;    /* it made next to no frames, and ran what is not known to be its code */
    int usual_lines; /* of most steady fields; 0 if there were none */
    uint8_t *stayed_in_page;
    Player *bent;
    uint16_t *repairs;      /* the Bend for each site that undoes the faults found so far; `actual` runs with these */
    uint16_t *bends;        /* those, and the ones on trial; `bent` runs with these */
    unsigned replay_budget; /* fields */
} Checker;

typedef struct Rule {
    const char *name;
    size_t state_size; /* its state starts as zeros, and begins with its Suspects */
    unsigned kinds;    /* the set of EventKind that it wants */
    void (*observe)(Checker *checker, void *state, const Event *event);
    void (*end_field)(Checker *checker, void *state); /* may be NULL */
    void (*judge)(Checker *checker, void *state);
    void (*clear)(void *state); /* may be NULL */
} Rule;

#define KIND(name) (1U << EVENT_##name)

extern const Rule STRAY_ACCESS_RULE, PAGE_CROSS_RULE, LINE_OVERRUN_RULE, TIMER_OVERRUN_RULE, FRAME_LENGTH_RULE,
    PAL_ODD_LINES_RULE, VSYNC_LENGTH_RULE, HMOVE_WINDOW_RULE, LATE_WRITE_RULE, UNDRIVEN_READ_RULE, MISSING_HASH_RULE,
    UNINITIALISED_RULE, START_BANK_RULE, STACK_COLLISION_RULE, CPU_JAM_RULE, EXPECTATION_RULE, CYCLE_COMMENT_RULE;

/* An event of the field in hand, to be replayed from that field's start. */
static inline Example example_now(const Checker *checker, const Event *event, int weight)
{
    return (Example){checker->field_start, *event, checker->actual->frame, weight};
}

/* Counts the event against the suspect at its site, and returns that suspect, or NULL. */
Suspect *sight(Checker *checker, Suspects *suspects, const Event *event, uint32_t key, uint32_t kind, int weight);

/* Adds a finding at the example's event. */
Finding *accuse(Checker *checker, const Rule *rule, Severity severity, const Example *example, uint64_t count,
                const char *format, ...) G_GNUC_PRINTF(6, 7);
