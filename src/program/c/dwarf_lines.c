#include "program/c/dwarf_lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <string.h>

enum { MAX_DEPTH = 256, MAX_MARKED_WORDS = 1 << 28 };

/* A function, or one place where one is inlined. */
typedef struct {
    const char *function;
    const SourceLine *call;
} Scope;

typedef struct {
    Placement place;
    const Scope **scopes; /* the innermost for each word, or NULL if there are none */
} Area;

typedef struct {
    GArray *areas; /* by rising address */
    SourceCache *sources;
    Arena *arena;
    GHashTable *opened;      /* libdw's pointer to a file's name -> Source */
    GHashTable *definitions; /* address -> the SourceLine that defines what is there */
    Dwarf_Files *files;      /* of the unit being read */
    uint64_t marked_words;
} Reader;

static int compare_areas(const void *left, const void *right)
{
    uint32_t a = ((const Area *)left)->place.address, b = ((const Area *)right)->place.address;
    return (a > b) - (a < b);
}

static int compare_to_area(const void *address, const void *area)
{
    const Placement *place = &((const Area *)area)->place;
    Dwarf_Addr wanted = *(const Dwarf_Addr *)address;
    return wanted < place->address ? -1 : wanted - place->address >= place->section->size;
}

static Area *area_at(const Reader *reader, Dwarf_Addr address)
{
    return bsearch(&address, reader->areas->data, reader->areas->len, sizeof(Area), compare_to_area);
}

static SourceLine *new_line(Reader *reader, const char *file, Dwarf_Word number)
{
    if (!file || number == 0 || number > UINT_MAX)
        return NULL;
    const Source *source = g_hash_table_lookup(reader->opened, file);
    if (!source) {
        source = source_cache_open(reader->sources, file);
        g_hash_table_insert(reader->opened, (void *)file, (void *)source);
    }
    return source_cache_line(reader->sources, source, (unsigned)number);
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &number) == 0 ? number : 0;
}

static SourceLine *line_of(Reader *reader, Dwarf_Die *die, unsigned file, unsigned line)
{
    return new_line(reader, dwarf_filesrc(reader->files, number_of(die, file), NULL, NULL), number_of(die, line));
}

static void define(Reader *reader, Dwarf_Die *die, Dwarf_Addr address, LineKind kind)
{
    SourceLine *line = area_at(reader, address) ? line_of(reader, die, DW_AT_decl_file, DW_AT_decl_line) : NULL;
    if (!line)
        return;
    line->kind = kind;
    g_hash_table_insert(reader->definitions, GUINT_TO_POINTER(address), line);
}

static void read_variable(Reader *reader, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_getlocation(dwarf_attr(die, DW_AT_location, &attribute), &operations, &count) == 0 && count == 1 &&
        operations->atom == DW_OP_addr)
        define(reader, die, operations->number, LINE_DATA);
}

static void mark(Reader *reader, Dwarf_Addr start, Dwarf_Addr end, const Scope *scope)
{
    Area *area = area_at(reader, start);
    if (!area || end <= start)
        return;
    uint32_t size = area->place.section->size;
    if (!area->scopes)
        area->scopes = g_new0(const Scope *, size / 2 + 1);
    end = MIN(end - area->place.address, size);
    for (Dwarf_Addr at = start - area->place.address; at < end && reader->marked_words++ < MAX_MARKED_WORDS; at += 2)
        area->scopes[at / 2] = scope;
}

static const Scope *read_function(Reader *reader, Dwarf_Die *die, const Scope *outer)
{
    const char *name = dwarf_diename(die);
    Scope *scope = arena_alloc(reader->arena, sizeof *scope);
    scope->function = name ? arena_text(reader->arena, name, strlen(name)) : NULL;
    bool is_inlined = dwarf_tag(die) == DW_TAG_inlined_subroutine;
    SourceLine *call = is_inlined && outer ? line_of(reader, die, DW_AT_call_file, DW_AT_call_line) : NULL;
    if (call) {
        call->function = outer->function;
        call->caller = outer->call;
    }
    /* gcc splits a function in two, and may then inline the one half into the other. */
    scope->call = call && g_strcmp0(outer->function, name) == 0 ? outer->call : call;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
        mark(reader, start, end, scope);
        if (!is_inlined)
            define(reader, die, start, LINE_OTHER);
    }
    return scope;
}

/* An inner scope comes after its outer one, and so is marked over it. */
static void read_children(Reader *reader, Dwarf_Die *parent, const Scope *scope, unsigned depth)
{
    Dwarf_Die die;
    for (int end = depth < MAX_DEPTH ? dwarf_child(parent, &die) : 1; !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable)
            read_variable(reader, &die);
        else if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
            read_children(reader, &die, read_function(reader, &die, scope), depth + 1);
        else if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace)
            read_children(reader, &die, scope, depth + 1);
    }
}

/* A row of the line table lasts until the next. */
static void read_row(Reader *reader, Dwarf_Line *row, Dwarf_Line *next)
{
    Dwarf_Addr start, end;
    bool is_end;
    int number;
    if (dwarf_lineaddr(row, &start) || dwarf_lineaddr(next, &end) || dwarf_lineendsequence(row, &is_end) ||
        dwarf_lineno(row, &number) || is_end || end <= start)
        return;
    const Area *area = area_at(reader, start);
    SourceLine *line = area ? new_line(reader, dwarf_linesrc(row, NULL, NULL), (Dwarf_Word)number) : NULL;
    if (!line)
        return;
    line->offset = (uint32_t)(start - area->place.address);
    line->size = (uint32_t)MIN(end - start, area->place.section->size - line->offset);
    const Scope *scope = area->scopes ? area->scopes[line->offset / 2] : NULL;
    if (scope) {
        line->function = scope->function;
        line->caller = scope->call;
    }
    g_ptr_array_add(area->place.section->lines, line);
}

static void read_unit(Reader *reader, Dwarf_Die *unit)
{
    Dwarf_Lines *rows;
    size_t count;
    if (dwarf_getsrcfiles(unit, &reader->files, NULL) != 0)
        return;
    read_children(reader, unit, NULL, 0);
    if (dwarf_getsrclines(unit, &rows, &count) == 0)
        for (size_t i = 1; i < count; i++)
            read_row(reader, dwarf_onesrcline(rows, i - 1), dwarf_onesrcline(rows, i));
}

/* A variable's bytes belong to the line that defines it. */
static void place_symbols(const Reader *reader, Object *object, const GArray *placements)
{
    for (unsigned i = 0; i < object->symbols->len; i++) {
        ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->section < 0)
            continue;
        const Placement *place = &g_array_index(placements, Placement, symbol->section);
        SourceLine *line = g_hash_table_lookup(reader->definitions, GUINT_TO_POINTER(place->address + symbol->value));
        symbol->line = line;
        if (line && line->kind == LINE_DATA && line->size == 0 && symbol->value < place->section->size) {
            line->offset = symbol->value;
            line->size = place->section->size - symbol->value;
            g_ptr_array_add(place->section->lines, line);
        }
    }
}

static int compare_lines(const void *left, const void *right)
{
    uint32_t a = (*(SourceLine *const *)left)->offset, b = (*(SourceLine *const *)right)->offset;
    return (a > b) - (a < b);
}

/* Ends each line where the next begins, and makes one of neighbours that differ only in their column. */
static void tidy_lines(GPtrArray *lines)
{
    g_ptr_array_sort(lines, compare_lines);
    unsigned kept = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        SourceLine *line = lines->pdata[i], *last = kept ? lines->pdata[kept - 1] : NULL;
        if (i + 1 < lines->len)
            line->size = MIN(line->size, ((SourceLine *)lines->pdata[i + 1])->offset - line->offset);
        if (last && last->file == line->file && last->number == line->number && last->caller == line->caller &&
            last->function == line->function && last->offset + last->size == line->offset)
            last->size += line->size;
        else if (line->size > 0)
            lines->pdata[kept++] = line;
    }
    g_ptr_array_set_size(lines, (int)kept);
}

static void place_fixups(const Section *section)
{
    for (unsigned i = 0; i < section->fixups->len; i++) {
        Fixup *fixup = &g_array_index(section->fixups, Fixup, i);
        fixup->line = section_line_at(section, fixup->at);
    }
}

void dwarf_lines_read(Elf *elf, Object *object, const GArray *placements, SourceCache *sources, Arena *arena)
{
    Dwarf *dwarf = placements->len ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    if (!dwarf)
        return;
    /* libdw would open whatever file the link names, inside the project or not. */
    const char *link;
    const void *build_id;
    if (dwelf_dwarf_gnu_debugaltlink(dwarf, &link, &build_id) != 0) {
        dwarf_end(dwarf);
        return;
    }
    g_autoptr(GArray) areas = g_array_new(false, false, sizeof(Area));
    for (unsigned i = 0; i < placements->len; i++)
        g_array_append_val(areas, ((Area){.place = g_array_index(placements, Placement, i)}));
    g_array_sort(areas, compare_areas);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL);
    Reader reader = {.areas = areas, .sources = sources, .arena = arena, .opened = opened, .definitions = definitions};

    Dwarf_Die unit;
    size_t header_size;
    for (Dwarf_Off at = 0, next; dwarf_nextcu(dwarf, at, &next, &header_size, NULL, NULL, NULL) == 0; at = next)
        if (dwarf_offdie(dwarf, at + header_size, &unit))
            read_unit(&reader, &unit);
    place_symbols(&reader, object, placements);
    for (unsigned i = 0; i < areas->len; i++) {
        const Area *area = &g_array_index(areas, Area, i);
        tidy_lines(area->place.section->lines);
        place_fixups(area->place.section);
        g_free((void *)area->scopes);
    }
    dwarf_end(dwarf);
}
