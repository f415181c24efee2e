/* Holds the source to the table of folders in docs/architecture.md, and to what that page says of the library. */
#include "support/tree.h"

#include <stdbool.h>
#include <string.h>

static const char INCLUDE[] = "^#include \"([^\"]+)\"";

/* Each folder's row, from 1. */
static GHashTable *read_rows(void)
{
    g_autofree char *page = tree_text("docs/architecture.md");
    g_autoptr(GPtrArray) table = all_matches("^\\| folder in `src/`.*\n((?:\\|.*\n)+)", page);
    assert_int_equal(table->len, 1);
    g_autoptr(GPtrArray) cells = all_matches("^\\| (`[^|]*)", table->pdata[0]);
    GHashTable *rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned row = 0; row < cells->len; row++) {
        g_autoptr(GPtrArray) folders = all_matches("`(\\w+)`", cells->pdata[row]);
        for (unsigned i = 0; i < folders->len; i++)
            g_hash_table_insert(rows, g_strdup(folders->pdata[i]), GUINT_TO_POINTER(row + 1));
    }
    return rows;
}

static unsigned row_of(GHashTable *rows, const char *path)
{
    g_autofree char *folder = g_strndup(path, strcspn(path, "/"));
    if (!g_hash_table_contains(rows, folder))
        fail_msg("the folder of %s has no row in docs/architecture.md", path);
    return GPOINTER_TO_UINT(g_hash_table_lookup(rows, folder));
}

static bool in_same_folder(const char *one, const char *other)
{
    return strncmp(one, other, strcspn(one, "/") + 1) == 0;
}

static bool for_other_machine(const char *one, const char *other)
{
    return (strstr(one, "atari") && strstr(other, "amiga")) || (strstr(one, "amiga") && strstr(other, "atari"));
}

static void includes_point_down_and_keep_to_one_machine(G_GNUC_UNUSED void **state)
{
    g_autoptr(GHashTable) rows = read_rows();
    g_autoptr(GPtrArray) files = tree_files("src", "\\.[ch]$");
    for (unsigned i = 0; i < files->len; i++) {
        const char *file = (const char *)files->pdata[i] + strlen("src/");
        unsigned row = row_of(rows, file);
        g_autofree char *text = tree_text(files->pdata[i]);
        g_autoptr(GPtrArray) headers = all_matches(INCLUDE, text);
        for (unsigned k = 0; k < headers->len; k++) {
            const char *header = headers->pdata[k];
            if ((!in_same_folder(file, header) && row_of(rows, header) <= row) || for_other_machine(file, header))
                fail_msg("%s may not include %s", file, header);
        }
    }
}

/* A header maps to itself while it is being read, and then to NULL. */
static void follow_includes(const char *header, GHashTable *seen)
{
    if (g_hash_table_lookup(seen, header))
        fail_msg("%s includes itself, by way of others", header);
    if (g_hash_table_contains(seen, header))
        return;
    g_hash_table_add(seen, g_strdup(header));
    g_autofree char *path = g_build_filename("src", header, NULL);
    g_autofree char *text = tree_text(path);
    g_autoptr(GPtrArray) headers = all_matches(INCLUDE, text);
    for (unsigned i = 0; i < headers->len; i++)
        follow_includes(headers->pdata[i], seen);
    g_hash_table_insert(seen, g_strdup(header), NULL);
}

static void headers_make_no_circle(G_GNUC_UNUSED void **state)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) headers = tree_files("src", "\\.h$");
    for (unsigned i = 0; i < headers->len; i++)
        follow_includes((const char *)headers->pdata[i] + strlen("src/"), seen);
}

/* Without comments and literals. */
static char *bare_code(const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "/\\*[\\s\\S]*?\\*/|//.*|\"(?:[^\"\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.)*+'", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, " ", 0, NULL);
}

/* Each line of the sample must match. `allowed` has "file: text" for each exception that the architecture page names.
 */
static void assert_library_lacks(const char *suffix, const char *pattern, const char *sample,
                                 const char *const *allowed)
{
    g_autoptr(GPtrArray) in_sample = all_matches(pattern, sample);
    g_autoptr(GPtrArray) sample_lines = all_matches("^(.+)$", sample);
    assert_int_equal(in_sample->len, sample_lines->len);
    g_autofree char *paths = g_strdup_printf("^src/(?!cli/).*\\.%s$", suffix);
    g_autoptr(GPtrArray) files = tree_files("src", paths);
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *text = tree_text(files->pdata[i]);
        g_autofree char *code = bare_code(text);
        g_autoptr(GPtrArray) found = all_matches(pattern, code);
        for (unsigned k = 0; k < found->len; k++) {
            g_autofree char *breach = g_strconcat(files->pdata[i], ": ", found->pdata[k], NULL);
            if (!g_strv_contains(allowed, breach))
                fail_msg("%s", breach);
        }
    }
}

static void the_library_never_prints(G_GNUC_UNUSED void **state)
{
    assert_library_lacks("[ch]",
                         "(?<![\\w.>])((?:v?printf|puts|putchar|perror|g_print|g_printerr|g_printf|g_message|g_warning)"
                         "(?=\\()|stdout\\b|stderr\\b)",
                         "printf(x);\nfputs(x, stderr);\ng_warning(x);\n", (const char *[]){NULL});
}

static void the_library_never_exits(G_GNUC_UNUSED void **state)
{
    assert_library_lacks("[ch]", "(?<![\\w.>])(exit|_exit|_Exit|quick_exit|abort)\\(", "exit(1);\n    abort();\n",
                         (const char *[]){"src/base/host.c: _exit", NULL});
}

/* A declaration is of a constant if `const` follows its last star, and of a function if the name is called later. */
#define MUTABLE_NAME                                                                                                   \
    "(?![^=;({\n]*\\bconst\\b[^*=;({[\n]*[=;({[])(?:_Atomic\\(.*\\)|[^=;({\n]*[ *]) *(\\w+)(?:\\[[^=;\n]*\\])* *"

static void the_library_has_no_variables_of_its_own(G_GNUC_UNUSED void **state)
{
    assert_library_lacks("[ch]", "^ *static " MUTABLE_NAME "(?:=|;(?![\\s\\S]*\\b\\1\\())",
                         "static int count;\n    static const char *names[2] = {0};\n",
                         (const char *[]){"src/amiga/m68k/core.h: known_handlers", NULL});
    assert_library_lacks("c", "^(?!static|typedef|extern|enum|struct \\w+;)(?=\\w)" MUTABLE_NAME "[=;]",
                         "const char *name = NULL;\nTable table;\n", (const char *[]){NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_down_and_keep_to_one_machine),
        cmocka_unit_test(headers_make_no_circle),
        cmocka_unit_test(the_library_never_prints),
        cmocka_unit_test(the_library_never_exits),
        cmocka_unit_test(the_library_has_no_variables_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
