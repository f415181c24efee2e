#include "program/project.h"

#include "base/host.h"

#include <string.h>

struct Project {
    GPtrArray *roots;  /* real paths of the folders that may be read */
    GPtrArray *first;  /* folders to search, as the user would name them */
    GPtrArray *nearby; /* likewise */
    GHashTable *spelt; /* folder -> (name in lower case -> name), so that each folder is listed once */
    FileWatch *watch;
};

/* The part of `path` below `folder`, or NULL if it is elsewhere. Both are real paths. */
static const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (strncmp(folder, path, length) != 0)
        return NULL;
    /* Even for a source in the root folder, the whole file system is not its project. */
    if (length == 1)
        return strchr(path + 1, '/') ? NULL : path;
    return path[length] == '/' || path[length] == '\0' ? path + length : NULL;
}

/* Whether the folder holds much that belongs to no one project. */
static bool is_shared(const char *folder)
{
    const char *const shared[] = {g_get_home_dir(), g_get_tmp_dir(), "/tmp", "/var/tmp"};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        g_autofree char *real = host_real_path(shared[i]);
        if (real && path_below(folder, real))
            return true;
    }
    return g_str_equal(folder, "/");
}

static bool is_repository(const char *folder)
{
    static const char *const marks[] = {".git", ".hg", ".svn"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *path = g_build_filename(folder, marks[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

/* How many folders above the source's own the project reaches: to the top of its repository, or else one, and
 * in either case to the current folder if that is higher. */
static unsigned levels_above(const char *source_folder)
{
    g_autofree char *current = host_real_path(".");
    g_autofree char *folder = g_strdup(source_folder);
    unsigned levels = 0;
    bool in_repository = false;
    for (unsigned level = 0; !is_shared(folder); level++) {
        bool is_top = !in_repository && is_repository(folder);
        if (is_top || (level == 1 && !in_repository) || g_strcmp0(folder, current) == 0)
            levels = level;
        in_repository |= is_top;
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
    return levels;
}

/* One step from a folder, written as briefly as leads to the same place. */
static char *join(const char *folder, const char *part)
{
    if (g_str_equal(part, ".") || !*part)
        return g_strdup(folder);
    if (g_str_equal(folder, "."))
        return g_strdup(part);
    g_autofree char *last = g_path_get_basename(folder);
    if (g_str_equal(part, "..") && !g_str_equal(last, "..") && !g_str_equal(last, ".") &&
        !g_str_has_suffix(folder, "/") && !g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return g_path_get_dirname(folder);
    return g_build_filename(folder, part, NULL);
}

static void add_root(Project *project, const char *folder)
{
    char *real = host_real_path(folder);
    if (real)
        g_ptr_array_add(project->roots, real);
}

Project *project_new(const char *source_path, const LoadOptions *options)
{
    Project *project = g_new0(Project, 1);
    project->roots = g_ptr_array_new_with_free_func(g_free);
    project->first = g_ptr_array_new_with_free_func(g_free);
    project->nearby = g_ptr_array_new_with_free_func(g_free);
    project->spelt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);

    char *folder = g_path_get_dirname(source_path);
    g_ptr_array_add(project->first, folder);
    add_root(project, folder);
    for (unsigned levels = project->roots->len ? levels_above(project->roots->pdata[0]) : 0; levels > 0; levels--) {
        folder = join(folder, "..");
        g_ptr_array_add(project->nearby, folder);
    }
    add_root(project, folder);
    g_autofree char *current = host_real_path(".");
    if (current && project_admits(project, current, NULL))
        g_ptr_array_add(project->nearby, g_strdup("."));

    for (const char *const *named = options->include_folders; named && *named; named++) {
        g_ptr_array_add(project->first, g_strdup(*named));
        add_root(project, *named);
    }
    project->watch = options->watch;
    return project;
}

void project_free(Project *project)
{
    g_ptr_array_unref(project->roots);
    g_ptr_array_unref(project->first);
    g_ptr_array_unref(project->nearby);
    g_hash_table_unref(project->spelt);
    g_free(project);
}

/* The folder's entry of this name in any letter case; of several, the first in sorted order. */
static const char *spelling_in(Project *project, const char *folder, const char *name)
{
    GHashTable *names = g_hash_table_lookup(project->spelt, folder);
    if (!names) {
        names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(project->spelt, g_strdup(folder), names);
        g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
        for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
            g_autofree char *key = g_ascii_strdown(entry, -1);
            const char *rival = g_hash_table_lookup(names, key);
            if (!rival || strcmp(entry, rival) < 0)
                g_hash_table_insert(names, g_steal_pointer(&key), g_strdup(entry));
        }
    }
    g_autofree char *key = g_ascii_strdown(name, -1);
    return g_hash_table_lookup(names, key);
}

/* Follows the name from the folder. Many sources come from Windows, so either slash separates folders. */
static char *follow(Project *project, const char *folder, const char *name, bool any_case)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    g_autofree char *path = g_strdup(g_path_is_absolute(name) ? "/" : folder);
    for (char **part = parts; *part; part++) {
        char *next = join(path, *part);
        if (!g_file_test(next, G_FILE_TEST_EXISTS)) {
            file_watch_add(project->watch, next);
            g_free(next);
            const char *spelling = any_case ? spelling_in(project, path, *part) : NULL;
            if (!spelling)
                return NULL;
            next = join(path, spelling);
        }
        g_free(path);
        path = next;
    }
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? NULL : g_steal_pointer(&path);
}

static char *search(Project *project, char **folders, unsigned count, const char *name)
{
    for (int any_case = false; any_case <= true; any_case++)
        for (unsigned i = 0; i < count; i++) {
            char *path = follow(project, folders[i], name, any_case);
            if (path)
                return path;
        }
    return NULL;
}

char *project_find(Project *project, const char *name)
{
    return search(project, (char **)project->first->pdata, project->first->len, name);
}

char *project_find_nearby(Project *project, const char *name, const char *includer)
{
    g_autofree char *folder = g_path_get_dirname(includer);
    char *path = search(project, &folder, 1, name);
    return path ? path : search(project, (char **)project->nearby->pdata, project->nearby->len, name);
}

bool project_admits(const Project *project, const char *path, GError **error)
{
    g_autofree char *real = host_real_path(path);
    for (unsigned i = 0; real && i < project->roots->len; i++) {
        const char *below = path_below(project->roots->pdata[i], real);
        /* Hidden files are where keys and settings are kept. */
        if (below && !strstr(below, "/.")) {
            file_watch_add(project->watch, path);
            return true;
        }
    }
    return fail(error, "%s is hidden or outside the project; to allow it, name its folder with -I", real ? real : path);
}
