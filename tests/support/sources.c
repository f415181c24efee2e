#include "support/sources.h"

#include <glib/gstdio.h>
#include <string.h>

int sources_enter(void **state)
{
    *state = scratch_new();
    g_autofree char *folder = g_build_filename(*state, "projects", "game", NULL);
    return g_mkdir_with_parents(folder, 0700) || g_chdir(folder);
}

int sources_leave(void **state)
{
    scratch_free(*state);
    return g_chdir("/");
}

void put_bytes(const char *name, const void *bytes, size_t size)
{
    g_remove(name);
    g_free(scratch_write(".", name, bytes, (gssize)size));
}

void put(const char *name, const char *text)
{
    put_bytes(name, text, strlen(text));
}

Program *load(const char *path, const LoadOptions *options)
{
    g_autoptr(GError) error = NULL;
    Program *program = program_load(path, options, &error);
    assert_string_equal(error ? error->message : "", "");
    assert_non_null(program);
    return program;
}

void assert_refused(const char *path, const char *start)
{
    g_autoptr(GError) error = NULL;
    assert_null(program_load(path, NULL, &error));
    if (!g_str_has_prefix(error->message, start))
        assert_string_equal(error->message, start);
    assert_int_equal(error->code, strstr(start, ": error:") ? FAILURE_LOCATED : FAILURE_PLAIN);
    assert_true(error->code == FAILURE_LOCATED || !strchr(error->message, '\n'));
}

Program *load_source(const char *text)
{
    put("main.asm", text);
    return load("main.asm", NULL);
}

void assert_source_refused(const char *text, const char *start)
{
    put("main.asm", text);
    assert_refused("main.asm", start);
}

void assert_image(const Program *program, const char *hex)
{
    size_t size;
    const uint8_t *image = program_image(program, &size);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(found, "%s%02x", i ? " " : "", image[i]);
    assert_string_equal(found->str, hex);
}

void assert_assembles_to(const char *text, const char *hex)
{
    g_autoptr(Program) program = load_source(text);
    assert_image(program, hex);
    assert_null(program_caveat(program));
}

void assert_place(const Program *program, uint32_t offset, const char *places)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (const SourceLine *line = program_line_at(program, offset); line; line = line->caller)
        g_string_append_printf(found, "%s%s:%u", found->len ? " " : "", line->file, line->number);
    assert_string_equal(found->str, places);
}
