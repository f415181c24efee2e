#include "program/hunk_lines.h"

#include "asm68k/line_kind.h"
#include "base/big_endian.h"
#include "base/file.h"
#include "base/text.h"
#include "program/hunk_format.h"
#include "program/project.h"

#include <string.h>

enum { MAX_SOURCES = 4000, MAX_PATH_BYTES = 1024, MAX_LINES_UP = 64 };

typedef struct {
    const char *file;
    Text *text; /* NULL if the source was not found */
} Source;

struct HunkLines {
    Program *program;
    Project *project;
    GHashTable *sources; /* by the name in the debug block */
    GHashTable *texts;   /* Source.file -> Source.text */
};

static void source_free(void *data)
{
    Source *source = data;
    g_clear_pointer(&source->text, text_free);
    g_free(source);
}

HunkLines *hunk_lines_new(Program *program, const char *const *include_folders)
{
    HunkLines *lines = g_new(HunkLines, 1);
    *lines =
        (HunkLines){program, project_new(program->path, include_folders),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_free), g_hash_table_new(NULL, NULL)};
    return lines;
}

void hunk_lines_free(HunkLines *lines)
{
    project_free(lines->project);
    g_hash_table_unref(lines->sources);
    g_hash_table_unref(lines->texts);
    g_free(lines);
}

/* The name is often an absolute one from where the program was built, so its tails are tried, the longest first,
 * and only then the name itself. */
static char *find_source(HunkLines *lines, const char *name)
{
    for (const char *tail = name; *tail; tail += strcspn(tail, "/\\:"), tail += *tail != '\0') {
        if (*tail == '/')
            continue;
        g_autofree char *path = project_find(lines->project, tail);
        if (!path)
            path = project_find_nearby(lines->project, tail, lines->program->path);
        if (path && project_admits(lines->project, path, NULL))
            return g_steal_pointer(&path);
    }
    return project_admits(lines->project, name, NULL) ? g_strdup(name) : NULL;
}

static const Source *open_source(HunkLines *lines, const char *bytes, size_t length)
{
    g_autofree char *name = g_strndup(bytes, MIN(length, MAX_PATH_BYTES));
    Source *source = g_hash_table_lookup(lines->sources, name);
    if (source)
        return source;
    g_autofree char *path = g_hash_table_size(lines->sources) < MAX_SOURCES ? find_source(lines, name) : NULL;
    g_autoptr(GBytes) contents = path ? file_read(path, MAX_SOURCE_BYTES, NULL) : NULL;
    const char *shown = contents ? path : name;
    source = g_new(Source, 1);
    *source = (Source){arena_text(lines->program->arena, shown, strlen(shown)), contents ? text_new(contents) : NULL};
    g_hash_table_insert(lines->sources, g_steal_pointer(&name), source);
    g_hash_table_insert(lines->texts, (void *)source->file, source->text);
    return source;
}

static const char *text_of(const Text *text, unsigned number)
{
    return text && number - 1 < text->lines->len ? text->lines->pdata[number - 1] : "";
}

static SourceLine *new_line(HunkLines *lines, const char *file, unsigned number, uint32_t offset)
{
    Arena *arena = lines->program->arena;
    const char *text = text_of(g_hash_table_lookup(lines->texts, file), number);
    SourceLine line = {.file = file, .number = number, .text = arena_text(arena, text, strlen(text)), .offset = offset};
    line.kind = line_kind_of(text);
    return arena_copy(arena, &line, sizeof line);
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
        const Text *text = g_hash_table_lookup(lines->texts, line->file);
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

static int compare_to_line(const void *offset, const void *element)
{
    const SourceLine *line = *(SourceLine *const *)element;
    uint32_t wanted = *(const uint32_t *)offset;
    return wanted < line->offset ? -1 : wanted - line->offset >= line->size;
}

/* The line that defines a label is at or shortly above the line of its first byte. */
static const SourceLine *definition_of(HunkLines *lines, const ObjectSymbol *symbol, const GPtrArray *made)
{
    SourceLine **found =
        made->len ? bsearch(&symbol->value, made->pdata, made->len, sizeof(void *), compare_to_line) : NULL;
    if (!found)
        return NULL;
    const SourceLine *line = *found;
    const Text *text = g_hash_table_lookup(lines->texts, line->file);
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
        symbol->line = definition_of(lines, symbol, ((Section *)object->sections->pdata[symbol->section])->lines);
    }
}
