/* Gathers the comments that begin with a number, and learns from their neighbours what the numbers are. */
#include "check/atari/counts.h"

#include "check/report.h"

#include <stdlib.h>
#include <string.h>

enum {
    NEIGHBOURS = 5,       /* on each side, that have a say in what a lone number is */
    NEIGHBOUR_STEPS = 12, /* the widest gap between them */
    LONGEST_COST = 9,
    LONGEST_TOTAL = 3 * LINE_CYCLES,
    WSYNC_COST = 3,
    ORIGIN_VOTES = 3, /* that it takes to show a file to count from other than 0 */
};

/* The comment on a macro call speaks of all that it expands to, and goes before one on the macro's last line. */
static bool find_remark(const Counts *counts, int last, Remark *remark)
{
    const Step *steps = counts->steps;
    remark->line = NULL;
    for (const SourceLine *line = steps[last].line; line; line = line->macro ? line->caller : NULL) {
        if (last + 1 < counts->step_count && line_is_within(steps[last + 1].line, line))
            break;
        Count count;
        if (!line->shipped && count_parse(line_comment(line), &count))
            *remark = (Remark){.line = line, .first = last, .last = last, .cycles = steps[last].cycles, .count = count};
    }
    if (!remark->line || remark->line == steps[last].line)
        return remark->line;
    /* The macro may end in data, or begin with it. */
    const SourceLine *next = program_line_at(counts->program, steps[last].line->offset + steps[last].line->size);
    bool straight = step_is_straight(&steps[last]);
    for (; remark->first > 0 && line_is_within(steps[remark->first - 1].line, remark->line); remark->first--) {
        straight &= step_is_straight(&steps[remark->first - 1]);
        remark->cycles += steps[remark->first - 1].cycles;
    }
    straight &= !line_is_within(program_line_at(counts->program, steps[remark->first].line->offset - 1), remark->line);
    remark->cycles = straight ? remark->cycles : 0;
    return !line_is_within(next, remark->line);
}

/* The uses of a line share its text. Each ring runs down the program, and its last member points back. */
static void link_twins(Counts *counts)
{
    g_autoptr(GHashTable) last_use = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < counts->remark_count; i++) {
        Remark *remark = &counts->remarks[i], *last = g_hash_table_lookup(last_use, remark->line->text);
        remark->twin = last ? last->twin : i;
        if (last)
            last->twin = i;
        g_hash_table_insert(last_use, (char *)remark->line->text, remark);
    }
}

static void gather(Counts *counts)
{
    for (int i = 0; i < counts->step_count; i++) {
        Remark remark;
        counts->remark_at[i] = find_remark(counts, i, &remark) ? (int)counts->remark_array->len : -1;
        if (counts->remark_at[i] < 0)
            continue;
        remark.style = g_hash_table_lookup(counts->styles, remark.line->file);
        if (!remark.style)
            g_hash_table_insert(counts->styles, (char *)remark.line->file, remark.style = g_new0(Style, 1));
        g_array_append_val(counts->remark_array, remark);
    }
    counts->remarks = (Remark *)counts->remark_array->data;
    counts->remark_count = (int)counts->remark_array->len;
}

static bool is_neighbour(const Counts *counts, int index, int other)
{
    if (other < 0 || other >= counts->remark_count)
        return false;
    const Remark *upper = &counts->remarks[MIN(index, other)], *lower = &counts->remarks[MAX(index, other)];
    return upper->style == lower->style && lower->first - upper->last <= NEIGHBOUR_STEPS;
}

/* The cycles of the steps from `first` to `last`, if no branch is taken; -1 if they do not run in a row. */
static int cycles_along(const Counts *counts, int first, int last)
{
    int cycles = 0;
    for (int i = first; i <= last; i++) {
        const Step *step = &counts->steps[i];
        if (step->syncs || step->instruction.operation == OP_JSR || !counts->steps[i - 1].falls)
            return -1;
        cycles += step->cycles;
    }
    return cycles;
}

static bool is_bare(const Remark *remark)
{
    return remark->count.lead.count > 0 && !remark_has_total(remark);
}

static int lead_of(const Remark *remark)
{
    return remark->count.lead.items[0].value;
}

/* Whether this lone number and the one before it differ by the time between them. */
static bool follows_on(const Counts *counts, int index)
{
    if (index >= counts->remark_count || !is_neighbour(counts, index, index - 1))
        return false;
    const Remark *remark = &counts->remarks[index], *before = remark - 1;
    if (!is_bare(remark) || !is_bare(before))
        return false;
    int gain = lead_of(remark) - lead_of(before);
    return gain > 0 &&
           (gain == cycles_along(counts, before->last + 1, remark->last) ||
            (lead_of(before) > LONGEST_COST && gain == cycles_along(counts, before->first, remark->first - 1)));
}

/* The WSYNC that leads straight to a remark with no total between, or NO_STEP. */
static int sync_before(const Counts *counts, const Remark *remark)
{
    for (int i = remark->first - 1; i >= 0 && i >= remark->first - NEIGHBOUR_STEPS && counts->steps[i].falls; i--) {
        if (counts->steps[i].syncs)
            return i;
        if (remark_has_total(remark_of(counts, i)) || counts->steps[i].joined)
            break;
    }
    return NO_STEP;
}

typedef enum { LOOKS_COST = 1, LOOKS_POSITION = 2 } Looks;

static unsigned looks_of(const Counts *counts, int index)
{
    const Remark *remark = &counts->remarks[index];
    int sync = is_bare(remark) ? sync_before(counts, remark) : NO_STEP;
    bool from_sync = sync != NO_STEP && lead_of(remark) == cycles_along(counts, sync + 1, remark->last);
    bool is_position = from_sync || follows_on(counts, index) || follows_on(counts, index + 1);
    return (remark_may_be_cost(counts, remark) ? LOOKS_COST : 0U) | (is_position ? LOOKS_POSITION : 0U);
}

typedef struct {
    unsigned costs, positions, others;
    unsigned touching; /* costs on the very next instructions, of two */
} Company;

static Company company_of(const Counts *counts, const uint8_t *looks, int index)
{
    Company company = {0};
    for (int way = -1; way <= 1; way += 2)
        for (int at = index + way; abs(at - index) <= NEIGHBOURS && is_neighbour(counts, at - way, at); at += way) {
            const Remark *other = &counts->remarks[at], *remark = &counts->remarks[index];
            /* Any two costs may differ by the second, but a position is soon too large to be one. */
            bool is_cost = looks[at] == LOOKS_COST || (looks[at] & LOOKS_COST && !follows_on(counts, at + 1));
            company.costs += is_cost && !(looks[at] & LOOKS_POSITION && counts->steps[other->last].syncs);
            company.positions += looks[at] == LOOKS_POSITION;
            company.others += !looks[at] && lead_of(other) <= LONGEST_COST;
            company.touching += is_cost && (other->last + 1 == remark->first || other->first == remark->last + 1);
        }
    return company;
}

static void make_lone(Remark *remark)
{
    remark->count.total = (Total){remark->count.lead, TOTAL_PLAIN};
    remark->is_lone = true;
}

/* As in `ldx #5 ; 6 rows` and `lda #HEIGHT ; 8`. */
static bool echoes_operand(const Counts *counts, const Remark *remark)
{
    Instruction instruction = counts->steps[remark->last].instruction;
    return instruction.mode == MODE_IMM && abs(instruction.operand - lead_of(remark)) <= remark->count.lead.doubtful;
}

/* Whether the lead is true as a running total, from the WSYNC or the total above it. */
static bool is_true_total(const Counts *counts, const Remark *remark)
{
    for (int i = remark->first - 1; is_bare(remark) && i >= MAX(remark->first - NEIGHBOUR_STEPS, 0); i--) {
        const Remark *above = remark_of(counts, i);
        if (counts->steps[i].syncs || remark_has_total(above)) {
            int cycles = cycles_along(counts, i + 1, remark->last);
            return cycles > 0 &&
                   lead_of(remark) == cycles + (counts->steps[i].syncs ? 0 : above->count.total.numerals.items->value);
        }
    }
    return false;
}

static bool is_stale_cost(const Counts *counts, const Remark *remark, Company company)
{
    const Count *count = &remark->count;
    bool is_macro = remark->line != counts->steps[remark->last].line;
    if (count->has_colon || lead_of(remark) < 2 || lead_of(remark) > (is_macro ? LINE_CYCLES : LONGEST_COST))
        return false;
    if (is_true_total(counts, remark))
        return false;
    if (remark_has_total(remark) && count->total.kind != TOTAL_PLAIN && count->total.kind != TOTAL_SUM)
        return true;
    if (company.costs < 2 || company.costs < 2 * company.positions || company.costs < company.others)
        return false;
    if (remark_has_total(remark) && !count->total.numerals.doubtful)
        return true;
    const Votes *worded = &remark->style->worded_costs;
    if (count->lead.doubtful && (worded->right < 2 || worded->right < 2 * worded->wrong || !company.touching))
        return false;
    return !echoes_operand(counts, remark) || (company.touching == 2 && !count->lead.doubtful);
}

/* A macro may take any time, but a number far from that, or out in the column of the totals, is a position. */
static bool is_too_large_for_cost(const Counts *counts, const Remark *remark)
{
    bool is_macro = remark->line != counts->steps[remark->last].line;
    bool is_indented = remark->count.lead.items[0].at > 2;
    return lead_of(remark) > LONGEST_COST &&
           (!is_macro || !remark->cycles || is_indented || abs(lead_of(remark) - remark->cycles) > LONGEST_COST);
}

/* Which remarks are lone positions is settled for all before any is changed, as each looks at its neighbours. */
static void assign_roles(Counts *counts)
{
    g_autofree uint8_t *looks = g_new0(uint8_t, (size_t)counts->remark_count + 1);
    g_autofree bool *lone = g_new0(bool, (size_t)counts->remark_count + 1);
    for (int i = 0; i < counts->remark_count; i++) {
        Remark *remark = &counts->remarks[i];
        looks[i] = (uint8_t)looks_of(counts, i);
        if (remark->count.lead.doubtful && lead_of(remark) <= LONGEST_COST && looks[i] != LOOKS_POSITION)
            ++*(looks[i] ? &remark->style->worded_costs.right : &remark->style->worded_costs.wrong);
    }
    for (int i = 0; i < counts->remark_count; i++) {
        Remark *remark = &counts->remarks[i];
        remark->has_cost = looks[i] == LOOKS_COST && !remark->count.has_colon;
        if (remark->has_cost && (remark_has_total(remark) || i == 0 || looks[i - 1] & LOOKS_COST))
            continue;
        Company company = company_of(counts, looks, i);
        bool is_large = !(looks[i] & LOOKS_COST) && is_too_large_for_cost(counts, remark);
        bool amid_positions = company.positions > MAX(company.costs, company.others) &&
                              company.positions + (looks[i] >= LOOKS_POSITION) >= 2;
        lone[i] = is_bare(remark) && (looks[i] || !echoes_operand(counts, remark)) && !remark->count.extra.length &&
                  lead_of(remark) <= LONGEST_TOTAL && (amid_positions || is_large);
        remark->has_cost = !lone[i] && (looks[i] & LOOKS_COST || is_stale_cost(counts, remark, company));
    }
    for (int i = 0; i < counts->remark_count; i++) {
        Remark *remark = &counts->remarks[i];
        if (lone[i])
            make_lone(remark);
        /* Columns of numbers that do not begin with a cost have a meaning that only the author knows. */
        bool is_obscure = remark->count.lead.count && !remark->has_cost && !lone[i] && remark->cycles;
        if ((is_obscure && remark->count.total.kind != TOTAL_AT) ||
            remark->count.total.numerals.items->value > LONGEST_TOTAL)
            remark->count.total.numerals.count = 0;
    }
}

/* Evidence on each file's habits. */
typedef struct {
    unsigned sums_restart, sums_go_on, after, before;
    unsigned origins[WSYNC_COST + 2]; /* from -1 */
} Poll;

static int total_of(const Remark *remark)
{
    return remark->count.total.numerals.items[0].value;
}

static void poll_pair(const Counts *counts, const Remark *earlier, const Remark *remark, Poll *poll)
{
    int after = cycles_along(counts, earlier->last + 1, remark->last);
    if (after < 0)
        return;
    int gain = within_line(total_of(remark) - total_of(earlier));
    bool goes_on = gain == after, goes_on_before = gain == after + earlier->cycles - remark->cycles;
    if (remark->count.total.kind == TOTAL_SUM) {
        poll->sums_go_on += goes_on;
        poll->sums_restart += !goes_on && total_of(remark) <= after;
    }
    poll->after += goes_on && !goes_on_before;
    poll->before += goes_on_before && !goes_on && remark->count.total.kind != TOTAL_BEFORE;
}

/* The number that the first total after a WSYNC implies for that WSYNC's end. */
static int implied_origin(const Counts *counts, const Remark *remark, int sync)
{
    bool before = remark->style->totals_before || remark->count.total.kind == TOTAL_BEFORE;
    int cycles = sync == NO_STEP ? -1 : cycles_along(counts, sync + 1, before ? remark->first - 1 : remark->last);
    return cycles < 0 ? LINE_CYCLES : total_of(remark) - cycles;
}

/* Some authors give WSYNC itself the number 3, and count on from there. */
static bool starts_at_three(const Counts *counts, const Remark *remark, int sync)
{
    if (implied_origin(counts, remark, sync) != WSYNC_COST)
        return false;
    const Remark *on_sync = remark_of(counts, sync);
    if (on_sync)
        return remark_has_total(on_sync) ? total_of(on_sync) == WSYNC_COST : remark->is_lone;
    return remark->is_lone && strchr(line_comment(counts->steps[sync].line), '3');
}

int counts_origin(const Counts *counts, int sync)
{
    const Style *style = NULL;
    for (int i = sync + 1; i < MIN(sync + NEIGHBOUR_STEPS, counts->step_count); i++) {
        const Remark *remark = remark_of(counts, i);
        if (remark_has_total(remark))
            return starts_at_three(counts, remark, sync) ? WSYNC_COST : remark->style->origin;
        style = remark ? remark->style : style;
    }
    return style ? style->origin : 0;
}

static void poll_origin(const Counts *counts, const Remark *remark, Poll *poll)
{
    int sync = sync_before(counts, remark), origin = implied_origin(counts, remark, sync);
    if (origin >= -1 && origin <= WSYNC_COST)
        poll->origins[origin + 1] += starts_at_three(counts, remark, sync) ? ORIGIN_VOTES : 1;
}

static void learn_style(const Counts *counts, Style *style, const GPtrArray *totals)
{
    Poll poll = {0};
    for (unsigned i = 1; i < totals->len; i++) {
        const Remark *earlier = totals->pdata[i - 1], *remark = totals->pdata[i];
        if (remark->first > earlier->last)
            poll_pair(counts, earlier, remark, &poll);
    }
    style->sums_restart = poll.sums_restart >= poll.sums_go_on;
    style->totals_before = poll.before >= 2 && poll.before > 2 * poll.after;
    for (unsigned i = 0; i < totals->len; i++)
        poll_origin(counts, totals->pdata[i], &poll);
    for (int origin = -1; origin <= WSYNC_COST; origin++)
        if (poll.origins[origin + 1] >= ORIGIN_VOTES && poll.origins[origin + 1] > poll.origins[style->origin + 1])
            style->origin = origin;
}

static void learn_styles(Counts *counts)
{
    g_autoptr(GHashTable) by_style = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (Remark *remark = counts->remarks; remark < counts->remarks + counts->remark_count; remark++) {
        if (!remark_has_total(remark))
            continue;
        GPtrArray *totals = g_hash_table_lookup(by_style, remark->style);
        if (!totals)
            g_hash_table_insert(by_style, remark->style, totals = g_ptr_array_new());
        g_ptr_array_add(totals, remark);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_style);
    for (void *style, *totals; g_hash_table_iter_next(&each, &style, &totals);)
        learn_style(counts, style, totals);
    for (Remark *remark = counts->remarks; remark < counts->remarks + counts->remark_count; remark++)
        if (remark_has_total(remark) && remark->count.total.kind == TOTAL_SUM && remark->style->sums_restart) {
            remark->count.sum = remark->count.total;
            remark->count.total.numerals.count = 0;
        }
}

Counts *counts_new(const Program *program, CrossingsSeen seen)
{
    Counts *counts = g_new(Counts, 1);
    GArray *steps = flow_read(program);
    *counts = (Counts){
        .seen = seen,
        .step_array = steps,
        .steps = (const Step *)steps->data,
        .step_count = (int)steps->len,
        .remark_array = g_array_sized_new(false, false, sizeof(Remark), 1),
        .remark_at = g_new(int, steps->len + 1),
        .styles = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .program = program,
    };
    gather(counts);
    if (counts->remark_count > 0) {
        link_twins(counts);
        assign_roles(counts);
        learn_styles(counts);
    }
    return counts;
}

void counts_free(Counts *counts)
{
    g_array_unref(counts->step_array);
    g_array_unref(counts->remark_array);
    g_hash_table_unref(counts->styles);
    g_free(counts->remark_at);
    g_free(counts);
}

/* A line of a macro or a REPEAT can have only one comment, which may be for any of its uses. */
static void pardon_twins(Counts *counts, int first)
{
    bool cost = true, total = true, sum = true;
    const Remark *model = &counts->remarks[first];
    for (int i = model->twin; i != first; i = counts->remarks[i].twin) {
        const Remark *twin = &counts->remarks[i];
        cost &= twin->cost == model->cost && twin->true_cost == model->true_cost;
        total &= twin->total == model->total && twin->total_shift == model->total_shift;
        sum &= twin->sum == model->sum && twin->sum_shift == model->sum_shift;
    }
    int i = first;
    do {
        Remark *twin = &counts->remarks[i];
        twin->cost = cost ? twin->cost : VERDICT_UNKNOWN;
        twin->total = total ? twin->total : VERDICT_UNKNOWN;
        twin->sum = sum ? twin->sum : VERDICT_UNKNOWN;
        i = twin->twin;
    } while (i != first);
}

void counts_judge(Counts *counts)
{
    counts_judge_costs(counts);
    counts_judge_totals(counts);
    for (int i = 0; i < counts->remark_count; i++)
        if (counts->remarks[i].twin < i)
            pardon_twins(counts, i);
}
