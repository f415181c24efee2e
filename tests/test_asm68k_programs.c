/* Whole Amiga programs from source: their files, sections, lines and labels, and linking. */
#include "base/embedded.h"
#include "support/amiga_sources.h"
#include "support/tree.h"

extern const EmbeddedFile amiga_includes[];

static void the_content_decides_the_machine(G_GNUC_UNUSED void **state)
{
    put_lines("all.asm", " include part.asm");
    put_lines("part.asm", " moveq #0,d0¦ rts");
    g_autoptr(Program) amiga = load("all.asm", NULL);
    assert_int_equal(program_platform(amiga), PLATFORM_AMIGA500);
    g_autoptr(Program) atari = load_source(START " rts\n");
    assert_int_equal(program_platform(atari), PLATFORM_ATARI2600);
    assert_null(program_executable(atari));
}

static void a_source_with_asm_ones_bookmarks_is_read_as_asm_one_would(G_GNUC_UNUSED void **state)
{
    char file[80] = "\xF9\xFA\xF9\xFA\0\0\n\x18";
    char *end = g_stpcpy(file + 44, "Top move.l #1,d0\n bra TOP\n");
    put_bytes("old.s", file, (size_t)(end - file));
    g_autoptr(Program) program = load("old.s", NULL);
    assert_hunk(program, 0, "203c 0000 0001 6000 fff8");
    assert_place(program, 6, "old.s:2");
}

static void sections_become_hunks(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = assemble_lines(
        " lea list,a0¦ section gfx,data_c¦ dc.w 1¦list dc.l buffer¦ bss_f¦ ds.b 2¦buffer ds.b 7¦ code¦ rts",
        (LoadOptions){0});
    const Hunk *hunks = program_executable(program)->hunks;
    assert_int_equal(program_executable(program)->hunk_count, 3);
    assert_hunk(program, 0, "41f9 0000 0002 4e75");
    assert_memory_equal(hunks[0].relocations, &((Relocation){2, 1}), sizeof(Relocation));
    assert_true(hunks[1].kind == HUNK_DATA && hunks[1].memory == MEMORY_CHIP && hunks[1].offset == 8);
    assert_true(hunks[2].kind == HUNK_BSS && hunks[2].memory == MEMORY_FAST && hunks[2].size == 12);
    assert_string_equal(program_label_at(program, hunks[2].offset + 5)->name, "buffer");
    assert_string_equal(program_section(program, 1).name, "gfx");
    assert_int_equal(program_section(program, 1).line->number, 2);
}

static void bytes_have_their_lines_and_labels(G_GNUC_UNUSED void **state)
{
    put_lines("lib.i", "wait macro¦w\\@ bne.s w\\@¦ endm¦ moveq #0,d0");
    g_autoptr(Program) program = assemble_lines(
        "; rastertime: expect fps 25¦ include lib.i¦main nop¦.loop wait¦ rts ; rastertime: allow x¦data dc.w 1",
        (LoadOptions){0});
    assert_place(program, 0, "lib.i:4 main.s:2");
    assert_place(program, 5, "lib.i:2 main.s:4");
    assert_string_equal(program_line_at(program, 4)->macro, "wait");
    assert_int_equal(program_line_at(program, 8)->kind, LINE_DATA);
    assert_true(program_label_at(program, 6)->local);
    assert_string_equal(program_routine_at(program, 6)->name, "main");
    assert_null(program_routine_at(program, 0));
    assert_int_equal(program_label_named(program, "data")->offset, 8);
    size_t count;
    const SourceLine *const *annotations = program_annotations(program, &count);
    assert_int_equal(count, 2);
    assert_ptr_equal(annotations[0], program_line_at(program, 6));
}

static void files_are_found_as_people_name_them(G_GNUC_UNUSED void **state)
{
    put("Inc/My Defs.i", "\xEF\xBB\xBFone\xC2\xA0= 1\r\n dc.b 'a' ; \xE4\r\n");
    put("gfx/logo.raw", "0123456");
    put_lines("../common/two.i", "two = 2");
    static const Example examples[] = {
        {" include \"inc\\my defs.i\"¦ dc.b one", "6101"},
        {" incdir \"gfx/\"¦ incbin logo.raw,2,2¦ incbin 'dh1:work/gfx/logo.raw',5", "3233 3536"},
        {" include /common/two.i¦ dc.w two", "0002"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void files_outside_the_project_are_refused(G_GNUC_UNUSED void **state)
{
    put("../../other.bin", "12");
    put_lines("main.s", " moveq #0,d0¦ incbin ../../other.bin");
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.s", NULL, &error));
    assert_non_null(g_strrstr(error->message, "outside the project"));
}

static void defines_have_values(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program =
        assemble_lines(" dc.w A,B", (LoadOptions){.defines = (const char *[]){"A", "B=$10+1", NULL}});
    assert_hunk(program, 0, "0001 0011");
}

static void system_includes_are_built_in(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" include hardware/custom.i¦ include hardware/dmabits.i¦ dc.w dmacon,color,DMAF_COPPER", "0096 0180 0080"},
        {" incdir include:¦ include Exec/ExecBase.i¦ dc.w ThisTask,AttnFlags", "0114 0128"},
        {" include graphics/gfxbase.i¦ include libraries/dosextens.i¦ dc.w gb_ActiView,gb_copinit,pr_CLI",
         "0022 0026 00ac"},
        {" include exec/types.i¦ STRUCTURE s,2¦ UBYTE a¦ ALIGNWORD¦ APTR b¦ LABEL c¦ dc.w a,b,c", "0002 0004 0008"},
        {" include exec/exec_lib.i¦ include lvo/graphics.i¦ CALLEXEC Forbid¦ dc.w _LVOWaitTOF",
         "2c78 0004 4eae ff7c fef2"},
        {" xref _LVOOpenLibrary¦ jsr _LVOOpenLibrary(a6)¦ lea _custom,a5", "4eae fdd8 4bf9 00df f000"},
        {"color=1¦ include hardware/custom.i¦dmacon=$96¦ dc.w color", "0001"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
    put_lines("hardware/cia.i", "ciapra = 5");
    assert_examples_assemble(&(Example){" include hardware/cia.i¦ dc.w ciapra", "0005"}, 1, NULL);
}

static void every_system_include_stands_alone(G_GNUC_UNUSED void **state)
{
    for (const EmbeddedFile *file = amiga_includes; file->name; file++) {
        g_autofree char *source = g_strdelimit(g_strconcat(" include ", file->name, "¦ rts", NULL), "-", '/');
        assert_examples_assemble(&(Example){source, "4e75"}, 1, NULL);
    }
}

static void sources_are_linked(G_GNUC_UNUSED void **state)
{
    put_lines("music.s", " xdef play,TEMPO¦TEMPO=6¦ section music,code¦own nop¦play rts¦ data¦tune:: dc.l own");
    g_autoptr(Program) program = assemble_lines(" xref play,TEMPO¦own bsr play¦ moveq #TEMPO,d0¦ data¦ dc.l tune",
                                                (LoadOptions){.with = (const char *[]){"music.s", NULL}});
    assert_hunk(program, 0, "6100 0008 7006 4e71 4e71 4e75");
    assert_hunk(program, 1, "0000 0004 0000 0008");
    assert_place(program, 10, "music.s:5");
    assert_int_equal(program_label_named(program, "play")->offset, 10);
}

static void small_data_counts_from_its_base(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program =
        assemble_lines(" near a4¦ initnear¦ move.w a(a4),b(a4)¦ data¦a dc.l 1¦ bss¦b ds.w 1", (LoadOptions){0});
    assert_hunk(program, 0, "49f9 0000 7ffe 396c 8002 8006");
    assert_int_equal(program_executable(program)->hunk_count, 2);
}

static void a_symbol_is_exported_once(G_GNUC_UNUSED void **state)
{
    put_lines("main.s", "a:: moveq #0,d0");
    put_lines("other.s", " nop¦a:: rts");
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.s", &(LoadOptions){.with = (const char *[]){"other.s", NULL}}, &error));
    assert_string_equal(error->message, "other.s:2: error: a is also defined and exported by main.s");
}

static void our_comments_change_no_byte(G_GNUC_UNUSED void **state)
{
    g_autofree char *text = tree_text("examples/sparks.s");
    g_autoptr(GString) annotated = g_string_new(text);
    g_string_replace(annotated, "\n", " ; rastertime: allow spin\n", 0);
    g_autoptr(Program) plain = assemble_lines(text, (LoadOptions){0});
    g_autoptr(Program) other = assemble_lines(annotated->str, (LoadOptions){0});
    g_autoptr(GBytes) wanted = program_stripped_hunk_file(plain), made = program_stripped_hunk_file(other);
    assert_true(g_bytes_equal(wanted, made));
    static const Example example = {" moveq #1,d0¦ dc.w $1234 ; rastertime: allow spin", "7001 1234"};
    assert_examples_assemble(&example, 1, NULL);
}

static void our_comments_count_in_an_empty_section(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program =
        assemble_lines(" section a,code¦; rastertime: expect fps 25¦ section b,code¦ moveq #0,d0", (LoadOptions){0});
    size_t count;
    const SourceLine *const *annotations = program_annotations(program, &count);
    assert_int_equal(count, 1);
    assert_int_equal(annotations[0]->number, 2);
}

static void a_short_branch_into_the_next_source_is_refused(G_GNUC_UNUSED void **state)
{
    put_lines("main.s", " moveq #0,d0¦ bra.s next");
    put_lines("other.s", "next:: rts");
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.s", &(LoadOptions){.with = (const char *[]){"other.s", NULL}}, &error));
    assert_non_null(strstr(error->message, "main.s:2: error: once linked, this short branch goes to the next"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(our_comments_change_no_byte),
        source_test(our_comments_count_in_an_empty_section),
        source_test(the_content_decides_the_machine),
        source_test(a_source_with_asm_ones_bookmarks_is_read_as_asm_one_would),
        source_test(sections_become_hunks),
        source_test(bytes_have_their_lines_and_labels),
        source_test(files_are_found_as_people_name_them),
        source_test(files_outside_the_project_are_refused),
        source_test(defines_have_values),
        source_test(system_includes_are_built_in),
        source_test(every_system_include_stands_alone),
        source_test(sources_are_linked),
        source_test(small_data_counts_from_its_base),
        source_test(a_symbol_is_exported_once),
        source_test(a_short_branch_into_the_next_source_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
