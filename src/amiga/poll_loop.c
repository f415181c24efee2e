#include "amiga/poll_loop.h"

#include "amiga/bus.h"
#include "amiga/m68k/decode.h"

enum { FIRST_ADDRESS_REGISTER = 8 };

/* The bits of a value that may differ from pass to pass. */
typedef struct {
    uint32_t carried;  /* they come from the pass before */
    uint32_t restless; /* they come from restless_bits() */
} Doubt;

typedef struct {
    const Amiga *amiga;
    PollLoop *loop;
    uint32_t at; /* of the next word */
    Doubt d[8];
    uint32_t written[8];
    unsigned constants;                  /* a bit for each data register that the loop never writes */
    bool zero_in_doubt, others_in_doubt; /* the flags */
    bool refused;
} Walk;

static uint32_t mask_of(OperandSize size)
{
    return UINT32_MAX >> (32 - (8 << size));
}

static uint32_t take_word(Walk *walk)
{
    walk->at += 2;
    return amiga_peek_word(walk->amiga, walk->at - 2);
}

static uint32_t take_signed_word(Walk *walk)
{
    return (uint32_t)(int16_t)take_word(walk);
}

static uint32_t take_immediate(Walk *walk, OperandSize size)
{
    uint32_t first = take_word(walk);
    return size == SIZE_LONG ? first << 16 | take_word(walk) : first & mask_of(size);
}

/* Returns the word's restless bits. A read must have no effect, and its value must change only at events. A device
 * may be read once, as only its last value is remembered. */
static uint32_t read_word(Walk *walk, uint32_t address)
{
    enum {
        CALM_REGISTERS = 1U << DMACONR | 1U << VPOSR | 1U << VHPOSR | 1U << JOY0DAT | 1U << JOY1DAT | 1U << POTGOR |
                         1U << INTENAR | 1U << INTREQR
    };
    PollLoop *loop = walk->loop;
    address = address % ADDRESS_SPACE & ~1U;
    unsigned reg = custom_register_at(address);
    if (amiga_is_ram(walk->amiga, address)) {
        walk->refused |= loop->ram_read_count == MAX_POLL_READS;
        if (!walk->refused)
            loop->ram_reads[loop->ram_read_count++] = memory_offset(page_of(walk->amiga, address), address);
    } else if (device_at(address) == DEVICE_CUSTOM && reg <= INTREQR &&
               (CALM_REGISTERS & ~loop->registers) >> reg & 1) {
        loop->registers |= 1U << reg;
        return restless_bits(reg);
    } else {
        walk->refused |= address != CIAA_PRA_WORD || loop->reads_buttons;
        loop->reads_buttons = true;
    }
    return 0;
}

static uint32_t take_address(Walk *walk, AddressMode mode, unsigned number)
{
    uint32_t at = walk->at;
    switch (mode) {
    case EA_INDIRECT:
    case EA_DISPLACED:
        walk->loop->relies_on |= (uint16_t)(1 << (FIRST_ADDRESS_REGISTER + number));
        return walk->amiga->cpu.a[number] + (mode == EA_DISPLACED ? take_signed_word(walk) : 0);
    case EA_SHORT: return take_signed_word(walk);
    case EA_LONG: return take_immediate(walk, SIZE_LONG);
    case EA_PC_DISPLACED: return at + take_signed_word(walk);
    default: walk->refused = true; return 0;
    }
}

static Doubt data_register(const Walk *walk, unsigned number, uint32_t mask)
{
    return (Doubt){walk->d[number].carried & mask, walk->d[number].restless & mask};
}

static Doubt take_operand(Walk *walk, unsigned opcode, OperandSize size)
{
    AddressMode mode = source_mode(opcode);
    if (mode == EA_DATA)
        return data_register(walk, low_register(opcode), mask_of(size));
    if (mode == EA_IMMEDIATE)
        take_immediate(walk, size);
    if (mode == EA_IMMEDIATE || mode == EA_ADDRESS)
        return (Doubt){0};
    uint32_t address = take_address(walk, mode, low_register(opcode)), restless = read_word(walk, address);
    if (size == SIZE_LONG)
        restless = restless << 16 | read_word(walk, address + 2);
    return (Doubt){.restless = (size == SIZE_BYTE && address % 2 == 0 ? restless >> 8 : restless) & mask_of(size)};
}

static Doubt either(Doubt a, Doubt b)
{
    return (Doubt){a.carried | b.carried, a.restless | b.restless};
}

static void set_flags(Walk *walk, Doubt doubt)
{
    walk->zero_in_doubt = walk->others_in_doubt = doubt.carried || doubt.restless;
    walk->refused |= doubt.carried != 0;
    walk->loop->leaves_residue |= doubt.restless != 0;
}

static void set_register(Walk *walk, unsigned number, OperandSize size, Doubt doubt)
{
    walk->d[number] = either(data_register(walk, number, ~mask_of(size)), doubt);
    walk->written[number] |= mask_of(size);
    set_flags(walk, doubt);
}

static void mask_register(Walk *walk, unsigned number, OperandSize size, uint32_t mask)
{
    set_register(walk, number, size, data_register(walk, number, mask));
}

static void test_bit(Walk *walk, unsigned opcode)
{
    OperandSize size = source_mode(opcode) == EA_DATA ? SIZE_LONG : SIZE_BYTE;
    unsigned bit = take_word(walk) % (8U << size);
    Doubt doubt = take_operand(walk, opcode, size);
    walk->refused |= (doubt.carried | doubt.restless) >> bit & 1;
    walk->zero_in_doubt = false;
}

static void shift_register(Walk *walk, M68kInstruction instruction, unsigned opcode)
{
    Doubt doubt = data_register(walk, low_register(opcode), mask_of(instruction.size));
    unsigned count = quick_value(opcode), width = 8U << instruction.size;
    uint32_t bits = doubt.restless;
    walk->refused |= opcode & OPCODE_COUNT_IN_REGISTER || (instruction.operation == M68K_ASR && bits >> (width - 1));
    doubt.restless = bits >> count | (instruction.operation == M68K_ROR ? bits << (width - count) : 0);
    doubt.restless &= mask_of(instruction.size);
    set_register(walk, low_register(opcode), instruction.size, doubt);
    walk->others_in_doubt |= bits != 0;
}

/* A branch inside the loop was not taken, if the trail says so. */
static void branch(Walk *walk, M68kOperation operation, unsigned opcode)
{
    if (!(uint8_t)opcode)
        take_word(walk);
    bool needs_others = operation != M68K_BEQ && operation != M68K_BNE;
    if (operation != M68K_BRA)
        walk->refused |= walk->zero_in_doubt || (needs_others && walk->others_in_doubt);
}

/* Arithmetic can spread a doubt to any bit. */
static void work_on_register(Walk *walk, unsigned number, OperandSize size, Doubt source)
{
    Doubt doubt = either(source, data_register(walk, number, mask_of(size)));
    set_register(walk, number, size, (Doubt){doubt.carried, doubt.restless ? mask_of(size) : 0});
}

static void and_register(Walk *walk, unsigned opcode, OperandSize size)
{
    unsigned source = low_register(opcode), number = high_register(opcode);
    if (source_mode(opcode) == EA_IMMEDIATE) {
        mask_register(walk, number, size, take_immediate(walk, size));
    } else if (source_mode(opcode) == EA_DATA && walk->constants >> source & 1) {
        walk->loop->relies_on |= (uint16_t)(1 << source);
        mask_register(walk, number, size, walk->amiga->cpu.d[source] & mask_of(size));
    } else {
        work_on_register(walk, number, size, take_operand(walk, opcode, size));
    }
}

static void walk_instruction(Walk *walk)
{
    unsigned opcode = take_word(walk), low = low_register(opcode), high = high_register(opcode);
    M68kInstruction instruction = m68k_decode((uint16_t)opcode);
    OperandSize size = instruction.size;
    AddressMode mode = source_mode(opcode);
    switch (instruction.operation) {
    case M68K_NOP: break;
    case M68K_MOVEQ: set_register(walk, high, SIZE_LONG, (Doubt){0}); break;
    case M68K_MOVE_TO_DATA: set_register(walk, high, size, take_operand(walk, opcode, size)); break;
    case M68K_CMPI:
        take_immediate(walk, size);
        set_flags(walk, take_operand(walk, opcode, size));
        break;
    case M68K_TST: set_flags(walk, take_operand(walk, opcode, size)); break;
    case M68K_CMP:
        set_flags(walk, either(take_operand(walk, opcode, size), data_register(walk, high, mask_of(size))));
        break;
    case M68K_BTST_STATIC: test_bit(walk, opcode); break;
    case M68K_ASR:
    case M68K_LSR:
    case M68K_ROR: shift_register(walk, instruction, opcode); break;
    case M68K_ANDI:
        walk->refused |= mode != EA_DATA;
        mask_register(walk, low, size, take_immediate(walk, size));
        break;
    case M68K_AND: and_register(walk, opcode, size); break;
    case M68K_OR:
    case M68K_ADD:
    case M68K_SUB: work_on_register(walk, high, size, take_operand(walk, opcode, size)); break;
    case M68K_SWAP:
        set_register(walk, low, SIZE_LONG,
                     (Doubt){walk->d[low].carried, walk->d[low].restless << 16 | walk->d[low].restless >> 16});
        break;
    default:
        if (instruction.operation >= M68K_BRA && instruction.operation <= M68K_BLE && instruction.operation != M68K_BSR)
            branch(walk, instruction.operation, opcode);
        else
            walk->refused = true;
    }
}

static void walk_loop(Walk *walk, uint32_t from, uint32_t target)
{
    *walk->loop = (PollLoop){.from = from, .target = target};
    walk->zero_in_doubt = walk->others_in_doubt = true;
    uint32_t last = target;
    for (walk->at = target; walk->at <= from && !walk->refused;) {
        walk->loop->trail += last = walk->at;
        walk_instruction(walk);
    }
    walk->loop->size = walk->at - target;
    walk->refused |= last != from || walk->loop->size > MAX_POLL_BYTES;
}

bool poll_loop_analyse(PollLoop *loop, const Amiga *amiga, uint32_t from, uint32_t target)
{
    if (from - target >= MAX_POLL_BYTES || from >= UINT32_MAX - MAX_POLL_BYTES)
        return false;
    /* The first walk finds the bits that the loop writes. At the head of the second, they are carried. */
    Walk first = {.amiga = amiga, .loop = loop, .constants = UINT8_MAX}, second = first;
    walk_loop(&first, from, target);
    for (size_t i = 0; i < G_N_ELEMENTS(first.d); i++) {
        second.d[i].carried = first.written[i];
        second.constants &= ~((first.written[i] ? 1U : 0) << i);
    }
    walk_loop(&second, from, target);
    return !first.refused && !second.refused;
}
