/* `rastertime title`, as a user runs it. */
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <png.h>
#include <string.h>

/* `pixels` is a picture 4 wide and 2 high in that format. */
static void put_png(const char *name, png_uint_32 format, const void *pixels, const void *colours)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = 4, .height = 2, .format = format, .colormap_entries = 2};
    assert_true(png_image_write_to_file(&png, name, false, pixels, 0, colours));
}

static void put_logo(const char *name)
{
    put_png(name, PNG_FORMAT_GRAY, (uint8_t[]){0, 255, 0, 0, 0, 0, 255, 0}, NULL);
}

static void assert_same_file(const char *one, const char *other)
{
    g_autoptr(GBytes) first = contents_of(one);
    g_autoptr(GBytes) second = contents_of(other);
    assert_true(g_bytes_equal(first, second));
}

static void every_type_of_png_gives_the_same_rom(void **state)
{
    (void)state;
    put_logo("grey.png");
    assert_rastertime_succeeds("title grey.png -o grey.bin");
    put_png("0.png", PNG_FORMAT_GA, (uint8_t[16]){[2] = 9, 255, [12] = 9, 255}, NULL);
    put_png("1.png", PNG_FORMAT_RGB, (uint8_t[24]){[3] = 200, [18] = 200}, NULL);
    put_png("2.png", PNG_FORMAT_RGBA, (uint8_t[32]){[7] = 255, [27] = 255}, NULL);
    put_png("3.png", PNG_FORMAT_LINEAR_Y, (uint16_t[8]){[1] = 65535, [6] = 65535}, NULL);
    put_png("4.png", PNG_FORMAT_LINEAR_RGB_ALPHA, (uint16_t[32]){[7] = 65535, [27] = 65535}, NULL);
    put_png("5.png", PNG_FORMAT_RGBA_COLORMAP, (uint8_t[8]){[1] = 1, [6] = 1}, (uint8_t[]){9, 9, 9, 0, 9, 9, 9, 255});
    for (unsigned i = 0; i < 6; i++) {
        g_autofree char *line = g_strdup_printf("title %u.png -o other.bin", i);
        assert_rastertime_succeeds(line);
        assert_same_file("grey.bin", "other.bin");
    }
}

static void plain_dasm_makes_the_same_rom_of_the_source(void **state)
{
    (void)state;
    put_logo("logo.png");
    assert_rastertime_succeeds("title logo.png --text 'My game' --menu 'START, PASSWD' -o title.bin --asm title.asm");
    assert_folder_holds(".", "logo.png title.asm title.bin");
    g_auto(Ran) ran = run_program("dasm", "title.asm -f3 -odasm.bin");
    assert_int_equal(ran.status, 0);
    assert_same_file("title.bin", "dasm.bin");
    assert_rastertime_succeeds("check title.asm --strict --frames 20");
}

static void an_option_is_for_all_items_unless_it_is_repeated(void **state)
{
    (void)state;
    put_logo("logo.png");
    g_auto(Ran) ran = run_rastertime("title --colour red --text A logo.png --colour cycle --text B --align left "
                                     "--top 2 --gap 5 --text-size 1 -o title.bin");
    assert_contains(ran.out, "\"A\": 5x7 at pixel 8, line 2, in a fixed colour\n"
                             "\"logo.png\": 4x2 at pixel 8, line 14, in moving colours\n"
                             "\"B\": 5x7 at pixel 8, line 21, in a fixed colour\n");
}

static void the_preview_is_the_recording_of_a_run(void **state)
{
    (void)state;
    assert_rastertime_succeeds("title --text HI --direction up --speed 2.5 -o t.bin --preview preview.gif --frames 21");
    assert_rastertime_succeeds("run t.bin --gif run.gif --frames 21");
    assert_same_file("preview.gif", "run.gif");
    g_autoptr(Image) image = image_load("preview.gif", NULL);
    assert_int_equal(image->frame_count, 10);
    assert_int_equal(image->width, 640);
    g_auto(Ran) ran = run_rastertime("title --text HI --direction up --speed 2.5 --asm /dev/stdout");
    assert_contains(ran.out, " = -640 ");
    assert_true(g_str_has_suffix(ran.out, "endif\n"));
}

/* The letters are those of the bytes 5 and 3, but for a slip in the last one that is then put right. */
static void a_script_enters_a_wrong_password_and_then_a_right_one(void **state)
{
    (void)state;
    assert_rastertime_succeeds("title --menu START,PASSWD -o title.bin --asm title.asm");
    g_autoptr(GBytes) source = contents_of("title.asm");
    unsigned at = variable_offset(g_bytes_get_data(source, NULL), "TitleState");
    static const char ALPHABET[] = "BCDFGHJKLMNPRSTW";
    g_autoptr(GString) script = g_string_new("down@5 fire@10");
    unsigned frame = 10;
    for (const char *letter = "WSCGKK"; *letter; letter++) {
        for (const char *passed = ALPHABET; *passed != *letter; passed++)
            g_string_append_printf(script, " up@%u", frame += 3);
        g_string_append_printf(script, " %s@%u", letter[1] ? "right" : "up", frame += 3);
    }
    put("keys.txt", g_string_append(script, " fire@350 down@410 fire@420\n")->str);
    const uint8_t expected[2][3] = {{0, 0, 0}, {5, 3, 2}};
    for (unsigned i = 0; i < 2; i++) {
        g_autofree char *line = g_strdup_printf("run title.bin --input keys.txt --ram ram --frames %u", 400 + 60 * i);
        assert_rastertime_succeeds(line);
        g_autoptr(GBytes) ram = contents_of("ram");
        assert_memory_equal((const uint8_t *)g_bytes_get_data(ram, NULL) + at, expected[i], 3);
    }
}

static void bad_input_gets_one_line_and_changes_no_file(void **state)
{
    (void)state;
    put_logo("logo.png");
    g_autoptr(GBytes) logo = contents_of("logo.png");
    put_bytes("cut.png", g_bytes_get_data(logo, NULL), g_bytes_get_size(logo) - 20);
    put("notes.png", "hello");
    put("kept", "hello");
    const char *const cases[][2] = {
        {"notes.png", "notes.png: not a PNG or GIF"},
        {"cut.png", "cut.png: the PNG is damaged"},
        {"missing.png", "cannot read missing.png"},
        {"", "needs a picture or --text"},
        {"logo.png --asm logo.png", "logo.png is also an input"},
        {"logo.png --asm ./kept", "named for two outputs"},
        {"logo.png --preview nowhere/a.gif", "cannot write nowhere/a.gif"},
        {"logo.png --preview a.gif --frames 99999", "36000 at most"},
        {"logo.png --width 97", "from 1 to 96"},
        {"logo.png --speed nan", "from 0 to 16"},
        {"logo.png --direction left", "up or down"},
        {"logo.png --gap 3", "from 4 to"},
        {"logo.png --background 'a\nb'", "\"a\\nb\", but a colour is"},
        {"logo.png --menu A --menu-colour black", "would not show"},
        {"logo.png --menu ''", "no entries"},
        {"logo.png --asm a.asm --top 191", "1 more than the 192"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat("title -o kept ", cases[i][0], NULL);
        assert_rastertime_refuses(line, cases[i][1]);
    }
    assert_rastertime_refuses("title logo.png", "needs something to write");
    assert_folder_holds(".", "cut.png kept logo.png notes.png");
    assert_same_file("kept", "notes.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(every_type_of_png_gives_the_same_rom),
        source_test(plain_dasm_makes_the_same_rom_of_the_source),
        source_test(an_option_is_for_all_items_unless_it_is_repeated),
        source_test(the_preview_is_the_recording_of_a_run),
        source_test(a_script_enters_a_wrong_password_and_then_a_right_one),
        source_test(bad_input_gets_one_line_and_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
