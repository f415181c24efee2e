/* frame-overrun: a pass takes longer than its frame. */
#include "check/amiga/places.h"
#include "check/amiga/profile.h"
#include "check/amiga/replay.h"

enum {
    EXAMPLES = 4,
    LOADING_FRAMES = 4,    /* a pass that loses as many, and stands alone, is taken to be loading */
    SETTLING_PASSES = 2,   /* of a loop that has just begun */
    RECURRING_PERCENT = 4, /* of a loop's passes */
    FRAMES_AFTER = 3,
    SCREEN_CHANGE_PIXELS = SCREEN_WIDTH * SCREEN_ROWS / 25,
    WIPED_PIXELS = 512, /* more than a bob has */
    NOTED_ROUTINES = 3,
    NOTED_PERCENT = 5,
};

typedef struct {
    Tally tally;
    Pass worst, good; /* `good` kept its frame; its loop is NULL if none did */
    Pass examples[EXAMPLES];
    unsigned example_count;
    uint64_t lost, running; /* `running` counts those that came straight after another */
    uint64_t last_ended;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    Pass good[2];      /* the last, of a handler and of the main program */
    unsigned since[2]; /* passes since the loop began */
} State;

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    const Pass *pass = heard->pass;
    bool is_main = pass->loop->wait;
    state->since[is_main] = pass->is_first ? 0 : state->since[is_main] + 1;
    if (pass->excused || pass->missed)
        return;
    if (!pass->lost && pass->work_clocks <= pass->allowed_frames * frame_clocks(checker)) {
        state->good[is_main] = *pass;
        return;
    }
    if (!pass->allowed_frames)
        return;
    Suspect *suspect = tally_sighting(checker, state->suspects, (uint64_t)pass->loop->address << 1 | !pass->lost,
                                      sizeof *suspect, pass->began);
    if (!suspect)
        return;
    suspect->lost += pass->lost;
    suspect->running +=
        pass->began.clock - suspect->last_ended < (is_main ? 1 : frame_clocks(checker)) && suspect->last_ended;
    suspect->last_ended = pass->ended.clock;
    bool may_be_steady = state->since[is_main] >= SETTLING_PASSES && pass->lost < LOADING_FRAMES;
    bool is_example = may_be_steady && suspect->example_count < EXAMPLES;
    if (is_example)
        suspect->examples[suspect->example_count++] = *pass;
    bool is_worst = !suspect->worst.loop || (suspect->example_count == 1 && is_example) ||
                    (pass->work_clocks > suspect->worst.work_clocks && (may_be_steady || !suspect->example_count));
    if (is_worst)
        suspect->worst = *pass;
    if (is_example || is_worst)
        timeline_want(checker->timeline, pass->began.frame);
    if (!suspect->good.loop && state->good[is_main].loop == pass->loop)
        suspect->good = state->good[is_main];
}

/* Whether most of what stood out from the background has gone, as when one page of text makes way for another. A row's
 * first pixel is in the border, and so has the background's colour. */
static bool is_wiped(const Screen *before, const Screen *after)
{
    unsigned drawn = 0, gone = 0;
    for (unsigned row = 0; row < SCREEN_ROWS; row++)
        for (unsigned x = 1; x < SCREEN_WIDTH; x++) {
            bool is_drawn = before->pixels[row][x] != before->pixels[row][0];
            drawn += is_drawn;
            gone += is_drawn && after->pixels[row][x] != before->pixels[row][x];
        }
    return gone >= WIPED_PIXELS && 2 * gone > drawn;
}

typedef struct {
    unsigned pixels;
    bool wipes;
} Change;

/* The most that the picture moves away from that of frame `first` in the frames after it. */
static Change picture_change(AmigaChecker *checker, unsigned first, unsigned frames)
{
    Runner *runner = checker->plain;
    Change most = {0};
    if (!replay_from(checker, runner, first, NULL, NULL))
        return most;
    for (unsigned i = 0; i <= frames && !runner_has_ended(runner); i++) {
        runner->board->screen = &checker->screens[i > 0];
        runner_run_frame(runner);
        unsigned pixels = i ? compare_screens(checker, &checker->screens[0], &checker->screens[1], first).pixels : 0;
        most.pixels = MAX(most.pixels, pixels);
        most.wipes |= pixels && is_wiped(&checker->screens[0], &checker->screens[1]);
    }
    return most;
}

/* Much more of the picture changes than in as many frames before. */
static bool changes_screen(AmigaChecker *checker, const Pass *pass)
{
    unsigned before = MAX(pass->began.frame, 2) - 1, frames = pass->frames + FRAMES_AFTER;
    Change change = picture_change(checker, before, frames);
    return (change.pixels >= SCREEN_CHANGE_PIXELS || change.wipes) &&
           (before <= frames || change.pixels > 3 * picture_change(checker, before - frames, frames).pixels);
}

static bool is_steady(AmigaChecker *checker, const Suspect *suspect)
{
    uint64_t count = suspect->tally.count;
    if (suspect->running >= SETTLING_PASSES ||
        (count > EXAMPLES && 100 * count >= RECURRING_PERCENT * suspect->worst.loop->passes))
        return true;
    for (unsigned i = 0; i < suspect->example_count; i++)
        if (!changes_screen(checker, &suspect->examples[i]))
            return true;
    return false;
}

/* The routine that has grown the most since a pass that kept its frame. */
static const RoutineShare *culprit(AmigaChecker *checker, const Suspect *suspect, const Profile *worst)
{
    g_auto(Profile) good = suspect->good.loop ? profile_pass(checker, &suspect->good) : (Profile){0};
    const RoutineShare *found = NULL;
    int64_t most = INT64_MIN;
    for (unsigned i = 0; i < worst->routines->len; i++) {
        const RoutineShare *share = &g_array_index(worst->routines, RoutineShare, i);
        int64_t growth = (int64_t)share->clocks;
        for (unsigned j = 0; good.routines && j < good.routines->len; j++)
            if (g_array_index(good.routines, RoutineShare, j).address == share->address)
                growth -= (int64_t)g_array_index(good.routines, RoutineShare, j).clocks;
        if (growth > most && 100 * share->clocks >= NOTED_PERCENT * suspect->worst.work_clocks) {
            most = growth;
            found = share;
        }
    }
    return found || !worst->routines->len ? found : &g_array_index(worst->routines, RoutineShare, 0);
}

static Place routine_place(const AmigaChecker *checker, const RoutineShare *share)
{
    return code_place(checker,
                      share->caller && !is_authors_code(checker, share->address) ? share->caller : share->address);
}

static void remark_routine(AmigaChecker *checker, Finding *finding, const RoutineShare *share)
{
    const char *calls =
        share->calls > 1 ? report_format(checker->report, " in %s calls", report_number(checker->report, share->calls))
                         : "";
    report_note(checker->report, finding, code_place(checker, share->caller ? share->caller : share->address),
                "%s%s takes %s cycles%s", routine_name(checker, share->address), share->caller ? ", called here," : "",
                report_number(checker->report, share->clocks), calls);
}

static void remark_time(AmigaChecker *checker, Finding *finding, const Profile *profile, const RoutineShare *culprit,
                        uint64_t total)
{
    remark_routine(checker, finding, culprit);
    for (unsigned i = 0; i < MIN(profile->routines->len, NOTED_ROUTINES); i++) {
        const RoutineShare *share = &g_array_index(profile->routines, RoutineShare, i);
        if (share != culprit && 100 * share->clocks >= NOTED_PERCENT * total)
            remark_routine(checker, finding, share);
    }
    if (100 * profile->blitter_wait_clocks >= NOTED_PERCENT * total)
        report_note(checker->report, finding, finding->place, "%s cycles of the pass go on waiting for the blitter",
                    report_number(checker->report, profile->blitter_wait_clocks));
    const char *losses = profile_dma_text(checker, profile);
    bool planes_matter = 100 * profile->dma_clocks[DMA_BITPLANES] >= NOTED_PERCENT * total && profile->bplcon0.exists;
    if (planes_matter)
        report_note(checker->report, finding, writer_place(checker, profile->bplcon0),
                    "with the %u bitplanes set here, the CPU loses cycles to DMA: %s", profile->planes, losses);
    else if (losses)
        report_note(checker->report, finding, finding->place, "the CPU loses cycles to DMA: %s", losses);
}

static const char *describe(AmigaChecker *checker, const Suspect *suspect)
{
    Report *report = checker->report;
    const Pass *pass = &suspect->worst;
    uint64_t allowed = pass->allowed_frames * frame_clocks(checker);
    const char *what = pass->loop->wait ? "a pass" : "the interrupt";
    const char *frames =
        pass->allowed_frames == 1 ? "a frame" : report_format(report, "its %u frames", pass->allowed_frames);
    if (pass->work_clocks <= allowed)
        return report_format(report, "the work before a wait takes %s cycles (%.0f lines), and is too late for line %d",
                             report_number(report, pass->late_clocks), (double)pass->late_clocks / LINE_CLOCKS,
                             pass->late ? pass->late->line : 0);
    return report_format(report, "%s takes %s cycles (%.0f lines), %.1f%% of %s", what,
                         report_number(report, pass->work_clocks), (double)pass->work_clocks / LINE_CLOCKS,
                         100.0 * (double)pass->work_clocks / (double)allowed, frames);
}

static void remark_damage(AmigaChecker *checker, Finding *finding, const Suspect *suspect, bool steady)
{
    const Pass *pass = &suspect->worst;
    Place place = code_place(checker, pass->loop->address);
    uint64_t count = suspect->tally.count;
    if (!pass->lost)
        report_note(checker->report, finding, place, "no frame is lost, as the next pass makes up the time");
    else if (!steady)
        report_note(checker->report, finding, place,
                    "%s frame%s lost, which is taken for loading or a change of screen",
                    report_number(checker->report, suspect->lost), suspect->lost == 1 ? " is" : "s are");
    else
        report_note(
            checker->report, finding, place, "so this loop loses %s frame%s in %s of its %s passes, from frame %u on",
            report_number(checker->report, suspect->lost), plural(suspect->lost), report_number(checker->report, count),
            report_number(checker->report, MAX(pass->loop->passes, count)), suspect->tally.first.frame);
    if (!steady)
        return;
    uint64_t allowed = pass->allowed_frames * frame_clocks(checker);
    bool may_be_meant = 100 * count >= RECURRING_PERCENT * pass->loop->passes;
    if (pass->work_clocks > allowed)
        report_note(checker->report, finding, finding->place, "fix: save %s cycles%s",
                    report_number(checker->report, pass->work_clocks - allowed),
                    may_be_meant ? report_format(checker->report, " or, if the slower pace is meant, say --fps %.3g",
                                                 frames_per_second(checker) / (pass->allowed_frames + pass->lost))
                                 : ", or spread that work over several frames");
    else if (pass->late)
        report_note(checker->report, finding, wait_place(checker, pass->late),
                    "fix: move some of that work to after this wait");
}

static void judge(AmigaChecker *checker, void *data)
{
    const GPtrArray *suspects = ((State *)data)->suspects;
    FOR_EACH_TALLY(const Suspect, suspect, suspects) {
        const Pass *pass = &suspect->worst;
        bool is_start_up = pass->is_first && suspect->tally.count == 1;
        if (!loop_is_established(pass->loop) || is_start_up ||
            (!pass->lost && tally_find(suspects, suspect->tally.key ^ 1)))
            continue;
        bool steady = pass->lost && is_steady(checker, suspect);
        g_auto(Profile) profile = profile_pass(checker, pass);
        const RoutineShare *share = culprit(checker, suspect, &profile);
        Finding *finding = add_finding(checker, FRAME_OVERRUN_RULE.name, error_if(steady),
                                       share ? routine_place(checker, share) : code_place(checker, pass->loop->address),
                                       pass->began, suspect->tally.count, "%s", describe(checker, suspect));
        if (share)
            remark_time(checker, finding, &profile, share, pass->work_clocks);
        remark_damage(checker, finding, suspect, steady);
        checker->lost_frames = steady || !checker->lost_frames ? finding : checker->lost_frames;
    }
}

const AmigaRule FRAME_OVERRUN_RULE = {"frame-overrun", sizeof(State), HEARS(PASS), hear, judge};
