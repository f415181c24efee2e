/* Which line, label and variable each byte of an assembled program is given. */
#include "support/sources.h"

static void lines_have_kind_size_and_text(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(START "; a comment\n"
                                                   "\tlda #1\t; load\n"
                                                   " .byte 1,2,3,\"a;b\"\n"
                                                   " ds 1026\n"
                                                   " align 16\n"
                                                   " dc.w 1,2,3\n"
                                                   " org $F500\n"
                                                   " hex 0102030405");
    static const SourceLine expected[] = {
        {.number = 4, .kind = LINE_INSTRUCTION, .offset = 0, .size = 2},
        {.number = 5, .kind = LINE_DATA, .offset = 2, .size = 6},
        {.number = 6, .kind = LINE_FILL, .offset = 8, .size = 1026},
        {.number = 7, .kind = LINE_FILL, .offset = 1034, .size = 6},
        {.number = 8, .kind = LINE_DATA, .offset = 1040, .size = 6},
        {.number = 10, .kind = LINE_DATA, .offset = 0x500, .size = 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        const SourceLine *line = program_line_at(program, expected[i].offset + expected[i].size - 1);
        assert_int_equal(line->number, expected[i].number);
        assert_int_equal(line->kind, expected[i].kind);
        assert_int_equal(line->offset, expected[i].offset);
        assert_int_equal(line->size, expected[i].size);
        assert_int_equal(line->address, 0xF000 + expected[i].offset);
    }
    assert_string_equal(program_line_at(program, 0)->text, "\tlda #1\t; load");
    assert_place(program, 1046, "");
    assert_place(program, 0x505, "");
    assert_true(program_is_source(program));
}

static void macros_and_includes_have_their_callers(G_GNUC_UNUSED void **state)
{
    put("lib.h", " mac INNER\n lda #{1}\n endm\n"
                 " mac Outer\n INNER {1}\n include \"code.h\"\n INNER 9\n endm\n");
    put("code.h", "\n inx\n");
    g_autoptr(Program) program = load_source(START " include \"lib.h\"\n Outer 7\n rts\n");
    assert_image(program, "a9 07 e8 a9 09 60");
    assert_place(program, 0, "lib.h:2 lib.h:5 main.asm:4");
    assert_place(program, 2, "code.h:2 lib.h:6 main.asm:4");
    assert_place(program, 3, "lib.h:2 lib.h:7 main.asm:4");
    assert_place(program, 5, "main.asm:5");
    assert_string_equal(program_line_at(program, 0)->macro, "INNER");
    assert_string_equal(program_line_at(program, 0)->caller->macro, "Outer");
    assert_null(program_line_at(program, 2)->macro);
}

static void repeats_conditions_and_early_exits_keep_count(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(START " mac M\n if {1}\n mexit\n endif\n"
                                                   " repeat 2\n inx\n repend\n endm\n"
                                                   " repeat 2\n M 0\n iny\n repend\n"
                                                   " repeat 0\n brk\n repend\n"
                                                   " M 1\n dex\n end\n brk\n");
    assert_image(program, "e8 e8 c8 e8 e8 c8 ca");
    assert_place(program, 4, "main.asm:8 main.asm:12");
    assert_place(program, 5, "main.asm:13");
    assert_place(program, 6, "main.asm:19");
    assert_ptr_not_equal(program_line_at(program, 2), program_line_at(program, 5));
}

/* The guard hides both definitions from dasm's last pass. */
static void the_definition_that_dasm_chose_is_named(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(START " ifnconst GUARD\nGUARD = 1\n"
                                                   " if 0\n mac M\n inx\n endm\n"
                                                   " else\n mac M\n iny\n endm\n endif\n endif\n"
                                                   " M\n jmp Later\nLater\n");
    assert_place(program, 0, "main.asm:11 main.asm:15");
}

static void list_off_and_block_comments_hide_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(START " LIST OFF\n inx /* a\n brk\n*/ iny\nHere list localoff\n"
                                                   " lda #'; ; /*\n jmp Here\n");
    assert_image(program, "e8 c8 a9 3b 4c 02 f0");
    assert_place(program, 1, "main.asm:6");
    assert_place(program, 4, "main.asm:9");
}

static void banks_run_at_their_rorg(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(" processor 6502\nBASE = $D000\n"
                                             " seg one\n org $10000\n rorg BASE+$100\n nop\n"
                                             " seg.u ram\n org $80\n ds 4\n"
                                             " seg one\n nop\n org $10010\n nop\n"
                                             ". = $D200\n nop\n rend\n nop\n"
                                             " seg two\n org $11000\n rorg $F000\nFar nop\n");
    static const uint32_t offsets[] = {0, 1, 0x10, 0x11, 0x12, 0x1000};
    static const uint16_t addresses[] = {0xD100, 0xD101, 0xD102, 0xD200, 0x0012, 0xF000};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++)
        assert_int_equal(program_line_at(program, offsets[i])->address, addresses[i]);
    assert_int_equal(program_label_at(program, 0x1000)->address, 0xF000);
}

static void assert_symbol(const Symbol *symbol, const char *name, uint16_t address, uint32_t size)
{
    assert_non_null(symbol);
    assert_string_equal(symbol->name, name);
    assert_int_equal(symbol->address, address);
    assert_int_equal(symbol->size, size);
}

static void labels_end_at_the_next_label_or_gap(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(START "Main: subroutine\n.top inx\n.loop dex\n bne .loop\n"
                                                   "MainEnd\nTable\n ds 2*3\nMore = *\n .byte 1\n align 16\n nop\n");
    assert_symbol(program_label_at(program, 0), "Main", 0xF000, 1);
    assert_symbol(program_label_at(program, 3), ".loop", 0xF001, 3);
    assert_symbol(program_label_at(program, 9), "Table", 0xF004, 6);
    assert_symbol(program_label_at(program, 10), "More", 0xF00A, 1);
    assert_int_equal(program_label_at(program, 9)->offset, 4);
    assert_int_equal(program_label_at(program, 9)->line->number, 8);
    assert_null(program_label_at(program, 11));
}

static void variables_are_told_from_constants(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source("alias = $81\nBLUE = $90\nscore = $91\nOFFSET = $92\n"
                                             " seg.u ram\n org $80\nflag .byte\nptr\n ds 2\n seg code\n" START
                                             " lda alias\n lda #BLUE\n sta (score),y\n lda flag+OFFSET-$92\n");
    assert_symbol(program_variable_at(program, 0x80), "flag", 0x80, 1);
    assert_symbol(program_variable_at(program, 0x81), "ptr", 0x81, 2);
    assert_symbol(program_variable_at(program, 0x82), "ptr", 0x81, 2);
    assert_symbol(program_variable_at(program, 0x91), "score", 0x91, 1);
    assert_null(program_variable_at(program, 0x90));
    assert_null(program_variable_at(program, 0x92));
    assert_null(program_variable_at(program, 0x02));
}

static void defines_apply_and_lines_can_be_declined(G_GNUC_UNUSED void **state)
{
    put("main.asm", START " ifconst PAL\n .byte LINES\n endif\n");
    LoadOptions options = {.defines = (const char *[]){"PAL", "LINES=$20", NULL}, .image_only = true};
    g_autoptr(Program) program = load("main.asm", &options);
    assert_image(program, "20");
    assert_place(program, 0, "");
}

static void *load_repeatedly(void *path)
{
    size_t right = 0;
    for (int i = 0; i < 5; i++) {
        g_autoptr(Program) program = program_load(path, NULL, NULL);
        right += program && program_line_at(program, 0)->number == 3;
    }
    return GSIZE_TO_POINTER(right);
}

static void threads_load_side_by_side(G_GNUC_UNUSED void **state)
{
    put("main.asm", START " nop\n");
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, load_repeatedly, "main.asm");
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        assert_int_equal(GPOINTER_TO_SIZE(g_thread_join(threads[i])), 5);
}

static void an_annotation_on_a_variable_is_not_in_the_image(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program =
        load_source(START " nop\n seg.u extra\n org $1080\nrow ds 2 ; rastertime: assume x 0-7\n"
                          " ; rastertime: expect lines 262\n seg code\n org $F001\n inx\n iny\n");
    size_t count = 0;
    const SourceLine *const *lines = program_annotations(program, &count);
    assert_int_equal(count, 2);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(lines[i]->offset, 1);
        assert_int_equal(lines[i]->size, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(lines_have_kind_size_and_text),
        source_test(macros_and_includes_have_their_callers),
        source_test(repeats_conditions_and_early_exits_keep_count),
        source_test(the_definition_that_dasm_chose_is_named),
        source_test(list_off_and_block_comments_hide_nothing),
        source_test(banks_run_at_their_rorg),
        source_test(labels_end_at_the_next_label_or_gap),
        source_test(variables_are_told_from_constants),
        source_test(defines_apply_and_lines_can_be_declined),
        source_test(threads_load_side_by_side),
        source_test(an_annotation_on_a_variable_is_not_in_the_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
