#include "check/amiga/passes.h"
#include "check/budget.h"
#include "report/amiga_camera.h"
#include "report/onlooker.h"

/* A snapshot of an Amiga is dear, so frames are reached from the check's own: those of power-on and of the end. They
 * are sampled in runs, as a pass may take two frames. */
enum { RUN_FRAMES = 2, NOVEL_INSTRUCTIONS = 8 };

typedef struct {
    unsigned reach, runs, novel_frames;
} Effort;

static const Effort QUICK = {100, 2, 4}, THOROUGH = {3600, 24, 24};

typedef struct {
    Dossier *dossier;
    Effort effort;
    Shortlist shortlist;
    uint64_t instructions_seen;
    unsigned last_frame; /* in which a pass was counted */
    int passes;          /* that began in it */
} State;

static void count_pass(State *state, unsigned frame)
{
    Series *pace = &state->dossier->pace;
    if (frame > state->last_frame) {
        for (unsigned idle = state->last_frame; idle && idle < frame; idle++)
            series_note(pace, idle, idle == state->last_frame ? state->passes : 0);
        state->last_frame = frame;
        state->passes = 0;
    }
    state->passes++;
}

static void hear_pass(AmigaChecker *checker, State *state, const Pass *pass)
{
    if (pass->is_first || (pass->excused && pass->frames > pass->allowed_frames))
        return;
    uint64_t allowed = frame_clocks(checker) * MAX(pass->allowed_frames, 1);
    int used = per_mille((int64_t)pass->work_clocks, (int64_t)allowed);
    /* A pass that begins on the last lines does its work in the next frame. */
    unsigned first = pass->began.frame + (pass->began.line > (int)frame_lines(checker) * 3 / 4 && pass->frames);
    for (unsigned frame = first; frame < first + MAX(pass->frames, 1) && frame <= pass->ended.frame; frame++)
        series_note(&state->dossier->budget, frame, used);
    count_pass(state, pass->began.frame);
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    if (state->dossier->sought)
        return;
    if (heard->kind == HEARD_PASS) {
        hear_pass(checker, state, heard->pass);
        return;
    }
    unsigned frame = runner_frames_run(checker->actual);
    series_note(&state->dossier->lines, frame, (int)frame_lines(checker) - !checker->actual->board->amiga.ended_long);
    if (checker->map->studied->len >= state->instructions_seen + NOVEL_INSTRUCTIONS &&
        state->shortlist.novel->len < state->effort.novel_frames && frame <= state->effort.reach)
        g_array_append_val(state->shortlist.novel, frame);
    state->instructions_seen = checker->map->studied->len;
}

static void choose_samples(const AmigaChecker *checker, unsigned runs, Shortlist *shortlist)
{
    unsigned last = runner_frames_run(checker->actual);
    shortlist->typical = runner_has_ended(checker->actual) ? (last + 1) / 2 : last;
    for (unsigned run = 1; run <= runs; run++) {
        unsigned end =
            run == runs ? shortlist->typical : MIN(last, shortlist->reach) * run / (runs - (last > shortlist->reach));
        /* Start-up does not stand for the run. */
        bool is_steady = passes_were_steady(checker->passes, end - MIN(end, RUN_FRAMES)) ||
                         !passes_were_steady(checker->passes, last);
        for (unsigned frame = end - MIN(end, RUN_FRAMES) + 1; frame <= end && (is_steady || run == runs); frame++)
            g_array_append_val(shortlist->sampled, frame);
    }
}

static void judge(AmigaChecker *checker, void *data)
{
    State *state = data;
    Dossier *dossier = state->dossier;
    const GArray *budgets = checker->report->budgets;
    for (unsigned i = 0; i < budgets->len; i++) {
        const Budget *budget = &g_array_index(budgets, Budget, i);
        int cycles = (int)((int64_t)budget->allowed_cycles - (int64_t)budget->worst_cycles);
        Place place = {budget->place.line, budget->place.address, .bank = NO_BANK};
        g_array_append_vals(dossier->slacks, &(Slack){"frame", true, cycles, place}, 1);
    }
    choose_samples(checker, state->effort.runs, &state->shortlist);
    g_autoptr(Camera) camera = amiga_camera_of(checker, dossier->strings);
    dossier_take_frames(dossier, camera, checker->report, &state->shortlist);
}

Report *amiga_look_on(Dossier *dossier, const CheckOptions *options)
{
    static const AmigaRule RULE = {"onlooker", .kinds = HEARS(PASS) | HEARS(FRAME_END), hear, judge};
    g_autoptr(GArray) sampled = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GArray) novel = g_array_new(false, false, sizeof(unsigned));
    Effort effort = dossier->thorough ? THOROUGH : QUICK;
    State state = {dossier, effort, .shortlist = {sampled, novel, .reach = effort.reach}};
    CheckOptions watched = *options;
    watched.onlooker = &(Onlooker){.amiga = &RULE, .state = &state};
    return check_target(dossier->target, &watched);
}
