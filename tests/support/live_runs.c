#include "support/live_runs.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void wait_a_moment(gint64 began_at, const char *condition)
{
    if (g_get_monotonic_time() > began_at + 30 * G_TIME_SPAN_SECOND)
        fail_msg("gave up waiting until %s", condition);
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
}

static void end_with_parent(G_GNUC_UNUSED void *nothing)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static int create(const char *name, const char *suffix)
{
    g_autofree char *path = g_strconcat(name, suffix, NULL);
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
}

GPid live_start(const char *program, const char *line, const char *name)
{
    g_autofree char *quoted = g_shell_quote(program), *command = g_strjoin(" ", quoted, line, NULL);
    g_auto(GStrv) arguments = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &arguments, NULL));
    int out = create(name, ".out"), err = create(name, ".err");
    GPid process = 0;
    assert_true(g_spawn_async_with_fds(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                       end_with_parent, NULL, &process, -1, out, err, NULL));
    close(out);
    close(err);
    return process;
}

int live_finish(GPid process, int signal_number)
{
    int status = 0;
    kill(process, signal_number);
    WAIT_UNTIL(waitpid(process, &status, WNOHANG) == process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

unsigned occurrences(const char *path, const char *part)
{
    g_autofree char *text = NULL;
    unsigned count = 0;
    if (g_file_get_contents(path, &text, NULL, NULL))
        for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
            count++;
    return count;
}

void put_walkers(void)
{
    for (const char *const *name = (const char *[]){"walker.asm", "walker.s", "sky.inc", NULL}; *name; name++) {
        g_autofree char *path = g_build_filename(SOURCE_FOLDER, "tests", "recordings", *name, NULL);
        g_autoptr(GBytes) contents = contents_of(path);
        put_bytes(*name, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    }
}

char *hash_of_run(const char *file, const char *input, unsigned frames)
{
    g_autofree char *line = g_strdup_printf("run %s --input '%s' --frames %u --hash", file, input, frames);
    g_auto(Ran) ran = run_rastertime(line);
    assert_int_equal(strlen(ran.out), 17);
    return g_steal_pointer(&ran.out);
}
