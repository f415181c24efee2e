/* What a title's ROM shows. */
#include "support/titles.h"

#include "atari/palette.h"

#include <string.h>

static TvSet *play(const TitleSpec *spec)
{
    g_autoptr(Title) title = make_title(spec);
    TvSet *set = tv_set_new(title->rom, spec->tv, title->rom_bytes);
    tv_set_run(set, 0, 1);
    return set;
}

/* PAL has the heights that NTSC lacks. Each of the 113 places comes up twice, at the full width at least once. */
static void every_height_and_place_is_exact(void **state)
{
    (void)state;
    for (unsigned height = 1; height <= MAX_TITLE_HEIGHT; height++) {
        unsigned width = height > 113 && height % 2 ? 1 + height % 47 : 48;
        g_autoptr(Image) image = random_bitmap(height, width, height, 1);
        TitleSpec spec = spec_of(image);
        spec.tv = height > 192 ? TV_PAL : TV_NTSC;
        spec.top = (int)(height * 7 % (title_screen_lines(spec.tv) - height + 1));
        spec.items[0].align = (int)(height * 37 % 113);
        spec.items[0].colouring = height % 3 ? COLOUR_CYCLE : COLOUR_LINES;
        spec.background = height % 4 ? 0x84 : 0x2A;
        g_autoptr(TvSet) set = play(&spec);
        assert_shows(set, image, 0, spec.items[0].align, spec.top, spec.background);
    }
}

static void a_narrow_picture_reaches_the_right_edge(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(1, 10, 10, 1);
    TitleSpec spec = spec_of(image);
    const int aligns[] = {150, ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT}, lefts[] = {150, 8, 75, 142};
    for (size_t i = 0; i < G_N_ELEMENTS(aligns); i++) {
        spec.items[0].align = aligns[i];
        g_autoptr(TvSet) set = play(&spec);
        assert_shows(set, image, 0, lefts[i], 0, 0);
    }
    spec.items[0].align = 151;
    assert_title_refused(&spec, "150 at most");
}

static void moving_colours_never_meet_the_background(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(2, 48, 20, 1);
    TitleSpec spec = spec_of(image);
    for (unsigned i = 0; i < 2; i++) {
        spec.background = i ? 0x4C : 0x00;
        g_autoptr(TvSet) set = play(&spec);
        bool hues[16] = {0};
        for (unsigned frame = 0; frame < 256; frame++) {
            tv_set_run(set, 0, 1);
            assert_shows(set, image, 0, 56, 0, spec.background);
            hues[tv_set_pixel(set, 56, 0) >> 4] = true;
        }
        assert_null(memchr(hues, false, sizeof hues));
    }
}

static void colours_move_at_the_speed_and_in_the_direction_asked(void **state)
{
    (void)state;
    g_autoptr(Image) image = plain_image(2, 60, CLEAR);
    paint(image, 0, 0, 1, 60, WHITE);
    const int speeds[] = {SPEED_UNIT, -3 * SPEED_UNIT, SPEED_UNIT / 2, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        TitleSpec spec = spec_of(image);
        spec.speed = speeds[i];
        g_autoptr(TvSet) set = play(&spec);
        g_autofree TvSet *before = g_memdup2(set, sizeof *set);
        tv_set_run(set, 0, 6);
        for (int line = 20; line < 40; line++)
            assert_int_equal(tv_set_pixel(set, 79, line + 6 * speeds[i] / SPEED_UNIT), tv_set_pixel(before, 79, line));
        assert_int_not_equal(tv_set_pixel(set, 79, 20), tv_set_pixel(set, 79, 36));
    }
}

static void each_row_keeps_its_colour(void **state)
{
    (void)state;
    for (Tv tv = TV_NTSC; tv <= TV_PAL; tv++) {
        uint8_t palette[PALETTE_SIZE][3];
        palette_fill(palette, tv);
        g_autoptr(Image) image = plain_image(48, 128, CLEAR);
        for (unsigned y = 0; y < 128; y++) {
            paint(image, 1, y, 40, 1, (Rgba){palette[2 * y][0], palette[2 * y][1], palette[2 * y][2], 255});
            paint(image, 41, y, 6, 1, WHITE);
        }
        TitleSpec spec = spec_of(image);
        spec.tv = tv;
        spec.background = 0x66;
        g_autoptr(TvSet) set = play(&spec);
        assert_shows(set, image, 0, 56, 0, 0x66);
        for (int y = 0; y < 128; y++)
            if (2 * y != 0x66)
                assert_memory_equal(palette[tv_set_pixel(set, 57, y)], palette[2 * y], 3);
    }
}

static void a_fixed_colour_is_used_unless_it_would_not_show(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(3, 48, 5, 1);
    TitleSpec spec = spec_of(image);
    spec.items[0].colouring = COLOUR_FIXED;
    spec.items[0].colour = 0x46;
    g_autoptr(TvSet) set = play(&spec);
    assert_int_equal(tv_set_pixel(set, 56, 0), 0x46);
    spec.background = 0x46;
    assert_title_refused(&spec, "would not show");
}

static void an_animation_keeps_its_times_and_loops(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(4, 48, 30, 3);
    const unsigned ticks[] = {3, 6, 300};
    for (unsigned frame = 0; frame < 3; frame++)
        image->centiseconds[frame] = ticks[frame] * 100 / 60;
    TitleSpec spec = spec_of(image);
    g_autoptr(TvSet) set = play(&spec);
    for (unsigned step = 0; step < 5; step++)
        for (unsigned tick = 0; tick < ticks[step % 3]; tick++) {
            assert_shows(set, image, step % 3, 56, 0, 0);
            tv_set_run(set, 0, 1);
        }
}

static void repeated_frames_cost_no_tables(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(5, 48, 64, 100);
    for (unsigned frame = 2; frame < 100; frame++)
        memcpy(image_row(image, frame, 0), image_row(image, frame % 2, 0), sizeof(Rgba) * 48 * 64);
    TitleSpec spec = spec_of(image);
    g_autoptr(Title) title = make_title(&spec);
    assert_in_range(title->rom_bytes, 2 * 6 * 64, 1600);
}

/* With a password entry, this is the longest way from the top of the screen to a kernel. */
static void a_wide_animation_shows_its_halves_in_turn(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(6, 96, 20, 2);
    TitleSpec spec = spec_of(image);
    spec.items[0].width = 96;
    spec.menu = (const char *[]){"PASSWD", NULL};
    g_autoptr(TvSet) set = play(&spec);
    for (unsigned tick = 0; tick < 12; tick++) {
        for (int y = 0; y < 20; y++)
            for (int x = 0; x < 96; x++)
                assert_int_equal(tv_set_pixel(set, 32 + x, y) != 0,
                                 (x >= 48) == (tick % 2 == 0) && image_row(image, tick / 6, (unsigned)y)[x].a);
        tv_set_run(set, 0, 1);
    }
}

static void items_stack_at_the_least_gap(void **state)
{
    (void)state;
    enum { COUNT = 7, HEIGHT = 24 };
    const int lefts[COUNT] = {0, 112, 90, 0, 91, 112, 56};
    g_autoptr(Image) whole = plain_image(160, 192, CLEAR);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)image_free);
    TitleSpec spec = title_spec();
    spec.gap = LEAST_GAP_LINES;
    spec.background = 0x92;
    for (unsigned i = 0; i < COUNT; i++) {
        Image *image = random_bitmap(i, 48, HEIGHT, 1 + i % 2);
        g_ptr_array_add(images, image);
        spec.items[spec.item_count++] = title_item("picture.gif", image);
        spec.items[i].align = lefts[i];
        for (unsigned y = 0; y < HEIGHT; y++)
            memcpy(image_row(whole, 0, i * (HEIGHT + spec.gap) + y) + lefts[i], image_row(image, 0, y),
                   48 * sizeof(Rgba));
    }
    g_autoptr(TvSet) set = play(&spec);
    assert_shows(set, whole, 0, 0, 0, spec.background);
    spec.gap++;
    assert_title_refused(&spec, "198 lines high, 6 more than the 192");
}

static void too_many_frames_say_how_many_fit(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(7, 48, 64, 20);
    TitleSpec spec = spec_of(image);
    assert_title_refused(&spec, "more than a 4K cartridge has; 8 of the 20 frames fit, so try --every 3");
    spec.items[0].every = 3;
    g_autoptr(TvSet) set = play(&spec);
    tv_set_run(set, 0, 18);
    assert_shows(set, image, 3, 56, 0, 0);
    g_autoptr(Image) longer = random_bitmap(8, 8, 8, 300);
    spec = spec_of(longer);
    assert_title_refused(&spec, "300 frames, and a title holds 128 at most; --every 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_height_and_place_is_exact),
        cmocka_unit_test(a_narrow_picture_reaches_the_right_edge),
        cmocka_unit_test(moving_colours_never_meet_the_background),
        cmocka_unit_test(colours_move_at_the_speed_and_in_the_direction_asked),
        cmocka_unit_test(each_row_keeps_its_colour),
        cmocka_unit_test(a_fixed_colour_is_used_unless_it_would_not_show),
        cmocka_unit_test(an_animation_keeps_its_times_and_loops),
        cmocka_unit_test(repeated_frames_cost_no_tables),
        cmocka_unit_test(a_wide_animation_shows_its_halves_in_turn),
        cmocka_unit_test(items_stack_at_the_least_gap),
        cmocka_unit_test(too_many_frames_say_how_many_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
