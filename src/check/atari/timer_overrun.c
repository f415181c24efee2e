/* timer-overrun: the timer ran out before the code waited for it, a wait steps over zero or takes PA7's flag for
 * the timer's, or the timer is set on the cycle it wraps. A suspect is a wait, and its key the write that set the
 * timer; its marks are any further Bend that meeting the timer takes. */
#include "check/atari/code.h"
#include "check/atari/replay.h"
#include "check/atari/timer.h"

enum { POLL_CYCLES = 8 };

/* In the `value` of an example's event. */
typedef enum { RAN_OUT, SET_ON_WRAP, STEPPED_OVER, SAW_PA7 } Failing;

typedef struct {
    Suspects suspects;
    Event set, last_read;
    unsigned set_frame;
    bool is_set, waited; /* since then */
} State;

static void suspect_timer(Checker *checker, State *state, const Event *event, Failing failing, int late_cycles)
{
    Example example = example_now(checker, event, 1 + late_cycles / LINE_CYCLES);
    example.event.value = (uint8_t)failing;
    example.event.amount = late_cycles;
    example.event.address = state->set.pc;
    if (state->set_frame < example.frame)
        example.moment = checker->previous_start;
    Suspect *suspect = suspects_get(&state->suspects, event->site, state->set.site);
    if (!suspect)
        return;
    suspect_sighted(suspect, &example, (uint32_t)late_cycles);
    if (failing == RAN_OUT && timer_waits_for_sign(checker->target, &state->set, event))
        suspect->marks = BEND_MEET_SIGN;
}

static void observe_read(Checker *checker, State *state, const Event *read)
{
    bool reads_count = !(read->address & 1);
    if (!reads_count && read->value == PA7_FLAG && site_is_wait(checker->target, read->site, read->pc))
        suspect_timer(checker, state, read, SAW_PA7, 0);
    if (state->waited) {
        Instruction test = site_instruction(checker->target, read->site + 3, 0);
        if (read->site == state->last_read.site && reads_count && test.operation == OP_BNE && read->amount >= 0 &&
            state->last_read.amount < 0 && state->last_read.value)
            suspect_timer(checker, state, read, STEPPED_OVER, read->amount);
    } else if (site_is_wait(checker->target, read->site, read->pc)) {
        state->waited = true;
        int late_cycles = timer_lateness(checker->target, &state->set, read);
        if (late_cycles >= POLL_CYCLES)
            suspect_timer(checker, state, read, RAN_OUT, late_cycles);
    }
    state->last_read = *read;
}

static void observe(Checker *checker, void *data, const Event *event)
{
    State *state = data;
    if (event->kind == EVENT_TIMER_READ) {
        if (state->is_set && checker->steady)
            observe_read(checker, state, event);
        return;
    }
    state->set = *event;
    state->set_frame = checker->actual->frame;
    state->is_set = checker->steady;
    state->waited = event->amount;
    if (event->amount && checker->steady)
        suspect_timer(checker, state, event, SET_ON_WRAP, 0);
}

/* The label under which most cycles went, from the set to the wait. */
static void note_time(Checker *checker, Finding *finding, const Suspect *wait, const Example *example)
{
    const Player *player = replay_field(checker, example, true);
    g_autoptr(GHashTable) spent = g_hash_table_new(NULL, NULL);
    const Event *step = NULL, *hottest = NULL;
    unsigned most = 0;
    FOR_EACH_EVENT(event, player) {
        if (event->kind == EVENT_TIMER_SET) {
            g_hash_table_remove_all(spent);
            most = 0;
        }
        if (event->kind == EVENT_TIMER_READ && event->site == wait->site && event->beam >= example->event.beam)
            break;
        if (event->kind != EVENT_STEP)
            continue;
        void *label = step ? (void *)site_label(checker->target, step->site) : NULL;
        if (label) {
            unsigned cycles =
                GPOINTER_TO_UINT(g_hash_table_lookup(spent, label)) + (unsigned)(event->beam - step->beam);
            g_hash_table_insert(spent, label, GUINT_TO_POINTER(cycles));
            hottest = cycles > most ? step : hottest;
            most = MAX(most, cycles);
        }
        step = event;
    }
    if (most && hottest) {
        const Symbol *label = site_label(checker->target, hottest->site);
        report_note(checker->report, finding, symbol_place(label, event_place(checker, hottest)),
                    "the code at %s takes the most time: %u cycles", label->name, most);
    }
}

static void report_overrun(Checker *checker, const Suspect *wait, const Example *example, const Damage *damage,
                           Severity severity)
{
    static const struct {
        const char *message, *fix;
    } FAILINGS[] = {
        [SET_ON_WRAP] = {"the timer is set on the cycle that it wraps, so it runs out at once",
                         "write the timer twice"},
        [STEPPED_OVER] = {"this wait steps over zero, and the timer starts again from 255",
                          "wait for the flag, with `bit TIMINT` and `bpl`"},
        [SAW_PA7] = {"this wait ends early when the joystick is pushed right, which sets bit 6 of TIMINT",
                     "test bit 7 alone, with `bit TIMINT` and `bpl`"},
    };
    Failing failing = example->event.value;
    const char *message = failing != RAN_OUT
                              ? FAILINGS[failing].message
                              : report_format(checker->report, "the timer ran out %d cycles before this wait began",
                                              example->event.amount);
    Finding *finding = accuse(checker, &TIMER_OVERRUN_RULE, severity, example, wait->count, "%s", message);
    if (severity == SEVERITY_ERROR)
        report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    if (failing != SET_ON_WRAP)
        report_note(checker->report, finding, place_at(checker, wait->key, example->event.address),
                    "the timer is set here");
    if (failing == RAN_OUT)
        note_time(checker, finding, wait, example);
    else
        report_note(checker->report, finding, finding->place, "fix: %s", FAILINGS[failing].fix);
}

static void judge_wait(Checker *checker, const Suspect *wait)
{
    const Example *fragile = NULL;
    FOR_EACH_EXAMPLE(example, wait) {
        Site site = example->event.value >= STEPPED_OVER ? wait->site : wait->key;
        Damage damage = replay_bent(checker, example, site, BEND_MEET_TIMER | wait->marks);
        /* If a later timer makes up for it, the picture jumps in a frame of the usual length. */
        bool jumps = damage.pixels && damage.actual.lines == damage.bent.lines && wait->count < checker->frames / 2;
        if (damage.frame && (lines_gained(checker, &damage) > 0 || jumps)) {
            report_overrun(checker, wait, example, &damage, SEVERITY_ERROR);
            repair(checker, site, BEND_MEET_TIMER | wait->marks);
            return;
        }
        fragile = damage.frame && !fragile ? example : fragile;
    }
    if (fragile)
        report_overrun(checker, wait, fragile, NULL, SEVERITY_WARNING);
}

static void judge(Checker *checker, void *data)
{
    FOR_EACH_SUSPECT(wait, &((State *)data)->suspects)
        judge_wait(checker, wait);
}

const Rule TIMER_OVERRUN_RULE = {"timer-overrun", sizeof(State), KIND(TIMER_SET) | KIND(TIMER_READ),
                                 observe,         NULL,          .judge = judge};
