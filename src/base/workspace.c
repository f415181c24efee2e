#include "base/workspace.h"

#include "base/file.h"
#include "base/host.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

struct Workspace {
    char *folder;
    SignalHold *hold;
    /* Holding signals does not help against SIGKILL, a crash or a signal that another thread takes. */
    Janitor *janitor;
};

static bool fail_to_write(GError **error, int cause)
{
    return fail(error, "cannot write temporary files in %s: %s; set TMPDIR to use another place", g_get_tmp_dir(),
                g_strerror(cause));
}

/* The janitor starts before there is a folder, so the name is one that nothing else can have. */
Workspace *workspace_new(GError **error)
{
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->hold = signals_hold();
    g_autofree char *parent = host_real_path(g_get_tmp_dir());
    if (parent) {
        g_autofree char *name = g_strdup_printf("rastertime-%08x%08x", g_random_int(), g_random_int());
        workspace->folder = g_build_filename(parent, name, NULL);
        workspace->janitor = janitor_start(workspace->folder);
    }
    if (workspace->janitor && g_mkdir(workspace->folder, 0700) == 0)
        return g_steal_pointer(&workspace);
    fail_to_write(error, errno);
    return NULL;
}

void workspace_free(Workspace *workspace)
{
    g_clear_pointer(&workspace->janitor, janitor_finish);
    signals_release(workspace->hold);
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
    if (g_mkdir_with_parents(folder, 0700) == 0 && file_create(path, bytes, size))
        return true;
    return errno == EEXIST ? fail(error, "cannot write the temporary file %s twice", name)
                           : fail_to_write(error, errno);
}

/* dasm takes no notice of a write that fails, and would leave half an image. gcc's tools delete what they could not
 * finish, which makes room again, but they say why. */
static bool had_room(const Workspace *workspace, const GString *output, ChildEnd end, GError **error)
{
    static const char BLOCK[8192];
    if (end == CHILD_FAILED && strstr(output->str, g_strerror(ENOSPC)))
        return fail_to_write(error, ENOSPC);
    g_autofree char *name = g_strdup_printf("room-%p", (const void *)output); /* each thread has its own */
    g_autofree char *path = workspace_path(workspace, name);
    bool written = workspace_write(workspace, name, BLOCK, sizeof BLOCK, error);
    g_remove(path);
    return written;
}

bool workspace_run(const Workspace *workspace, const char *const *arguments, const ChildLimits *limits, GString *output,
                   ChildEnd *end, GError **error)
{
    if (!host_run(workspace->janitor, workspace->hold, arguments, limits, output, end, error))
        return false;
    return signals_are_waiting(workspace->hold) ? fail(error, "interrupted") : had_room(workspace, output, *end, error);
}
