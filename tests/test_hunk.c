/* Reading and writing AmigaDOS load files. */
#include "base/big_endian.h"
#include "support/amiga_sources.h"

#include <glib/gstdio.h>

#define SOURCE                                                                                                               \
    "; rastertime: expect fps 25¦start:¦ lea table,a0¦.stay bra.s .stay¦ section gfx,data_c¦table dc.l start,buffer¦ " \
    "bss¦buffer ds.b 10"
/* Hexadecimal long words: the header of one hunk of 8 bytes, and its code. */
#define HEADER "3f3 0 1 0 0 2 "
#define CODE "3e9 2 4e714e75 4 "

static void put_long_words(const char *words)
{
    g_auto(GStrv) parts = g_strsplit(words, " ", -1);
    size_t count = g_strv_length(parts);
    g_autofree uint8_t *bytes = g_malloc(4 * count);
    for (size_t i = 0; i < count; i++)
        big_endian_put(bytes + 4 * i, 4, g_ascii_strtoull(parts[i], NULL, 16));
    put_bytes("game", bytes, 4 * count);
}

static GBytes *built_file(void)
{
    g_autoptr(Program) program = assemble_lines(SOURCE, (LoadOptions){0});
    GBytes *file = program_hunk_file(program);
    put_bytes("game", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return file;
}

static void a_built_file_reads_back(G_GNUC_UNUSED void **state)
{
    g_bytes_unref(built_file());
    g_autoptr(Program) program = load("game", NULL);
    const Hunk *hunks = program_executable(program)->hunks;
    assert_hunk(program, 0, "41f9 0000 0000 60fe");
    assert_true(hunks[1].memory == MEMORY_CHIP && hunks[1].relocation_count == 2 && hunks[2].size == 12);
    assert_place(program, 6, "main.s:4");
    assert_string_equal(program_line_at(program, 6)->text, ".stay bra.s .stay");
    assert_int_equal(program_label_named(program, "start")->line->number, 2);
    assert_string_equal(program_label_at(program, hunks[2].offset)->name, "buffer");
    assert_int_equal(program_section(program, 1).line->number, 5);
    size_t count;
    assert_int_equal(program_annotations(program, &count)[0]->number, 1);
}

static void lines_outlast_their_source(G_GNUC_UNUSED void **state)
{
    g_bytes_unref(built_file());
    g_remove("main.s");
    g_autoptr(Program) program = load("game", NULL);
    assert_place(program, 6, "main.s:4");
    assert_string_equal(program_line_at(program, 6)->text, "");
}

static void every_form_of_relocation_is_read(G_GNUC_UNUSED void **state)
{
    static const char *const files[] = {
        HEADER CODE "3ec 1 0 4 0 3f2",
        HEADER CODE "3fc 10000 40000 3f2",
        HEADER CODE "3f7 10000 40000 3f2 1a1a1a1a",
        "3f3 0 1 0 0 c0000002 10002 3e8 1 61000000 400003e9 2 4e714e75 4 200003ff 1 0 3ec 1 0 4 0 3f2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put_long_words(files[i]);
        g_autoptr(Program) program = load("game", NULL);
        const Hunk *hunk = program_executable(program)->hunks;
        assert_hunk(program, 0, "4e71 4e75 0000 0004");
        assert_true(hunk->relocation_count == 1 && hunk->relocations[0].at == 4);
        assert_int_equal(hunk->memory, i == 3 ? MEMORY_CHIP : MEMORY_ANY);
    }
}

static void packed_line_numbers_are_read(G_GNUC_UNUSED void **state)
{
    put_long_words(HEADER CODE "3f1 8 0 48434c4e 1 612e6300 2 07000000 00000000 00012c02 3f2");
    g_autoptr(Program) program = load("game", NULL);
    assert_place(program, 1, "a.c:7");
    assert_place(program, 2, "a.c:307");
}

static void inconsistent_files_are_refused(G_GNUC_UNUSED void **state)
{
    static const Example files[] = {
        {"3f3 0 1 0 5 2", "game is damaged: its header lists hunks 0 to 5 of 1"},
        {"3f3 0 1 0 0 3fffffff", "game asks for more memory"},
        {HEADER "3e9 3 0 0 0 3f2", "game is damaged: hunk 0 holds 12 bytes, but the header allots it 8"},
        {HEADER CODE "3ec 1 0 6 0 3f2", "game is damaged: a relocation at offset 6 lies outside hunk 0"},
        {HEADER CODE "3ec 1 1 4 0 3f2", "game is damaged: hunk 0 refers to hunk 1"},
        {HEADER CODE "3ec 7fffffff 0 4", "game is truncated"},
        {HEADER CODE "3ef 0 3f2", "game is damaged: a block of type $3EF"},
        {HEADER CODE "3f2 " CODE "3f2", "game is damaged: it has more hunks"},
        {HEADER CODE "3f2 3f5 0", "game uses overlays"},
        {HEADER "3eb 2 3f2", "game has no code in its first hunk"},
        {"3e7 0 " CODE "3f2", "game is an Amiga object file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put_long_words(files[i].source);
        assert_refused("game", files[i].expected);
    }
}

static void every_truncation_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(GBytes) file = built_file();
    for (size_t size = 4; size < g_bytes_get_size(file); size++) {
        put_bytes("game", g_bytes_get_data(file, NULL), size);
        assert_refused("game", "game is truncated");
    }
}

static void mangled_files_give_sound_hunks_or_none(G_GNUC_UNUSED void **state)
{
    g_autoptr(GBytes) file = built_file();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t size = g_bytes_get_size(file);
    for (int turn = 0; turn < 1000; turn++) {
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
        bytes[g_rand_int_range(random, 4, (int)size)] =
            (uint8_t)(g_rand_int(random) >> g_rand_int_range(random, 24, 32));
        put_bytes("game", bytes, size);
        g_autoptr(Program) program = program_load("game", NULL, NULL);
        const Executable *executable = program ? program_executable(program) : &(Executable){0};
        for (size_t i = 0; i < executable->hunk_count; i++) {
            const Hunk *hunk = &executable->hunks[i];
            assert_true(hunk->stored <= hunk->size);
            for (size_t k = 0; k < hunk->relocation_count; k++)
                assert_true(hunk->relocations[k].at + 4 <= hunk->stored &&
                            hunk->relocations[k].target < executable->hunk_count);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_built_file_reads_back),
        source_test(lines_outlast_their_source),
        source_test(every_form_of_relocation_is_read),
        source_test(packed_line_numbers_are_read),
        source_test(inconsistent_files_are_refused),
        source_test(every_truncation_is_refused),
        source_test(mangled_files_give_sound_hunks_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
