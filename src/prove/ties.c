/* Finds how an instruction's result follows from one byte that is not known, so that a test of either tells of the
 * other: an index stops where its table has a zero, and three times a variable is a multiple of three. */
#include "prove/engine.h"

/* The cell's byte as a function of a variable if it can be, and else of a register. */
static Tie tie_of(const State *state, Cell cell)
{
    if (cell == CELL_TIMER || cell == NO_CELL)
        return NO_TIE;
    if (cell >= REGISTER_COUNT)
        return (Tie){cell, MAP_SAME};
    Cell twin = NO_CELL;
    for (int i = 0; i < TWINS; i++)
        twin = MAX(twin, state->twins[cell][i]);
    if (twin < CELL_RAM && state->ties[cell].cell != NO_CELL)
        return state->ties[cell];
    for (Cell reg = CELL_A; twin < CELL_A && reg < REGISTER_COUNT; reg++)
        twin = state_has_twin(state, reg, cell) ? reg : twin;
    return (Tie){twin >= CELL_A ? twin : cell, MAP_SAME};
}

static Tie tie_with(Cell cell, Map map)
{
    return map == NO_MAP ? NO_TIE : (Tie){cell, map};
}

Tie tie_result(const Step *step, const State *state, Cell left, Cell right, Value operand)
{
    Value held = left == NO_CELL ? 0 : state->cells[left];
    if (value_is_exact(held) && value_is_exact(operand))
        return NO_TIE;
    Tie one = value_is_exact(held) ? (Tie){NO_CELL, held} : tie_of(state, left);
    Tie other = value_is_exact(operand) ? (Tie){NO_CELL, operand} : tie_of(state, right);
    if (one.map == NO_MAP || other.map == NO_MAP ||
        (one.cell != NO_CELL && other.cell != NO_CELL && one.cell != other.cell))
        return NO_TIE;
    return tie_with(MAX(one.cell, other.cell),
                    map_operate(&step->analysis->maps, step->instruction.operation, one.map, other.map, state->flags));
}

/* The address to which an index is added, or -1 if there is none or it is not known. */
static int table_address(const Step *step, const State *state)
{
    Instruction instruction = step->instruction;
    if (instruction.mode == MODE_ABX || instruction.mode == MODE_ABY)
        return instruction.operand;
    if (instruction.mode != MODE_IZY || instruction.operand < RAM_BASE || instruction.operand == UINT8_MAX)
        return -1;
    const Value *pointer = &state->cells[CELL_RAM + instruction.operand % RAM_SIZE];
    return value_is_exact(pointer[0]) && value_is_exact(pointer[1]) ? (int)(pointer[1] << 8 | pointer[0]) : -1;
}

Tie tie_look_up(const Step *step, const State *state, Value found)
{
    Analysis *analysis = step->analysis;
    /* A read that may touch a hotspot finds any byte. */
    int address = value_is_exact(found) || found == VALUE_ANY ? -1 : table_address(step, state);
    if (address < 0)
        return NO_TIE;
    Cell index = index_of(step->instruction.mode);
    Range reached = set_hull(value_set(&analysis->values, state->cells[index]));
    const uint8_t *pages[2] = {NULL, NULL};
    int low = address % BYTE_VALUES;
    for (int page = (low + reached.least) / BYTE_VALUES; page <= (low + reached.most) / BYTE_VALUES; page++) {
        uint16_t start = (uint16_t)(address - low + page * BYTE_VALUES);
        int32_t offset = board_offset(&analysis->board, step->next.mapping, start);
        if (offset < 0)
            return NO_TIE;
        pages[page] = analysis->board.cart->rom + offset;
    }
    Tie by = tie_of(state, index);
    return tie_with(by.cell, map_look_up(&analysis->maps, by.map, (uint8_t)low, pages[0], pages[1]));
}
