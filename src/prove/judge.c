#include "prove/judge.h"

#include "check/atari/timer.h"

enum { POLL_CYCLES = 7 };

static bool is_wait(const Sync *sync)
{
    return sync->node->is_wait;
}

/* Finds the WSYNCs from which every path waits for a known timer before it does anything that a viewer can time. The
 * timer takes up however many lines it took to reach one. */
static void find_leads_to_waits(const Analysis *analysis)
{
    for (unsigned i = 0; i < analysis->syncs->len; i++) {
        Sync *sync = analysis->syncs->pdata[i];
        sync->leads_to_wait = is_wait(sync) ? sync->setter != NULL : sync->passages->len > 0;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 0; i < analysis->syncs->len; i++) {
            Sync *sync = analysis->syncs->pdata[i];
            for (unsigned j = 0; sync->leads_to_wait && !is_wait(sync) && j < sync->passages->len; j++) {
                const Passage *passage = sync->passages->pdata[j];
                if (!passage->start_up && (passage->trail.shows || !passage->to->leads_to_wait)) {
                    sync->leads_to_wait = false;
                    changed = true;
                }
            }
        }
    }
}

static bool has_deadline(const Passage *passage)
{
    return !passage->start_up && !is_wait(passage->to) && !passage->to->leads_to_wait;
}

/* What the machine took, if that fits the lines, and else an `allow`. */
static void advise_cycles(const Judge *judge, const Passage *passage, Claim *claim)
{
    Range seen = survey_measured(judge->survey->stretches, claim->from_site, claim->to_site);
    Range lines = lines_until_sync(range_is_empty(seen) ? range_of(passage->cycles.least) : seen);
    if (range_is_exact(lines))
        claim_advise(judge, claim, claim->to, "assume cycles %d-%d",
                     lines.least == lines_until_sync(passage->cycles).least ? 0 : (lines.least - 1) * LINE_CYCLES + 1,
                     lines.least * LINE_CYCLES);
}

/* A frame of the standard length shows that the author has counted the line, unless a timer hides it. */
static bool looks_late(const Judge *judge, const Passage *passage, int lines)
{
    int late_cycles = passage->cycles.least - (lines - 1) * LINE_CYCLES;
    Range frame = judge->survey->frame_lines;
    bool standard = range_is_exact(frame) && frame.least == standard_lines(tv_for_lines(frame.least));
    if (standard)
        return lines == 2 && late_cycles <= BARELY_LATE_CYCLES && passage->under_timer && passage->trail.drawn_at;
    return lines > 1 && late_cycles <= MAX_ALWAYS_LATE_CYCLES;
}

static void judge_lines(const Judge *judge, const Passage *passage, Claim *claim)
{
    Report *report = judge->report;
    Range lines = lines_until_sync(passage->cycles);
    claim->limit = lines.least * LINE_CYCLES;
    claim->slack = claim->limit - passage->cycles.most;
    const char *from = place_text(judge, claim->from), *cycles = range_text(report, passage->cycles);
    if (!range_is_exact(lines)) {
        if (claim_doubt(
                judge, claim, "line-overrun", claim->to,
                "this WSYNC may cost a scanline, as the paths from %s take %s cycles, of %d%s", from, cycles,
                claim->limit,
                blame_text(judge, passage->cycles.most < UNBOUNDED ? NULL : passage->endless, passage->trail.slip)))
            advise_cycles(judge, passage, claim);
        else if (claim->verdict == VERDICT_PROVED)
            claim->limit = claim->slack = 0;
    } else if (looks_late(judge, passage, lines.least)) {
        claim_doubt(
            judge, claim, "line-overrun", claim->to,
            "the paths from %s take %s cycles, just over %d, so this WSYNC costs a scanline that may not be meant",
            from, cycles, claim->limit - LINE_CYCLES);
    }
}

static void judge_writes(const Judge *judge, const Passage *passage, Claim *claim)
{
    const Trail *trail = &passage->trail;
    judge_penalties(judge, passage, claim);
    if (trail->drifting && !passage->start_up)
        claim_doubt(judge, claim, "line-overrun", node_place(judge, trail->drifting),
                    "this loop draws without WSYNC, and a pass takes %s cycles, so it drifts against the beam",
                    range_text(judge->report, trail->drift_period));
}

/* The rest are time spent under a timer, and are judged with it. */
static bool is_stretch(const Passage *passage)
{
    if (passage->start_up)
        return false;
    bool has_writes = passage->trail.places || passage->trail.drawn_at;
    return has_writes || (!is_wait(passage->to) && range_is_exact(lines_until_sync(passage->cycles))) ||
           has_deadline(passage);
}

static void judge_stretch(Judge *judge, const Passage *passage, GArray *unlisted)
{
    Claim claim = claim_new(judge, CLAIM_STRETCH, passage->from->node, passage->to->node);
    claim.range = passage->start_up ? EMPTY_RANGE : passage->cycles;
    judge_writes(judge, passage, &claim);
    if (has_deadline(passage))
        judge_lines(judge, passage, &claim);
    if (is_stretch(passage) || claim.verdict != VERDICT_PROVED)
        claim_add(judge, claim);
    else
        g_array_append_val(unlisted, claim);
}

static void judge_stretches(Judge *judge, const Sync *const *syncs, unsigned count, bool listing_all)
{
    g_autoptr(GArray) unlisted = g_array_new(false, false, sizeof(Claim));
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; !is_wait(syncs[i]) && j < syncs[i]->passages->len; j++)
            judge_stretch(judge, syncs[i]->passages->pdata[j], unlisted);
    /* A range has to hold however the code is called. */
    for (unsigned i = 0; i < unlisted->len; i++)
        if (listing_all || claim_like(judge->claims, &g_array_index(unlisted, Claim, i)))
            claim_add(judge, g_array_index(unlisted, Claim, i));
}

/* The cycles from the write to the moment that the wait is for. */
static int timer_deadline(const Judge *judge, const Sync *wait)
{
    const Node *node = wait->node;
    int wrap = timer_wraps_after(wait->count, wait->interval_shift);
    Instruction test = site_instruction(judge->target, node->site + 3, 0);
    if (test.mode == MODE_IMM && (test.operation == OP_CMP || test.operation == OP_CPX || test.operation == OP_CPY)) {
        bool until_below = flag_tested(site_instruction(judge->target, node->site + 5, 0).operation) != FLAG_Z;
        return wrap - ((test.operand + !until_below) << wait->interval_shift);
    }
    /* TIM1T to T1024T have shifts of 0, 3, 6 and 10. */
    Event set = {.address = (uint16_t)(TIM1T + wait->interval_shift / 3), .value = wait->count};
    return wrap - timer_lateness(judge->target, &set, &(Event){node->site, .address = node->instruction.operand});
}

static void judge_arrival(const Judge *judge, const Sync *wait, Claim *claim)
{
    claim->limit = MAX(timer_deadline(judge, wait), 1);
    claim->slack = claim->limit - wait->elapsed.most;
    if (claim->slack < -POLL_CYCLES &&
        claim_doubt(judge, claim, "timer-overrun", claim->to,
                    "the timer may run out before this wait, as the paths from %s take %s cycles, of %d%s",
                    place_text(judge, claim->from), range_text(judge->report, wait->elapsed), claim->limit,
                    blame_text(judge, wait->elapsed.most < UNBOUNDED ? NULL : wait->endless, NULL)) &&
        survey_measured(judge->survey->windows, claim->from_site, claim->to_site).most <= claim->limit &&
        wait->elapsed.least <= claim->limit)
        claim_advise(judge, claim, claim->to, "assume cycles 0-%d", claim->limit);
    if (wait->mistimed)
        claim->follows = claim_doubt(
            judge, claim, "timer-overrun", claim->from,
            "the timer may be set on the cycle that it wraps, and then runs out at once; writing it twice is safe");
}

/* A wait ends within a pass of its loop, and that may be either side of the end of a line. */
static void judge_landing(const Judge *judge, const Passage *passage, Claim *claim)
{
    Range lines = lines_until_sync(passage->cycles);
    if (!passage->start_up)
        judge_writes(judge, passage, claim);
    if (has_deadline(passage) && !range_is_exact(lines))
        claim_doubt(judge, claim, "frame-length", node_place(judge, passage->to->node),
                    "after the wait at %s, this WSYNC may end any of lines %s, counted from the timer's write%s",
                    place_text(judge, claim->to), range_text(judge->report, lines),
                    blame_text(judge, passage->cycles.most < UNBOUNDED ? NULL : passage->endless, passage->trail.slip));
}

static void judge_timer(Judge *judge, const Sync *wait)
{
    if (range_is_empty(wait->elapsed))
        return;
    Claim claim = claim_new(judge, CLAIM_TIMER, wait->setter, wait->node);
    claim.range = wait->elapsed;
    if (wait->setter)
        judge_arrival(judge, wait, &claim);
    else
        claim_doubt(judge, &claim, "timer-overrun", claim.to, "it is not known when the timer was set, or to what");
    /* An `allow` for the timer is for what follows from it too. */
    bool allowed =
        place_allows(claim.to, "timer-overrun") || (wait->mistimed && place_allows(claim.from, "timer-overrun"));
    for (unsigned i = 0; !allowed && i < wait->passages->len; i++)
        judge_landing(judge, wait->passages->pdata[i], &claim);
    claim_add(judge, claim);
}

GArray *judge_analysis(Judge *judge, Analysis *analysis)
{
    judge->analysis = analysis;
    judge->claims = g_array_new(false, false, sizeof(Claim));
    find_leads_to_waits(analysis);
    judge_stretches(judge, (const Sync *const *)analysis->syncs->pdata, analysis->syncs->len, !analysis->hopes);
    for (unsigned i = 0; i < analysis->syncs->len; i++)
        if (is_wait(analysis->syncs->pdata[i]))
            judge_timer(judge, analysis->syncs->pdata[i]);
    judge_frame(judge);
    return judge->claims;
}

GArray *judge_sync(Judge *judge, const Analysis *analysis, const Sync *sync)
{
    judge->analysis = analysis;
    judge->claims = g_array_new(false, false, sizeof(Claim));
    judge_stretches(judge, &sync, 1, true);
    return judge->claims;
}
