#include "program/amiga_files.h"

#include "base/file.h"
#include "program/amiga_includes.h"
#include "program/project.h"

#include <string.h>

enum { MAX_FILES = 4000, MAX_TOTAL_BYTES = 64 << 20, MAX_NAME_BYTES = 1024 };

struct AmigaFiles {
    Project *project;
    Arena *arena;
    GHashTable *by_path;    /* owns the SourceFiles */
    GHashTable *by_request; /* so that a macro's INCBIN searches once */
    size_t total_bytes;
};

static void source_file_free(void *data)
{
    SourceFile *file = data;
    g_bytes_unref(file->contents);
    g_clear_pointer(&file->text, text_free);
    g_free(file);
}

AmigaFiles *amiga_files_new(const char *source_path, const LoadOptions *options, Arena *arena)
{
    AmigaFiles *files = g_new(AmigaFiles, 1);
    *files = (AmigaFiles){project_new(source_path, options), arena,
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_file_free),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
    return files;
}

void amiga_files_free(AmigaFiles *files)
{
    project_free(files->project);
    g_hash_table_unref(files->by_path);
    g_hash_table_unref(files->by_request);
    g_free(files);
}

SourceFile *amiga_files_add(AmigaFiles *files, const char *path, GBytes *contents, bool shipped)
{
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){arena_text(files->arena, path, strlen(path)), shipped, g_bytes_ref(contents), NULL};
    g_hash_table_insert(files->by_path, g_strdup(path), file);
    files->total_bytes += g_bytes_get_size(contents);
    return file;
}

/* Keeps the first file that is found but may not be read, to name it if there is no other. */
static char *admit(const AmigaFiles *files, char *found, GError **refusal)
{
    if (found && !project_admits(files->project, found, *refusal ? NULL : refusal))
        g_clear_pointer(&found, g_free);
    return found;
}

/* vasm's places come first: the name itself, then under each INCDIR. */
static char *search(const AmigaFiles *files, const FileRequest *request, const char *name, GError **refusal)
{
    for (int nearby = false; nearby <= true; nearby++)
        for (unsigned i = 0; i <= request->incdirs->len; i++) {
            const char *folder = i > 0 ? request->incdirs->pdata[i - 1] : "", *colon = strchr(folder, ':');
            g_autofree char *whole = g_build_filename(colon ? colon + 1 : folder, name, NULL);
            char *found = nearby ? project_find_nearby(files->project, whole, request->includer)
                                 : project_find(files->project, whole);
            if ((found = admit(files, found, refusal)))
                return found;
        }
    return NULL;
}

/* On an Amiga, each slash at the start of a name leads one folder up, and "dh1:" names a disk or a folder that we
 * cannot know. What follows it is tried with fewer and fewer of its folders. */
static char *search_amiga_path(const AmigaFiles *files, const FileRequest *request, GError **refusal)
{
    const char *name = request->name, *colon = strchr(name, ':');
    if (*name == '/') {
        g_autoptr(GString) relative = g_string_new(NULL);
        for (; *name == '/'; name++)
            g_string_append(relative, "../");
        return search(files, request, g_string_append(relative, name)->str, refusal);
    }
    char *found = NULL;
    for (const char *rest = colon; rest && !found; rest = strpbrk(rest + 1, "/\\"))
        found = rest[1] != '/' ? search(files, request, rest + 1, refusal) : NULL;
    return found;
}

static SourceFile *read_file(AmigaFiles *files, const char *path, GError **error)
{
    SourceFile *file = g_hash_table_lookup(files->by_path, path);
    if (file)
        return file;
    if (g_hash_table_size(files->by_path) >= MAX_FILES || files->total_bytes > MAX_TOTAL_BYTES) {
        fail(error, "the includes exceed the limit of %d files or %d MiB", MAX_FILES, MAX_TOTAL_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GBytes) contents = file_read(path, MAX_SOURCE_BYTES, error);
    return contents ? amiga_files_add(files, path, contents, false) : NULL;
}

static SourceFile *open_shipped(AmigaFiles *files, const char *name)
{
    g_autofree char *shown = NULL;
    g_autoptr(GBytes) contents = amiga_include(name, &shown);
    SourceFile *file = contents ? g_hash_table_lookup(files->by_path, shown) : NULL;
    return file || !contents ? file : amiga_files_add(files, shown, contents, true);
}

static SourceFile *find(AmigaFiles *files, const FileRequest *request, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    g_autofree char *path = search(files, request, request->name, &refusal);
    if (!path)
        path = search_amiga_path(files, request, &refusal);
    if (path)
        return read_file(files, path, error);
    SourceFile *shipped = open_shipped(files, request->name);
    if (shipped)
        return shipped;
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else
        fail(error, "cannot find %s; if it is in another folder, name that with -I", request->name);
    return NULL;
}

SourceFile *amiga_files_open(void *context, const FileRequest *request, GError **error)
{
    AmigaFiles *files = context;
    if (!*request->name || strlen(request->name) > MAX_NAME_BYTES) {
        fail(error, "the file name is %s", *request->name ? "too long" : "missing");
        return NULL;
    }
    g_autofree char *key = g_strconcat(request->includer, "\n", request->name, NULL);
    SourceFile *file = g_hash_table_lookup(files->by_request, key);
    if (!file && (file = find(files, request, error)))
        g_hash_table_insert(files->by_request, g_steal_pointer(&key), file);
    return file;
}
