#include "program/store.h"

#include <stdlib.h>

Program *program_new(const char *path)
{
    Program *program = g_new0(Program, 1);
    program->path = g_strdup(path);
    program->strings = g_string_chunk_new(16384);
    program->files = g_ptr_array_new_with_free_func(g_free);
    program->all_lines = g_ptr_array_new_with_free_func(g_free);
    program->lines = g_ptr_array_new();
    program->labels = g_array_new(false, false, sizeof(Symbol));
    program->platform = PLATFORM_ATARI2600;
    program->sections = g_array_new(false, true, sizeof(SectionOrigin));
    program->routines = g_array_new(false, false, sizeof(Symbol));
    program->annotations = g_ptr_array_new();
    program->arena = arena_new();
    return program;
}

void program_free(Program *program)
{
    if (!program)
        return;
    g_free(program->path);
    g_free(program->caveat);
    g_bytes_unref(program->image);
    g_string_chunk_free(program->strings);
    g_ptr_array_unref(program->files);
    g_ptr_array_unref(program->all_lines);
    g_ptr_array_unref(program->lines);
    g_array_unref(program->labels);
    g_array_unref(program->sections);
    g_array_unref(program->routines);
    g_ptr_array_unref(program->annotations);
    if (program->disk)
        program->disk->free(program->disk);
    arena_free(program->arena);
    g_free(program);
}

const char *program_keep_text(Program *program, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert(program->strings, valid);
}

SourceLine *program_keep_line(Program *program, const SourceLine *line)
{
    SourceLine *kept = g_memdup2(line, sizeof *line);
    g_ptr_array_add(program->all_lines, kept);
    return kept;
}

const char *program_path(const Program *program)
{
    return program->path;
}

const GPtrArray *program_files(const Program *program)
{
    return program->files;
}

Platform program_platform(const Program *program)
{
    return program->platform;
}

const uint8_t *program_image(const Program *program, size_t *size)
{
    return g_bytes_get_data(program->image, size);
}

bool program_is_source(const Program *program)
{
    return program->is_source;
}

bool program_is_generated(const Program *program)
{
    return program->is_generated;
}

const char *program_caveat(const Program *program)
{
    return program->caveat;
}

static int compare_to_span(const void *offset, uint32_t start, uint32_t size)
{
    uint32_t wanted = *(const uint32_t *)offset;
    return wanted < start ? -1 : wanted - start >= size;
}

static int compare_to_line(const void *offset, const void *element)
{
    const SourceLine *line = *(const SourceLine *const *)element;
    return compare_to_span(offset, line->offset, line->size);
}

static int compare_to_label(const void *offset, const void *element)
{
    const Symbol *label = element;
    return compare_to_span(offset, label->offset, label->size);
}

const SourceLine *program_line_at(const Program *program, uint32_t offset)
{
    const GPtrArray *lines = program->lines;
    void **found = lines->len ? bsearch(&offset, lines->pdata, lines->len, sizeof(void *), compare_to_line) : NULL;
    return found ? *found : NULL;
}

static const Symbol *label_at(const GArray *labels, uint32_t offset)
{
    return labels->len ? bsearch(&offset, labels->data, labels->len, sizeof(Symbol), compare_to_label) : NULL;
}

const Symbol *program_label_at(const Program *program, uint32_t offset)
{
    return label_at(program->labels, offset);
}

const Symbol *program_variable_at(const Program *program, uint16_t address)
{
    unsigned index = (unsigned)address - RAM_START;
    return index < RAM_BYTES && program->variables[index].name ? &program->variables[index] : NULL;
}

const Executable *program_executable(const Program *program)
{
    return program->platform == PLATFORM_AMIGA500 ? &program->executable : NULL;
}

Volume *program_disk(const Program *program)
{
    return program->disk;
}

const Symbol *program_routine_at(const Program *program, uint32_t offset)
{
    return label_at(program->routines, offset);
}

const Symbol *program_label_named(const Program *program, const char *name)
{
    for (unsigned i = 0; i < program->labels->len; i++) {
        const Symbol *label = &g_array_index(program->labels, Symbol, i);
        if (g_str_equal(label->name, name))
            return label;
    }
    return NULL;
}

SectionOrigin program_section(const Program *program, size_t hunk)
{
    return g_array_index(program->sections, SectionOrigin, hunk);
}

const SourceLine *const *program_annotations(const Program *program, size_t *count)
{
    *count = program->annotations->len;
    return (const SourceLine *const *)program->annotations->pdata;
}
