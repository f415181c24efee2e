#include "program/amiga_source.h"

#include "base/file.h"
#include "link/link.h"
#include "program/amiga_files.h"
#include "program/amiga_image.h"
#include "program/amiga_includes.h"

AmigaBuild *amiga_build_new(const char *path, const LoadOptions *options)
{
    AmigaBuild *build = g_new(AmigaBuild, 1);
    *build = (AmigaBuild){.program = program_new(path),
                          .options = options,
                          .objects = g_ptr_array_new_with_free_func((GDestroyNotify)object_free),
                          .errors = line_errors_new(),
                          .warnings = g_ptr_array_new_with_free_func(g_free)};
    build->program->is_source = true;
    return build;
}

void amiga_build_free(AmigaBuild *build)
{
    g_ptr_array_unref(build->objects);
    g_ptr_array_unref(build->warnings);
    line_errors_free(build->errors);
    program_free(build->program);
    g_free(build);
}

static Object *add_object(AmigaBuild *build, const char *path, GBytes *contents, bool shipped, AsmOptions options)
{
    Arena *arena = build->program->arena;
    g_autoptr(AmigaFiles) files = amiga_files_new(shipped ? build->program->path : path, build->options, arena);
    options.open = amiga_files_open;
    options.context = files;
    options.arena = arena;
    options.errors = build->errors;
    options.warnings = build->warnings;
    Object *object = asm68k_assemble(amiga_files_add(files, path, contents, shipped), &options);
    if (object)
        g_ptr_array_add(build->objects, object);
    build->is_incomplete |= !object;
    return object;
}

Object *amiga_build_assemble(AmigaBuild *build, const char *path, GBytes *contents, bool shipped)
{
    const LoadOptions *load = build->options;
    AsmOptions users = {.defines = load->defines, .flags = load->vasm_flags, .is_linked = load->with && *load->with};
    return add_object(build, path, contents, shipped, shipped ? (AsmOptions){.is_linked = true} : users);
}

/* The names in amiga.lib start with an underscore. */
static bool may_need_library(const GPtrArray *objects)
{
    for (unsigned i = 0; i < objects->len; i++) {
        const GArray *symbols = ((const Object *)objects->pdata[i])->symbols;
        for (unsigned k = 0; k < symbols->len; k++) {
            const ObjectSymbol *symbol = &g_array_index(symbols, ObjectSymbol, k);
            if (symbol->section == SECTION_UNDEFINED && *symbol->name == '_')
                return true;
        }
    }
    return false;
}

static void add_library(AmigaBuild *build)
{
    g_autoptr(GBytes) contents = amiga_library_source();
    add_object(build, "<amiga.lib>", contents, true, (AsmOptions){.export_equates = true});
}

static bool has_bytes(const Object *object)
{
    for (unsigned i = 0; i < object->sections->len; i++)
        if (((const Section *)object->sections->pdata[i])->size > 0)
            return true;
    return false;
}

Program *amiga_build_link(AmigaBuild *build, GError **error)
{
    if (!build->is_incomplete && may_need_library(build->objects))
        add_library(build);
    g_autoptr(Object) linked = build->is_incomplete ? NULL : link_objects(build->objects, build->errors);
    if (!line_errors_check(build->errors, error))
        return NULL;
    if (!linked || !has_bytes(linked)) {
        fail(error, "%s assembles to no bytes", build->program->path);
        return NULL;
    }
    amiga_image_adopt(build->program, linked);
    GPtrArray *warnings = build->warnings;
    if (build->program->executable.hunks[0].stored == 0)
        g_ptr_array_insert(
            warnings, 0,
            g_strdup_printf("%s: the program starts in its first section, which has no code", build->program->path));
    if (warnings->len == 1)
        build->program->caveat = g_strdup(warnings->pdata[0]);
    else if (warnings->len > 1)
        build->program->caveat =
            g_strdup_printf("%s (and %u more)", (const char *)warnings->pdata[0], warnings->len - 1);
    return g_steal_pointer(&build->program);
}

Program *amiga_source_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error)
{
    g_autoptr(AmigaBuild) build = amiga_build_new(path, options);
    amiga_build_assemble(build, path, contents, false);
    for (const char *const *other = options->with; other && *other; other++) {
        g_autoptr(GBytes) more = file_read(*other, MAX_SOURCE_BYTES, error);
        if (!more)
            return NULL;
        amiga_build_assemble(build, *other, more, false);
    }
    return amiga_build_link(build, error);
}
