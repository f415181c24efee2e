/* Finds the main loops, and measures each of their passes.
 *
 * A wait paces the program if it ends on the same line of every frame. From one such wait to the next, the lines say
 * how many frames the program means to pass; any more are lost, and any fewer mean that a wait let it through twice.
 * A pass ends when a wait comes round again. A handler that follows the beam is a loop as well. */
#pragma once

#include "check/amiga/checker.h"

typedef struct Loop Loop;

struct Pass {
    Loop *loop;
    Instant began, ended;
    uint64_t work_clocks; /* all but the time in its waits */
    unsigned frames, allowed_frames;
    unsigned lost;    /* frames, because it came late to a wait */
    unsigned missed;  /* frames, because a wait let its moment go by */
    unsigned repeats; /* times that a wait ended again in the frame in which it had ended */
    Wait *late, *missing, *repeated;
    Instant missed_at;
    uint64_t late_clocks; /* of the work before the late wait */
    bool repeats_other;   /* the wait before it was another for the same moment */
    bool is_first;        /* since the program was elsewhere */
    bool excused;         /* it waited for the player, or another rule has the cause */
};

enum { WORK_BUCKETS = 4096 };

struct Loop {
    Wait *wait;       /* NULL for a handler */
    uint32_t address; /* of its wait, of the call that leads there, or of the handler */
    unsigned level, first_frame;
    uint64_t passes, frames;
    uint64_t lost, repeats;
    Pass worst;
    /* For the median: how many passes fall in each range of times, and the last of them. */
    uint32_t counts[WORK_BUCKETS], samples[WORK_BUCKETS];
    unsigned usual_allowed_frames, usual_votes;
};

Passes *passes_new(AmigaChecker *checker);
void passes_free(Passes *passes);
/* Takes releases and handled interrupts, and tells the runner's listener of each pass. */
void passes_hear(Passes *passes, Runner *runner, const Heard *heard);

/* The loops that ran for long enough to count, the longest first. Free the array. */
GPtrArray *passes_loops(const Passes *passes);
/* The last frame in which a wait paced the main program, or 0. */
unsigned passes_last_paced(const Passes *passes);

/* Whether a loop had settled by this frame. */
bool passes_were_steady(const Passes *passes, unsigned frame);

uint64_t loop_typical_clocks(const Loop *loop);
bool loop_is_established(const Loop *loop);

static inline double loop_rate(const AmigaChecker *checker, const Loop *loop)
{
    return frames_per_second(checker) * (double)loop->passes / (double)MAX(loop->frames, 1);
}

/* The frames that a wait on a variable takes when no time has passed since the last, as in "until the count is up by
 * two". It finds out by a replay in which the handler leaves the variable alone except during the wait. */
unsigned measure_period(AmigaChecker *checker, const Wait *wait, unsigned frame);
