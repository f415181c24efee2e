/* vsync-length: VSYNC is too short for a television to lock to. A suspect is the write that ends the pulse, and its
 * key the one that began it. */
#include "check/atari/code.h"

/* A pulse of 200 cycles has made a real set jump. */
enum { RIGHT_CYCLES = 3 * LINE_CYCLES, FAILING_CYCLES = 200 };

typedef struct {
    Suspects suspects;
    Event on;
} State;

static void observe(Checker *checker, void *data, const Event *event)
{
    State *state = data;
    if (event->value) {
        state->on = *event;
        return;
    }
    Event off = *event;
    off.amount = event->beam - state->on.beam;
    off.address = state->on.pc;
    if (checker->steady && off.amount > 0 && off.amount < RIGHT_CYCLES)
        sight(checker, &state->suspects, &off, state->on.site, 0, RIGHT_CYCLES - off.amount);
}

static void judge(Checker *checker, void *data)
{
    FOR_EACH_SUSPECT(pulse, &((State *)data)->suspects) {
        const Example *shortest = &pulse->examples[pulse->example_count - 1];
        int cycles = shortest->event.amount;
        bool fails = cycles <= FAILING_CYCLES;
        Finding *finding = accuse(checker, &VSYNC_LENGTH_RULE, error_if(fails), shortest, pulse->count,
                                  "VSYNC is on for %d cycles, not %d%s", cycles, RIGHT_CYCLES,
                                  fails ? ", so the picture can roll on a television" : "");
        report_note(checker->report, finding, place_at(checker, pulse->key, shortest->event.address),
                    "it is turned on here; fix: write VSYNC straight after a WSYNC both times, three lines apart");
    }
}

const Rule VSYNC_LENGTH_RULE = {"vsync-length", sizeof(State), KIND(VSYNC), observe, NULL, .judge = judge};
