#include "check/amiga/values.h"

#include "amiga/m68k/m68k.h"
#include "base/bits.h"

#include <glib.h>

Values values_at_start(const CodeView *view, uint32_t read_address)
{
    Values values = {view, read_address, .pc = view->pc};
    for (unsigned number = 0; number < REGISTER_COUNT; number++)
        values.registers[number] = (Value){1U << number, true, view->registers[number], 0};
    return values;
}

uint32_t view_long(const CodeView *view, uint32_t address)
{
    return (uint32_t)view->peek(view->memory, address) << 16 | view->peek(view->memory, address + 2);
}

void values_set(Values *values, int number, Value value)
{
    values->registers[number] = value;
    values->written |= (uint16_t)(1U << number);
}

void values_add(Values *values, int number, uint32_t distance)
{
    values->registers[number].number += distance;
    values->written |= (uint16_t)(1U << number);
}

Value values_locate(Values *values, const Operand *operand, unsigned size)
{
    Value place = {.known = true};
    uint32_t numbers[REGISTER_COUNT] = {0};
    const int parts[] = {operand->base, operand->index};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] != NO_REGISTER) {
            const Value *part = &values->registers[parts[i]];
            place.origins |= part->origins;
            place.known &= part->known;
            numbers[parts[i]] = part->number;
        }
    uint32_t step = operand->base == REGISTER_SP ? MAX(size, 2) : size;
    place.number = operand_address(operand, step, numbers);
    if (operand->kind != OPERAND_MEMORY && operand->base != NO_REGISTER)
        values_add(values, operand->base, operand->kind == OPERAND_POSTINCREMENT ? step : -step);
    return place;
}

static Value load(const Values *values, Value place, unsigned size)
{
    if (!place.known)
        return (Value){place.origins | FROM_UNKNOWN, .known = false};
    if (!values->began && place.number == values->read_address)
        return (Value){place.origins | FROM_READ, .bits = UINT32_MAX >> (32 - 8 * size)};
    for (unsigned age = 1; age <= MIN(values->slot_count, MAX_SLOTS); age++) {
        const Slot *slot = &values->slots[(values->slot_count - age) % MAX_SLOTS];
        if (place.number - slot->address < POINTER_BYTES && (place.number == slot->address || !slot->value.known))
            return slot->value;
    }
    Polled polled = polled_at(place.number, size);
    if (polled == POLLS_BEAM || polled == POLLS_REQUEST)
        return (Value){place.origins | FROM_OTHER_CLOCK, .known = false};
    bool is_pointer = polled == POLLS_VARIABLE && size == POINTER_BYTES && place.number % 2 == 0;
    return (Value){place.origins, is_pointer, is_pointer ? view_long(values->view, place.number) : 0, 0};
}

static void store(Values *values, Value place, Value value)
{
    enum { FRAME_BYTES = 256 };
    uint32_t sp = values->registers[REGISTER_SP].number & M68K_ADDRESS_MASK;
    values->stores |= !place.known || !place.origins || place.number - sp >= FRAME_BYTES;
    if (!place.known)
        return;
    values->overwrites_read |= place.number == values->read_address;
    values->slots[values->slot_count++ % MAX_SLOTS] = (Slot){place.number, value};
}

static Value combine(const Effects *effects, Value source, Value destination)
{
    Value result = {source.origins | destination.origins, .known = false};
    bool adds = effects->operation == OPERATION_ADD;
    switch (effects->operation) {
    case OPERATION_ADD:
    case OPERATION_SUBTRACT:
        result.known = source.known && destination.known;
        result.number = adds ? destination.number + source.number : destination.number - source.number;
        break;
    case OPERATION_AND:
        result.bits = source.known        ? destination.bits & source.number
                      : destination.known ? source.bits & destination.number
                                          : 0;
        break;
    case OPERATION_BIT_TEST:
    case OPERATION_BIT_CHANGE:
        result.bits = destination.bits & (uint32_t)source.known
                                             << source.number % (operand_is_memory(&effects->destination) ? 8 : 32);
        break;
    case OPERATION_COMPARE:
        result.bits = (source.bits | destination.bits) & UINT32_MAX >> (32 - 8 * effects->size);
        break;
    default: break;
    }
    return result;
}

/* Registers that a routine saves and restores are taken to come back as they were at the start. */
static void move_multiple(Values *values, const Effects *effects)
{
    Value place = values_locate(values, &effects->destination,
                                effects->size * (unsigned)__builtin_popcount(effects->register_list));
    if (effects->operation == OPERATION_SAVE)
        store(values, place, (Value){FROM_UNKNOWN, .known = false});
    else
        FOR_EACH_IN(number, effects->register_list)
            values_set(values, (int)number, (Value){0, true, values->view->registers[number], 0});
}

static void change_frame(Values *values, const Effects *effects)
{
    static const Operand PUSH = {OPERAND_PREDECREMENT, REGISTER_SP, NO_REGISTER, false, 0},
                         POP = {OPERAND_POSTINCREMENT, REGISTER_SP, NO_REGISTER, false, 0};
    int frame = effects->destination.base;
    if (effects->operation == OPERATION_LINK) {
        store(values, values_locate(values, &PUSH, POINTER_BYTES), values->registers[frame]);
        values_set(values, frame, values->registers[REGISTER_SP]);
        values_add(values, REGISTER_SP, effects->source.value);
    } else {
        values_set(values, REGISTER_SP, values->registers[frame]);
        values_set(values, frame, load(values, values_locate(values, &POP, POINTER_BYTES), POINTER_BYTES));
    }
}

static Value fetch(Values *values, const Operand *operand, unsigned size, Value *place)
{
    if (operand->kind == OPERAND_REGISTER)
        return values->registers[operand->base];
    if (operand->kind == OPERAND_IMMEDIATE)
        return (Value){0, true, operand->value, 0};
    *place = values_locate(values, operand, size);
    return load(values, *place, size);
}

static void compute(Values *values, const Effects *effects)
{
    Operation operation = effects->operation;
    Value source_place = {0}, place = {0};
    Value source = fetch(values, &effects->source, effects->size, &source_place);
    Value destination = fetch(values, &effects->destination, effects->size, &place);
    Value result = operation == OPERATION_MOVE  ? source
                   : operation == OPERATION_LEA ? source_place
                   : operation == OPERATION_SET ? (Value){values->flags.origins, .known = false}
                                                : combine(effects, source, destination);
    if (effects->sets_flags) {
        values->flags = result;
        values->compared_size = effects->size;
    }
    if (operation == OPERATION_COMPARE || operation == OPERATION_BIT_TEST)
        return;
    if (effects->destination.kind == OPERAND_REGISTER)
        values_set(values, effects->destination.base, result);
    else if (operation != OPERATION_BIT_CHANGE || values->began) /* a poll may test a flag and clear it at once */
        store(values, place, result);
}

void values_execute(Values *values, const Effects *effects)
{
    switch (effects->operation) {
    case OPERATION_NONE: break;
    case OPERATION_SAVE:
    case OPERATION_RESTORE: move_multiple(values, effects); break;
    case OPERATION_LINK:
    case OPERATION_UNLINK: change_frame(values, effects); break;
    default: compute(values, effects);
    }
    values->pc += effects->length;
    values->began = true;
}
