/* hmove-window: a motion register changes while HMOVE is still comparing it, and an object moves wrongly. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

enum { HMOVE_WINDOW_CYCLES = 24 };
/* Suspect.marks */
enum { MAKES_STARS = 1 };

typedef struct {
    Suspects suspects;
    Event hmove;
} State;

static void observe(Checker *checker, void *data, const Event *event)
{
    State *state = data;
    if (event->kind == EVENT_HMOVE)
        state->hmove = *event;
    if (event->kind == EVENT_HMOVE && event->amount && checker->steady)
        sight(checker, &state->suspects, event, event->site, (uint32_t)event->beam + checker->actual->frame, 1);
    if (event->kind == EVENT_HMOVE || !checker->steady)
        return;
    Event write = *event;
    write.amount = event->beam - state->hmove.beam;
    Suspect *suspect =
        sight(checker, &state->suspects, &write, state->hmove.site, (uint32_t)event->beam + event->value, 1);
    /* Pulses that never stop are how a missile or the ball becomes a field of stars. */
    if (suspect && event->amount && event->value >= M0 && event->address != HMCLR)
        suspect->marks = MAKES_STARS;
}

static void report_late_strobe(Checker *checker, const Suspect *suspect, const Example *example, const Damage *damage)
{
    /* Where it always happens, the author has placed the object by eye. */
    Severity severity = error_if(suspect->count < checker->frames / 2);
    Finding *finding = accuse(checker, &HMOVE_WINDOW_RULE, severity, example, suspect->count,
                              "HMOVE ends on cycle %d, not 3, which leaves too little blanking for a full move left",
                              event_cycle(&example->event));
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    report_note(checker->report, finding, finding->place, "fix: strobe it straight after WSYNC");
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage,
                    G_GNUC_UNUSED void *context)
{
    static const char *const OBJECTS[] = {"player 0", "player 1", "missile 0", "missile 1", "the ball"};
    if (suspect->marks == MAKES_STARS || !damage->pixels)
        return suspect->marks == MAKES_STARS;
    const Event *write = &example->event;
    repair(checker, suspect->site, BEND_DEFER_MOTION);
    if (write->kind == EVENT_HMOVE) {
        report_late_strobe(checker, suspect, example, damage);
        return true;
    }
    Finding *finding = accuse(checker, &HMOVE_WINDOW_RULE, SEVERITY_ERROR, example, suspect->count,
                              "%s is written %d cycles after HMOVE, which is still moving %s",
                              tia_write_name(write->address), write->amount, OBJECTS[write->value]);
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    report_note(checker->report, finding, place_at(checker, suspect->key, site_address(suspect->key, write)),
                "HMOVE is strobed here; fix: leave the motion registers alone for %d cycles", HMOVE_WINDOW_CYCLES);
    return true;
}

static void judge(Checker *checker, void *data)
{
    try_suspects(checker, &((State *)data)->suspects, &(Trial){BEND_DEFER_MOTION, NULL, convict, NULL});
}

const Rule HMOVE_WINDOW_RULE = {"hmove-window", sizeof(State), KIND(HMOVE) | KIND(MOTION),
                                observe,        NULL,          .judge = judge};
