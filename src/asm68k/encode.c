/* Makes the words of an instruction. */
#include "asm68k/emit.h"
#include "asm68k/instruction.h"
#include "base/big_endian.h"

enum { MODE_SHIFT = 3, HIGH_REGISTER_SHIFT = 9, CONDITION_SHIFT = 8, LONG_INDEX = 1 << 11, SECOND_REGISTER_SHIFT = 12 };

typedef struct {
    Assembler *as;
    Dialect dialect;
    Code code;
    uint32_t start; /* of the step in hand, within the code */
} Encoder;

static void put(Encoder *encoder, unsigned width, uint32_t bits)
{
    big_endian_put(encoder->code.bytes + encoder->code.size, width, bits);
    encoder->code.size += width;
}

/* `which` is 0 for the opcode word. */
static void set_bits(Encoder *encoder, unsigned which, uint32_t bits)
{
    uint8_t *word = encoder->code.bytes + encoder->start + 2 * which;
    big_endian_put(word, WORD, big_endian_get(word, WORD) | bits);
}

/* For the value that the next `width` bytes will hold. */
static Slot next_slot(const Encoder *encoder, const char *what, unsigned width, bool is_signed)
{
    return (Slot){.what = what,
                  .at = encoder->as->segment->offset + encoder->code.size,
                  .width = (uint8_t)width,
                  .is_signed = is_signed,
                  .checked = encoder->as->stage == STAGE_EMITTING && !(encoder->dialect & NO_RANGE_CHECK)};
}

static void put_value(Encoder *encoder, const char *what, unsigned width, bool is_signed, Value value)
{
    Slot slot = next_slot(encoder, what, width, is_signed);
    put(encoder, width, slot_fill(encoder->as, &slot, value));
}

/* Makes the value count from the word at this offset. One that is in another section is left to the linker. */
static Value relative_to(Assembler *as, uint32_t origin, Slot *slot, Value value)
{
    if (value_is_absolute(value) || (value.base == &as->segment->start && !value.minus))
        return (Value){.number = (int32_t)((uint32_t)value.number - origin - (value.base ? 0 : as->segment->bias))};
    slot->kind = FIXUP_PC_RELATIVE;
    value.number = (int32_t)((uint32_t)value.number + slot->at - origin);
    return value;
}

static void put_pc_displacement(Encoder *encoder, unsigned width, Value value)
{
    Slot slot = next_slot(encoder, "distance from the PC", width, true);
    bool is_displacement =
        value_is_absolute(value) && !encoder->as->segment->absolute && !(encoder->dialect & MODE_DEVPAC);
    if (!is_displacement)
        value = relative_to(encoder->as, slot.at & ~1U, &slot, value);
    put(encoder, width, slot_fill(encoder->as, &slot, value));
}

static void put_displacement(Encoder *encoder, const Operand *operand, Value value)
{
    Slot slot = next_slot(encoder, "displacement", WORD, true);
    slot.kind = operand->small_data ? FIXUP_BASE_RELATIVE : FIXUP_ABSOLUTE;
    put(encoder, WORD, slot_fill(encoder->as, &slot, value));
}

static void put_immediate(Encoder *encoder, unsigned size, Value value)
{
    if (size == BYTE)
        put(encoder, BYTE, 0);
    put_value(encoder, "value", size, false, value);
}

/* Returns the mode and register fields. */
static uint32_t put_address(Encoder *encoder, const Operand *operand, Value value, unsigned size)
{
    if (operand->mode == MODE_INDEX || operand->mode == MODE_PC_INDEX)
        put(encoder, BYTE,
            ((uint32_t)operand->index << SECOND_REGISTER_SHIFT | (operand->long_index ? LONG_INDEX : 0)) >> 8);
    switch ((Mode)operand->mode) {
    case MODE_DISPLACEMENT: put_displacement(encoder, operand, value); break;
    case MODE_INDEX: put_value(encoder, "displacement", BYTE, true, value); break;
    case MODE_ABSOLUTE_SHORT: put_value(encoder, "address", WORD, true, value); break;
    case MODE_ABSOLUTE_LONG: put_value(encoder, "address", LONG, true, value); break;
    case MODE_PC_DISPLACEMENT: put_pc_displacement(encoder, WORD, value); break;
    case MODE_PC_INDEX: put_pc_displacement(encoder, BYTE, value); break;
    case MODE_IMMEDIATE: put_immediate(encoder, size, value); break;
    default: break;
    }
    if (operand->mode < MODE_ABSOLUTE_SHORT)
        return (uint32_t)operand->mode << MODE_SHIFT | operand->reg;
    return MODE_ABSOLUTE_SHORT << MODE_SHIFT | (operand->mode - (uint32_t)MODE_ABSOLUTE_SHORT);
}

static uint32_t small_number(Encoder *encoder, Value value, int32_t lowest, int32_t highest)
{
    if (encoder->as->stage != STAGE_EMITTING)
        return 0;
    int32_t number = value_number(encoder->as, value);
    if (number < lowest || number > highest)
        return asm_error(encoder->as, "the value is %d, and this instruction takes %d to %d", number, lowest,
                         lowest < 0 ? -lowest - 1 : highest);
    return (uint32_t)number;
}

static void put_branch(Encoder *encoder, const Step *step, Value target)
{
    Assembler *as = encoder->as;
    uint32_t origin = as->segment->offset + encoder->start + WORD;
    encoder->code.size -= step->size == BYTE;
    Slot slot = next_slot(encoder, "", step->size, true);
    slot.checked = false;
    slot.is_short_branch = step->size == BYTE;
    Value distance = relative_to(as, origin, &slot, target);
    int32_t reach = step->size == BYTE ? -INT8_MIN : -INT16_MIN;
    if (as->stage == STAGE_EMITTING && value_is_absolute(distance)) {
        if (distance.number < -reach || distance.number >= reach)
            asm_error(as, "the target is %d bytes away, and %s reaches from %d to %d", distance.number,
                      step->size == BYTE ? "a short branch" : "a branch", -reach, reach - 2);
        else if (distance.number == 0 && step->size == BYTE)
            asm_error(as, "a short branch cannot go to the next instruction; write .w or leave the size out");
    }
    put(encoder, step->size, slot_fill(as, &slot, distance));
}

static uint32_t register_list(Encoder *encoder, const Step *step, unsigned which)
{
    uint32_t mask = small_number(encoder, step->values[which], INT16_MIN, UINT16_MAX), reversed = 0;
    if (step->operands[1].mode != MODE_PREDECREMENT || step->operands[which].is_mask)
        return mask & UINT16_MAX;
    for (unsigned bit = 0; bit <= SP; bit++)
        reversed |= (mask >> bit & 1) << (SP - bit);
    return reversed;
}

static uint32_t second_word_bits(Encoder *encoder, const Step *step, unsigned which, Place place)
{
    enum { TO_MEMORY = 1 << 11 };
    const Operand *operand = &step->operands[which];
    if (place == PLACE_LIST)
        return register_list(encoder, step, which);
    if (place == PLACE_CONTROL)
        return (uint32_t)step->values[which].number;
    uint32_t number = operand->reg + (operand->mode == MODE_ADDRESS_REGISTER ? A0 : 0U);
    return number << SECOND_REGISTER_SHIFT | (place == PLACE_SECOND_REGISTER_OUT ? TO_MEMORY : 0);
}

/* Puts the operand's own words, and returns its bits of the opcode. */
static uint32_t put_operand(Encoder *encoder, const Step *step, unsigned which, Place place)
{
    enum { REGISTER_MASK = 7, DESTINATION_MODE_SHIFT = 6, LAST_VECTOR = 15, LAST_LINE_CODE = 0xFFF };
    const Operand *operand = &step->operands[which];
    Value value = step->values[which];
    switch (place) {
    case PLACE_NONE: return 0;
    case PLACE_ADDRESS: return put_address(encoder, operand, value, step->size);
    case PLACE_DESTINATION: {
        uint32_t fields = put_address(encoder, operand, value, step->size);
        return (fields & REGISTER_MASK) << HIGH_REGISTER_SHIFT | fields >> MODE_SHIFT << DESTINATION_MODE_SHIFT;
    }
    case PLACE_LOW_REGISTER: return operand->reg;
    case PLACE_HIGH_REGISTER: return (uint32_t)operand->reg << HIGH_REGISTER_SHIFT;
    case PLACE_IMMEDIATE: put_immediate(encoder, step->size, value); return 0;
    case PLACE_BIT_NUMBER:
        if (value_is_absolute(value))
            small_number(encoder, value, 0, UINT8_MAX);
        put_immediate(encoder, BYTE, value);
        return 0;
    case PLACE_QUICK: return (small_number(encoder, value, 1, 8) & REGISTER_MASK) << HIGH_REGISTER_SHIFT;
    case PLACE_MOVEQ:
        if (value_is_absolute(value))
            return small_number(encoder, value, INT8_MIN, UINT8_MAX) & UINT8_MAX;
        encoder->code.size--;
        put_value(encoder, "value", BYTE, true, value);
        return 0;
    case PLACE_VECTOR: return small_number(encoder, value, 0, LAST_VECTOR);
    case PLACE_BREAKPOINT: return small_number(encoder, value, 0, REGISTER_MASK);
    case PLACE_LINE_CODE: return small_number(encoder, value, 0, LAST_LINE_CODE);
    case PLACE_BRANCH: put_branch(encoder, step, value); return 0;
    case PLACE_PERIPHERAL: put_displacement(encoder, operand, value); return operand->reg;
    default: set_bits(encoder, 1, second_word_bits(encoder, step, which, place)); return 0;
    }
}

static void put_step(Encoder *encoder, const Step *step)
{
    static const uint16_t size_bits[][LONG + 1] = {
        [SIZE_IN_BITS_7_6] = {[WORD] = 0x0040, [LONG] = 0x0080},
        [SIZE_OF_MOVE] = {[BYTE] = 0x1000, [WORD] = 0x3000, [LONG] = 0x2000},
        [SIZE_IN_BIT_8] = {[LONG] = 0x0100},
        [SIZE_IN_BIT_6] = {[LONG] = 0x0040},
    };
    const Form *form = form_find(step->operation, step->size, step->operands[0].mode, step->operands[1].mode);
    encoder->start = encoder->code.size;
    put(encoder, WORD, form->opcode | size_bits[form->size_field][step->size] | step->condition << CONDITION_SHIFT);
    if (form->operands[0].place >= PLACE_LIST || form->operands[1].place >= PLACE_LIST)
        put(encoder, WORD, 0);
    for (unsigned i = 0; i < 2; i++)
        set_bits(encoder, 0, put_operand(encoder, step, i, form->operands[i].place));
}

static Code encode_plan(Assembler *as, Dialect dialect, const Plan *plan)
{
    Encoder encoder = {.as = as, .dialect = dialect};
    for (unsigned i = 0; i < plan->count; i++)
        put_step(&encoder, &plan->steps[i]);
    return encoder.code;
}

static uint32_t size_of_plan(Assembler *as, const Plan *plan)
{
    Stage stage = as->stage;
    as->stage = STAGE_SIZING;
    uint32_t size = encode_plan(as, 0, plan).size;
    as->stage = stage;
    return size;
}

Code instruction_encode(Assembler *as, const Item *item)
{
    const Instruction *instruction = item->instruction;
    Step written = {
        instruction->operation,
        instruction->condition,
        instruction->size,
        {instruction->operands[0], instruction->operands[1]},
        {evaluate(as, instruction->operands[0].expression), evaluate(as, instruction->operands[1].expression)}};
    Plan plan;
    plan.count = 1;
    plan.steps[0] = written;
    optimise(as, instruction, item->size, &plan);
    if (item->changes == KEEPS_ITS_SIZE && size_of_plan(as, &plan) < item->size) {
        plan.count = 1;
        plan.steps[0] = written;
        optimise_nothing(as, item->size, &plan);
    }
    return encode_plan(as, instruction->dialect, &plan);
}
