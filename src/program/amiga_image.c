#include "program/amiga_image.h"

#include "base/big_endian.h"

static Hunk hunk_of(Arena *arena, const Section *section, uint32_t offset)
{
    uint8_t *bytes = arena_copy(arena, section->bytes->data, section->bytes->len);
    Relocation *relocations = arena_alloc(arena, section->fixups->len * sizeof *relocations);
    for (unsigned i = 0; i < section->fixups->len; i++) {
        const Fixup *fixup = &g_array_index(section->fixups, Fixup, i);
        big_endian_put(bytes + fixup->at, 4, (uint32_t)fixup->addend);
        relocations[i] = (Relocation){fixup->at, fixup->target};
    }
    return (Hunk){.kind = section->kind,
                  .memory = section->memory,
                  .bytes = bytes,
                  .stored = section->bytes->len,
                  .size = section->size,
                  .offset = offset,
                  .relocations = relocations,
                  .relocation_count = section->fixups->len};
}

/* Of the labels on one byte the last is shown, so a routine's name goes after the local ones. */
static int compare_labels(const void *left, const void *right)
{
    const Symbol *a = left, *b = right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset) : b->local - a->local;
}

static void measure_labels(GArray *labels, unsigned first, const Hunk *hunk)
{
    uint32_t end = hunk->offset + hunk->size;
    for (unsigned i = labels->len; i-- > first;) {
        Symbol *label = &g_array_index(labels, Symbol, i);
        label->size = end - label->offset;
        end = label->offset;
    }
}

static void adopt_labels(Program *program, const Object *object)
{
    const Hunk *hunks = program->executable.hunks;
    g_autoptr(GPtrArray) by_hunk = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < object->sections->len; i++)
        g_ptr_array_add(by_hunk, g_array_new(false, false, sizeof(Symbol)));
    for (unsigned i = 0; i < object->symbols->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->section < 0 || symbol->value > hunks[symbol->section].size)
            continue;
        Symbol label = {.name = symbol->name,
                        .local = symbol->local,
                        .offset = hunks[symbol->section].offset + symbol->value,
                        .line = symbol->line};
        g_array_append_val(by_hunk->pdata[symbol->section], label);
    }
    for (unsigned i = 0; i < by_hunk->len; i++) {
        GArray *labels = by_hunk->pdata[i];
        g_array_sort(labels, compare_labels);
        measure_labels(labels, 0, &hunks[i]);
        g_array_append_vals(program->labels, labels->data, labels->len);
        unsigned first_routine = program->routines->len;
        for (unsigned k = 0; k < labels->len; k++)
            if (!g_array_index(labels, Symbol, k).local)
                g_array_append_val(program->routines, g_array_index(labels, Symbol, k));
        measure_labels(program->routines, first_routine, &hunks[i]);
    }
}

void amiga_image_adopt(Program *program, const Object *object)
{
    Hunk *hunks = arena_alloc(program->arena, object->sections->len * sizeof *hunks);
    program->platform = PLATFORM_AMIGA500;
    program->executable = (Executable){hunks, object->sections->len};
    uint32_t offset = 0;
    for (unsigned i = 0; i < object->sections->len; i++) {
        Section *section = object->sections->pdata[i];
        hunks[i] = hunk_of(program->arena, section, offset);
        section_move_lines(section, offset);
        g_ptr_array_extend(program->lines, section->lines, NULL, NULL);
        g_ptr_array_extend(program->annotations, section->annotations, NULL, NULL);
        SectionOrigin origin = {section->name, section->declaration, section->declaration != NULL};
        if (!origin.declared && section->lines->len > 0)
            origin.line = section->lines->pdata[0];
        g_array_append_val(program->sections, origin);
        offset += section->size;
    }
    adopt_labels(program, object);
}
