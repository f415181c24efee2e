/* The directives that decide where bytes go and how they are addressed. */
#include "asm68k/directives.h"
#include "asm68k/operand.h"
#include "asm68k/segments.h"

#include <string.h>

enum { MEMF_CHIP = 1 << 1, MEMF_FAST = 1 << 2 };

static void leave_section(Assembler *as)
{
    if (as->segment && as->segment->offsets_only)
        as->last_offset = as->segment->offset + as->segment->bias;
    else if (as->segment && as->segment->absolute && !as->segment->from_org)
        segment_add_quantity(as, ITEM_ORIGIN, 0, (Quantity){0});
}

/* A section keeps the memory that any of its lines asks for. */
static void enter_section(Assembler *as, const Statement *statement, const char *name, HunkKind kind, MemoryType memory)
{
    leave_section(as);
    Segment *segment = as->segment = segment_named(as, name, kind);
    if (memory != MEMORY_ANY && segment->memory != MEMORY_ANY && memory != segment->memory)
        asm_error(as, "the section %s cannot be in both chip and fast memory", name);
    if (memory != MEMORY_ANY)
        segment->memory = memory;
    if (!segment->declaration)
        segment->declaration = this_line(as);
    statement_place_label(as, &statement->fields);
}

/* type: (code | text | data | bss) [_c | _f | _p] */
static bool read_type(Word type, HunkKind *kind, MemoryType *memory)
{
    if (type.length > 2 && type.text[type.length - 2] == '_') {
        char letter = g_ascii_tolower(type.text[type.length - 1]);
        *memory = letter == 'c' ? MEMORY_CHIP : letter == 'f' ? MEMORY_FAST : MEMORY_ANY;
        type.length -= strchr("cfp", letter) ? 2 : 0;
    }
    *kind = word_is(type, "bss") ? HUNK_BSS : word_is(type, "data") || word_is(type, "dseg") ? HUNK_DATA : HUNK_CODE;
    return *kind != HUNK_CODE || word_is(type, "code") || word_is(type, "text") || word_is(type, "cseg");
}

/* memory: chip | fast | AllocMem's flags */
static MemoryType parse_memory(Assembler *as, const char **cursor)
{
    const char *after = *cursor;
    Word name = scan_name(&after);
    if (word_is(name, "chip") || word_is(name, "fast") || word_is(name, "public"))
        return word_is(name, "chip") ? MEMORY_CHIP : word_is(name, "fast") ? MEMORY_FAST : MEMORY_ANY;
    int32_t flags = parse_constant(as, cursor);
    return flags & MEMF_CHIP ? MEMORY_CHIP : flags & MEMF_FAST ? MEMORY_FAST : MEMORY_ANY;
}

/* section name [, type [, memory]] */
static void follow_section(Assembler *as, Statement *statement)
{
    const char **cursor = &statement->cursor;
    g_autofree char *name = scan_text(cursor);
    HunkKind kind = HUNK_CODE;
    MemoryType memory = MEMORY_ANY;
    if (scan_spaced_comma(cursor)) {
        const char *start = *cursor;
        if (!read_type(scan_name(cursor), &kind, &memory))
            asm_expected(as, "code, data or bss, perhaps with _c or _f,", start);
        if (scan_spaced_comma(cursor))
            memory = parse_memory(as, cursor);
    }
    enter_section(as, statement, name, kind, memory);
}

/* CODE, DATA_C and their kin. */
static void follow_type(Assembler *as, Statement *statement)
{
    static const char *const kinds[] = {"CODE", "DATA", "BSS"}, *const memories[] = {"", "_C", "_F"};
    HunkKind kind;
    MemoryType memory = MEMORY_ANY;
    read_type(statement->fields.mnemonic, &kind, &memory);
    g_autofree char *name = g_strconcat(kinds[kind], memories[memory], NULL);
    enter_section(as, statement, name, kind, memory);
}

static void set_origin(Assembler *as, int32_t address)
{
    segment_add_quantity(as, ITEM_ORIGIN, 4, (Quantity){.value = constant(address)});
}

/* `org *+n` sets no origin. It skips n bytes. */
static void skip_bytes(Assembler *as, Statement *statement)
{
    statement_place_label(as, &statement->fields);
    this_line(as)->kind = LINE_FILL;
    segment_add_quantity(as, ITEM_BLOCK, 1, (Quantity){.count = parse_expression(as, &statement->cursor)});
}

static void follow_org(Assembler *as, Statement *statement)
{
    if (g_str_has_prefix(statement->cursor, "*+")) {
        statement->cursor += strlen("*+");
        skip_bytes(as, statement);
        return;
    }
    int32_t address = parse_constant(as, &statement->cursor);
    /* In vasm the line's label comes before the origin, unless that follows another. */
    bool follows_origin = as->segment && (as->segment->from_org || as->segment->offsets_only);
    if (!follows_origin)
        statement_place_label(as, &statement->fields);
    if (!as->segment || follows_origin) {
        leave_section(as);
        g_autofree char *name = g_strdup_printf("org %X", (uint32_t)address);
        as->segment = segment_new(as, name, HUNK_CODE);
        as->segment->from_org = true;
        asm_warning(as, "what follows org is assembled for $%X, but an executable is loaded wherever there is room",
                    (uint32_t)address);
    }
    set_origin(as, address);
    if (follows_origin)
        statement_place_label(as, &statement->fields);
}

static void follow_offset(Assembler *as, Statement *statement)
{
    bool resumes = ends_field(statement->cursor);
    int32_t start = resumes ? 0 : parse_constant(as, &statement->cursor);
    leave_section(as);
    as->segment = segment_new(as, "offset", HUNK_BSS);
    as->segment->offsets_only = true;
    set_origin(as, resumes ? (int32_t)as->last_offset : start);
    statement_place_label(as, &statement->fields);
}

static void follow_pushsection(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    g_ptr_array_add(as->pushed_segments, segment_current(as));
}

static void follow_popsection(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    if (as->pushed_segments->len == 0)
        asm_error(as, "popsection has no pushsection above it");
    else
        as->segment = g_ptr_array_steal_index(as->pushed_segments, as->pushed_segments->len - 1);
}

static uint8_t parse_address_register(Assembler *as, const char **cursor)
{
    const char *start = *cursor;
    int number = scan_register(as, cursor);
    return number >= A0 ? (uint8_t)(number - A0) : asm_expected(as, "an address register", start);
}

/* basereg address, An */
static void follow_basereg(Assembler *as, Statement *statement)
{
    Expression base = parse_expression(as, &statement->cursor);
    scan_comma(&statement->cursor);
    uint8_t number = parse_address_register(as, &statement->cursor);
    as->bases[number] = base;
    as->based_registers |= (uint8_t)(1 << number);
}

static void follow_endb(Assembler *as, Statement *statement)
{
    as->based_registers &= (uint8_t) ~(1 << parse_address_register(as, &statement->cursor));
}

/* near [An | code] */
static void follow_near(Assembler *as, Statement *statement)
{
    const char *after = statement->cursor;
    if (word_is(scan_name(&after), "code")) {
        as->small_code = true;
        return;
    }
    as->small_data = true;
    if (!ends_field(statement->cursor))
        as->near_register = parse_address_register(as, &statement->cursor);
}

static void follow_far(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    as->small_data = as->small_code = false;
}

static void follow_initnear(Assembler *as, G_GNUC_UNUSED Statement *statement)
{
    g_autofree char *line = g_strdup_printf(" lea " SMALL_DATA_BASE ",a%u", as->near_register);
    Fields fields = scan_fields(line);
    statement_dispatch(as, &fields);
}

const Directive section_directives[] = {
    {"section", follow_section, TAKES_LABEL, 0},
    {"code", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"code_c", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"code_f", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"cseg", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"text", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"data", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"data_c", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"data_f", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"dseg", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"bss", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"bss_c", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"bss_f", follow_type, TAKES_LABEL | YIELDS_TO_MACRO, 0},
    {"org", follow_org, TAKES_LABEL, 0},
    {"offset", follow_offset, TAKES_LABEL, 0},
    {"pushsection", follow_pushsection, YIELDS_TO_MACRO, 0},
    {"popsection", follow_popsection, YIELDS_TO_MACRO, 0},
    {"basereg", follow_basereg, YIELDS_TO_MACRO, 0},
    {"endb", follow_endb, YIELDS_TO_MACRO, 0},
    {"near", follow_near, KEEPS_SPACES | YIELDS_TO_MACRO, 0},
    {"far", follow_far, YIELDS_TO_MACRO, 0},
    {"initnear", follow_initnear, YIELDS_TO_MACRO, 0},
    {0},
};
