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
    static const char *const RULES[] = {"page-cross", "line-overrun", "timer-overrun", "frame-length",
                                        "cpu-jam",    "start-bank",   EXPECTATION_RULE_NAME, NULL};
    return finding->severity == SEVERITY_ERROR && g_strv_contains(RULES, finding->rule);
}

static bool is_at(Place one, Place other)
{
    return (one.line || one.address != NO_ADDRESS) && same_place(place_editable(one), other);
}

static bool names_place(const Finding *finding, Place place)
{
    for (unsigned i = 0; i < finding->notes->len; i++)
        if (is_at(place, g_array_index(finding->notes, Note, i).place))
            return true;
    return is_at(place, finding->place);
}

/* Whether the finding is a run that breaks this very claim. */
static bool violates(const Finding *finding, const Claim *claim)
{
    bool same_rule = g_strcmp0(finding->rule, claim->rule) == 0;
    switch (claim->kind) {
    case CLAIM_EXPECTATION: return strcmp(finding->rule, EXPECTATION_RULE_NAME) == 0 && is_at(claim->to, finding->place);
    case CLAIM_FRAME: return strcmp(finding->rule, "frame-length") == 0;
    default:
        if (strcmp(finding->rule, "page-cross") == 0)
            return same_rule && names_place(finding, claim->cause);
        return strcmp(finding->rule, claim->kind == CLAIM_TIMER ? "timer-overrun" : "line-overrun") == 0 &&
               is_at(claim->to, finding->place) && names_place(finding, claim->from);
    }
}

static bool is_known(const Report *report, const Finding *finding)
{
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *known = report->findings->pdata[i];
        if (strcmp(known->rule, finding->rule) == 0 && same_place(known->place, finding->place))
            return true;
    }
    return false;
}

static void run_trial(const Judge *judge, const InputScript *input, const ProveOptions *options, Report *violations)
{
    const Target *target = judge->names->target;
    CheckOptions check = options->check;
    check.input = input;
    g_autoptr(Report) report = check_target(target, &check);
    if (options->explore_seconds && strcmp(input_script_spec(input), "none") == 0)
        explore(target, &check, &(ExploreOptions){options->explore_seconds, .threads = options->threads}, report);
    judge->names->report->lines = judge->names->report->lines ? judge->names->report->lines : report->lines;
    for (unsigned i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (!is_about_timing(finding) || is_known(violations, finding))
            continue;
        /* What was explored has its note on the input already. */
        GArray *notes = finding->notes;
        if (finding->input != report->input)
            g_array_set_size(notes, notes->len - 1);
        report_adopt(violations, finding, finding->input);
    }
}

static void mark_violated(Proof *proof, const Finding *finding)
{
    for (unsigned i = 0; i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        if (claim->verdict == VERDICT_VIOLATED || !violates(finding, claim))
            continue;
        claim->verdict = VERDICT_VIOLATED;
        claim->conditional = false;
        claim->rule = finding->rule;
        claim->reason = finding->message;
        claim->cause = finding->place;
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
        Place place = site_place(judge->names, found->site, found->pc);
        Finding *finding =
            report_add(report, ASSUMPTION_RULE_NAME, SEVERITY_ERROR, place,
                       report_format(report, "this assumption is false: in frame %u, %s", found->frame, found->what));
        finding->frame = found->frame;
        finding->input = report_format(report, "%s", input_script_spec(found->input));
        finding_note(finding, place, report_format(report, "to see it again: --input %s", finding->input));
        proof->verdict = VERDICT_VIOLATED;
    }
    for (unsigned i = 0; contradictions->len && i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        claim->conditional |= claim->verdict == VERDICT_PROVED;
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

/* Frames of several lengths are only to be expected while a stretch or a timer is open. */
static bool follows_from_others(const Proof *proof, const Claim *claim)
{
    for (unsigned i = 0; claim->kind == CLAIM_FRAME && i < proof->claims->len; i++) {
        const Claim *other = &g_array_index(proof->claims, Claim, i);
        if (other->kind <= CLAIM_TIMER && other->rule && strcmp(other->rule, "page-cross") != 0)
            return true;
    }
    return false;
}

void confirm(const Judge *judge, const GPtrArray *inputs, const ProveOptions *options, Proof *proof)
{
    Report *report = proof->report;
    report_contradictions(judge, proof);
    g_autoptr(Report) violations = report_new(report->path, report->machine, report->input, report->tv, report->frames);
    bool is_open = proof->verdict != VERDICT_PROVED || has_open_claim(proof);
    for (unsigned i = 0; is_open && i < inputs->len; i++)
        run_trial(judge, inputs->pdata[i], options, violations);
    for (unsigned i = 0; i < violations->findings->len; i++) {
        Finding *finding = violations->findings->pdata[i];
        g_array_set_size(finding->notes, finding->notes->len - 1);
        Finding kept = *finding;
        kept.message = report_format(report, "%s", finding->message);
        kept.place.disassembly = finding->place.disassembly ? report_format(report, "%s", finding->place.disassembly) : NULL;
        mark_violated(proof, &kept);
        proof->verdict = VERDICT_VIOLATED;
    }
    for (unsigned i = 0; i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        proof->verdict = MAX(proof->verdict, claim->verdict);
        if (claim->conditional)
            claim->reason = "it holds unless the program goes astray where a finding says that it may";
        else if (claim->verdict == VERDICT_UNKNOWN && !follows_from_others(proof, claim))
            report_unknown(judge, claim);
        if (claim->kind == CLAIM_FRAME && range_is_exact(claim->range))
            report->lines = (unsigned)claim->range.least;
    }
    /* The violations have been finished in their own reports. */
    report_finish(report);
    for (unsigned i = 0; i < violations->findings->len; i++) {
        const Finding *finding = violations->findings->pdata[i];
        report_adopt(report, finding, finding->input);
    }
}
