/* late-write: a graphics or colour write lands after the beam has begun to draw what it was to replace. */
#include "atari/tia_tear.h"
#include "check/atari/code.h"
#include "check/atari/replay.h"

#include <stdlib.h>

/* Late writes this close together in the code are one late kernel. */
enum { KERNEL_BYTES = 96 };
enum { CHANCE_SLIVERS = 2 };

typedef struct {
    Suspects suspects;
    Finding *last;
    Site last_site;
} State;

static void observe(Checker *checker, void *data, const Event *event)
{
    if (checker->steady)
        sight(checker, data, event, 0, (uint32_t)event->amount + (uint32_t)event->beam, 1);
}

static const char *describe(Checker *checker, const Event *write)
{
    Tear tear = tear_unpack(write->value, write->amount);
    const char *name = tia_write_name(write->address);
    int pixels = tear.clock - tear.first;
    if (tear.layer == TEAR_BACKGROUND)
        return report_format(checker->report, "%s is written %d pixel%s into the line, which begins in the old colour",
                             name, pixels, plural((uint64_t)pixels));
    return report_format(checker->report, "%s is written when the beam is %d pixel%s into %s", name, pixels,
                         plural((uint64_t)pixels),
                         tear.layer == PF   ? "that part of the playfield"
                         : tear.layer == P0 ? "player 0"
                                            : "player 1");
}

/* A colour that is written again further along the line is one of several bands. */
static bool is_colour_band(Checker *checker, const Example *example)
{
    const Event *first = &example->event;
    if (first->value != TEAR_BACKGROUND)
        return false;
    const Player *player = replay_field(checker, example, true);
    FOR_EACH_EVENT(event, player)
        if (event->kind == EVENT_TIA_WRITE && event->address == first->address && event->beam != first->beam &&
            event_line(event) == event_line(first))
            return true;
    return false;
}

static bool is_near_end(Tear tear)
{
    return tear.layer != TEAR_BACKGROUND && 2 * tear.clock >= tear.first + tear.end;
}

static void note_cure(Checker *checker, Finding *finding, const Event *write)
{
    Tear tear = tear_unpack(write->value, write->amount);
    int delay = write->address >= GRP0 ? GRAPHICS_DELAY : write->address >= PF0 ? PLAYFIELD_DELAY : 0;
    int after = (tear.end - delay + CLOCKS_PER_CYCLE - 1) / CLOCKS_PER_CYCLE;
    report_note(checker->report, finding, finding->place,
                "fix: it ends on cycle %d of the line, and must end by cycle %d%s", event_cycle(write),
                (tear.first - delay) / CLOCKS_PER_CYCLE,
                is_near_end(tear) ? report_format(checker->report, ", or not before %d", after) : "");
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage, void *context)
{
    State *state = context;
    const Event *write = &example->event;
    /* A write near the end of a copy may be a little early for the next one, and is given the lesser damage. */
    Damage if_put_off = {.pixels = UINT_MAX};
    if (damage->pixels && is_near_end(tear_unpack(write->value, write->amount)))
        if_put_off = replay_bent(checker, example, suspect->site, BEND_WRITE_LATE);
    bool is_early = if_put_off.pixels < damage->pixels;
    damage = is_early ? &if_put_off : damage;
    /* As where a moving object passes a write in mid-line. A later example may show more. */
    bool slight = damage->pixels <= SLIGHT_PIXELS && suspect->count < checker->frames / 2;
    if (!damage->pixels || (slight && example != &suspect->examples[suspect->example_count - 1]))
        return false;
    if (is_colour_band(checker, example))
        return true;
    repair(checker, suspect->site, is_early ? BEND_WRITE_LATE : BEND_WRITE_EARLY);
    if (state->last && abs((int)(suspect->site - state->last_site)) <= KERNEL_BYTES) {
        report_note(checker->report, state->last, event_place(checker, write), "also, %s", describe(checker, write));
        return true;
    }
    /* A colour that is set at no particular time lands near the edge now and then. */
    bool chance = slight || (write->value == TEAR_BACKGROUND && suspect->count <= CHANCE_SLIVERS);
    Finding *finding =
        accuse(checker, &LATE_WRITE_RULE, error_if(!chance), example, suspect->count, "%s", describe(checker, write));
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    note_cure(checker, finding, write);
    state->last = chance ? NULL : finding;
    state->last_site = suspect->site;
    return true;
}

static void judge(Checker *checker, void *data)
{
    try_suspects(checker, data, &(Trial){BEND_WRITE_EARLY, NULL, convict, data});
}

const Rule LATE_WRITE_RULE = {"late-write", sizeof(State), KIND(TEAR), observe, NULL, .judge = judge};
