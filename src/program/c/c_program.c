#include "program/c/c_program.h"

#include "base/file.h"
#include "base/search.h"
#include "program/amiga_source.h"
#include "program/c/compile.h"
#include "program/c/elf_reader.h"
#include "program/c/reach.h"
#include "program/c/runtime.h"
#include "program/c/sections.h"

#include <string.h>

#define STACK_DEFINE "STACK_BYTES="

enum { MIN_STACK_BYTES = 4000, MAX_STACK_BYTES = 1 << 20 };

typedef struct {
    AmigaBuild *build;
    SourceCache *sources;
    Toolchain *toolchain; /* NULL until there is C to compile */
    GPtrArray *queued;    /* of Unit */
    unsigned unit_count;
    GHashTable *optional; /* the objects whose sections are linked only if they are used */
    GHashTable *members;  /* the names of the runtime's C files that have been queued */
} Job;

static void job_clear(Job *job)
{
    g_ptr_array_unref(job->queued);
    g_clear_pointer(&job->toolchain, toolchain_free);
    g_hash_table_unref(job->optional);
    g_hash_table_unref(job->members);
    source_cache_free(job->sources);
    amiga_build_free(job->build);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

static bool is_c(const char *path, GBytes *contents)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    if (has_suffix(path, ".c"))
        return true;
    if (size == 0 || !bytes_find(bytes, size, "main"))
        return false;
    g_autoptr(GRegex) main = g_regex_new("^(int|void)\\s+main\\s*\\(", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(main, bytes, (gssize)size, 0, 0, NULL, NULL);
}

static bool queue(Job *job, const char *path, bool is_member, GError **error)
{
    if (!job->toolchain)
        job->toolchain = toolchain_new(error);
    if (!job->toolchain)
        return false;
    g_autofree char *whole = is_member ? g_build_filename(job->toolchain->runtime, path, NULL) : g_strdup(path);
    g_ptr_array_add(job->queued, unit_new(job->toolchain, whole, job->unit_count++, job->build->options));
    return true;
}

/* The runtime gives way to the program's own definitions. */
static void adopt_runtime(Job *job, Object *object)
{
    for (unsigned i = 0; i < object->symbols->len; i++) {
        ObjectSymbol *symbol = &g_array_index(object->symbols, ObjectSymbol, i);
        if (symbol->binding == BINDING_GLOBAL && symbol->section != SECTION_UNDEFINED)
            symbol->binding = BINDING_WEAK;
    }
    g_hash_table_add(job->optional, object);
}

static Object *add_elf(Job *job, const char *path, GBytes *contents, GError **error)
{
    Object *object = elf_read(path, contents, job->sources, job->build->program->arena, error);
    if (!object)
        return NULL;
    g_ptr_array_add(job->build->objects, object);
    if (elf_is_object(contents)) {
        sections_check(object, job->build->errors);
        g_hash_table_add(job->optional, object);
    }
    return object;
}

static bool add_unit(Job *job, Unit *unit, GError **error)
{
    if (unit->error) {
        g_propagate_error(error, g_steal_pointer(&unit->error));
        return false;
    }
    if (!unit->object) {
        g_string_append(job->build->errors->text, unit->messages->str);
        job->build->is_incomplete = true;
        return true;
    }
    g_ptr_array_extend_and_steal(job->build->warnings, g_ptr_array_ref(unit->warnings));
    for (unsigned i = 0; i < unit->sources->len; i++) {
        const char *path = unit->sources->pdata[i];
        g_autofree char *shown = toolchain_shown(job->toolchain, path);
        g_autoptr(GBytes) contents = file_read(path, MAX_SOURCE_BYTES, NULL);
        source_cache_add(job->sources, path, shown, contents, toolchain_owns(job->toolchain, path));
    }
    g_autofree char *shown = toolchain_shown(job->toolchain, unit->path);
    Object *object = add_elf(job, shown, unit->object, error);
    if (object && toolchain_owns(job->toolchain, unit->path))
        adopt_runtime(job, object);
    return object;
}

static bool compile_queued(Job *job, GError **error)
{
    units_compile(job->queued);
    for (unsigned i = 0; i < job->queued->len; i++)
        if (!add_unit(job, job->queued->pdata[i], error))
            return false;
    g_ptr_array_set_size(job->queued, 0);
    return true;
}

static bool add_file(Job *job, const char *path, GBytes *contents, GError **error)
{
    if (elf_is_file(contents))
        return add_elf(job, path, contents, error) &&
               (elf_is_object(contents) || fail(error, "%s is linked already; --with takes sources and objects", path));
    if (!is_c(path, contents)) {
        amiga_build_assemble(job->build, path, contents, false);
        return true;
    }
    g_autoptr(Text) text = text_new(contents);
    if (!text)
        return fail(error, "%s is not text; save C as UTF-8", path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    if (strchr(whole, '\n'))
        return fail(error, "the path of a C file cannot hold a line end, since gcc prints it as it is");
    return queue(job, path, false, error);
}

static Object *assemble_runtime(Job *job, const char *name, const char *preface)
{
    g_autoptr(GBytes) file = runtime_file(name);
    g_autofree char *shown = g_strdup_printf("<%s>", name);
    g_autofree char *text = g_strconcat(preface, g_bytes_get_data(file, NULL), NULL);
    g_autoptr(GBytes) contents = g_bytes_new(text, strlen(text));
    Object *object = amiga_build_assemble(job->build, shown, contents, true);
    if (object)
        adopt_runtime(job, object);
    return object;
}

static char *stack_preface(const LoadOptions *options, GError **error)
{
    guint64 bytes = 0;
    for (const char *const *define = options->defines; define && *define; define++)
        if (g_str_has_prefix(*define, STACK_DEFINE) &&
            !g_ascii_string_to_unsigned(*define + strlen(STACK_DEFINE), 10, MIN_STACK_BYTES, MAX_STACK_BYTES, &bytes,
                                        NULL)) {
            fail(error, "-D%s: give a number from %d to %d", *define, MIN_STACK_BYTES, MAX_STACK_BYTES);
            return NULL;
        }
    return bytes ? g_strdup_printf(STACK_DEFINE "%u\n", (unsigned)bytes) : g_strdup("");
}

/* A program that has a _start of its own needs only a jump to it. */
static bool add_start(Job *job, GError **error)
{
    GPtrArray *objects = job->build->objects;
    g_auto(Reach) reach = reach_of(objects, job->optional);
    bool has_start = g_hash_table_contains(reach.definitions, "_start");
    if (!has_start && !g_hash_table_contains(reach.definitions, "main") &&
        !g_hash_table_contains(reach.definitions, "_main"))
        return fail(error, "%s has no function main; if it is part of a program, give it with --with",
                    job->build->program->path);
    g_autofree char *preface = stack_preface(job->build->options, error);
    if (preface && assemble_runtime(job, has_start ? "jump.s" : "start.s", preface))
        g_ptr_array_insert(objects, 0, g_ptr_array_steal_index(objects, objects->len - 1));
    return preface;
}

/* One file of the runtime may need another. */
static bool add_members(Job *job, GError **error)
{
    while (!job->build->is_incomplete) {
        g_auto(Reach) reach = reach_of(job->build->objects, job->optional);
        g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
        for (unsigned i = 0; i < reach.needs->len; i++) {
            const char *name = g_array_index(reach.needs, Need, i).name;
            const char *member = g_hash_table_add(asked, (void *)name) ? runtime_file_for(name) : NULL;
            if (member && g_hash_table_add(job->members, (void *)member) && !queue(job, member, true, error))
                return false;
        }
        if (job->queued->len == 0)
            break;
        if (!compile_queued(job, error))
            return false;
    }
    return true;
}

static void keep_what_is_used(Job *job)
{
    AmigaBuild *build = job->build;
    g_auto(Reach) reach = reach_of(build->objects, job->optional);
    g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < reach.needs->len && !line_errors_full(build->errors); i++) {
        const Need *need = &g_array_index(reach.needs, Need, i);
        const char *excuse =
            g_hash_table_contains(job->optional, need->object) && g_hash_table_add(asked, (void *)need->name)
                ? runtime_excuse(need->name)
                : NULL;
        if (excuse)
            line_errors_add(build->errors, need->line ? need->line : &(SourceLine){.file = need->object->path}, excuse);
        build->is_incomplete |= excuse != NULL;
    }
    const GPtrArray *first = ((const Object *)build->objects->pdata[0])->sections;
    for (unsigned i = 0; first->len && i < build->objects->len; i++)
        if (g_hash_table_contains(job->optional, build->objects->pdata[i])) {
            reach_prune(&reach, build->objects->pdata[i]);
            sections_group(build->objects->pdata[i], first->pdata[0]);
        }
}

/* An assembly program starts at its own first byte. */
static bool gather(Job *job, const char *path, GBytes *contents, GError **error)
{
    if (!add_file(job, path, contents, error))
        return false;
    for (const char *const *other = job->build->options->with; other && *other; other++) {
        g_autoptr(GBytes) more = file_read(*other, MAX_SOURCE_BYTES, error);
        if (!more || !add_file(job, *other, more, error))
            return false;
    }
    if (!compile_queued(job, error))
        return false;
    if (job->build->is_incomplete)
        return true;
    if ((elf_is_file(contents) || is_c(path, contents)) && !add_start(job, error))
        return false;
    assemble_runtime(job, "support.s", "");
    if (!add_members(job, error))
        return false;
    keep_what_is_used(job);
    return true;
}

static bool take_executable(Job *job, const char *path, GBytes *contents, GError **error)
{
    const char *const *with = job->build->options->with;
    if (with && *with)
        return fail(error, "%s is linked already, so --with cannot add to it", path);
    Object *object = add_elf(job, path, contents, error);
    if (object)
        sections_group(object, object->sections->pdata[0]);
    return object;
}

bool c_program_is_wanted(const char *path, GBytes *contents, const LoadOptions *options)
{
    for (const char *const *other = options->with; other && *other; other++)
        if (has_suffix(*other, ".c") || has_suffix(*other, ".o"))
            return true;
    return elf_is_file(contents) || is_c(path, contents);
}

Program *c_program_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error)
{
    AmigaBuild *build = amiga_build_new(path, options);
    g_auto(Job) job = {.build = build,
                       .sources = source_cache_new(build->program, options->include_folders),
                       .queued = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free),
                       .optional = g_hash_table_new(NULL, NULL),
                       .members = g_hash_table_new(g_str_hash, g_str_equal)};
    bool is_linked = elf_is_file(contents) && !elf_is_object(contents);
    if (!(is_linked ? take_executable(&job, path, contents, error) : gather(&job, path, contents, error)))
        return NULL;
    Program *program = amiga_build_link(build, error);
    if (program)
        source_cache_annotate(job.sources);
    return program;
}
