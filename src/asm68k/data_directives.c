/* The directives that make bytes. */
#include "asm68k/directives.h"
#include "asm68k/emit.h"
#include "asm68k/input.h"
#include "asm68k/segments.h"
#include "base/big_endian.h"

#include <math.h>
#include <string.h>

enum { NOP_OPCODE = 0x4E71, DOUBLE_BYTES = 8, EXTENDED_BYTES = 12 };

/* Returns the width of the elements, which is `variant` unless that is 0. */
static unsigned begin_data(Assembler *as, Statement *statement, LineKind kind)
{
    unsigned width = statement->variant ? (unsigned)statement->variant : statement_width(as, &statement->fields);
    if (width > 1 && as->dialect & ALIGN_DATA)
        segment_make_even(as);
    statement_place_label(as, &statement->fields);
    this_line(as)->kind = kind;
    return width;
}

/* IEEE single or double precision, or the 68881's 96 bits. */
static void add_real(Assembler *as, unsigned width, double real)
{
    enum { EXTENDED_BIAS = 16382, SIGN = 0x8000 };
    union {
        float single;
        uint32_t single_bits;
        double real;
        uint64_t real_bits;
    } number = {.real = real};
    uint8_t bytes[EXTENDED_BYTES] = {0};
    if (width == EXTENDED_BYTES && real != 0 && isfinite(real)) {
        int exponent;
        big_endian_put(bytes + 4, 8, (uint64_t)ldexp(fabs(frexp(real, &exponent)), 64));
        big_endian_put(bytes, 2, (unsigned)(exponent + EXTENDED_BIAS) | (real < 0 ? SIGN : 0));
    } else if (width == DOUBLE_BYTES) {
        big_endian_put(bytes, width, number.real_bits);
    } else if (width == sizeof(float)) {
        number.single = (float)real;
        big_endian_put(bytes, width, number.single_bits);
    }
    segment_add_bytes(as, bytes, width);
}

static void add_integer(Assembler *as, unsigned width, uint64_t bits)
{
    uint8_t bytes[sizeof bits];
    big_endian_put(bytes, width, bits);
    segment_add_bytes(as, bytes, width);
}

static void add_value(Assembler *as, unsigned width, Expression value)
{
    Slot slot = {.what = "value", .width = (uint8_t)width, .checked = width < 4 && !(as->dialect & NO_RANGE_CHECK)};
    if (value.node)
        segment_add_quantity(as, ITEM_VALUE, width, (Quantity){.value = value});
    else
        add_integer(as, width, (uint64_t)(int32_t)slot_fill(as, &slot, (Value){.number = value.number}));
}

static bool ends_element(const char *at)
{
    return *at == ',' || ends_field(at);
}

/* A string stands for its bytes, unless it is one character in an expression. */
static bool add_string(Assembler *as, const char **cursor)
{
    const char *after = *cursor;
    g_string_truncate(as->bytes, 0);
    if (!scan_string(&after, as->dialect & STRING_ESCAPES, as->bytes))
        asm_warning(as, "the string has no closing quote");
    if (as->bytes->len == 1 && !ends_element(after))
        return false;
    segment_add_bytes(as, as->bytes->str, as->bytes->len);
    /* In vasm, a space after a longer string does not end the list. */
    *cursor = as->bytes->len != 1 && *skip_spaces(after) == ',' ? skip_spaces(after) : after;
    return true;
}

static void add_element(Assembler *as, const char **cursor, unsigned width, bool as_real)
{
    const char *after = *cursor;
    uint64_t number;
    if (width == 1 && is_quote(**cursor) && add_string(as, cursor))
        return;
    if (width == sizeof number && !as_real && scan_number(&after, &number) && ends_element(after)) {
        add_integer(as, width, number);
        *cursor = after;
        return;
    }
    Expression value = parse_expression(as, cursor);
    if (expression_is_real(value) && width >= sizeof(float))
        add_real(as, width, expression_real(value));
    else if (as_real)
        add_real(as, width, value_number(as, evaluate(as, value)));
    else
        add_value(as, width, value);
}

/* Like vasm, it passes over text that is stuck to an element. */
static bool next_element(Assembler *as, const char **cursor)
{
    if (!ends_element(*cursor)) {
        asm_end_operands(as, *cursor);
        *cursor += strcspn(*cursor, ", \t;");
    } else if (**cursor != ',' && *skip_spaces(*cursor) == ',') {
        asm_end_operands(as, skip_spaces(*cursor));
    }
    return !as->line_failed && scan_comma(cursor);
}

static void follow_dc(Assembler *as, Statement *statement)
{
    unsigned width = begin_data(as, statement, LINE_DATA);
    Word size = statement->fields.size;
    bool as_real = width >= sizeof(float) && (word_is(size, "s") || word_is(size, "d") || width == EXTENDED_BYTES);
    if (width == EXTENDED_BYTES && word_is(size, "p"))
        asm_error(as, "packed decimal needs a floating-point unit; the Amiga 500 has a 68000");
    do
        add_element(as, &statement->cursor, width, as_real);
    while (next_element(as, &statement->cursor));
}

static void follow_dr(Assembler *as, Statement *statement)
{
    unsigned width = begin_data(as, statement, LINE_DATA);
    if (width > sizeof(uint32_t)) {
        asm_error(as, "dr makes bytes, words or long words");
        return;
    }
    do {
        Expression target = parse_expression(as, &statement->cursor);
        add_value(as, width, expression_combine(as, NODE_SUBTRACT, target, segment_here(as)));
    } while (next_element(as, &statement->cursor));
}

static void add_block(Assembler *as, Statement *statement, LineKind kind)
{
    unsigned width = begin_data(as, statement, kind);
    Quantity block = {.count = parse_expression(as, &statement->cursor)};
    if (kind == LINE_DATA && scan_comma(&statement->cursor))
        block.value = parse_expression(as, &statement->cursor);
    if (kind == LINE_DATA && width > 4 && (block.value.node || block.value.number))
        asm_error(as, "a block of elements wider than a long word can only be filled with 0");
    if (!block.value.node && block.value.number == 0)
        this_line(as)->kind = LINE_FILL;
    asm_end_operands(as, statement->cursor);
    segment_add_quantity(as, ITEM_BLOCK, width, block);
}

static void follow_ds(Assembler *as, Statement *statement)
{
    add_block(as, statement, LINE_FILL);
}

static void follow_dcb(Assembler *as, Statement *statement)
{
    add_block(as, statement, LINE_DATA);
}

/* Pads to a multiple, places the label, and pads `beyond` bytes more. */
static void align(Assembler *as, const Statement *statement, int32_t multiple, int32_t beyond, bool with_nops)
{
    if (multiple < 0 || multiple > MAX_PROGRAM_BYTES || beyond < 0) {
        asm_error(as, "the alignment is out of range");
        return;
    }
    Expression filler = constant(with_nops ? NOP_OPCODE : 0);
    this_line(as)->kind = LINE_FILL;
    /* vasm aligns a label on the line with zeros. */
    Expression padding = statement->fields.label.length > 0 ? constant(0) : filler;
    segment_add_quantity(as, ITEM_ALIGN, 2, (Quantity){.count = constant(MAX(multiple, 1)), .value = padding});
    statement_place_label(as, &statement->fields);
    if (beyond % 2 == 1)
        segment_add_quantity(as, ITEM_BLOCK, 1, (Quantity){.count = constant(beyond)});
    else if (beyond > 0)
        segment_add_quantity(as, ITEM_BLOCK, 2, (Quantity){.count = constant(beyond / 2), .value = filler});
}

static void follow_even(Assembler *as, Statement *statement)
{
    align(as, statement, 2, statement->variant, false);
}

static void follow_align(Assembler *as, Statement *statement)
{
    enum { MAX_BITS = 24 };
    int32_t bits = parse_constant(as, &statement->cursor);
    align(as, statement, bits >= 0 && bits <= MAX_BITS ? 1 << bits : -1, 0, false);
}

static void follow_cnop(Assembler *as, Statement *statement)
{
    int32_t beyond = parse_constant(as, &statement->cursor);
    if (!scan_comma(&statement->cursor))
        asm_expected(as, "a comma and the alignment", statement->cursor);
    int32_t multiple = parse_constant(as, &statement->cursor);
    bool with_nops = segment_current(as)->kind == HUNK_CODE && !(as->dialect & MODE_DEVPAC) && multiple > 3;
    align(as, statement, multiple, beyond, with_nops);
}

static void follow_rorg(Assembler *as, Statement *statement)
{
    Quantity advance = {.count = constant(parse_constant(as, &statement->cursor))};
    if (scan_comma(&statement->cursor))
        advance.value = parse_expression(as, &statement->cursor);
    this_line(as)->kind = LINE_FILL;
    segment_add_quantity(as, ITEM_ADVANCE, 1, advance);
}

/* incbin name [, bytes to skip [, most bytes to take]] */
static void follow_incbin(Assembler *as, Statement *statement)
{
    g_autofree char *name = scan_text(&statement->cursor);
    size_t skipped = scan_spaced_comma(&statement->cursor) ? (uint32_t)parse_constant(as, &statement->cursor) : 0;
    size_t most = scan_comma(&statement->cursor) ? (uint32_t)parse_constant(as, &statement->cursor) : 0;
    const SourceFile *file = input_find(as, name);
    size_t size = 0;
    const uint8_t *bytes = file ? g_bytes_get_data(file->contents, &size) : NULL;
    this_line(as)->kind = LINE_DATA;
    if (file && skipped > size)
        asm_error(as, "%s has %zu bytes, fewer than the %zu to skip", file->path, size, skipped);
    else if (bytes)
        segment_add_bytes(as, bytes + skipped, most > 0 ? MIN(most, size - skipped) : size - skipped);
}

static void follow_assert(Assembler *as, Statement *statement)
{
    const char *start = statement->cursor;
    Quantity assertion = {.value = parse_expression(as, &statement->cursor)};
    g_autofree char *message = scan_comma(&statement->cursor) ? scan_text(&statement->cursor)
                                                              : g_strndup(start, (size_t)(statement->cursor - start));
    g_autofree char *whole = g_strconcat("the assertion fails: ", message, NULL);
    assertion.message = arena_string(as->scratch, whole, strlen(whole));
    segment_add_quantity(as, ITEM_ASSERTION, 0, assertion);
}

const Directive data_directives[] = {
    {"dc", follow_dc, TAKES_LABEL, 0},
    {"db", follow_dc, TAKES_LABEL | YIELDS_TO_MACRO, 1},
    {"dw", follow_dc, TAKES_LABEL | YIELDS_TO_MACRO, 2},
    {"dl", follow_dc, TAKES_LABEL | YIELDS_TO_MACRO, 4},
    {"dr", follow_dr, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"ds", follow_ds, TAKES_LABEL, 0},
    {"dx", follow_ds, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"dcb", follow_dcb, TAKES_LABEL, 0},
    {"blk", follow_dcb, TAKES_LABEL, 0},
    {"even", follow_even, TAKES_LABEL, 0},
    {"odd", follow_even, TAKES_LABEL, 1},
    {"align", follow_align, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"cnop", follow_cnop, TAKES_LABEL, 0},
    {"rorg", follow_rorg, 0, 0},
    {"incbin", follow_incbin, 0, 0},
    {"image", follow_incbin, YIELDS_TO_MACRO, 0},
    {"assert", follow_assert, YIELDS_TO_MACRO, 0},
    {0},
};
