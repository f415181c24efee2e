/* missed-line: a wait lets its moment go by, because the CPU was elsewhere or a handler cleared the bit that it polls.
 */
#include "check/amiga/passes.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { ENDLESS_FRAMES = 10 };

typedef struct {
    Tally tally;
    const Wait *wait;
    const Loop *loop;
    uint64_t frames;
} Suspect;

typedef struct {
    GPtrArray *suspects;
} State;

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    const Pass *pass = heard->pass;
    if (!pass->missing || pass->excused)
        return;
    Suspect *suspect = tally_sighting(checker, ((State *)data)->suspects, pass->missing->poll->test.branch,
                                      sizeof *suspect, pass->missed_at);
    if (!suspect)
        return;
    suspect->wait = pass->missing;
    suspect->loop = pass->loop;
    suspect->frames += pass->missed;
}

/* What went on at the moment that was missed. */
typedef struct {
    Instant moment;
    Handled handled; /* the interrupt that covered it; its level is 0 if there was none */
    Instant handled_until;
    Writer clearer;
    Instant last_step;
    bool blitter_had_bus;
} Cause;

static bool is_before(Instant one, Instant other)
{
    return one.frame < other.frame || (one.frame == other.frame && one.line < other.line);
}

static void look_for_cause(Runner *runner, const Heard *heard, void *context)
{
    Cause *cause = context;
    const Amiga *amiga = &runner->board->amiga;
    bool is_past = !is_before(heard->at, cause->moment);
    if (heard->kind == HEARD_HANDLED && is_past && !is_before(cause->moment, heard->handled.began) &&
        !heard->handled.nested && !cause->handled.level) {
        cause->handled = heard->handled;
        cause->handled_until = heard->at;
    } else if (heard->kind == HEARD_WRITE && heard->write.reg == INTREQ && is_past && !cause->clearer.exists &&
               !(heard->write.value & SETCLR) &&
               heard->write.value & amiga->interrupts.intreq & (INT_VERTB | INT_COPER)) {
        cause->clearer = heard->write.writer;
    } else if (heard->kind == HEARD_STEP) {
        /* Nothing else keeps an instruction waiting for a whole line. */
        bool stalled = cause->last_step.frame && heard->at.clock - cause->last_step.clock > LINE_CLOCKS;
        cause->blitter_had_bus |= stalled && is_past && amiga->dmacon & DMACON_BLTPRI &&
                                  (!cause->moment.line || !is_before(cause->moment, cause->last_step));
        cause->last_step = heard->at;
    }
}

static Cause cause_of(AmigaChecker *checker, Instant moment)
{
    enum { FRAMES = 3 };
    Cause cause = {.moment = moment};
    if (replay_from(checker, checker->plain, MAX(moment.frame, 2) - 1, look_for_cause, &cause)) {
        runner_trace(checker->plain, true);
        for (unsigned i = 0; i < FRAMES; i++)
            runner_run_frame(checker->plain);
    }
    return cause;
}

static void remark_clearer(AmigaChecker *checker, Finding *finding, Writer clearer)
{
    if (clearer.address >= OS_ROM_START)
        report_note(checker->report, finding, finding->place,
                    "the system's handler clears the bit before the wait can see it");
    else
        report_note(checker->report, finding, writer_place(checker, clearer),
                    "this clears the bit before the wait can see it");
    report_note(checker->report, finding, finding->place,
                "fix: switch that interrupt off in INTENA, or wait for a variable that its handler changes");
}

static void remark_beam_cause(AmigaChecker *checker, Finding *finding, const Cause *cause)
{
    const Handled *handled = &cause->handled;
    if (handled->level && (handled->handler < OS_ROM_START || !cause->blitter_had_bus))
        report_note(checker->report, finding,
                    handled->handler < OS_ROM_START ? code_place(checker, handled->handler) : finding->place,
                    "%s, a level %u interrupt, runs from line %d to line %d of frame %u",
                    routine_name(checker, handled->handler), handled->level, handled->began.line,
                    cause->handled_until.line, cause->moment.frame);
    else if (cause->blitter_had_bus)
        report_note(checker->report, finding, writer_place(checker, checker->plain->trail.writers[BLTSIZE / 2]),
                    "a blit with priority keeps the CPU off the bus at that time");
    else
        report_note(checker->report, finding, finding->place,
                    "the loop does not look while the beam is where it tests for");
    report_note(checker->report, finding, finding->place,
                "fix: wait until the beam is at or past the line, not exactly on it");
}

static void convict(AmigaChecker *checker, const Suspect *suspect)
{
    Cause cause = cause_of(checker, suspect->tally.first);
    bool on_beam = suspect->wait->poll->test.polled == POLLS_BEAM;
    /* The copper need not raise its request in every frame. */
    if (!loop_is_established(suspect->loop) || (!on_beam && !cause.clearer.exists))
        return;
    Report *report = checker->report;
    Finding *finding = add_finding(checker, MISSED_LINE_RULE.name, SEVERITY_ERROR, wait_place(checker, suspect->wait),
                                   suspect->tally.first, suspect->tally.count,
                                   "this wait misses %s in %s of %s passes, and %s frame%s lost",
                                   on_beam ? report_format(report, "line %d", suspect->wait->line) : "its request bit",
                                   report_number(report, suspect->tally.count),
                                   report_number(report, MAX(suspect->loop->passes, suspect->tally.count)),
                                   report_number(report, suspect->frames), suspect->frames == 1 ? " is" : "s are");
    if (on_beam)
        remark_beam_cause(checker, finding, &cause);
    else
        remark_clearer(checker, finding, cause.clearer);
    remark_wait_caller(checker, finding, suspect->wait);
    checker->lost_frames = finding;
}

static void judge_endless_wait(AmigaChecker *checker)
{
    const Runner *actual = checker->actual;
    const Waiting *waiting = &actual->trail.waiting;
    unsigned frame = runner_frames_run(actual);
    if (!waiting->held_by || runner_has_ended(actual) || frame < waiting->arrived.frame + ENDLESS_FRAMES ||
        runner_now(actual) - waiting->last_held > 2 * frame_clocks(checker))
        return;
    const PollBranch *test = &waiting->held_by->test;
    Cause cause = cause_of(checker, (Instant){.frame = frame - 1});
    bool is_cleared =
        test->polled == POLLS_REQUEST && cause.clearer.exists && poll_request_bits(test) & (INT_VERTB | INT_COPER);
    if (test->polled != POLLS_BEAM && !is_cleared)
        return;
    uint32_t address = authors_address(checker, &actual->trail.stack, test->read);
    Finding *finding =
        add_finding(checker, MISSED_LINE_RULE.name, SEVERITY_ERROR, code_place(checker, address), waiting->arrived, 1,
                    "this wait begins in frame %u and never ends", waiting->arrived.frame);
    if (is_cleared) {
        remark_clearer(checker, finding, cause.clearer);
    } else {
        report_note(checker->report, finding, finding->place,
                    "a%s frame has lines 0-%u, and the CPU must be free to see the one that it tests for",
                    checker->target->tv == TV_NTSC ? "n NTSC" : " PAL", frame_lines(checker) - 1);
        if (cause.blitter_had_bus || (cause.handled.level && cause.handled.handler < OS_ROM_START))
            remark_beam_cause(checker, finding, &cause);
    }
    remark_call_stack(checker, finding, &actual->trail.stack, address);
    checker->lost_frames = finding;
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects)
        convict(checker, suspect);
    if (!checker->lost_frames)
        judge_endless_wait(checker);
}

const AmigaRule MISSED_LINE_RULE = {"missed-line", sizeof(State), HEARS(PASS), hear, judge};
