/* Says why something is unknown, and what would settle it. */
#include "prove/confirm.h"

static const char UNPROVED_RULE[] = "unproved";

static void note_annotation(const Judge *judge, Finding *finding, Place place, const char *annotation)
{
    Report *report = judge->report;
    if (!annotation || !place.line)
        return;
    const char *condition = g_str_has_prefix(annotation, "assume") ? "if that cannot happen" : "if that is meant";
    report_note(report, finding, place, "%s, add:  ; rastertime: %s", condition, annotation);
}

void report_limit(const Judge *judge, const char *message)
{
    report_add(judge->report, UNPROVED_RULE, SEVERITY_WARNING, line_place(NULL), "%s", message);
}

static const char *advice_for_jump(const Judge *judge, const Doubt *doubt)
{
    if (!doubt->places->len)
        return "assume address LABEL, LABEL";
    g_autoptr(GString) text = g_string_new("assume address");
    Event jump = {.site = doubt->site, .pc = doubt->pc};
    for (unsigned i = 0; i < MIN(doubt->places->len, MAX_ASSUMED_RANGES); i++) {
        uint16_t target = g_array_index(doubt->places, uint16_t, i);
        const Symbol *label = site_label(judge->target, jump.site + (target & 0xFFFU) - (jump.pc & 0xFFFU));
        g_string_append(text, i ? ", " : " ");
        if (label && label->address == target && label->name[0] != '.')
            g_string_append(text, label->name);
        else
            g_string_append_printf(text, "$%04X", target);
    }
    return report_format(judge->report, "%s", text->str);
}

void report_doubts(const Judge *judge, const Analysis *hopeful)
{
    static const char *const MESSAGES[] = {
        [DOUBT_STORE] = "this write may reach a return address, the timer or a sync register",
        [DOUBT_HOTSPOT] = "this access may reach a hotspot, and switch banks",
        [DOUBT_JUMP] = "this may jump to where there is no code",
        [DOUBT_BRANCH] = "this branch may fall through into data",
        [DOUBT_CODE] = "the program may come here, where its bytes are not known",
        [DOUBT_JAM] = "the program may come here, and halt the CPU",
        [DOUBT_UNSTABLE] = "what this opcode does varies from chip to chip",
        [DOUBT_DEPTH] = "calls may nest more than 16 deep here",
    };
    /* The first are the likeliest causes, and the rest often follow from them. */
    enum { MAX_REPORTED = 8 };
    for (unsigned i = 0; i < MIN(hopeful->doubts->len, MAX_REPORTED); i++) {
        const Doubt *doubt = hopeful->doubts->pdata[i];
        Place place = site_place(judge->target, judge->report, doubt->site, doubt->pc);
        Finding *finding =
            report_add(judge->report, UNPROVED_RULE, SEVERITY_WARNING, place, "%s", MESSAGES[doubt->kind]);
        note_annotation(judge, finding, place,
                        doubt->kind == DOUBT_BRANCH    ? "assume taken"
                        : doubt->kind == DOUBT_JUMP    ? advice_for_jump(judge, doubt)
                        : doubt->kind <= DOUBT_HOTSPOT ? advice_for_address(judge, doubt->site, doubt->pc)
                                                       : NULL);
    }
    if (hopeful->doubts->len > MAX_REPORTED)
        report_limit(judge,
                     report_format(judge->report, "the program may go astray in %u more place%s",
                                   hopeful->doubts->len - MAX_REPORTED, plural(hopeful->doubts->len - MAX_REPORTED)));
}

void report_unknown(const Judge *judge, const Claim *claim)
{
    Report *report = judge->report;
    Finding *finding = report_add(report, claim->rule, SEVERITY_WARNING, claim->cause, "%s", claim->reason);
    Range seen = claim->kind == CLAIM_FRAME
                     ? judge->survey->frame_lines
                     : survey_measured(claim->kind == CLAIM_TIMER ? judge->survey->windows : judge->survey->stretches,
                                       claim->from_site, claim->to_site);
    bool is_about_time = claim->cause.address == claim->to.address && claim->kind != CLAIM_EXPECTATION;
    if (is_about_time && !range_is_empty(seen))
        report_note(report, finding, claim->to, "the runs that were tried took %s %s", range_text(report, seen),
                    claim->kind == CLAIM_FRAME ? "lines" : "cycles");
    note_annotation(judge, finding, claim->annotate, claim->annotation);
}
