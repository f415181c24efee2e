/* The Amiga's checker: one watched run in which each rule collects suspects, then each rule's verdicts, causes before
 * effects. Last, it looks for a way to make the program exit. */
#pragma once

#include "check/amiga/timeline.h"
#include "check/report.h"

typedef struct Passes Passes;

typedef struct {
    const Target *target;
    Report *report;
    WaitMap *map;
    Playing playing;
    Timeline *timeline;
    Passes *passes;
    GArray *expectations;
    Runner *actual;
    Runner *plain, *bent; /* for replays; see replay.h */
    Screen *screens;
    unsigned replay_budget; /* frames */

    /* Errors so far whose effects other rules would find again. */
    Finding *lost_frames;
    Finding *havoc; /* the copper or the blitter runs wild, after which anything may happen */
    bool crashed;
} AmigaChecker;

/* What a rule counts against one suspect. It begins the rule's own record. */
typedef struct {
    uint64_t key, count;
    unsigned frames; /* in which it was seen */
    Instant first;
    unsigned last_frame;
} Tally;

typedef struct AmigaRule {
    const char *name;
    size_t state_size; /* its state starts as zeros, and begins with a GPtrArray of tallies */
    unsigned kinds;    /* the set of HeardKind that it wants */
    void (*hear)(AmigaChecker *checker, void *state, const Heard *heard);
    void (*judge)(AmigaChecker *checker, void *state);
} AmigaRule;

#define HEARS(name) (1U << HEARD_##name)

extern const AmigaRule NOT_CHIP_RAM_RULE, COPPER_NO_END_RULE, BLITTER_BUSY_RULE, TORN_BEAM_READ_RULE, LOOP_RATE_RULE,
    MISSED_LINE_RULE, FRAME_OVERRUN_RULE, STALE_POINTER_RULE, ODD_ADDRESS_RULE, SPIN_RULE, AMIGA_EXPECTATION_RULE;

/* Each judges a runner whose program has ended. */
void judge_crash(AmigaChecker *checker, const Runner *ended);
void judge_exit(AmigaChecker *checker, const Runner *ended);
/* Presses what programs usually exit on, and judges the first ending that it brings about. */
void try_to_exit(AmigaChecker *checker);
/* Before the run. */
void expectations_set_breakpoints(AmigaChecker *checker, GHashTable *breakpoints);

/* The tally with this key, or NULL. */
void *tally_find(const GPtrArray *tallies, uint64_t key);
/* Counts a sighting, and returns its record of `size` bytes, which begins as zeros. NULL once there are more suspects
 * than a working program has. */
void *tally_sighting(AmigaChecker *checker, GPtrArray *tallies, uint64_t key, size_t size, Instant at);

#define FOR_EACH_TALLY(Type, tally, tallies)                                                                           \
    for (unsigned at_##tally = 0, once_##tally = 1; at_##tally < (tallies)->len; at_##tally++, once_##tally = 1)       \
        for (Type *tally = (tallies)->pdata[at_##tally]; once_##tally; once_##tally = 0) // NOLINT: it declares the name

Finding *add_finding(AmigaChecker *checker, const char *rule, Severity severity, Place place, Instant at,
                     uint64_t count, const char *format, ...) G_GNUC_PRINTF(7, 8);

static inline unsigned frame_lines(const AmigaChecker *checker)
{
    return checker->target->tv == TV_NTSC ? NTSC_LINES : PAL_LINES;
}

/* On NTSC, every other line is a slot longer. */
static inline uint64_t frame_clocks(const AmigaChecker *checker)
{
    return frame_lines(checker) * (uint64_t)(LINE_CLOCKS + (checker->target->tv == TV_NTSC));
}

static inline double frames_per_second(const AmigaChecker *checker)
{
    return checker->target->tv == TV_NTSC ? 60 : 50;
}
