/* What becomes of pictures and texts. */
#include "support/titles.h"

#include "title/colour.h"
#include "title/layout.h"

#include <string.h>

static const Rgba RED = {200, 40, 40, 255}, BLUE = {50, 60, 200, 255};

static Layout *lay_out(const TitleSpec *spec)
{
    g_autoptr(GError) error = NULL;
    Layout *layout = layout_new(spec, &error);
    if (!layout)
        fail_msg("%s", error->message);
    return layout;
}

static unsigned count_lit(const Art *art, unsigned left, unsigned width)
{
    unsigned count = 0;
    for (unsigned y = 0; y < art->height; y++)
        for (unsigned x = left; x < left + width; x++)
            count += art_row(art, 0, y)[x];
    return count;
}

/* A square ring, 400 across with a hole of 200. */
static Image *ring(Rgba ground, Rgba ink)
{
    Image *image = plain_image(700, 500, ground);
    paint(image, 100, 30, 400, 400, ink);
    paint(image, 200, 130, 200, 200, ground);
    return image;
}

static void the_borders_colour_is_the_ground_of_a_small_picture(void **state)
{
    (void)state;
    g_autoptr(Image) image = plain_image(20, 10, BLUE);
    paint(image, 1, 1, 18, 8, BLACK);
    paint(image, 5, 5, 1, 1, BLUE);
    paint(image, 0, 0, 1, 1, (Rgba){BLUE.r, BLUE.g, BLUE.b + 1, 255});
    TitleSpec spec = spec_of(image);
    g_autoptr(Layout) layout = lay_out(&spec);
    const Art *art = layout->bands[0].art;
    assert_int_equal(art->width, 20);
    assert_int_equal(count_lit(art, 0, 20), 18 * 8);
    assert_true(art_row(art, 0, 0)[0]);
    assert_false(art_row(art, 0, 5)[5]);
}

static void a_large_logo_is_trimmed_and_scaled_for_wide_pixels(void **state)
{
    (void)state;
    const Rgba pairs[][2] = {{WHITE, BLACK}, {BLACK, {0, 0, 60, 255}}, {CLEAR, BLACK}, {RED, BLUE}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(Image) image = ring(pairs[i][0], pairs[i][1]);
        TitleSpec spec = spec_of(image);
        spec.tv = i ? TV_PAL : TV_NTSC;
        g_autoptr(Layout) layout = lay_out(&spec);
        const Art *art = layout->bands[0].art;
        assert_int_equal(art->width, 48);
        assert_int_equal(art->height, i ? 96 : 82);
        assert_int_equal(count_lit(art, 0, 12), 12 * art->height);
        assert_in_range(count_lit(art, 12, 24), 12 * (art->height - 2), 12 * (art->height + 2));
        assert_int_equal(layout->bands[0].colouring, COLOUR_CYCLE);
    }
}

static void a_drawing_in_thin_lines_is_kept(void **state)
{
    (void)state;
    g_autoptr(Image) image = ring(WHITE, BLACK);
    paint(image, 102, 32, 396, 396, WHITE);
    TitleSpec spec = spec_of(image);
    g_autoptr(Layout) layout = lay_out(&spec);
    assert_int_equal(count_lit(layout->bands[0].art, 0, 48), 2 * 48 + 2 * 80);
}

static void scaled_pictures_share_the_lines_that_are_left(void **state)
{
    (void)state;
    g_autoptr(Image) image = ring(WHITE, BLACK);
    TitleSpec spec = spec_of(image);
    spec.items[spec.item_count++] = spec.items[0];
    spec.items[spec.item_count++] = title_item("HI", NULL);
    spec.menu = (const char *[]){"A", "B", NULL};
    g_autoptr(Layout) layout = lay_out(&spec);
    assert_in_range(layout->menu_top + 12 + 7, 190, 192);
    assert_int_equal(layout->bands[1].art->height, 64);
    assert_in_range(layout->bands[1].art->width, 37, 38);
}

static void a_row_takes_its_main_colour_and_dark_lettering_shows(void **state)
{
    (void)state;
    g_autoptr(Image) image = plain_image(500, 300, WHITE);
    paint(image, 10, 10, 360, 100, RED);
    paint(image, 370, 10, 120, 100, BLUE);
    paint(image, 10, 200, 480, 90, BLACK);
    TitleSpec spec = spec_of(image);
    g_autoptr(Layout) layout = lay_out(&spec);
    const Art *art = layout->bands[0].art;
    assert_int_equal(layout->bands[0].colouring, COLOUR_LINES);
    assert_int_equal(art->colours[5], 0x44);
    assert_int_equal(art->colours[art->height - 5], 0x0E);
    assert_ptr_equal(memchr(art_row(art, 0, 5), false, 48), art_row(art, 0, 5) + 35);
}

static void tones_follow_the_threshold_or_become_dots(void **state)
{
    (void)state;
    g_autoptr(Image) image = plain_image(256, 100, BLACK);
    for (unsigned x = 0; x < 256; x++)
        paint(image, x, 0, 1, 100, (Rgba){(uint8_t)x, (uint8_t)x, (uint8_t)x, 255});
    TitleSpec spec = spec_of(image);
    const struct {
        unsigned threshold;
        LitRule lit;
        unsigned left, width;
    } cases[] = {{0, LIT_AUTO, 24, 24}, {25, LIT_AUTO, 12, 36}, {75, LIT_DARK, 0, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        spec.items[0].threshold = cases[i].threshold;
        spec.items[0].lit = cases[i].lit;
        g_autoptr(Layout) layout = lay_out(&spec);
        const Art *art = layout->bands[0].art;
        assert_int_equal(count_lit(art, cases[i].left, cases[i].width), cases[i].width * art->height);
        assert_int_equal(count_lit(art, 0, 48), cases[i].width * art->height);
    }
    spec = spec_of(image);
    spec.items[0].dither = true;
    spec.items[0].threshold = 50;
    g_autoptr(Layout) layout = lay_out(&spec);
    const Art *art = layout->bands[0].art;
    for (unsigned quarter = 0; quarter < 4; quarter++)
        assert_in_range(100 * count_lit(art, 12 * quarter, 12) / (12 * art->height), 25 * quarter + 8,
                        25 * quarter + 17);
}

static void blank_and_tall_pictures_are_refused(void **state)
{
    (void)state;
    g_autoptr(Image) clear = plain_image(10, 10, CLEAR);
    g_autoptr(Image) flat = plain_image(1000, 1000, RED);
    g_autoptr(Image) tall = random_bitmap(1, 48, 193, 1);
    TitleSpec spec = spec_of(clear);
    assert_title_refused(&spec, "picture.png: it is blank: all of it is transparent");
    spec = spec_of(flat);
    assert_title_refused(&spec, "all of it is one colour");
    paint(flat, 0, 0, 1, 1, WHITE);
    paint(flat, 999, 999, 1, 1, WHITE);
    spec.items[0].threshold = 50;
    assert_title_refused(&spec, "comes out blank");
    spec = spec_of(tall);
    assert_title_refused(&spec, "193 lines high, 1 more than the 192");
    spec.items[0].height = 96;
    g_autoptr(Layout) layout = lay_out(&spec);
    assert_int_equal(layout->bands[0].art->width, 24);
}

static void text_narrows_and_then_wraps(void **state)
{
    (void)state;
    const struct {
        const char *text;
        unsigned width, height;
    } cases[] = {{"My game", 38, 14}, {"SPACE RACERS", 45, 14}, {"  CAVERNS OF DOOM ", 41, 32}};
    TitleSpec spec = spec_of(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        spec.items[0].name = cases[i].text;
        g_autoptr(Layout) layout = lay_out(&spec);
        assert_int_equal(layout->bands[0].art->width, cases[i].width);
        assert_int_equal(layout->bands[0].art->height, cases[i].height);
    }
}

static void every_glyph_is_distinct(void **state)
{
    (void)state;
    for (Face face = FACE_WIDE; face <= FACE_NARROW; face++) {
        g_autoptr(GHashTable) seen =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
        for (char text[2] = " "; *text < 'a'; ++*text) {
            g_autoptr(Art) art = art_new(8, FONT_ROWS, 1);
            if (!font_covers(text, NULL))
                continue;
            font_draw(art, text, face, 0, 0, 1);
            assert_true(g_hash_table_add(seen, g_bytes_new(art->lit, 8 * FONT_ROWS)));
        }
        assert_int_equal(g_hash_table_size(seen), 60);
    }
}

static void bad_text_is_refused(void **state)
{
    (void)state;
    const char *const texts[][2] = {{"CAFÉ", "the font has no 'É'; it has A-Z"},
                                    {"A\nB", "\"A\\nB\": the font has no U+000A"},
                                    {"\xFF", "not UTF-8"},
                                    {" ", "blank"},
                                    {"ABCDEFGHABCDEF", "55 pixels wide, and 48 fit"}};
    TitleSpec spec = spec_of(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        spec.items[0].name = texts[i][0];
        assert_title_refused(&spec, texts[i][1]);
    }
    const char *const entries[][2] = {{"SAY \"HI\"", "without quotes"},
                                      {"A\n org 0", "one line"},
                                      {"", "blank"},
                                      {"password", "two password entries"},
                                      {"A LONG WAY TO GO", "48 fit"}};
    spec.item_count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        spec.menu = (const char *[]){"PASSWD", entries[i][0], NULL};
        assert_title_refused(&spec, entries[i][1]);
    }
}

static void colours_are_read_for_the_standard(void **state)
{
    (void)state;
    const struct {
        const char *text;
        uint8_t ntsc, pal;
    } cases[] = {{"$1f", 0x1E, 0x1E}, {"0x84", 0x84, 0x84}, {"White", 0x0E, 0x0E}, {"#00008A", 0x80, 0xD2}};
    uint8_t colour = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (Tv tv = TV_NTSC; tv <= TV_PAL; tv++) {
            assert_true(colour_parse(cases[i].text, tv, &colour, NULL));
            assert_int_equal(colour, tv == TV_PAL ? cases[i].pal : cases[i].ntsc);
        }
    for (const char *const *bad = (const char *[]){"", "$", "$100", "#12345", "#12345g", "mauve", NULL}; *bad; bad++)
        assert_false(colour_parse(*bad, TV_NTSC, &colour, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_borders_colour_is_the_ground_of_a_small_picture),
        cmocka_unit_test(a_large_logo_is_trimmed_and_scaled_for_wide_pixels),
        cmocka_unit_test(a_drawing_in_thin_lines_is_kept),
        cmocka_unit_test(scaled_pictures_share_the_lines_that_are_left),
        cmocka_unit_test(a_row_takes_its_main_colour_and_dark_lettering_shows),
        cmocka_unit_test(tones_follow_the_threshold_or_become_dots),
        cmocka_unit_test(blank_and_tall_pictures_are_refused),
        cmocka_unit_test(text_narrows_and_then_wraps),
        cmocka_unit_test(every_glyph_is_distinct),
        cmocka_unit_test(bad_text_is_refused),
        cmocka_unit_test(colours_are_read_for_the_standard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
