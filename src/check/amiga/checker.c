#include "base/bits.h"
#include "check/amiga/check_amiga.h"
#include "check/amiga/passes.h"
#include "check/amiga/profile.h"
#include "check/expectation.h"

static const AmigaRule *const RULES[] = {
    &NOT_CHIP_RAM_RULE, &COPPER_NO_END_RULE, &BLITTER_BUSY_RULE,      &TORN_BEAM_READ_RULE,
    &LOOP_RATE_RULE,    &MISSED_LINE_RULE,   &FRAME_OVERRUN_RULE,     &STALE_POINTER_RULE,
    &ODD_ADDRESS_RULE,  &SPIN_RULE,          &AMIGA_EXPECTATION_RULE,
};

enum {
    RULE_COUNT = G_N_ELEMENTS(RULES),
    MAX_TALLIES = 64,
    PROGRESS_FRAMES = 256,
    /* Many times what a working program needs; it bounds the time spent on a crashed one. */
    REPLAY_FRAMES = 4000,
};

typedef struct {
    AmigaChecker checker;
    void *states[RULE_COUNT];
    unsigned listeners[HEARD_KINDS];
    const Onlooker *onlooker;
} Inquiry;

void *tally_find(const GPtrArray *tallies, uint64_t key)
{
    FOR_EACH_TALLY(Tally, tally, tallies)
        if (tally->key == key)
            return tally;
    return NULL;
}

void *tally_sighting(AmigaChecker *checker, GPtrArray *tallies, uint64_t key, size_t size, Instant at)
{
    Tally *tally = tally_find(tallies, key);
    if (!tally && tallies->len == MAX_TALLIES)
        return NULL;
    if (!tally) {
        g_ptr_array_add(tallies, tally = g_malloc0(size));
        *tally = (Tally){key, .first = at};
        timeline_want(checker->timeline, at.frame);
    }
    tally->count++;
    tally->frames += tally->last_frame != at.frame;
    tally->last_frame = at.frame;
    return tally;
}

Finding *add_finding(AmigaChecker *checker, const char *rule, Severity severity, Place place, Instant at,
                     uint64_t count, const char *format, ...)
{
    Occurrence seen = {at.frame, at.line, at.cycle, count};
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = report_vadd(checker->report, rule, severity, place, seen, format, arguments);
    va_end(arguments);
    return finding;
}

static void hear(Runner *runner, const Heard *heard, void *context)
{
    Inquiry *inquiry = context;
    if (heard->kind == HEARD_RELEASE || heard->kind == HEARD_HANDLED)
        passes_hear(inquiry->checker.passes, runner, heard);
    FOR_EACH_IN(rule, inquiry->listeners[heard->kind])
        RULES[rule]->hear(&inquiry->checker, inquiry->states[rule], heard);
    if (inquiry->onlooker && inquiry->onlooker->amiga->kinds >> heard->kind & 1)
        inquiry->onlooker->amiga->hear(&inquiry->checker, inquiry->onlooker->state, heard);
}

static void run(Inquiry *inquiry, const CheckOptions *options)
{
    Runner *actual = inquiry->checker.actual;
    runner_listen(actual, hear, inquiry);
    while (runner_frames_run(actual) < options->frames && !runner_has_ended(actual)) {
        timeline_record(inquiry->checker.timeline, actual);
        runner_run_frame(actual);
        if (options->progress && runner_frames_run(actual) % PROGRESS_FRAMES == 0)
            options->progress(options->progress_context, PROGRESS_FRAMES);
        if (check_is_abandoned(options))
            break;
    }
    runner_listen(actual, NULL, NULL);
}

static void judge(Inquiry *inquiry, const char *last_rule)
{
    AmigaChecker *checker = &inquiry->checker;
    checker->report->frames = runner_frames_run(checker->actual);
    checker->report->lines = frame_lines(checker);
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        RULES[rule]->judge(checker, inquiry->states[rule]);
        /* A crash is laid at odd-address's door too, but below. */
        if (g_strcmp0(RULES[rule]->name, last_rule) == 0 && RULES[rule] != &ODD_ADDRESS_RULE)
            return;
    }
    add_budgets(checker);
    if (inquiry->onlooker)
        inquiry->onlooker->amiga->judge(checker, inquiry->onlooker->state);
    if (!runner_has_ended(checker->actual)) {
        try_to_exit(checker);
        return;
    }
    judge_crash(checker, checker->actual);
    judge_exit(checker, checker->actual);
}

void check_amiga(const Target *target, const CheckOptions *options, Report *report)
{
    g_autoptr(GArray) expectations = expectations_of(target->program, report);
    g_autoptr(GHashTable) breakpoints = g_hash_table_new(NULL, NULL);
    g_autofree Screen *screens = g_new0(Screen, 2);
    Inquiry inquiry = {.checker = {target,
                                   report,
                                   wait_map_new(),
                                   {.script = options->input},
                                   timeline_new(),
                                   .expectations = expectations,
                                   .screens = screens,
                                   .replay_budget = REPLAY_FRAMES},
                       .onlooker = options->onlooker};
    AmigaChecker *checker = &inquiry.checker;
    Runner **runners[] = {&checker->actual, &checker->plain, &checker->bent};
    for (size_t i = 0; i < G_N_ELEMENTS(runners); i++)
        *runners[i] = runner_new(target, checker->map, &checker->playing);
    checker->passes = passes_new(checker);
    expectations_set_breakpoints(checker, breakpoints);
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        inquiry.states[rule] = g_malloc0(RULES[rule]->state_size);
        *(GPtrArray **)inquiry.states[rule] = g_ptr_array_new_with_free_func(g_free);
        FOR_EACH_IN(kind, RULES[rule]->kinds)
            inquiry.listeners[kind] |= 1U << rule;
    }

    run(&inquiry, options);
    judge(&inquiry, options->last_rule);

    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        g_ptr_array_unref(*(GPtrArray **)inquiry.states[rule]);
        g_free(inquiry.states[rule]);
    }
    passes_free(checker->passes);
    for (size_t i = 0; i < G_N_ELEMENTS(runners); i++)
        runner_free(*runners[i]);
    timeline_free(checker->timeline);
    wait_map_free(checker->map);
}
