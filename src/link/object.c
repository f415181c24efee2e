#include "link/object.h"

static void section_free(void *data)
{
    Section *section = data;
    g_byte_array_unref(section->bytes);
    g_array_unref(section->fixups);
    g_ptr_array_unref(section->lines);
    g_ptr_array_unref(section->annotations);
    g_free(section);
}

Object *object_new(const char *path)
{
    Object *object = g_new(Object, 1);
    *object =
        (Object){path, g_ptr_array_new_with_free_func(section_free), g_array_new(false, false, sizeof(ObjectSymbol))};
    return object;
}

void object_free(Object *object)
{
    g_ptr_array_unref(object->sections);
    g_array_unref(object->symbols);
    g_free(object);
}

Section *object_add_section(Object *object, const char *name, HunkKind kind, MemoryType memory)
{
    Section *section = g_new(Section, 1);
    *section = (Section){.name = name,
                         .kind = kind,
                         .memory = memory,
                         .bytes = g_byte_array_new(),
                         .fixups = g_array_new(false, false, sizeof(Fixup)),
                         .lines = g_ptr_array_new(),
                         .annotations = g_ptr_array_new()};
    g_ptr_array_add(object->sections, section);
    return section;
}

static int compare_to_line(const void *offset, const void *element)
{
    const SourceLine *line = *(SourceLine *const *)element;
    uint32_t wanted = *(const uint32_t *)offset;
    return wanted < line->offset ? -1 : wanted - line->offset >= line->size;
}

SourceLine *section_line_at(const Section *section, uint32_t offset)
{
    const GPtrArray *lines = section->lines;
    SourceLine **found =
        lines->len ? bsearch(&offset, lines->pdata, lines->len, sizeof(void *), compare_to_line) : NULL;
    return found ? *found : NULL;
}

void section_move_lines(Section *section, uint32_t distance)
{
    for (unsigned i = 0; i < section->lines->len; i++)
        ((SourceLine *)section->lines->pdata[i])->offset += distance;
    for (unsigned i = 0; i < section->annotations->len; i++) {
        SourceLine *line = section->annotations->pdata[i];
        if (line->size == 0)
            line->offset += distance;
    }
}
