#include "check/amiga/effects.h"

#include "amiga/m68k/decode.h"
#include "amiga/m68k/m68k.h"

/* Where an instruction finds an operand. */
typedef enum {
    AT_NOTHING, /* the constant 0 */
    AT_EA,
    AT_MOVE_EA,
    AT_HIGH_DATA,
    AT_HIGH_ADDRESS,
    AT_LOW_DATA,
    AT_LOW_ADDRESS,
    AT_IMMEDIATE,
    AT_QUICK,
    AT_LOW_BYTE,
    AT_SHIFT_COUNT,
    AT_REGISTER_LIST,
    AT_DISPLACEMENT,
    AT_PUSH,
} Field;

typedef struct {
    M68kOperation first, last;
    Flow flow;
    Operation operation;
    Field source, destination;
} Shape;

/* What is left out has no part in a wait. */
static const Shape SHAPES[] = {
    {M68K_MOVE_TO_DATA, M68K_MOVE_TO_LONG, FLOW_NEXT, OPERATION_MOVE, AT_EA, AT_MOVE_EA},
    {M68K_MOVEQ, M68K_MOVEQ, FLOW_NEXT, OPERATION_MOVE, AT_LOW_BYTE, AT_HIGH_DATA},
    {M68K_MOVEM_LOAD, M68K_MOVEM_LOAD, FLOW_NEXT, OPERATION_RESTORE, AT_REGISTER_LIST, AT_EA},
    {M68K_MOVEM_STORE, M68K_MOVEM_STORE, FLOW_NEXT, OPERATION_SAVE, AT_REGISTER_LIST, AT_EA},
    {M68K_LEA, M68K_LEA, FLOW_NEXT, OPERATION_LEA, AT_EA, AT_HIGH_ADDRESS},
    {M68K_PEA, M68K_PEA, FLOW_NEXT, OPERATION_LEA, AT_EA, AT_PUSH},
    {M68K_SWAP, M68K_EXT, FLOW_NEXT, OPERATION_COMBINE, AT_NOTHING, AT_LOW_DATA},
    {M68K_LINK, M68K_LINK, FLOW_NEXT, OPERATION_LINK, AT_IMMEDIATE, AT_LOW_ADDRESS},
    {M68K_UNLK, M68K_UNLK, FLOW_NEXT, OPERATION_UNLINK, AT_NOTHING, AT_LOW_ADDRESS},
    {M68K_ADD, M68K_ADD, FLOW_NEXT, OPERATION_ADD, AT_EA, AT_HIGH_DATA},
    {M68K_SUB, M68K_SUB, FLOW_NEXT, OPERATION_SUBTRACT, AT_EA, AT_HIGH_DATA},
    {M68K_AND, M68K_AND, FLOW_NEXT, OPERATION_AND, AT_EA, AT_HIGH_DATA},
    {M68K_OR, M68K_OR, FLOW_NEXT, OPERATION_COMBINE, AT_EA, AT_HIGH_DATA},
    {M68K_CMP, M68K_CMP, FLOW_NEXT, OPERATION_COMPARE, AT_EA, AT_HIGH_DATA},
    {M68K_ADD_TO_EA, M68K_EOR, FLOW_NEXT, OPERATION_COMBINE, AT_HIGH_DATA, AT_EA},
    {M68K_ADDI, M68K_ADDI, FLOW_NEXT, OPERATION_ADD, AT_IMMEDIATE, AT_EA},
    {M68K_SUBI, M68K_SUBI, FLOW_NEXT, OPERATION_SUBTRACT, AT_IMMEDIATE, AT_EA},
    {M68K_ANDI, M68K_ANDI, FLOW_NEXT, OPERATION_AND, AT_IMMEDIATE, AT_EA},
    {M68K_ORI, M68K_EORI, FLOW_NEXT, OPERATION_COMBINE, AT_IMMEDIATE, AT_EA},
    {M68K_CMPI, M68K_CMPI, FLOW_NEXT, OPERATION_COMPARE, AT_IMMEDIATE, AT_EA},
    {M68K_ADDQ, M68K_ADDQ, FLOW_NEXT, OPERATION_ADD, AT_QUICK, AT_EA},
    {M68K_SUBQ, M68K_SUBQ, FLOW_NEXT, OPERATION_SUBTRACT, AT_QUICK, AT_EA},
    {M68K_ADDA, M68K_ADDA, FLOW_NEXT, OPERATION_ADD, AT_EA, AT_HIGH_ADDRESS},
    {M68K_SUBA, M68K_SUBA, FLOW_NEXT, OPERATION_SUBTRACT, AT_EA, AT_HIGH_ADDRESS},
    {M68K_CMPA, M68K_CMPA, FLOW_NEXT, OPERATION_COMPARE, AT_EA, AT_HIGH_ADDRESS},
    {M68K_ADDX, M68K_SBCD, FLOW_NEXT, OPERATION_COMBINE, AT_EA, AT_HIGH_DATA},
    {M68K_CLR, M68K_CLR, FLOW_NEXT, OPERATION_MOVE, AT_NOTHING, AT_EA},
    {M68K_NEG, M68K_NBCD, FLOW_NEXT, OPERATION_COMBINE, AT_NOTHING, AT_EA},
    {M68K_TST, M68K_TST, FLOW_NEXT, OPERATION_COMPARE, AT_NOTHING, AT_EA},
    {M68K_TAS, M68K_TAS, FLOW_NEXT, OPERATION_BIT_CHANGE, AT_NOTHING, AT_EA},
    {M68K_SCC, M68K_SCC, FLOW_NEXT, OPERATION_SET, AT_NOTHING, AT_EA},
    {M68K_MULU, M68K_DIVS, FLOW_NEXT, OPERATION_COMBINE, AT_EA, AT_HIGH_DATA},
    {M68K_ASR, M68K_ROL, FLOW_NEXT, OPERATION_COMBINE, AT_SHIFT_COUNT, AT_LOW_DATA},
    {M68K_SHIFT_MEMORY, M68K_SHIFT_MEMORY, FLOW_NEXT, OPERATION_COMBINE, AT_NOTHING, AT_EA},
    {M68K_BTST, M68K_BTST, FLOW_NEXT, OPERATION_BIT_TEST, AT_HIGH_DATA, AT_EA},
    {M68K_BCHG, M68K_BSET, FLOW_NEXT, OPERATION_BIT_CHANGE, AT_HIGH_DATA, AT_EA},
    {M68K_BTST_STATIC, M68K_BTST_STATIC, FLOW_NEXT, OPERATION_BIT_TEST, AT_IMMEDIATE, AT_EA},
    {M68K_BCHG_STATIC, M68K_BSET_STATIC, FLOW_NEXT, OPERATION_BIT_CHANGE, AT_IMMEDIATE, AT_EA},
    {M68K_BRA, M68K_BRA, FLOW_JUMP, OPERATION_NONE, AT_DISPLACEMENT, AT_NOTHING},
    {M68K_BSR, M68K_BSR, FLOW_CALL, OPERATION_NONE, AT_DISPLACEMENT, AT_NOTHING},
    {M68K_BHI, M68K_BLE, FLOW_BRANCH, OPERATION_NONE, AT_DISPLACEMENT, AT_NOTHING},
    {M68K_DBF, M68K_DBCC, FLOW_COUNT, OPERATION_NONE, AT_DISPLACEMENT, AT_LOW_DATA},
    {M68K_JMP, M68K_JMP, FLOW_JUMP, OPERATION_NONE, AT_EA, AT_NOTHING},
    {M68K_JSR, M68K_JSR, FLOW_CALL, OPERATION_NONE, AT_EA, AT_NOTHING},
    {M68K_RTS, M68K_RTS, FLOW_RETURN, OPERATION_NONE, AT_NOTHING, AT_NOTHING},
    {M68K_NOP, M68K_NOP, FLOW_NEXT, OPERATION_NONE, AT_NOTHING, AT_NOTHING},
    {M68K_ANDI_TO_SR, M68K_EORI_TO_SR, FLOW_NEXT, OPERATION_NONE, AT_IMMEDIATE, AT_NOTHING},
    {M68K_MOVE_TO_SR, M68K_MOVE_TO_SR, FLOW_NEXT, OPERATION_COMPARE, AT_NOTHING, AT_EA},
    {M68K_MOVE_FROM_SR, M68K_MOVE_FROM_SR, FLOW_NEXT, OPERATION_SET, AT_NOTHING, AT_EA},
    {M68K_STOP, M68K_STOP, FLOW_STOP, OPERATION_NONE, AT_IMMEDIATE, AT_NOTHING},
};

typedef struct {
    Effects effects;
    M68kInstruction instruction;
    uint32_t address;
    const uint16_t *words;
} Decoder;

static int32_t next_word(Decoder *decoder)
{
    unsigned index = decoder->effects.length / 2;
    decoder->effects.length += 2;
    return index < M68K_MAX_WORDS ? (int16_t)decoder->words[index] : 0;
}

static int32_t next_long(Decoder *decoder)
{
    uint32_t high = (uint32_t)next_word(decoder);
    return (int32_t)(high << 16 | (uint16_t)next_word(decoder));
}

static Operand plain(OperandKind kind, int base, int64_t value)
{
    return (Operand){kind, base, NO_REGISTER, false, (uint32_t)value};
}

static Operand constant(int64_t value)
{
    return plain(OPERAND_IMMEDIATE, NO_REGISTER, value);
}

static Operand indexed(Decoder *decoder, int base, int64_t origin)
{
    uint16_t extension = (uint16_t)next_word(decoder);
    return (Operand){OPERAND_MEMORY, base, extension >> INDEX_REGISTER_SHIFT, extension & INDEX_IS_LONG,
                     (uint32_t)(origin + (int8_t)extension)};
}

static Operand effective(Decoder *decoder, AddressMode mode, unsigned number)
{
    int base = REGISTER_A0 + (int)number;
    int64_t pc = decoder->address + decoder->effects.length;
    switch (mode) {
    case EA_DATA: return plain(OPERAND_REGISTER, (int)number, 0);
    case EA_ADDRESS: return plain(OPERAND_REGISTER, base, 0);
    case EA_INDIRECT: return plain(OPERAND_MEMORY, base, 0);
    case EA_POSTINCREMENT: return plain(OPERAND_POSTINCREMENT, base, 0);
    case EA_PREDECREMENT: return plain(OPERAND_PREDECREMENT, base, 0);
    case EA_DISPLACED: return plain(OPERAND_MEMORY, base, next_word(decoder));
    case EA_INDEXED: return indexed(decoder, base, 0);
    case EA_SHORT: return plain(OPERAND_MEMORY, NO_REGISTER, next_word(decoder));
    case EA_LONG: return plain(OPERAND_MEMORY, NO_REGISTER, next_long(decoder));
    case EA_PC_DISPLACED: return plain(OPERAND_MEMORY, NO_REGISTER, pc + next_word(decoder));
    case EA_PC_INDEXED: return indexed(decoder, NO_REGISTER, pc);
    default: return constant(decoder->instruction.size == SIZE_LONG ? next_long(decoder) : next_word(decoder));
    }
}

/* With predecrement, the list is backwards. */
static uint16_t register_list(Decoder *decoder)
{
    int32_t word = next_word(decoder);
    unsigned list = 0;
    for (unsigned number = 0; number < REGISTER_COUNT; number++)
        if (word >> (source_mode(decoder->words[0]) == EA_PREDECREMENT ? REGISTER_SP - number : number) & 1)
            list |= 1U << number;
    return (uint16_t)list;
}

static Operand operand_at(Decoder *decoder, Field field)
{
    unsigned opcode = decoder->words[0];
    AddressMode mode = decoder->instruction.mode;
    switch (field) {
    case AT_EA: return effective(decoder, mode == EA_ANY ? source_mode(opcode) : mode, low_register(opcode));
    case AT_MOVE_EA: return effective(decoder, destination_mode(opcode), high_register(opcode));
    case AT_HIGH_DATA: return effective(decoder, EA_DATA, high_register(opcode));
    case AT_HIGH_ADDRESS: return effective(decoder, EA_ADDRESS, high_register(opcode));
    case AT_LOW_DATA: return effective(decoder, EA_DATA, low_register(opcode));
    case AT_LOW_ADDRESS: return effective(decoder, EA_ADDRESS, low_register(opcode));
    case AT_IMMEDIATE: return effective(decoder, EA_IMMEDIATE, 0);
    case AT_QUICK: return constant(quick_value(opcode));
    case AT_LOW_BYTE: return constant((int8_t)opcode);
    case AT_SHIFT_COUNT: return operand_at(decoder, mode == EA_DATA ? AT_HIGH_DATA : AT_QUICK);
    case AT_REGISTER_LIST: decoder->effects.register_list = register_list(decoder); return constant(0);
    case AT_DISPLACEMENT:
        return decoder->instruction.size == SIZE_BYTE
                   ? plain(OPERAND_MEMORY, NO_REGISTER, (int64_t)decoder->address + 2 + (int8_t)opcode)
                   : effective(decoder, EA_PC_DISPLACED, 0);
    case AT_PUSH: return plain(OPERAND_PREDECREMENT, REGISTER_SP, 0);
    default: return constant(0);
    }
}

static bool sets_flags(const Effects *effects)
{
    const Operand *destination = &effects->destination;
    bool to_address = destination->kind == OPERAND_REGISTER && destination->base >= REGISTER_A0;
    return effects->operation == OPERATION_COMPARE ||
           (effects->operation >= OPERATION_MOVE && effects->operation <= OPERATION_COMBINE && !to_address);
}

Effects effects_of(uint32_t address, const uint16_t words[M68K_MAX_WORDS])
{
    Decoder decoder = {{FLOW_UNKNOWN, .length = 2}, m68k_decode(words[0]), address, words};
    Effects *effects = &decoder.effects;
    M68kOperation operation = decoder.instruction.operation;
    const Shape *shape = SHAPES, *end = SHAPES + sizeof SHAPES / sizeof *SHAPES;
    while (shape < end && (operation < shape->first || operation > shape->last))
        shape++;
    if (shape == end)
        return *effects;
    effects->flow = shape->flow;
    effects->operation = shape->operation;
    effects->size = 1U << (operation == M68K_PEA ? SIZE_LONG : decoder.instruction.size);
    effects->source = operand_at(&decoder, shape->source);
    effects->destination = operand_at(&decoder, shape->destination);
    effects->sets_flags = sets_flags(effects);
    return *effects;
}

uint32_t operand_address(const Operand *operand, unsigned size, const uint32_t registers[REGISTER_COUNT])
{
    int64_t address = operand->value;
    if (operand->base != NO_REGISTER)
        address += registers[operand->base];
    if (operand->index != NO_REGISTER)
        address += operand->long_index ? (int32_t)registers[operand->index] : (int16_t)registers[operand->index];
    return (uint32_t)(address - (operand->kind == OPERAND_PREDECREMENT ? size : 0)) & M68K_ADDRESS_MASK;
}

const Operand *effects_memory_read(const Effects *effects)
{
    Operation operation = effects->operation;
    if (effects->flow != FLOW_NEXT || operation == OPERATION_LEA)
        return NULL;
    if (operand_is_memory(&effects->source))
        return &effects->source;
    bool replaces = operation == OPERATION_MOVE || operation == OPERATION_SET || operation == OPERATION_SAVE;
    return operand_is_memory(&effects->destination) && !replaces ? &effects->destination : NULL;
}
