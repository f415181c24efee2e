#include "check/amiga/passes.h"

#include "check/amiga/places.h"
#include "check/expectation.h"

#include <math.h>

enum { MAX_LEGS = 64, MAX_LOOPS = 64, ESTABLISHED_PASSES = 2, BUCKET_CLOCKS = 128 };
enum {
    LINE_WAIT_CLOCKS = 3 * LINE_CLOCKS / 2, /* a wait for the next line never lasts as long */
    NO_WORK_CLOCKS = 128,                   /* enough to return from a wait and to call it again */
    MAX_EMPTY_ROUNDS = 8,
    ROVING_CHANGES = 3,
    RECENT_FRAMES = 8,
    TWIN_LINES = 256,
};

/* From the end of one wait to the end of the next. */
typedef struct {
    Wait *wait;
    Pass part;
    uint64_t main_clocks; /* its work outside interrupts */
    unsigned least_depth;
    bool calls; /* other than on the way to the wait */
} Leg;

/* The end of a wait. */
typedef struct {
    Wait *wait;
    Instant at;
    int line;
    int64_t turn; /* the frame in which that line last came */
    uint64_t interrupt_clocks;
    bool torn;
} Mark;

struct Passes {
    AmigaChecker *checker;
    unsigned meant_frames; /* by --fps or an `expect fps` */
    GPtrArray *loops;
    unsigned first_steady_frame;

    Mark last;
    unsigned last_fixed_frame; /* of a wait whose line does not change */
    uint64_t idle_clocks;
    bool excused;
    Leg legs[MAX_LEGS]; /* the first stands for its wait alone */
    unsigned leg_count;
    Loop *last_loop;
    Leg empty; /* rounds without work, which belong to the next pass */
    unsigned empty_rounds;
    uint64_t last_main_clocks;

    Pass handler_pass;
};

Passes *passes_new(AmigaChecker *checker)
{
    double fps = checker->target->fps;
    for (unsigned i = 0; i < checker->expectations->len && !(checker->target->fps > 0); i++) {
        const Expectation *expectation = &g_array_index(checker->expectations, Expectation, i);
        if (expectation->kind == EXPECT_FPS && (!(fps > 0) || expectation->least < fps))
            fps = expectation->least;
    }
    Passes *passes = g_new0(Passes, 1);
    passes->checker = checker;
    /* 16, 16.7 and 17 all stand for every third frame. */
    passes->meant_frames = fps > 0 ? (unsigned)CLAMP(ceil(frames_per_second(checker) / fps - 0.2), 1, 1000) : 1;
    passes->loops = g_ptr_array_new_with_free_func(g_free);
    return passes;
}

void passes_free(Passes *passes)
{
    g_ptr_array_unref(passes->loops);
    g_free(passes);
}

bool loop_is_established(const Loop *loop)
{
    return loop->passes >= ESTABLISHED_PASSES;
}

static int longest_first(const void *left, const void *right)
{
    const Loop *a = *(const Loop *const *)left, *b = *(const Loop *const *)right;
    return (a->frames < b->frames) - (a->frames > b->frames);
}

GPtrArray *passes_loops(const Passes *passes)
{
    GPtrArray *loops = g_ptr_array_new();
    FOR_EACH_TALLY(Loop, loop, passes->loops)
        if (loop_is_established(loop) && loop->address < OS_ROM_START) /* not the one inside Delay */
            g_ptr_array_add(loops, loop);
    g_ptr_array_sort(loops, longest_first);
    return loops;
}

unsigned passes_last_paced(const Passes *passes)
{
    return passes->last.at.frame;
}

bool passes_were_steady(const Passes *passes, unsigned frame)
{
    return passes->first_steady_frame && frame >= passes->first_steady_frame;
}

uint64_t loop_typical_clocks(const Loop *loop)
{
    uint64_t total = 0, seen = 0;
    for (unsigned i = 0; i < WORK_BUCKETS; i++)
        total += loop->counts[i];
    unsigned bucket = 0;
    while (bucket + 1 < WORK_BUCKETS && 2 * (seen += loop->counts[bucket]) < total)
        bucket++;
    return loop->samples[bucket];
}

static Loop *loop_of(Passes *passes, Wait *wait, uint32_t address)
{
    FOR_EACH_TALLY(Loop, loop, passes->loops)
        if (wait ? loop->wait == wait : !loop->wait && loop->address == address)
            return loop;
    if (passes->loops->len == MAX_LOOPS)
        return NULL;
    Loop *loop = g_new0(Loop, 1);
    loop->wait = wait;
    loop->address = address;
    g_ptr_array_add(passes->loops, loop);
    return loop;
}

static void count_pass(Passes *passes, Runner *runner, const Pass *pass)
{
    Loop *loop = pass->loop;
    loop->first_frame = loop->first_frame ? loop->first_frame : pass->began.frame;
    loop->lost += pass->lost;
    loop->repeats += pass->repeats;
    if (!pass->excused || pass->frames <= pass->allowed_frames) {
        loop->passes += !pass->is_first;
        loop->frames += pass->is_first ? 0 : pass->frames;
        uint64_t bucket = MIN(pass->work_clocks / BUCKET_CLOCKS, WORK_BUCKETS - 1);
        loop->counts[bucket]++;
        loop->samples[bucket] = (uint32_t)MIN(pass->work_clocks, UINT32_MAX);
        /* The majority, without a table. */
        loop->usual_allowed_frames = loop->usual_votes ? loop->usual_allowed_frames : pass->allowed_frames;
        loop->usual_votes += loop->usual_allowed_frames == pass->allowed_frames ? 1 : UINT_MAX;
        if (!loop->worst.loop ||
            (!pass->is_first && (loop->worst.is_first || pass->work_clocks > loop->worst.work_clocks))) {
            loop->worst = *pass;
            timeline_want(passes->checker->timeline, pass->began.frame);
        }
    }
    if (!passes->first_steady_frame && loop_is_established(loop))
        passes->first_steady_frame = pass->ended.frame;
    runner_tell(runner, runner_now(runner), &(Heard){HEARD_PASS, .pass = pass});
}

static void add_leg(Leg *sum, const Leg *leg)
{
    Pass *pass = &sum->part;
    const Pass *part = &leg->part;
    pass->began = sum->wait ? pass->began : part->began;
    sum->least_depth = sum->wait ? MIN(sum->least_depth, leg->least_depth) : leg->least_depth;
    sum->wait = leg->wait;
    sum->calls |= leg->calls;
    sum->main_clocks += leg->main_clocks;
    pass->ended = part->ended;
    pass->work_clocks += part->work_clocks;
    pass->frames += part->frames;
    pass->allowed_frames += part->allowed_frames;
    pass->lost += part->lost;
    pass->missed += part->missed;
    pass->repeats += part->repeats;
    pass->excused |= part->excused;
    pass->repeats_other |= part->repeats_other;
    if (part->late && part->late_clocks >= pass->late_clocks) {
        pass->late = part->late;
        pass->late_clocks = part->late_clocks;
    }
    if (part->missing) {
        pass->missing = part->missing;
        pass->missed_at = part->missed_at;
    }
    pass->repeated = pass->repeated ? pass->repeated : part->repeated;
}

/* The loop's own code is what the pass never returns from. */
static uint32_t address_in_loop(const Wait *wait, unsigned least_depth)
{
    unsigned levels = MIN(wait->depth - MIN(least_depth, wait->depth), wait->caller_count);
    return levels ? wait->callers[levels - 1] : wait->poll->test.read;
}

static void close_pass(Passes *passes, Runner *runner, unsigned first_leg)
{
    Leg round = {0}, sum = passes->empty;
    for (unsigned i = first_leg; i < passes->leg_count; i++)
        add_leg(&round, &passes->legs[i]);
    for (unsigned i = first_leg; i < passes->leg_count; i++)
        passes->legs[i].wait->is_inline = passes->legs[i].wait->depth <= round.least_depth;
    Loop *loop = round.wait ? loop_of(passes, round.wait, address_in_loop(round.wait, round.least_depth)) : NULL;
    bool goes_on = loop && loop == passes->last_loop && first_leg == 1;
    if (!goes_on)
        sum = (Leg){0};
    add_leg(&sum, &round);
    passes->last_loop = loop;
    passes->empty = (Leg){0};
    /* A loop that calls its wait twice from one place has a round without work. */
    if (goes_on && !round.calls && round.main_clocks < NO_WORK_CLOCKS * (passes->leg_count - first_leg + 1) &&
        2 * round.main_clocks < passes->last_main_clocks && round.part.frames &&
        passes->empty_rounds++ < MAX_EMPTY_ROUNDS) {
        passes->empty = sum;
        return;
    }
    passes->empty_rounds = 0;
    passes->last_main_clocks = round.main_clocks;
    Pass *pass = &sum.part;
    unsigned spare = passes->meant_frames - MIN(pass->allowed_frames, passes->meant_frames);
    pass->lost -= MIN(pass->lost, spare);
    pass->allowed_frames += spare;
    pass->loop = loop;
    pass->is_first = !goes_on;
    if (loop)
        count_pass(passes, runner, pass);
}

static void add_to_pass(Passes *passes, Runner *runner, const Leg *leg)
{
    unsigned earlier = 0;
    while (earlier < passes->leg_count && passes->legs[earlier].wait != leg->wait)
        earlier++;
    bool comes_round = earlier < passes->leg_count;
    passes->legs[passes->leg_count++] = *leg;
    if (comes_round)
        close_pass(passes, runner, earlier + 1);
    if (comes_round || passes->leg_count == MAX_LEGS) {
        passes->legs[0] = *leg;
        passes->leg_count = 1;
    }
}

static void learn_line(Wait *wait, int line)
{
    int distance = ABS(line - wait->line);
    if (wait->line != NO_LINE && ABS(distance - TWIN_LINES) <= 1 && wait->poll->test.polled == POLLS_BEAM) {
        wait->has_twin_line = true;
    } else if (wait->poll->test.polled != POLLS_BEAM && (line == 0 || wait->line == 0)) {
        wait->line = 0; /* the vertical blank, whatever else ends it too */
    } else if (wait->line == NO_LINE || distance > 1) {
        wait->roves |= ++wait->line_changes >= ROVING_CHANGES;
        wait->line = line;
    } else {
        wait->line = MIN(wait->line, line);
    }
}

static void learn(const Release *release)
{
    Wait *wait = release->wait;
    bool on_beam = wait->poll->test.polled == POLLS_BEAM;
    if (on_beam) {
        wait->roves |= wait->has_target && wait->target != release->target;
        wait->has_target = true;
        wait->target = release->target;
    }
    if (release->line != NO_LINE && release->torn_line == NO_LINE)
        learn_line(wait, release->line);
    wait->paces |= wait->line != NO_LINE && (!on_beam || release->held_clocks > LINE_WAIT_CLOCKS);
    /* A second call for the same line may never have to wait. */
    const Wait *model = wait->poll->model;
    if (!wait->paces && on_beam && model && !model->roves && !wait->roves && model->target == wait->target) {
        wait->paces = true;
        wait->line = model->line;
    }
    wait->poll->model = wait->paces ? wait : model;
    wait->poll->is_idle_time |= wait->paces;
    if (release->held_by && release->held_by->test.partial)
        release->held_by->is_idle_time |= wait->paces;
}

static int64_t turn_at(Instant at, int line)
{
    return (int64_t)at.frame - (at.line < line);
}

/* A wait whose line changes, as when it follows an object down the screen, can only be measured roughly. */
static void measure_roving(const Passes *passes, const Mark *mark, Pass *part)
{
    uint64_t frame = frame_clocks(passes->checker);
    part->frames = (unsigned)MAX((mark->at.clock - passes->last.at.clock + frame / 2) / frame, 1);
    part->allowed_frames = part->work_clocks > frame ? 1 : part->frames;
    part->lost = part->frames - part->allowed_frames;
}

static void measure(Passes *passes, const Mark *mark, const Release *release, Pass *part)
{
    const Mark *last = &passes->last;
    Wait *wait = mark->wait;
    Polled polled = wait->poll->test.polled;
    part->frames = (unsigned)MAX(mark->turn - last->turn, 0);
    part->allowed_frames = mark->line <= last->line;
    if (part->frames < part->allowed_frames) {
        /* Two different waits for the same moment are a precaution. */
        bool is_same = last->wait->poll == wait->poll || last->wait->poll->test.address == wait->poll->test.address;
        part->allowed_frames = 0;
        part->repeats = is_same;
        part->repeats_other = is_same && last->wait->poll != wait->poll;
        part->repeated = is_same ? wait : NULL;
        return;
    }
    unsigned extra = part->frames - part->allowed_frames;
    unsigned sat_through = (unsigned)CLAMP(mark->turn - turn_at(release->arrived, mark->line) - 1, 0, (int64_t)extra);
    if (polled == POLLS_BEAM || polled == POLLS_REQUEST) {
        part->missed = sat_through;
        part->missing = sat_through ? wait : NULL;
        part->missed_at = (Instant){0, (unsigned)mark->turn - sat_through, mark->line, 0};
    } else if (sat_through) {
        /* It counts frames, and has its own reasons. */
        part->allowed_frames += sat_through = extra;
    } else if (extra && polled == POLLS_VARIABLE) {
        wait->period = wait->period ? wait->period : measure_period(passes->checker, wait, release->arrived.frame);
        part->allowed_frames += sat_through = MIN(extra, wait->period - 1);
    }
    part->lost = extra - sat_through;
}

/* A wait that does not pace the program counts as work, unless it completes one that does. */
static void pass_over(Passes *passes, const Release *release)
{
    Polled polled = release->wait->poll->test.polled;
    if (polled == POLLS_BEAM &&
        (release->wait->roves || release->arrived.clock - passes->last.at.clock < NO_WORK_CLOCKS)) {
        passes->idle_clocks += release->idle_clocks;
        release->wait->poll->is_idle_time = true;
    }
    if (polled != POLLS_BEAM && release->idle_clocks > frame_clocks(passes->checker) / 2)
        passes->excused = true;
}

static void hear_release(Passes *passes, Runner *runner, const Release *release, Instant at)
{
    Wait *wait = release->wait;
    CallStack *stack = &runner->trail.stack;
    Mark *last = &passes->last;
    learn(release);
    bool has_better = passes->last_fixed_frame && at.frame - passes->last_fixed_frame < RECENT_FRAMES;
    /* Such as the test of a pause flag, beside the real wait. */
    bool is_mere_test = wait->poll->test.polled == POLLS_VARIABLE && !release->is_news && !release->idle_clocks &&
                        has_better && last->wait->poll != wait->poll && passes->last_loop;
    if (!wait->paces || is_mere_test || (wait->roves && (has_better || at.frame == last->at.frame))) {
        pass_over(passes, release);
        return;
    }
    Mark mark = {wait,
                 at,
                 wait->line,
                 turn_at(at, wait->line),
                 stack->interrupt_clocks,
                 release->torn_line != NO_LINE && ABS(at.line - wait->line) > 1};
    uint64_t elapsed = at.clock - last->at.clock;
    uint64_t work = elapsed - MIN(passes->idle_clocks + release->idle_clocks, elapsed);
    Leg leg = {wait,
               {.began = last->at, .ended = at, .work_clocks = work, .excused = passes->excused},
               work - MIN(mark.interrupt_clocks - last->interrupt_clocks, work),
               stack->least_depth,
               stack->main_calls > stack->depth - stack->least_depth};
    if (!last->wait || mark.torn || last->torn) {
        mark.turn = mark.torn ? last->turn : mark.turn;
        leg.part.frames = leg.part.allowed_frames = (unsigned)MAX(mark.turn - last->turn, 0);
    } else if (wait->roves || last->wait->roves) {
        measure_roving(passes, &mark, &leg.part);
    } else {
        measure(passes, &mark, release, &leg.part);
    }
    leg.part.late = leg.part.lost ? wait : NULL;
    leg.part.late_clocks = leg.part.lost ? work : 0;
    *last = mark;
    passes->last_fixed_frame = wait->roves ? passes->last_fixed_frame : at.frame;
    passes->idle_clocks = passes->excused = 0;
    stack->least_depth = stack->depth;
    stack->main_calls = 0;
    add_to_pass(passes, runner, &leg);
}

/* A handler's pass is a frame's interrupts, from the first that follows the beam. */
static void hear_handled(Passes *passes, Runner *runner, const Handled *handled, Instant at)
{
    Pass *pass = &passes->handler_pass;
    uint64_t clocks = at.clock - handled->began.clock;
    unsigned frames = (unsigned)(clocks / frame_clocks(passes->checker));
    bool follows_beam = handled->line != NO_LINE && handled->handler < OS_ROM_START;
    if (follows_beam && (!pass->loop || handled->began.frame != pass->began.frame)) {
        pass->frames = handled->began.frame - pass->began.frame;
        bool goes_on = pass->loop && pass->frames <= pass->allowed_frames + pass->lost;
        /* Beside a main loop, a handler is part of that loop's work. */
        bool is_alone = !passes->last.wait || handled->began.frame - passes->last.at.frame > RECENT_FRAMES;
        if (goes_on && (is_alone || pass->lost))
            count_pass(passes, runner, pass);
        *pass = (Pass){loop_of(passes, NULL, handled->handler), handled->began, .allowed_frames = passes->meant_frames,
                       .is_first = !goes_on};
    }
    if (!pass->loop || (handled->began.frame != pass->began.frame && handled->began.clock > pass->ended.clock))
        return;
    pass->ended = at;
    pass->work_clocks += handled->nested ? 0 : clocks;
    if (follows_beam) {
        pass->loop->level = handled->level;
        pass->lost += frames - MIN(frames, passes->meant_frames - 1);
        pass->late_clocks = MAX(pass->late_clocks, clocks);
        passes->excused |= pass->lost > 0;
    }
}

void passes_hear(Passes *passes, Runner *runner, const Heard *heard)
{
    if (heard->kind == HEARD_RELEASE)
        hear_release(passes, runner, &heard->release, heard->at);
    else
        hear_handled(passes, runner, &heard->handled, heard->at);
}
