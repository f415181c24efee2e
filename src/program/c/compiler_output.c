#include "program/c/compiler_output.h"

#include "base/file.h"
#include "base/search.h"
#include "base/text.h"
#include "program/c/clean_copies.h"

#include <stdlib.h>
#include <string.h>

#define NO_SUCH_FILE ": No such file or directory"

enum { MAX_MESSAGE_BYTES = 500, MAX_LINES = 60 };

static unsigned line_that_includes(const char *includer, const char *header)
{
    g_autoptr(GBytes) contents = file_read(includer, MAX_SOURCE_BYTES, NULL);
    g_autoptr(Text) text = contents ? text_new(contents) : NULL;
    g_autofree char *name = g_path_get_basename(header);
    for (unsigned i = 0; text && i < text->lines->len; i++)
        if (strstr(text->lines->pdata[i], "include") && find_any_case(text->lines->pdata[i], name))
            return i + 1;
    return 0;
}

static bool is_stand_in(const Unit *unit, const char *path)
{
    g_autofree char *name = unit_file(unit, STAND_INS), *folder = workspace_path(unit->toolchain->workspace, name);
    g_autofree char *whole = workspace_path(unit->toolchain->workspace, path);
    g_autofree char *plain_folder = g_canonicalize_filename(folder, NULL),
                    *plain = g_canonicalize_filename(whole, NULL);
    return !g_path_is_absolute(path) && g_str_has_prefix(plain, plain_folder);
}

/* -H prints a dot for each level of inclusion, and then the path. */
static bool read_headers(Unit *unit, char **lines)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(open, unit->path);
    g_ptr_array_add(unit->sources, g_strdup(unit->path));
    for (; *lines; lines++) {
        unsigned depth = (unsigned)strspn(*lines, ".");
        char *path = *lines + depth + 1;
        if (depth == 0 || (*lines)[depth] != ' ')
            continue;
        path = clean_copy_original(unit, path);
        g_ptr_array_set_size(open, (int)MIN(depth, open->len));
        const char *includer = open->pdata[open->len - 1];
        bool is_passed_over = is_stand_in(unit, path);
        g_ptr_array_add(open, is_passed_over ? (void *)includer : path);
        if (is_passed_over || !g_hash_table_add(seen, path))
            continue;
        g_autofree char *whole =
            g_path_is_absolute(path) ? g_strdup(path) : workspace_path(unit->toolchain->workspace, path);
        g_autoptr(GError) cause = NULL;
        if (!toolchain_owns(unit->toolchain, path) && !project_admits(unit->project, whole, &cause))
            return unit_error(unit, includer, line_that_includes(includer, path), "%s", cause->message);
        g_ptr_array_add(unit->sources, g_steal_pointer(&whole));
    }
    return true;
}

/* gcc's quotes depend on the locale. */
static char *plain_message(const char *text)
{
    g_autofree char *cut = g_strndup(text, length_up_to(text, MAX_MESSAGE_BYTES)), *valid = g_utf8_make_valid(cut, -1);
    GString *message = g_string_new(valid);
    g_string_replace(message, "\u2018", "'", 0);
    g_string_replace(message, "\u2019", "'", 0);
    return g_string_free(message, false);
}

static void note_missing(Unit *unit, const char *file, const char *message, MissingHeader *missing)
{
    g_free(missing->name);
    g_free(missing->includer);
    *missing = (MissingHeader){g_strndup(message, strlen(message) - strlen(NO_SUCH_FILE)), g_strdup(file)};
    static const char *const hosted[] = {"stdio.h", "math.h", "assert.h", "ctype.h", "time.h", "errno.h", NULL};
    if (g_strv_contains(hosted, missing->name)) {
        g_string_truncate(unit->messages, unit->messages->len - 1);
        g_string_append(unit->messages, "; there is no C library but <string.h> and a little of <stdlib.h>\n");
    }
}

/* The last of the unit's sources that was looked into, since gcc's warnings come file by file. */
typedef struct {
    char *path;
    Text *text;
} OpenSource;

static void open_source_clear(OpenSource *source)
{
    g_clear_pointer(&source->path, g_free);
    g_clear_pointer(&source->text, text_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenSource, open_source_clear)

/* Whether the declaration that reaches this line has the word `extern`. */
static bool is_extern(const Unit *unit, OpenSource *source, const char *path, unsigned long number)
{
    enum { MAX_LINES_UP = 32 };
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    for (unsigned i = 0; i < unit->sources->len && g_strcmp0(source->path, path) != 0; i++) {
        g_autofree char *known = g_canonicalize_filename(unit->sources->pdata[i], "/");
        if (!g_str_equal(known, plain))
            continue;
        g_autoptr(GBytes) contents = file_read(known, MAX_SOURCE_BYTES, NULL);
        open_source_clear(source);
        *source = (OpenSource){g_strdup(path), contents ? text_new(contents) : NULL};
    }
    if (g_strcmp0(source->path, path) != 0 || !source->text || number > source->text->lines->len)
        return false;
    for (unsigned up = 0; up < MIN(number, MAX_LINES_UP); up++) {
        const char *line = source->text->lines->pdata[number - 1 - up];
        if (up > 0 && strchr(line, ';'))
            break;
        if (strstr(line, "extern"))
            return true;
    }
    return false;
}

/* gcc ignores __chip on a type, on an automatic variable and on an extern declaration. The last is harmless. */
static const char *warning_for(const Unit *unit, OpenSource *source, const char *path, const char *number,
                               const char *message)
{
    if (!strstr(message, "'retain'"))
        return message;
    return *number && is_extern(unit, source, path, strtoul(number + 1, NULL, 10))
               ? NULL
               : "__chip has no effect here; put it before the type in the definition of a static or global variable";
}

bool compiler_output_read(Unit *unit, const char *output, MissingHeader *missing)
{
    g_auto(GStrv) lines = g_strsplit_set(output, "\n", -1);
    g_ptr_array_set_size(unit->sources, 0);
    g_ptr_array_set_size(unit->warnings, 0);
    g_string_truncate(unit->messages, 0);
    if (!read_headers(unit, lines))
        return false;
    g_autoptr(GRegex) form =
        g_regex_new("^(.+?)(:\\d+)?: (?:fatal |internal compiler )?(error|warning|note): (.*)", G_REGEX_RAW, 0, NULL);
    g_auto(OpenSource) source = {0};
    bool follows_error = false;
    for (unsigned i = 0, shown = 0; lines[i] && shown < MAX_LINES; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(form, lines[i], 0, &match))
            continue;
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const char *number = parts[2], *severity = parts[3];
        g_autofree char *file = toolchain_shown(unit->toolchain, *number ? parts[1] : unit->path),
                        *message = plain_message(parts[4]);
        follows_error = g_str_equal(severity, "error") || (follows_error && g_str_equal(severity, "note"));
        const char *warning =
            g_str_equal(severity, "warning") ? warning_for(unit, &source, parts[1], number, message) : NULL;
        if (warning)
            g_ptr_array_add(unit->warnings, g_strdup_printf("%s%s: warning: %s", file, number, warning));
        /* gcc's advice on what to include is for a whole C library. */
        if (!follows_error || (g_str_equal(severity, "note") && (!*number || strstr(message, "'#include <std"))))
            continue;
        g_string_append_printf(unit->messages, "%s%s: %s: %s\n", file, number, severity, message);
        shown++;
        if (g_str_has_suffix(parts[4], NO_SUCH_FILE))
            note_missing(unit, parts[1], parts[4], missing);
    }
    return true;
}
