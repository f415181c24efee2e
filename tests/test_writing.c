/* Whatever cuts a command short, its files are all old or all new, and nothing else is left behind. */
#include "support/live_runs.h"
#include "support/titles.h"
#include "support/tree.h"

#include <signal.h>
#include <string.h>

#define BRIEFLY " --frames 9 --input none"

static const char *const WRITERS[] = {
    "run game.asm --png a --gif b --wav c --ram d" BRIEFLY,
    "run game.c --png a --gif b --serial c" BRIEFLY,
    "build game.asm -o a",
    "report game.asm -o a --no-prove" BRIEFLY,
    "fix game.asm" BRIEFLY,
    "title --text GAME -o a --asm b --preview c" BRIEFLY,
    "new amiga-loop deep/er",
    "check game.asm game.c game.asm" BRIEFLY,
};

static Ran run_shell(const char *script)
{
    put("script", script);
    return run_program("bash", "script '" RASTERTIME_COMMAND "'");
}

static void start_afresh(void)
{
    scratch_free(g_strdup("project"));
    g_autofree char *rocket = tree_text("examples/rocket.asm");
    put("project/game.asm", rocket);
    put("project/game.c", "int main(void) { for (;;) ++*(volatile short *)0xDFF180; }\n");
    for (const char *const *name = (const char *[]){"project/a", "project/b", "project/c", NULL}; *name; name++)
        put(*name, "old");
    assert_int_equal(g_mkdir_with_parents("temporary", 0700), 0);
}

static char *fingerprint(void)
{
    g_auto(Ran) ran = run_program("sh", "-c '(find project; find project -type f -exec cksum {} +) | sort'");
    return g_steal_pointer(&ran.out);
}

/* `setting` is a command for the shell that comes first. */
static Ran run_in_project(const char *setting, const char *line)
{
    g_autofree char *script =
        g_strdup_printf("export TMPDIR=$PWD/temporary; cd project\n%s\nexec \"$1\" %s\n", setting, line);
    return run_shell(script);
}

typedef struct {
    char *before, *after;
    int status;
    gint64 microseconds;
} Undisturbed;

static void undisturbed_clear(Undisturbed *run)
{
    g_free(run->before);
    g_free(run->after);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Undisturbed, undisturbed_clear)

static Undisturbed run_undisturbed(const char *line)
{
    start_afresh();
    char *before = fingerprint();
    gint64 began_at = g_get_monotonic_time();
    g_auto(Ran) ran = run_in_project("", line);
    gint64 microseconds = g_get_monotonic_time() - began_at;
    assert_in_range(ran.status, 0, 1);
    return (Undisturbed){before, fingerprint(), ran.status, microseconds};
}

static bool is_empty(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    return !g_dir_read_name(entries);
}

static void a_signal_at_any_moment_leaves_old_or_new(G_GNUC_UNUSED void **state)
{
    enum { MOMENTS = 6 };
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(WRITERS); i++) {
        g_auto(Undisturbed) whole = run_undisturbed(WRITERS[i]);
        g_autofree char *line =
            g_strdup_printf("--default-signal -C project TMPDIR=../temporary '%s' %s", RASTERTIME_COMMAND, WRITERS[i]);
        for (unsigned moment = 1; moment <= MOMENTS; moment++) {
            start_afresh();
            GPid process = live_start("env", line, "writer");
            g_usleep((gulong)whole.microseconds * moment / MOMENTS);
            int status = live_finish(process, SIGNALS[moment % G_N_ELEMENTS(SIGNALS)]);
            g_autofree char *left = fingerprint();
            if (status != -1)
                assert_int_equal(status, whole.status);
            if (status != -1 || !g_str_equal(left, whole.before))
                assert_string_equal(left, whole.after);
            WAIT_UNTIL(is_empty("temporary"));
        }
    }
}

static void a_signal_stops_the_assembler(G_GNUC_UNUSED void **state)
{
    start_afresh();
    g_autofree char *before = fingerprint();
    g_auto(Ran) ran = run_shell("export TMPDIR=$PWD/temporary PATH=$PWD:$PATH NOTE=$PWD/process\n"
                                "echo '#!/bin/sh\necho $$ >\"$NOTE\"; kill $PPID; exec sleep 60' >dasm; chmod +x dasm\n"
                                "\"$1\" build project/game.asm -o project/a; echo $?; ! kill -0 $(cat process)\n");
    assert_string_equal(ran.out, "143\n");
    assert_int_equal(ran.status, 0);
    g_autofree char *left = fingerprint();
    assert_string_equal(left, before);
    assert_true(is_empty("temporary"));
}

static void a_limit_on_file_size_leaves_old_or_new(G_GNUC_UNUSED void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(WRITERS); i++) {
        g_auto(Undisturbed) whole = run_undisturbed(WRITERS[i]);
        for (unsigned kilobytes = 1; kilobytes <= 64; kilobytes *= 8) {
            start_afresh();
            g_autofree char *setting = g_strdup_printf("ulimit -f %u", kilobytes);
            g_auto(Ran) ran = run_in_project(setting, WRITERS[i]);
            g_autofree char *left = fingerprint();
            assert_int_equal(ran.status, kilobytes == 1 || strstr(ran.err, "File too large") ? 2 : whole.status);
            assert_string_equal(left, ran.status == 2 ? whole.before : whole.after);
            assert_true(is_empty("temporary"));
        }
    }
}

/* dasm would leave half a listing or image, and say that all is well. */
static void a_full_temporary_folder_is_never_mistaken(G_GNUC_UNUSED void **state)
{
    start_afresh();
    g_auto(Ran) ran =
        run_shell("\"$1\" build project/game.asm -o whole\n"
                  "for size in $(seq 4 4 48) 900; do\n"
                  "  TMPDIR=temporary unshare -rm sh -c \"mount -t tmpfs -o size=${size}k none temporary &&"
                  "    '$1' build project/game.asm -o part && cmp part whole && echo same\" 2>&1\n"
                  "done | uniq\n");
    if (g_str_has_prefix(ran.out, "unshare:") || g_str_has_prefix(ran.out, "mount:"))
        skip();
    assert_string_equal(ran.out, "rastertime: cannot write temporary files in temporary: No space left on device; set "
                                 "TMPDIR to use another place\nsame\n");
}

static void assert_changes_nothing(const char *setting, const char *line, const char *message)
{
    start_afresh();
    g_autofree char *before = fingerprint();
    g_auto(Ran) ran = run_in_project(setting, line);
    assert_contains(ran.err, message);
    assert_int_equal(ran.status, 2);
    g_autofree char *left = fingerprint();
    assert_string_equal(left, before);
}

static void one_bad_output_stops_them_all(G_GNUC_UNUSED void **state)
{
    assert_changes_nothing("", "run game.asm --png a --wav /dev/full" BRIEFLY, "/dev/full: No space left");
    assert_changes_nothing("", "run game.asm --png a --gif ./a", "is named for two outputs");
    assert_changes_nothing("", "build game.asm -o game.c", "game.c is named as source is");
    assert_changes_nothing("", "title --text A -o game.asm", "game.asm is named as source is");
    assert_changes_nothing("echo fire >../moves", "run game.asm --input ../moves --png ../moves", "also an input");
    assert_changes_nothing("", "play game.asm --record -", "it needs a file");
    /* These would take days. */
    assert_changes_nothing("", "run game.asm --frames 1000000000 --png gone/a", "cannot write gone/a");
    assert_changes_nothing("", "report game.asm --frames 1000000000 -o .", "needs the name of a file");
}

static void trouble_with_standard_output_is_told_truly(G_GNUC_UNUSED void **state)
{
    assert_changes_nothing("exec >/dev/full", "check game.asm game.asm" BRIEFLY, "output: No space left on device");
    assert_changes_nothing("exec >/dev/full", "check game.asm --watch" BRIEFLY, "output: No space left on device");
    assert_changes_nothing("exec >&-", "run game.asm --hash" BRIEFLY, "output: Bad file descriptor");
    g_auto(Ran) ran = run_in_project("\"$1\" run game.asm --gif a --frames 9; exec > >(cmp - a && echo same >&2)",
                                     "run game.asm --gif - --frames 9");
    assert_string_equal(ran.err, "same\n");
    g_auto(Ran) both = run_in_project("exec >/dev/null", "run game.asm --ram - --hash --frames 9");
    assert_int_equal(strlen(both.err), strlen("0123456789abcdef\n"));
}

/* The finding is what it writes to the pipe. */
static void play_keeps_its_recording_when_the_pipe_closes(G_GNUC_UNUSED void **state)
{
    start_afresh();
    g_auto(Ran) ran = run_in_project("export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy; exec > >(true); wait $!",
                                     "play game.asm --record a --input fire@3-4 --frames 3000");
    assert_contains(ran.err, "Broken pipe");
    assert_int_equal(occurrences("project/a", "fire@3-4"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_signal_at_any_moment_leaves_old_or_new),
        source_test(a_signal_stops_the_assembler),
        source_test(a_limit_on_file_size_leaves_old_or_new),
        source_test(a_full_temporary_folder_is_never_mistaken),
        source_test(one_bad_output_stops_them_all),
        source_test(trouble_with_standard_output_is_told_truly),
        source_test(play_keeps_its_recording_when_the_pipe_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
