#include "support/tree.h"

#include <stdbool.h>
#include <string.h>

static void gather(const char *path, const char *pattern, GPtrArray *found)
{
    g_autofree char *whole = g_build_filename(SOURCE_FOLDER, path, NULL);
    g_autoptr(GDir) folder = g_dir_open(whole, 0, NULL);
    if (!folder && g_regex_match_simple(pattern, path, 0, 0))
        g_ptr_array_add(found, g_strdup(path));
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        gather(inner, pattern, found);
    }
}

static int by_path(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

GPtrArray *tree_files(const char *folder, const char *pattern)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    gather(folder, pattern, found);
    g_ptr_array_sort(found, by_path);
    assert_true(found->len > 0);
    return found;
}

char *tree_text(const char *path)
{
    g_autofree char *whole = g_build_filename(SOURCE_FOLDER, path, NULL);
    g_autofree char *bytes = NULL;
    if (!g_file_get_contents(whole, &bytes, NULL, NULL))
        fail_msg("cannot read %s", path);
    GString *text = g_string_new(bytes);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, false);
}

GPtrArray *all_matches(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    assert_non_null(regex);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}
