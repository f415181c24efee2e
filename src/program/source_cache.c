#include "program/source_cache.h"

#include "base/file.h"
#include "base/search.h"
#include "link/object.h"
#include "program/project.h"

#include <string.h>

enum { MAX_SOURCES = 4000, MAX_PATH_BYTES = 1024 };

typedef struct {
    Source source;
    const char **texts; /* of its lines, in the arena, as they are asked for */
} Entry;

struct SourceCache {
    Program *program;
    Project *project;
    GPtrArray *entries;
    GHashTable *by_name;
};

static void entry_free(void *data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->source.text, text_free);
    g_free((void *)entry->texts);
    g_free(entry);
}

SourceCache *source_cache_new(Program *program, const char *const *include_folders)
{
    SourceCache *cache = g_new(SourceCache, 1);
    *cache = (SourceCache){program, project_new(program->path, &(LoadOptions){.include_folders = include_folders}),
                           g_ptr_array_new_with_free_func(entry_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return cache;
}

void source_cache_free(SourceCache *cache)
{
    project_free(cache->project);
    g_ptr_array_unref(cache->entries);
    g_hash_table_unref(cache->by_name);
    g_free(cache);
}

static char *key_of(const char *name)
{
    return g_path_is_absolute(name) ? g_canonicalize_filename(name, "/") : g_strdup(name);
}

void source_cache_add(SourceCache *cache, const char *name, const char *shown, GBytes *contents, bool shipped)
{
    g_autofree char *key = key_of(name);
    if (g_hash_table_contains(cache->by_name, key))
        return;
    Entry *entry = g_new0(Entry, 1);
    Text *text = contents ? text_new(contents) : NULL;
    entry->source = (Source){arena_text(cache->program->arena, shown, strlen(shown)), text, shipped};
    entry->texts = text ? g_new0(const char *, text->lines->len) : NULL;
    g_ptr_array_add(cache->entries, entry);
    g_hash_table_insert(cache->by_name, g_steal_pointer(&key), entry);
}

/* The name is often an absolute one from where the program was built, so its tails are tried, the longest first,
 * and only then the name itself. */
static char *find_source(SourceCache *cache, const char *name)
{
    for (const char *tail = name; *tail; tail += strcspn(tail, "/\\:"), tail += *tail != '\0') {
        if (*tail == '/')
            continue;
        g_autofree char *path = project_find(cache->project, tail);
        if (!path)
            path = project_find_nearby(cache->project, tail, cache->program->path);
        if (path && project_admits(cache->project, path, NULL))
            return g_steal_pointer(&path);
    }
    return project_admits(cache->project, name, NULL) ? g_strdup(name) : NULL;
}

/* A long tail is found from a folder above, as in ../game/main.c. */
static char *shortened(const char *path)
{
    g_autofree char *current = g_get_current_dir(), *whole = g_canonicalize_filename(path, NULL);
    size_t length = strlen(current);
    return g_strdup(g_str_has_prefix(whole, current) && whole[length] == '/' ? whole + length + 1 : path);
}

const Source *source_cache_open(SourceCache *cache, const char *name)
{
    g_autofree char *cut = g_strndup(name, length_up_to(name, MAX_PATH_BYTES)), *key = key_of(cut);
    if (!g_hash_table_contains(cache->by_name, key)) {
        g_autofree char *path = cache->entries->len < MAX_SOURCES ? find_source(cache, cut) : NULL;
        g_autoptr(GBytes) contents = path ? file_read(path, MAX_SOURCE_BYTES, NULL) : NULL;
        g_autofree char *shown = contents ? shortened(path) : NULL;
        /* An executable that we built names our own files as in <start.s>. */
        source_cache_add(cache, cut, shown ? shown : cut, contents, *cut == '<');
    }
    return g_hash_table_lookup(cache->by_name, key);
}

SourceLine *source_cache_line(SourceCache *cache, const Source *source, unsigned number)
{
    Arena *arena = cache->program->arena;
    SourceLine line = {.file = source->file, .number = number, .text = "", .shipped = source->shipped};
    if (source->text && number - 1 < source->text->lines->len) {
        const char **kept = &((const Entry *)source)->texts[number - 1], *text = source->text->lines->pdata[number - 1];
        line.text = *kept = *kept ? *kept : arena_text(arena, text, strlen(text));
    }
    return arena_copy(arena, &line, sizeof line);
}

/* A compiler scatters a line's code, so the first piece stands for it. A line with none gets the next line's offset. */
static void annotate(SourceCache *cache, const Source *source)
{
    const GPtrArray *made = cache->program->lines, *texts = source->text->lines;
    g_autofree SourceLine **firsts = g_new0(SourceLine *, texts->len);
    for (unsigned i = made->len; i-- > 0;) {
        SourceLine *line = made->pdata[i];
        if (line->file == source->file && line->number - 1 < texts->len)
            firsts[line->number - 1] = line;
    }
    for (unsigned i = 0, next = 0; i < texts->len; i++) {
        while (next < texts->len && (next < i || !firsts[next]))
            next++;
        if (!strstr(texts->pdata[i], ANNOTATION_MARK))
            continue;
        SourceLine *line = firsts[i];
        if (!line) {
            line = source_cache_line(cache, source, i + 1);
            line->kind = LINE_OTHER;
            line->offset = next < texts->len ? firsts[next]->offset : 0;
        }
        g_ptr_array_add(cache->program->annotations, line);
    }
}

void source_cache_annotate(SourceCache *cache)
{
    for (unsigned i = 0; i < cache->entries->len; i++) {
        const Source *source = cache->entries->pdata[i];
        if (source->text && !source->shipped && bytes_find(source->text->bytes, source->text->size, ANNOTATION_MARK))
            annotate(cache, source);
    }
}
