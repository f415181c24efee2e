#include "check/atari/checker.h"

#include "base/bits.h"
#include "check/atari/check_atari.h"
#include "check/atari/code.h"

static const Rule *const RULES[] = {
    &STRAY_ACCESS_RULE, &MISSING_HASH_RULE,  &STACK_COLLISION_RULE, &CPU_JAM_RULE,      &UNDRIVEN_READ_RULE,
    &PAGE_CROSS_RULE,   &LINE_OVERRUN_RULE,  &TIMER_OVERRUN_RULE,   &HMOVE_WINDOW_RULE, &LATE_WRITE_RULE,
    &FRAME_LENGTH_RULE, &PAL_ODD_LINES_RULE, &VSYNC_LENGTH_RULE,    &START_BANK_RULE,   &UNINITIALISED_RULE,
    &EXPECTATION_RULE,  &CYCLE_COMMENT_RULE,
};

enum {
    RULE_COUNT = G_N_ELEMENTS(RULES),
    KIND_COUNT = EVENT_JAM + 1,
    START_UP_SYNCS = 4,
    FRAMES_PER_RESTART = 100,
    LONGEST_FIELD_LINES = 2048,
    PROGRESS_FRAMES = 256,
    /* Many times what a working program needs. A crashed one has many suspects, and long fields. */
    REPLAY_FIELDS = 4000,
    FRAMELESS_REPLAY_FIELDS = 1000,
    CRASHED_REPLAY_FIELDS = 300,
};

Suspect *sight(Checker *checker, Suspects *suspects, const Event *event, uint32_t key, uint32_t kind, int weight)
{
    Suspect *suspect = suspects_get(suspects, event->site, key);
    Example example = example_now(checker, event, weight);
    if (suspect)
        suspect_sighted(suspect, &example, kind);
    return suspect;
}

Finding *accuse(Checker *checker, const Rule *rule, Severity severity, const Example *example, uint64_t count,
                const char *format, ...)
{
    const Event *event = &example->event;
    Occurrence seen = {example->frame, event_line(event), event_cycle(event), count};
    va_list arguments;
    va_start(arguments, format);
    Finding *finding =
        report_vadd(checker->report, rule->name, severity, event_place(checker, event), seen, format, arguments);
    va_end(arguments);
    return finding;
}

static void observe_field(Checker *checker, void *const *states, const unsigned *listeners)
{
    FOR_EACH_EVENT(event, checker->actual)
        FOR_EACH_IN(rule, listeners[event->kind])
            RULES[rule]->observe(checker, states[rule], event);
    for (unsigned rule = 0; rule < RULE_COUNT; rule++)
        if (RULES[rule]->end_field)
            RULES[rule]->end_field(checker, states[rule]);
}

/* Start-up lasts for a few fields from power-on, and again when the game restarts. */
typedef struct {
    unsigned syncs; /* since it began */
    unsigned restarts;
    Site clear_site; /* in the loop that clears the TIA, which writes WSYNC on its way */
} StartUp;

static bool restarts(const Checker *checker, StartUp *start)
{
    const Player *player = checker->actual;
    for (unsigned frame = player->frame; frame <= player->console.frame; frame++)
        if (input_script_at(player->input, frame).buttons >> BUTTON_RESET & 1)
            return true;
    FOR_EACH_EVENT(event, player) {
        if (event->kind != EVENT_WSYNC)
            continue;
        Mode mode = player->frame == 1 ? event_instruction(checker, event).mode : MODE_ZP;
        if (mode != MODE_ZP && mode != MODE_ABS)
            start->clear_site = event->site;
        /* A crash that ends in BRK restarts too, but again and again. */
        else if (event->site == start->clear_site)
            return start->restarts++ <= player->frame / FRAMES_PER_RESTART;
    }
    return false;
}

/* A program that only plays a sound needs no frames, and is told from a crashed one by this. */
static bool kept_to_source(const Checker *checker)
{
    for (Site site = 0; site < checker->target->cart.size; site++)
        if (checker->actual->watch.ran[site] && !site_is_instruction(checker->target, site))
            return false;
    return true;
}

static void observe_run(Checker *checker, void *const *states, const CheckOptions *options)
{
    unsigned listeners[KIND_COUNT] = {0};
    for (unsigned rule = 0; rule < RULE_COUNT; rule++)
        FOR_EACH_IN(kind, RULES[rule]->kinds)
            listeners[kind] |= 1U << rule;
    unsigned fields_by_lines[LONGEST_FIELD_LINES] = {0}, reported = 0, whole_fields = 0;
    StartUp start = {.clear_site = UINT32_MAX};
    Player *player = checker->actual;
    checker->previous_start = g_rc_box_acquire(checker->power_on);
    checker->first_steady_frame = 2;
    for (unsigned syncs = 0; player->console.frame < checker->frames; syncs += player->synced) {
        bool from_sync = player->synced;
        checker->field_start = player_save(player);
        player_run_field(player, false, checker->frames);
        checker->restarting = restarts(checker, &start);
        start.syncs = checker->restarting ? 0 : start.syncs;
        checker->steady = start.syncs >= START_UP_SYNCS && from_sync;
        observe_field(checker, states, listeners);
        if (options->onlooker)
            options->onlooker->atari->end_field(checker, options->onlooker->state);
        g_rc_box_release(checker->previous_start);
        checker->previous_start = checker->field_start;
        start.syncs += player->synced;
        whole_fields += from_sync && player->synced && player->lines >= SHORTEST_LINES / 2;
        if (syncs < START_UP_SYNCS && player->synced)
            checker->first_steady_frame = player->console.frame + 1;
        if (from_sync && player->synced && player->lines < LONGEST_FIELD_LINES &&
            ++fields_by_lines[player->lines] >= fields_by_lines[checker->usual_lines])
            checker->usual_lines = player->lines;
        if (check_is_abandoned(options))
            checker->frames = MIN(checker->frames, player->console.frame);
        if (options->progress && player->console.frame - reported >= PROGRESS_FRAMES) {
            options->progress(options->progress_context, player->console.frame - reported);
            reported = player->console.frame;
        }
    }
    g_rc_box_release(checker->previous_start);
    checker->field_start = checker->previous_start = NULL;
    bool frameless = whole_fields < MIN(checker->frames / 4, START_UP_SYNCS);
    checker->crashed = frameless && !kept_to_source(checker);
    checker->replay_budget = checker->crashed ? CRASHED_REPLAY_FIELDS
                             : frameless      ? FRAMELESS_REPLAY_FIELDS
                                              : REPLAY_FIELDS;
}

void check_atari(const Target *target, const CheckOptions *options, Report *report)
{
    size_t sites = site_count(&target->cart);
    g_autofree Player *actual = player_new(&target->cart, target->tv, options->input);
    g_autofree Player *bent = player_new(&target->cart, target->tv, options->input);
    Checker checker = {target,
                       report,
                       options->frames,
                       sites,
                       actual,
                       .power_on = player_save(actual),
                       .stayed_in_page = actual->watch.stayed_in_page,
                       .bent = bent,
                       .repairs = actual->bends,
                       .bends = bent->bends};
    void *states[RULE_COUNT];
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        states[rule] = g_malloc0(RULES[rule]->state_size);
        suspects_init(states[rule], sites);
    }
    observe_run(&checker, states, options);
    report->lines = (unsigned)checker.usual_lines;
    unsigned last = RULE_COUNT - 1;
    for (unsigned rule = 0; rule < RULE_COUNT; rule++)
        last = g_strcmp0(RULES[rule]->name, options->last_rule) == 0 ? rule : last;
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        if (rule <= last)
            RULES[rule]->judge(&checker, states[rule]);
        if (RULES[rule]->clear)
            RULES[rule]->clear(states[rule]);
        suspects_clear(states[rule]);
        g_free(states[rule]);
    }
    if (options->onlooker)
        options->onlooker->atari->judge(&checker, options->onlooker->state);
    g_rc_box_release(checker.power_on);
}
