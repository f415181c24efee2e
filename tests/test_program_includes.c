/* Where included files are found, how they may be saved, and which may not be read. */
#include "support/sources.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void names_resolve_from_any_current_folder(G_GNUC_UNUSED void **state)
{
    put("src/main.asm", START " include near.h\n include \"lib/root.h\"\n");
    put("src/near.h", " inx\n");
    put("lib/root.h", " include \"sibling.h\"\n");
    put("lib/sibling.h", " iny\n");
    g_autoptr(Program) from_root = load("src/main.asm", NULL);
    assert_image(from_root, "e8 c8");
    assert_place(from_root, 1, "lib/sibling.h:1 lib/root.h:1 src/main.asm:4");
    assert_int_equal(g_chdir("src"), 0);
    g_autoptr(Program) from_source = load("main.asm", NULL);
    assert_place(from_source, 1, "../lib/sibling.h:1 ../lib/root.h:1 main.asm:4");
}

static void folders_come_from_options_and_incdir(G_GNUC_UNUSED void **state)
{
    put("../../elsewhere/far.h", " inx\n");
    put("pal/colour.h", " .byte 1\n");
    put("ntsc/colour.h", " .byte 2\n");
    put("main.asm", START " include far.h\n if PAL\n incdir pal\n else\n incdir \"ntsc\"\n endif\n include colour.h\n");
    LoadOptions options = {(const char *[]){"PAL=0", NULL}, (const char *[]){"../../elsewhere", NULL}, false};
    g_autoptr(Program) ntsc = load("main.asm", &options);
    assert_image(ntsc, "e8 02");
    options.defines = (const char *[]){"PAL=1", NULL};
    g_autoptr(Program) pal = load("main.asm", &options);
    assert_place(pal, 1, "pal/colour.h:1 main.asm:9");
}

static void windows_names_and_odd_paths_work(G_GNUC_UNUSED void **state)
{
    put("-it's a \"game\"/Data/Font.bin", "AB");
    put("common/my defs.h", " inx\n");
    put("-it's a \"game\"/-x.asm", START "Font incbin \"DATA\\FONT.BIN\"\n#include \"..\\common\\My Defs.h\"\n");
    g_autoptr(Program) program = load("-it's a \"game\"/-x.asm", NULL);
    assert_image(program, "41 42 e8");
    assert_string_equal(program_label_at(program, 1)->name, "Font");
    assert_string_equal(program_line_at(program, 2)->file, "common/my defs.h");
}

static void macros_and_symbols_can_name_files(G_GNUC_UNUSED void **state)
{
    put("gfx/a b.bin", "A");
    put("../common/b.bin", "B");
    put("more.h", " DATA Third, \"../common/b.bin\"\n");
    put("named.h", " inx\n");
    g_autoptr(Program) program = load_source(START " mac DATA\n{1} incbin {2}\n endm\n mac USE\n include {1}.h\n endm\n"
                                                   " DATA First, \"gfx/a b.bin\"\n USE more\n"
                                                   " if 0\n USE absent\n endif\nNAME = \"named.h\"\n include NAME\n");
    assert_image(program, "41 42 e8");
    assert_place(program, 1, "main.asm:4 more.h:1 main.asm:7 main.asm:10");
}

static void saved_forms_give_the_same_program(G_GNUC_UNUSED void **state)
{
    static const char clean[] = START "\n inx ; caf\xC3\xA9\n";
    static const char *const forms[] = {
        " processor 6502\r\n org $F000\r\n\r\n inx\r\n",
        " processor 6502\r org $F000\r\r inx\r",
        " processor 6502\r\r\n org $F000\r\r\n\r\r\n inx\r\r\n",
        ("\xEF\xBB\xBF" START "\n inx"),
        (START "\n inx\n\x1A\x1A"),
        (START "\f\n\tinx ; caf\xE9\n"),
        (START "\n\xC2\xA0\xC2\xA0inx\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms) + 2; i++) {
        if (i < G_N_ELEMENTS(forms)) {
            put("main.asm", forms[i]);
        } else if (i == G_N_ELEMENTS(forms)) {
            size_t size;
            g_autofree char *wide = g_convert(clean, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
            put_bytes("main.asm", wide, size);
        } else {
            static const char stray_zero[] = START ";\0\n inx\n";
            put_bytes("main.asm", stray_zero, sizeof stray_zero);
        }
        g_autoptr(Program) program = load("main.asm", NULL);
        assert_image(program, "e8");
        assert_place(program, 0, "main.asm:4");
        assert_true(g_utf8_validate(program_line_at(program, 0)->text, -1, NULL));
    }
    assert_assembles_to(START " .byte \"\xE9\t\"\n", "e9 09");
}

static void long_lines_assemble_or_are_named(G_GNUC_UNUSED void **state)
{
    g_autofree char *filler = g_strnfill(5000, '1');
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source, START " inx ; %s\n hex %s\nWords dc.w 0", filler, filler);
    for (int i = 1; i < 1000; i++)
        g_string_append_printf(source, ",%d", i);
    g_autoptr(Program) program = load_source(source->str);
    size_t size;
    const uint8_t *image = program_image(program, &size);
    assert_int_equal(size, 1 + 2500 + 2000);
    assert_int_equal(image[size - 2] | image[size - 1] << 8, 999);
    assert_place(program, 2500, "main.asm:4");
    assert_place(program, 4500, "main.asm:5");

    g_string_printf(source, START " lda %s\n", filler);
    assert_source_refused(source->str, "main.asm:3: error: this line has over 1,000 characters");
}

static void a_missing_file_matters_only_if_reached(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(START " if 0\n include \"gone.h\"\n endif\n nop\n", "ea");
    assert_source_refused(START " include \"gone.h\"\n nop\n", "main.asm:3: error: cannot find \"gone.h\"");
    assert_source_refused(START " nop\n incbin gone.bin\n", "main.asm:4: error: cannot find \"gone.bin\"");
    assert_source_refused(START " mac M\n incbin {1}\n endm\n nop\n M \"gone\"\n",
                          "main.asm:4: error: cannot find \"gone\"");
}

static void assert_out_of_reach(const char *line)
{
    g_autofree char *source = g_strconcat(START " mac GET\n incbin {1}\n endm\n nop\n", line, "\n", NULL);
    put("main.asm", source);
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.asm", NULL, &error));
    assert_non_null(strstr(error->message, "hidden or outside the project"));
}

static void files_outside_the_project_are_refused(void **state)
{
    put("../../secret", " nop\n");
    put("../.keys/secret", " nop\n");
    assert_int_equal(symlink("../../secret", "link"), 0);
    assert_int_equal(symlink("../..", "up"), 0);
    assert_out_of_reach(" include \"../../secret\"");
    assert_out_of_reach(" incbin ../.keys/secret");
    assert_out_of_reach(" incbin link");
    assert_out_of_reach(" incdir up\n .INCBIN secret");
    assert_out_of_reach(" GET \"../../secret\"");
    assert_out_of_reach("NAME = \"../../secret\"\n include NAME");
    g_autofree char *absolute = g_strdup_printf(" GET %s/secret", (char *)*state);
    assert_out_of_reach(absolute);
    assert_source_refused(START " mac DO\n in{1} {2}\n endm\n DO cbin, ../../secret\n",
                          "main.asm:6: error: INCLUDE, INCBIN, INCDIR, LIST and MAC cannot be made");
    assert_assembles_to(START " mac DO\n in{1}\n endm\n DO x\n", "e8");
}

static void the_project_is_the_repository_if_there_is_one(G_GNUC_UNUSED void **state)
{
    put("../../shared.h", " inx\n");
    put("../../.git/HEAD", "");
    assert_assembles_to(START " include \"../../shared.h\"\n", "e8");
    put("../beside.h", " inx\n");
    put(".git/HEAD", "");
    assert_out_of_reach(" include \"../beside.h\"");
}

static void only_plain_files_are_included(G_GNUC_UNUSED void **state)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_source_refused(START " include pipe\n", "main.asm:3: error: pipe is a device or a pipe");
    put_bytes("font.bin", "\0\1\2\3\4", 5);
    assert_source_refused(START " include font.bin\n", "main.asm:3: error: font.bin is not text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(names_resolve_from_any_current_folder),
        source_test(folders_come_from_options_and_incdir),
        source_test(windows_names_and_odd_paths_work),
        source_test(macros_and_symbols_can_name_files),
        source_test(saved_forms_give_the_same_program),
        source_test(long_lines_assemble_or_are_named),
        source_test(a_missing_file_matters_only_if_reached),
        source_test(files_outside_the_project_are_refused),
        source_test(the_project_is_the_repository_if_there_is_one),
        source_test(only_plain_files_are_included),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
