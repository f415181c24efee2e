#include "base/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { SIGNAL_POLL_MILLISECONDS = 20 };

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

struct Workspace {
    char *folder;
    sigset_t held, former_mask;
    /* Holding signals does not help against SIGKILL, a crash or a signal that another thread takes. For those,
     * a janitor process deletes the folder once nobody has the pipe `lifeline` open. */
    pid_t janitor;
    int lifeline;
};

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_tree(const char *folder)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static int wait_for(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    return status;
}

static bool start_janitor(Workspace *workspace)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return false;
    workspace->lifeline = ends[1];
    workspace->janitor = fork();
    if (workspace->janitor == 0) {
        setsid();
        close(ends[1]);
        dup2(ends[0], STDIN_FILENO);
        closefrom(STDERR_FILENO + 1); /* the lifelines of other threads' workspaces */
        char nothing;
        while (read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR)
            ;
        remove_tree(workspace->folder);
        _exit(0);
    }
    close(ends[0]);
    return workspace->janitor > 0;
}

static void hold_signals(Workspace *workspace)
{
    sigemptyset(&workspace->held);
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&workspace->held, ending_signals[i]);
    }
    pthread_sigmask(SIG_BLOCK, &workspace->held, &workspace->former_mask);
}

static bool is_interrupted(const Workspace *workspace)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++)
        if (sigismember(&pending, ending_signals[i]) && sigismember(&workspace->held, ending_signals[i]))
            return true;
    return false;
}

Workspace *workspace_new(GError **error)
{
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->lifeline = -1;
    hold_signals(workspace);
    g_autofree char *pattern = g_build_filename(g_get_tmp_dir(), "rastertime-XXXXXX", NULL);
    if (g_mkdtemp(pattern))
        workspace->folder = g_steal_pointer(&pattern);
    if (workspace->folder && start_janitor(workspace))
        return g_steal_pointer(&workspace);
    fail(error, "cannot make a temporary folder in %s: %s; set TMPDIR to use another place", g_get_tmp_dir(),
         g_strerror(errno));
    return NULL;
}

void workspace_free(Workspace *workspace)
{
    if (workspace->folder)
        remove_tree(workspace->folder);
    if (workspace->janitor > 0) {
        kill(workspace->janitor, SIGKILL);
        wait_for(workspace->janitor);
    }
    if (workspace->lifeline >= 0)
        close(workspace->lifeline);
    pthread_sigmask(SIG_SETMASK, &workspace->former_mask, NULL);
    g_free(workspace->folder);
    g_free(workspace);
}

char *workspace_path(const Workspace *workspace, const char *name)
{
    return g_build_filename(workspace->folder, name, NULL);
}

bool workspace_write(const Workspace *workspace, const char *name, const void *bytes, size_t size, GError **error)
{
    g_autofree char *path = workspace_path(workspace, name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;
    g_mkdir_with_parents(folder, 0700);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "cannot write the temporary file %s twice", name);
    return g_file_set_contents_full(path, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, &cause) ||
           fail(error, "cannot write a temporary file: %s", cause->message);
}

typedef struct {
    const Workspace *workspace;
    const ChildLimits *limits;
} ChildSetup;

static const struct rlimit *at_most(struct rlimit *limit, rlim_t most)
{
    limit->rlim_cur = limit->rlim_max = most;
    return limit;
}

/* Runs in the child, between fork and exec. */
static void restrain_child(void *data)
{
    const ChildSetup *setup = data;
    struct rlimit limit;
    /* It is we who keep the time. The CPU limit is for a child that has lost its parent. */
    setrlimit(RLIMIT_CPU, at_most(&limit, setup->limits->milliseconds / 1000 + 2));
    setrlimit(RLIMIT_NOFILE, at_most(&limit, setup->limits->open_files));
    setrlimit(RLIMIT_FSIZE, at_most(&limit, setup->limits->file_bytes));
    setrlimit(RLIMIT_CORE, at_most(&limit, 0));
    setrlimit(RLIMIT_AS, at_most(&limit, setup->limits->memory_bytes));
    signal(SIGXFSZ, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    /* The janitor waits for the child too, which could else make a file while the folder is being emptied. */
    fcntl(setup->workspace->lifeline, F_SETFD, 0);
}

/* Reads until the child closes its output, which gives CHILD_SUCCEEDED, or has to be stopped. */
static ChildEnd collect_output(const Workspace *workspace, int source, const ChildLimits *limits, GString *output)
{
    gint64 deadline = g_get_monotonic_time() + limits->milliseconds * G_TIME_SPAN_MILLISECOND;
    while (g_get_monotonic_time() < deadline && !is_interrupted(workspace)) {
        if (poll(&(struct pollfd){.fd = source, .events = POLLIN}, 1, SIGNAL_POLL_MILLISECONDS) <= 0)
            continue;
        char block[16384];
        ssize_t size = read(source, block, sizeof block);
        if (size == 0)
            return CHILD_SUCCEEDED;
        g_string_append_len(output, block, MAX(size, 0));
        if (output->len > limits->output_bytes)
            return CHILD_WROTE_TOO_MUCH;
    }
    return CHILD_TIMED_OUT;
}

static ChildEnd end_from_status(int status)
{
    if (WIFEXITED(status))
        return WEXITSTATUS(status) == 0 ? CHILD_SUCCEEDED : CHILD_FAILED;
    return WTERMSIG(status) == SIGXFSZ ? CHILD_WROTE_TOO_MUCH : CHILD_CRASHED;
}

bool workspace_run(const Workspace *workspace, const char *const *arguments, const ChildLimits *limits, GString *output,
                   ChildEnd *end, GError **error)
{
    int ends[2];
    g_autoptr(GError) cause = NULL;
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, &cause))
        return fail(error, "cannot run %s: %s", arguments[0], cause->message);
    ChildSetup setup = {workspace, limits};
    GPid child;
    bool started = g_spawn_async_with_fds(workspace->folder, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                          restrain_child, &setup, &child, -1, ends[1], ends[1], &cause);
    close(ends[1]);
    if (started) {
        *end = collect_output(workspace, ends[0], limits, output);
        if (*end != CHILD_SUCCEEDED)
            kill(child, SIGKILL);
        int status = wait_for(child);
        if (*end == CHILD_SUCCEEDED)
            *end = end_from_status(status);
    }
    close(ends[0]);
    if (!started)
        return fail(error, "cannot run %s: %s", arguments[0], cause->message);
    return !is_interrupted(workspace) || fail(error, "interrupted");
}
