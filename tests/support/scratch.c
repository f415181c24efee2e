#include "support/test.h"

#include <glib/gstdio.h>

char *scratch_new(void)
{
    char *folder = g_dir_make_tmp("rastertime-test-XXXXXX", NULL);
    assert_non_null(folder);
    return folder;
}

char *scratch_write(const char *folder, const char *name, const void *bytes, gssize length)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    assert_true(g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

void scratch_free(char *folder)
{
    GDir *entries = g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(folder, 0, NULL);
    if (entries) {
        for (const char *name; (name = g_dir_read_name(entries));)
            scratch_free(g_build_filename(folder, name, NULL));
        g_dir_close(entries);
    }
    g_remove(folder);
    g_free(folder);
}
