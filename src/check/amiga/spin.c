/* spin: the run ends with the program going round without ever waiting for a frame. */
#include "check/amiga/passes.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { STUCK_FRAMES = 25, TRACED_FRAMES = 12, PATIENCE_FRAMES = 1000 };

typedef struct {
    GPtrArray *unused;
    unsigned last_handled_frame, last_released_frame;
} State;

/* What the main program does in a frame. */
typedef struct {
    const Poll *poll; /* the last that it was in */
    bool only_polls, reads_input, released;
    uint32_t pc; /* the lowest of the outermost routine, which is near the top of its loop */
    CallStack stack;
    unsigned steps_since_poll;
} Spin;

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    (void)checker;
    State *state = data;
    if (heard->kind == HEARD_RELEASE)
        state->last_released_frame = heard->at.frame;
    else if (heard->handled.handler < OS_ROM_START)
        state->last_handled_frame = heard->at.frame;
}

static void follow(Runner *runner, const Heard *heard, void *context)
{
    enum { POLL_STEPS = 40 };
    Spin *spin = context;
    const CallStack *stack = &runner->trail.stack;
    spin->released |= heard->kind == HEARD_RELEASE;
    if (heard->kind != HEARD_STEP || stack->interrupts)
        return;
    CodeView view = runner_view(runner);
    Effects effects = effects_at(&view, view.pc);
    spin->reads_input |= polled_at(address_read(&view, &effects), effects.size) == POLLS_INPUT;
    const Poll *poll = g_hash_table_lookup(runner->map->polls, GUINT_TO_POINTER(view.pc));
    spin->steps_since_poll = poll ? 0 : spin->steps_since_poll + 1;
    spin->only_polls &=
        spin->steps_since_poll < POLL_STEPS && !(poll && spin->poll && poll->test.polled != spin->poll->test.polled);
    spin->poll = poll ? poll : spin->poll;
    if (!spin->pc || stack->depth < spin->stack.depth || (stack->depth == spin->stack.depth && view.pc < spin->pc)) {
        spin->pc = view.pc;
        spin->stack = *stack;
    }
}

/* What holds the program for good, or NULL if that is not certain. */
static const char *dead_wait(AmigaChecker *checker, const Poll *poll, bool has_handlers)
{
    const Amiga *amiga = &checker->plain->board->amiga;
    switch (poll->test.polled) {
    case POLLS_NOTHING: return poll->idles || has_handlers ? NULL : "no interrupt comes to end this STOP";
    case POLLS_BLITTER:
        return amiga_dma_on(amiga, DMACON_BLTEN) ? NULL : "this waits for the blitter, whose DMA is off";
    case POLLS_VARIABLE:
        return has_handlers || amiga->interrupts.intena & INT_PORTS
                   ? NULL
                   : report_format(checker->report, "this waits for %s, and no interrupt comes to change it",
                                   poll->test.read < OS_ROM_START ? address_name(checker, poll->test.address)
                                                                  : "the system");
    case POLLS_REQUEST:
        return poll_request_bits(&poll->test) & (INT_COPER | INT_BLIT) ? "this waits for a request that never comes"
                                                                       : NULL;
    default: return NULL;
    }
}

static bool comes_back(AmigaChecker *checker, Spin *spin)
{
    runner_trace(checker->plain, false);
    for (unsigned i = 0; i < PATIENCE_FRAMES && !spin->released && !runner_has_ended(checker->plain); i++)
        runner_run_frame(checker->plain);
    return spin->released || runner_has_ended(checker->plain);
}

static void judge(AmigaChecker *checker, void *data)
{
    const State *state = data;
    unsigned frames = runner_frames_run(checker->actual), since = state->last_released_frame;
    if (runner_has_ended(checker->actual) || frames < since + STUCK_FRAMES || checker->crashed || checker->havoc ||
        (checker->lost_frames && checker->lost_frames->severity == SEVERITY_ERROR))
        return;
    const Poll *held_by = checker->actual->trail.waiting.held_by;
    Spin spin = {.only_polls = true};
    runner_copy(checker->plain, checker->actual);
    runner_listen(checker->plain, follow, &spin);
    runner_trace(checker->plain, true);
    for (unsigned i = 0; i < TRACED_FRAMES && !(i && (spin.only_polls || spin.reads_input)); i++)
        runner_run_frame(checker->plain);
    if (!spin.pc && held_by)
        spin = (Spin){held_by, true, .pc = held_by->test.read, .stack = checker->actual->trail.stack};
    bool has_handlers = state->last_handled_frame + STUCK_FRAMES > frames,
         had_loop = passes_were_steady(checker->passes, since);
    const Poll *poll = spin.only_polls ? spin.poll : NULL;
    const char *dead = poll && !spin.reads_input ? dead_wait(checker, poll, has_handlers) : NULL;
    bool rests = poll && poll->test.polled == POLLS_NOTHING;
    if (!spin.pc || (!dead && (poll ? has_handlers || !rests : had_loop ? spin.reads_input : has_handlers)))
        return;
    /* A branch to itself is how some programs answer a button. */
    if (!dead && rests && had_loop && strcmp(input_script_spec(checker->playing.script), "none") != 0)
        return;
    bool is_stuck = dead || (had_loop && !poll);
    if (is_stuck && comes_back(checker, &spin))
        return;
    uint32_t address = authors_address(checker, &spin.stack, poll ? poll->test.read : spin.pc);
    Finding *finding =
        add_finding(checker, SPIN_RULE.name, error_if(is_stuck), code_place(checker, address),
                    (Instant){0, MAX(since, 1), NO_LINE, NO_LINE}, 1, "%s",
                    dead       ? report_format(checker->report, "the program hangs: %s", dead)
                    : rests    ? "the program stays here for good"
                    : had_loop ? report_format(checker->report,
                                               "the program hangs: it has been going round here since frame %u", since)
                               : "the program goes round here without waiting for a frame");
    if (!is_stuck && !rests)
        report_note(checker->report, finding, finding->place, "if it is still starting up, give it more --frames");
    remark_shortage(checker, finding, &checker->actual->board->amiga.os);
    remark_call_stack(checker, finding, &spin.stack, address);
}

const AmigaRule SPIN_RULE = {"spin", sizeof(State), HEARS(RELEASE) | HEARS(HANDLED), hear, judge};
