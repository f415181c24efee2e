/* ROM images, alone and with the files that dasm leaves beside them. */
#include "support/sources.h"

#include <glib/gstdio.h>
#include <string.h>

#define GAME                                                                                                           \
    " processor 6502\n include lib.h\n seg.u ram\n org $80\nptr ds 2\n seg code\n org $1000\n rorg $E000+$1000\n"      \
    " inx ; first\nMain TWICE 5\n .byte 1,2,\"abc\",3\n org $1020\n rts\n"

static void run_dasm(const char *source)
{
    put("game.asm", source);
    put("lib.h", " mac TWICE\n repeat 2\n lda #{1}\n repend\n endm\n");
    g_autofree char *output = NULL;
    int status;
    assert_true(
        g_spawn_command_line_sync("dasm game.asm -f3 -ogame.bin -lgame.lst -sgame.sym", &output, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static void content_decides_what_is_a_rom(G_GNUC_UNUSED void **state)
{
    enum { TOO_LARGE = (1 << 20) + 1 };
    g_autofree uint8_t *image = g_malloc0(TOO_LARGE);
    put_bytes("huge.bin", image, TOO_LARGE);
    assert_refused("huge.bin", "huge.bin is too large for an Atari 2600 ROM");
    static const uint8_t fillers[] = {0x00, 0xFF, 0xEA};
    for (size_t i = 0; i < sizeof fillers; i++) {
        memset(image, fillers[i], 4096);
        put_bytes("rom.asm", image, 4096);
        g_autoptr(Program) rom = load("rom.asm", NULL);
        size_t size;
        assert_memory_equal(program_image(rom, &size), image, 4096);
        assert_int_equal(size, 4096);
        assert_false(program_is_source(rom));
        assert_place(rom, 0, "");
    }
    put("source.bin", START " nop\n");
    g_autoptr(Program) source = load("source.bin", NULL);
    assert_image(source, "ea");
}

static void assert_game_is_mapped(const char *first_text)
{
    g_autoptr(Program) rom = load("game.bin", NULL);
    assert_false(program_is_source(rom));
    assert_string_equal(program_path(rom), "game.bin");
    assert_non_null(strstr(program_line_at(rom, 0)->text, first_text));
    assert_int_equal(program_line_at(rom, 0)->address, 0xF000);
    assert_place(rom, 3, "lib.h:3 game.asm:10");
    assert_place(rom, 10, "game.asm:11");
    assert_place(rom, 11, "");
    assert_place(rom, 0x20, "game.asm:13");
    assert_string_equal(program_label_at(rom, 1)->name, "Main");
    assert_string_equal(program_variable_at(rom, 0x81)->name, "ptr");
}

static void a_listing_gives_lines_with_or_without_sources(G_GNUC_UNUSED void **state)
{
    run_dasm(GAME);
    assert_game_is_mapped(" inx ; first");
    g_remove("lib.h");
    assert_game_is_mapped(" inx ; first");
    g_remove("game.asm");
    assert_game_is_mapped("; first");
}

static void a_stale_listing_gives_no_lines(G_GNUC_UNUSED void **state)
{
    run_dasm(START " inx ; rastertime: expect cycle 3\n .byte 0,0,1\n");
    put_bytes("game.bin", "\xC8\0\0\1", 4);
    g_autoptr(Program) rom = load("game.bin", NULL);
    assert_place(rom, 0, "");
    assert_non_null(strstr(program_caveat(rom), "game.lst does not match game.bin"));
    size_t annotations = 0;
    program_annotations(rom, &annotations);
    assert_int_equal(annotations, 0);
}

static void an_edited_source_is_not_blamed(G_GNUC_UNUSED void **state)
{
    run_dasm(START " inx\n .byte 0,0,1\n");
    put("game.asm", START "\n\n inx\n .byte 0,0,1\n");
    g_autoptr(Program) same_bytes = load("game.bin", NULL);
    assert_place(same_bytes, 0, "game.asm:5");
    put("game.asm", START " iny\n inx\n");
    g_autoptr(Program) other_bytes = load("game.bin", NULL);
    assert_place(other_bytes, 0, "game.lst:4");
}

static void unlisted_code_is_not_given_a_wrong_line(G_GNUC_UNUSED void **state)
{
    run_dasm(START " list off\n include lib.h\n inx\n list on\n TWICE 0\n iny\n list off\n brk\n list on\n brk\n");
    g_remove("game.asm");
    g_autoptr(Program) rom = load("game.bin", NULL);
    assert_place(rom, 0, "");
    assert_place(rom, 3, "game.asm:7");
    assert_place(rom, 5, "game.asm:8");
    assert_place(rom, 6, "");
    assert_place(rom, 7, "game.asm:12");
}

static void calls_of_unlisted_macros_are_not_confused(G_GNUC_UNUSED void **state)
{
    run_dasm(START " list off\n mac ONE\n brk\n endm\n mac TWO\n brk\n endm\n list on\n"
                   " ONE\n TWO\n nop\n ONE\n ONE\n TWO\n nop\n");
    g_remove("game.asm");
    g_autoptr(Program) rom = load("game.bin", NULL);
    static const char *const places[] = {"game.asm:11", "", "game.asm:13", "game.asm:14", "game.asm:15", "game.asm:16"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(places); i++)
        assert_place(rom, i, places[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(calls_of_unlisted_macros_are_not_confused),
        source_test(content_decides_what_is_a_rom),
        source_test(a_listing_gives_lines_with_or_without_sources),
        source_test(a_stale_listing_gives_no_lines),
        source_test(an_edited_source_is_not_blamed),
        source_test(unlisted_code_is_not_given_a_wrong_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
