#include "support/command_runs.h"

#include "support/titles.h"

#include <string.h>
#include <sys/wait.h>

void ran_clear(Ran *ran)
{
    g_free(ran->out);
    g_free(ran->err);
}

Ran run_program(const char *program, const char *line)
{
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *command = g_strjoin(" ", quoted, line, NULL);
    Ran ran = {0};
    int status = 0;
    assert_true(g_spawn_command_line_sync(command, &ran.out, &ran.err, &status, NULL));
    assert_true(WIFEXITED(status));
    ran.status = WEXITSTATUS(status);
    return ran;
}

Ran run_rastertime(const char *line)
{
    return run_program(RASTERTIME_COMMAND, line);
}

void assert_rastertime_succeeds(const char *line)
{
    g_auto(Ran) ran = run_rastertime(line);
    if (ran.status != 0)
        fail_msg("%s: %s%s", line, ran.out, ran.err);
}

void assert_rastertime_refuses(const char *line, const char *part)
{
    g_auto(Ran) ran = run_rastertime(line);
    assert_contains(ran.err, part);
    assert_int_equal(ran.status, 2);
    assert_string_equal(ran.out, "");
    assert_string_equal(strchr(ran.err, '\n'), "\n");
}

GBytes *contents_of(const char *path)
{
    GBytes *contents = file_read(path, SIZE_MAX, NULL);
    assert_non_null(contents);
    return contents;
}

static int by_name(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void assert_folder_holds(const char *folder, const char *names)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_ptr_array_add(found, g_strdup(name));
    g_ptr_array_sort(found, by_name);
    g_ptr_array_add(found, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)found->pdata);
    assert_string_equal(joined, names);
}
