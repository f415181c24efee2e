/* The runtime that C programs are linked with. */
#include "guest/arithmetic.h"
#include "support/c_programs.h"

static void arithmetic_gives_the_hosts_results(G_GNUC_UNUSED void **state)
{
    const char *chosen = g_getenv("RASTERTIME_SEED");
    uint32_t seed = chosen ? (uint32_t)g_ascii_strtoull(chosen, NULL, 10) : 2463534242U;
    put("main.c", "#include <arithmetic.h>\n#include <serial.h>\n"
                  "int main(void) {\n"
                  "    for (unsigned i = 0; i < TRIAL_COUNT; i++)\n"
                  "        put_text(trials[i].name), put_char(' '), put_hex(hash_of_trial(i, SEED)), put_char('\\n');\n"
                  "}\n");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (unsigned i = 0; i < TRIAL_COUNT; i++)
        g_string_append_printf(expected, "%s %08x\n", trials[i].name, hash_of_trial(i, seed));
    g_autofree char *arguments = g_strdup_printf("main.c -DSEED=%uU", seed);
    assert_serial(arguments, expected->str);
}

static void assert_returns(const char *arguments, const char *words)
{
    need_cross_compiler();
    g_autofree char *line = g_strdup_printf("run %s --frames 100", arguments);
    g_auto(Ran) ran = run_rastertime(line);
    assert_int_equal(ran.status, 0);
    if (!strstr(ran.err, words) && !strstr(ran.out, words))
        fail_msg("%s%s", ran.out, ran.err);
}

static void main_and_exit_return_their_value(G_GNUC_UNUSED void **state)
{
    put("main.c", "int main(int argc, char **argv) { return argv[argc] ? 1 : 17; }\n");
    assert_returns("main.c", "17");
    put("main.c", "#include <stdlib.h>\n"
                  "void deep(volatile int n) { if (n) deep(n - 1); else exit(abs(n - 23)); n = 0; }\n"
                  "int main(void) { deep(9); return 1; }\n");
    assert_returns("main.c", "23");
}

static void the_stack_can_be_made_larger(G_GNUC_UNUSED void **state)
{
    put("main.c", "#include <string.h>\n"
                  "int main(void) { char big[60000]; memset(big, 31, sizeof big); return big[0]; }\n");
    assert_returns("main.c -DSTACK_BYTES=65536", "31");
    assert_rastertime_refuses("run main.c -DSTACK_BYTES=12", "give a number from 4000");
}

/* The harness does as Workbench does: it posts a message to a process that has no CLI. */
static void a_start_from_workbench_replies_to_its_message(G_GNUC_UNUSED void **state)
{
    g_autoptr(GBytes) start = contents_of(SOURCE_FOLDER "/runtime/start.s");
    g_autoptr(GBytes) harness = contents_of(SOURCE_FOLDER "/tests/guest/workbench.s");
    put("start.s", g_bytes_get_data(start, NULL));
    put("workbench.s", g_bytes_get_data(harness, NULL));
    put("main.c", "int main(void) { return 40; }\n");
    assert_returns("workbench.s --with start.s --with main.c", "code 42");
}

static void only_what_is_used_is_linked(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("main.c", "volatile int a, b;\nconst char table[9000] = {1};\n"
                  "const char version[] = \"$VER: game 1.0\";\n"
                  "int missing(void);\nint unused(void) { return missing() + table[a / b]; }\n"
                  "int main(void) { return a * b; }\n");
    g_autoptr(Program) program = load("main.c", NULL);
    assert_non_null(program_label_named(program, "__mulsi3"));
    assert_non_null(program_label_named(program, "version"));
    assert_null(program_label_named(program, "__divsi3"));
    assert_null(program_label_named(program, "unused"));
    g_autoptr(GBytes) file = program_hunk_file(program);
    assert_in_range(g_bytes_get_size(file), 1, 1500);
}

static void the_chips_have_their_usual_names(G_GNUC_UNUSED void **state)
{
    put("main.c", "#include <serial.h>\nextern char custom[], ciaa[];\n"
                  "int main(void) { put_hex((uint32_t)custom + 2), put_hex((uint32_t)ciaa); }\n");
    assert_serial("main.c", "00dff00200bfe001");
}

static void a_program_may_replace_the_runtime(G_GNUC_UNUSED void **state)
{
    put("main.c", "#include <serial.h>\n#include <string.h>\n"
                  "__attribute__((noipa)) size_t strlen(const char *text) { return 7; }\n"
                  "int _start(void) { put_hex(strlen(\"\") + strcmp(\"a\", \"a\")); return 0; }\n");
    assert_serial("main.c", "00000007");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(arithmetic_gives_the_hosts_results), source_test(main_and_exit_return_their_value),
        source_test(the_stack_can_be_made_larger),       source_test(a_start_from_workbench_replies_to_its_message),
        source_test(only_what_is_used_is_linked),        source_test(the_chips_have_their_usual_names),
        source_test(a_program_may_replace_the_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
