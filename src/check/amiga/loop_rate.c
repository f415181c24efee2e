/* loop-rate: the main loop passes its wait more than once a frame, or more often than --fps says. */
#include "check/amiga/passes.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

#include <math.h>

enum { STEADY_FRAMES = 3, SETTLING_FRAMES = 8, UNPACED_FRAMES = 10 };
static const double RATE_TOLERANCE = 1.03;

typedef enum { REPEATED_PASS, UNACKNOWLEDGED, UNPACED } Kind;

typedef struct {
    Tally tally;
    Kind kind;
    const Wait *wait;
    const Loop *loop;
    bool follows_other;
    Handled handled;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    unsigned last_handled_frame;
} State;

static Suspect *sight(AmigaChecker *checker, State *state, Kind kind, uint32_t address, Instant at)
{
    Suspect *suspect = tally_sighting(checker, state->suspects, (uint64_t)address << 2 | kind, sizeof *suspect, at);
    if (suspect)
        suspect->kind = kind;
    return suspect;
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    Suspect *suspect = NULL;
    if (heard->kind == HEARD_PASS) {
        const Pass *pass = heard->pass;
        if (pass->repeated &&
            (suspect = sight(checker, state, REPEATED_PASS, pass->repeated->poll->test.branch, pass->ended))) {
            suspect->wait =
                suspect->loop && suspect->loop->repeats > pass->loop->repeats ? suspect->wait : pass->repeated;
            suspect->follows_other = pass->repeats_other;
            suspect->loop = suspect->wait == pass->repeated ? pass->loop : suspect->loop;
        }
    } else if (heard->kind == HEARD_HANDLED) {
        const Handled *handled = &heard->handled;
        state->last_handled_frame = handled->handler < OS_ROM_START ? heard->at.frame : state->last_handled_frame;
        if (!handled->acknowledged && (suspect = sight(checker, state, UNACKNOWLEDGED, handled->handler, heard->at)))
            suspect->handled = *handled;
    } else {
        const Wait *wait = heard->release.wait;
        unsigned paced = MAX(passes_last_paced(checker->passes), state->last_handled_frame);
        if (wait->poll->test.polled == POLLS_BEAM && !wait->paces && !wait->roves && !heard->release.idle_clocks &&
            heard->at.frame > paced + UNPACED_FRAMES &&
            (suspect = sight(checker, state, UNPACED, wait->poll->test.branch, heard->at)))
            suspect->wait = wait;
    }
}

static void explain(AmigaChecker *checker, Finding *finding, const Wait *wait)
{
    const Variable *variable = wait_map_variable(checker->map, wait->poll);
    Place place = finding->place;
    switch (wait->poll->test.polled) {
    case POLLS_NOTHING:
        report_note(checker->report, finding, place,
                    "any interrupt ends a STOP, not only the one that follows the beam");
        report_note(checker->report, finding, place,
                    "fix: have that handler set a flag, and STOP again until it is set");
        break;
    case POLLS_REQUEST:
        report_note(checker->report, finding, place, "the bit stays set in INTREQR until the program clears it");
        report_note(checker->report, finding, place, "fix: write it to INTREQ after the wait");
        break;
    case POLLS_VARIABLE:
        report_note(checker->report, finding, place,
                    "fix: reset %s after the wait, and see that %s changes it only once a frame",
                    address_name(checker, variable->address), routine_name(checker, variable->handler));
        break;
    default:
        if (wait->has_twin_line) {
            report_note(checker->report, finding, place,
                        "it tests only the low 8 bits of the line, so lines %d and %d both end it", wait->line % 256,
                        wait->line % 256 + 256);
            report_note(checker->report, finding, place,
                        "fix: test bit 0 of VPOSR as well, or wait for a line from %u to 255",
                        frame_lines(checker) - 256);
        } else {
            report_note(checker->report, finding, place,
                        "it ends on line %d, and its test still holds when the loop comes back", wait->line);
            report_note(checker->report, finding, place, "fix: first wait until the test fails, then until it holds");
        }
    }
}

/* Two calls of one wait are meant to take two frames; a wait at each end of the loop is only a habit. */
static void convict_second_wait(AmigaChecker *checker, const Suspect *suspect, bool steady)
{
    bool is_too_fast = checker->target->fps > 0
                           ? loop_rate(checker, suspect->loop) > checker->target->fps * RATE_TOLERANCE
                           : !suspect->follows_other;
    Finding *finding =
        add_finding(checker, LOOP_RATE_RULE.name, error_if(steady && is_too_fast), wait_place(checker, suspect->wait),
                    suspect->tally.first, suspect->tally.count,
                    "this wait ends in the same frame as the one before it, so the loop makes %.0f passes a second",
                    loop_rate(checker, suspect->loop));
    remark_wait_caller(checker, finding, suspect->wait);
    explain(checker, finding, suspect->wait);
}

typedef struct {
    const Variable *variable;
    bool is_stored;
} Watched;

static void look_for_store(Runner *runner, const Heard *heard, void *context)
{
    Watched *watched = context;
    if (heard->kind != HEARD_STEP || !runner->trail.stack.interrupts)
        return;
    CodeView view = runner_view(runner);
    Effects effects = effects_at(&view, view.pc);
    if (!effects_store(&effects))
        return;
    uint32_t address = operand_address(&effects.destination, 0, view.registers);
    watched->is_stored |= address < watched->variable->address + watched->variable->size &&
                          watched->variable->address < address + effects.size;
}

/* A free-running loop may test a flag that a handler changes now and then, as at the end of a fade. That is no wait
 * for a frame. */
static bool marks_frames(AmigaChecker *checker, const Suspect *suspect)
{
    Watched watched = {wait_map_variable(checker->map, suspect->wait->poll), false};
    unsigned first = MAX(suspect->tally.last_frame, SETTLING_FRAMES) - SETTLING_FRAMES + 1;
    if (!replay_from(checker, checker->plain, first, look_for_store, &watched))
        return true;
    runner_trace(checker->plain, true);
    for (unsigned frame = first; frame <= suspect->tally.last_frame && !watched.is_stored; frame++)
        runner_run_frame(checker->plain);
    return watched.is_stored;
}

static void convict_loop(AmigaChecker *checker, const Suspect *suspect)
{
    const Loop *loop = suspect->loop;
    /* A loop that counts frames may make up for those that it has lost. */
    if (suspect->wait->poll->test.polled == POLLS_VARIABLE &&
        (loop->repeats <= loop->lost + loop->passes / 16 + 1 || !marks_frames(checker, suspect)))
        return;
    if (loop_rate(checker, loop) <= checker->target->fps * RATE_TOLERANCE &&
        checker->target->fps > frames_per_second(checker))
        return;
    /* A loop whose work just fills the line may take some frames to fall into step. */
    bool has_settled =
        suspect->tally.last_frame < loop->first_frame + SETTLING_FRAMES && loop->frames > 2 * SETTLING_FRAMES;
    bool steady = suspect->tally.frames >= STEADY_FRAMES && !has_settled;
    if (!steady && !loop_is_established(loop))
        return;
    if (loop->passes <= loop->frames && loop->repeats * 2 > loop->passes) {
        convict_second_wait(checker, suspect, steady);
        return;
    }
    Finding *finding = add_finding(checker, LOOP_RATE_RULE.name, error_if(steady), wait_place(checker, suspect->wait),
                                   suspect->tally.first, suspect->tally.count,
                                   "the loop passes this wait more than once a frame: %s passes in %s frame%s",
                                   report_number(checker->report, loop->passes),
                                   report_number(checker->report, loop->frames), plural(loop->frames));
    remark_wait_caller(checker, finding, suspect->wait);
    explain(checker, finding, suspect->wait);
}

static void convict_handler(AmigaChecker *checker, const Suspect *suspect)
{
    const Tally *tally = &suspect->tally;
    if (tally->frames < STEADY_FRAMES)
        return;
    Finding *finding = add_finding(
        checker, LOOP_RATE_RULE.name, SEVERITY_ERROR, code_place(checker, suspect->handled.handler), tally->first,
        tally->count, "this handler leaves its request set, so it starts again at once: %s times in %u frames",
        report_number(checker->report, tally->count), tally->frames);
    report_note(checker->report, finding, finding->place, "fix: write $%04X to INTREQ before the RTE",
                suspect->handled.requests);
    checker->lost_frames = finding;
}

static void convict_unpaced(AmigaChecker *checker, const Suspect *suspect)
{
    const Tally *tally = &suspect->tally;
    if (suspect->wait->paces || suspect->wait->roves || tally->frames < UNPACED_FRAMES ||
        tally->count < 2 * tally->frames)
        return;
    Finding *finding =
        add_finding(checker, LOOP_RATE_RULE.name, SEVERITY_ERROR, wait_place(checker, suspect->wait), tally->first,
                    tally->count, "this wait never holds the loop for more than a line: %s passes in %u frames",
                    report_number(checker->report, tally->count), tally->frames);
    remark_wait_caller(checker, finding, suspect->wait);
    report_note(checker->report, finding, finding->place, "fix: loop until the beam is on the line, not while it is");
}

/* A title screen may run faster than the game. */
static void judge_stated_rate(AmigaChecker *checker)
{
    g_autoptr(GPtrArray) loops = passes_loops(checker->passes);
    double fps = checker->target->fps;
    FOR_EACH_TALLY(const Loop, loop, loops)
        if (!loop->wait || loop->repeats >= STEADY_FRAMES || loop_rate(checker, loop) <= ceil(fps) * RATE_TOLERANCE)
            return;
    if (!(fps > 0) || !loops->len)
        return;
    const Loop *loop = loops->pdata[0];
    Finding *finding = add_finding(
        checker, LOOP_RATE_RULE.name, SEVERITY_ERROR, wait_place(checker, loop->wait), loop->worst.began, loop->passes,
        "the loop makes %.1f passes a second, but --fps is %g", loop_rate(checker, loop), fps);
    remark_wait_caller(checker, finding, loop->wait);
    report_note(checker->report, finding, finding->place,
                "fix: count frames in an interrupt, and wait until %.0f have passed since the last pass began",
                frames_per_second(checker) / fps);
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects)
        (suspect->kind == REPEATED_PASS ? convict_loop
         : suspect->kind == UNPACED     ? convict_unpaced
                                        : convict_handler)(checker, suspect);
    judge_stated_rate(checker);
}

const AmigaRule LOOP_RATE_RULE = {"loop-rate", sizeof(State), HEARS(PASS) | HEARS(HANDLED) | HEARS(RELEASE), hear,
                                  judge};
