#include "link/link.h"

#include "base/big_endian.h"

#include <string.h>

enum { NOP_OPCODE = 0x4E71, SMALL_DATA_BIAS = 0x7FFE, NO_PIECE = -1 };

/* One object's section. */
typedef struct {
    const Object *object;
    Section *section;
    unsigned first_of_object; /* the index of the piece that is its object's first section */
    unsigned leader;          /* an earlier piece that it is joined to, or itself */
    unsigned output;
    uint32_t offset; /* in the output section */
} Piece;

/* What a symbol or a fixup refers to. */
typedef struct {
    int piece; /* NO_PIECE for a number */
    uint32_t value;
    const ObjectSymbol *symbol;
    const Object *object;
} Definition;

typedef struct {
    GArray *pieces;
    GHashTable *globals; /* name -> Definition */
    GHashTable *missed;  /* names reported as undefined */
    Object *common;      /* has a section for the common symbols */
    Object *output;
    int small_data; /* a piece of it */
    LineErrors *errors;
    bool failed;
} Linker;

G_GNUC_PRINTF(4, 5)
static void report(Linker *linker, const Object *object, const SourceLine *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    line_errors_add(linker->errors, line ? line : &(SourceLine){.file = object->path}, message);
    linker->failed = true;
}

static Piece *piece_at(const Linker *linker, unsigned index)
{
    return &g_array_index(linker->pieces, Piece, index);
}

static unsigned leader_of(const Linker *linker, unsigned index)
{
    for (Piece *piece; (piece = piece_at(linker, index))->leader != index;)
        index = piece->leader = piece_at(linker, piece->leader)->leader;
    return index;
}

static void join(Linker *linker, unsigned one, unsigned other)
{
    one = leader_of(linker, one);
    other = leader_of(linker, other);
    piece_at(linker, MAX(one, other))->leader = MIN(one, other);
}

static Definition definition_of(const Object *object, unsigned first_piece, const ObjectSymbol *symbol)
{
    return (Definition){symbol->section >= 0 ? (int)first_piece + symbol->section : NO_PIECE, symbol->value, symbol,
                        object};
}

static void add_global(Linker *linker, Definition definition)
{
    const ObjectSymbol *symbol = definition.symbol;
    const Definition *rival = g_hash_table_lookup(linker->globals, symbol->name);
    bool is_same_number =
        rival && rival->piece == NO_PIECE && definition.piece == NO_PIECE && rival->value == definition.value;
    if (!rival || (rival->symbol->binding == BINDING_WEAK && symbol->binding == BINDING_GLOBAL))
        g_hash_table_insert(linker->globals, (void *)symbol->name, g_memdup2(&definition, sizeof definition));
    else if (symbol->binding == BINDING_GLOBAL && !is_same_number)
        report(linker, definition.object, symbol->line, "%s is also defined and exported by %s", symbol->name,
               rival->object->path);
}

static void add_object(Linker *linker, const Object *object, GHashTable *names)
{
    unsigned first = linker->pieces->len;
    for (unsigned i = 0; i < object->sections->len; i++) {
        Section *section = object->sections->pdata[i];
        Piece piece = {.object = object, .section = section, .first_of_object = first, .leader = first + i};
        char *key = g_strdup_printf("%d %d %s", section->kind, section->memory, section->name ? section->name : "");
        void *namesake;
        if (g_hash_table_lookup_extended(names, key, NULL, &namesake))
            piece.leader = GPOINTER_TO_UINT(namesake);
        g_hash_table_insert(names, key, GUINT_TO_POINTER(piece.leader));
        g_array_append_val(linker->pieces, piece);
    }
    for (unsigned i = 0; i < object->symbols->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->section != SECTION_UNDEFINED &&
            (symbol->binding == BINDING_GLOBAL || symbol->binding == BINDING_WEAK))
            add_global(linker, definition_of(object, first, symbol));
    }
}

/* A common symbol that no object defines gets the largest size that any asks for. */
static void allot_commons(Linker *linker, const GPtrArray *objects)
{
    GArray *commons = linker->common->symbols;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < objects->len; i++) {
        const GArray *symbols = ((const Object *)objects->pdata[i])->symbols;
        for (unsigned k = 0; k < symbols->len; k++) {
            const ObjectSymbol *symbol = &g_array_index(symbols, ObjectSymbol, k);
            if (symbol->binding != BINDING_COMMON || g_hash_table_contains(linker->globals, symbol->name))
                continue;
            if (!g_hash_table_contains(places, symbol->name)) {
                g_hash_table_insert(places, (void *)symbol->name, GUINT_TO_POINTER(commons->len));
                g_array_append_val(commons, *symbol);
            }
            ObjectSymbol *common =
                &g_array_index(commons, ObjectSymbol, GPOINTER_TO_UINT(g_hash_table_lookup(places, symbol->name)));
            common->value = MAX(common->value, symbol->value);
        }
    }
    Section *section = commons->len > 0 ? object_add_section(linker->common, "COMMON", HUNK_BSS, MEMORY_ANY) : NULL;
    for (unsigned i = 0; section && i < commons->len; i++) {
        ObjectSymbol *common = &g_array_index(commons, ObjectSymbol, i);
        uint64_t end = section->size + ((common->value + 3ULL) & ~3ULL);
        *common = (ObjectSymbol){common->name, BINDING_GLOBAL, 0, section->size, false, common->line};
        section->size = (uint32_t)MIN(end, 2 * MAX_PROGRAM_BYTES);
    }
}

/* Returns false if the target is not defined. */
static bool resolve(const Linker *linker, const Piece *piece, const Fixup *fixup, Definition *target)
{
    *target = (Definition){.piece = (int)(piece->first_of_object + fixup->target), .object = piece->object};
    if (!fixup->to_symbol)
        return true;
    const ObjectSymbol *symbol = &g_array_index(piece->object->symbols, ObjectSymbol, fixup->target);
    const Definition *global =
        symbol->binding == BINDING_PRIVATE ? NULL : g_hash_table_lookup(linker->globals, symbol->name);
    *target = global ? *global : definition_of(piece->object, piece->first_of_object, symbol);
    if (!global && linker->small_data != NO_PIECE && g_str_equal(symbol->name, SMALL_DATA_BASE)) {
        *target = (Definition){.piece = (int)leader_of(linker, (unsigned)linker->small_data), .value = SMALL_DATA_BIAS};
        return true;
    }
    return global || symbol->section != SECTION_UNDEFINED || symbol->binding == BINDING_WEAK;
}

static void join_by_references(Linker *linker, unsigned index)
{
    const Piece *piece = piece_at(linker, index);
    for (unsigned i = 0; i < piece->section->fixups->len; i++) {
        const Fixup *fixup = &g_array_index(piece->section->fixups, Fixup, i);
        Definition target;
        if (fixup->kind == FIXUP_ABSOLUTE || !resolve(linker, piece, fixup, &target) || target.piece == NO_PIECE)
            continue;
        if (fixup->kind == FIXUP_BASE_RELATIVE && linker->small_data == NO_PIECE)
            linker->small_data = target.piece;
        if (fixup->kind == FIXUP_BASE_RELATIVE)
            join(linker, (unsigned)linker->small_data, (unsigned)target.piece);
        else if (target.object != piece->object)
            join(linker, index, (unsigned)target.piece);
    }
}

static void pad(Section *section, uint32_t size)
{
    unsigned stored = section->bytes->len;
    g_byte_array_set_size(section->bytes, size);
    if (size > stored)
        memset(section->bytes->data + stored, 0, size - stored);
}

static void place(Linker *linker, unsigned index)
{
    Piece *piece = piece_at(linker, index);
    Section *section = piece->section;
    unsigned leader = leader_of(linker, index);
    piece->output = leader == index ? linker->output->sections->len : piece_at(linker, leader)->output;
    if (leader == index)
        object_add_section(linker->output, section->name, section->kind, section->memory)->declaration =
            section->declaration;
    Section *output = linker->output->sections->pdata[piece->output];
    output->kind = MIN(output->kind, section->kind);
    if (output->memory == MEMORY_ANY || section->memory == MEMORY_CHIP)
        output->memory = section->memory;
    if (section->alignment >= MAX_SECTION_ALIGNMENT)
        output->size += -output->size % MAX_SECTION_ALIGNMENT;
    piece->offset = output->size;
    output->size += (section->size + 3) & ~3U;
    if (output->kind != HUNK_BSS) {
        /* Kickstart 1.3 does not clear what the file leaves out, so all of it is stored. */
        pad(output, piece->offset);
        g_byte_array_append(output->bytes, section->bytes->data, section->bytes->len);
        pad(output, output->size);
    }
    if (section->kind == HUNK_CODE && section->size % 4 == 2)
        big_endian_put(output->bytes->data + output->size - 2, 2, NOP_OPCODE);
    section_move_lines(section, piece->offset);
    g_ptr_array_extend(output->lines, section->lines, NULL, NULL);
    g_ptr_array_extend(output->annotations, section->annotations, NULL, NULL);
}

static void store(Linker *linker, const Piece *piece, const Fixup *fixup, int32_t value)
{
    int64_t half = INT64_C(1) << (8 * fixup->width - 1);
    if (value < -half || value >= (fixup->kind == FIXUP_ABSOLUTE ? 2 * half : half))
        report(linker, piece->object, fixup->line, "once linked, the %s is %d, which does not fit in %u bits",
               fixup->kind == FIXUP_ABSOLUTE ? "value" : "distance", value, 8U * fixup->width);
    else if (value == 0 && fixup->is_short_branch)
        report(linker, piece->object, fixup->line,
               "once linked, this short branch goes to the next instruction, which it cannot; write .w");
    const Section *output = linker->output->sections->pdata[piece->output];
    big_endian_put(output->bytes->data + piece->offset + fixup->at, fixup->width, (uint32_t)value);
}

static void apply(Linker *linker, const Piece *piece, const Fixup *fixup)
{
    Definition target;
    if (!resolve(linker, piece, fixup, &target)) {
        if (g_hash_table_add(linker->missed, (void *)target.symbol->name))
            report(linker, piece->object, fixup->line, "%s is not defined", target.symbol->name);
        return;
    }
    const Piece *home = target.piece == NO_PIECE ? NULL : piece_at(linker, (unsigned)target.piece);
    uint32_t value = target.value + (uint32_t)fixup->addend + (home ? home->offset : 0), at = piece->offset + fixup->at;
    if (fixup->kind == FIXUP_PC_RELATIVE && (!home || home->output != piece->output)) {
        report(linker, piece->object, fixup->line,
               "a branch or a PC-relative address cannot reach another section; use jmp, jsr or an absolute address");
    } else if (fixup->kind == FIXUP_PC_RELATIVE) {
        store(linker, piece, fixup, (int32_t)(value - at));
    } else if (!home || fixup->kind == FIXUP_BASE_RELATIVE) {
        store(linker, piece, fixup, (int32_t)(value - (home ? SMALL_DATA_BIAS : 0)));
    } else if (fixup->width != 4) {
        report(linker, piece->object, fixup->line, "an address needs 32 bits, and there is room for %u here",
               8U * fixup->width);
    } else {
        Fixup kept = {.at = at, .width = 4, .target = home->output, .addend = (int32_t)value, .line = fixup->line};
        g_array_append_val(((Section *)linker->output->sections->pdata[piece->output])->fixups, kept);
    }
}

/* The piece is its object's first. */
static void move_symbols(Linker *linker, const Piece *first)
{
    for (unsigned i = 0; i < first->object->symbols->len; i++) {
        ObjectSymbol symbol = g_array_index(first->object->symbols, ObjectSymbol, i);
        if (symbol.section < 0)
            continue;
        symbol.value += first[symbol.section].offset;
        symbol.section = (int32_t)first[symbol.section].output;
        g_array_append_val(linker->output->symbols, symbol);
    }
}

static bool fits_in_memory(Linker *linker)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < linker->pieces->len; i++) {
        const Piece *piece = piece_at(linker, i);
        if ((total += piece->section->size) > MAX_PROGRAM_BYTES) {
            report(linker, piece->object, piece->section->declaration,
                   "the program is larger than the %d MiB that a 68000 can address", MAX_PROGRAM_BYTES >> 20);
            return false;
        }
    }
    return true;
}

static void link_pieces(Linker *linker)
{
    unsigned count = linker->pieces->len;
    for (unsigned i = 0; i < count; i++)
        join_by_references(linker, i);
    for (unsigned i = 0; i < count; i++)
        place(linker, i);
    for (unsigned i = 0; i < count; i++) {
        const Piece *piece = piece_at(linker, i);
        for (unsigned k = 0; k < piece->section->fixups->len; k++)
            apply(linker, piece, &g_array_index(piece->section->fixups, Fixup, k));
        if (piece->first_of_object == i)
            move_symbols(linker, piece);
    }
}

Object *link_objects(const GPtrArray *objects, LineErrors *errors)
{
    const char *path = ((const Object *)objects->pdata[0])->path;
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
    g_autoptr(GHashTable) globals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) missed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Object) common = object_new(path);
    g_autoptr(Object) output = object_new(path);
    Linker linker = {pieces, globals, missed, common, output, NO_PIECE, errors, false};
    for (unsigned i = 0; i < objects->len; i++)
        add_object(&linker, objects->pdata[i], names);
    allot_commons(&linker, objects);
    add_object(&linker, common, names);
    if (fits_in_memory(&linker))
        link_pieces(&linker);
    return linker.failed ? NULL : g_steal_pointer(&output);
}
