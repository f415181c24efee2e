/* All that is tied to the operating system. The rest of the program is ISO C on GLib, so a port rewrites host.c. */
#pragma once

#include "base/failure.h"

#include <stdio.h>

/* The name under which SDL's shared library is installed. */
extern const char HOST_SDL_LIBRARY[];

/* Call it first. A limit on the size of files then fails a write as a full disk does, and no file that we open can
 * take the place of a standard stream that was closed. */
void host_prepare(void);
bool host_is_terminal(FILE *stream);

typedef enum { HOST_FILE, HOST_FOLDER, HOST_DEVICE /* or a pipe */ } HostKind;

typedef struct {
    HostKind kind;
    bool is_write_protected; /* its permissions let nobody write, though the superuser still could */
    guint64 device, inode, size, modified_nanoseconds;
} HostFile;

/* These follow links. On failure errno says why. */
bool host_look_at(const char *path, HostFile *file);
bool host_may_write(const char *path);
/* Absolute, and free of links. NULL on failure. */
char *host_real_path(const char *path);
/* Whether both exist, and are one file. */
bool host_is_same_file(const char *one, const char *other);
/* Whether it is a name for something that we have open, such as /dev/stdout. */
bool host_names_a_stream(const char *path);

/* Makes a file for reading and writing, whose name is `pattern` with other letters for its XXXXXX. It gets the owner
 * and permissions of the file `like`, if there is one. On failure errno says why. */
FILE *host_create(char *pattern, const char *like);
/* Returns when all that was written has reached the disk. */
bool host_sync(FILE *stream);

/* While it lasts, this thread and those that it starts hold back the signals that would end the process. One that
 * arrives takes effect at the release, which the same thread must do. */
typedef struct SignalHold SignalHold;
SignalHold *signals_hold(void);
bool signals_are_waiting(const SignalHold *hold);
void signals_release(SignalHold *hold);
/* In place of the release, for a process that is about to end anyway. */
void signals_hold_for_good(SignalHold *hold);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SignalHold, signals_release)

/* A process that deletes a folder if we are killed or crash. The folder need not exist yet. On failure errno says
 * why. */
typedef struct Janitor Janitor;
Janitor *janitor_start(const char *folder);
/* Deletes the folder now. */
void janitor_finish(Janitor *janitor);

typedef struct {
    unsigned milliseconds; /* of CPU time, so that a busy computer gives the same result; or of doing nothing */
    unsigned open_files;
    size_t memory_bytes;
    size_t file_bytes;   /* of each file that it writes */
    size_t output_bytes; /* of what it prints */
} ChildLimits;

typedef enum { CHILD_SUCCEEDED, CHILD_FAILED, CHILD_CRASHED, CHILD_TIMED_OUT, CHILD_WROTE_TOO_MUCH } ChildEnd;

/* Runs a program in the janitor's folder, and appends all that it prints to `output`. A waiting signal stops it. */
bool host_run(const Janitor *janitor, const SignalHold *hold, const char *const *arguments, const ChildLimits *limits,
              GString *output, ChildEnd *end, GError **error);
