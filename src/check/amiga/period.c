#include "check/amiga/passes.h"
#include "check/amiga/replay.h"

enum { TRIAL_FRAMES = 20, TRIAL_RELEASES = 3 };

typedef struct {
    const Wait *wait;
    const Variable *variable;
    bool knows_rest, waiting;
    uint32_t rest, before, kept; /* a value that holds the wait; what the handler found; what the program had */
    unsigned releases, ticks, last_tick_frame, tick_frames, period_ticks;
} Trial;

static void set_variable(Runner *runner, const Variable *variable, uint32_t value)
{
    amiga_poke(&runner->board->amiga, variable->address, (const uint8_t *)&value, variable->size);
}

/* A flag that is set already would hide a tick, so outside the wait the handler is shown one that is not. */
static void begin_handler(Trial *trial, Runner *runner)
{
    trial->waiting = runner->trail.waiting.held_by == trial->wait->poll;
    trial->kept = variable_value(runner, trial->variable);
    if (trial->waiting) {
        trial->rest = trial->kept;
        trial->knows_rest = true;
    } else if (trial->knows_rest) {
        set_variable(runner, trial->variable, trial->rest);
    }
    trial->before = variable_value(runner, trial->variable);
}

static void end_handler(Trial *trial, Runner *runner, unsigned frame)
{
    if (variable_value(runner, trial->variable) != trial->before) {
        trial->ticks += trial->waiting;
        if (trial->last_tick_frame && frame > trial->last_tick_frame)
            trial->tick_frames = MIN(trial->tick_frames, frame - trial->last_tick_frame);
        trial->last_tick_frame = frame;
    }
    if (!trial->waiting)
        set_variable(runner, trial->variable, trial->kept);
}

static void hold_ticks(Runner *runner, const Heard *heard, void *context)
{
    Trial *trial = context;
    if (heard->kind == HEARD_INTERRUPT) {
        begin_handler(trial, runner);
    } else if (heard->kind == HEARD_HANDLED && !heard->handled.nested) {
        end_handler(trial, runner, heard->handled.began.frame);
    } else if (heard->kind == HEARD_RELEASE && heard->release.wait->poll == trial->wait->poll) {
        /* The first may have had ticks from before the trial. */
        if (heard->release.wait == trial->wait && trial->releases++)
            trial->period_ticks = MAX(trial->period_ticks, trial->ticks);
        trial->ticks = 0;
    }
}

unsigned measure_period(AmigaChecker *checker, const Wait *wait, unsigned frame)
{
    Trial trial = {wait, wait_map_variable(checker->map, wait->poll), .tick_frames = UINT_MAX};
    if (!replay_from(checker, checker->bent, frame, hold_ticks, &trial))
        return 1;
    for (unsigned i = 0; i < TRIAL_FRAMES && trial.releases < TRIAL_RELEASES; i++)
        runner_run_frame(checker->bent);
    return MAX(trial.period_ticks, 1) * (trial.tick_frames == UINT_MAX ? 1 : trial.tick_frames);
}
