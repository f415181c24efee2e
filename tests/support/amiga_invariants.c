#include "support/amiga_invariants.h"

#include "program/hunk_reader.h"

#include <stdlib.h>

enum { SAMPLES_PER_HUNK = 64 };

static bool is_zero(const uint8_t *bytes, uint32_t from, uint32_t to)
{
    while (from < to && !bytes[from])
        from++;
    return from >= to;
}

static int compare_relocations(const void *left, const void *right)
{
    const Relocation *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->target > b->target) - (a->target < b->target);
}

static GArray *sorted_relocations(const Hunk *hunk)
{
    GArray *sorted = g_array_new(false, false, sizeof(Relocation));
    g_array_append_vals(sorted, hunk->relocations, (unsigned)hunk->relocation_count);
    g_array_sort(sorted, compare_relocations);
    return sorted;
}

static void assert_same_hunk(const Hunk *one, const Hunk *other)
{
    g_assert_cmpuint(one->size, ==, other->size);
    g_assert_cmpuint(one->memory, ==, other->memory);
    uint32_t shared = MIN(one->stored, other->stored);
    g_assert_cmpmem(one->bytes, (int)shared, other->bytes, (int)shared);
    g_assert_true(is_zero(one->bytes, shared, one->stored) && is_zero(other->bytes, shared, other->stored));
    g_autoptr(GArray) ones = sorted_relocations(one), others = sorted_relocations(other);
    g_assert_cmpmem(ones->data, (int)(ones->len * sizeof(Relocation)), others->data,
                    (int)(others->len * sizeof(Relocation)));
}

static void assert_hunk_is_sound(const Program *program, const Hunk *hunk)
{
    g_assert_cmpuint(hunk->stored, <=, hunk->size);
    for (size_t i = 0; i < hunk->relocation_count; i++) {
        g_assert_cmpuint(hunk->relocations[i].at + 4ULL, <=, hunk->stored);
        g_assert_cmpuint(hunk->relocations[i].target, <, program_executable(program)->hunk_count);
    }
    for (uint32_t at = hunk->offset; at < hunk->offset + hunk->size; at += hunk->size / SAMPLES_PER_HUNK + 1) {
        const SourceLine *line = program_line_at(program, at);
        const Symbol *routine = program_routine_at(program, at);
        g_assert_true(!line || (at - line->offset < line->size && g_utf8_validate(line->text, -1, NULL)));
        g_assert_true(!routine || (routine->offset <= at && g_utf8_validate(routine->name, -1, NULL)));
    }
}

void assert_amiga_program_is_sound(const Program *program)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = program_hunk_file(program);
    g_autoptr(Program) again = hunk_read(program_path(program), file, &(LoadOptions){0}, &error);
    if (program_executable(program)->hunks[0].stored == 0 && program_caveat(program))
        return;
    g_assert_no_error(error);
    const Executable *one = program_executable(program), *other = program_executable(again);
    g_assert_cmpuint(one->hunk_count, ==, other->hunk_count);
    for (size_t i = 0; i < one->hunk_count; i++) {
        assert_hunk_is_sound(program, &one->hunks[i]);
        assert_same_hunk(&one->hunks[i], &other->hunks[i]);
    }
}
