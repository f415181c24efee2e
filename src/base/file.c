#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

static bool fail_with_errno(GError **error, const char *action, const char *path)
{
    return fail(error, "cannot %s %s: %s", action, path, g_strerror(errno));
}

static bool is_readable(const char *path, size_t limit, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
        return fail_with_errno(error, "read", path);
    if (S_ISDIR(status.st_mode))
        return fail(error, "%s is a folder, not a file", path);
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s is a device or a pipe, not a file", path);
    if ((uint64_t)status.st_size > limit) {
        g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        return fail(error, "%s is too large: %jd bytes, and the limit is %s", path, (intmax_t)status.st_size, most);
    }
    return true;
}

GBytes *file_read(const char *path, size_t limit, GError **error)
{
    if (!is_readable(path, limit, error))
        return NULL;
    char *bytes;
    size_t size;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &cause)) {
        fail(error, "%s", cause->message);
        return NULL;
    }
    return g_bytes_new_take(bytes, size);
}

/* Writes and closes. On failure errno says why. */
static bool write_stream(FILE *stream, const void *bytes, size_t size)
{
    if (!stream)
        return false;
    bool written = size == 0 || fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

/* The name that a chain of links ends in, whether or not a file has it yet. */
static char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    char *target = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *next = g_file_read_link(target, NULL);
        if (!next)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return target;
}

bool file_replace(const char *path, const void *bytes, size_t size, GError **error)
{
    GStatBuf status;
    bool exists = g_stat(path, &status) == 0;
    if (exists ? g_access(path, W_OK) != 0 : errno != ENOENT)
        return fail_with_errno(error, "write", path);
    /* Standard output may lead to a file that the shell has open, which a rename would take from under it. */
    bool is_stream = g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/");
    if (exists && (is_stream || !S_ISREG(status.st_mode)))
        return write_stream(fopen(path, "abe"), bytes, size) || fail_with_errno(error, "write", path);

    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *draft = g_build_filename(folder, ".rastertime-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return fail_with_errno(error, "write", path);
    /* A file system without permissions refuses this, and the file is still worth writing there. */
    if (exists)
        fchmod(descriptor, status.st_mode & 07777);
    if (write_stream(fdopen(descriptor, "wb"), bytes, size) && g_rename(draft, target) == 0)
        return true;
    fail_with_errno(error, "write", path);
    g_unlink(draft);
    return false;
}
