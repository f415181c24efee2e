/* The timing of tests/amiga/probes.s against FS-UAE's, which tests/against-fsuae-probes recorded. */
#include "support/command_runs.h"
#include "support/sources.h"

#include <stdlib.h>
#include <string.h>

/* The waits for the E clock differ a little from FS-UAE's. With four high-resolution planes, that can lose a line. */
static bool is_known_to_differ(const char *name)
{
    return !strcmp(name, "hires4/cpu-cia") || !strcmp(name, "hires4/interrupts-cia");
}

static char **words_of(const char *path)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_strsplit_set(g_strchomp(text), " \t\n", -1);
}

static void the_probes_agree_with_fs_uae(void **state G_GNUC_UNUSED)
{
    assert_rastertime_succeeds("run '" SOURCE_FOLDER "/tests/amiga/probes.s' --frames 2000 --serial ours.txt");
    g_auto(GStrv) ours = words_of("ours.txt");
    g_auto(GStrv) theirs = words_of(SOURCE_FOLDER "/tests/amiga/probes.tsv");
    guint count = g_strv_length(theirs);
    assert_int_equal(g_strv_length(ours), count + 1);
    assert_string_equal(ours[count], "end");
    for (guint i = 0; i < count; i += 2) {
        assert_string_equal(ours[i], theirs[i]);
        long figure = strtol(ours[i + 1], NULL, 10), expected = strtol(theirs[i + 1], NULL, 10);
        /* Only the E clock's phase is left to chance. */
        long allowed = strstr(ours[i], "-cia") ? expected / 500 : 0;
        if (labs(figure - expected) > allowed && !is_known_to_differ(ours[i]))
            fail_msg("%s is %ld, and %ld on FS-UAE", ours[i], figure, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {source_test(the_probes_agree_with_fs_uae)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
