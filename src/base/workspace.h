/* A private temporary folder, and child processes that run in it under limits. Neither the folder nor a child
 * outlives the process, however that ends. */
#pragma once

#include "base/host.h"

typedef struct Workspace Workspace;

/* Until it is freed, which the same thread must do, that thread holds back the signals that would end the
 * process. One that arrives stops the child at once, and takes effect when the folder is gone. */
Workspace *workspace_new(GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

char *workspace_path(const Workspace *workspace, const char *name);
/* Writes a new file, and makes the folders that its name passes through. */
bool workspace_write(const Workspace *workspace, const char *name, const void *bytes, size_t size, GError **error);

/* Runs the program at the absolute path `arguments[0]`, and appends its standard output and error to `output`.
 * Fails only if it cannot be started, it has no room to write or we are interrupted. */
bool workspace_run(const Workspace *workspace, const char *const *arguments, const ChildLimits *limits, GString *output,
                   ChildEnd *end, GError **error);
