/* `rastertime run` and `build` on the 2600, and what --input does to its ports. */
#include "media/image.h"
#include "support/command_runs.h"
#include "support/games.h"
#include "support/titles.h"

#include <string.h>

static const Game READS_PORTS = {.logic = " lda SWCHA\n sta $80\n lda SWCHB\n sta $81\n lda INPT4\n sta $82\n"
                                          " lda INPT5\n sta $83\n inc $84"};

/* As they were read in the last frame. */
static void assert_ports(const char *options, const char *expected)
{
    g_autoptr(GBytes) bytes = ram_after(options);
    assert_int_equal(g_bytes_get_size(bytes), 128);
    const uint8_t *ram = g_bytes_get_data(bytes, NULL);
    g_autofree char *found = g_strdup_printf("%02X %02X %d%d", ram[0], ram[1], ram[2] >> 7, ram[3] >> 7);
    assert_string_equal(found, expected);
}

static void each_control_pulls_its_own_pin(G_GNUC_UNUSED void **state)
{
    put_game(&READS_PORTS);
    assert_ports("--frames 5", "FF 3F 11");
    assert_ports("--frames 5 --input up,left2,fire,reset,hard", "EB 7E 01");
    assert_ports("--frames 5 --input down,right2,fire2,select,hard2", "D7 BD 10");
    assert_ports("--frames 5 --input LEFT,up2,bw", "BE 37 11");
    assert_ports("--frames 5 --input right,down2", "7D 3F 11");
    assert_ports("--frames 5 --input trigger0,trigger3", "7B 3F 11");
}

static void items_hold_for_their_frames(G_GNUC_UNUSED void **state)
{
    put_game(&READS_PORTS);
    put("moves", "\xEF\xBB\xBF# a file as Notepad saves it\r\nfire@5-6 fire@6-7\r\n\tup@7,right@9-  # to the end\r\n");
    assert_ports("--input moves --frames 4", "FF 3F 11");
    assert_ports("--input moves --frames 5", "FF 3F 01");
    assert_ports("--input moves --frames 7", "EF 3F 01");
    assert_ports("--input moves --frames 8", "FF 3F 11");
    assert_ports("--input moves --frames 90", "7F 3F 11");
}

static unsigned paddle_lines(const char *options)
{
    g_autoptr(GBytes) ram = ram_after(options);
    return 192 - *(const uint8_t *)g_bytes_get_data(ram, NULL);
}

static void a_paddle_s_position_sets_its_charging_time(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " lda #$82\n sta VBLANK", .line = " bit INPT1\n bmi Full\n sty $80\nFull"});
    assert_in_range(paddle_lines("--frames 9 --input paddle1=20"), 28, 30);
    assert_in_range(paddle_lines("--frames 9 --input paddle1=20@2,paddle1=100@5"), 147, 149);
    assert_int_equal(paddle_lines("--frames 9 --input paddle0=20"), 191);
}

static void pictures_are_raw_or_as_a_television_shows_them(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.set_up = " lda #$0E\n sta COLUPF\n lda #$10\n sta PF0"});
    assert_rastertime_succeeds("run game.asm --frames 5 --raw --png raw.png");
    g_autoptr(Image) raw = image_load("raw.png", NULL);
    assert_int_equal(raw->width, 160);
    assert_int_equal(raw->height, 262);
    const Rgba *row = image_row(raw, 0, 100);
    assert_true(row[3].r > 200 && row[4].r == 0 && row[80].r > 200);
    assert_int_equal(image_row(raw, 0, 10)->r, 0);
    assert_rastertime_succeeds("run game.asm --frames 5 --png shown.png");
    g_autoptr(Image) shown = image_load("shown.png", NULL);
    assert_int_equal(shown->width, 640);
    assert_int_equal(shown->height, 456);
}

static char *hash_of(const Game *game, const char *options)
{
    put_game(game);
    g_autofree char *line = g_strconcat("run game.asm --hash --frames 30 ", options, NULL);
    Ran ran = run_rastertime(line);
    g_free(ran.err);
    assert_true(g_regex_match_simple("^[0-9a-f]{16}\n$", ran.out, 0, 0));
    return ran.out;
}

static void the_hash_follows_the_pixels_of_every_frame(G_GNUC_UNUSED void **state)
{
    Game game = {.logic = " lda INPT4\n and #$80\n sta COLUBK"};
    Game rewritten = {.logic = " ldx #0\n bit INPT4\n bpl Down\n ldx #$80\nDown stx COLUBK"};
    g_autofree char *before = hash_of(&game, "--input fire@10");
    g_autofree char *after = hash_of(&rewritten, "--input fire@10");
    g_autofree char *later = hash_of(&game, "--input fire@11");
    assert_string_equal(before, after);
    assert_string_not_equal(before, later);
}

static void build_writes_a_whole_rom_or_nothing(G_GNUC_UNUSED void **state)
{
    put("inc/value.h", "VALUE = BASE+1\n");
    put("game.asm", " processor 6502\n include \"value.h\"\n org $F100\nStart lda #VALUE\n org $FFFC\n .word Start\n");
    assert_rastertime_succeeds("build game.asm -o game.bin -I inc -DBASE=6");
    assert_rastertime_refuses("build game.asm -o game.bin -I inc", "BASE");
    assert_rastertime_refuses("build game.asm -o ./game.asm", "also an input");
    assert_rastertime_refuses("run game.bin --png absent/shot.png", "absent/shot.png");
    g_autoptr(GBytes) rom = contents_of("game.bin");
    assert_int_equal(g_bytes_get_size(rom), 4096);
    assert_memory_equal((const uint8_t *)g_bytes_get_data(rom, NULL) + 0x100, "\xA9\x07", 2);
    assert_folder_holds(".", "game.asm game.bin inc");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(each_control_pulls_its_own_pin),
        source_test(items_hold_for_their_frames),
        source_test(a_paddle_s_position_sets_its_charging_time),
        source_test(pictures_are_raw_or_as_a_television_shows_them),
        source_test(the_hash_follows_the_pixels_of_every_frame),
        source_test(build_writes_a_whole_rom_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
