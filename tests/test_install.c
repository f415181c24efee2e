/* What is installed beside the program: the man page, the completions and the manual. */
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <string.h>

/* The first group of each match. */
static GPtrArray *all_matches(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    assert_true(found->len > 0);
    return found;
}

static void assert_described(const char *command, const char *man_page)
{
    g_autofree char *heading = g_strdup_printf(".SS rastertime %s ", command);
    assert_contains(man_page, heading);
    g_auto(GStrv) sections = g_strsplit(strstr(man_page, heading), "\n.S", 2);
    g_autofree char *ask_help = g_strdup_printf("%s --help", command);
    g_autofree char *ask_offers = g_strdup_printf("--complete %s -", command);
    g_auto(Ran) help = run_rastertime(ask_help), offers = run_rastertime(ask_offers);
    if (!strstr(help.out, "[OPTION...]"))
        return;
    g_autoptr(GPtrArray) options = all_matches("^(?:      |  -\\w, |  )(--?[A-Za-z][-a-z]*)", help.out);
    for (unsigned i = 0; i < options->len; i++) {
        g_autofree char *offered = g_strconcat(options->pdata[i], "\t", NULL);
        g_autofree char *bold = g_strconcat("\\fB", options->pdata[i], NULL);
        assert_contains(offers.out, offered);
        assert_contains(sections[0], bold);
    }
}

static void every_option_is_in_the_man_page_and_is_completed(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) help = run_rastertime("--help"), man = run_rastertime("--man-page");
    g_autoptr(GString) page = g_string_new(man.out);
    g_string_replace(page, "\\-", "-", 0);
    g_autoptr(GPtrArray) commands = all_matches("^  (?!rastertime)([a-z]+) ", help.out);
    for (unsigned i = 0; i < commands->len; i++)
        assert_described(commands->pdata[i], page->str);
    assert_contains(page->str, "  page-cross ");
    assert_false(g_regex_match_simple("@[A-Z]+@", page->str, 0, 0));
}

/* `words` are as bash parts them. */
static void assert_bash_offers(const char *words, const char *expected)
{
    g_autofree char *script = g_strdup_printf("source \"$1\"; COMP_WORDS=(rastertime %s)\n"
                                              "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                                              "_rastertime \"$2\"; printf %%s \"${COMPREPLY[*]}\"\n",
                                              words);
    put("try", script);
    g_auto(Ran) ran = run_program("bash", "try '" SOURCE_FOLDER "/packaging/completion.bash' '" RASTERTIME_COMMAND "'");
    assert_string_equal(ran.err, "");
    assert_string_equal(ran.out, expected);
}

static void bash_completes_commands_options_values_rules_and_kits(G_GNUC_UNUSED void **state)
{
    assert_bash_offers("ch", "check");
    assert_bash_offers("--v", "--version");
    assert_bash_offers("help ti", "title");
    assert_bash_offers("check game.asm --str", "--strict");
    assert_bash_offers("check --tv ''", "ntsc pal");
    assert_bash_offers("check --tv =", "ntsc pal");
    assert_bash_offers("run --machine = am", "amiga500");
    assert_bash_offers("run --tv=p", "--tv=pal");
    assert_bash_offers("explain frame", "frame-length frame-overrun");
    assert_bash_offers("new amiga", "amiga-loop amiga-c");
    /* Bash then offers files. */
    assert_bash_offers("new amiga-c ''", "");
    assert_bash_offers("check --strict ''", "");
    assert_bash_offers("check --input ''", "");
    assert_bash_offers("nonsense ''", "");
    assert_folder_holds(".", "try");
}

static void the_installed_program_works_away_from_its_source(G_GNUC_UNUSED void **state)
{
    /* Naming the component spares the manifest of a real installation. */
    g_auto(Ran) installed =
        run_program(CMAKE_COMMAND, "--install '" BUILD_FOLDER "' --prefix root --component Unspecified");
    assert_int_equal(installed.status, 0);
    static const char *const FILES[] = {"man/man1/rastertime.1.gz", "bash-completion/completions/rastertime",
                                        "zsh/site-functions/_rastertime", "fish/vendor_completions.d/rastertime.fish",
                                        "doc/rastertime/docs/rules/page-cross.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_build_filename("root/share", FILES[i], NULL);
        g_autoptr(GBytes) contents = contents_of(path);
        assert_true(g_bytes_get_size(contents) > 0);
    }
    g_auto(Ran) ran =
        run_program("root/bin/rastertime", "check root/share/doc/rastertime/examples/rocket.asm --input none");
    assert_contains(ran.out, "[page-cross]");
}

/* Emacs takes a place for an error if no `note` follows it, or if `at` comes before it. */
static void a_clean_check_gives_an_editor_no_error(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) example = run_rastertime("explain loop-rate --repaired");
    put("game.s", example.out);
    g_auto(Ran) ran = run_rastertime("check game.s --frames 60");
    assert_contains(ran.out, "budget");
    assert_contains(ran.out, "least slack");
    assert_false(g_regex_match_simple("^game.s:\\d+: (?!note:)| at game.s:", ran.out, G_REGEX_MULTILINE, 0));
}

static bool terminal_gets_colour(const char *setting)
{
    g_autofree char *line = g_strdup_printf("-u NO_COLOR -u INSIDE_EMACS TERM=xterm %s SHELL=/bin/sh PROGRAM='%s' "
                                            "script -qec '\"$PROGRAM\" explain spin' /dev/null",
                                            setting, RASTERTIME_COMMAND);
    g_auto(Ran) ran = run_program("env", line);
    assert_contains(ran.out, "TAKE_OVER");
    return strchr(ran.out, '\033');
}

static void colour_is_for_terminals_that_want_it(G_GNUC_UNUSED void **state)
{
    assert_true(terminal_gets_colour(""));
    assert_true(terminal_gets_colour("NO_COLOR= INSIDE_EMACS=vterm"));
    assert_false(terminal_gets_colour("NO_COLOR=1"));
    assert_false(terminal_gets_colour("TERM=dumb"));
    assert_false(terminal_gets_colour("INSIDE_EMACS=28.2,compile"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(every_option_is_in_the_man_page_and_is_completed),
        source_test(bash_completes_commands_options_values_rules_and_kits),
        source_test(the_installed_program_works_away_from_its_source),
        source_test(a_clean_check_gives_an_editor_no_error),
        source_test(colour_is_for_terminals_that_want_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
