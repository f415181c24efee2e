#include "prove/trials.h"

#include "check/expectation.h"
#include "check/explore/explore.h"

static void input_free(void *input)
{
    input_script_free(input);
}

static GPtrArray *trial_inputs(const InputScript *given)
{
    static const char *const SPECS[] = {
        "none",
        "reset@8-11,fire@20-40,fire@70-200,fire@260-,right@45-160,up@50-140,left@161-400,down@141-330",
        "fire@10-30,fire@60-80,fire@150-300,left@35-170,down@35-120,right@171-420,up@121-360",
    };
    GPtrArray *inputs = g_ptr_array_new_with_free_func(given ? NULL : input_free);
    if (given)
        g_ptr_array_add(inputs, (void *)given);
    for (size_t i = 0; !given && i < G_N_ELEMENTS(SPECS); i++)
        g_ptr_array_add(inputs, input_script_new(SPECS[i], NULL));
    return inputs;
}

void trials_init(Trials *trials, const Target *target, const ProveOptions *options)
{
    GPtrArray *inputs = trial_inputs(options->check.input);
    *trials = (Trials){target, options, inputs, g_new0(Report *, inputs->len), false};
}

void trials_clear(Trials *trials)
{
    for (unsigned i = 0; i < trials->inputs->len; i++)
        g_clear_pointer(&trials->reports[i], report_free);
    g_free(trials->reports);
    g_ptr_array_unref(trials->inputs);
}

static CheckOptions options_for(const Trials *trials, unsigned number)
{
    CheckOptions check = trials->options->check;
    check.input = trials->inputs->pdata[number];
    check.abandoned = &trials->needless;
    return check;
}

void trials_run(Trials *trials, unsigned number)
{
    CheckOptions check = options_for(trials, number);
    if (!trials->needless)
        trials->reports[number] = check_target(trials->target, &check);
}

void trials_explore(Trials *trials)
{
    const ProveOptions *options = trials->options;
    CheckOptions check = options_for(trials, 0);
    if (!trials->needless && options->explore_seconds && g_str_equal(input_script_spec(check.input), "none"))
        explore(trials->target, &check, &(ExploreOptions){options->explore_seconds, .cores = options->cores},
                trials->reports[0]);
}

static bool is_about_timing(const Finding *finding)
{
    static const char *const RULES[] = {"page-cross", "line-overrun", "timer-overrun",       "frame-length",
                                        "cpu-jam",    "start-bank",   EXPECTATION_RULE_NAME, NULL};
    return finding->severity == SEVERITY_ERROR && g_strv_contains(RULES, finding->rule);
}

GPtrArray *trials_violations(Trials *trials)
{
    GPtrArray *violations = g_ptr_array_new();
    for (unsigned trial = 0; !trials->needless && trial < trials->inputs->len; trial++) {
        const Report *report = trials->reports[trial];
        for (unsigned i = 0; i < report->findings->len; i++) {
            Finding *finding = report->findings->pdata[i];
            if (!is_about_timing(finding) || findings_twin(violations, finding))
                continue;
            /* Exploration has ended it with a note of the input, as report_adopt will again. */
            if (finding->input != report->input)
                g_array_set_size(finding->notes, finding->notes->len - 1);
            g_ptr_array_add(violations, finding);
        }
    }
    return violations;
}
