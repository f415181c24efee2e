/* expectation: an `expect` comment does not hold. */
#include "check/amiga/passes.h"
#include "check/amiga/places.h"
#include "check/expectation.h"

typedef struct {
    Tally tally; /* its key is the expectation's index */
    int least, most;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    uint32_t pending; /* an instruction that has been running, whose end the next step marks */
} State;

static const Expectation *expectation_at(const AmigaChecker *checker, uint64_t index)
{
    return &g_array_index(checker->expectations, Expectation, index);
}

/* 0 unless it is of a cycle. */
static uint32_t site_of(const AmigaChecker *checker, const Expectation *expectation)
{
    return expectation->instruction ? target_address_of(checker->target, expectation->instruction->offset) : 0;
}

void expectations_set_breakpoints(AmigaChecker *checker, GHashTable *breakpoints)
{
    for (unsigned i = 0; i < checker->expectations->len; i++) {
        if (expectation_at(checker, i)->kind != EXPECT_CYCLE)
            continue;
        g_hash_table_add(breakpoints, GUINT_TO_POINTER(site_of(checker, expectation_at(checker, i))));
        checker->map->breakpoints = breakpoints;
    }
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    uint32_t ended = state->pending;
    state->pending = 0;
    for (unsigned i = 0; i < checker->expectations->len; i++) {
        const Expectation *expectation = expectation_at(checker, i);
        uint32_t site = site_of(checker, expectation);
        state->pending = site == heard->pc && !expectation->at_start ? site : state->pending;
        if (!site || site != (expectation->at_start ? heard->pc : ended) ||
            expectation_holds(expectation, heard->at.cycle))
            continue;
        Suspect *suspect = tally_sighting(checker, state->suspects, i, sizeof *suspect, heard->at);
        if (suspect) {
            suspect->least = suspect->tally.count == 1 ? heard->at.cycle : MIN(suspect->least, heard->at.cycle);
            suspect->most = MAX(suspect->most, heard->at.cycle);
        }
    }
    runner_trace(checker->actual, state->pending);
}

static Place place_of(const AmigaChecker *checker, const Expectation *expectation)
{
    return (Place){expectation->line, (int)target_address_of(checker->target, expectation->line->offset),
                   .bank = NO_BANK};
}

/* Any loop may meet it, and it says nothing while the code at its line has not run. */
static void judge_rate(AmigaChecker *checker, const Expectation *expectation)
{
    g_autoptr(GPtrArray) loops = passes_loops(checker->passes);
    FOR_EACH_TALLY(const Loop, loop, loops)
        if (expectation_holds(expectation, loop_rate(checker, loop)))
            return;
    uint32_t address = target_address_of(checker->target, expectation->line->offset);
    const SourceLine *next = target_line_at(checker->target, address);
    if (!loops->len || (next && next->kind == LINE_INSTRUCTION && !wait_map_has_run(checker->map, address)))
        return;
    const Loop *loop = loops->pdata[0];
    Finding *finding = add_finding(checker, EXPECTATION_RULE_NAME, SEVERITY_ERROR, place_of(checker, expectation),
                                   loop->worst.began, 1, "the main loop makes %.1f passes a second, not %s",
                                   loop_rate(checker, loop), expectation_range(expectation, checker->report));
    report_note(checker->report, finding, code_place(checker, loop->address), "this loop makes %s passes in %s frames",
                report_number(checker->report, loop->passes), report_number(checker->report, loop->frames));
}

static bool is_idle_data(const AmigaChecker *checker, const Expectation *expectation)
{
    bool is_idle = expectation->kind == EXPECT_CYCLE && expectation->instruction->kind == LINE_DATA;
    for (unsigned i = 0; is_idle && i < checker->map->studied->len; i++)
        is_idle = g_array_index(checker->map->studied, Studied, i).address != site_of(checker, expectation);
    return is_idle;
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects) {
        const Expectation *expectation = expectation_at(checker, suspect->tally.key);
        Expectation measured = {EXPECT_CYCLE, suspect->least, .most = suspect->most};
        add_finding(checker, EXPECTATION_RULE_NAME, SEVERITY_ERROR, place_of(checker, expectation),
                    suspect->tally.first, suspect->tally.count, "this comes on cycle %s of the line, not %s",
                    expectation_range(&measured, checker->report), expectation_range(expectation, checker->report));
    }
    for (unsigned i = 0; i < checker->expectations->len; i++) {
        const Expectation *expectation = expectation_at(checker, i);
        int lines = beam_frame_lines(&checker->actual->board->amiga.beam);
        if (is_idle_data(checker, expectation))
            expectation_warn_of_data(expectation, checker->report);
        else if (expectation->kind == EXPECT_FPS)
            judge_rate(checker, expectation);
        else if (expectation->kind == EXPECT_LINES && !expectation_holds(expectation, lines) &&
                 !expectation_holds(expectation, frame_lines(checker)))
            add_finding(checker, EXPECTATION_RULE_NAME, SEVERITY_ERROR, place_of(checker, expectation),
                        runner_last_instant(checker->actual), 1, "a frame has %d lines, not %s", lines,
                        expectation_range(expectation, checker->report));
    }
}

const AmigaRule AMIGA_EXPECTATION_RULE = {EXPECTATION_RULE_NAME, sizeof(State), HEARS(STEP), hear, judge};
