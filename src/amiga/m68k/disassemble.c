#include "amiga/m68k/disassemble.h"

#include "amiga/m68k/decode.h"
#include "amiga/m68k/m68k.h"

#include <glib.h>

typedef struct {
    uint32_t address;
    const uint16_t *words;
    unsigned used; /* words */
    uint16_t list; /* MOVEM's */
    M68kInstruction instruction;
    GString *text;
} Listing;

static uint16_t take_word(Listing *listing)
{
    return listing->words[listing->used++];
}

static uint32_t take_long(Listing *listing)
{
    uint32_t high = take_word(listing);
    return high << 16 | take_word(listing);
}

static void put_signed(Listing *listing, int value)
{
    g_string_append_printf(listing->text, ABS(value) < 10 ? "%s%d" : "%s$%X", value < 0 ? "-" : "", ABS(value));
}

static void put_relative(Listing *listing, unsigned from_word, int distance)
{
    uint32_t target = listing->address + 2 * from_word + (uint32_t)distance;
    g_string_append_printf(listing->text, "$%06X", target & M68K_ADDRESS_MASK);
}

/* Data registers are 0 to 7, and address registers 8 to 15. */
static void put_register(Listing *listing, unsigned number)
{
    g_string_append_printf(listing->text, "%c%u", number < 8 ? 'd' : 'a', number % 8);
}

static void put_displaced(Listing *listing, AddressMode mode, unsigned number)
{
    bool indexed = mode == EA_INDEXED || mode == EA_PC_INDEXED;
    uint16_t word = take_word(listing);
    int distance = indexed ? (int8_t)word : (int16_t)word;
    if (mode >= EA_PC_DISPLACED) {
        put_relative(listing, listing->used - 1, distance);
        g_string_append(listing->text, "(pc");
    } else {
        put_signed(listing, distance);
        g_string_append_printf(listing->text, "(a%u", number);
    }
    if (indexed) {
        g_string_append_c(listing->text, ',');
        put_register(listing, word >> INDEX_REGISTER_SHIFT);
        g_string_append(listing->text, word & INDEX_IS_LONG ? ".l" : ".w");
    }
    g_string_append_c(listing->text, ')');
}

static void put_immediate(Listing *listing)
{
    OperandSize size = listing->instruction.size;
    uint32_t value = size == SIZE_LONG ? take_long(listing) : take_word(listing);
    if (size == SIZE_BYTE)
        value = (uint8_t)value;
    g_string_append_printf(listing->text, value < 10 ? "#%u" : "#$%X", value);
}

static void put_operand(Listing *listing, AddressMode mode, unsigned number)
{
    switch (mode) {
    case EA_DATA:
    case EA_ADDRESS: put_register(listing, 8 * mode + number); break;
    case EA_INDIRECT: g_string_append_printf(listing->text, "(a%u)", number); break;
    case EA_POSTINCREMENT: g_string_append_printf(listing->text, "(a%u)+", number); break;
    case EA_PREDECREMENT: g_string_append_printf(listing->text, "-(a%u)", number); break;
    case EA_SHORT:
        put_signed(listing, (int16_t)take_word(listing));
        g_string_append(listing->text, ".w");
        break;
    case EA_LONG: g_string_append_printf(listing->text, "$%06X", take_long(listing)); break;
    case EA_IMMEDIATE: put_immediate(listing); break;
    default: put_displaced(listing, mode, number);
    }
}

/* For -(An), the mask is in reverse. */
static bool is_listed(const Listing *listing, unsigned number)
{
    return listing->list >> (listing->instruction.mode == EA_PREDECREMENT ? 15 - number : number) & 1;
}

static void put_list(Listing *listing)
{
    const char *separator = "";
    for (unsigned number = 0; number < 16; number++) {
        bool continues = number % 8 != 0 && is_listed(listing, number - 1);
        bool goes_on = number % 8 != 7 && is_listed(listing, number + 1);
        if (!is_listed(listing, number) || (continues && goes_on))
            continue;
        g_string_append(listing->text, continues ? "-" : separator);
        put_register(listing, number);
        separator = "/";
    }
    if (!listing->list)
        g_string_append(listing->text, "#0");
}

static void put_branch_target(Listing *listing, bool is_short)
{
    put_relative(listing, 1, is_short ? (int8_t)listing->words[0] : (int16_t)take_word(listing));
}

/* The letters that follow a % in an instruction's syntax. */
static void put_field(Listing *listing, char letter)
{
    static const char *const sizes[] = {".b", ".w", ".l"};
    static const char *const shifts[] = {"asr", "asl", "lsr", "lsl", "roxr", "roxl", "ror", "rol"};
    static const char *const conditions[] = {"t",  "f",  "hi", "ls", "cc", "cs", "ne", "eq",
                                             "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"};
    unsigned opcode = listing->words[0];
    M68kInstruction instruction = listing->instruction;
    GString *text = listing->text;
    switch (letter) {
    case 'z': g_string_append(text, sizes[instruction.size]); break;
    case 'c': g_string_append(text, conditions[condition_field(opcode)]); break;
    case 's': g_string_append(text, shifts[instruction.operation - M68K_ASR]); break;
    case 'S': g_string_append(text, shifts[opcode >> 8 & 7]); break;
    case 'e': put_operand(listing, instruction.mode, low_register(opcode)); break;
    case 'E': put_operand(listing, destination_mode(opcode), high_register(opcode)); break;
    case 'd': put_operand(listing, EA_DATA, low_register(opcode)); break;
    case 'D': put_operand(listing, EA_DATA, high_register(opcode)); break;
    case 'a': put_operand(listing, EA_ADDRESS, low_register(opcode)); break;
    case 'A': put_operand(listing, EA_ADDRESS, high_register(opcode)); break;
    case 'X': put_operand(listing, instruction.mode, high_register(opcode)); break;
    case 'i': put_immediate(listing); break;
    case 'b': put_signed(listing, (int8_t)opcode); break;
    case 'w': put_signed(listing, (int16_t)take_word(listing)); break;
    case 'q': put_signed(listing, (int)quick_value(opcode)); break;
    case 'v': g_string_append_printf(text, "%u", opcode % 16); break;
    case 'o': g_string_append_printf(text, "$%04X", opcode); break;
    case 'm': listing->list = take_word(listing); break;
    case 'l': put_list(listing); break;
    case 'T': put_branch_target(listing, false); break;
    case 't':
        g_string_append(text, instruction.size == SIZE_BYTE ? ".s " : ".w ");
        put_branch_target(listing, instruction.size == SIZE_BYTE);
        break;
    default: /* n, a shift's count */
        if (instruction.mode == EA_DATA)
            put_register(listing, high_register(opcode));
        else
            g_string_append_printf(text, "#%u", quick_value(opcode));
    }
}

unsigned m68k_disassemble(uint32_t address, const uint16_t words[M68K_MAX_WORDS], char text[M68K_TEXT_SIZE])
{
    g_autoptr(GString) written = g_string_new(NULL);
    Listing listing = {address, words, 1, 0, m68k_decode(words[0]), written};
    for (const char *at = listing.instruction.syntax; *at; at++) {
        if (*at == '%')
            put_field(&listing, *++at);
        else
            g_string_append_c(written, *at);
    }
    g_strlcpy(text, written->str, M68K_TEXT_SIZE);
    return 2 * listing.used;
}

const M68kLaterInstruction *m68k_later_instruction(uint16_t opcode)
{
    static const struct {
        uint16_t mask, match;
        M68kLaterInstruction instruction;
    } later[] = {
        {0xFFFE, 0x4E7A, {"movec", "68010"}},
        {0xFFFF, 0x4E74, {"rtd", "68010"}},
        {0xFFC0, 0x42C0, {"move from ccr", "68010"}},
        {0xFFF8, 0x4848, {"bkpt", "68010"}},
        {0xFFF8, 0x49C0, {"extb.l", "68020"}},
        {0xFFF8, 0x4808, {"link.l", "68020"}},
        {0xFFC0, 0x4C00, {"mulu.l or muls.l", "68020"}},
        {0xFFC0, 0x4C40, {"divu.l or divs.l", "68020"}},
        {0xF1C0, 0x4100, {"chk.l", "68020"}},
        {0xFFF8, 0x4A48, {"tst of an address register", "68020"}},
        {0xFFF8, 0x4A88, {"tst of an address register", "68020"}},
        {0xFFFF, 0x4AFA, {NULL, NULL}},
        {0xFFFF, 0x4AFB, {NULL, NULL}},
        {0xFF3E, 0x4A3A, {"tst with a PC-relative operand", "68020"}},
        {0xFFF0, 0x06C0, {"rtm", "68020"}},
        {0xFFC0, 0x06C0, {"callm", "68020"}},
        {0xFDFF, 0x0CFC, {"cas2", "68020"}},
        {0xFFC0, 0x0AC0, {"cas", "68020"}},
        {0xFDC0, 0x0CC0, {"cas", "68020"}},
        {0xFF3E, 0x0C3A, {"cmpi with a PC-relative operand", "68020"}},
        {0xFF00, 0x0E00, {"moves", "68010"}},
        {0xF0FE, 0x50FA, {"trapcc", "68020"}},
        {0xF0FF, 0x50FC, {"trapcc", "68020"}},
        {0xF1F0, 0x8140, {"pack", "68020"}},
        {0xF1F0, 0x8180, {"unpk", "68020"}},
        {0xFFC0, 0xE8C0, {"bftst", "68020"}},
        {0xFFC0, 0xE9C0, {"bfextu", "68020"}},
        {0xFFC0, 0xEAC0, {"bfchg", "68020"}},
        {0xFFC0, 0xEBC0, {"bfexts", "68020"}},
        {0xFFC0, 0xECC0, {"bfclr", "68020"}},
        {0xFFC0, 0xEDC0, {"bfffo", "68020"}},
        {0xFFC0, 0xEEC0, {"bfset", "68020"}},
        {0xFFC0, 0xEFC0, {"bfins", "68020"}},
        {0xFFC0, 0xF000, {"an MMU instruction", "68030"}},
        {0xFE00, 0xF200, {"a floating-point instruction", "68881"}},
        {0xFF20, 0xF400, {"cinv", "68040"}},
        {0xFF20, 0xF420, {"cpush", "68040"}},
        {0xFF80, 0xF500, {"an MMU instruction", "68040"}},
        {0xFFC0, 0xF600, {"move16", "68040"}},
    };
    /* A displacement of -1, at which the 68000 takes an address error, marks a branch with a 32-bit one. */
    static const M68kLaterInstruction long_branch = {"a branch with a long displacement", "68020"};
    M68kOperation operation = m68k_decode(opcode).operation;
    if (operation >= M68K_BRA && operation <= M68K_BLE && (int8_t)opcode == -1)
        return &long_branch;
    for (size_t i = 0; i < G_N_ELEMENTS(later) && (operation == M68K_ILLEGAL || operation == M68K_LINE_F); i++)
        if ((opcode & later[i].mask) == later[i].match)
            return later[i].instruction.mnemonic ? &later[i].instruction : NULL;
    return NULL;
}

const char *m68k_vector_name(unsigned vector)
{
    // clang-format off
    static const char *const names[] = {
        [VECTOR_BUS_ERROR] = "bus error", "address error", "illegal instruction", "division by zero",
        "CHK out of bounds", "TRAPV on overflow", "privilege violation", "trace", "line A instruction",
        "line F instruction",
        [VECTOR_AUTOVECTOR] = "spurious interrupt", "level 1 interrupt", "level 2 interrupt", "level 3 interrupt",
        "level 4 interrupt", "level 5 interrupt", "level 6 interrupt", "level 7 interrupt",
        [VECTOR_TRAP] = "TRAP #0", "TRAP #1", "TRAP #2", "TRAP #3", "TRAP #4", "TRAP #5", "TRAP #6", "TRAP #7",
        "TRAP #8", "TRAP #9", "TRAP #10", "TRAP #11", "TRAP #12", "TRAP #13", "TRAP #14", "TRAP #15",
    };
    // clang-format on
    return vector < G_N_ELEMENTS(names) && names[vector] ? names[vector] : "unassigned exception";
}
