#include "asm68k/operand.h"

#include <string.h>

enum { NO_REGISTER = -1, FP = 14, PC = 16 };

static int register_named(Assembler *as, Word name)
{
    if (name.length == 2) {
        char first = g_ascii_tolower(name.text[0]), second = g_ascii_tolower(name.text[1]);
        if ((first == 'd' || first == 'a') && second >= '0' && second <= '7')
            return (first == 'a' ? A0 : 0) + second - '0';
        if (first == 's' && second == 'p')
            return SP;
    }
    bool is_frame_pointer = name.length == 2 && word_is(name, "fp");
    const Symbol *symbol =
        name.length > 0 && (as->has_register_names || is_frame_pointer) ? symbol_find(as, name) : NULL;
    if (symbol && symbol->kind == SYMBOL_REGISTER)
        return symbol->expression.number;
    return is_frame_pointer && !symbol ? FP : NO_REGISTER;
}

int scan_register(Assembler *as, const char **cursor)
{
    const char *after = *cursor;
    int number = register_named(as, scan_name(&after));
    if (number != NO_REGISTER)
        *cursor = after;
    return number;
}

/* range: register [- (register | digit)] | the name of a list */
static bool scan_range(Assembler *as, const char **cursor, uint16_t *mask)
{
    int first = scan_register(as, cursor), last = first;
    if (first == NO_REGISTER) {
        Word name = scan_name(cursor);
        const Symbol *list = name.length > 0 ? symbol_find(as, name) : NULL;
        *mask |= (uint16_t)(list && list->is_register_list ? list->expression.number : 0);
        return list && list->is_register_list;
    }
    if (scan_character(cursor, '-')) {
        bool is_digit = **cursor >= '0' && **cursor <= '7';
        last = is_digit ? (first & A0) + *(*cursor)++ - '0' : scan_register(as, cursor);
    }
    for (int number = MIN(first, last); last != NO_REGISTER && number <= MAX(first, last); number++)
        *mask |= (uint16_t)(1 << number);
    return last != NO_REGISTER;
}

/* list: range { / range } */
bool scan_register_list(Assembler *as, const char **cursor, uint16_t *mask)
{
    const char *at = *cursor;
    *mask = 0;
    if (!scan_range(as, &at, mask))
        return false;
    while (scan_character(&at, '/')) {
        const char *start = at;
        if (!scan_range(as, &at, mask))
            asm_expected(as, "a register", start);
    }
    *cursor = at;
    return true;
}

static int scan_base(Assembler *as, const char **cursor)
{
    const char *after = *cursor;
    if (!word_is(scan_name(&after), "pc"))
        return scan_register(as, cursor);
    *cursor = after;
    return PC;
}

static bool needs_68020(Assembler *as, const char *what)
{
    return asm_error(as, "%s needs a 68020; the Amiga 500 has a 68000", what);
}

/* index: register [.w | .l] [*1] */
static void parse_index(Assembler *as, const char **cursor, int number, Operand *operand)
{
    operand->index = (uint8_t)number;
    unsigned width = scan_width(cursor);
    operand->long_index = width == 4;
    if (width == 1)
        asm_error(as, "an index register is .w or .l");
    if (scan_character(cursor, '*') && parse_constant(as, cursor) != 1)
        needs_68020(as, "a scaled index");
}

static void parse_displacement(Assembler *as, const char **cursor, Operand *operand)
{
    operand->expression = parse_expression(as, cursor);
    if (scan_width(cursor) == 4)
        needs_68020(as, "a 32-bit displacement");
}

/* BASEREG makes a label count from the address that the register holds. */
static void apply_base(Assembler *as, Operand *operand)
{
    if (as->based_registers & 1 << operand->reg && operand->expression.node)
        operand->expression = expression_combine(as, NODE_FROM_BASE, operand->expression, as->bases[operand->reg]);
    else
        operand->small_data = as->small_data && operand->reg == as->near_register;
}

/* indirect: ( [displacement,] base [,index] ) [+]. The cursor is past the bracket. */
static void parse_indirect(Assembler *as, const char **cursor, bool displaced, Operand *operand)
{
    int base = NO_REGISTER;
    bool indexed = false;
    do {
        int number = scan_base(as, cursor);
        if (number >= A0 && base == NO_REGISTER && **cursor != '.') {
            base = number;
        } else if (number != NO_REGISTER && number != PC && !indexed) {
            parse_index(as, cursor, number, operand);
            indexed = true;
        } else if (number == NO_REGISTER && !displaced) {
            parse_displacement(as, cursor, operand);
            displaced = true;
        } else {
            asm_expected(as, number == NO_REGISTER ? "a register" : "`)`", *cursor);
        }
    } while (!as->line_failed && scan_comma(cursor));
    if (!scan_character(cursor, ')'))
        asm_expected(as, "`)`", *cursor);
    if (base == NO_REGISTER)
        needs_68020(as, "an address with no address register or PC");

    operand->reg = base & 7;
    if (base == PC)
        operand->mode = indexed ? MODE_PC_INDEX : MODE_PC_DISPLACEMENT;
    else if (indexed || displaced)
        operand->mode = indexed ? MODE_INDEX : MODE_DISPLACEMENT;
    else
        operand->mode = scan_character(cursor, '+') ? MODE_POSTINCREMENT : MODE_INDIRECT;
    if (base != PC && displaced)
        apply_base(as, operand);
}

/* Whether the bracket at the cursor holds registers, and is not the start of an expression. */
static bool opens_indirect(Assembler *as, const char *at)
{
    if (!scan_character(&at, '('))
        return false;
    if (scan_base(as, &at) != NO_REGISTER)
        return true;
    for (unsigned depth = 1; depth > 0 && !ends_field(at); at++) {
        const char *closing = is_quote(*at) ? strchr(at + 1, *at) : NULL;
        if (*at == ',' && depth == 1)
            return true;
        depth += *at == '(' ? 1 : *at == ')' ? -1U : 0;
        at = closing ? closing : at;
    }
    return false;
}

static bool is_memory_indirect(Assembler *as, const char *at)
{
    if (at[0] != '(' || at[1] != '[')
        return false;
    at += 2;
    return scan_base(as, &at) != NO_REGISTER || at[strcspn(at, ",]")] == ',';
}

static bool scan_special(const char **cursor, Expectation expectation, Operand *operand)
{
    static const struct {
        const char *name;
        uint16_t code;
    } controls[] = {{"sfc", 0x000},  {"dfc", 0x001},  {"cacr", 0x002}, {"tc", 0x003},    {"itt0", 0x004},
                    {"itt1", 0x005}, {"dtt0", 0x006}, {"dtt1", 0x007}, {"buscr", 0x008}, {"usp", 0x800},
                    {"vbr", 0x801},  {"caar", 0x802}, {"msp", 0x803},  {"isp", 0x804},   {"mmusr", 0x805},
                    {"urp", 0x806},  {"srp", 0x807},  {"pcr", 0x808}};
    const char *after = *cursor;
    Word name = scan_name(&after);
    if (name.length < 2 || (*after != ',' && !ends_field(after)))
        return false;
    for (size_t i = 0; expectation == EXPECT_CONTROL_REGISTER && i < G_N_ELEMENTS(controls); i++)
        if (word_is(name, controls[i].name))
            *operand = (Operand){.mode = MODE_CONTROL_REGISTER, .expression = constant(controls[i].code)};
    if (operand->mode == MODE_NONE && name.length <= 3)
        operand->mode = word_is(name, "sr")    ? MODE_SR
                        : word_is(name, "ccr") ? MODE_CCR
                        : word_is(name, "usp") ? MODE_USP
                                               : MODE_NONE;
    if (operand->mode != MODE_NONE)
        *cursor = after;
    return operand->mode != MODE_NONE;
}

static bool scan_predecrement(Assembler *as, const char **cursor, Operand *operand)
{
    const char *at = *cursor;
    int number = scan_character(&at, '-') && scan_character(&at, '(') ? scan_register(as, &at) : NO_REGISTER;
    if (number < A0 || !scan_character(&at, ')'))
        return false;
    *operand = (Operand){.mode = MODE_PREDECREMENT, .reg = number & 7};
    *cursor = at;
    return true;
}

/* address: indirect | expression [.w | .l] [indirect] */
static void parse_address(Assembler *as, const char **cursor, Operand *operand)
{
    if (is_memory_indirect(as, *cursor)) {
        needs_68020(as, "memory-indirect addressing");
        return;
    }
    bool displaced = !opens_indirect(as, *cursor);
    unsigned width = 0;
    if (displaced) {
        operand->expression = parse_expression(as, cursor);
        width = scan_width(cursor);
    }
    if (scan_character(cursor, '(')) {
        if (width == 4)
            needs_68020(as, "a 32-bit displacement");
        parse_indirect(as, cursor, displaced, operand);
        return;
    }
    if (width == 1)
        asm_error(as, "an address is .w or .l");
    operand->mode = width == 2 ? MODE_ABSOLUTE_SHORT : MODE_ABSOLUTE_LONG;
    operand->as_written = width > 0;
}

Operand parse_operand(Assembler *as, const char **cursor, Expectation expectation)
{
    Operand operand = {.mode = MODE_NONE};
    uint16_t mask;
    if (scan_character(cursor, '#'))
        return (Operand){.mode = MODE_IMMEDIATE, .expression = parse_expression(as, cursor)};
    if (expectation == EXPECT_REGISTER_LIST && scan_register_list(as, cursor, &mask))
        return (Operand){.mode = MODE_REGISTER_LIST, .expression = constant(mask)};
    int number = scan_register(as, cursor);
    if (number != NO_REGISTER && (**cursor == '/' || **cursor == '-'))
        asm_error(as, "only movem takes a list of registers");
    if (number != NO_REGISTER)
        return (Operand){.mode = number < A0 ? MODE_DATA_REGISTER : MODE_ADDRESS_REGISTER, .reg = number & 7};
    if (!scan_predecrement(as, cursor, &operand) && !scan_special(cursor, expectation, &operand))
        parse_address(as, cursor, &operand);
    return operand;
}

const char *mode_description(Mode mode)
{
    static const char *const descriptions[] = {"a data register",
                                               "an address register",
                                               "(An)",
                                               "(An)+",
                                               "-(An)",
                                               "d(An)",
                                               "d(An,Xn)",
                                               "an absolute address",
                                               "an absolute address",
                                               "d(PC)",
                                               "d(PC,Xn)",
                                               "an immediate value",
                                               "a register list",
                                               "CCR",
                                               "SR",
                                               "USP",
                                               "a control register",
                                               "nothing"};
    return descriptions[mode];
}
