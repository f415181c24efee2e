/* A rule needs the whole run, from power-on, to tell a fault from a habit. So each check starts there, and the pause
 * between two grows with their length. */
#include "play/live_check.h"

#include "check/check.h"
#include "play/errand.h"

enum {
    /* A short run is judged as part of one this long, lest a program that is still loading be taken to hang. */
    MIN_FRAMES = 600,
    MIN_PAUSE_MICROSECONDS = G_USEC_PER_SEC / 4,
};

typedef struct {
    Build *build;
    InputScript *input;
    CheckOptions options;
    unsigned last_true_frame; /* up to here, `input` is what the player did */
    Report *report;
} Pass;

struct LiveCheck {
    Errand errand;
    Pass running, finished;
    gint64 started_at, next_at;
};

static void pass_clear(Pass *pass)
{
    g_clear_pointer(&pass->report, report_free);
    g_clear_pointer(&pass->input, input_script_free);
    g_clear_pointer(&pass->build, build_release);
}

static void run_pass(void *context)
{
    Pass *pass = context;
    pass->report = check_target(pass->build->target, &pass->options);
}

LiveCheck *live_check_new(void)
{
    return g_new0(LiveCheck, 1);
}

void live_check_free(LiveCheck *check)
{
    errand_stop(&check->errand);
    pass_clear(&check->running);
    pass_clear(&check->finished);
    g_free(check);
}

static void start_pass(LiveCheck *check, const Take *take, const InputScript *input)
{
    InputScript *copy = input_script_copy(input);
    unsigned frames = MAX(take->frame, MIN_FRAMES);
    check->running = (Pass){build_share(take->build),
                            copy,
                            {frames, copy, .abandoned = &check->errand.abandoned},
                            .last_true_frame = frames};
    check->started_at = g_get_monotonic_time();
    errand_start(&check->errand, "check", run_pass, &check->running);
}

static void finish_pass(LiveCheck *check)
{
    if (check->errand.abandoned) {
        pass_clear(&check->running);
        return;
    }
    pass_clear(&check->finished);
    check->finished = check->running;
    check->running = (Pass){0};
    gint64 now = g_get_monotonic_time();
    check->next_at = now + MAX(now - check->started_at, MIN_PAUSE_MICROSECONDS);
}

void live_check_poll(LiveCheck *check, const Take *take, const InputScript *input)
{
    if (errand_is_out(&check->errand) && check->running.build != take->build)
        live_check_yield(check);
    if (errand_collect(&check->errand))
        finish_pass(check);
    bool is_due = check->finished.build != take->build || g_get_monotonic_time() >= check->next_at;
    if (is_due && !errand_is_out(&check->errand) && !live_check_has_caught_up(check, take))
        start_pass(check, take, input);
}

void live_check_yield(LiveCheck *check)
{
    check->errand.abandoned = true;
}

void live_check_forget_from(LiveCheck *check, unsigned frame)
{
    unsigned last = MAX(frame, 1) - 1;
    check->running.last_true_frame = MIN(check->running.last_true_frame, last);
    check->finished.last_true_frame = MIN(check->finished.last_true_frame, last);
}

bool live_check_has_caught_up(const LiveCheck *check, const Take *take)
{
    return check->finished.build == take->build && check->finished.last_true_frame >= take->frame;
}

const Report *live_check_findings(const LiveCheck *check, const Build *build, unsigned frame, GPtrArray *findings)
{
    const Pass *pass = &check->finished;
    g_ptr_array_set_size(findings, 0);
    if (pass->build != build)
        return NULL;
    for (unsigned i = 0; i < pass->report->findings->len; i++) {
        Finding *finding = pass->report->findings->pdata[i];
        /* A check also tries input of its own, such as the ways out of an Amiga program. */
        bool was_played = g_strcmp0(finding->input, pass->report->input) == 0;
        if (was_played && finding->frame <= MIN(frame, pass->last_true_frame))
            g_ptr_array_add(findings, finding);
    }
    return pass->report;
}
