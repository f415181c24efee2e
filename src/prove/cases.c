#include "prove/engine.h"

enum { MAX_CASES = 64 };

static bool apply_intent(Analysis *analysis, const Node *node, State *state)
{
    const Intent *intent = node->intent;
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++) {
        const Ranges *assumed = &intent->assumed[ASSUME_A + reg];
        if (assumed->count &&
            !state_narrow(&analysis->states, state, reg, value_of(&analysis->values, ranges_from(assumed, 0))))
            return false;
    }
    if (intent->timed) {
        ByteSet *begins = &analysis_facts(analysis, node->site)->begins[state->start_up > 0];
        *begins = set_join(*begins, cycles_in_line(state->clock.since));
    }
    return true;
}

/* The first byte of an instruction in RAM that is not known, and is not an immediate operand. */
static Cell open_code_byte(const Analysis *analysis, const Node *node, const State *state)
{
    for (unsigned i = 0, length = 1; i < length; i++) {
        Reach reach = reach_of((uint16_t)(node->spot.pc + i));
        Cell cell = memory_cell(analysis, &reach, false);
        if (cell == NO_CELL || !value_is_exact(state->cells[cell]))
            return cell;
        if (!i && OPCODES[state->cells[cell]].mode != MODE_IMM)
            length = mode_length(OPCODES[state->cells[cell]].mode);
    }
    return NO_CELL;
}

static Cell variable_of(Instruction instruction)
{
    bool names_one = instruction.mode == MODE_ZP && selects_ram(instruction.operand);
    return names_one ? (Cell)(CELL_RAM + instruction.operand % RAM_SIZE) : NO_CELL;
}

/* On the way to a jump, learns which variables choose it. One that is known is a case like any other. */
static void note_selector(Analysis *analysis, const Node *node, State *state)
{
    Cell index = index_of(node->instruction.mode), variable = variable_of(node->instruction);
    if (index != NO_CELL && node->instruction.operand & CART_SELECT)
        analysis->selectors = ram_set_join(analysis->selectors, state->sources[index]);
    else if (ram_set_has(analysis->selectors, variable) && value_is_exact(state->cells[variable]))
        state->case_number = (uint16_t)(state->cells[variable] + 1);
}

/* The cell, if any, whose values are best taken one by one. The halves of an address in a jump table belong together,
 * and with the variable that chose them. An index into RAM says which variable is meant. */
static Cell cell_to_split(const Analysis *analysis, const Node *node, const State *state)
{
    Instruction instruction = node->instruction;
    Cell cell = analysis_is_hurried(analysis) ? NO_CELL : ram_index_of(instruction);
    unsigned most = MAX_STATES_BY_INDEX - 2;
    if (!node->in_rom) {
        cell = open_code_byte(analysis, node, state);
        most = MAX_CASES;
    } else if (node->dispatches && operation_reads(instruction.operation)) {
        Cell variable = variable_of(instruction);
        bool is_variable = variable != NO_CELL && (!state->case_number || ram_set_has(analysis->selectors, variable));
        cell = is_variable ? variable : index_of(instruction.mode);
        most = is_variable ? MAX_CASES / 2 : MAX_CASES;
    }
    bool splits = cell != NO_CELL && !value_is_exact(state->cells[cell]) &&
                  set_size(value_set(&analysis->values, state->cells[cell])) <= most;
    return splits ? cell : NO_CELL;
}

void cases_run(Analysis *analysis, Node *node, State *state)
{
    if (node->intent && !apply_intent(analysis, node, state)) {
        state_drop(&analysis->states, state);
        return;
    }
    if (node->dispatches && operation_reads(node->instruction.operation))
        note_selector(analysis, node, state);
    Cell cell = cell_to_split(analysis, node, state);
    if (cell == NO_CELL) {
        step_run(analysis, node, state);
        return;
    }
    ByteSet cases = value_set(&analysis->values, state->cells[cell]);
    FOR_EACH_BYTE(number, &cases) {
        State *each = state_copy(&analysis->states, state);
        each->case_number = node->dispatches ? (uint16_t)(number + 1) : 0;
        analysis->steps++;
        if (state_narrow(&analysis->states, each, cell, number))
            (node->in_rom ? step_run : cases_run)(analysis, node, each);
        else
            state_drop(&analysis->states, each);
    }
    state_drop(&analysis->states, state);
}
