#include "base/folder.h"

#include "base/file.h"
#include "base/host.h"

#include <errno.h>
#include <glib/gstdio.h>

static void new_file_clear(void *file)
{
    g_bytes_unref(((NewFile *)file)->contents);
}

GArray *new_files(void)
{
    GArray *files = g_array_new(false, false, sizeof(NewFile));
    g_array_set_clear_func(files, new_file_clear);
    return files;
}

GBytes *new_files_add(GArray *files, const char *name, const void *bytes, size_t size)
{
    NewFile file = {name, g_bytes_new(bytes, size)};
    g_array_append_val(files, file);
    return file.contents;
}

static bool create(const char *path, GBytes *contents, GPtrArray *made, GError **error)
{
    if (file_create(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents))) {
        g_ptr_array_add(made, g_strdup(path));
        return true;
    }
    if (errno == EEXIST)
        return fail(error, "%s exists already, so nothing was written; choose another folder", path);
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool make_folder(const char *folder, GPtrArray *made, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return true;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_str_equal(parent, folder) && !make_folder(parent, made, error))
        return false;
    if (g_file_test(folder, G_FILE_TEST_IS_REGULAR))
        return fail(error, "%s is a file, not a folder", folder);
    /* With a final slash or dot, the parent was this folder. */
    if (g_mkdir(folder, 0777) != 0 && !(errno == EEXIST && g_file_test(folder, G_FILE_TEST_IS_DIR)))
        return fail(error, "cannot make the folder '%s': %s", folder, g_strerror(errno));
    g_ptr_array_add(made, g_strdup(folder));
    return true;
}

static bool make_all(const char *folder, const GArray *files, GPtrArray *made, GError **error)
{
    if (!make_folder(folder, made, error))
        return false;
    for (unsigned i = 0; i < files->len; i++) {
        const NewFile *file = &g_array_index(files, NewFile, i);
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!make_folder(parent, made, error) || !create(path, file->contents, made, error))
            return false;
    }
    return true;
}

bool folder_fill(const char *folder, const GArray *files, GError **error)
{
    G_GNUC_UNUSED g_autoptr(SignalHold) hold = signals_hold();
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    if (make_all(folder, files, made, error))
        return true;
    for (unsigned i = made->len; i-- > 0;)
        g_remove(made->pdata[i]);
    return false;
}
