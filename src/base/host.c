#define _GNU_SOURCE
#include "base/host.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

const char HOST_SDL_LIBRARY[] = "libSDL2-2.0.so.0";

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

void host_prepare(void)
{
    signal(SIGXFSZ, SIG_IGN);
    /* A parent that ignores this one would leave us no way to learn how a child ended. */
    signal(SIGCHLD, SIG_DFL);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

bool host_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool host_look_at(const char *path, HostFile *file)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *file = (HostFile){
        .kind = S_ISDIR(status.st_mode) ? HOST_FOLDER : HOST_DEVICE,
        .is_write_protected = !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)),
        .device = status.st_dev,
        .inode = status.st_ino,
        .size = (guint64)status.st_size,
        .modified_nanoseconds = (guint64)status.st_mtim.tv_sec * 1000000000 + (guint64)status.st_mtim.tv_nsec,
    };
    if (S_ISREG(status.st_mode))
        file->kind = HOST_FILE;
    return true;
}

bool host_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

char *host_real_path(const char *path)
{
    return realpath(path, NULL); /* GLib allocates with malloc, so g_free takes this */
}

bool host_is_same_file(const char *one, const char *other)
{
    HostFile a, b;
    return host_look_at(one, &a) && host_look_at(other, &b) && a.device == b.device && a.inode == b.inode;
}

bool host_names_a_stream(const char *path)
{
    return g_str_equal(path, "/dev/stdout") || g_str_equal(path, "/dev/stderr") || g_str_has_prefix(path, "/dev/fd/") ||
           g_str_has_prefix(path, "/proc/self/fd/");
}

FILE *host_create(char *pattern, const char *like)
{
    struct stat status;
    bool has_model = like && stat(like, &status) == 0;
    int descriptor = g_mkstemp_full(pattern, O_RDWR | O_CLOEXEC, has_model ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (descriptor < 0)
        return NULL;
    /* Not every user may give a file away, nor has every file system owners or permissions. */
    if (has_model && fchown(descriptor, status.st_uid, status.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
    if (has_model)
        fchmod(descriptor, status.st_mode & ALLPERMS);
    return fdopen(descriptor, "w+b");
}

bool host_sync(FILE *stream)
{
    return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

struct SignalHold {
    sigset_t held, former_mask;
};

SignalHold *signals_hold(void)
{
    SignalHold *hold = g_new(SignalHold, 1);
    sigemptyset(&hold->held);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(ENDING_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&hold->held, ENDING_SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &hold->held, &hold->former_mask);
    return hold;
}

bool signals_are_waiting(const SignalHold *hold)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++)
        if (sigismember(&pending, ENDING_SIGNALS[i]) && sigismember(&hold->held, ENDING_SIGNALS[i]))
            return true;
    return false;
}

void signals_release(SignalHold *hold)
{
    pthread_sigmask(SIG_SETMASK, &hold->former_mask, NULL);
    g_free(hold);
}

void signals_hold_for_good(SignalHold *hold)
{
    g_free(hold);
}

/* It acts once nobody has the pipe `lifeline` open. */
struct Janitor {
    char *folder;
    pid_t process;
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

Janitor *janitor_start(const char *folder)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return NULL;
    pid_t process = fork();
    if (process == 0) {
        setsid();
        dup2(ends[0], STDIN_FILENO);
        closefrom(STDERR_FILENO + 1); /* the lifelines of other threads' janitors too */
        char nothing;
        while (read(STDIN_FILENO, &nothing, 1) < 0 && errno == EINTR)
            ;
        remove_tree(folder);
        _exit(0);
    }
    close(ends[0]);
    if (process > 0)
        return g_memdup2(&(Janitor){g_strdup(folder), process, ends[1]}, sizeof(Janitor));
    close(ends[1]);
    return NULL;
}

void janitor_finish(Janitor *janitor)
{
    remove_tree(janitor->folder);
    kill(janitor->process, SIGKILL);
    wait_for(janitor->process);
    close(janitor->lifeline);
    g_free(janitor->folder);
    g_free(janitor);
}

typedef struct {
    const Janitor *janitor;
    const ChildLimits *limits;
} ChildSetup;

static rlim_t own_limit(int resource)
{
    struct rlimit limit;
    return getrlimit((unsigned)resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

static void lower_limit(int resource, rlim_t most)
{
    rlim_t own = own_limit(resource);
    most = MIN(most, own);
    setrlimit((unsigned)resource, &(struct rlimit){most, most});
}

/* Runs in the child, between fork and exec. */
static void restrain_child(void *data)
{
    const ChildSetup *setup = data;
    /* It is we who keep the time. The CPU limit is for a child that has lost its parent. */
    lower_limit(RLIMIT_CPU, setup->limits->milliseconds / 1000 + 2);
    lower_limit(RLIMIT_NOFILE, setup->limits->open_files);
    lower_limit(RLIMIT_FSIZE, setup->limits->file_bytes);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_AS, setup->limits->memory_bytes);
    signal(SIGXFSZ, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    /* The janitor waits for the child too, which could else make a file while the folder is being emptied. */
    fcntl(setup->janitor->lifeline, F_SETFD, 0);
}

static unsigned milliseconds_used(pid_t child)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(child, &clock) == 0)
        clock_gettime(clock, &used);
    return (unsigned)(used.tv_sec * 1000 + used.tv_nsec / 1000000);
}

/* Reads until the child closes its output, which gives CHILD_SUCCEEDED, or has to be stopped. */
static ChildEnd collect_output(const SignalHold *hold, pid_t child, int source, const ChildLimits *limits,
                               GString *output)
{
    enum { POLL_MILLISECONDS = 20 };
    unsigned used = 0, idle = 0;
    while (used < limits->milliseconds && idle < limits->milliseconds && !signals_are_waiting(hold)) {
        bool is_quiet = poll(&(struct pollfd){.fd = source, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0;
        unsigned used_before = used;
        used = milliseconds_used(child);
        idle = is_quiet && used == used_before ? idle + POLL_MILLISECONDS : 0;
        if (is_quiet)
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

bool host_run(const Janitor *janitor, const SignalHold *hold, const char *const *arguments, const ChildLimits *limits,
              GString *output, ChildEnd *end, GError **error)
{
    int ends[2];
    g_autoptr(GError) cause = NULL;
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, &cause))
        return fail(error, "cannot run %s: %s", arguments[0], cause->message);
    GPid child;
    bool started =
        g_spawn_async_with_fds(janitor->folder, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, restrain_child,
                               &(ChildSetup){janitor, limits}, &child, -1, ends[1], ends[1], &cause);
    close(ends[1]);
    *end = started ? collect_output(hold, child, ends[0], limits, output) : CHILD_FAILED;
    close(ends[0]);
    if (!started)
        return fail(error, "cannot run %s: %s", arguments[0], cause->message);
    if (*end != CHILD_SUCCEEDED)
        kill(child, SIGKILL);
    ChildEnd own_end = end_from_status(wait_for(child));
    *end = *end == CHILD_SUCCEEDED ? own_end : *end;
    if (own_end == CHILD_WROTE_TOO_MUCH && own_limit(RLIMIT_FSIZE) < limits->file_bytes)
        return fail(error, "%s cannot write a temporary file: %s; see `ulimit -f`", arguments[0], g_strerror(EFBIG));
    return true;
}
