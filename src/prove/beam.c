#include "prove/engine.h"

/* Penalties are counted only so far, so that a loop comes to rest. */
enum { MAX_DELAY_CYCLES = LINE_CYCLES };

Sync *beam_sync_at(Analysis *analysis, Node *node, const State *state)
{
    Sync wanted = {node, .elapsed = EMPTY_RANGE};
    if (node->is_wait) {
        wanted.setter = state->setter;
        wanted.count = state->clock.count;
        wanted.interval_shift = state->clock.interval_shift;
    }
    Sync **sync = &node->syncs;
    while (*sync && ((*sync)->setter != wanted.setter || (*sync)->count != wanted.count ||
                     (*sync)->interval_shift != wanted.interval_shift))
        sync = &(*sync)->next;
    if (!*sync) {
        wanted.passages = g_ptr_array_new_with_free_func(g_free);
        *sync = g_memdup2(&wanted, sizeof wanted);
        g_ptr_array_add(analysis->syncs, *sync);
    }
    return *sync;
}

static void record_passage(const State *state, Sync *to)
{
    GPtrArray *passages = state->origin->passages;
    Passage fresh = {state->origin,      to,           state->start_up > 0, state->setter && !state->waited,
                     state->clock.since, state->trail, state->endless};
    for (unsigned i = 0; i < passages->len; i++) {
        Passage *passage = passages->pdata[i];
        if (passage->to == to && passage->start_up == fresh.start_up) {
            passage->cycles = range_join(passage->cycles, fresh.cycles);
            passage->under_timer |= fresh.under_timer;
            passage->endless = passage->endless ? passage->endless : fresh.endless;
            trail_join(&passage->trail, &fresh.trail);
            return;
        }
    }
    g_ptr_array_add(passages, g_memdup2(&fresh, sizeof fresh));
}

static void arrive(State *state, Sync *sync)
{
    if (state->origin)
        record_passage(state, sync);
    sync->steady |= !state->start_up;
    state->origin = sync;
    state->trail = (Trail){0};
}

static Range assumed_cycles(const Step *step, const State *state)
{
    const Intent *intent = step->node->intent;
    return intent && !state->start_up ? ranges_hull(&intent->assumed[ASSUME_CYCLES]) : WHOLE_RANGE;
}

bool beam_wsync(const Step *step, State *state)
{
    Clock *clock = &state->clock;
    if (state->origin && !state->origin->node->is_wait)
        clock->since = range_meet(clock->since, assumed_cycles(step, state));
    if (range_is_empty(clock->since))
        return false;
    int motion_until = state->trail.motion_until - lines_until_sync(clock->since).least * LINE_CYCLES;
    arrive(state, beam_sync_at(step->analysis, step->node, state));
    state->trail.motion_until = CLAMP(motion_until, 0, HMOVE_CYCLES);
    clock_wsync(clock);
    if (!clock->timed || clock->elapsed.most < UNBOUNDED)
        state->endless = NULL;
    return !step->analysis->one_stretch;
}

bool beam_wait(const Step *step, State *state)
{
    Sync *sync = beam_sync_at(step->analysis, step->node, state);
    bool is_first = state->waited != step->node;
    if (is_first && state->clock.timed && step->node->intent &&
        !clock_limit_elapsed(&state->clock, assumed_cycles(step, state)))
        return false;
    if (is_first && !state->start_up) {
        sync->elapsed = range_join(sync->elapsed, state->clock.timed ? state->clock.elapsed : (Range){0, UNBOUNDED});
        sync->mistimed |= state->clock.mistimed;
        sync->endless = sync->endless ? sync->endless : state->endless;
    }
    if (is_first || state->origin != sync)
        arrive(state, sync);
    state->waited = step->node;
    clock_follow_timer(&state->clock);
    return !step->analysis->one_stretch;
}

void beam_end_frame(const Step *step, State *state)
{
    Analysis *analysis = step->analysis;
    Range lines = clock_end_frame(&state->clock);
    if (state->start_up) {
        state->start_up--;
        return;
    }
    analysis->frame_lines = range_join(analysis->frame_lines, lines);
    analysis->frame_end = step->node;
    analysis->parts_by_line &= range_is_exact(analysis->frame_lines);
}

void beam_pay(const Step *step, State *state, bool surely)
{
    Sync *origin = state->origin;
    if (!origin)
        return;
    unsigned payer = 0;
    while (payer < origin->payer_count && origin->payers[payer]->site != step->node->site)
        payer++;
    if (payer == origin->payer_count && payer < MAX_PAYERS)
        origin->payers[origin->payer_count++] = step->node;
    state->trail.penalties |= (uint64_t)1 << MIN(payer, MAX_PAYERS - 1);
    state->trail.delay_cycles = MIN(state->trail.delay_cycles + surely, MAX_DELAY_CYCLES);
}

static bool may_have(const Step *step, Value value, uint8_t mask, bool set)
{
    Value masked = alu_result(&step->analysis->alu, OP_AND, value, mask);
    return masked != (set ? 0 : mask);
}

/* Whether a write at this cycle and one at the next can give different playfields. */
static bool playfield_shows(const Step *step, const State *state, unsigned index, int cycle)
{
    int first = tia_playfield_clock(cycle * CLOCKS_PER_CYCLE),
        end = tia_playfield_clock((cycle + 1) * CLOCKS_PER_CYCLE);
    for (int way = 0; way < 3; way++) {
        bool reflected = way == 2;
        ClockSpan span = tia_playfield_span(index, way > 0, reflected);
        if (first < end && first < span.end && end > span.first &&
            (way == 0 || may_have(step, state->cells[CELL_CTRLPF], CTRLPF_REFLECT, reflected)))
            return true;
    }
    return false;
}

/* With vertical delay, what is written shows only when the other player is. */
static bool shows_at_once(const Step *step, const State *state, unsigned address)
{
    const Value *cells = state->cells;
    switch (address) {
    case GRP0: return may_have(step, cells[CELL_VDELP0], 1, false) || may_have(step, cells[CELL_VDELP1], 1, true);
    case GRP1:
        return may_have(step, cells[CELL_VDELP1], 1, false) || may_have(step, cells[CELL_VDELP0], 1, true) ||
               may_have(step, cells[CELL_VDELBL], 1, true);
    case ENABL: return may_have(step, cells[CELL_VDELBL], 1, false);
    default: return true;
    }
}

static bool is_placing(unsigned address)
{
    return (address >= RESP0 && address <= RESBL) || address == HMOVE;
}

static bool is_motion(unsigned address)
{
    return (address >= HMP0 && address <= HMBL) || address == HMCLR;
}

static bool is_drawing(unsigned address)
{
    return (address >= NUSIZ0 && address <= PF2) || (address >= GRP0 && address <= ENABL) ||
           (address >= VDELP0 && address <= RESMP1);
}

/* Whether the picture can depend on the penalties that have been paid before this write. */
static bool time_matters(const Step *step, const State *state, unsigned address, bool in_view)
{
    Range since = state->clock.since;
    Range earlier = {since.least - state->trail.delay_cycles, MAX(since.most - 1, since.least - 1)};
    if (is_placing(address))
        return true;
    if (is_motion(address))
        return earlier.least < state->trail.motion_until;
    if (!in_view || !shows_at_once(step, state, address))
        return false;
    ByteSet cycles = cycles_in_line(range_is_empty(earlier) ? since : earlier);
    FOR_EACH_BYTE(cycle, &cycles)
        if (address >= PF0 && address <= PF2 ? playfield_shows(step, state, address - PF0, (int)cycle)
                                             : (cycle + 1) * CLOCKS_PER_CYCLE + GRAPHICS_DELAY > HBLANK_CLOCKS)
            return true;
    return false;
}

static void keep_register(const Step *step, State *state, Cell cell, uint8_t mask, Value value, bool may_miss)
{
    Value kept = alu_result(&step->analysis->alu, OP_AND, value, mask);
    state->cells[cell] = may_miss ? value_join(&step->analysis->values, state->cells[cell], kept) : kept;
}

/* The loop that clears the TIA at power-on begins start-up again whenever it runs. */
static void slip(const Step *step, State *state, unsigned address, Value value, bool may_miss)
{
    Analysis *analysis = step->analysis;
    if (address == RSYNC && !may_miss && !instruction_strobes(step->instruction, RSYNC)) {
        if (!analysis->frames && state->start_up == START_UP_SYNCS)
            analysis->wiper = step->node->site;
        if (analysis->wiper == step->node->site)
            state->start_up = START_UP_SYNCS;
    }
    if (address == VSYNC && !may_have(step, value, VSYNC_ON, !step->node->spot.in_vsync))
        return;
    if (address == VSYNC)
        state->clock.line = state->clock.set_line = WHOLE_RANGE;
    else
        clock_slip(&state->clock);
    state->trail.slip = step->node;
}

static void write_register(const Step *step, State *state, unsigned address, Value value, bool may_miss)
{
    Trail *trail = &state->trail;
    Value blank = state->cells[CELL_VBLANK];
    bool in_view = blank != VBLANK_ON;
    switch (address) {
    case VSYNC:
    case WSYNC:
    case RSYNC: slip(step, state, address, value, may_miss); return;
    case VBLANK:
        keep_register(step, state, CELL_VBLANK, VBLANK_ON, value, may_miss);
        in_view = !value_is_exact(blank) || blank != state->cells[CELL_VBLANK];
        break;
    case CTRLPF: keep_register(step, state, CELL_CTRLPF, CTRLPF_REFLECT, value, may_miss); break;
    case VDELP0:
    case VDELP1:
    case VDELBL: keep_register(step, state, (Cell)(CELL_VDELP0 + address - VDELP0), 1, value, may_miss); break;
    case HMOVE: trail->motion_until = MIN(state->clock.since.most + HMOVE_CYCLES, UNBOUNDED); break;
    default: break;
    }
    if (address != VBLANK && !is_drawing(address) && !is_placing(address) && !is_motion(address))
        return;
    trail->places |= is_placing(address);
    if (in_view && !is_motion(address)) {
        trail->shows = true;
        trail->drawn_at = MAX(state->clock.since.least, 1);
    }
    if (!(trail->penalties & ~trail->harmful) || !time_matters(step, state, address, in_view))
        return;
    trail->harmful |= trail->penalties;
    if (!trail->moved) {
        trail->moved = step->node;
        trail->moved_at = state->clock.since;
        trail->moved_register = (uint8_t)address;
    }
}

void beam_write(const Step *step, State *state, uint64_t registers, Value value, bool may_miss)
{
    may_miss |= (registers & (registers - 1)) != 0;
    for (; registers; registers &= registers - 1)
        write_register(step, state, (unsigned)__builtin_ctzll(registers), value, may_miss);
}
