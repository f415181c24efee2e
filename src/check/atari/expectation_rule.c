/* expectation: the run contradicts an `expect` comment. */
#include "check/atari/code.h"
#include "check/expectation.h"

#include <inttypes.h>

/* What one expectation has met with. */
typedef struct {
    Expectation stated;
    int next; /* the next tally at its instruction, from 1; or 0 */
    uint64_t breaches;
    bool steady; /* the example is from after start-up */
    Example example;
    double measured, least, most; /* in the example, and over all breaches */
} Tally;

typedef struct {
    Suspects suspects; /* unused */
    GArray *tallies;
    /* Only if a cycle is expected. The watched run does not see every instruction, so a second one follows it. */
    Player *tracer;
    int *first_tally; /* for each site, from 1 */
} State;

static Tally *tally_at(const State *state, int number)
{
    return &g_array_index(state->tallies, Tally, number - 1);
}

static void attach(Checker *checker, State *state, Tally *tally)
{
    if (!state->tracer) {
        state->first_tally = g_new0(int, checker->sites);
        state->tracer = player_new(&checker->target->cart, checker->target->tv, checker->actual->input);
        state->tracer->watch.tracing = true;
    }
    Site site = tally->stated.instruction->offset + checker->target->lead;
    tally->next = state->first_tally[site];
    state->first_tally[site] = (int)state->tallies->len + 1;
}

static void begin(Checker *checker, State *state)
{
    g_autoptr(GArray) stated = expectations_of(checker->target->program, checker->report);
    state->tallies = g_array_new(false, false, sizeof(Tally));
    for (unsigned i = 0; i < stated->len; i++) {
        Tally tally = {g_array_index(stated, Expectation, i), .least = G_MAXDOUBLE};
        if (tally.stated.kind == EXPECT_CYCLE)
            attach(checker, state, &tally);
        g_array_append_val(state->tallies, tally);
    }
}

static void breach(const Checker *checker, Tally *tally, const Event *event, double measured)
{
    if (tally->steady && !checker->steady)
        return;
    if (!tally->breaches || (checker->steady && !tally->steady)) {
        tally->example = (Example){NULL, *event, checker->actual->frame, 1};
        tally->measured = tally->least = tally->most = measured;
        tally->steady = checker->steady;
        tally->breaches = 0;
    }
    tally->breaches++;
    tally->least = MIN(tally->least, measured);
    tally->most = MAX(tally->most, measured);
}

static void observe(Checker *checker, void *data, const Event *vsync)
{
    State *state = data;
    if (!state->tallies)
        begin(checker, state);
    int lines = checker->actual->lines;
    if (vsync->value || !checker->steady || lines == 0)
        return;
    for (int number = 1; number <= (int)state->tallies->len; number++) {
        Tally *tally = tally_at(state, number);
        double measured = tally->stated.kind == EXPECT_FPS ? frame_rate(checker->target->tv, lines) : lines;
        if (tally->stated.kind != EXPECT_CYCLE && !expectation_holds(&tally->stated, measured))
            breach(checker, tally, vsync, measured);
    }
}

/* A write to WSYNC ends where it lands, not where the CPU wakes. */
static int end_beam(const Player *tracer, const Event *step)
{
    const Event *end = tracer->watch.events + tracer->watch.event_count;
    for (const Event *event = step + 1; event < end; event++)
        if (event->kind == EVENT_STEP || event->kind == EVENT_WSYNC || event->kind == EVENT_VSYNC)
            return event->beam;
    return NO_BEAM;
}

static void end_field(Checker *checker, void *data)
{
    State *state = data;
    if (!state->tallies)
        begin(checker, state);
    Player *tracer = state->tracer;
    if (!tracer)
        return;
    player_restore(tracer, checker->field_start);
    player_run_field(tracer, false, checker->actual->console.frame);
    FOR_EACH_EVENT(step, tracer)
        for (int number = step->kind == EVENT_STEP ? state->first_tally[step->site] : 0; number;) {
            Tally *tally = tally_at(state, number);
            number = tally->next;
            Event event = *step;
            event.beam = tally->stated.at_start ? step->beam : end_beam(tracer, step);
            int cycle = event_cycle(&event);
            if (event.beam >= 0 && !expectation_holds(&tally->stated, cycle) &&
                !expectation_holds(&tally->stated, cycle + LINE_CYCLES))
                breach(checker, tally, &event, cycle);
        }
}

static const char *breach_text(Report *report, const Tally *tally)
{
    const char *range = expectation_range(&tally->stated, report);
    if (tally->stated.kind == EXPECT_LINES)
        return report_format(report, "frame %u has %g lines, not the expected %s", tally->example.frame,
                             tally->measured, range);
    if (tally->stated.kind == EXPECT_FPS)
        return report_format(report, "frames come at %.1f a second, not the expected %s", tally->measured, range);
    return report_format(report, "this %s at cycle %g, not the expected %s",
                         tally->stated.at_start ? "is reached" : "ends", tally->measured, range);
}

static void report_breach(Checker *checker, const Tally *tally)
{
    const Example *example = &tally->example;
    Finding *finding = accuse(checker, &EXPECTATION_RULE, error_if(tally->steady), example, tally->breaches, "%s",
                              breach_text(checker->report, tally));
    Place seen = finding->place;
    finding->place.line = tally->stated.line;
    const char *others = tally->least == tally->most || tally->stated.kind == EXPECT_FPS
                             ? ""
                             : report_format(checker->report, ", with values from %g to %g", tally->least, tally->most);
    if (tally->stated.kind == EXPECT_CYCLE)
        report_note(checker->report, finding, finding->place,
                    "first on line %d of frame %u%s; %" PRIu64 " time%s in all%s", event_line(&example->event),
                    example->frame, tally->steady ? "" : ", during start-up", tally->breaches, plural(tally->breaches),
                    others);
    else
        report_note(checker->report, finding, seen, "frame %u ends here; %" PRIu64 " such frame%s in all%s",
                    example->frame, tally->breaches, plural(tally->breaches), others);
}

static void judge(Checker *checker, void *data)
{
    State *state = data;
    if (!state->tallies)
        begin(checker, state);
    for (int number = 1; number <= (int)state->tallies->len; number++)
        if (tally_at(state, number)->breaches)
            report_breach(checker, tally_at(state, number));
}

static void clear(void *data)
{
    State *state = data;
    g_clear_pointer(&state->tallies, g_array_unref);
    g_free(state->tracer);
    g_free(state->first_tally);
}

const Rule EXPECTATION_RULE = {EXPECTATION_RULE_NAME, sizeof(State), KIND(VSYNC), observe, end_field, judge, clear};
