/* The frame's length, and the `expect` comments. */
#include "prove/judge.h"

static bool holds_for_frames(const Judge *judge, const Expectation *stated, Range lines)
{
    Tv tv = judge->target->tv;
    if (range_is_empty(lines) || lines.least <= 0 || lines.most >= UNBOUNDED || judge->analysis->endless)
        return false;
    return stated->kind == EXPECT_LINES
               ? expectation_holds(stated, lines.least) && expectation_holds(stated, lines.most)
               : expectation_holds(stated, frame_rate(tv, lines.least)) &&
                     expectation_holds(stated, frame_rate(tv, lines.most));
}

static void judge_cycle(const Judge *judge, const Expectation *expectation, Claim *claim)
{
    const SiteFacts *facts = judge->analysis->facts[expectation->instruction->offset + judge->target->lead];
    if (!facts)
        return;
    const ByteSet *sets = expectation->at_start ? facts->begins : facts->ends;
    ByteSet cycles = sets[set_is_empty(sets[0])];
    bool holds = true;
    FOR_EACH_BYTE(cycle, &cycles) {
        bool next_line = !expectation_holds(expectation, cycle) && expectation_holds(expectation, cycle + LINE_CYCLES);
        holds &= next_line || expectation_holds(expectation, cycle);
        claim->range = range_join(claim->range, range_of((int)cycle + (next_line ? LINE_CYCLES : 0)));
    }
    if (!holds)
        claim_doubt(judge, claim, EXPECTATION_RULE_NAME, claim->to, "this may %s at cycle %s, and is expected at %s",
                    expectation->at_start ? "be reached" : "end", range_text(judge->report, claim->range),
                    expectation_range(expectation, judge->report));
}

static void judge_expectation(Judge *judge, unsigned index)
{
    const Expectation *expectation = &g_array_index(judge->expectations, Expectation, index);
    Report *report = judge->report;
    Range lines = judge->analysis->frame_lines;
    Claim claim = claim_new(judge, CLAIM_EXPECTATION, NULL, NULL);
    claim.to = (Place){expectation->line, expectation->instruction ? expectation->instruction->address : NO_ADDRESS,
                       .bank = NO_BANK};
    claim.to_site = index;
    claim.label = report_format(report, "%s %s", expectation_word(expectation), expectation_range(expectation, report));
    if (expectation->instruction) {
        judge_cycle(judge, expectation, &claim);
    } else {
        claim.range = lines;
        if (!holds_for_frames(judge, expectation, lines))
            claim_doubt(judge, &claim, EXPECTATION_RULE_NAME, claim.to, "a frame may have %s lines%s",
                        range_is_empty(lines) ? "any number of" : range_text(report, lines),
                        blame_text(judge, judge->analysis->endless, NULL));
    }
    claim_add(judge, claim);
}

static bool states_lines(const Judge *judge)
{
    for (unsigned i = 0; i < judge->expectations->len; i++)
        if (g_array_index(judge->expectations, Expectation, i).kind == EXPECT_LINES)
            return true;
    return false;
}

void judge_frame(Judge *judge)
{
    const Analysis *analysis = judge->analysis;
    Range lines = analysis->frame_lines;
    Claim claim = claim_new(judge, CLAIM_FRAME, NULL, analysis->frame_end);
    claim.to_site = UINT32_MAX;
    claim.follows = true;
    claim.range = (Range){MAX(lines.least, 0), analysis->endless ? UNBOUNDED : lines.most};
    if (range_is_empty(lines)) {
        claim.range = EMPTY_RANGE;
        claim_doubt(judge, &claim, "frame-length", claim.to, "no path gets past start-up to a whole frame");
        claim.annotation = NULL;
        if (analysis->exhausted || analysis->doubts->len) {
            claim.reason = "no path could be followed as far as a whole frame";
            claim.rule = NULL;
        }
    } else if (range_is_exact(claim.range) && !range_covers((Range){SHORTEST_LINES, LONGEST_LINES}, lines)) {
        claim_doubt(judge, &claim, "frame-length", claim.to, "a television cannot lock to frames of %d lines",
                    lines.least);
    } else if (!range_is_exact(claim.range) && !states_lines(judge) &&
               claim_doubt(judge, &claim, "frame-length", claim.to, "a frame may have %s lines%s",
                           range_text(judge->report, claim.range), blame_text(judge, analysis->endless, NULL)) &&
               claim.range.most < UNBOUNDED) {
        claim_advise(judge, &claim, claim.to, "expect lines %d-%d", claim.range.least, claim.range.most);
    }
    claim_add(judge, claim);
    for (unsigned i = 0; i < judge->expectations->len; i++)
        judge_expectation(judge, i);
}
