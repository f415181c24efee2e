/* Projects as people really save them, and in the places where they keep them, give what clean ones give. */
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"
#include "support/tree.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *suffix, *main, *included, *rule;
} Language;

/* Each has its fault in the included file. */
static const Language LANGUAGES[] = {
    {".asm", "; café\n\n include \"sub/part.inc\"\n", NULL, "[page-cross]"},
    {".s", "; café\n\n include \"sub/part.inc\"\n",
     "; café\nloop:\n move.l $DFF004,d0\n and.l #$1FF00,d0\n cmp.l #$1000,d0\n bne loop\n\n addq.w #1,d1\n"
     " move.w d1,$DFF180\n bra loop\n",
     "[loop-rate]"},
    {".c", "// café\n\n#include \"sub/part.inc\"\n",
     "#define BEAM \\\n (*(volatile long *)0xDFF004)\n\nint main(void) // café\n{\n for (;;) {\n"
     "  while ((BEAM & 0x1FF00) != 0x1000);\n  ++*(volatile short *)0xDFF180;\n }\n}\n",
     "[loop-rate]"},
};

typedef struct {
    const char *encoding, *start, *end;
    const char *from, *to;
} Habit;

static const Habit CLEAN = {"UTF-8", "", "", "\n", "\n"};

static void put_as(const Habit *habit, const char *folder, const char *name, const char *text)
{
    g_autoptr(GString) changed = g_string_new(text);
    g_string_replace(changed, habit->from, habit->to, 0);
    g_string_append(g_string_prepend(changed, habit->start), habit->end);
    size_t size = 0;
    g_autofree char *bytes = g_convert(changed->str, -1, habit->encoding, "UTF-8", NULL, &size, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    put_bytes(path, bytes, size);
}

/* The findings, with NAME in place of the folder's name. The folder serves as TMPDIR too. */
static char *findings_in(const Language *language, const Habit *habit, const char *name)
{
    g_autofree char *rocket = tree_text("examples/rocket.asm"), *main = g_strconcat(name, language->suffix, NULL);
    put_as(habit, name, main, language->main);
    put_as(habit, name, "sub/part.inc", language->included ? language->included : rocket);
    put_as(habit, ".", "moves", "# café\n\nfire@3-5\nup@4\n");
    g_autofree char *quoted = g_shell_quote(name), *quoted_main = g_shell_quote(main);
    g_autofree char *line = g_strdup_printf("TMPDIR=%s '%s' check --frames 20 --input moves -- %s/%s", quoted,
                                            RASTERTIME_COMMAND, quoted, quoted_main);
    g_auto(Ran) ran = run_program("env", line);
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, language->rule);
    scratch_free(g_strdup(name));
    /* Quoted lines keep their file's encoding and blanks, and commands quote their files. */
    g_autoptr(GRegex) quotes = g_regex_new("^ *\\d+ \\|.*|`rastertime .*", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace(quotes, ran.out, -1, 0, "", 0, NULL);
    GString *findings = g_string_new(bare);
    g_string_replace(findings, name, "NAME", 0);
    return g_string_free(findings, false);
}

static void every_editor_gives_the_same_findings(G_GNUC_UNUSED void **state)
{
    static const Habit HABITS[] = {
        {"UTF-8", "\uFEFF", "", "\n", "\r\n"},
        {"UTF-16LE", "\uFEFF", "", "\n", "\r\n"},
        {"UTF-16BE", "\uFEFF", "", "\n", "\n"},
        {"ISO-8859-1", "", "", "\n", "\r"},
        {"ISO-8859-1", "", "\x1A\x1A", "\n", "\r\n"},
        {"UTF-8", "", "", "\n", "\r\r\n"},
        {"UTF-8", "", " ", "\n\n", "\n\f\n"},
        {"UTF-8", "", "", "\n ", "\n\u00A0"},
        {"UTF-16LE", "\uFEFF", "", "sub/part", "SUB\\Part"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++) {
        g_autofree char *expected = findings_in(&LANGUAGES[i], &CLEAN, "plain");
        for (size_t k = 0; k < G_N_ELEMENTS(HABITS); k++) {
            g_autofree char *found = findings_in(&LANGUAGES[i], &HABITS[k], "plain");
            assert_string_equal(found, expected);
        }
    }
}

static void every_name_gives_the_same_findings(G_GNUC_UNUSED void **state)
{
    static const char *const NAMES[] = {"-my game's \"best\"", "$HOME%s#1;a,b=c\\d", "café 日本"};
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++) {
        g_autofree char *expected = findings_in(&LANGUAGES[i], &CLEAN, "plain");
        for (size_t k = 0; k < G_N_ELEMENTS(NAMES); k++) {
            g_autofree char *found = findings_in(&LANGUAGES[i], &CLEAN, NAMES[k]);
            assert_string_equal(found, expected);
        }
    }
}

static void a_suggested_command_can_be_pasted(G_GNUC_UNUSED void **state)
{
    g_autofree char *rocket = tree_text("examples/rocket.asm");
    put("-it's $mine.asm", rocket);
    g_auto(Ran) checked = run_rastertime("check --frames 9 --input none -- \"-it's $mine.asm\"");
    assert_contains(checked.out, "`rastertime fix './-it'\\''s $mine.asm'`");
}

/* Permissions bind the superuser once it has given up its capabilities. */
static void assert_unprivileged(const char *line, int status, const char *message)
{
    g_autofree char *arguments =
        g_strdup_printf("%s '%s' %s", geteuid() ? "" : "setpriv --bounding-set=-all", RASTERTIME_COMMAND, line);
    g_auto(Ran) ran = run_program("env", arguments);
    assert_contains(ran.err, message);
    assert_int_equal(ran.status, status);
}

static void a_read_only_folder_is_only_read(G_GNUC_UNUSED void **state)
{
    g_autofree char *rocket = tree_text("examples/rocket.asm");
    put("kept/game.asm", rocket);
    g_auto(Ran) locked = run_program("chmod", "555 kept");
    assert_unprivileged("check kept/game.asm --frames 9 --input none", 1, "");
    assert_unprivileged("fix kept/game.asm --frames 9 --input none --diff", 0, "not saved");
    assert_unprivileged("fix kept/game.asm --frames 9 --input none", 2, "since its folder cannot be written");
    assert_unprivileged("run kept/game.asm --gif kept/a.gif", 2, "cannot write kept/a.gif: Permission denied");
    assert_unprivileged("new amiga-c kept", 2, "Permission denied");
    g_auto(Ran) unlocked = run_program("chmod", "755 kept");
    assert_folder_holds("kept", "game.asm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(every_editor_gives_the_same_findings),
        source_test(every_name_gives_the_same_findings),
        source_test(a_suggested_command_can_be_pasted),
        source_test(a_read_only_folder_is_only_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
