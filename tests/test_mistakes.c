/* What a newcomer is told for an ordinary slip, and the shape of the help. */
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <string.h>

static void a_slip_is_answered_with_what_was_meant(G_GNUC_UNUSED void **state)
{
    static const char *const SLIPS[][2] = {
        {"game.asm", "did you mean `rastertime check game.asm`?"},
        {"chek game.asm", "did you mean check?"},
        {"biuld game.asm", "did you mean build?"},
        {"assemble game.asm", "try 'rastertime --help'"},
        {"--frames 3 check game.asm", "the command comes before --frames"},
        {"check game.asm --frame=3", "did you mean --frames?"},
        {"check game.asm -strict", "did you mean --strict?"},
        {"check game.asm --pal", "did you mean --tv pal?"},
        {"check game.asm --json", "did you mean --format json?"},
        {"check game.asm -o out", "try 'rastertime check --help'"},
        {"check -game.asm", "for the file, write ./-game.asm"},
        {"check game.asm --input fire@1..9", "as in fire@100-160"},
        {"check game.asm --threads two", "--threads is 'two', but must be a whole number"},
        {"run game.asm --png --hash", "--png needs the name of a file"},
        {"title --text A -o --asm a.asm", "--output needs the name of a file"},
        {"build game.asm game.bin", "goes after -o"},
        {"explain pgae-cross", "did you mean page-cross?"},
    };
    put("game.asm", START " nop\n");
    put("-game.asm", START " nop\n");
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
        assert_rastertime_refuses(SLIPS[i][0], SLIPS[i][1]);
    assert_folder_holds(".", "-game.asm game.asm");
}

static void help_fits_a_terminal_and_its_machine(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) listed = run_rastertime("--complete ''");
    g_auto(GStrv) commands = g_strsplit(g_strchomp(listed.out), "\n", 0);
    for (char **command = commands; *command; command++) {
        g_autofree char *line = g_strdup_printf("%.*s --help", (int)strcspn(*command, "\t"), *command);
        g_auto(Ran) help = run_rastertime(line);
        assert_false(g_regex_match_simple("^.{81}", help.out, G_REGEX_MULTILINE, 0));
        if (strstr(*command, "2600"))
            assert_null(strstr(help.out, "Amiga"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_slip_is_answered_with_what_was_meant),
        source_test(help_fits_a_terminal_and_its_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
