#include "prove/confirm.h"

#include "base/shell.h"

#include <string.h>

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
        g_autofree char *argument = shell_argument(finding->input);
        report_note(report, finding, place, "to see it again: --input %s", argument);
        proof->verdict = VERDICT_VIOLATED;
    }
    for (unsigned i = 0; contradictions->len && i < proof->claims->len; i++) {
        Claim *claim = &g_array_index(proof->claims, Claim, i);
        claim->reason = claim->verdict == VERDICT_PROVED ? "an assumption is false" : claim->reason;
        claim->verdict = MAX(claim->verdict, VERDICT_UNKNOWN);
    }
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

void confirm(const Judge *judge, Trials *trials, Proof *proof)
{
    Report *report = proof->report;
    report_contradictions(judge, proof);
    g_autoptr(GPtrArray) violations = trials_violations(trials);
    report->lines = trials->needless ? 0 : trials->reports[0]->lines;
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
