#include "base/file.h"

#include "base/host.h"

#include <errno.h>
#include <glib/gstdio.h>

static bool fail_with_errno(GError **error, const char *action, const char *path)
{
    return fail(error, "cannot %s %s: %s", action, *path ? path : "''", g_strerror(errno));
}

static bool is_readable(const char *path, size_t limit, HostFile *file, GError **error)
{
    if (!host_look_at(path, file))
        return fail_with_errno(error, "read", path);
    if (file->kind == HOST_FOLDER)
        return fail(error, "%s is a folder, not a file", path);
    if (file->kind == HOST_DEVICE)
        return fail(error, "%s is a device or a pipe, not a file", path);
    if (file->size > limit) {
        enum { MEBIBYTE = 1 << 20 };
        g_autofree char *most =
            limit % MEBIBYTE ? g_strdup_printf("%zu bytes", limit) : g_strdup_printf("%zu MiB", limit / MEBIBYTE);
        return fail(error, "%s is too large: %" G_GUINT64_FORMAT " bytes, and the limit is %s", path, file->size, most);
    }
    return true;
}

bool file_is_readable(const char *path, size_t limit, GError **error)
{
    return is_readable(path, limit, &(HostFile){0}, error);
}

/* No more is read than was measured: some files of the kernel's claim to be empty, and never end. */
GBytes *file_read(const char *path, size_t limit, GError **error)
{
    HostFile file;
    if (!is_readable(path, limit, &file, error))
        return NULL;
    FILE *stream = g_fopen(path, "rb");
    g_autofree char *bytes = g_malloc(file.size + 1);
    size_t size = stream ? fread(bytes, 1, file.size, stream) : 0;
    bytes[size] = '\0';
    bool read = (stream && !ferror(stream)) || fail_with_errno(error, "read", path);
    if (stream)
        fclose(stream);
    return read ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}

/* Writes and closes. On failure errno says why. */
static bool fill(FILE *stream, const Replacement *file)
{
    size_t size = 0;
    const void *bytes = file->spool ? NULL : g_bytes_get_data(file->bytes, &size);
    bool written = file->spool ? spool_copy(file->spool, stream) : size == 0 || fwrite(bytes, 1, size, stream) == size;
    written = written && (!file->is_source || host_sync(stream));
    int cause = errno;
    if (fclose(stream) != 0 && written)
        return false;
    errno = cause;
    return written;
}

bool file_create(const char *path, const void *bytes, size_t size)
{
    FILE *stream = g_fopen(path, "wbx");
    if (!stream)
        return false;
    g_autoptr(GBytes) contents = g_bytes_new_static(bytes, size);
    if (fill(stream, &(Replacement){.bytes = contents}))
        return true;
    int cause = errno;
    g_remove(path);
    errno = cause;
    return false;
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

static char *folder_of(const char *path)
{
    g_autofree char *target = follow_links(path);
    return g_path_get_dirname(target);
}

/* Standard output may lead to a file that the shell has open, which a rename would take from under it. */
bool file_is_stream(const char *path)
{
    HostFile file;
    return host_look_at(path, &file) && (file.kind == HOST_DEVICE || host_names_a_stream(path));
}

static bool can_be_replaced(const Replacement *replacement, GError **error)
{
    const char *path = replacement->path;
    HostFile file;
    bool exists = host_look_at(path, &file);
    if (!*path || (exists && file.kind == HOST_FOLDER))
        return fail(error, "cannot write '%s': an output needs the name of a file", path);
    if (exists ? !host_may_write(path) : errno != ENOENT)
        return fail_with_errno(error, "write", path);
    if (exists && replacement->is_source && file.is_write_protected)
        return fail(error, "cannot write %s: %s", path, g_strerror(EACCES));
    g_autofree char *folder = folder_of(path);
    if (file_is_stream(path) || host_may_write(folder))
        return true;
    return exists ? fail(error, "cannot replace %s, since its folder cannot be written: %s", path, g_strerror(errno))
                  : fail_with_errno(error, "write", path);
}

bool file_can_be_replaced(const char *path, GError **error)
{
    return can_be_replaced(&(Replacement){.path = path}, error);
}

Spool *file_spool(const char *path, GError **error)
{
    g_autofree char *folder = file_is_stream(path) ? g_strdup(g_get_tmp_dir()) : folder_of(path);
    Spool *spool = spool_new(folder);
    if (!spool)
        fail(error, "cannot write %s, for want of a temporary file in %s: %s", path, folder, g_strerror(errno));
    return spool;
}

static bool write_to_stream(const Replacement *file, GError **error)
{
    FILE *stream = g_fopen(file->path, "ab");
    return (stream && fill(stream, file)) || fail_with_errno(error, "write", file->path);
}

/* Adds the draft's name to `drafts` as soon as it exists. */
static bool write_draft(const Replacement *file, GPtrArray *drafts, GError **error)
{
    g_autofree char *folder = folder_of(file->path);
    g_autofree char *name = g_build_filename(folder, DRAFT_PATTERN, NULL);
    FILE *stream = host_create(name, file->path);
    if (stream)
        g_ptr_array_add(drafts, g_steal_pointer(&name));
    return (stream && fill(stream, file)) || fail_with_errno(error, "write", file->path);
}

static bool is_unchanged(const Replacement *file, GError **error)
{
    if (!file->former)
        return true;
    g_autoptr(GBytes) now = file_read(file->path, g_bytes_get_size(file->former), NULL);
    return (now && g_bytes_equal(now, file->former)) || fail(error, "%s was saved meanwhile; try again", file->path);
}

static bool replace_together(const GPtrArray *files, GError **error)
{
    G_GNUC_UNUSED g_autoptr(SignalHold) hold = signals_hold();
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(g_free);
    bool succeeds = true;
    for (unsigned i = 0; succeeds && i < files->len; i++)
        succeeds = write_draft(files->pdata[i], drafts, error);
    for (unsigned i = 0; succeeds && i < files->len; i++)
        succeeds = is_unchanged(files->pdata[i], error);
    for (unsigned i = 0; i < drafts->len; i++) {
        const Replacement *file = files->pdata[i];
        g_autofree char *target = follow_links(file->path);
        succeeds =
            succeeds && (g_rename(drafts->pdata[i], target) == 0 || fail_with_errno(error, "replace", file->path));
        if (!succeeds)
            g_remove(drafts->pdata[i]);
    }
    return succeeds;
}

bool files_replace(const Replacement *files, size_t count, GError **error)
{
    for (const Replacement *file = files; file < files + count; file++)
        if (file->path && !can_be_replaced(file, error))
            return false;
    /* A pipe may block for ever, so signals are not held for it. */
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    for (const Replacement *file = files; file < files + count; file++) {
        if (file->path && !file_is_stream(file->path))
            g_ptr_array_add(plain, (void *)file);
        else if (file->path && !write_to_stream(file, error))
            return false;
    }
    return replace_together(plain, error);
}

bool file_replace(const char *path, const void *bytes, size_t size, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new_static(bytes, size);
    return files_replace(&(Replacement){path, .bytes = contents}, 1, error);
}
