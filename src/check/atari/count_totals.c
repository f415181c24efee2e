/* Whether running totals are true.
 *
 * Three reckonings flow along every path: from the last WSYNC, from the last total, and from the total before that.
 * A total that agrees with any of them is let be. So a lone slip is blamed once, as the next total agrees with the
 * one before the slip, and so is an inserted instruction, as the next total agrees with the first to be wrong. */
#include "atari/cost.h"
#include "check/atari/counts.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CHOICES = 16, /* a reckoning that allows more places says nothing */

    NEAR_STEPS = 8,
    LONGEST_SUM_STEPS = 80,
};

typedef enum { FROM_SYNC, FROM_LAST, FROM_EARLIER, RECKONINGS } Reckoning;

typedef struct {
    CycleSet sets[RECKONINGS];
} Arrival;

typedef struct {
    Counts *counts;
    Arrival *arrivals; /* at the start of each step */
    int *begins;       /* for each step, the remark that begins there, or -1 */
    bool *waiting;
    GArray *work;
} Solver;

static const Arrival UNKNOWN = {
    {{{HALF_LINE_MASK, HALF_LINE_MASK}}, {{HALF_LINE_MASK, HALF_LINE_MASK}}, {{HALF_LINE_MASK, HALF_LINE_MASK}}}};

static bool says_much(CycleSet set)
{
    int count = cycles_count(set);
    return count > 0 && count <= MOST_CHOICES;
}

static CycleSet claimed(const Numerals *numerals)
{
    CycleSet set = NO_CYCLES;
    for (unsigned i = 0; i < numerals->count; i++)
        set = cycles_either(set, cycles_just(numerals->items[i].value));
    int length = numerals->is_range ? numerals->items[1].value - numerals->items[0].value : 0;
    for (int cycle = 1; cycle < MIN(length, LINE_CYCLES); cycle++)
        set = cycles_either(set, cycles_just(numerals->items[0].value + cycle));
    return set;
}

static bool is_before(const Remark *remark)
{
    return remark->style->totals_before || remark->count.total.kind == TOTAL_BEFORE;
}

/* A total on a WSYNC or a call may be from before the wait or after it. */
static bool has_firm_total(const Counts *counts, const Remark *remark)
{
    if (!remark_has_total(remark))
        return false;
    const Step *step = &counts->steps[remark->last];
    return !step->syncs && (is_before(remark) || step->instruction.operation != OP_JSR);
}

static Arrival delayed(Arrival arrival, int cycles)
{
    for (Reckoning each = FROM_SYNC; each < RECKONINGS; each++)
        arrival.sets[each] = cycles_later(arrival.sets[each], cycles);
    return arrival;
}

static Arrival either(Arrival one, Arrival other)
{
    for (Reckoning each = FROM_SYNC; each < RECKONINGS; each++)
        one.sets[each] = cycles_either(one.sets[each], other.sets[each]);
    return one;
}

/* The author has miscounted by this much, and may have carried that on. */
static Arrival with_slip(Arrival arrival, int cycles)
{
    Arrival slipped = delayed(arrival, cycles);
    slipped.sets[FROM_SYNC] = NO_CYCLES;
    return either(arrival, slipped);
}

static Arrival with_claim(Arrival arrival, const Remark *remark, CycleSet claim)
{
    arrival.sets[FROM_EARLIER] = arrival.sets[FROM_LAST];
    /* It may be no total at all. */
    bool is_firm = !remark->count.total.numerals.doubtful;
    arrival.sets[FROM_LAST] = is_firm ? claim : cycles_either(claim, arrival.sets[FROM_LAST]);
    return arrival;
}

static bool may_cross(const Counts *counts, const Step *step, const Remark *remark)
{
    uint32_t offset = step->line->offset;
    if (!pays_for_index(step->instruction.operation, step->instruction.mode))
        return false;
    if (remark && remark->cost == VERDICT_TRUE && remark->first == remark->last)
        return counts->seen.crossed[offset] || remark->count.lead.count > 1 || remark->count.or_more ||
               count_has_crossing(&remark->count, step->instruction);
    return counts->seen.crossed[offset] || !counts->seen.stayed_in_page[offset];
}

/* At the end of a step, if it does not branch. */
static Arrival after_step(const Solver *solver, int index, Arrival arrival)
{
    const Counts *counts = solver->counts;
    const Step *step = &counts->steps[index];
    const Remark *remark = remark_of(counts, index);
    Arrival after = delayed(arrival, step->cycles);
    if (may_cross(counts, step, remark))
        after = either(after, delayed(after, 1));
    bool is_odd = remark && remark->has_cost && remark->cycles && remark->cost != VERDICT_TRUE;
    return is_odd ? with_slip(after, remark->count.lead.items[0].value - remark->cycles) : after;
}

static Arrival if_taken(const Step *step, Arrival after)
{
    return step->crosses ? with_slip(delayed(after, 2), -1) : delayed(after, 1);
}

static void arrive(Solver *solver, int index, Arrival arrival)
{
    arrival = either(arrival, solver->arrivals[index]);
    if (memcmp(&arrival, &solver->arrivals[index], sizeof arrival) == 0)
        return;
    solver->arrivals[index] = arrival;
    if (!solver->waiting[index])
        g_array_append_val(solver->work, index);
    solver->waiting[index] = true;
}

static Arrival after_sync(const Counts *counts, int index)
{
    CycleSet origin = cycles_just(counts_origin(counts, index));
    return (Arrival){{origin, origin, origin}};
}

static void follow_branch(Solver *solver, int index, Arrival after, const Remark *claiming)
{
    const Step *step = &solver->counts->steps[index];
    Arrival taken = if_taken(step, after);
    if (claiming) {
        /* The total may be for either way. */
        CycleSet claim = claimed(&claiming->count.total.numerals), more = cycles_later(claim, 1 + step->crosses);
        taken = with_claim(taken, claiming, cycles_either(cycles_either(claim, cycles_later(claim, 1)), more));
        after = with_claim(after, claiming, cycles_either(claim, cycles_later(claim, -1 - step->crosses)));
    }
    /* Authors count a loop's first pass, or its last. */
    if (step->ends_spin)
        after.sets[FROM_LAST] = after.sets[FROM_EARLIER] = ANY_CYCLE;
    if (step->target != NO_STEP)
        arrive(solver, step->target, taken);
    if (step->falls)
        arrive(solver, index + 1, after);
}

static void follow(Solver *solver, int index)
{
    const Counts *counts = solver->counts;
    const Step *step = &counts->steps[index];
    const Remark *remark = remark_of(counts, index);
    Arrival arrival = solver->arrivals[index];
    if (solver->begins[index] >= 0) {
        const Remark *begun = &counts->remarks[solver->begins[index]];
        arrival = with_claim(arrival, begun, claimed(&begun->count.total.numerals));
    }
    Arrival after = after_step(solver, index, arrival);
    const Remark *claiming = has_firm_total(counts, remark) && !is_before(remark) ? remark : NULL;
    Operation operation = step->instruction.operation;
    if (step_branches(step)) {
        follow_branch(solver, index, after, claiming);
        return;
    }
    if (step->syncs) {
        after = after_sync(counts, index);
    } else if (operation == OP_JSR || operation == OP_BRK) {
        unsigned cycles = flow_call_cycles(counts->steps, step);
        after = cycles ? delayed(arrival, (int)cycles) : UNKNOWN;
    } else if (claiming) {
        after = with_claim(after, claiming, claimed(&claiming->count.total.numerals));
    }
    if (step->falls || (operation == OP_JMP && step->target != NO_STEP))
        arrive(solver, step->falls ? index + 1 : step->target, after);
}

static void solve(Solver *solver)
{
    const Counts *counts = solver->counts;
    memset(solver->begins, -1, sizeof(int) * (size_t)counts->step_count);
    for (int i = 0; i < counts->remark_count; i++)
        if (has_firm_total(counts, &counts->remarks[i]) && is_before(&counts->remarks[i]))
            solver->begins[counts->remarks[i].first] = i;
    /* What is unknown spreads first, which spares each delay loop a pass for every cycle of the line. */
    for (int seeding = 0; seeding < 2; seeding++)
        for (int i = 0; i < counts->step_count; i++) {
            if (seeding == 0 && counts->steps[i].open)
                arrive(solver, i, UNKNOWN);
            else if (seeding == 1 && counts->steps[i].syncs)
                follow(solver, i);
            while (solver->work->len > 0) {
                int next = g_array_index(solver->work, int, solver->work->len - 1);
                g_array_set_size(solver->work, solver->work->len - 1);
                solver->waiting[next] = false;
                follow(solver, next);
            }
        }
}

/* What the reckonings make of a remark's total. Those that say nothing are empty. */
static Arrival expected(const Solver *solver, const Remark *remark)
{
    const Step *step = &solver->counts->steps[remark->last];
    Arrival arrival = solver->arrivals[is_before(remark) ? remark->first : remark->last];
    if (!is_before(remark)) {
        arrival = after_step(solver, remark->last, arrival);
        if (step_branches(step))
            arrival = step->ends_spin ? UNKNOWN : either(arrival, if_taken(step, arrival));
    }
    for (Reckoning each = FROM_SYNC; each < RECKONINGS; each++)
        arrival.sets[each] = says_much(arrival.sets[each]) ? arrival.sets[each] : NO_CYCLES;
    return arrival;
}

static bool has_any_total(const Remark *remark)
{
    return remark && (remark_has_total(remark) || remark->count.sum.numerals.count);
}

/* Where an author might begin to count: at a label, below a gap, or where the comments begin. */
static bool begins_group(const Counts *counts, int index)
{
    const Step *step = &counts->steps[index], *above = step - 1;
    if (index == 0 || step->labelled || !above->falls || above->syncs || step_branches(above))
        return true;
    const Remark *remark = remark_of(counts, index);
    return step->line->number != above->line->number + 1 || (remark && !remark_of(counts, index - 1));
}

/* The sums of costs up to a remark, from each such beginning and from the last sum. Empty if paths join on the way. */
static CycleSet sums_up_to(const Counts *counts, const Remark *remark, bool *is_certain)
{
    CycleSet sums = NO_CYCLES, running = cycles_just(0);
    *is_certain = true;
    for (int i = remark->last; i >= 0 && i > remark->last - LONGEST_SUM_STEPS; i--) {
        const Step *step = &counts->steps[i];
        const Remark *own = remark_of(counts, i), *above = i > 0 ? remark_of(counts, i - 1) : NULL;
        CycleSet more = cycles_later(running, step->cycles);
        if (may_cross(counts, step, own) || (step_branches(step) && i == remark->last))
            more = cycles_either(more, cycles_later(more, 1));
        if (own && own->has_cost && own->cycles)
            more =
                cycles_either(more, cycles_later(running, own->count.lead.items[0].value - own->cycles + step->cycles));
        running = more;
        *is_certain &= step->instruction.operation != OP_JSR && !step->joined && !step->ends_spin && !step->syncs;
        bool follows_sum =
            above && step[-1].falls &&
            (remark->count.sum.numerals.count ? above->count.sum.numerals.count > 0 : has_any_total(above));
        if (begins_group(counts, i) || follows_sum)
            sums = cycles_either(sums, running);
        if (follows_sum && above->count.sum.numerals.count)
            sums = cycles_either(sums, cycles_later(running, above->count.sum.numerals.items[0].value));
        if (follows_sum || i == 0 || !step[-1].falls || step[-1].syncs)
            break;
    }
    return sums;
}

static void judge_sum(const Solver *solver, Remark *remark)
{
    const Numerals *sum = &remark->count.sum.numerals;
    bool is_certain;
    CycleSet sums = sums_up_to(solver->counts, remark, &is_certain);
    remark->sum_shift = cycles_distance(sums, sum->items[0].value);
    if (cycles_meet(claimed(sum), cycles_either(sums, expected(solver, remark).sets[FROM_SYNC])))
        remark->sum = VERDICT_TRUE;
    else if (is_certain && remark->has_cost && !sum->doubtful && abs(remark->sum_shift) <= NEAR_CYCLES)
        remark->sum = VERDICT_FALSE;
}

/* The next total up or down the page, if it is near. */
static const Remark *total_beside(const Counts *counts, const Remark *remark, int way, int steps)
{
    int from = way < 0 ? remark->first : remark->last;
    for (int i = from + way; i >= 0 && i < counts->step_count && abs(i - from) <= steps; i += way)
        if (remark_has_total(remark_of(counts, i)))
            return remark_of(counts, i);
    return NULL;
}

/* With no WSYNC to count from, a total is blamed only if two others agree against it. */
static bool is_outvoted(const Solver *solver, const Remark *remark, Arrival arrival)
{
    if (cycles_meet(arrival.sets[FROM_LAST], arrival.sets[FROM_EARLIER]))
        return true;
    const Remark *next = total_beside(solver->counts, remark, 1, LONGEST_SUM_STEPS);
    if (!has_firm_total(solver->counts, next))
        return false;
    Arrival later = expected(solver, next);
    CycleSet claim = claimed(&next->count.total.numerals);
    return cycles_meet(claim, later.sets[FROM_EARLIER]) && !cycles_meet(claim, later.sets[FROM_LAST]);
}

/* Below a delay loop, an author may give one total for its shortest run and the next for a longer one. */
static bool is_another_pass(const Counts *counts, const Remark *remark, int shift)
{
    for (int i = remark->first - 1; i >= 0 && i >= remark->first - NEAR_STEPS && !counts->steps[i].syncs; i--) {
        const Step *branch = &counts->steps[i];
        if (!branch->ends_spin)
            continue;
        int period = 1 + branch->crosses;
        for (const Step *step = counts->steps + branch->target; step <= branch; step++)
            period += step->cycles;
        return within_line(-shift) % period == 0;
    }
    return false;
}

static void judge_total(const Solver *solver, Remark *remark)
{
    const Counts *counts = solver->counts;
    const Total *total = &remark->count.total;
    Arrival arrival = expected(solver, remark);
    CycleSet claim = claimed(&total->numerals), real = arrival.sets[FROM_SYNC], last = arrival.sets[FROM_LAST];
    /* The totals below an edit all move alike, even a list or a range that happens to include the truth. */
    const Remark *above = total_beside(counts, remark, -1, LONGEST_SUM_STEPS);
    int value = total->numerals.items[0].value, carried = above ? above->corrected_by - remark->corrected_by : 0;
    CycleSet reached = !says_much(real) ? last : cycles_meet(real, last) ? cycles_both(real, last) : real;
    bool moves_along = !cycles_have(reached, value) && cycles_have(reached, value + carried);
    if (!moves_along && cycles_meet(claim, cycles_either(cycles_either(real, last), arrival.sets[FROM_EARLIER]))) {
        remark->total = VERDICT_TRUE;
        remark->carries_error = !cycles_meet(claim, real) && cycles_meet(claim, last) && above &&
                                (above->carries_error || above->total == VERDICT_FALSE);
        return;
    }
    bool is_certain;
    /* It may count from a point of its own. */
    bool is_far = abs(cycles_distance(last, value)) > NEAR_CYCLES;
    if (!moves_along && (total->kind != TOTAL_AT || is_far) &&
        cycles_meet(claim, sums_up_to(counts, remark, &is_certain)))
        return;
    if (!says_much(last) || !(says_much(real) || is_outvoted(solver, remark, arrival)))
        return;
    if (!says_much(real) && !moves_along && is_another_pass(counts, remark, cycles_distance(last, value)))
        return;
    remark->total = VERDICT_FALSE;
    remark->reached = reached;
    remark->total_shift = moves_along ? carried : cycles_distance(reached, value);
}

/* A number without an @ is a total only among others, in a file where such numbers mostly are. */
static bool is_surely_total(const Counts *counts, const Remark *remark)
{
    const Total *total = &remark->count.total;
    if (total->kind == TOTAL_AT || total->kind == TOTAL_BEFORE)
        return true;
    const Votes *votes = &remark->style->totals[!remark->is_lone];
    if (votes->right < 2 || votes->right < (remark->is_lone ? 2 : 1) * votes->wrong)
        return false;
    int reach = total->numerals.doubtful ? 1 : NEAR_STEPS;
    const Remark *above = total_beside(counts, remark, -1, reach), *below = total_beside(counts, remark, 1, reach);
    bool is_near = abs(remark->total_shift) <= NEAR_CYCLES;
    return total->numerals.doubtful ? is_near && above && below : is_near || above || below;
}

static void pardon_other_numbers(Counts *counts)
{
    Remark *end = counts->remarks + counts->remark_count;
    for (Remark *remark = counts->remarks; remark < end; remark++)
        memset(remark->style->totals, 0, sizeof remark->style->totals);
    for (Remark *remark = counts->remarks; remark < end; remark++) {
        remark->style->totals[!remark->is_lone].right += remark->total == VERDICT_TRUE;
        remark->style->totals[!remark->is_lone].wrong += remark->total == VERDICT_FALSE;
    }
    for (Remark *remark = counts->remarks; remark < end; remark++)
        if (remark->total == VERDICT_FALSE && !is_surely_total(counts, remark))
            remark->total = VERDICT_UNKNOWN;
}

void counts_judge_totals(Counts *counts)
{
    bool any = false;
    for (int i = 0; i < counts->remark_count; i++)
        any |= has_any_total(&counts->remarks[i]);
    if (!any)
        return;
    size_t size = (size_t)counts->step_count;
    g_autofree Arrival *arrivals = g_new0(Arrival, size);
    g_autofree int *begins = g_new(int, size);
    g_autofree bool *waiting = g_new0(bool, size);
    g_autoptr(GArray) work = g_array_new(false, false, sizeof(int));
    Solver solver = {counts, arrivals, begins, waiting, work};
    solve(&solver);
    for (Remark *remark = counts->remarks; remark < counts->remarks + counts->remark_count; remark++) {
        remark->total = remark->sum = VERDICT_UNKNOWN;
        remark->carries_error = false;
        if (has_firm_total(counts, remark))
            judge_total(&solver, remark);
        if (remark->count.sum.numerals.count)
            judge_sum(&solver, remark);
    }
    pardon_other_numbers(counts);
}
