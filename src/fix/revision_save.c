/* Saves several files as one: each is written in full beside its original, and only then are they all renamed. */
#include "fix/revision.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

static bool is_unchanged(const Document *document, GError **error)
{
    g_autoptr(GBytes) now = file_read(document_real_path(document), MAX_SOURCE_BYTES, error);
    if (now && !g_bytes_equal(now, document_original(document)))
        return fail(error, "%s was saved while fix ran; run it again", document_path(document));
    return now;
}

static bool write_all(int descriptor, GBytes *bytes)
{
    size_t size;
    const char *at = g_bytes_get_data(bytes, &size);
    for (ssize_t written; size > 0; at += written, size -= (size_t)written)
        if ((written = write(descriptor, at, size)) < 0)
            return false;
    return fsync(descriptor) == 0 || errno == EINVAL;
}

/* Returns the name of the new file, or NULL. */
static char *write_beside(const Document *document, GError **error)
{
    const char *path = document_real_path(document);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_build_filename(folder, ".rastertime-XXXXXX", NULL);
    GStatBuf status;
    int descriptor = -1;
    if (g_stat(path, &status) == 0 && g_access(path, W_OK) == 0) {
        /* The superuser may write what nobody is meant to. */
        errno = EACCES;
        descriptor = status.st_mode & 0222 ? g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0600) : -1;
    }
    g_autoptr(GBytes) bytes = document_bytes(document, NULL);
    bool written = descriptor >= 0 && write_all(descriptor, bytes);
    int cause = errno;
    if (descriptor >= 0) {
        /* Not every user may give a file away, nor has every file system owners or permissions. */
        if (fchown(descriptor, status.st_uid, status.st_gid) != 0)
            (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
        fchmod(descriptor, status.st_mode & 07777);
        close(descriptor);
    }
    if (written)
        return g_steal_pointer(&name);
    if (descriptor >= 0)
        g_unlink(name);
    fail(error, "cannot write %s: %s; nothing was changed", document_path(document), g_strerror(cause));
    return NULL;
}

static void put_back(const GPtrArray *documents, unsigned count, GError **error)
{
    for (unsigned i = 0; i < count; i++) {
        size_t size;
        const void *bytes = g_bytes_get_data(document_original(documents->pdata[i]), &size);
        if (!file_replace(document_real_path(documents->pdata[i]), bytes, size, NULL))
            g_prefix_error(error,
                           "%s was changed and could not be put back, after: ", document_path(documents->pdata[i]));
    }
}

static bool save_all(const Revision *revision, const GPtrArray *edited, GPtrArray *names, GError **error)
{
    for (unsigned i = 0; i < edited->len; i++) {
        char *name = write_beside(edited->pdata[i], error);
        if (!name)
            return false;
        g_ptr_array_add(names, name);
    }
    for (unsigned i = 0; i < revision->documents->len; i++)
        if (!is_unchanged(revision->documents->pdata[i], error))
            return false;
    for (unsigned i = 0; i < edited->len; i++)
        if (g_rename(names->pdata[i], document_real_path(edited->pdata[i])) != 0) {
            fail(error, "cannot replace %s: %s", document_path(edited->pdata[i]), g_strerror(errno));
            put_back(edited, i, error);
            return false;
        }
    return true;
}

bool revision_save(const Revision *revision, GError **error)
{
    g_autoptr(GPtrArray) edited = g_ptr_array_new();
    for (unsigned i = 0; i < revision->documents->len; i++)
        if (document_is_edited(revision->documents->pdata[i]))
            g_ptr_array_add(edited, revision->documents->pdata[i]);
    /* An interruption takes effect when the files are all old or all new. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    bool saved = save_all(revision, edited, names, error);
    for (unsigned i = 0; !saved && i < names->len; i++)
        g_unlink(names->pdata[i]);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return saved;
}
