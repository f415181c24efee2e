/* Writes a program as an AmigaDOS load file, with only the blocks that Kickstart 1.3 knows. */
#include "program/hunk_format.h"
#include "program/store.h"

#include <string.h>

static void put_long(GByteArray *file, uint32_t value)
{
    value = GUINT32_TO_BE(value);
    g_byte_array_append(file, (const uint8_t *)&value, sizeof value);
}

static void patch_long(GByteArray *file, unsigned at, uint32_t value)
{
    value = GUINT32_TO_BE(value);
    memcpy(file->data + at, &value, sizeof value);
}

static uint32_t long_words(size_t bytes)
{
    return (uint32_t)((bytes + 3) / 4);
}

/* A length, then that many long words. */
static void put_counted(GByteArray *file, const void *bytes, size_t size)
{
    static const uint8_t padding[3];
    put_long(file, long_words(size));
    g_byte_array_append(file, bytes, (unsigned)size);
    g_byte_array_append(file, padding, (unsigned)(-size % 4));
}

static int compare_relocations(const void *left, const void *right)
{
    const Relocation *a = left, *b = right;
    return a->target != b->target ? (a->target > b->target) - (a->target < b->target)
                                  : (a->at > b->at) - (a->at < b->at);
}

static void put_relocations(GByteArray *file, const Hunk *hunk)
{
    size_t count = hunk->relocation_count;
    if (count == 0)
        return;
    g_autofree Relocation *sorted = g_memdup2(hunk->relocations, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_relocations);
    put_long(file, BLOCK_RELOC32);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && end - first < HUNK_MAX_RELOCATION_RUN && sorted[end].target == sorted[first].target)
            end++;
        put_long(file, (uint32_t)(end - first));
        put_long(file, sorted[first].target);
        for (size_t i = first; i < end; i++)
            put_long(file, sorted[i].at);
    }
    put_long(file, 0);
}

/* `next` is the first label that is not in an earlier hunk. */
static void put_symbols(GByteArray *file, const Hunk *hunk, const GArray *labels, unsigned *next)
{
    bool opened = false;
    for (; *next < labels->len; ++*next) {
        const Symbol *label = &g_array_index(labels, Symbol, *next);
        if (label->offset - hunk->offset >= hunk->size)
            break;
        if (label->local || !*label->name) /* an empty name would end the list */
            continue;
        if (!opened)
            put_long(file, BLOCK_SYMBOL);
        opened = true;
        put_counted(file, label->name, strlen(label->name));
        put_long(file, label->offset - hunk->offset);
    }
    if (opened)
        put_long(file, 0);
}

/* A debugger has one line for each address, and the call says more than the line of the macro. */
static const SourceLine *outside_macros(const SourceLine *line)
{
    while ((line->macro || line->shipped) && line->caller)
        line = line->caller;
    return line;
}

/* One block for each run of lines from one file. */
static void put_lines(GByteArray *file, const Hunk *hunk, const GPtrArray *lines, unsigned *next)
{
    const SourceLine *previous = NULL;
    unsigned length_at = 0;
    for (; *next < lines->len; ++*next) {
        const SourceLine *line = lines->pdata[*next], *shown = outside_macros(line);
        if (line->offset - hunk->offset >= hunk->size)
            break;
        /* Nobody has our own sources at hand, so one entry does for a run of their lines. */
        if (shown == previous || (previous && shown->shipped && shown->file == previous->file))
            continue;
        if (!previous || !g_str_equal(shown->file, previous->file)) {
            put_long(file, BLOCK_DEBUG);
            length_at = file->len;
            put_long(file, 0);
            put_long(file, 0); /* what to add to each offset */
            put_long(file, DEBUG_LINE);
            put_counted(file, shown->file, strlen(shown->file));
        }
        put_long(file, shown->number);
        put_long(file, line->offset - hunk->offset);
        patch_long(file, length_at, (file->len - length_at) / 4 - 1);
        previous = shown;
    }
}

static GBytes *write_hunks(const Program *program, bool with_debug)
{
    static const uint32_t block_of[] = {[HUNK_CODE] = BLOCK_CODE, [HUNK_DATA] = BLOCK_DATA, [HUNK_BSS] = BLOCK_BSS};
    const Hunk *hunks = program->executable.hunks;
    uint32_t count = (uint32_t)program->executable.hunk_count;
    GByteArray *file = g_byte_array_new();
    put_long(file, BLOCK_HEADER);
    put_long(file, 0); /* no resident libraries */
    put_long(file, count);
    put_long(file, 0);
    put_long(file, count - 1);
    for (const Hunk *hunk = hunks; hunk < hunks + count; hunk++)
        put_long(file, long_words(hunk->size) | (uint32_t)hunk->memory << HUNK_MEMORY_SHIFT);

    unsigned next_label = 0, next_line = 0;
    for (const Hunk *hunk = hunks; hunk < hunks + count; hunk++) {
        put_long(file, block_of[hunk->kind]);
        if (hunk->kind == HUNK_BSS)
            put_long(file, long_words(hunk->size));
        else
            put_counted(file, hunk->bytes, hunk->stored);
        put_relocations(file, hunk);
        if (with_debug) {
            put_symbols(file, hunk, program->labels, &next_label);
            put_lines(file, hunk, program->lines, &next_line);
        }
        put_long(file, BLOCK_END);
    }
    return g_byte_array_free_to_bytes(file);
}

GBytes *program_hunk_file(const Program *program)
{
    return program->image ? g_bytes_ref(program->image) : write_hunks(program, true);
}

GBytes *program_stripped_hunk_file(const Program *program)
{
    return write_hunks(program, false);
}
