/* `rastertime play` on a virtual X server, with xdotool at the keys, judged by what is on that server's screen. */
#include "base/big_endian.h"
#include "support/games.h"
#include "support/live_runs.h"
#include "support/titles.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SCREEN_SIDE = 900, BRIGHT = 0xE0 };

typedef struct {
    const char *file, *red_sky;
    unsigned width; /* of its picture on the screen */
    const char *more_keys;
    const char *recorded[4]; /* some of the items that those make */
} Walker;

/* Above the window's text. */
typedef struct {
    int block_x;            /* the left edge of the white block, or -1 */
    unsigned red, coloured; /* counts of pixels */
    unsigned width;         /* of the widest coloured row */
    unsigned redness;       /* the sum of the red of the red pixels */
} Sight;

/* The server keeps its screen in a file, in the format of xwd. */
static Sight look(void)
{
    enum { HEADER_SIZE_AT = 0, LINE_BYTES_AT = 48, COLOURS_AT = 76, COLOUR_BYTES = 12, PICTURE_ROWS = 560 };
    g_autoptr(GBytes) file = contents_of("Xvfb_screen0");
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    const uint8_t *pixels =
        bytes + big_endian_get(bytes + HEADER_SIZE_AT, 4) + COLOUR_BYTES * big_endian_get(bytes + COLOURS_AT, 4);
    Sight sight = {.block_x = -1};
    for (unsigned y = 0; y < PICTURE_ROWS; y++) {
        unsigned before = sight.coloured;
        for (unsigned x = 0; x < SCREEN_SIDE; x++) {
            const uint8_t *pixel = pixels + y * big_endian_get(bytes + LINE_BYTES_AT, 4) + 4 * x;
            int blue = pixel[0], green = pixel[1], red = pixel[2];
            if (sight.block_x < 0 && MIN(red, MIN(green, blue)) > BRIGHT)
                sight.block_x = (int)x;
            sight.red += red > 2 * MAX(green, blue);
            sight.redness += red > 2 * MAX(green, blue) ? (unsigned)red : 0;
            sight.coloured += red || green || blue;
        }
        sight.width = MAX(sight.width, sight.coloured - before);
    }
    return sight;
}

static bool sky_is_red(void)
{
    Sight sight = look();
    return sight.red > sight.coloured / 2;
}

static void xdotool(const char *line)
{
    g_auto(Ran) ran = run_program("xdotool", line);
    assert_int_equal(ran.status, 0);
}

static GPid start_server(void)
{
    g_autofree char *server = g_find_program_in_path("Xvfb"), *typist = g_find_program_in_path("xdotool");
    if (!server || !typist)
        return 0;
    GPid process =
        live_start("Xvfb", "-displayfd 1 -screen 0 900x900x24 -nolisten tcp -noreset -nocursor -fbdir .", "server");
    WAIT_UNTIL(occurrences("server.out", "\n"));
    g_autoptr(GBytes) number = contents_of("server.out");
    g_autofree char *display = g_strdup_printf(":%ld", strtol(g_bytes_get_data(number, NULL), NULL, 10));
    g_setenv("DISPLAY", display, true);
    g_setenv("SDL_VIDEODRIVER", "x11", true);
    return process;
}

static void push_block_right(void)
{
    int from = look().block_x;
    xdotool("keydown Right");
    WAIT_UNTIL(look().block_x > from + 20);
    xdotool("keyup Right");
}

/* Returns the frame that it is of. */
static unsigned take_screenshot(void)
{
    unsigned taken = occurrences("play.err", ".png\n");
    xdotool("key F12");
    WAIT_UNTIL(occurrences("play.err", ".png\n") > taken);
    g_autoptr(GBytes) said = contents_of("play.err");
    const char *name = g_strrstr(g_bytes_get_data(said, NULL), "walker-");
    return (unsigned)strtoul(name + strlen("walker-"), NULL, 10);
}

static void assert_screenshot_is_of(const Walker *walker, unsigned frame)
{
    g_autofree char *line = g_strdup_printf("run %s --input saved.txt --frames %u --png run.png", walker->file, frame);
    g_autofree char *name = g_strdup_printf("walker-%u.png", frame);
    assert_rastertime_succeeds(line);
    g_autoptr(GBytes) shot = contents_of(name), expected = contents_of("run.png");
    assert_true(g_bytes_equal(shot, expected));
}

static void play_edit_and_replay(const Walker *walker)
{
    GPid server = start_server();
    if (!server)
        skip();
    put_walkers();
    g_autofree char *line = g_strdup_printf("play %s --record saved.txt --hash", walker->file);
    GPid game = live_start(RASTERTIME_COMMAND, line, "play");
    WAIT_UNTIL(look().block_x >= 0);
    xdotool("search --name rastertime windowfocus --sync");
    WAIT_UNTIL(look().width == walker->width);
    push_block_right();

    put("sky.inc", "SKY = (\n");
    WAIT_UNTIL(occurrences("play.err", "sky.inc:1: error"));
    push_block_right();
    int furthest = look().block_x;
    xdotool("keydown F7");
    WAIT_UNTIL(look().block_x < furthest);
    xdotool("keyup F7 key Left");
    xdotool(walker->more_keys);
    push_block_right();

    xdotool("key F5");
    unsigned paused_at = take_screenshot();
    assert_false(sky_is_red());
    put("sky.inc", walker->red_sky);
    WAIT_UNTIL(sky_is_red());
    xdotool("key F6 F6 F6 shift+F6");
    assert_int_equal(take_screenshot(), paused_at + 2);

    /* The beam map shrinks the picture and dims it. */
    unsigned plain = look().redness;
    xdotool("key F8");
    WAIT_UNTIL(look().redness < plain / 10 * 7);
    xdotool("key F8");
    WAIT_UNTIL(look().redness > plain / 10 * 9);

    xdotool("key shift+Escape");
    assert_int_equal(live_finish(game, 0), 0);
    g_autofree char *replayed = hash_of_run(walker->file, "saved.txt", paused_at + 2);
    g_autoptr(GBytes) printed = contents_of("play.out");
    assert_string_equal(g_bytes_get_data(printed, NULL), replayed);
    assert_screenshot_is_of(walker, paused_at + 2);
    for (const char *const *item = walker->recorded; *item; item++)
        assert_true(occurrences("saved.txt", *item));
    live_finish(server, SIGTERM);
}

/* A television shows 228 lines of 160 pixels that are 12/7 as wide as they are tall, here at three times the size. */
static void the_2600_plays_reloads_and_replays(G_GNUC_UNUSED void **state)
{
    play_edit_and_replay(&(Walker){"walker.asm", "SKY = $44\n", 823, "key space F2 1", {"fire@", "reset@", "hard@"}});
}

/* The 358 pixels that are shown are 1.04 as wide as they are tall, here at twice the size. */
static void the_amiga_plays_reloads_and_replays(G_GNUC_UNUSED void **state)
{
    play_edit_and_replay(&(Walker){"walker.s", "SKY = $900\n", 744, "key space q", {"fire@", "key=q@"}});
}

static void being_told_to_end_keeps_the_recording(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    GPid game = live_start(RASTERTIME_COMMAND, "play walker.asm --record saved.txt", "play");
    WAIT_UNTIL(occurrences("saved.txt", "until@"));
    assert_int_equal(live_finish(game, SIGTERM), 0);
    assert_true(occurrences("play.err", "frames in saved.txt"));
}

static void a_run_of_set_length_tells_its_findings(G_GNUC_UNUSED void **state)
{
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    g_auto(Ran) ran = run_rastertime("play '" SOURCE_FOLDER "/examples/rocket.asm' --frames 10");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "[page-cross]");
    assert_folder_holds(".", "");
}

/* SDL's disk driver writes what a sound card would get. AUDF 31 and AUDC 4 divide the sample rate by 64. */
static void a_tone_reaches_the_sound_card(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.set_up = " lda #4\n sta AUDC0\n lda #31\n sta AUDF0\n sta AUDV0"});
    g_auto(Ran) ran = run_program("env", "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=card "
                                         "'" RASTERTIME_COMMAND "' play game.asm --frames 45");
    assert_int_equal(ran.status, 0);
    g_autoptr(GBytes) heard = contents_of("card");
    const int16_t *samples = g_bytes_get_data(heard, NULL);
    unsigned cycles = 0;
    for (size_t i = 1, last_rise = 0; i < g_bytes_get_size(heard) / sizeof *samples; i++)
        if (samples[i - 1] < 0 && samples[i] > 0) {
            cycles += i - last_rise == 64;
            last_rise = i;
        }
    assert_in_range(cycles, 30, 45 * 262 * 2 / 64);
}

static void what_cannot_be_played_is_refused(G_GNUC_UNUSED void **state)
{
    put_walkers();
    put("kept.txt", "fire@3\n");
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    assert_rastertime_refuses("play walker.s --paddles", "--paddles does not apply");
    assert_rastertime_refuses("play walker.asm --record walker.asm", "is also an input");
    assert_rastertime_refuses("play walker.asm --input kept.txt --record kept.txt", "is also an input");
    assert_rastertime_refuses("play walker.asm --record none/saved.txt", "cannot write none/saved.txt");
    g_setenv("SDL_VIDEODRIVER", "x11", true);
    g_unsetenv("DISPLAY");
    assert_rastertime_refuses("play walker.asm --record kept.txt", "cannot open a window");
    assert_true(occurrences("kept.txt", "fire@3"));
}

static void other_commands_do_not_load_sdl(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_auto(Ran) ran = run_program("env", "LD_DEBUG=files '" RASTERTIME_COMMAND "' run walker.asm --wav w --frames 5");
    assert_contains(ran.err, "libglib");
    assert_null(strstr(ran.err, "libSDL"));
}

int main(void)
{
    g_setenv("LSAN_OPTIONS", "print_suppressions=0:suppressions='" SOURCE_FOLDER "/tests/support/sdl_leaks.txt'", true);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    g_setenv("SDL_AUDIODRIVER", "dummy", true);
    g_setenv("SDL_RENDER_DRIVER", "software", true);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", true);
    const struct CMUnitTest tests[] = {
        source_test(the_2600_plays_reloads_and_replays),    source_test(the_amiga_plays_reloads_and_replays),
        source_test(being_told_to_end_keeps_the_recording), source_test(a_run_of_set_length_tells_its_findings),
        source_test(a_tone_reaches_the_sound_card),         source_test(what_cannot_be_played_is_refused),
        source_test(other_commands_do_not_load_sdl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
