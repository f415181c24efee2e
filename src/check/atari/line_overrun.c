/* line-overrun: a path reaches WSYNC after cycle 76 and costs a scanline.
 *
 * Code often runs for two lines between WSYNCs on purpose. A suspect is the stretch between two WSYNCs, and its
 * `least` and `most` are the cycles that it took. */
#include "check/atari/code.h"
#include "check/atari/idioms.h"
#include "check/atari/replay.h"

/* Later than this, the second line is taken to be meant. A stretch that is late every time gets less benefit. */
enum { MAX_LATE_CYCLES = 30, LOOP_PASSES = 4 };

typedef struct {
    Suspects suspects;
    Event start;     /* the last WSYNC */
    int start_beam;  /* where it let go */
    bool from_wsync; /* and no wait for the timer has come since */
} State;

static int lines_for(int cycles)
{
    return (cycles + LINE_CYCLES - 1) / LINE_CYCLES;
}

static int late_by(int cycles)
{
    return (cycles - 1) % LINE_CYCLES + 1;
}

static void observe(Checker *checker, void *data, const Event *event)
{
    State *state = data;
    if (event->kind == EVENT_TIMER_READ) {
        state->from_wsync = false;
        return;
    }
    Suspect *stretch =
        state->from_wsync && checker->steady ? suspects_get(&state->suspects, event->site, state->start.site) : NULL;
    int cycles = event->beam - state->start_beam;
    if (stretch)
        suspect_measure(stretch, cycles);
    if (stretch && cycles > LINE_CYCLES && late_by(cycles) <= MAX_LATE_CYCLES) {
        Example example = example_now(checker, event, 1 + (lines_for(cycles) > lines_for(stretch->least)));
        example.event.amount = cycles;
        example.event.address = state->start.pc;
        suspect_sighted(stretch, &example, (uint32_t)(event->beam + cycles));
    }
    state->start = *event;
    state->start_beam = event->beam + event->amount;
    state->from_wsync = true;
}

static void end_field(Checker *checker, void *data)
{
    ((State *)data)->start_beam -= checker->actual->lines * LINE_CYCLES;
}

static bool is_fault(const Checker *checker, const Suspect *stretch, const Example *example, const Damage *damage)
{
    int cycles = example->event.amount, late = late_by(cycles);
    int gained = lines_gained(checker, damage), saved = damage->actual.lines - damage->bent.lines;
    bool sometimes_fits = lines_for(stretch->least) < lines_for(cycles);
    bool barely_late = lines_for(cycles) == 2 && late <= BARELY_LATE_CYCLES;
    /* A timer keeps the frame's length, and the picture pays. */
    if (!saved)
        return damage->pixels &&
               (sometimes_fits ? late <= MAX_ALWAYS_LATE_CYCLES
                               : barely_late && stretch->count > LOOP_PASSES * (uint64_t)checker->frames);
    if (gained <= 0 || (!sometimes_fits && late > MAX_ALWAYS_LATE_CYCLES))
        return false;
    if (damage->actual.lines != checker->usual_lines)
        return true;
    /* Any line could be blamed for a steady frame that is a little long. */
    return saved > 1 ? 2 * gained > saved || lines_off_standard(damage->bent.lines) <= 1 : barely_late;
}

/* The branch at which the late path parts from one that fits. */
static void note_path(Checker *checker, Finding *finding, const Suspect *stretch, const Example *example)
{
    const Player *player = replay_field(checker, example, true);
    const Event *late = NULL, *fitting = NULL, *start = NULL;
    FOR_EACH_EVENT(event, player) {
        if (event->kind != EVENT_WSYNC)
            continue;
        if (start && start->site == stretch->key && event->site == stretch->site) {
            int cycles = event->beam - start->beam - start->amount;
            if (cycles == example->event.amount)
                late = start;
            else if (lines_for(cycles) < lines_for(example->event.amount))
                fitting = start;
        }
        start = event;
    }
    const Event *end = player->watch.events + player->watch.event_count;
    for (const Event *shared = NULL; late && fitting;) {
        while (++late < end && late->kind != EVENT_STEP && late->kind != EVENT_WSYNC)
            continue;
        while (++fitting < end && fitting->kind != EVENT_STEP && fitting->kind != EVENT_WSYNC)
            continue;
        if (late == end || fitting == end || late->kind == EVENT_WSYNC)
            return;
        if (shared && late->site != fitting->site) {
            report_note(checker->report, finding, event_place(checker, shared), "the late path %s this branch",
                        late->site == shared->site + 2 ? "does not take" : "takes");
            return;
        }
        shared = late;
    }
}

static void report_overrun(Checker *checker, const Suspect *stretch, const Example *example, const Damage *damage)
{
    int cycles = example->event.amount, late = late_by(cycles);
    Finding *finding =
        accuse(checker, &LINE_OVERRUN_RULE, SEVERITY_ERROR, example, stretch->count,
               "this WSYNC is reached %d cycle%s too late and costs a scanline", late, plural((uint64_t)late));
    report_note(checker->report, finding, place_at(checker, stretch->key, example->event.address),
                "the path from %s WSYNC takes %d cycles, of %d: %s",
                stretch->key == stretch->site ? "the same" : "this", cycles, cycles - late,
                damage_text(checker, damage));
    note_path(checker, finding, stretch, example);
}

static void judge(Checker *checker, void *data)
{
    FOR_EACH_SUSPECT(stretch, &((State *)data)->suspects) {
        bool varies = lines_for(stretch->least) < lines_for(stretch->most);
        FOR_EACH_EXAMPLE(example, stretch) {
            int late = late_by(example->event.amount);
            if (checker->repairs[stretch->site] >= BEND_IN_TIME || (!varies && late > MAX_ALWAYS_LATE_CYCLES))
                continue;
            bool longest_counts = lines_for(stretch->most) == lines_for(example->event.amount);
            unsigned how =
                BEND_IN_TIME * (unsigned)(longest_counts ? MIN(late_by(stretch->most), MAX_LATE_CYCLES) : late);
            Damage damage = replay_bent(checker, example, stretch->site, how);
            if (damage.frame && is_fault(checker, stretch, example, &damage)) {
                report_overrun(checker, stretch, example, &damage);
                repair(checker, stretch->site, how);
            }
        }
    }
}

const Rule LINE_OVERRUN_RULE = {"line-overrun", sizeof(State), KIND(WSYNC) | KIND(TIMER_READ),
                                observe,        end_field,     .judge = judge};
