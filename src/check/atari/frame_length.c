/* frame-length: the line count changes between frames, for a cause that no other rule names; or no television
 * could follow it. A suspect is a length, with 0 for a field that never ended. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

#include <stdlib.h>

enum { MAX_ERRORS = 3, START_UP_FRAMES = 30, FIELDS_TO_START = 2 };
/* This many frames of one length are a screen of their own, not a slip. */
enum { SCREEN_FRAMES = 10, RUNAWAY_STEPS = 16 };

typedef struct {
    Suspects suspects;
    Event vsync; /* the last */
    bool jammed;
} State;

static void observe(G_GNUC_UNUSED Checker *checker, void *data, const Event *event)
{
    ((State *)data)->vsync = *event;
}

static void end_field(Checker *checker, void *data)
{
    State *state = data;
    const Player *player = checker->actual;
    state->jammed = player->console.jammed;
    /* The last field may be cut short by the end of the run. */
    if (player->synced ? !checker->steady : checker->restarting || player->lines <= 2 * LONGEST_LINES)
        return;
    Suspect *suspect = suspects_get(&state->suspects, 0, player->synced ? (uint32_t)player->lines : 0);
    Example example = example_now(checker, &state->vsync, 1);
    /* What goes before VSYNC, such as a timer, has a part in the field that follows. */
    example.moment = checker->previous_start;
    if (suspect) {
        suspect_sighted(suspect, &example, example.frame);
        suspect_measure(suspect, (int)player->console.frame);
    }
}

/* Where the lines of one field went: each WSYNC is charged with those since the one before. */
typedef struct {
    Event event;
    int lines, passes;
} Charge;

static void charge_field(GHashTable *charges, const Player *player, int sign)
{
    int last_line = 0;
    FOR_EACH_EVENT(event, player) {
        if (event->kind != EVENT_WSYNC && (event->kind != EVENT_VSYNC || event->value))
            continue;
        Charge *charge = g_hash_table_lookup(charges, GUINT_TO_POINTER(event->site));
        if (!charge) {
            charge = g_memdup2(&(Charge){.event = *event}, sizeof *charge);
            g_hash_table_insert(charges, GUINT_TO_POINTER(event->site), charge);
        }
        int line = (event->beam + event->amount) / LINE_CYCLES;
        charge->lines += sign * (line - last_line);
        charge->passes += sign;
        last_line = line;
    }
}

/* The WSYNC that accounts best for the difference from a usual field. */
static Charge find_difference(Checker *checker, const Example *odd, const Example *usual, int difference)
{
    g_autoptr(GHashTable) charges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    charge_field(charges, replay_field(checker, odd, false), 1);
    charge_field(charges, replay_field(checker, usual, false), -1);
    Charge best = {.event = odd->event};
    GHashTableIter each;
    g_hash_table_iter_init(&each, charges);
    for (Charge *charge; g_hash_table_iter_next(&each, NULL, (void **)&charge);) {
        int nearer = abs(best.lines - difference) - abs(charge->lines - difference);
        if (charge->lines && (nearer > 0 || (nearer == 0 && charge->event.site < best.event.site)))
            best = *charge;
    }
    return best;
}

/* The usual field nearest to the odd one: the one before it, if that will do. */
static Example usual_near(Checker *checker, const Suspect *usual, const Example *odd)
{
    Example before = {odd->moment, odd->event, odd->moment->frame, 1};
    return replay_field(checker, &before, false)->lines == checker->usual_lines ? before : usual->examples[0];
}

/* Whether the repairs so far leave the field unlike a usual one. */
static const Example *find_unexplained(Checker *checker, const Suspect *length, const Suspect *usual)
{
    int repaired_usual = usual ? replay_field(checker, usual->examples, false)->lines : 0;
    FOR_EACH_EXAMPLE(example, length) {
        const Player *player = replay_field(checker, example, false);
        if (player->console.jammed)
            continue;
        if (length->key ? player->lines == (int)length->key && player->lines != repaired_usual : !player->synced)
            return example;
    }
    return NULL;
}

/* The instruction after which the CPU has left the source's code for a long while, or NULL. */
static const Event *find_runaway(const Checker *checker, const Player *player)
{
    const Event *written = NULL;
    unsigned unwritten = 0;
    FOR_EACH_EVENT(step, player) {
        if (step->kind != EVENT_STEP)
            continue;
        if (site_is_instruction(checker->target, step->site)) {
            written = step;
            unwritten = 0;
        } else if (written && !site_line(checker->target, step->site) && step->site < checker->target->cart.size &&
                   ++unwritten == RUNAWAY_STEPS) {
            return written;
        }
    }
    return NULL;
}

static void report_no_frames(Checker *checker, const Suspect *lost, const Example *example)
{
    const Player *player = replay_field(checker, example, true);
    Example last = *example;
    FOR_EACH_EVENT(event, player)
        last.event = event->kind == EVENT_STEP ? *event : last.event;
    const Event *runaway = program_is_source(checker->target->program) ? find_runaway(checker, player) : NULL;
    last.event = runaway ? *runaway : last.event;
    last.event.beam %= standard_lines(checker->target->tv) * LINE_CYCLES;
    bool recovers = lost->most + FIELDS_TO_START * 3 < (int)checker->frames;
    Finding *finding;
    if (!checker->usual_lines)
        finding = accuse(checker, &FRAME_LENGTH_RULE, SEVERITY_ERROR, &last, lost->count,
                         "the program never makes a frame: VSYNC is not turned on and off again");
    else
        finding = accuse(checker, &FRAME_LENGTH_RULE, SEVERITY_ERROR, &last, lost->count,
                         "the program %s frames at frame %u: no VSYNC comes", recovers ? "skips" : "stops making",
                         example->frame);
    report_note(checker->report, finding, finding->place, "%s",
                runaway ? "after this the CPU runs on past the code" : "it is running here");
}

static void judge_lost(Checker *checker, const State *state, const Suspect *lost, unsigned first_synced_frame)
{
    /* A slow start is no fault. */
    Suspect later = *lost;
    later.example_count = 0;
    FOR_EACH_EXAMPLE(example, lost)
        if (!checker->usual_lines || example->frame > first_synced_frame)
            later.examples[later.example_count++] = *example;
    const Example *example = find_unexplained(checker, &later, NULL);
    if (example && (checker->usual_lines || (checker->frames >= START_UP_FRAMES && !state->jammed)))
        report_no_frames(checker, lost, example);
}

static void judge_change(Checker *checker, const Suspect *length, const Suspect *usual, GPtrArray *findings)
{
    const Example *odd = find_unexplained(checker, length, usual);
    if (!odd)
        return;
    int lines = (int)length->key;
    Example reference = usual_near(checker, usual, odd), blamed = *odd;
    /* Where the usual length is the later one, as after a title screen, the picture jumps when that begins. */
    bool settles = length->count >= SCREEN_FRAMES && odd->frame < usual->examples->frame;
    int other_lines = settles ? lines : checker->usual_lines;
    if (settles) {
        reference = *odd;
        blamed = *usual->examples;
        lines = checker->usual_lines;
    }
    Charge charge = find_difference(checker, &blamed, &reference, lines - other_lines);
    blamed.event = charge.event;
    Severity severity = length->count == 1 && odd->frame < START_UP_FRAMES ? SEVERITY_WARNING : SEVERITY_ERROR;
    for (unsigned i = 0; i < findings->len; i++) {
        Finding *earlier = findings->pdata[i];
        if (earlier->severity >= severity && (earlier->place.address == charge.event.pc || i + 1 == MAX_ERRORS)) {
            earlier->count += length->count;
            return;
        }
    }
    Finding *finding = accuse(checker, &FRAME_LENGTH_RULE, severity, &blamed, length->count,
                              "frame %u has %d lines, where %s have %d, so the picture jumps", blamed.frame, lines,
                              settles ? "earlier ones" : "most", other_lines);
    g_ptr_array_add(findings, finding);
    const char *more = charge.lines > 0 ? "more" : "fewer";
    if (charge.lines && charge.passes)
        report_note(checker->report, finding, finding->place, "this runs %d %s time%s than in frame %u",
                    abs(charge.passes), charge.passes > 0 ? "more" : "fewer", plural((uint64_t)abs(charge.passes)),
                    reference.frame);
    else if (charge.lines)
        report_note(checker->report, finding, finding->place,
                    "the code that leads here takes %d %s line%s than in frame %u", abs(charge.lines), more,
                    plural((uint64_t)abs(charge.lines)), reference.frame);
}

static void judge(Checker *checker, void *data)
{
    Suspects *lengths = &((State *)data)->suspects;
    const Suspect *usual = NULL;
    unsigned first_synced_frame = UINT_MAX;
    FOR_EACH_SUSPECT(length, lengths) {
        usual = length->key && (int)length->key == checker->usual_lines ? length : usual;
        first_synced_frame = length->key ? MIN(first_synced_frame, length->examples[0].frame) : first_synced_frame;
    }
    int lines = usual ? replay_field(checker, usual->examples, false)->lines : 0;
    if (usual && lines == checker->usual_lines && (lines < SHORTEST_LINES || lines > LONGEST_LINES)) {
        accuse(checker, &FRAME_LENGTH_RULE, SEVERITY_ERROR, usual->examples, usual->count,
               "frames have %d lines, too %s for a television to lock to; %s has %d", lines,
               lines < SHORTEST_LINES ? "few" : "many", tv_name(checker->target->tv),
               standard_lines(checker->target->tv));
        return;
    }
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    FOR_EACH_SUSPECT(length, lengths)
        if (!length->key)
            judge_lost(checker, data, length, first_synced_frame);
        else if (usual && length != usual)
            judge_change(checker, length, usual, findings);
}

const Rule FRAME_LENGTH_RULE = {"frame-length", sizeof(State), KIND(VSYNC), observe, end_field, .judge = judge};
