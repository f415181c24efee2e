#include "check/amiga/passes.h"
#include "check/budget.h"
#include "report/amiga_camera.h"
#include "report/onlooker.h"

/* Frames are sampled in runs, from snapshots: a seek is dear, and a loop may take two or three frames. */
enum { SAMPLED_RUNS = 2, RUN_FRAMES = 2, MAX_NOVEL_FRAMES = 4, NOVEL_INSTRUCTIONS = 8 };

typedef struct {
    Dossier *dossier;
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
    int used = (int)MIN(PER_MILLE * pass->work_clocks / allowed, INT_MAX - 1);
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
    if (checker->map->instructions_seen >= state->instructions_seen + NOVEL_INSTRUCTIONS &&
        state->shortlist.novel->len < MAX_NOVEL_FRAMES && timeline_snapshot_before(checker->timeline, frame) == 1)
        g_array_append_val(state->shortlist.novel, frame);
    state->instructions_seen = checker->map->instructions_seen;
}

static void choose_samples(const AmigaChecker *checker, Shortlist *shortlist)
{
    unsigned last = runner_frames_run(checker->actual);
    shortlist->typical = runner_has_ended(checker->actual) ? (last + 1) / 2 : last;
    unsigned end = shortlist->typical;
    for (unsigned run = 0; run < SAMPLED_RUNS && end; run++) {
        for (unsigned frame = end - MIN(end, RUN_FRAMES) + 1; frame <= end; frame++)
            g_array_append_val(shortlist->sampled, frame);
        unsigned snapshot = timeline_snapshot_before(checker->timeline, end - MIN(end - 1, RUN_FRAMES));
        end = snapshot > 1 && snapshot + 2 * RUN_FRAMES < end ? snapshot + RUN_FRAMES - 1 : 0;
    }
}

static void judge(AmigaChecker *checker, void *data)
{
    State *state = data;
    Dossier *dossier = state->dossier;
    const GArray *budgets = checker->report->budgets;
    for (unsigned i = 0; i < budgets->len && !dossier->sought; i++) {
        const Budget *budget = &g_array_index(budgets, Budget, i);
        int cycles = (int)((int64_t)budget->allowed_cycles - (int64_t)budget->worst_cycles);
        Place place = {budget->place.line, budget->place.address, .bank = NO_BANK};
        g_array_append_vals(dossier->slacks, &(Slack){"frame", true, cycles, place}, 1);
    }
    choose_samples(checker, &state->shortlist);
    g_autoptr(Camera) camera = amiga_camera_of(checker, dossier->strings);
    dossier_take_frames(dossier, camera, checker->report, &state->shortlist);
}

Report *amiga_look_on(Dossier *dossier, const CheckOptions *options)
{
    static const AmigaRule RULE = {"onlooker", .kinds = HEARS(PASS) | HEARS(FRAME_END), hear, judge};
    g_autoptr(GArray) sampled = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GArray) novel = g_array_new(false, false, sizeof(unsigned));
    State state = {dossier, .shortlist = {sampled, novel, 0}};
    CheckOptions watched = *options;
    watched.onlooker = &(Onlooker){.amiga = &RULE, .state = &state};
    return check_target(dossier->target, &watched);
}
