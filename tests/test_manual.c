/* Runs the commands that the README, the manual, the kits and the help show, and follows the manual's links.
 *
 * Each example runs in a fresh copy of a reader's project, which tests/manual/project makes. The man page is made of
 * the help. */
#include "support/command_runs.h"
#include "support/manual.h"
#include "support/sources.h"
#include "support/tree.h"

#include <stdio.h>
#include <string.h>

/* What a reader would put for the words in capitals. */
static const char *const PLACEHOLDERS[][2] = {
    {"\\bCOMMAND\\b", "check"},
    {"\\bFILE\\b", "game.asm"},
    {"\\bRULE\\b", "page-cross"},
    {"\\bKIT\\b", "amiga-loop"},
    {"\\bDIR\\b", "mygame"},
    {"\\bSPEC\\b", "fire@10-20"},
    {" N\\b", " 60"},
    {" F\\b", " output"},
    {"\\bWORD\\.\\.\\.", "che"},
};

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* A command that is only named, as in "see `rastertime fix`", is asked for its help. */
static char *as_typed(const char *shown)
{
    char *line = replaced(shown, "^rastertime (?!explain)[a-z]+$", "\\0 --help");
    for (size_t i = 0; i < G_N_ELEMENTS(PLACEHOLDERS); i++) {
        g_autofree char *before = line;
        line = replaced(before, PLACEHOLDERS[i][0], PLACEHOLDERS[i][1]);
    }
    return line;
}

/* These build, install or test the checkout, so a test cannot run them. CI must. */
static bool works_on_checkout(const char *line)
{
    return matches("^(\\w+=\\S+ )*(\\./dev|\\.ci/\\w+|sudo|apt|apt-get|cmake|ctest|cpack|npm|git clone|cd build)\\b",
                   line);
}

static bool ci_runs(const char *line)
{
    g_autofree char *command = replaced(line, "\\bsudo | \\[?[A-Z]+\\b.*", "");
    g_autofree char *run = tree_text(".ci/run");
    g_autoptr(GString) all = g_string_append(g_string_new(".ci/run\n"), run);
    g_autoptr(GPtrArray) scripts = all_matches("^[^#\n]*?(\\./dev|\\.ci/\\w+)", run);
    for (unsigned i = 0; i < scripts->len; i++) {
        g_autofree char *text = tree_text(scripts->pdata[i]);
        g_string_append(all, text);
    }
    /* `dev` installs packages from lists. */
    g_autoptr(GPtrArray) package = all_matches("^apt(?:-get)? install ([-\\w]+)$", command);
    g_autofree char *literal = g_regex_escape_string(package->len ? package->pdata[0] : command, -1);
    g_autofree char *pattern = g_strdup_printf("(^|[ (])%s($|[ )])", literal);
    return matches(pattern, all->str);
}

/* Benchmarks and comparisons need other emulators and other people's programs. */
static bool needs_oracle(const char *line)
{
    return matches("^(bench|tests)/", line);
}

static bool script_has_options(const char *line)
{
    g_autofree char *name = g_strndup(line, strcspn(line, " "));
    g_autofree char *path = g_build_filename(SOURCE_FOLDER, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return false;
    g_autofree char *script = tree_text(name);
    g_autoptr(GPtrArray) options = all_matches(" \\[?(--[-a-z]+)", line);
    for (unsigned i = 0; i < options->len; i++)
        if (!strstr(script, options->pdata[i]))
            return false;
    return true;
}

static Ran run_shell(const char *script)
{
    g_autofree char *quoted = g_shell_quote(script);
    g_autofree char *arguments = g_strconcat("-c ", quoted, NULL);
    return run_program("sh", arguments);
}

static void assert_shell_succeeds(const char *script)
{
    g_auto(Ran) ran = run_shell(script);
    if (ran.status != 0)
        fail_msg("%s: %s%s", script, ran.out, ran.err);
}

/* Returns what is wrong, or NULL. */
static char *try_command(const ShownCommand *command)
{
    if (works_on_checkout(command->line))
        return ci_runs(command->line) ? NULL : g_strdup("no script of CI runs it");
    if (needs_oracle(command->line))
        return script_has_options(command->line) ? NULL : g_strdup("there is no such script, or no such option");
    g_autofree char *line = as_typed(command->line);
    g_autofree char *script =
        g_strdup_printf("cd \"$(cat here)\" && { %s; } 2>&1; status=$?; pwd >\"$HOME/here\"; exit $status", line);
    g_setenv("OUTPUT_IS_SHOWN", command->output ? "yes" : "", true);
    g_auto(Ran) ran = run_shell(script);
    bool found_faults =
        matches("^(build/)?rastertime ", line) && matches("\\[[-a-z]+\\]$|: [1-9]\\d* errors? and", ran.out);
    if (ran.status != 0 && !found_faults)
        return g_strdup_printf("status %d:\n%s", ran.status, ran.out);
    if (command->output && !output_is_as_shown(ran.out, command->output->str))
        return g_strdup_printf("the output is not as shown, but:\n%s", ran.out);
    return NULL;
}

/* The same commands in the same project are run once. */
static bool is_new(GHashTable *tried, const char *project, const GPtrArray *example)
{
    GString *key = g_string_new(project);
    for (unsigned i = 0; i < example->len; i++) {
        const ShownCommand *command = example->pdata[i];
        g_string_append_printf(key, "\n%s\n%s", command->line, command->output ? command->output->str : "");
    }
    return g_hash_table_add(tried, g_string_free(key, false));
}

/* Returns how many fail. */
static unsigned try_page(const char *name, const char *text, const char *project, GHashTable *tried)
{
    g_autoptr(GPtrArray) examples = manual_examples(text);
    g_autofree char *start_afresh = g_strdup_printf("rm -rf copy && cp -RP %s copy && echo copy >here", project);
    unsigned failures = 0;
    for (unsigned i = 0; i < examples->len; i++) {
        const GPtrArray *example = examples->pdata[i];
        if (!is_new(tried, project, example))
            continue;
        assert_shell_succeeds(start_afresh);
        for (unsigned k = 0; k < example->len; k++) {
            const ShownCommand *command = example->pdata[k];
            g_autofree char *fault = try_command(command);
            if (fault)
                fprintf(stderr, "%s: %s: %s\n", name, command->line, fault);
            failures += fault != NULL;
        }
    }
    return failures;
}

static unsigned try_pages(const GPtrArray *pages, GHashTable *tried)
{
    unsigned failures = 0;
    for (unsigned i = 0; i < pages->len; i++) {
        g_autofree char *text = tree_text(pages->pdata[i]);
        g_autofree char *folder = g_path_get_dirname(pages->pdata[i]);
        failures += try_page(pages->pdata[i], text, g_str_has_prefix(folder, "kits/") ? folder : "project", tried);
    }
    return failures;
}

static unsigned try_help(GHashTable *tried)
{
    g_auto(Ran) general = run_rastertime("--help"), listed = run_rastertime("--complete ''");
    unsigned failures = try_page("--help", general.out, "project", tried);
    g_autoptr(GPtrArray) commands = all_matches("^([a-z]+)", listed.out);
    assert_true(commands->len > 0);
    for (unsigned i = 0; i < commands->len; i++) {
        g_autofree char *line = g_strconcat(commands->pdata[i], " --help", NULL);
        g_auto(Ran) help = run_rastertime(line);
        failures += try_page(line, help.out, "project", tried);
    }
    return failures;
}

static GPtrArray *all_pages(void)
{
    GPtrArray *pages = tree_files("docs", "\\.md$");
    g_ptr_array_extend_and_steal(pages, tree_files("kits", "\\.md$"));
    g_ptr_array_add(pages, g_strdup("README.md"));
    g_ptr_array_add(pages, g_strdup("CHANGELOG.md"));
    return pages;
}

static void every_command_works_as_shown(G_GNUC_UNUSED void **state)
{
    g_autofree char *home = g_get_current_dir();
    g_autofree char *path = g_strconcat(home, "/bin:", g_getenv("PATH"), NULL);
    g_setenv("HOME", home, true);
    g_setenv("PATH", path, true);
    g_auto(Ran) made = run_program(SOURCE_FOLDER "/tests/manual/project", "'" RASTERTIME_COMMAND "'");
    assert_string_equal(made.err, "");
    assert_int_equal(made.status, 0);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) pages = all_pages();
    assert_int_equal(try_pages(pages, tried) + try_help(tried), 0);
}

static void commands_are_found_wherever_a_page_has_them(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) examples = manual_examples("Say `make\ncheck`, not `tests/pictures`.\n\n    bench/atari x\n\n"
                                                    "```sh\ncd x  # first\nanything\n```\n"
                                                    "```\n lda #0\nrastertime run x\n```\n"
                                                    "```console\n$ ls\nmake believe\n```\n");
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < examples->len; i++) {
        const GPtrArray *example = examples->pdata[i];
        for (unsigned k = 0; k < example->len; k++) {
            const ShownCommand *command = example->pdata[k];
            g_string_append_printf(found, "%s%s%s", k ? ";" : "|", command->line,
                                   command->output ? command->output->str : "");
        }
    }
    assert_string_equal(found->str, "|bench/atari x|make check|cd x;anything|rastertime run x|lsmake believe\n");
    assert_true(output_is_as_shown("a\nb\nc (1)\n", "...\nc (...)\n"));
    assert_false(output_is_as_shown("a\nb\n", "a\n"));
    assert_false(output_is_as_shown("a\nb\n", "a...\n"));
}

/* A heading's anchor is its words in small letters, with hyphens between them. */
static bool has_anchor(const char *page, const char *anchor)
{
    g_autofree char *text = tree_text(page);
    g_autoptr(GPtrArray) headings = all_matches("^#+ (.*)$", text);
    for (unsigned i = 0; i < headings->len; i++) {
        g_autofree char *words = replaced(headings->pdata[i], "[^-\\w ]", "");
        if (g_ascii_strcasecmp(g_strdelimit(words, " ", '-'), anchor) == 0)
            return true;
    }
    return false;
}

static void every_link_leads_somewhere(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) pages = all_pages();
    for (unsigned i = 0; i < pages->len; i++) {
        g_autofree char *text = tree_text(pages->pdata[i]);
        g_autofree char *folder = g_path_get_dirname(pages->pdata[i]);
        g_autoptr(GPtrArray) links = all_matches("\\]\\((?!https?:)([^) ]+)\\)", text);
        for (unsigned k = 0; k < links->len; k++) {
            g_auto(GStrv) parts = g_strsplit(links->pdata[k], "#", 2);
            g_autofree char *page = *parts[0] ? g_build_filename(folder, parts[0], NULL) : g_strdup(pages->pdata[i]);
            g_autofree char *path = g_build_filename(SOURCE_FOLDER, page, NULL);
            if (!g_file_test(path, G_FILE_TEST_EXISTS) || (parts[1] && !has_anchor(page, parts[1])))
                fail_msg("%s has a broken link to %s", (char *)pages->pdata[i], (char *)links->pdata[k]);
        }
    }
}

static void the_readme_lists_every_page(G_GNUC_UNUSED void **state)
{
    g_autofree char *readme = tree_text("README.md");
    g_autoptr(GPtrArray) pages = tree_files("docs", "^docs/[^/]*\\.md$");
    for (unsigned i = 0; i < pages->len; i++)
        if (!strstr(readme, pages->pdata[i]))
            fail_msg("README.md does not list %s", (char *)pages->pdata[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_found_wherever_a_page_has_them),
        cmocka_unit_test(every_link_leads_somewhere),
        cmocka_unit_test(the_readme_lists_every_page),
        source_test(every_command_works_as_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
