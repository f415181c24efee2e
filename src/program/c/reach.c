#include "program/c/reach.h"

#include "base/search.h"

#include <string.h>

#define VERSION_MARK "$VER:"

typedef struct {
    const Object *object;
    const ObjectSymbol *symbol;
} Definition;

typedef struct {
    const Object *object;
    const Section *section;
} Visit;

static void use(const Reach *reach, GArray *pending, const Object *object, int32_t index)
{
    if (index >= 0 && g_hash_table_add(reach->sections, object->sections->pdata[index]))
        g_array_append_val(pending, ((Visit){object, object->sections->pdata[index]}));
}

/* Two definitions of one name are both kept, for the linker to report. */
static void add_definitions(const Reach *reach, GArray *pending, const Object *object)
{
    for (unsigned i = 0; i < object->symbols->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->binding == BINDING_PRIVATE ||
            (symbol->section == SECTION_UNDEFINED && symbol->binding != BINDING_COMMON))
            continue;
        const Definition *rival = g_hash_table_lookup(reach->definitions, symbol->name);
        if (rival && rival->symbol->binding == BINDING_GLOBAL && symbol->binding == BINDING_GLOBAL) {
            use(reach, pending, rival->object, rival->symbol->section);
            use(reach, pending, object, symbol->section);
        } else if (!rival || symbol->binding == BINDING_GLOBAL || rival->symbol->binding == BINDING_COMMON) {
            g_hash_table_insert(reach->definitions, (void *)symbol->name,
                                g_memdup2(&(Definition){object, symbol}, sizeof *rival));
        }
    }
}

static void match_names(const Reach *reach, const Object *object)
{
    for (unsigned i = 0; i < object->symbols->len; i++) {
        ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->section != SECTION_UNDEFINED || g_hash_table_contains(reach->definitions, symbol->name))
            continue;
        g_autofree char *longer = g_strconcat("_", symbol->name, NULL);
        const Definition *other = g_hash_table_lookup(reach->definitions, longer);
        if (!other && *symbol->name == '_')
            other = g_hash_table_lookup(reach->definitions, symbol->name + 1);
        if (other)
            symbol->name = other->symbol->name;
    }
}

static void follow(const Reach *reach, GArray *pending, const Object *object, const Fixup *fixup)
{
    const ObjectSymbol *symbol = fixup->to_symbol ? &g_array_index(object->symbols, ObjectSymbol, fixup->target) : NULL;
    const Definition *global =
        symbol && symbol->binding != BINDING_PRIVATE ? g_hash_table_lookup(reach->definitions, symbol->name) : NULL;
    if (global)
        use(reach, pending, global->object, global->symbol->section);
    else if (symbol && symbol->section == SECTION_UNDEFINED && symbol->binding != BINDING_WEAK)
        g_array_append_val(reach->needs, ((Need){symbol->name, object, fixup->line}));
    else
        use(reach, pending, object, symbol ? symbol->section : (int32_t)fixup->target);
}

/* The Version command looks through the file for its string, to which no code refers. */
static bool holds_version(const Section *section)
{
    return section->bytes->len && bytes_find(section->bytes->data, section->bytes->len, VERSION_MARK);
}

Reach reach_of(const GPtrArray *objects, GHashTable *optional)
{
    Reach reach = {g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free), g_hash_table_new(NULL, NULL),
                   g_array_new(false, false, sizeof(Need))};
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Visit));
    for (unsigned i = 0; i < objects->len; i++)
        add_definitions(&reach, pending, objects->pdata[i]);
    for (unsigned i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        match_names(&reach, object);
        for (unsigned k = 0; k < object->sections->len; k++)
            if ((i == 0 && k == 0) || !g_hash_table_contains(optional, object) ||
                holds_version(object->sections->pdata[k]))
                use(&reach, pending, object, (int32_t)k);
    }
    for (unsigned i = 0; i < pending->len; i++) {
        Visit visit = g_array_index(pending, Visit, i);
        for (unsigned k = 0; k < visit.section->fixups->len; k++)
            follow(&reach, pending, visit.object, &g_array_index(visit.section->fixups, Fixup, k));
    }
    return reach;
}

void reach_clear(Reach *reach)
{
    g_hash_table_unref(reach->definitions);
    g_hash_table_unref(reach->sections);
    g_array_unref(reach->needs);
}

void reach_prune(const Reach *reach, Object *object)
{
    for (unsigned i = 0; i < object->sections->len; i++) {
        Section *section = object->sections->pdata[i];
        if (g_hash_table_contains(reach->sections, section))
            continue;
        section->size = section->alignment = 0;
        g_byte_array_set_size(section->bytes, 0);
        g_array_set_size(section->fixups, 0);
        g_ptr_array_set_size(section->lines, 0);
        g_ptr_array_set_size(section->annotations, 0);
    }
    for (unsigned i = 0; i < object->symbols->len; i++) {
        ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->section >= 0 && !g_hash_table_contains(reach->sections, object->sections->pdata[symbol->section]))
            *symbol = (ObjectSymbol){.name = symbol->name, .binding = BINDING_PRIVATE, .section = SECTION_ABSOLUTE};
    }
}
