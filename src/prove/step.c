#include "atari/cost.h"
#include "prove/engine.h"

enum { MAX_TIMER_COUNTS = 8 };

void step_take_time(const Step *step, State *state, Range cycles)
{
    clock_advance(&state->clock, cycles);
    state->read_ago_cycles += cycles.least;
    if (!range_is_exact(cycles) || state->read_ago_cycles > LINE_CYCLES) {
        state_unpair(state, CELL_TIMER);
        state->read_ago_cycles = 0;
    }
    if (step->node->intent && step->node->intent->timed) {
        ByteSet *ends = &analysis_facts(step->analysis, step->node->site)->ends[state->start_up > 0];
        *ends = set_join(*ends, cycles_in_line(state->clock.since));
    }
}

void step_finish(Step *step, State *state)
{
    Spot spot = step->next;
    for (unsigned i = 0; i < step->switch_count; i++) {
        spot.mapping = step->switches[i];
        analysis_send(step->analysis, step->node, state_copy(&step->analysis->states, state), spot);
    }
    if (step->has_switched)
        drop_state(step, state);
    else
        analysis_send(step->analysis, step->node, state, step->next);
}

static uint8_t flags_live_after(const Step *step)
{
    const Node *node = step->node;
    uint8_t live = node->edge_count ? 0 : FLAG_N | FLAG_Z;
    for (unsigned i = 0; i < node->edge_count; i++) {
        study_node(step->analysis, node->edges[i]);
        live |= node->edges[i]->live_flags;
    }
    return live;
}

unsigned step_compute(const Step *step, State *state, Operation operation, Cell left, Cell right, Value operand,
                      State **states, Value *results)
{
    Analysis *analysis = step->analysis;
    Sum sum = {left == NO_CELL ? 0 : state->cells[left], operand, (uint8_t)operation, flags_live_after(step),
               state->flags};
    Outcomes outcomes = alu_run(&analysis->alu, sum);
    uint8_t kept = (uint8_t)~analysis->alu.writes[operation];
    unsigned count = 0;
    for (unsigned i = 0; i < outcomes.count; i++) {
        const Outcome *outcome = &outcomes.each[i];
        State *each = fork_state(step, state, i + 1 == outcomes.count);
        if (outcomes.count > 1 && !(state_narrow(&analysis->states, each, left, outcome->left) &&
                                    state_narrow(&analysis->states, each, right, outcome->right))) {
            drop_state(step, each);
            continue;
        }
        each->flags = (Flags){(each->flags.may_set & kept) | outcome->flags.may_set,
                              (each->flags.may_clear & kept) | outcome->flags.may_clear};
        states[count] = each;
        results[count++] = outcome->result;
    }
    if (!outcomes.count)
        drop_state(step, state);
    return count;
}

static RamSet sources_of(const State *state, Cell cell)
{
    return cell >= CELL_A && cell < REGISTER_COUNT ? state->sources[cell] : ram_set_of(cell);
}

/* The register takes the very byte that is in the cell, if there is one. */
static void load(State *state, Cell reg, Value value, Cell from)
{
    bool from_register = from >= CELL_A && from < REGISTER_COUNT;
    state->sources[reg] = sources_of(state, from);
    state_write(state, reg, value);
    if (from_register)
        state->ties[reg] = state->ties[from];
    for (int i = 0; from_register && i < TWINS; i++)
        state_pair(state, reg, state->twins[from][i]);
    state_pair(state, reg, from);
}

/* A bound that a variable is compared with is where it may stop growing. */
static void add_landmarks(Analysis *analysis, const State *state, Cell cell, Value bound)
{
    Range hull = set_hull(value_set(&analysis->values, bound));
    RamSet sources = sources_of(state, cell);
    ByteSet variables = {{sources.halves[0], sources.halves[1]}}, bounds = {0};
    set_add(&bounds, (unsigned)hull.least);
    set_add(&bounds, (unsigned)hull.most);
    if (cell >= CELL_A)
        analysis->landmarks[cell] = set_join(analysis->landmarks[cell], value_is_exact(bound) ? bounds : (ByteSet){0});
    FOR_EACH_BYTE(variable, &variables)
        analysis->landmarks[CELL_RAM + variable] = set_join(analysis->landmarks[CELL_RAM + variable], bounds);
}

static Cell register_read(Operation operation)
{
    switch (operation) {
    case OP_LDA:
    case OP_LDX:
    case OP_LDY:
    case OP_LAX:
    case OP_NOP: return NO_CELL;
    case OP_CPX:
    case OP_SBX: return CELL_X;
    case OP_CPY: return CELL_Y;
    default: return CELL_A;
    }
}

static bool compares(Operation operation)
{
    return operation == OP_CMP || operation == OP_CPX || operation == OP_CPY;
}

static Cell register_written(Operation operation)
{
    if (compares(operation) || operation == OP_BIT || operation == OP_NOP)
        return NO_CELL;
    return operation == OP_LDX || operation == OP_SBX ? CELL_X : operation == OP_LDY ? CELL_Y : CELL_A;
}

static void finish_tied(Step *step, State *state, Cell reg, Tie tie)
{
    if (state_tie(&step->analysis->states, state, reg, tie))
        step_finish(step, state);
    else
        drop_state(step, state);
}

static void take_result(State *state, Operation operation, Value result, Cell operand)
{
    Cell reg = register_written(operation);
    if (reg == NO_CELL)
        return;
    if (register_read(operation) == NO_CELL) {
        load(state, reg, result, operand);
    } else {
        state_write(state, reg, result);
        state->sources[reg] = ram_set_join(state->sources[reg], ram_set_of(operand));
    }
    if (operation == OP_LAX || operation == OP_LXA)
        load(state, CELL_X, result, CELL_A);
}

static void consume(Step *step, State *state, Value operand, Cell cell)
{
    Operation operation = step->instruction.operation;
    Cell reg = register_read(operation);
    if (operation == OP_SBX) {
        state_write(state, CELL_X,
                    alu_result(&step->analysis->alu, OP_AND, state->cells[CELL_A], state->cells[CELL_X]));
    } else if (compares(operation) &&
               !(value_is_exact(operand) && value_is_exact(state->cells[reg]) && cell != NO_CELL)) {
        add_landmarks(step->analysis, state, reg, operand);
        add_landmarks(step->analysis, state, cell, state->cells[reg]);
    }
    State *states[MAX_OUTCOMES];
    Value results[MAX_OUTCOMES];
    Cell written = register_written(operation);
    /* LAX and LXA write two registers, and the cell might be the other. */
    Tie tie = written == NO_CELL || operation == OP_LAX || operation == OP_LXA ? NO_TIE
              : reg == NO_CELL                                                 ? tie_look_up(step, state, operand)
                               : tie_result(step, state, reg, cell, operand);
    unsigned count = step_compute(step, state, operation, reg, cell, operand, states, results);
    for (unsigned i = 0; i < count; i++) {
        take_result(states[i], operation, results[i], cell);
        finish_tied(step, states[i], written, tie);
    }
}

static void read_timer_in(Step *step, State *state, Range elapsed, bool running)
{
    Clock *clock = &state->clock;
    if (clock->timed && !clock_limit_elapsed(clock, elapsed)) {
        drop_state(step, state);
        return;
    }
    Value value = value_of(&step->analysis->values, clock_read_timer(clock, step->instruction.operand));
    state_unpair(state, CELL_TIMER);
    state->read_ago_cycles = 0;
    state->polled |= running && clock->elapsed.most < UNBOUNDED;
    consume(step, state, value, running && !(step->instruction.operand & 1) ? CELL_TIMER : NO_CELL);
}

/* Before the wrap and after it are two cases. */
static void read_timer(Step *step, State *state)
{
    const Clock *clock = &state->clock;
    if (step->node->is_wait && !beam_wait(step, state)) {
        drop_state(step, state);
        return;
    }
    int wrap = timer_wraps_after(clock->count, clock->interval_shift);
    if (!clock->timed || clock->mistimed || clock->elapsed.least >= wrap) {
        read_timer_in(step, state, WHOLE_RANGE, false);
        return;
    }
    if (clock->elapsed.most >= wrap)
        read_timer_in(step, fork_state(step, state, false), (Range){wrap, UNBOUNDED}, false);
    read_timer_in(step, state, (Range){0, wrap - 1}, true);
}

static void write_vsync(Step *step, State *state, Value value)
{
    Analysis *analysis = step->analysis;
    ByteSet levels = value_set(&analysis->values, alu_result(&analysis->alu, OP_AND, value, VSYNC_ON));
    FOR_EACH_BYTE(level, &levels) {
        State *each = fork_state(step, state, false);
        Spot spot = step->next;
        spot.in_vsync = level;
        each->trail.shows |= spot.in_vsync != step->next.in_vsync || analysis->one_stretch;
        if (step->next.in_vsync && !level && !analysis->one_stretch) {
            beam_end_frame(step, each);
            frame_park(analysis, each, spot);
        } else {
            analysis_send(analysis, step->node, each, spot);
        }
    }
    drop_state(step, state);
}

static void set_timer(Step *step, State *state, Value value, Cell from)
{
    ByteSet counts = value_set(&step->analysis->values, value);
    FOR_EACH_BYTE(count, &counts) {
        State *each = fork_state(step, state, false);
        if (!state_narrow(&step->analysis->states, each, from, count)) {
            drop_state(step, each);
            continue;
        }
        clock_set_timer(&each->clock, step->instruction.operand, (uint8_t)count);
        /* The timer is anywhere at power-on, and a frame that this spoils is one of start-up. */
        each->clock.mistimed &= !each->start_up;
        each->setter = step->node;
        each->waited = NULL;
        each->endless = each->clock.since.most < UNBOUNDED ? NULL : each->endless;
        each->trail.shows = true;
        state_unpair(each, CELL_TIMER);
        step_finish(step, each);
    }
    drop_state(step, state);
}

/* `from` is the register whose byte it is, or NO_CELL. */
static void store(Step *step, State *state, const Reach *reach, Value value, Cell from)
{
    Analysis *analysis = step->analysis;
    Instruction instruction = step->instruction;
    /* On a 3F board these also switch banks, and are taken as any other write. */
    bool snooped = analysis->board.cart->type->scheme == SCHEME_3F && instruction.operand <= TIA_WRITE_MASK;
    if (instruction_strobes(instruction, WSYNC) && !snooped) {
        state_unpair(state, CELL_TIMER);
        if (beam_wsync(step, state))
            step_finish(step, state);
        else
            drop_state(step, state);
    } else if (instruction_strobes(instruction, VSYNC) && !snooped) {
        write_vsync(step, state, value);
    } else if (instruction.mode == MODE_ABS && riot_sets_timer(instruction.operand) &&
               operation_stores(instruction.operation) &&
               set_size(value_set(&analysis->values, value)) <= MAX_TIMER_COUNTS) {
        set_timer(step, state, value, from);
    } else {
        Cell cell = memory_cell(step->analysis, reach, true);
        const Node *slip = state->trail.slip, *setter = state->setter;
        memory_write(step, state, reach, value);
        if (state->trail.slip || slip || state->setter != setter)
            state_unpair(state, CELL_TIMER);
        if (from != NO_CELL)
            state_pair(state, from, cell);
        if (from == NO_CELL || ram_set_has(state->sources[from], cell))
            analysis->counters = ram_set_join(analysis->counters, ram_set_of(cell));
        step_finish(step, state);
    }
}

static void store_register(Step *step, State *state, const Reach *reach)
{
    Operation operation = step->instruction.operation;
    Cell reg = operation == OP_STA ? CELL_A : operation == OP_STX ? CELL_X : operation == OP_STY ? CELL_Y : NO_CELL;
    Value value = reg == NO_CELL ? alu_result(&step->analysis->alu, OP_AND, state->cells[CELL_A], state->cells[CELL_X])
                                 : state->cells[reg];
    store(step, state, reach, value, reg);
}

/* What an undocumented modification goes on to do with its result. */
static Operation second_operation(Operation operation)
{
    switch (operation) {
    case OP_DCP: return OP_CMP;
    case OP_ISB: return OP_SBC;
    case OP_RLA: return OP_AND;
    case OP_RRA: return OP_ADC;
    case OP_SLO: return OP_ORA;
    case OP_SRE: return OP_EOR;
    default: return OP_NOP;
    }
}

static void modify(Step *step, State *state, const Reach *reach)
{
    Operation operation = step->instruction.operation, second = second_operation(operation);
    Value before = memory_read(step, state, reach);
    Cell cell = memory_cell(step->analysis, reach, false);
    /* It writes twice, a cycle apart, and the first time what it read. In RAM the second write covers that. */
    if (cell == NO_CELL && !instruction_strobes(step->instruction, WSYNC) && reach->count) {
        Range since = state->clock.since;
        state->clock.since.least--;
        memory_write(step, state, reach, reach_address(reach) < 0 && before != VALUE_ANY ? VALUE_NONE : before);
        state->clock.since.least = since.least;
    }
    State *states[MAX_OUTCOMES], *finals[MAX_OUTCOMES];
    Value results[MAX_OUTCOMES], sums[MAX_OUTCOMES];
    unsigned count = step_compute(step, state, operation, NO_CELL, cell, before, states, results);
    for (unsigned i = 0; i < count; i++) {
        if (second == OP_NOP) {
            store(step, states[i], reach, results[i], NO_CELL);
            continue;
        }
        Cell kept = memory_cell(step->analysis, reach, true) == cell ? cell : NO_CELL;
        if (kept != NO_CELL)
            state_write(states[i], kept, results[i]);
        unsigned final_count = step_compute(step, states[i], second, CELL_A, kept, results[i], finals, sums);
        for (unsigned j = 0; j < final_count; j++) {
            take_result(finals[j], second, sums[j], kept);
            store(step, finals[j], reach, kept == NO_CELL ? results[i] : finals[j]->cells[kept], NO_CELL);
        }
    }
}

static void access_memory(Step *step, State *state)
{
    Operation operation = step->instruction.operation;
    Reach reach;
    if (!operand_find(step, state, &reach)) {
        drop_state(step, state);
    } else if (instruction_polls(step->instruction)) {
        read_timer(step, state);
    } else if (operation_reads(operation)) {
        consume(step, state, memory_read(step, state, &reach), memory_cell(step->analysis, &reach, false));
    } else {
        memory_hope(step, state, &reach);
        if (!reach.count)
            step_finish(step, state);
        else
            (operation_stores(operation) ? store_register : modify)(step, state, &reach);
    }
}

static void work_on_registers(Step *step, State *state)
{
    static const struct {
        Cell from, to;
    } MOVES[OP_JAM] = {
        [OP_DEX] = {CELL_X, CELL_X}, [OP_DEY] = {CELL_Y, CELL_Y}, [OP_INX] = {CELL_X, CELL_X},
        [OP_INY] = {CELL_Y, CELL_Y}, [OP_TAX] = {CELL_A, CELL_X}, [OP_TAY] = {CELL_A, CELL_Y},
        [OP_TSX] = {CELL_S, CELL_X}, [OP_TXA] = {CELL_X, CELL_A}, [OP_TYA] = {CELL_Y, CELL_A},
    };
    Operation operation = step->instruction.operation;
    Cell from = MOVES[operation].from, to = MOVES[operation].to;
    bool has_result = step->instruction.mode == MODE_ACC || from != CELL_A || to != CELL_A;
    if (operation == OP_TXS) {
        state_write(state, CELL_S, state->cells[CELL_X]);
        flow_leave_calls(step, state);
    }
    State *states[MAX_OUTCOMES];
    Value results[MAX_OUTCOMES];
    Tie tie = has_result && from == to ? tie_result(step, state, NO_CELL, from, state->cells[from]) : NO_TIE;
    unsigned count = step_compute(step, state, operation, NO_CELL, has_result ? from : NO_CELL,
                                  has_result ? state->cells[from] : 0, states, results);
    for (unsigned i = 0; i < count; i++) {
        if (has_result && from == to)
            state_write(states[i], to, results[i]);
        else if (has_result)
            load(states[i], to, results[i], from);
        finish_tied(step, states[i], to, tie);
    }
}

/* Code in RAM can be followed if its bytes are known. An immediate operand may be any set. */
static bool fetch_from_ram(Step *step, State *state, Value *immediate)
{
    uint16_t pc = step->node->spot.pc;
    uint8_t bytes[3] = {0};
    for (unsigned i = 0; i < mode_length(OPCODES[bytes[0]].mode); i++) {
        Reach reach = reach_of((uint16_t)(pc + i));
        Cell cell = memory_cell(step->analysis, &reach, false);
        if (cell == NO_CELL || (!value_is_exact(state->cells[cell]) && (!i || OPCODES[bytes[0]].mode != MODE_IMM)))
            return false;
        *immediate = state->cells[cell];
        bytes[i] = (uint8_t)state->cells[cell];
    }
    step->instruction = instruction_decode(bytes, pc);
    /* Its pushes could change its own last byte, and only a sync in ROM has a name. */
    return step->instruction.operation != OP_JSR && !instruction_strobes(step->instruction, WSYNC) &&
           !instruction_strobes(step->instruction, VSYNC);
}

void step_run(Analysis *analysis, Node *node, State *state)
{
    Step step;
    step.analysis = analysis;
    step.node = node;
    step.instruction = node->instruction;
    step.next = node->spot;
    step.switch_count = step.has_switched = false;
    Value immediate = node->instruction.operand;
    bool known = node->in_rom || fetch_from_ram(&step, state, &immediate);
    Operation operation = step.instruction.operation;
    Mode mode = step.instruction.mode;
    step.next.pc = (uint16_t)(step.next.pc + mode_length(mode));
    step.next.mapping = node->in_rom ? node->fetched : node->spot.mapping;
    if (!known || operation == OP_JAM || operation == OP_LAS || operation == OP_ANE ||
        (operation >= OP_SHA && operation <= OP_SHY)) {
        analysis_doubt(analysis, node, !known ? DOUBT_CODE : operation == OP_JAM ? DOUBT_JAM : DOUBT_UNSTABLE);
        drop_state(&step, state);
    } else if (mode == MODE_REL || operation >= OP_BRK) {
        flow_run(&step, state);
    } else if (mode > MODE_IMM) {
        access_memory(&step, state);
    } else {
        step_take_time(&step, state, range_of((int)least_cycles(operation, mode)));
        if (mode == MODE_IMM)
            consume(&step, state, immediate, NO_CELL);
        else
            work_on_registers(&step, state);
    }
}
