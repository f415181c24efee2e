#include "support/amiga_sources.h"

#include <string.h>

void put_lines(const char *name, const char *text)
{
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "¦", "\n", 0);
    put(name, lines->str);
}

Program *assemble_lines(const char *text, LoadOptions options)
{
    put_lines("main.s", text);
    options.platform = PLATFORM_AMIGA500;
    return load("main.s", &options);
}

void assert_hunk(const Program *program, size_t hunk, const char *hex)
{
    assert_true(hunk < program_executable(program)->hunk_count);
    const Hunk *found = &program_executable(program)->hunks[hunk];
    g_autoptr(GString) words = g_string_new(NULL);
    for (uint32_t at = 0; at < found->stored && (words->len < strlen(hex) || at + 2 < found->stored); at += 2)
        g_string_append_printf(words, "%s%02x%02x", at ? " " : "", found->bytes[at], found->bytes[at + 1]);
    assert_string_equal(words->str, hex);
}

void assert_examples_assemble(const Example *examples, size_t count, const char *vasm_flags)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Program) program = assemble_lines(examples[i].source, (LoadOptions){.vasm_flags = vasm_flags});
        assert_hunk(program, 0, examples[i].expected);
    }
}

void assert_examples_refused(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        put_lines("main.s", examples[i].source);
        assert_null(program_load("main.s", &(LoadOptions){.platform = PLATFORM_AMIGA500}, &error));
        if (!g_str_has_prefix(error->message, examples[i].expected))
            assert_string_equal(error->message, examples[i].expected);
    }
}
