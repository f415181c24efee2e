#include "program/hunk_lines.h"

#include "asm68k/line_kind.h"
#include "base/big_endian.h"
#include "program/hunk_format.h"
#include "program/source_cache.h"

#include <string.h>

enum { MAX_LINES_UP = 64 };

struct HunkLines {
    SourceCache *cache;
    GHashTable *sources; /* by Source.file */
};

HunkLines *hunk_lines_new(Program *program, const char *const *include_folders)
{
    HunkLines *lines = g_new(HunkLines, 1);
    *lines = (HunkLines){source_cache_new(program, include_folders), g_hash_table_new(NULL, NULL)};
    return lines;
}

void hunk_lines_free(HunkLines *lines)
{
    source_cache_free(lines->cache);
    g_hash_table_unref(lines->sources);
    g_free(lines);
}

static const Source *open_source(HunkLines *lines, const char *bytes, size_t length)
{
    g_autofree char *name = g_strndup(bytes, length);
    const Source *source = source_cache_open(lines->cache, name);
    g_hash_table_insert(lines->sources, (void *)source->file, (void *)source);
    return source;
}

static const Source *source_of(const HunkLines *lines, const char *file)
{
    return g_hash_table_lookup(lines->sources, file);
}

static const char *text_of(const Text *text, unsigned number)
{
    return text && number - 1 < text->lines->len ? text->lines->pdata[number - 1] : "";
}

static SourceLine *new_line(HunkLines *lines, const char *file, unsigned number, uint32_t offset)
{
    SourceLine *line = source_cache_line(lines->cache, source_of(lines, file), number);
    line->offset = offset;
    line->kind = line_kind_of(line->text);
    return line;
}

/* HCLN packs a difference in a byte; or a zero byte and a word; or those, both zero, and a long word. */
static bool take_difference(const uint8_t **next, const uint8_t *end, uint32_t *sum)
{
    for (unsigned width = 1; width <= 4 && width <= (size_t)(end - *next); width *= 2) {
        uint32_t difference = big_endian_get(*next, width);
        *next += width;
        *sum += difference;
        if (difference || width == 4)
            return true;
    }
    return false;
}

/* block: base offset, "LINE", file name, { line, offset }
 *      | base offset, "HCLN", file name, count, { line difference, offset difference } */
void hunk_lines_add(HunkLines *lines, Section *section, const uint8_t *block, size_t size)
{
    enum { NAME_AT = 12, NUMBER_MASK = 0xFFFFFF }; /* SAS/C keeps flags in the top byte */
    if (size < NAME_AT)
        return;
    uint32_t base = big_endian_get(block, 4), format = big_endian_get(block + 4, 4);
    uint64_t name_size = 4ULL * big_endian_get(block + 8, 4);
    if ((format != DEBUG_LINE && format != DEBUG_HCLN) || name_size + 4 > size - NAME_AT)
        return;
    const char *file = open_source(lines, (const char *)block + NAME_AT, name_size)->file;
    const uint8_t *next = block + NAME_AT + name_size, *end = block + size;
    if (format == DEBUG_LINE) {
        for (; end - next >= 8; next += 8)
            g_ptr_array_add(section->lines, new_line(lines, file, big_endian_get(next, 4) & NUMBER_MASK,
                                                     base + big_endian_get(next + 4, 4)));
        return;
    }
    uint32_t count = big_endian_get(next, 4), number = 0, offset = base;
    for (next += 4; count > 0 && take_difference(&next, end, &number) && take_difference(&next, end, &offset); count--)
        g_ptr_array_add(section->lines, new_line(lines, file, number, offset));
}

static int compare_lines(const void *left, const void *right)
{
    uint32_t a = (*(SourceLine *const *)left)->offset, b = (*(SourceLine *const *)right)->offset;
    return (a > b) - (a < b);
}

/* Of several lines at one offset, the last made the bytes. */
static void measure_lines(Section *section)
{
    GPtrArray *lines = section->lines;
    g_ptr_array_sort(lines, compare_lines);
    unsigned kept = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        SourceLine *line = lines->pdata[i];
        uint32_t end = i + 1 < lines->len ? ((SourceLine *)lines->pdata[i + 1])->offset : section->size;
        end = MIN(end, section->size);
        if (line->offset >= end || line->number == 0)
            continue;
        line->size = end - line->offset;
        lines->pdata[kept++] = line;
    }
    g_ptr_array_set_size(lines, (int)kept);
}

/* The lines without bytes that stand just above each line with bytes hold the section's declaration and annotations. */
static void read_lines_between(HunkLines *lines, Section *section)
{
    const SourceLine *previous = NULL;
    for (unsigned i = 0; i < section->lines->len; previous = section->lines->pdata[i++]) {
        SourceLine *line = section->lines->pdata[i];
        const Text *text = source_of(lines, line->file)->text;
        bool follows = previous && previous->file == line->file && previous->number < line->number;
        unsigned first = follows ? previous->number + 1 : previous ? line->number : 1;
        if (!text || line->number > text->lines->len)
            continue;
        if (previous && line->number - first > MAX_LINES_UP)
            first = line->number - MAX_LINES_UP;
        for (unsigned number = first; number < line->number; number++) {
            if (strstr(text_of(text, number), ANNOTATION_MARK) && line_kind_of(text_of(text, number)) == LINE_OTHER)
                g_ptr_array_add(section->annotations, new_line(lines, line->file, number, line->offset));
            if (!previous && line_opens_section(text_of(text, number)))
                section->declaration = new_line(lines, line->file, number, 0);
        }
        if (strstr(line->text, ANNOTATION_MARK))
            g_ptr_array_add(section->annotations, line);
    }
}

/* The line that defines a label is at or shortly above the line of its first byte. */
static const SourceLine *definition_of(HunkLines *lines, const ObjectSymbol *symbol, const Section *section)
{
    const SourceLine *line = section_line_at(section, symbol->value);
    if (!line)
        return NULL;
    const Text *text = source_of(lines, line->file)->text;
    size_t length = strlen(symbol->name);
    for (unsigned up = 0; text && up < MIN(line->number, MAX_LINES_UP); up++) {
        const char *candidate = text_of(text, line->number - up);
        if (strncmp(candidate, symbol->name, length) == 0 && strchr(": \t;", candidate[length]))
            return up ? new_line(lines, line->file, line->number - up, 0) : line;
    }
    return line;
}

void hunk_lines_finish(HunkLines *lines, Object *object)
{
    for (unsigned i = 0; i < object->sections->len; i++) {
        measure_lines(object->sections->pdata[i]);
        read_lines_between(lines, object->sections->pdata[i]);
    }
    for (unsigned i = 0; i < object->symbols->len; i++) {
        ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        symbol->line = definition_of(lines, symbol, object->sections->pdata[symbol->section]);
    }
}
