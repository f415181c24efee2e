/* `rastertime run` and `build` on the Amiga: pictures, controls, outputs, stops and refusals. */
#include "media/image.h"
#include "support/command_runs.h"
#include "support/sources.h"

#include <string.h>

/* A loop that runs `body` once a frame with the chips to itself. It may `bsr send` the byte in d0. */
static void put_loop(const char *set_up, const char *body, const char *data)
{
    g_autofree char *source = g_strdup_printf(" section code,code_c\n"
                                              " lea $dff000,a5\n move.w #$7fff,$9a(a5)\n move.w #$7fff,$96(a5)\n"
                                              " move.w #30,$32(a5)\n%s\n"
                                              "frame: move.w #$20,$9c(a5)\n"
                                              ".wait: btst #5,$1f(a5)\n beq.s .wait\n%s\n bra frame\n"
                                              "send: btst #5,$18(a5)\n beq.s send\n"
                                              " and.w #$ff,d0\n or.w #$100,d0\n move.w d0,$30(a5)\n rts\n%s\n",
                                              set_up, body, data);
    put("demo.s", source);
}

static Image *picture_after(const char *options, const char *name)
{
    g_autofree char *line = g_strdup_printf("run demo.s %s %s", options, name);
    assert_rastertime_succeeds(line);
    Image *image = image_load(name, NULL);
    assert_non_null(image);
    return image;
}

static unsigned colour_at(const Image *image, unsigned frame, unsigned x, unsigned y)
{
    Rgba pixel = image_row(image, frame, y)[x];
    return (unsigned)(pixel.r / 17 << 8 | pixel.g / 17 << 4 | pixel.b / 17);
}

/* One plane from line $2C, whose first word is $A000. */
static void put_screen(unsigned bplcon0)
{
    g_autofree char *set_up = g_strdup_printf(" move.l #$2c812dc1,$8e(a5)\n move.l #$00%x00d0,$92(a5)\n"
                                              " move.w #$%x,$100(a5)\n move.l #$01230f80,$180(a5)\n"
                                              " move.w #$8300,$96(a5)",
                                              bplcon0 & 0x8000 ? 0x3C : 0x38, bplcon0);
    put_loop(set_up, " move.l #plane,$e0(a5)", "plane: dc.w $a000\n ds.w 40");
}

enum { LEFT = 2 * (0x81 - 0x5C), TOP = 2 * (0x2C - 26) };

static void a_picture_has_room_for_high_resolution(G_GNUC_UNUSED void **state)
{
    for (unsigned hires = 0; hires < 2; hires++) {
        put_screen(hires << 15 | 0x1200);
        g_autoptr(Image) image = picture_after("--frames 3 --png", "shot.png");
        assert_int_equal(image->width, 752);
        assert_int_equal(image->height, 572);
        for (unsigned x = 0; x < 8; x++)
            for (unsigned y = 0; y < 4; y++) {
                bool lit = (y == 1 || y == 2) && x && 0x5 >> ((x - 1) >> !hires) & 1;
                assert_int_equal(colour_at(image, 0, LEFT - 1 + x, TOP - 1 + y), lit ? 0xF80 : 0x123);
            }
    }
}

static void raw_and_ntsc_pictures_have_their_own_sizes(G_GNUC_UNUSED void **state)
{
    put_screen(0x1200);
    g_autoptr(Image) raw = picture_after("--frames 3 --raw --png", "shot.png");
    assert_int_equal(raw->height, 286);
    assert_int_equal(colour_at(raw, 0, LEFT, TOP / 2), 0xF80);
    g_autoptr(Image) raw_ntsc = picture_after("--frames 3 --tv ntsc --raw --png", "shot.png");
    assert_int_equal(raw_ntsc->height, 241);
    assert_int_equal(colour_at(raw_ntsc, 0, LEFT, 0x2C - 21), 0xF80);
    g_autoptr(Image) ntsc = picture_after("--frames 3 --tv ntsc --png", "shot.png");
    assert_int_equal(ntsc->height, 562);
}

static void interlaced_fields_are_woven_with_the_long_one_on_top(G_GNUC_UNUSED void **state)
{
    put_loop(" move.w #$0204,$100(a5)",
             " move.w #$00f,d0\n tst.w 4(a5)\n bpl.s .short\n move.w #$f00,d0\n"
             ".short: move.w d0,$180(a5)",
             "");
    for (unsigned odd = 0; odd < 2; odd++) {
        g_autoptr(Image) image = picture_after(odd ? "--frames 9 --png" : "--frames 10 --png", "shot.png");
        assert_int_equal(colour_at(image, 0, 300, 100), 0xF00);
        assert_int_equal(colour_at(image, 0, 300, 101), 0x00F);
    }
}

static unsigned centiseconds_of(const Image *image)
{
    unsigned total = 0;
    for (unsigned frame = 0; frame < image->frame_count; frame++) {
        assert_true(image->centiseconds[frame] >= 2);
        total += image->centiseconds[frame];
    }
    return total;
}

static void a_gif_keeps_each_frame_and_the_time(G_GNUC_UNUSED void **state)
{
    put_loop(" moveq #0,d7", " addq.w #1,d7\n move.w d7,$180(a5)", "");
    g_autoptr(Image) pal = picture_after("--frames 12 --gif", "run.gif");
    assert_int_equal(pal->frame_count, 12);
    assert_int_equal(centiseconds_of(pal), 24);
    assert_int_equal(colour_at(pal, 11, 300, 300), 11);
    g_autoptr(Image) ntsc = picture_after("--frames 30 --tv ntsc --gif", "run.gif");
    assert_in_range(centiseconds_of(ntsc), 50, 51);
}

static void a_gif_comes_near_to_more_colours_than_it_holds(G_GNUC_UNUSED void **state)
{
    put_loop("", " move.w #4095,d0\n.next: move.w d0,$180(a5)\n nop\n nop\n dbf d0,.next", "");
    g_autoptr(Image) exact = picture_after("--frames 2 --png", "shot.png");
    g_autoptr(Image) gif = picture_after("--frames 2 --gif", "run.gif");
    unsigned inexact = 0;
    for (unsigned y = 0; y < exact->height; y++)
        for (unsigned x = 0; x < exact->width; x++) {
            unsigned wanted = colour_at(exact, 0, x, y), found = colour_at(gif, gif->frame_count - 1, x, y);
            for (unsigned shift = 0; shift < 12; shift += 4)
                assert_true(abs((int)(wanted >> shift & 15) - (int)(found >> shift & 15)) <= 3);
            inexact += wanted != found;
        }
    assert_true(inexact > 0);
}

static char *hash_of(const char *line)
{
    g_auto(Ran) ran = run_rastertime(line);
    assert_int_equal(ran.status, 0);
    assert_int_equal(strlen(ran.out), 17);
    return g_steal_pointer(&ran.out);
}

static void the_hash_follows_the_pixels_alone(G_GNUC_UNUSED void **state)
{
    const struct {
        const char *bplcon0, *ddfstrt, *word;
    } screens[] = {{"1200", "38", "a000"}, {"9200", "3c", "cc00"}, {"9200", "3c", "8c00"}};
    char *hashes[3];
    for (size_t i = 0; i < 3; i++) {
        g_autofree char *set_up =
            g_strdup_printf(" move.l #$2c812dc1,$8e(a5)\n move.l #$00%s00d0,$92(a5)\n"
                            " move.w #$%s,$100(a5)\n move.l #$fff,$180(a5)\n move.w #$8300,$96(a5)\n"
                            " move.l #plane,$e0(a5)",
                            screens[i].ddfstrt, screens[i].bplcon0);
        g_autofree char *data = g_strdup_printf("plane: dc.w $%s\n ds.w 40", screens[i].word);
        put_loop(set_up, " move.l #plane,$e0(a5)", data);
        hashes[i] = hash_of("run demo.s --frames 3 --hash");
    }
    assert_string_equal(hashes[0], hashes[1]);
    assert_string_not_equal(hashes[1], hashes[2]);
    for (size_t i = 0; i < 3; i++)
        g_free(hashes[i]);
}

static void assert_serial(const char *options, const char *hex)
{
    g_autofree char *line = g_strdup_printf("run demo.s --serial log %s", options);
    assert_rastertime_succeeds(line);
    g_autoptr(GBytes) bytes = contents_of("log");
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < g_bytes_get_size(bytes); i++)
        g_string_append_printf(found, "%02x", ((const uint8_t *)g_bytes_get_data(bytes, NULL))[i]);
    assert_string_equal(found->str, hex);
}

static void the_joystick_and_the_mouse_reach_their_registers(G_GNUC_UNUSED void **state)
{
    put_loop("",
             " move.b $0c(a5),d0\n bsr send\n move.b $0d(a5),d0\n bsr send\n move.b $bfe001,d0\n and.b #$c0,d0\n"
             " bsr send\n move.b $16(a5),d0\n and.b #4,d0\n bsr send",
             "");
    assert_serial("--frames 1", "");
    assert_serial("--frames 2", "0000c004");
    assert_serial("--frames 3 --input left@2,fire@2,down@3,lmb@3,rmb@3", "0300400400018000");
    put_loop("", " move.b $0b(a5),d0\n bsr send\n move.b $0a(a5),d0\n bsr send", "");
    assert_serial("--frames 5 --input mousex=5@2-3,mousey=-2@3-4,mousex=1@3", "05000bfe0bfc0bfc");
}

static void keys_arrive_as_their_raw_codes(G_GNUC_UNUSED void **state)
{
    put_loop("",
             " btst #3,$bfed01\n beq frame\n move.b $bfec01,d0\n not.b d0\n ror.b #1,d0\n bsr send\n"
             " bset #6,$bfee01\n moveq #80,d1\n.hold: dbf d1,.hold\n bclr #6,$bfee01",
             "");
    assert_serial("--frames 40 --input key=Space@5-8,key=a@12-15,key=f10@20-23,key=0x45@30-", "40c020a059d945");
    assert_rastertime_refuses("run demo.s --input key=escape", "esc");
    assert_rastertime_refuses("run demo.s --input mousex=200", "-127 to 127");
}

static void ram_is_chip_then_slow_then_fast(G_GNUC_UNUSED void **state)
{
    put_loop(" move.b #1,$7f000\n move.b #2,$c70000\n move.b #3,$230000", "", "");
    assert_rastertime_succeeds("run demo.s --frames 1 --chip-ram 1m --fast-ram 256K --ram ram");
    g_autoptr(GBytes) bytes = contents_of("ram");
    const uint8_t *ram = g_bytes_get_data(bytes, NULL);
    assert_int_equal(g_bytes_get_size(bytes), 0x1C0000);
    assert_memory_equal(((uint8_t[]){ram[0x7F000], ram[0x170000], ram[0x1B0000]}), "\1\2\3", 3);
    g_auto(Ran) ran = run_rastertime("run demo.s --frames 1");
    const char *place = strstr(ran.out, "bytes at $");
    assert_non_null(place);
    assert_memory_equal(ram + strtoul(place + strlen("bytes at $"), NULL, 16), "\x4B\xF9", 2); /* its LEA */
}

static void assert_run_ends(const char *source, int status, const char *place, const char *cause)
{
    put("demo.s", source);
    g_auto(Ran) ran = run_rastertime("run demo.s --frames 1000000000");
    if (ran.status != status || !g_str_has_prefix(ran.err, place) || !strstr(ran.err, cause))
        fail_msg("status %d: %s", ran.status, ran.err);
}

static void a_run_ends_with_the_program_and_says_why(G_GNUC_UNUSED void **state)
{
    assert_run_ends(" moveq #5,d0\n rts\n", 0, "rastertime: ", "with code 5 in frame 1");
    assert_run_ends(" moveq #1,d0\n move.l d0,a0\n move.w (a0),d0\n rts\n", 1, "demo.s:3: error: ", "address error");
    assert_run_ends(" move.l 4.w,a6\n jsr -282(a6)\n rts\n", 2, "demo.s:2: error: ", "AddTask");
    assert_run_ends(" moveq #0,d0\n dc.w $49c0\n rts\n", 2, "demo.s:2: error: ", "68020");
    assert_run_ends(" moveq #0,d0\n move.w #3,$dff1fc\n rts\n", 2, "demo.s:2: error: ", "FMODE");
}

static void the_console_is_printed_without_its_control_codes(G_GNUC_UNUSED void **state)
{
    put("demo.s", " move.l 4.w,a6\n lea dos(pc),a1\n jsr -408(a6)\n move.l d0,a6\n jsr -60(a6)\n move.l d0,d1\n"
                  " move.l #text,d2\n moveq #6,d3\n jsr -48(a6)\n moveq #0,d0\n rts\n"
                  "dos: dc.b 'dos.library',0\ntext: dc.b 'caf',$e9,27,10\n");
    g_auto(Ran) ran = run_rastertime("run demo.s");
    assert_string_equal(ran.out, "caf\xC3\xA9\n");
}

static void build_writes_an_executable_that_runs_alike(G_GNUC_UNUSED void **state)
{
    put_loop(" xref shade", " jsr shade", "");
    put("shade.s", " xdef shade\n section code,code\nshade: addq.w #STEP,d7\n move.w d7,$dff180\n rts\n");
    assert_rastertime_succeeds("build demo.s --with shade.s -DSTEP=3 -o demo");
    g_autofree char *source = hash_of("run demo.s --with shade.s -DSTEP=3 --frames 5 --hash");
    g_autofree char *built = hash_of("run demo --frames 5 --hash");
    assert_string_equal(source, built);
    assert_rastertime_refuses("build demo.s --with shade.s -DSTEP=3 -o shade.s", "also an input");
}

static void vasm_s_options_reach_the_assembler(G_GNUC_UNUSED void **state)
{
    put_loop("", " bsr SEND", "");
    g_auto(Ran) ran = run_rastertime("build demo.s -o demo");
    assert_int_equal(ran.status, 2);
    assert_rastertime_succeeds("build demo.s -o demo --vasm=-nocase");
}

static void options_for_the_other_machine_are_refused(G_GNUC_UNUSED void **state)
{
    put_loop("", "", "");
    put("game.asm", START "go jmp go\n org $FFFC\n .word go, go\n");
    const char *const refusals[][2] = {
        {"run demo.s --cart F8", "--cart does not apply"},
        {"run demo.s --input select@3", "'select', which an Amiga"},
        {"run demo.s --input paddle0=3", "'paddle0', which an Amiga"},
        {"run game.asm --input key=a", "'key', which an Atari 2600"},
        {"run game.asm --serial log", "--serial does not apply"},
        {"run game.asm --fast-ram 1M", "does not apply"},
        {"run game.asm --with demo.s", "--with"},
        {"check game.asm --fps 30", "--fps does not apply"},
        {"run demo.s --machine amiga1200", "atari2600 or amiga500"},
        {"run demo.s --chip-ram 2M", "512K or 1M"},
        {"run demo.s --slow-ram 512", "0 or 512K"},
        {"run demo.s --fast-ram 9M", "up to 8M"},
        {"check demo.s --fps nan", "from 1 to 60"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        assert_rastertime_refuses(refusals[i][0], refusals[i][1]);
    assert_folder_holds(".", "demo.s game.asm");
}

static void a_program_too_big_for_chip_ram_runs_with_more(G_GNUC_UNUSED void **state)
{
    put_loop("", "", " section big,bss_c\n ds.b 600000");
    assert_rastertime_refuses("run demo.s", "chip RAM");
    assert_rastertime_succeeds("run demo.s --frames 1 --chip-ram 1M");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_picture_has_room_for_high_resolution),
        source_test(raw_and_ntsc_pictures_have_their_own_sizes),
        source_test(interlaced_fields_are_woven_with_the_long_one_on_top),
        source_test(a_gif_keeps_each_frame_and_the_time),
        source_test(a_gif_comes_near_to_more_colours_than_it_holds),
        source_test(the_hash_follows_the_pixels_alone),
        source_test(the_joystick_and_the_mouse_reach_their_registers),
        source_test(keys_arrive_as_their_raw_codes),
        source_test(ram_is_chip_then_slow_then_fast),
        source_test(a_run_ends_with_the_program_and_says_why),
        source_test(the_console_is_printed_without_its_control_codes),
        source_test(build_writes_an_executable_that_runs_alike),
        source_test(vasm_s_options_reach_the_assembler),
        source_test(options_for_the_other_machine_are_refused),
        source_test(a_program_too_big_for_chip_ram_runs_with_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
