/* Input past a limit is refused under a cap on memory and time, and the manual has the figure that the message gives.
 */
#include "base/compiler.h"
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"
#include "support/tree.h"

#include <sys/stat.h>
#include <unistd.h>

#define AMIGA " moveq #0,d0\n"
#define MAIN "\nint main(void) { return 0; }\n"

/* The sanitizers map terabytes, and are slow. */
static const char *const CAPS = OPTIMISED_BUILD ? "ulimit -v 400000 -t 10" : "true";

/* `figure` may be NULL. */
static void assert_capped_refusal(const char *line, const char *message, const char *figure)
{
    g_autofree char *arguments = g_strdup_printf("-c '%s; exec \"$0\" %s' '%s'", CAPS, line, RASTERTIME_COMMAND);
    g_auto(Ran) ran = run_program("bash", arguments);
    assert_contains(ran.err, message);
    assert_int_equal(ran.status, 2);
    if (figure) {
        g_autofree char *page = tree_text("docs/limits.md");
        assert_contains(ran.err, figure);
        assert_contains(page, figure);
    }
}

static void assert_source_is_refused(const char *name, const char *text, const char *message, const char *figure)
{
    put(name, text);
    g_autofree char *line = g_strconcat("check ", name, NULL);
    assert_capped_refusal(line, message, figure);
}

static void assert_refused_everywhere(const char *name, const char *message, const char *figure)
{
    static const char *const LINES[] = {"check ", "fix ", "run fine.s --input ", "build fine.s -o out --with "};
    static const char *const SOURCES[][3] = {
        {"a.asm", START " include \"", "\"\n"}, {"a.asm", START " incbin \"", "\"\n"},
        {"a.s", AMIGA " include \"", "\"\n"},   {"a.s", AMIGA " incbin \"", "\"\n"},
        {"a.c", "#include \"", "\"" MAIN},      {"a.c", "__asm__(\".incbin \\\"", "\\\"\");" MAIN},
    };
    put("fine.s", AMIGA " rts\n");
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        g_autofree char *line = g_strconcat(LINES[i], name, NULL);
        assert_capped_refusal(line, message, figure);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        g_autofree char *text = g_strconcat(SOURCES[i][1], name, SOURCES[i][2], NULL);
        assert_source_is_refused(SOURCES[i][0], text, message, figure);
    }
}

static void pipes_devices_and_huge_files_are_not_read(G_GNUC_UNUSED void **state)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    put("huge", "");
    assert_int_equal(truncate("huge", 5LL << 30), 0);
    assert_refused_everywhere("pipe", "pipe is a device or a pipe", NULL);
    assert_refused_everywhere("/dev/zero", "/dev/zero is ", NULL);
    assert_refused_everywhere("huge", "huge is too large", "16 MiB");
    assert_capped_refusal("title pipe -o out", "is a device or a pipe", NULL);
    assert_capped_refusal("title huge -o out", "is too large", "256 MiB");
    assert_capped_refusal("build fine.s --data pipe -o out.adf", "is a device or a pipe", NULL);
    assert_capped_refusal("build fine.s --data huge -o out.adf", "is full", NULL);
}

static void sources_that_run_away_are_stopped(G_GNUC_UNUSED void **state)
{
    static const char *const SOURCES[][4] = {
        {"a.asm", START " include \"a.asm\"\n", "does a file include itself?"},
        {"a.asm", START " mac m\n m\n m\n endm\n m\n", "Recursion too deep", "32"},
        {"a.asm", START " ds 2000000000\n", "which is the limit", "$200000"},
        {"a.asm", START " ds 1500000\n", "assembles to more", "1 MiB"},
        {"a.asm", START " repeat 2000000000\n nop\n repend\n", "REPEAT"},
        {"a.s", AMIGA " include \"a.s\"\n include \"a.s\"\n", "form a cycle"},
        {"a.s", "m macro\n m\n m\n endm\n" AMIGA " m\n", "runs away", "1,000"},
        {"a.s", AMIGA " rept 2000000000\n nop\n endr\n", "runs away", "3,000,000"},
        {"a.s", AMIGA " dcb.l 500000000,1\n", "more than", "16 MiB"},
        {"a.c", "#include \"a.c\"\n#include \"a.c\"\n", "nested depth"},
        {"a.c", "char a[2000000000];\nint main(void) { return a[5]++; }\n", "more memory", "16 MiB"},
        {"a.c", "char a[2000000000] = {1};\nint main(void) { return a[5]++; }\n", "wrote more", "256 MiB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++)
        assert_source_is_refused(SOURCES[i][0], SOURCES[i][1], SOURCES[i][2], SOURCES[i][3]);
}

static void a_huge_picture_is_refused_by_its_header(G_GNUC_UNUSED void **state)
{
    static const char GIF[] = "GIF89a\xFF\xFF\xFF\xFF\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
    put_bytes("huge.gif", GIF, sizeof GIF - 1);
    assert_capped_refusal("title huge.gif -o out", "65535x65535", "100 million");
}

static void options_have_bounds(G_GNUC_UNUSED void **state)
{
    put("a.s", AMIGA " rts\n");
    assert_capped_refusal("run a.s --frames 1000000001", "to 1000000000", NULL);
    assert_capped_refusal("run a.s --frames 36001 --gif out", "36000 at most", NULL);
    assert_capped_refusal("run a.s --frames 108001 --wav out", "108000 at most", NULL);
    assert_capped_refusal("check a.s --explore 86401", "to 86400", NULL);
    assert_capped_refusal("check a.s --threads 257", "--threads", "256");
    assert_folder_holds(".", "a.s");
}

/* The sound is over 40 MB. */
static void a_recording_is_not_kept_in_memory(G_GNUC_UNUSED void **state)
{
    if (!OPTIMISED_BUILD)
        skip();
    put("a.s", AMIGA "idle: btst #6,$BFE001\n bne idle\n rts\n");
    g_auto(Ran) ran = run_program(
        "bash", "-c 'ulimit -d 32000; \"$0\" run a.s --frames 12000 --wav - | wc -c' '" RASTERTIME_COMMAND "'");
    assert_string_equal(ran.err, "");
    assert_true(g_ascii_strtoull(ran.out, NULL, 10) > 40000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(pipes_devices_and_huge_files_are_not_read), source_test(sources_that_run_away_are_stopped),
        source_test(a_huge_picture_is_refused_by_its_header),   source_test(options_have_bounds),
        source_test(a_recording_is_not_kept_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
