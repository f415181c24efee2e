#include "check/atari/count_comment.h"
#include "prove/judge.h"

static bool always_crosses_from_afar(const Judge *judge, const Node *read, const SiteFacts *facts)
{
    const Analysis *analysis = judge->analysis;
    if (facts->stays || !range_is_exact(facts->base))
        return false;
    uint16_t first = (uint16_t)(facts->base.least + facts->index.least);
    int32_t offset = board_offset(&analysis->board, read->spot.mapping, first);
    return reads_from_afar(judge->target, (Site)offset, first, facts->index.least);
}

static bool is_meant(const Judge *judge, const Passage *passage, const Node *payer)
{
    const SiteFacts *facts = judge->analysis->facts[payer->site];
    if (comment_counts_crossing(site_line(judge->target, payer->site), payer->instruction))
        return true;
    /* A loop without WSYNC whose passes take whole lines has the cycle built in. */
    if (!facts->stays && passage->trail.keeps_step && !passage->trail.drifting && payer->instruction.mode == MODE_REL &&
        payer->instruction.operand == passage->trail.keeps_step->spot.pc)
        return true;
    return payer->instruction.mode != MODE_REL && always_crosses_from_afar(judge, payer, facts);
}

static void doubt_read(const Judge *judge, const Node *payer, const char *effect, Claim *claim)
{
    Report *report = judge->report;
    const SiteFacts *facts = judge->analysis->facts[payer->site];
    const Sighting *seen = judge->survey->by_site[payer->site];
    const char *base = range_is_exact(facts->base) ? report_format(report, "$%04X", (unsigned)facts->base.least)
                                                   : report_format(report, "$%04X-$%04X", (unsigned)facts->base.least,
                                                                   (unsigned)facts->base.most);
    if (claim_doubt(judge, claim, "page-cross", node_place(judge, payer), "this read %s a page, at %s + %s, and %s",
                    facts->stays ? "may cross" : "crosses", base, range_text(report, facts->index), effect) &&
        facts->stays && !(seen && seen->crossed))
        claim_advise(judge, claim, claim->cause, "assume same-page");
}

void judge_penalties(const Judge *judge, const Passage *passage, Claim *claim)
{
    const Trail *trail = &passage->trail;
    Report *report = judge->report;
    for (unsigned i = 0; i < passage->from->payer_count; i++) {
        const Node *payer = passage->from->payers[i];
        if (!(trail->harmful >> i & 1) || (i < MAX_PAYERS - 1 && is_meant(judge, passage, payer)))
            continue;
        const char *effect =
            report_format(report, "can move the write to %s at %s", tia_write_name(trail->moved_register),
                          place_text(judge, node_place(judge, trail->moved)));
        if (i == MAX_PAYERS - 1)
            claim_doubt(judge, claim, "page-cross", claim->to,
                        "over %d instructions before this may cross a page, which %s", MAX_PAYERS - 1, effect);
        else if (payer->instruction.mode == MODE_REL)
            claim_doubt(judge, claim, "page-cross", node_place(judge, payer), "this branch crosses a page, and %s",
                        effect);
        else
            doubt_read(judge, payer, effect, claim);
    }
}
