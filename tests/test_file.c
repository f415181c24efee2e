/* Reading and replacing files. */
#include "base/file.h"
#include "support/sources.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text)
{
    g_autoptr(GBytes) contents = file_read(path, strlen(text), NULL);
    assert_non_null(contents);
    assert_int_equal(g_bytes_get_size(contents), strlen(text));
    assert_memory_equal(g_bytes_get_data(contents, NULL), text, strlen(text));
}

static void assert_unreadable(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(file_read(path, 4, &error));
    assert_string_equal(error->message, message);
}

static void only_small_plain_files_are_read(G_GNUC_UNUSED void **state)
{
    put("five", "12345");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_holds("five", "12345");
    assert_unreadable("five", "five is too large: 5 bytes, and the limit is 4 bytes");
    assert_unreadable(".", ". is a folder, not a file");
    assert_unreadable("pipe", "pipe is a device or a pipe, not a file");
    assert_unreadable("gone", "cannot read gone: No such file or directory");
}

static void replacing_keeps_mode_and_links(G_GNUC_UNUSED void **state)
{
    put("real/file", "the old text");
    assert_int_equal(g_chmod("real/file", 0775), 0);
    assert_int_equal(symlink("real/file", "link"), 0);
    assert_true(file_replace("link", "new", 3, NULL));
    assert_holds("real/file", "new");
    assert_true(g_file_test("link", G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    assert_int_equal(g_stat("real/file", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0775);
    assert_int_equal(g_remove("real/file"), 0);
    assert_true(file_replace("link", "again", 5, NULL));
    assert_holds("real/file", "again");
}

static void a_pipe_is_written_to(G_GNUC_UNUSED void **state)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(file_replace("pipe", "abc", 3, NULL));
    char bytes[8] = "";
    assert_int_equal(read(reader, bytes, sizeof bytes), 3);
    assert_string_equal(bytes, "abc");
    close(reader);
}

static void a_failed_write_says_why(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    assert_false(file_replace("gone/file", "x", 1, &error));
    assert_string_equal(error->message, "cannot write gone/file: No such file or directory");
    assert_false(file_replace(".", "x", 1, NULL));
}

static void a_file_saved_meanwhile_stops_all_replacing(G_GNUC_UNUSED void **state)
{
    put("one", "old");
    put("two", "odd");
    g_autoptr(GBytes) old = g_bytes_new_static("old", 3), new = g_bytes_new_static("new", 3);
    const Replacement files[] = {{"one", new, .former = old}, {"two", new, .former = old}};
    assert_false(files_replace(files, 2, NULL));
    assert_holds("one", "old");
    assert_holds("two", "odd");
    assert_true(files_replace(files, 1, NULL));
    assert_holds("one", "new");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_file_saved_meanwhile_stops_all_replacing),
        source_test(only_small_plain_files_are_read),
        source_test(replacing_keeps_mode_and_links),
        source_test(a_pipe_is_written_to),
        source_test(a_failed_write_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
