/* Child processes keep to their limits, and nothing outlives us. */
#include "base/workspace.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static ChildEnd run_shell(const Workspace *workspace, const char *script, unsigned milliseconds, GString *output)
{
    ChildLimits limits = {milliseconds, 64, 256 << 20, 4096, 4096};
    ChildEnd end = CHILD_FAILED;
    workspace_run(workspace, (const char *[]){"/bin/sh", "-c", script, NULL}, &limits, output, &end, NULL);
    return end;
}

static void each_way_of_ending_is_told_apart(G_GNUC_UNUSED void **state)
{
    Workspace *workspace = workspace_new(NULL);
    g_autofree char *folder = workspace_path(workspace, NULL);
    g_autoptr(GString) output = g_string_new(NULL);
    assert_true(workspace_write(workspace, "a/b", "hello", 5, NULL));
    assert_false(workspace_write(workspace, "a/../a/b", "other", 5, NULL));
    assert_int_equal(run_shell(workspace, "cat a/b", 5000, output), CHILD_SUCCEEDED);
    assert_string_equal(output->str, "hello");
    assert_int_equal(run_shell(workspace, "exit 3", 5000, output), CHILD_FAILED);
    assert_int_equal(run_shell(workspace, "kill -SEGV $$", 5000, output), CHILD_CRASHED);
    assert_int_equal(run_shell(workspace, "exec sleep 60", 50, output), CHILD_TIMED_OUT);
    assert_int_equal(run_shell(workspace, "exec yes > file", 5000, output), CHILD_WROTE_TOO_MUCH);
    assert_int_equal(run_shell(workspace, "exec yes", 5000, output), CHILD_WROTE_TOO_MUCH);
    workspace_free(workspace);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

/* Forks a process whose child sends it the signal, and returns the name of its workspace once it is dead. */
static char *die_in_workspace(int signal_number)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t victim = fork();
    if (victim == 0) {
        Workspace *workspace = workspace_new(NULL);
        char *folder = workspace_path(workspace, NULL);
        if (write(ends[1], folder, strlen(folder)) > 0)
            run_shell(workspace, g_strdup_printf("echo > file; kill -%d $PPID; exec sleep 60", signal_number), 60000,
                      g_string_new(NULL));
        workspace_free(workspace);
        _exit(0);
    }
    close(ends[1]);
    char folder[4096] = "";
    assert_true(read(ends[0], folder, sizeof folder - 1) > 0);
    close(ends[0]);
    int status;
    assert_int_equal(waitpid(victim, &status, 0), victim);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), signal_number);
    return g_strdup(folder);
}

static void sigterm_waits_for_the_clean_up(G_GNUC_UNUSED void **state)
{
    g_autofree char *folder = die_in_workspace(SIGTERM);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void the_janitor_cleans_up_after_sigkill(G_GNUC_UNUSED void **state)
{
    g_autofree char *folder = die_in_workspace(SIGKILL);
    for (int tries = 0; tries < 500 && g_file_test(folder, G_FILE_TEST_EXISTS); tries++)
        g_usleep(10000);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_ending_is_told_apart),
        cmocka_unit_test(sigterm_waits_for_the_clean_up),
        cmocka_unit_test(the_janitor_cleans_up_after_sigkill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
