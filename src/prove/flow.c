#include "atari/cost.h"
#include "prove/engine.h"

enum { STACK_PAGE = 0x01, BREAK_VECTOR = 0xFFFE, MAX_TARGETS = 256 };

static void touch(Step *step, State *state, unsigned address)
{
    Reach reach = reach_of(address & 0xFFFF);
    if (cart_is_hotspot(step->analysis->board.cart, (uint16_t)address))
        step->next.mapping = board_touch(&step->analysis->board, step->next.mapping, (uint16_t)address);
    else if (board_offset(&step->analysis->board, step->next.mapping, (uint16_t)address) < 0)
        memory_dummy_read(step, state, &reach);
}

static bool may_branch(const State *state, Operation branch, bool taken)
{
    Cpu with = {0}, without = {0};
    cpu_set_status(&with, state->flags.may_set);
    cpu_set_status(&without, (uint8_t)~state->flags.may_clear);
    return cpu_takes_branch(&with, branch) == taken || cpu_takes_branch(&without, branch) == taken;
}

/* Past a branch, its flag is known. */
static void settle_flag(State *state, Operation branch, bool taken)
{
    uint8_t flag = flag_tested(branch);
    Cpu with = {0};
    cpu_set_status(&with, flag);
    *(cpu_takes_branch(&with, branch) == taken ? &state->flags.may_clear : &state->flags.may_set) &= (uint8_t)~flag;
}

/* A lone byte of data is an opcode, there to take what follows as its operand. */
static bool is_data(const Step *step, uint16_t pc)
{
    const Analysis *analysis = step->analysis;
    int32_t offset = board_offset(&analysis->board, step->next.mapping, pc);
    if (offset < 0 || analysis->hopes->by_site[offset] || !site_line(analysis->target, step->node->site))
        return false;
    const SourceLine *line = site_line(analysis->target, (Site)offset);
    return !line || (line->kind != LINE_INSTRUCTION && line->size > 1);
}

static void take_branch(Step step, State *state)
{
    uint16_t next = step.next.pc, target = step.instruction.operand;
    bool crosses = in_other_page(next, target);
    settle_flag(state, step.instruction.operation, true);
    touch(&step, state, next);
    if (crosses) {
        touch(&step, state, (next & 0xFF00) | (target & 0xFF));
        beam_pay(&step, state, true);
        analysis_facts(step.analysis, step.node->site)->crosses = true;
    }
    step_take_time(&step, state, range_of((int)cycles_within_page(step.instruction) + crosses));
    step.next.pc = target;
    step_finish(&step, state);
}

static void branch(Step *step, State *state)
{
    Operation operation = step->instruction.operation;
    Node *node = step->node;
    bool takes = may_branch(state, operation, true) && !(node->intent && node->intent->not_taken);
    bool falls = may_branch(state, operation, false) && !(node->intent && node->intent->taken);
    if (falls && step->analysis->hopes && !node->falls_into_code) {
        falls = node->falls_into_code = !is_data(step, step->next.pc);
        if (!falls)
            analysis_doubt(step->analysis, node, DOUBT_BRANCH);
    }
    if (takes)
        take_branch(*step, fork_state(step, state, !falls));
    if (falls) {
        settle_flag(state, operation, false);
        step_take_time(step, state, range_of((int)least_cycles(operation, MODE_REL)));
        step_finish(step, state);
    } else if (!takes) {
        drop_state(step, state);
    }
}

static void push(Step *step, State *state, Value value, Cell from)
{
    Reach reach = {{{STACK_PAGE, state->cells[CELL_S]}}, 1};
    memory_write(step, state, &reach, value);
    if (state->trail.slip)
        state_unpair(state, CELL_TIMER);
    if (from != NO_CELL)
        state_pair(state, from, memory_cell(step->analysis, &reach, true));
    state_write(state, CELL_S, alu_result(&step->analysis->alu, OP_DEC, 0, state->cells[CELL_S]));
}

static Value pull(Step *step, State *state)
{
    state_write(state, CELL_S, alu_result(&step->analysis->alu, OP_INC, 0, state->cells[CELL_S]));
    return memory_read(step, state, &(Reach){{{STACK_PAGE, state->cells[CELL_S]}}, 1});
}

void flow_leave_calls(Step *step, const State *state)
{
    const Graph *graph = &step->analysis->graph;
    Value s = state->cells[CELL_S];
    while (step->next.call && value_is_exact(s) && s >= state->call_tops[graph_call(graph, step->next.call)->depth - 1])
        step->next.call = graph_call(graph, step->next.call)->caller;
}

/* Pushes the return address. False if the path ends here. */
static bool enter_call(Step *step, State *state, uint16_t pushed, uint16_t returns_to)
{
    Graph *graph = &step->analysis->graph;
    flow_leave_calls(step, state);
    unsigned depth = graph_call(graph, step->next.call)->depth;
    if (depth == MAX_CALL_DEPTH) {
        analysis_doubt(step->analysis, step->node, DOUBT_DEPTH);
        drop_state(step, state);
        return false;
    }
    state->call_tops[depth] = (uint8_t)set_hull(value_set(&step->analysis->values, state->cells[CELL_S])).most;
    step->next.call = graph_enter_call(graph, step->next.call, returns_to);
    /* The pushes end up to three cycles before the instruction does. */
    state->clock.since.least -= 3;
    push(step, state, pushed >> 8, NO_CELL);
    push(step, state, pushed & 0xFF, NO_CELL);
    state->clock.since.least += 3;
    return true;
}

static void go_to(Step step, State *state, uint16_t target)
{
    const Call *call = graph_call(&step.analysis->graph, step.next.call);
    if (step.instruction.operation == OP_RTS) {
        touch(&step, state, target - 1U);
        if (step.next.call && !value_is_exact(state->cells[CELL_S]) && call->returns_to == target)
            step.next.call = call->caller;
    }
    state->case_number = 0;
    step.next.pc = target;
    step_finish(&step, state);
}

static bool was_jumped_to(const Step *step, uint16_t target)
{
    const Survey *survey = step->analysis->hopes;
    const Sighting *seen = survey->by_site[step->node->site];
    /* There may be 65,536 targets to ask about, and the range rules out most. */
    return seen && range_covers(seen->address, range_of(target % ADDRESS_SPACE)) &&
           !range_is_empty(survey_measured(survey->jumps, step->node->site, target));
}

static bool is_code(const Step *step, uint16_t target, bool needs_label)
{
    const Analysis *analysis = step->analysis;
    int32_t offset = board_offset(&analysis->board, step->next.mapping, target);
    if (was_jumped_to(step, target))
        return true;
    if (offset < 0 || !site_line(analysis->target, step->node->site))
        return offset >= 0 && !needs_label;
    const Symbol *label = needs_label ? site_label(analysis->target, (Site)offset) : NULL;
    return site_is_instruction(analysis->target, (Site)offset) && (!needs_label || (label && label->address == target));
}

static void note_place(Doubt *doubt, uint16_t target)
{
    for (unsigned i = 0; i < doubt->places->len; i++)
        if (g_array_index(doubt->places, uint16_t, i) == target)
            return;
    g_array_append_val(doubt->places, target);
}

/* Keeps the targets that are to be followed, and returns how many. */
static unsigned sift_targets(const Step *step, uint16_t *targets, unsigned count)
{
    Analysis *analysis = step->analysis;
    const Intent *intent = step->node->intent;
    bool doubted = count > MAX_TARGETS, assumed = intent && intent->assumed[ASSUME_ADDRESS].count;
    for (unsigned i = 0; analysis->hopes && !assumed && !doubted && i < count; i++)
        doubted = !is_code(step, targets[i], false);
    if (!doubted)
        return count;
    Doubt *doubt = analysis_doubt(analysis, step->node, DOUBT_JUMP);
    bool labels_help = count <= MAX_TARGETS;
    unsigned kept = 0;
    for (unsigned i = 0; analysis->hopes && i < count; i++)
        if (labels_help ? is_code(step, targets[i], true) : was_jumped_to(step, targets[i])) {
            note_place(doubt, targets[i]);
            targets[kept++] = targets[i];
        }
    return kept;
}

/* To each of these addresses, plus `more`. The low byte came from the cell `pointer`, which may be NO_CELL. */
static void jump_to_any(Step *step, State *state, Span span, Cell pointer, unsigned more)
{
    Analysis *analysis = step->analysis;
    const Intent *intent = step->node->intent;
    const Call *call = graph_call(&analysis->graph, step->node->spot.call);
    if (value_is_exact(span.pages) && value_is_exact(span.lows) && !intent && step->node->spot.call &&
        (uint16_t)((span.pages << 8 | span.lows) + more) == call->returns_to) {
        go_to(*step, state, call->returns_to);
        return;
    }
    ByteSet pages = value_set(&analysis->values, span.pages), lows = value_set(&analysis->values, span.lows);
    unsigned most = set_size(pages) * set_size(lows), count = 0;
    g_autofree uint16_t *targets = g_new(uint16_t, most);
    FOR_EACH_BYTE(page, &pages) {
        ByteSet paired = set_meet(lows, value_set(&analysis->values, memory_vector_lows(step, state, pointer, page)));
        FOR_EACH_BYTE(low, &paired) {
            uint16_t target = (uint16_t)((page << 8 | low) + more);
            if (!intent || ranges_allow(&intent->assumed[ASSUME_ADDRESS], target % ADDRESS_SPACE))
                targets[count++] = target;
        }
    }
    analysis->steps += most / 4;
    count = sift_targets(step, targets, count);
    for (unsigned i = 0; i < count; i++)
        go_to(*step, fork_state(step, state, false), targets[i]);
    drop_state(step, state);
}

/* A pointer's second byte never leaves the page of its first. */
static void jump_through(Step *step, State *state, unsigned pointer)
{
    Reach low = reach_of(pointer), high = reach_of((pointer & 0xFF00) | ((pointer + 1) & 0xFF));
    Value lows = memory_read(step, state, &low);
    jump_to_any(step, state, (Span){memory_read(step, state, &high), lows}, memory_cell(step->analysis, &low, false),
                0);
}

static void return_from(Step *step, State *state)
{
    Value lows = pull(step, state);
    Cell pointer = memory_cell(step->analysis, &(Reach){{{STACK_PAGE, state->cells[CELL_S]}}, 1}, false);
    Value pages = pull(step, state);
    flow_leave_calls(step, state);
    jump_to_any(step, state, (Span){pages, lows}, pointer, step->instruction.operation == OP_RTS);
}

static void pull_byte(Step *step, State *state)
{
    Operation operation = step->instruction.operation;
    Value value = pull(step, state), results[MAX_OUTCOMES];
    State *states[MAX_OUTCOMES];
    flow_leave_calls(step, state);
    unsigned count =
        step_compute(step, state, operation == OP_PLA ? OP_LDA : OP_PLP, NO_CELL, NO_CELL, value, states, results);
    for (unsigned i = 0; i < count; i++) {
        if (operation == OP_PLA) {
            state_write(states[i], CELL_A, results[i]);
            states[i]->sources[CELL_A] = (RamSet){0};
        }
        if (operation == OP_RTI) {
            Step rest = *step;
            return_from(&rest, states[i]);
        } else {
            step_finish(step, states[i]);
        }
    }
}

void flow_run(Step *step, State *state)
{
    Instruction instruction = step->instruction;
    uint16_t pc = step->node->spot.pc;
    if (instruction.mode == MODE_REL) {
        branch(step, state);
        return;
    }
    step_take_time(step, state, range_of((int)least_cycles(instruction.operation, instruction.mode)));
    switch (instruction.operation) {
    case OP_PHA: push(step, state, state->cells[CELL_A], CELL_A); break;
    case OP_PHP: push(step, state, alu_status(&step->analysis->alu, state->flags), NO_CELL); break;
    case OP_PLA:
    case OP_PLP:
    case OP_RTI: pull_byte(step, state); return;
    case OP_RTS: return_from(step, state); return;
    case OP_BRK:
        if (enter_call(step, state, (uint16_t)(pc + 2), (uint16_t)(pc + 2))) {
            push(step, state, alu_status(&step->analysis->alu, state->flags), NO_CELL);
            jump_through(step, state, BREAK_VECTOR);
        }
        return;
    case OP_JSR:
        if (!enter_call(step, state, (uint16_t)(pc + 2), step->next.pc))
            return;
        step->next.pc = instruction.operand;
        break;
    default:
        if (instruction.mode == MODE_IND) {
            jump_through(step, state, instruction.operand);
            return;
        }
        step->next.pc = instruction.operand;
    }
    step_finish(step, state);
}
