#include "check/explore/explore.h"

#include "check/amiga/playground.h"
#include "check/atari/playground.h"
#include "check/budget.h"
#include "check/explore/search.h"
#include "check/explore/trial.h"

#include <string.h>

/* A game is judged from power-on, so its length is bounded: a minute, or ten if the user has asked for more. */
enum { LONGEST_FRAMES = 3600, LONGEST_ASKED_FRAMES = 36000 };
/* Of the frames played, a third are spent again on judging games. */
enum { JUDGING_SHARE = 3, MAX_GAMES = 256 };
/* Cutting inputs down gets up to twice the frames played, in shares; so one error's gets as many as were played. */
enum { ERROR_SHARES = 4, WARNING_SHARES = 1, FEWEST_SHARES = 2 * ERROR_SHARES };
/* More than this of one rule are seldom more causes, and the author will check again after mending these. */
enum { MAX_FINDINGS_A_RULE = 3 };

typedef struct {
    Route *route;
    unsigned frames;
    Verdict verdict;
} Game;

typedef struct {
    const Verdict *source;
    const Finding *finding;
    Verdict simplest;
} Discovery;

typedef struct {
    const Target *target;
    const CheckOptions *options;
    Cores *cores;
    GArray *games, *discoveries;
    unsigned share_frames;
} Explorer;

static uint64_t play(Search *search, const Playground *playground, const ExploreOptions *how)
{
    /* The rest of the time goes to judging. */
    gint64 deadline = g_get_monotonic_time() + (gint64)how->seconds * G_USEC_PER_SEC * 3 / 4;
    uint64_t frames = 0;
    while (frames < playground->default_frames || (how->seconds && g_get_monotonic_time() < deadline)) {
        unsigned played = search_round(search);
        if (!played)
            break;
        frames += played;
        if (how->progress)
            how->progress(how->progress_context, played);
    }
    return frames;
}

static int by_length(const void *one, const void *other)
{
    return (int)((const Game *)one)->frames - (int)((const Game *)other)->frames;
}

/* The shortest come first, since a finding is cut down from the first game that shows it. */
static void choose_games(Explorer *explorer, Search *search, uint64_t budget_frames)
{
    Game game = {0};
    for (uint64_t frames = 0; frames < budget_frames && explorer->games->len < MAX_GAMES &&
                              (game.route = search_take_game(search, &game.frames));) {
        g_array_append_val(explorer->games, game);
        frames += MAX(game.frames, explorer->options->frames);
    }
    g_array_sort(explorer->games, by_length);
}

/* From the longest down, so that the cores finish together. */
static void judge_game(void *context, G_GNUC_UNUSED unsigned thread, unsigned index)
{
    Explorer *explorer = context;
    Game *game = &g_array_index(explorer->games, Game, explorer->games->len - 1 - index);
    game->verdict = verdict_new(explorer->target, explorer->options, game->route, game->frames);
}

/* `known` holds the findings so far. An error takes the place of a warning with the same cause. */
static bool is_news(const Report *known, const Finding *finding)
{
    unsigned of_its_rule = 0;
    for (unsigned i = 0; i < known->findings->len; i++) {
        const Finding *other = known->findings->pdata[i];
        if (same_place(other->place, finding->place) && other->severity >= finding->severity)
            return false;
        of_its_rule += strcmp(other->rule, finding->rule) == 0 && other->severity >= finding->severity;
    }
    const Finding *twin = find_twin(known, finding);
    return twin ? twin->severity < finding->severity : of_its_rule < MAX_FINDINGS_A_RULE;
}

/* One game can show the cause of what another shows as a bare change of length, so those come after other errors. */
enum { RANKS = 3 };

static int rank_of(const Finding *finding)
{
    return finding->severity == SEVERITY_WARNING ? 2 : strcmp(finding->rule, "frame-length") == 0;
}

static void collect_discoveries(Explorer *explorer, const Report *report)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_ptr_array_extend(findings, report->findings, NULL, NULL);
    for (int rank = 0; rank < RANKS; rank++)
        for (unsigned game = 0; game < explorer->games->len; game++) {
            const Verdict *verdict = &g_array_index(explorer->games, Game, game).verdict;
            for (unsigned i = 0; i < verdict->report->findings->len; i++) {
                Finding *finding = verdict->report->findings->pdata[i];
                if (rank_of(finding) != rank || !is_news(&(Report){.findings = findings}, finding))
                    continue;
                g_ptr_array_insert(findings, 0, finding);
                g_array_append_vals(explorer->discoveries, &(Discovery){.source = verdict, .finding = finding}, 1);
            }
        }
}

static unsigned shares_of(const Discovery *found)
{
    return found->finding->severity == SEVERITY_ERROR ? ERROR_SHARES : WARNING_SHARES;
}

static void share_out(Explorer *explorer, uint64_t played_frames)
{
    unsigned shares = 0;
    for (unsigned i = 0; i < explorer->discoveries->len; i++)
        shares += shares_of(&g_array_index(explorer->discoveries, Discovery, i));
    explorer->share_frames = 2 * (unsigned)MIN(played_frames, 10 * LONGEST_ASKED_FRAMES) / MAX(shares, FEWEST_SHARES);
}

static void minimise_discovery(void *context, G_GNUC_UNUSED unsigned thread, unsigned index)
{
    Explorer *explorer = context;
    Discovery *found = &g_array_index(explorer->discoveries, Discovery, index);
    unsigned budget = explorer->share_frames * shares_of(found);
    found->simplest =
        minimise(explorer->target, explorer->options, found->source->route, found->finding, budget, explorer->cores);
}

static void adopt_discovery(Report *report, const Discovery *found)
{
    const Report *source = found->simplest.report ? found->simplest.report : found->source->report;
    const Finding *finding = found->simplest.report ? find_twin(source, found->finding) : found->finding;
    Finding *twin = find_twin(report, finding);
    if (twin && twin->severity >= finding->severity)
        return;
    g_ptr_array_remove(report->findings, twin);
    /* That we cannot follow the program down one path is no fault of its own. */
    Finding adopted = *finding;
    if (g_str_equal(finding->rule, "unsupported"))
        adopted.severity = SEVERITY_WARNING;
    report_adopt(report, &adopted, finding->input);
}

static void note_budgets(Report *report, const Report *run)
{
    for (unsigned i = 0; run->budgets && i < run->budgets->len; i++) {
        const Budget *budget = &g_array_index(run->budgets, Budget, i);
        slack_note(report->explored.slacks, (int)(budget->allowed_cycles - budget->worst_cycles),
                   (Place){budget->place.line, budget->place.address, .bank = NO_BANK});
    }
}

void explore(const Target *target, const CheckOptions *options, const ExploreOptions *how, Report *report)
{
    Playground *playground =
        (target->platform == PLATFORM_AMIGA500 ? amiga_playground_new : atari_playground_new)(target);
    Search *search =
        search_new(playground, options->frames, how->seconds ? LONGEST_ASKED_FRAMES : LONGEST_FRAMES, how->cores);
    report->explored.frames = play(search, playground, how);
    uint64_t frames = MAX(report->explored.frames, playground->default_frames);
    playground->summarise(playground, search_marks(search), report);

    g_autoptr(GArray) games = g_array_new(false, false, sizeof(Game));
    g_autoptr(GArray) discoveries = g_array_new(false, false, sizeof(Discovery));
    Explorer explorer = {target, options, how->cores, games, .discoveries = discoveries};
    choose_games(&explorer, search, frames / JUDGING_SHARE);
    search_free(search);
    playground->free(playground);

    parallel_for(how->cores, games->len, judge_game, &explorer);
    collect_discoveries(&explorer, report);
    share_out(&explorer, frames);
    parallel_for(how->cores, discoveries->len, minimise_discovery, &explorer);
    for (unsigned i = 0; i < discoveries->len; i++) {
        adopt_discovery(report, &g_array_index(discoveries, Discovery, i));
        verdict_clear(&g_array_index(discoveries, Discovery, i).simplest);
    }
    note_budgets(report, report);
    for (unsigned i = 0; i < games->len; i++) {
        note_budgets(report, g_array_index(games, Game, i).verdict.report);
        verdict_clear(&g_array_index(games, Game, i).verdict);
    }
}
