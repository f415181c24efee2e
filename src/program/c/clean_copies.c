#include "program/c/clean_copies.h"

#include "base/file.h"
#include "base/search.h"
#include "base/text.h"

#include <string.h>

enum { MAX_FILES = 4000 };

typedef struct {
    Unit *unit;
    GRegex *header_name;
    GPtrArray *paths; /* absolute, in the order found */
    GHashTable *seen;
    bool needs_copies;
} Walk;

static bool troubles_gcc(GBytes *contents)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    return memchr(bytes, '\0', size) || bytes_find(bytes, size, "\x1A") || bytes_find(bytes, size, "\r\r\n");
}

/* Code that is pasted from a web page is indented with no-break spaces. */
static const char *after_indent(const char *line)
{
    while (*line == ' ' || *line == '\t' || g_str_has_prefix(line, "\xC2\xA0"))
        line += *line == '\xC2' ? 2 : 1;
    return line;
}

static void add_path(Walk *walk, const char *path)
{
    char *whole = g_canonicalize_filename(path, NULL);
    if (g_hash_table_add(walk->seen, whole))
        g_ptr_array_add(walk->paths, g_strdup(whole));
}

/* What is not found here, gcc may yet find, or will name. */
static bool follow_name(Walk *walk, const char *includer, unsigned number, const char *name, bool is_included)
{
    g_autofree char *near = project_find_nearby(walk->unit->project, name, includer);
    g_autofree char *far = project_find(walk->unit->project, name);
    const char *const found[] = {near, far};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        g_autoptr(GError) cause = NULL;
        bool is_readable = found[i] && file_is_readable(found[i], MAX_SOURCE_BYTES, &cause);
        if (cause && is_included)
            return unit_error(walk->unit, includer, number, "%s", cause->message);
        if (is_readable && walk->paths->len < MAX_FILES && project_admits(walk->unit->project, found[i], NULL))
            add_path(walk, found[i]);
    }
    return true;
}

/* Any directive may name a header: a #define that is included later, or an #if with __has_include. */
static bool follow_line(Walk *walk, const char *includer, unsigned number, const char *line)
{
    const char *code = after_indent(line);
    walk->needs_copies |= memchr(line, '\xC2', (size_t)(code - line)) != NULL;
    if (*code != '#')
        return true;
    bool is_included = g_str_has_prefix(code + 1 + strspn(code + 1, " \t"), "include"), follows = true;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(walk->header_name, code, 0, &match); follows && g_match_info_matches(match);
         g_match_info_next(match, NULL), is_included = false) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        follows = follow_name(walk, includer, number, name, is_included);
    }
    return follows;
}

static bool follow_file(Walk *walk, const char *path)
{
    g_autoptr(GBytes) contents = file_read(path, MAX_SOURCE_BYTES, NULL);
    g_autoptr(Text) text = contents ? text_new(contents) : NULL;
    walk->needs_copies |= text && troubles_gcc(contents);
    for (unsigned i = 0; text && i < text->lines->len; i++)
        if (!follow_line(walk, path, i + 1, text->lines->pdata[i]))
            return false;
    return true;
}

static bool write_copy(Unit *unit, const char *path)
{
    g_autoptr(GBytes) contents = file_read(path, MAX_SOURCE_BYTES, NULL);
    g_autoptr(Text) text = contents ? text_new(contents) : NULL;
    if (!text)
        return true;
    g_autofree char *quoted = g_strescape(path, NULL), *folder = unit_file(unit, "-copies");
    g_autofree char *name = g_build_filename(folder, path, NULL);
    g_autoptr(GString) copy = g_string_new(NULL);
    g_string_printf(copy, "#line 1 \"%s\"\n", quoted);
    for (unsigned i = 0; i < text->lines->len; i++) {
        const char *line = text->lines->pdata[i], *code = after_indent(line);
        for (; line < code; line++)
            if (*line != '\xC2')
                g_string_append_c(copy, *line == '\t' ? '\t' : ' ');
        g_string_append(copy, code);
        g_string_append_c(copy, '\n');
    }
    return workspace_write(unit->toolchain->workspace, name, copy->str, copy->len, &unit->error);
}

bool clean_copies_make(Unit *unit)
{
    if (toolchain_owns(unit->toolchain, unit->path))
        return true;
    g_autoptr(GRegex) header_name = g_regex_new("[\"<]([^\"<>]+)[\">]", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {unit, header_name, paths, seen, false};
    add_path(&walk, unit->path);
    for (unsigned i = 0; i < paths->len; i++)
        if (!follow_file(&walk, paths->pdata[i]))
            return false;
    if (!walk.needs_copies)
        return true;
    g_autofree char *folder = unit_file(unit, "-copies");
    unit->copies = workspace_path(unit->toolchain->workspace, folder);
    for (unsigned i = 0; i < paths->len; i++)
        if (!write_copy(unit, paths->pdata[i]))
            return false;
    return true;
}

char *clean_copy_of(const Unit *unit, const char *path)
{
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    g_autofree char *copy = unit->copies ? g_build_filename(unit->copies, plain, NULL) : NULL;
    return copy && g_file_test(copy, G_FILE_TEST_EXISTS) ? g_steal_pointer(&copy) : g_strdup(path);
}

char *clean_copy_original(const Unit *unit, char *path)
{
    return unit->copies && g_str_has_prefix(path, unit->copies) ? path + strlen(unit->copies) : path;
}
