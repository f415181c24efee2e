#include "program/c/sections.h"

static bool is_all_zeros(const Section *section)
{
    for (unsigned i = 0; i < section->bytes->len; i++)
        if (section->bytes->data[i])
            return false;
    return section->fixups->len == 0;
}

/* What code reaches by its distance must be in the same hunk. */
static void keep_near(const Object *object, const Section *section)
{
    for (unsigned i = 0; i < section->fixups->len; i++) {
        const Fixup *fixup = &g_array_index(section->fixups, Fixup, i);
        int32_t target = fixup->to_symbol ? g_array_index(object->symbols, ObjectSymbol, fixup->target).section
                                          : (int32_t)fixup->target;
        if (fixup->kind == FIXUP_PC_RELATIVE && target >= 0)
            ((Section *)object->sections->pdata[target])->kind = HUNK_CODE;
    }
}

void sections_group(Object *object, const Section *entry)
{
    static const char *const names[] = {[HUNK_CODE] = "CODE", [HUNK_DATA] = "DATA", [HUNK_BSS] = "BSS"};
    for (unsigned i = 0; i < object->sections->len; i++)
        keep_near(object, object->sections->pdata[i]);
    for (unsigned i = 0; i < object->sections->len; i++) {
        Section *section = object->sections->pdata[i];
        if (section->kind == HUNK_DATA && is_all_zeros(section)) {
            section->kind = HUNK_BSS;
            g_byte_array_set_size(section->bytes, 0);
        }
        section->name = section->size ? names[section->kind] : entry->name;
        if (section->size == 0) {
            section->kind = entry->kind;
            section->memory = entry->memory;
        }
    }
}

static const SourceLine *first_line(const Section *section)
{
    return section->lines->len ? section->lines->pdata[0] : NULL;
}

static bool is_constructor_list(const Section *section)
{
    static const char *const names[] = {".init_array", ".fini_array", ".ctors", ".dtors"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(section->name, names[i]))
            return true;
    return false;
}

/* The list of constructors has no line, but the function that it points to has. */
static const SourceLine *line_of_first_target(const Object *object, const Section *section)
{
    const Fixup *fixup = section->fixups->len ? &g_array_index(section->fixups, Fixup, 0) : NULL;
    if (fixup && fixup->to_symbol)
        return g_array_index(object->symbols, ObjectSymbol, fixup->target).line;
    return fixup ? first_line(object->sections->pdata[fixup->target]) : NULL;
}

void sections_check(const Object *object, LineErrors *errors)
{
    const SourceLine whole = {.file = object->path};
    for (unsigned i = 0; i < object->sections->len; i++) {
        const Section *section = object->sections->pdata[i];
        const SourceLine *line = first_line(section);
        if (is_constructor_list(section)) {
            line = line_of_first_target(object, section);
            line_errors_add(errors, line ? line : &whole,
                            "constructors and destructors are not run; call this from main");
        } else if (section->alignment > MAX_SECTION_ALIGNMENT) {
            line_errors_add(
                errors, line ? line : &whole,
                "AmigaDOS aligns a program to 8 bytes at most; for more, round up a pointer into a larger array");
        }
    }
}
