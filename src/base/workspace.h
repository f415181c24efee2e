/* A private temporary folder, and child processes that run in it under limits. All that is tied to the
 * operating system is here. Neither the folder nor a child outlives the process, however that ends. */
#pragma once

#include "base/failure.h"

typedef struct Workspace Workspace;

/* Until it is freed, which the same thread must do, that thread holds back the signals that would end the
 * process. One that arrives stops the child at once, and takes effect when the folder is gone. */
Workspace *workspace_new(GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

char *workspace_path(const Workspace *workspace, const char *name);
/* Writes a new file, and makes the folders that its name passes through. */
bool workspace_write(const Workspace *workspace, const char *name, const void *bytes, size_t size, GError **error);

typedef struct {
    unsigned milliseconds;
    unsigned open_files;
    size_t memory_bytes;
    size_t file_bytes;   /* of each file that it writes */
    size_t output_bytes; /* of what it prints */
} ChildLimits;

typedef enum { CHILD_SUCCEEDED, CHILD_FAILED, CHILD_CRASHED, CHILD_TIMED_OUT, CHILD_WROTE_TOO_MUCH } ChildEnd;

/* Runs the program at the absolute path `arguments[0]`, and appends its standard output and error to `output`.
 * Fails only if it cannot be started or we are interrupted. */
bool workspace_run(const Workspace *workspace, const char *const *arguments, const ChildLimits *limits, GString *output,
                   ChildEnd *end, GError **error);
