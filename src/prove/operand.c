#include "atari/cost.h"
#include "prove/engine.h"

static const Flags NO_CARRY = {0, UINT8_MAX};

static Value read_zero_page(Step *step, State *state, Value lows)
{
    return memory_read(step, state, &(Reach){{{0, lows}}, 1});
}

static void note_crossing(const Step *step, State *state, Span base, const Outcome *crossing, bool may_stay)
{
    const Values *values = &step->analysis->values;
    SiteFacts *facts = analysis_facts(step->analysis, step->node->site);
    facts->stays |= may_stay;
    if (!crossing)
        return;
    Range pages = set_hull(value_set(values, base.pages)), lows = set_hull(value_set(values, crossing->left));
    facts->crosses = true;
    facts->base = range_join(facts->base, (Range){pages.least << 8 | lows.least, pages.most << 8 | lows.most});
    facts->index = range_join(facts->index, set_hull(value_set(values, crossing->right)));
    beam_pay(step, state, !may_stay);
}

/* Returns the cycles that a crossing adds. The CPU first tries the address without the carry. */
static Range add_index(Step *step, State *state, Span base, Cell index, Reach *reach)
{
    Alu *alu = &step->analysis->alu;
    Outcomes outcomes = alu_run(alu, (Sum){base.lows, state->cells[index], OP_ADC, FLAG_C, NO_CARRY});
    const Outcome *crossing = NULL;
    bool may_stay = false;
    reach->count = 0;
    for (const Outcome *outcome = outcomes.each; outcome < outcomes.each + outcomes.count; outcome++) {
        bool carries = outcome->flags.may_set & FLAG_C;
        Reach part = {{{carries ? alu_result(alu, OP_INC, 0, base.pages) : base.pages, outcome->result}}, 1};
        if ((carries && step->node->intent && step->node->intent->same_page) || !memory_assume(step, &part))
            continue;
        reach->spans[reach->count++] = part.spans[0];
        crossing = carries ? outcome : crossing;
        may_stay |= !carries;
    }
    if (crossing) {
        /* It is sure to be made only if the index is sure to carry. */
        Span first_try = {base.pages, reach->spans[reach->count - 1].lows};
        unsigned switches = step->switch_count;
        /* If it is of the timer, it matters that it comes late in the instruction. */
        Range elapsed = state->clock.elapsed;
        state->clock.elapsed = range_add(elapsed, range_of(step->instruction.mode == MODE_IZY ? 5 : 4));
        memory_dummy_read(step, state, &(Reach){{first_try, first_try}, may_stay ? 2 : 1});
        state->clock.elapsed = elapsed;
        if (step->switch_count > switches)
            *reach = (Reach){{{VALUE_ANY, VALUE_ANY}}, 1};
    }
    if (!operation_reads(step->instruction.operation) || !reach->count)
        return range_of(0);
    note_crossing(step, state, base, crossing, may_stay);
    return (Range){!may_stay, crossing != NULL};
}

bool operand_find(Step *step, State *state, Reach *reach)
{
    Alu *alu = &step->analysis->alu;
    Instruction instruction = step->instruction;
    Cell index = index_of(instruction.mode);
    Range cycles = range_of((int)least_cycles(instruction.operation, instruction.mode));
    *reach = reach_of(instruction.operand);
    Span *span = reach->spans;
    if (instruction.mode == MODE_ZPX || instruction.mode == MODE_ZPY || instruction.mode == MODE_IZX)
        span->lows = alu_result(alu, OP_ADC, span->lows, state->cells[index]);
    if (instruction.mode == MODE_IZX || instruction.mode == MODE_IZY)
        *span = (Span){read_zero_page(step, state, alu_result(alu, OP_INC, 0, span->lows)),
                       read_zero_page(step, state, span->lows)};
    if (pays_for_index(OP_LDA, instruction.mode))
        cycles = range_add(cycles, add_index(step, state, *span, index, reach));
    else if (!memory_assume(step, reach))
        return false;
    step_take_time(step, state, cycles);
    return reach->count;
}
