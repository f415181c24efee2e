#include "prove/state.h"

#include <string.h>

/* Cells are compared this many at a time. */
enum { CELLS_PER_BLOCK = 16, STATES_PER_BLOCK = 64 };

void states_init(States *states, Maps *maps, unsigned cell_count)
{
    *states = (States){maps->alu->values, maps, cell_count, sizeof(State) + cell_count * sizeof(Value),
                       .blocks = g_ptr_array_new_with_free_func(g_free)};
}

void states_clear(States *states)
{
    g_ptr_array_unref(states->blocks);
}

void state_drop(States *states, State *state)
{
    state->next = states->spare;
    states->spare = state;
}

static State *take_spare(States *states)
{
    if (!states->spare) {
        char *block = g_malloc(STATES_PER_BLOCK * states->state_size);
        g_ptr_array_add(states->blocks, block);
        states->count += STATES_PER_BLOCK;
        for (size_t i = 0; i < STATES_PER_BLOCK; i++)
            state_drop(states, (State *)(block + i * states->state_size));
    }
    State *state = states->spare;
    states->spare = state->next;
    return state;
}

State *state_new(States *states)
{
    State *state = take_spare(states);
    *state = (State){.flags = {UINT8_MAX, UINT8_MAX}, .clock = clock_unknown()};
    for (unsigned cell = 0; cell < states->cell_count; cell++)
        state->cells[cell] = VALUE_ANY;
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++)
        state_write(state, reg, VALUE_ANY);
    return state;
}

State *state_copy(States *states, const State *state)
{
    State *copy = memcpy(take_spare(states), state, states->state_size);
    copy->next = NULL;
    return copy;
}

void state_unpair(State *state, Cell cell)
{
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++) {
        for (int i = 0; i < TWINS; i++)
            if (reg == cell || state->twins[reg][i] == cell)
                state->twins[reg][i] = NO_CELL;
        if (reg == cell || state->ties[reg].cell == cell)
            state->ties[reg] = NO_TIE;
    }
}

void state_write(State *state, Cell cell, Value value)
{
    state_unpair(state, cell);
    state->cells[cell] = value;
}

bool state_has_twin(const State *state, Cell reg, Cell cell)
{
    for (int i = 0; i < TWINS; i++)
        if (state->twins[reg][i] == cell)
            return true;
    return false;
}

void state_pair(State *state, Cell reg, Cell cell)
{
    if (cell == NO_CELL || state_has_twin(state, reg, cell))
        return;
    int slot = 0;
    while (slot < TWINS - 1 && state->twins[reg][slot] != NO_CELL)
        slot++;
    state->twins[reg][slot] = cell;
}

static bool narrow_by_tie(States *states, State *state, Cell reg, Cell narrowed)
{
    Tie tie = state->ties[reg];
    if (tie.cell == narrowed)
        return state_narrow(states, state, reg, map_image(states->maps, tie.map, state->cells[tie.cell]));
    return reg != narrowed || tie.cell == NO_CELL ||
           state_narrow(states, state, tie.cell, map_preimage(states->maps, tie.map, state->cells[reg]));
}

bool state_tie(States *states, State *state, Cell reg, Tie tie)
{
    if (tie.cell == NO_CELL || tie.cell == reg)
        return true;
    state->ties[reg] = tie;
    return narrow_by_tie(states, state, reg, reg) && narrow_by_tie(states, state, reg, tie.cell);
}

bool state_narrow(States *states, State *state, Cell cell, Value value)
{
    if (cell == NO_CELL)
        return true;
    if (cell == CELL_TIMER)
        return clock_limit_count(&state->clock, set_hull(value_set(states->values, value)), state->read_ago_cycles);
    Value narrow = value_meet(states->values, state->cells[cell], value);
    if (narrow == VALUE_NONE)
        return false;
    /* A full store of values can give a wider one. */
    if (narrow == state->cells[cell] || narrow == VALUE_ANY)
        return true;
    state->cells[cell] = narrow;
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++)
        for (int i = 0; i < TWINS; i++) {
            Cell twin = state->twins[reg][i];
            if ((reg == cell && !state_narrow(states, state, twin, narrow)) ||
                (twin == cell && !state_narrow(states, state, reg, narrow)))
                return false;
        }
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++)
        if (!narrow_by_tie(states, state, reg, cell))
            return false;
    return true;
}

bool states_match(const State *one, const State *other, uint8_t live_flags)
{
    return one->origin == other->origin && one->setter == other->setter && one->waited == other->waited &&
           one->start_up == other->start_up && one->case_number == other->case_number &&
           one->clock.count == other->clock.count && one->clock.interval_shift == other->clock.interval_shift &&
           !(((one->flags.may_set ^ other->flags.may_set) | (one->flags.may_clear ^ other->flags.may_clear)) &
             live_flags);
}

static bool join_witness(Node **into, Node *other)
{
    bool changed = other && !*into;
    *into = changed ? other : *into;
    return changed;
}

bool trail_join(Trail *into, const Trail *other)
{
    bool changed = other->shows > into->shows || other->places > into->places || other->penalties & ~into->penalties ||
                   other->harmful & ~into->harmful || other->delay_cycles > into->delay_cycles ||
                   other->motion_until > into->motion_until;
    into->shows |= other->shows;
    into->places |= other->places;
    into->penalties |= other->penalties;
    into->harmful |= other->harmful;
    into->delay_cycles = MAX(into->delay_cycles, other->delay_cycles);
    into->motion_until = MAX(into->motion_until, other->motion_until);
    into->drawn_at = MAX(into->drawn_at, other->drawn_at);
    if (join_witness(&into->moved, other->moved)) {
        into->moved_at = other->moved_at;
        into->moved_register = other->moved_register;
    } else if (into->moved == other->moved) {
        into->moved_at = range_join(into->moved_at, other->moved_at);
    }
    if (join_witness(&into->drifting, other->drifting)) {
        into->drift_period = other->drift_period;
        changed = true;
    }
    join_witness(&into->keeps_step, other->keeps_step);
    return join_witness(&into->slip, other->slip) || changed;
}

bool state_join_facts(State *into, const State *other)
{
    bool changed = other->flags.may_set & ~into->flags.may_set || other->flags.may_clear & ~into->flags.may_clear;
    into->flags.may_set |= other->flags.may_set;
    into->flags.may_clear |= other->flags.may_clear;
    changed |= trail_join(&into->trail, &other->trail);
    join_witness(&into->endless, other->endless);
    into->polled |= other->polled;
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++) {
        into->sources[reg] = ram_set_join(into->sources[reg], other->sources[reg]);
        Tie *tie = &into->ties[reg];
        if (tie->cell != NO_CELL && (tie->cell != other->ties[reg].cell || tie->map != other->ties[reg].map)) {
            *tie = NO_TIE;
            changed = true;
        }
        for (Cell *twin = into->twins[reg]; twin < into->twins[reg] + TWINS; twin++)
            if (*twin != NO_CELL && (!state_has_twin(other, reg, *twin) ||
                                     (*twin == CELL_TIMER && into->read_ago_cycles != other->read_ago_cycles))) {
                *twin = NO_CELL;
                changed = true;
            }
    }
    return changed;
}

static bool block_is_same(const State *one, const State *other, unsigned first)
{
    Value differences = 0;
    for (size_t i = 0; i < CELLS_PER_BLOCK; i++)
        differences |= one->cells[first + i] ^ other->cells[first + i];
    return !differences;
}

bool state_join(States *states, State *into, const State *other)
{
    bool changed = state_join_facts(into, other);
    changed |= clock_join(&into->clock, &other->clock, 0);
    for (unsigned first = 0; first < states->cell_count; first += CELLS_PER_BLOCK) {
        if (block_is_same(into, other, first))
            continue;
        states->blocks_joined++;
        for (unsigned cell = first; cell < first + CELLS_PER_BLOCK; cell++) {
            Value before = into->cells[cell];
            into->cells[cell] = value_join(states->values, before, other->cells[cell]);
            changed |= into->cells[cell] != before;
        }
    }
    return changed;
}

bool state_covers_cells(const States *states, const State *outer, const State *inner)
{
    for (unsigned cell = 0; cell < states->cell_count; cell++)
        if (!value_covers(states->values, outer->cells[cell], inner->cells[cell]))
            return false;
    return true;
}
