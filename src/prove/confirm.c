#include "prove/confirm.h"

#include "check/explore/explore.h"

#include <string.h>

static void input_free(void *input)
{
    input_script_free(input);
}

GPtrArray *trial_inputs(const InputScript *given)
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

static bool is_about_timing(const Finding *finding)
{
    static const char *const RULES[] = {"page-cross", "line-overrun", "timer-overrun",       "frame-length",
                                        "cpu-jam",    "start-bank",   EXPECTATION_RULE_NAME, NULL};
    return finding->severity == SEVERITY_ERROR && g_strv_contains(RULES, finding->rule);
}

static bool is_at(Place one, Place other)
{
    /* The uses of a macro share its lines. */
    if (one.line && one.address != NO_ADDRESS && other.address != NO_ADDRESS && one.address != other.address &&
        one.line->kind == LINE_INSTRUCTION)
        return false;
    return (one.line || one.address != NO_ADDRESS) && same_place(place_editable(one), other);
}

static bool notes_name(const Finding *finding, Place place)
{
    for (unsigned i = 0; i < finding->notes->len; i++)
        if (is_at(place, g_array_index(finding->notes, Note, i).place))
            return true;
    return false;
}

/* Whether the finding is a run that breaks this very claim. */
static bool violates(const Finding *finding, const Claim *claim)
{
    bool same_rule = g_strcmp0(finding->rule, claim->rule) == 0;
    switch (claim->kind) {
    case CLAIM_EXPECTATION:
        return strcmp(finding->rule, EXPECTATION_RULE_NAME) == 0 && is_at(claim->to, finding->place);
    case CLAIM_FRAME: return strcmp(finding->rule, "frame-length") == 0;
    default:
        if (strcmp(finding->rule, "page-cross") == 0)
            return same_rule && (is_at(claim->cause, finding->place) || notes_name(finding, claim->cause));
        if (strcmp(finding->rule, claim->kind == CLAIM_TIMER ? "timer-overrun" : "line-overrun") != 0)
            return false;
        return (is_at(claim->to, finding->place) && notes_name(finding, claim->from)) ||
               (claim->kind == CLAIM_TIMER && is_at(claim->from, finding->place));
    }
}

static bool is_known(const GPtrArray *findings, const Finding *finding)
{
    for (unsigned i = 0; i < findings->len; i++) {
        const Finding *known = findings->pdata[i];
        if (strcmp(known->rule, finding->rule) == 0 && same_place(known->place, finding->place))
            return true;
    }
    return false;
}

/* Returns the report that owns the findings that it adds to `violations`. */
static Report *run_trial(const Target *target, const InputScript *input, const ProveOptions *options,
                         GPtrArray *violations)
{
    CheckOptions check = options->check;
    check.input = input;
    Report *report = check_target(target, &check);
    if (options->explore_seconds && strcmp(input_script_spec(input), "none") == 0)
        explore(target, &check, &(ExploreOptions){options->explore_seconds, .cores = options->cores}, report);
    for (unsigned i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (!is_about_timing(finding) || is_known(violations, finding))
            continue;
        /* Exploration has ended it with a note of the input, as report_adopt will again. */
        if (finding->input != report->input)
            g_array_set_size(finding->notes, finding->notes->len - 1);
        g_ptr_array_add(violations, finding);
    }
    return report;
}

static void mark_violated(Proof *proof, const Finding *finding)
{
    proof->verdict = VERDICT_VIOLATED;
    for (unsigned i = 0; i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        if (claim->verdict == VERDICT_VIOLATED || !violates(finding, claim))
            continue;
        claim->verdict = VERDICT_VIOLATED;
        claim->conditional = false;
        claim->rule = finding->rule;
        claim->reason = report_format(proof->report, "%s", finding->message);
        claim->cause = (Place){finding->place.line, finding->place.address, .bank = finding->place.bank};
        claim->annotation = NULL;
    }
}

/* Whatever rests on a false assumption is worth nothing. */
static void report_contradictions(const Judge *judge, Proof *proof)
{
    const GArray *contradictions = judge->survey->contradictions;
    Report *report = proof->report;
    for (unsigned i = 0; i < contradictions->len; i++) {
        const Contradiction *found = &g_array_index(contradictions, Contradiction, i);
        Place place = site_place(judge->target, judge->report, found->site, found->pc);
        Finding *finding = report_add(report, ASSUMPTION_RULE_NAME, SEVERITY_ERROR, place,
                                      "this assumption is false: in frame %u, %s", found->frame, found->what);
        finding->frame = found->frame;
        finding->input = report_format(report, "%s", input_script_spec(found->input));
        report_note(report, finding, place, "to see it again: --input %s", finding->input);
        proof->verdict = VERDICT_VIOLATED;
    }
    for (unsigned i = 0; contradictions->len && i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        claim->reason = claim->verdict == VERDICT_PROVED ? "an assumption is false" : claim->reason;
        claim->verdict = MAX(claim->verdict, VERDICT_UNKNOWN);
    }
}

static bool has_open_claim(const Proof *proof)
{
    for (unsigned i = 0; i < proof->claims->len; i++)
        if (g_array_index(proof->claims, Claim, i).verdict == VERDICT_UNKNOWN)
            return true;
    return false;
}

static bool may_gain_line(const Claim *claim)
{
    return claim->kind <= CLAIM_TIMER && claim->rule && !claim->follows && strcmp(claim->rule, "page-cross") != 0;
}

/* While a stretch or a timer is open, so is all that counts on the frame's lines, which there is no need to say. */
static void report_unknowns(const Judge *judge, const Proof *proof)
{
    bool lines_are_open = false;
    for (unsigned i = 0; i < proof->claims->len; i++)
        lines_are_open |= may_gain_line(&g_array_index(proof->claims, Claim, i));
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        if (claim->verdict == VERDICT_UNKNOWN && claim->rule && !(claim->follows && lines_are_open))
            report_unknown(judge, claim);
    }
}

static void report_release(void *report)
{
    report_free(report);
}

void confirm(const Judge *judge, const GPtrArray *inputs, const ProveOptions *options, Proof *proof)
{
    Report *report = proof->report;
    report_contradictions(judge, proof);
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(report_release);
    g_autoptr(GPtrArray) violations = g_ptr_array_new();
    bool is_open = proof->verdict != VERDICT_PROVED || has_open_claim(proof);
    for (unsigned i = 0; is_open && i < inputs->len; i++)
        g_ptr_array_add(trials, run_trial(judge->target, inputs->pdata[i], options, violations));
    report->lines = trials->len ? ((const Report *)trials->pdata[0])->lines : 0;
    for (unsigned i = 0; i < violations->len; i++)
        mark_violated(proof, violations->pdata[i]);
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        proof->verdict = MAX(proof->verdict, claim->verdict);
        if (claim->kind == CLAIM_FRAME && range_is_exact(claim->range))
            report->lines = (unsigned)claim->range.least;
    }
    report_unknowns(judge, proof);
    /* The violations have been finished in their own reports. */
    report_finish(report);
    for (unsigned i = 0; i < violations->len; i++) {
        const Finding *finding = violations->pdata[i];
        report_adopt(report, finding, finding->input);
    }
}
