/* Each type of cartridge: that it is recognised, and that a program which switches it sees the right bytes. */
#include "support/command_runs.h"
#include "support/games.h"
#include "support/sources.h"
#include "support/titles.h"

#include <string.h>

enum { K = 1024, MARK = 0x380 /* in each 1K */ };

/* `steps` runs at $FC00 and leaves its results from $80. Each 1K of the ROM has its own number at MARK. The TIA is
 * written through its mirror, as 3F needs. */
static void put_rom(size_t size, size_t code_every, const char *steps)
{
    g_autofree char *source =
        g_strdup_printf(" processor 6502\n include \"vcs.h\"\n include \"macro.h\"\n org $FC00\n"
                        " ldx #$FF\n txs\n%s\nFrame lda #$0E\nSync sta $40+WSYNC\n sta $40+VSYNC\n"
                        " lsr\n bne Sync\n ldx #129\nLine sta $40+WSYNC\n sta $40+WSYNC\n dex\n"
                        " bne Line\n jmp Frame\n",
                        steps);
    g_autoptr(Program) program = load_source(source);
    size_t length = 0;
    const uint8_t *code = program_image(program, &length);
    g_autofree uint8_t *rom = g_malloc0(size);
    bool superchip = strstr(steps, "Superchip");
    for (size_t at = 0; at < size; at += K) {
        rom[at + MARK] = (uint8_t)(at / K);
        rom[at] = !superchip;
    }
    for (size_t end = size; end > 0 && end <= size; end -= code_every) {
        memcpy(rom + end - K, code, length);
        rom[end - 3] = 0xFC;
    }
    put_bytes("game.bin", rom, size);
}

static void assert_runs_as(const char *type, const char *options, const char *results)
{
    g_autofree char *line = g_strdup_printf("run game.bin --frames 5 %s", options);
    g_autofree char *named = g_strdup_printf("(%s, NTSC, the last of 262 lines)", type);
    g_auto(Ran) ran = run_rastertime(line);
    assert_contains(ran.out, named);
    g_autofree char *saving = g_strconcat(line, " --ram ram", NULL);
    assert_rastertime_succeeds(saving);
    g_autoptr(GBytes) ram = contents_of("ram");
    g_auto(GStrv) numbers = g_strsplit(results, " ", 0);
    for (unsigned i = 0; numbers[i]; i++)
        assert_int_equal(((const uint8_t *)g_bytes_get_data(ram, NULL))[i], g_ascii_strtoull(numbers[i], NULL, 10));
}

static const char USE_SUPERCHIP[] = " lda #77 ; Superchip\n sta $F07F\n lda $F0FF\n sta $82\n";

static void boards_that_switch_all_4k(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *name;
        unsigned banks, hotspot;
    } BOARDS[] = {{"4K", 1, 0xF00}, {"F8", 2, 0xFF8}, {"F6", 4, 0xFF6}, {"F4", 8, 0xFF4}, {"EF", 16, 0xFE0}};
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(BOARDS); i++) {
        unsigned banks = BOARDS[i / 2].banks, hotspot = 0xF000 + BOARDS[i / 2].hotspot;
        g_autofree char *steps = g_strdup_printf(" bit %u\n lda $F780\n sta $80\n sta %u\n lda $F780\n sta $81\n%s",
                                                 hotspot, hotspot + banks - 1, i % 2 ? USE_SUPERCHIP : "");
        g_autofree char *name = g_strconcat(BOARDS[i / 2].name, i % 2 ? "SC" : "", NULL);
        g_autofree char *results = g_strdup_printf("1 %u %u", 4 * banks - 3, i % 2 * 77);
        put_rom(banks * 4 * K, 4 * K, steps);
        assert_runs_as(name, "", results);
    }
}

static void small_roms_repeat(G_GNUC_UNUSED void **state)
{
    put_rom(2 * K, 2 * K, " lda $F780\n sta $80\n lda $FF80\n sta $81");
    assert_runs_as("2K", "", "1 1");
    put_rom(2 * K, 2 * K, USE_SUPERCHIP);
    assert_runs_as("2KSC", "", "0 0 77");
}

static void fa_has_three_banks_and_256_bytes(G_GNUC_UNUSED void **state)
{
    put_rom(12 * K, 4 * K,
            " bit $FFF9\n lda $F380\n sta $80\n sta $F0FF\n bit $FFFA\n lda $F1FF\n adc $F380\n sta $81");
    assert_runs_as("FA", "", "4 12");
}

static void e0_has_three_slices(G_GNUC_UNUSED void **state)
{
    put_rom(8 * K, 8 * K,
            " lda $FFE3\n lda $FFE9\n lda $FFF6\n lda $F380\n sta $80\n lda $F780\n sta $81\n lda $FB80\n sta $82\n"
            " lda $FF80\n sta $83");
    assert_runs_as("E0", "", "3 1 6 7");
}

static void e7_has_rom_or_ram_below_and_four_pages_of_ram(G_GNUC_UNUSED void **state)
{
    put_rom(16 * K, 16 * K,
            " lda $FFE5\n lda $F780\n sta $80\n lda $FFE7\n lda #9\n sta $F3FF\n lda $F7FF\n sta $81\n"
            " lda $FFE9\n lda #21\n sta $F810\n lda $FFEA\n lda #22\n sta $F810\n lda $FFE9\n lda $F910\n sta $82");
    assert_runs_as("E7", "", "11 9 21");
}

static void tigervision_boards_listen_to_the_tia_s_addresses(G_GNUC_UNUSED void **state)
{
    put_rom(8 * K, 8 * K, " lda #2\n sta $3F\n lda $F380\n sta $80\n lda #1\n sta $3F\n lda $F780\n sta $81");
    assert_runs_as("3F", "", "4 3");
    put_rom(32 * K, 32 * K,
            " lda #9\n sta $3F\n lda $F380\n sta $80\n lda #3\n sta $3E\n sta $F401\n lda #4\n sta $3E\n sta $F401\n"
            " lda #3\n sta $3E\n lda $F001\n sta $81");
    assert_runs_as("3E", "", "18 3");
}

static void fe_follows_calls_and_returns(G_GNUC_UNUSED void **state)
{
    put_rom(8 * K, 4 * K, " jsr Far-$2000\n lda $F380\n sta $81\n jmp Frame\nFar lda $F380\n sta $80\n rts");
    assert_runs_as("FE", "--cart fe", "4 0");
}

/* Its code is in one bank alone, as in the real games. */
static void fe_is_recognised_by_running(G_GNUC_UNUSED void **state)
{
    put("game.asm",
        " processor 6502\n org 0\n rorg $F000\nStart ldx #$FF\n txs\nFrame jsr Draw\n jmp Frame\n"
        " org $FFC\n .word Start, Start\n rorg $D000\n ds 16\nDraw lda #$0E\nSync sta 2\n sta 0\n lsr\n"
        " bne Sync\n ldx #129\nLine sta 2\n sta 2\n dex\n bne Line\n rts\n org $1FFC\n .word Start, Start\n");
    assert_rastertime_succeeds("build game.asm -o game.bin");
    assert_runs_as("FE", "", "0");
}

static void other_boards_are_refused_by_name(G_GNUC_UNUSED void **state)
{
    g_autofree char *rom = g_malloc0(32 * K);
    g_strlcpy(rom + 0x20, "DPC+ DPC+", K);
    put_bytes("game.bin", rom, 32 * K);
    assert_rastertime_refuses("check game.bin", "DPC+ (ARM) cartridge");
    g_strlcpy(rom + 0x20, "CDF CDF CDF", K);
    put_bytes("game.bin", rom, 32 * K);
    assert_rastertime_refuses("check game.bin", "CDF (ARM) cartridge");
    put_bytes("game.bin", rom, 4 * K + 2);
    assert_rastertime_refuses("run game.bin", "but 2 more than 4K");
    put("game.asm", START " .byte $7F, \"ELF\"\n ds 5000\n");
    assert_rastertime_refuses("run game.asm", "ELF (ARM) cartridge");
    put_bytes("game.bin", rom, 10 * K);
    assert_rastertime_refuses("run game.bin", "DPC cartridge");
    put_rom(4 * K, 4 * K, "");
    assert_rastertime_refuses("run game.bin --cart F8", "4096 bytes is not the size of a cartridge of type F8");
    assert_rastertime_refuses("run game.bin --cart DPC", "the types are 2K,");
}

static void a_third_vector_past_the_end_is_dropped(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){0});
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("game.asm", &text, NULL, NULL));
    g_autofree char *longer = g_strconcat(text, " .word Start\n", NULL);
    put("game.asm", longer);
    assert_rastertime_succeeds("run game.asm");
    assert_findings("game.asm", "--strict", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(boards_that_switch_all_4k),
        source_test(small_roms_repeat),
        source_test(fa_has_three_banks_and_256_bytes),
        source_test(e0_has_three_slices),
        source_test(e7_has_rom_or_ram_below_and_four_pages_of_ram),
        source_test(tigervision_boards_listen_to_the_tia_s_addresses),
        source_test(fe_follows_calls_and_returns),
        source_test(fe_is_recognised_by_running),
        source_test(other_boards_are_refused_by_name),
        source_test(a_third_vector_past_the_end_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
