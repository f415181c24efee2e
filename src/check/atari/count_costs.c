/* Whether the own cost that a comment gives is what its instruction takes. */
#include "atari/cost.h"
#include "check/atari/counts.h"

enum { NOT_TAKEN = 2, TAKEN = 3, CALL_AND_RETURN = 12, LONGEST_GROUP = 8 };

static bool is_macro(const Counts *counts, const Remark *remark)
{
    return remark->line != counts->steps[remark->last].line;
}

static int possible_extra(const Counts *counts, const Remark *remark)
{
    int extra = 0;
    for (const Step *step = counts->steps + remark->first; step <= counts->steps + remark->last; step++)
        extra += step_branches(step) ? 2 : pays_for_index(step->instruction.operation, step->instruction.mode);
    return extra;
}

bool remark_may_be_cost(const Counts *counts, const Remark *remark)
{
    const Numerals *lead = &remark->count.lead;
    int most = remark->cycles + possible_extra(counts, remark);
    bool fits = lead->count > 0 && remark->cycles > 0;
    for (unsigned i = 0; i < lead->count; i++)
        fits &= lead->items[i].value >= remark->cycles && lead->items[i].value <= most;
    return fits;
}

/* One number may stand for several lines, of which the others have none: those above it, or those below. */
static bool is_group_cost(const Counts *counts, const Remark *remark, int way)
{
    int cycles = remark->cycles, at = way < 0 ? remark->first : remark->last;
    for (int lines = 1; lines < LONGEST_GROUP; lines++) {
        at += way;
        if (at < 0 || at >= counts->step_count || remark_of(counts, at) || !counts->steps[way < 0 ? at : at - 1].falls)
            break;
        cycles += counts->steps[at].cycles;
        int stated = remark->count.lead.items[0].value;
        if (stated == cycles || (stated == cycles + 1 && step_branches(&counts->steps[remark->last]) && way < 0))
            return true;
    }
    return false;
}

/* A branch that shows one number shows the way that the author follows. */
static Verdict judge_branch(const Step *step, Remark *remark)
{
    const Count *count = &remark->count;
    remark->true_cost = TAKEN + step->crosses;
    if (count->lead.count > 2 || count->extra.value > 2 || count->lead.items[1].value > LONGEST_GROUP)
        return VERDICT_UNKNOWN;
    int first = count->lead.items[0].value, last = count->lead.items[count->lead.count - 1].value;
    int taken = MAX(first, last) + count->has_taken_mark + count->extra.value;
    if (count->lead.count == 2 && MIN(first, last) != NOT_TAKEN)
        return MIN(first, last) == TAKEN && taken == TAKEN + 1 ? VERDICT_UNKNOWN : VERDICT_FALSE;
    if (count->has_taken_mark && first != NOT_TAKEN)
        return VERDICT_FALSE;
    bool is_true = taken == remark->true_cost || (taken == NOT_TAKEN && count->lead.count == 1) ||
                   (count->or_more && taken == TAKEN);
    return is_true ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Whether no index can take it into another page, as far as the run and the table's label tell. */
static bool keeps_to_page(const Counts *counts, const Step *step)
{
    uint16_t base = step->instruction.operand;
    uint32_t offset = step->line->offset;
    if (step->instruction.mode == MODE_IZY || counts->seen.crossed[offset])
        return false;
    const Symbol *table = program_label_at(counts->program, offset + base - step->line->address);
    bool is_whole = table && table->address == base && (base & 0xFFU) + table->size <= 0x100;
    return (base & 0xFF) == 0 || (is_whole && counts->seen.stayed_in_page[offset]);
}

static Verdict judge_read(const Counts *counts, const Step *step, Remark *remark)
{
    const Count *count = &remark->count;
    uint32_t offset = step->line->offset;
    /* A pointer may be elsewhere in another run. */
    bool always_crosses =
        counts->seen.crossed[offset] && !counts->seen.stayed_in_page[offset] && step->instruction.mode != MODE_IZY;
    remark->true_cost = step->cycles + always_crosses;
    if (count->lead.count > 2 || count->extra.value > 1)
        return VERDICT_UNKNOWN;
    if (!remark_may_be_cost(counts, remark))
        return VERDICT_FALSE;
    if (count->lead.count > 1 || count->or_more || count->has_taken_mark || count->extra.length)
        return VERDICT_TRUE;
    bool is_false = count->lead.items[0].value == step->cycles ? always_crosses : keeps_to_page(counts, step);
    return is_false ? VERDICT_FALSE : VERDICT_TRUE;
}

static Verdict judge_cost(const Counts *counts, Remark *remark)
{
    const Step *step = &counts->steps[remark->last];
    const Count *count = &remark->count;
    Instruction instruction = step->instruction;
    remark->true_cost = remark->cycles;
    /* On a WSYNC, a number may be the wait, a position or a count of scanlines. */
    if (!remark->has_cost || !remark->cycles || step->syncs || step->skipped)
        return VERDICT_UNKNOWN;
    if (!is_macro(counts, remark) && step_branches(step))
        return judge_branch(step, remark);
    if (!is_macro(counts, remark) && pays_for_index(instruction.operation, instruction.mode))
        return judge_read(counts, step, remark);
    if (remark_may_be_cost(counts, remark))
        return VERDICT_TRUE;
    bool leaves = instruction.operation == OP_JSR || instruction.operation == OP_BRK;
    if (count->lead.count > 1 || count->extra.length || (leaves && count->lead.items[0].value >= CALL_AND_RETURN))
        return VERDICT_UNKNOWN;
    return VERDICT_FALSE;
}

bool remark_crosses(const Counts *counts, const Remark *remark)
{
    return !is_macro(counts, remark) &&
           remark->true_cost > (int)cycles_within_page(counts->steps[remark->last].instruction);
}

bool remark_omits_crossing(const Counts *counts, const Remark *remark)
{
    return remark->cost == VERDICT_FALSE && remark_may_be_cost(counts, remark) && remark_crosses(counts, remark);
}

void counts_judge_costs(Counts *counts)
{
    for (int i = 0; i < counts->remark_count; i++) {
        Remark *remark = &counts->remarks[i];
        remark->cost = judge_cost(counts, remark);
        if (remark->cost == VERDICT_FALSE && (is_group_cost(counts, remark, -1) || is_group_cost(counts, remark, 1)))
            remark->cost = VERDICT_UNKNOWN;
    }
}
