/* Reading and writing GIFs. */
#include "support/titles.h"

#include "media/gif_writer.h"

#include <gif_lib.h>
#include <string.h>

/* A frame's pixels are digits, in the order that they are stored. Each is also its colour's level of red. */
typedef struct {
    const char *pixels;
    int left, top, width;
    int disposal, delay;
    bool interlaced;
} Patch;

static int append(GifFileType *gif, const GifByteType *bytes, int count)
{
    g_byte_array_append(gif->UserData, bytes, (unsigned)count);
    return count;
}

/* Colour 0 is transparent. */
static GBytes *make_gif(int width, int height, const Patch *patches, size_t count)
{
    GByteArray *bytes = g_byte_array_new();
    GifFileType *gif = EGifOpen(bytes, append, NULL);
    GifColorType colours[8] = {{0}};
    for (uint8_t i = 0; i < 8; i++)
        colours[i].Red = i;
    assert_true(EGifPutScreenDesc(gif, width, height, 3, 0, &(ColorMapObject){8, 3, false, colours}));
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        GifByteType control[4];
        EGifGCBToExtension(&(GraphicsControlBlock){patch->disposal, false, patch->delay, 0}, control);
        assert_true(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control));
        assert_true(EGifPutImageDesc(gif, patch->left, patch->top, patch->width,
                                     (int)strlen(patch->pixels) / patch->width, patch->interlaced, NULL));
        for (const char *pixel = patch->pixels; *pixel; pixel++)
            assert_true(EGifPutPixel(gif, (GifPixelType)(*pixel - '0')));
    }
    assert_true(EGifCloseFile(gif, NULL));
    return g_byte_array_free_to_bytes(bytes);
}

static void assert_pixels(const Image *image, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < (size_t)image->width * image->height * image->frame_count; i++)
        g_string_append_c(found, image->pixels[i].a ? (char)('0' + image->pixels[i].r) : '.');
    assert_string_equal(found->str, expected);
}

static const Patch ANIMATION[] = {
    {"1110", 0, 0, 4, DISPOSE_DO_NOT, 7, false},
    {"20", 1, 0, 2, DISPOSE_PREVIOUS, 0, false},
    {"3", 2, 0, 1, DISPOSE_BACKGROUND, 2, false},
    {"4", 3, 0, 1, DISPOSE_DO_NOT, 1, false},
};

static void frames_are_drawn_over_what_the_last_left(void **state)
{
    (void)state;
    g_autoptr(GBytes) file = make_gif(4, 1, ANIMATION, G_N_ELEMENTS(ANIMATION));
    g_autoptr(Image) image = image_decode(file, NULL);
    assert_pixels(image, "111.121.113.11.4");
    assert_memory_equal(image->centiseconds, ((unsigned[]){7, 10, 2, 10}), 4 * sizeof(unsigned));
}

static void interlaced_rows_and_frames_off_the_screen_find_their_place(void **state)
{
    (void)state;
    g_autoptr(GBytes) file = make_gif(1, 1, &(Patch){"1537246", 0, 1, 1, 0, 0, true}, 1);
    g_autoptr(Image) image = image_decode(file, NULL);
    assert_pixels(image, ".1234567");
}

static void a_huge_gif_is_refused_before_it_is_decoded(void **state)
{
    (void)state;
    g_autoptr(GBytes) file = make_gif(6000, 5000, ANIMATION, G_N_ELEMENTS(ANIMATION));
    g_autoptr(GError) error = NULL;
    assert_null(image_decode(file, &error));
    assert_contains(error->message, "6000x5000 in all its frames is 120 million pixels, and the limit is 100 million");
}

static void a_damaged_gif_gives_a_picture_or_a_reason(void **state)
{
    (void)state;
    enum { HEADER_BYTES = 10 };
    g_autoptr(GBytes) file = make_gif(4, 1, ANIMATION, G_N_ELEMENTS(ANIMATION));
    size_t size = g_bytes_get_size(file);
    for (size_t i = 0; i < 4 * size; i++) {
        uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
        size_t at = i / 4;
        if (at >= HEADER_BYTES)
            bytes[at] = (uint8_t[]){bytes[at], 0, bytes[at] ^ 0x80, bytes[at] ^ 1}[i % 4];
        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, i % 4 ? size : at);
        g_autoptr(GError) error = NULL;
        g_autoptr(Image) image = image_decode(damaged, &error);
        assert_true((image != NULL) != (error != NULL));
    }
}

/* Each frame is one row of digits. */
static Image *record(Tv tv, unsigned raw_rows, const char *const *frames)
{
    uint8_t palette[256][3] = {{0}};
    for (uint8_t i = 0; i < 10; i++)
        palette['0' + i][0] = i;
    g_autoptr(Spool) spool = spool_new(g_get_tmp_dir());
    g_autoptr(GifWriter) writer = gif_writer_new(spool, tv, raw_rows);
    for (; *frames; frames++)
        gif_writer_add(writer, &(Picture){.pixels = (const uint8_t *)*frames,
                                          .palette = (const uint8_t(*)[3])palette,
                                          .width = (unsigned)strlen(*frames),
                                          .height = 1,
                                          .visible_rows = 1,
                                          .pixel_width = 1});
    assert_true(gif_writer_finish(writer, NULL));
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    assert_true(spool_copy(spool, memory));
    fclose(memory);
    g_autoptr(GBytes) file = g_bytes_new_take(bytes, size);
    return image_decode(file, NULL);
}

static void a_raw_recording_keeps_every_frame(void **state)
{
    (void)state;
    g_autoptr(Image) image = record(TV_NTSC, 2, (const char *[]){"00", "12", "12", "13", NULL});
    assert_pixels(image, "0000120012001300");
}

static void a_recording_shows_both_halves_of_a_flicker(void **state)
{
    (void)state;
    g_autoptr(Image) image =
        record(TV_NTSC, 0, (const char *[]){"000", "155", "552", "155", "552", "333", "444", "155", NULL});
    assert_pixels(image, "115522115522444444444444");
    assert_int_equal(image->centiseconds[0], 7);
    assert_int_equal(image->centiseconds[1], 3);
}

static void a_recording_of_one_blank_frame_is_a_picture(void **state)
{
    (void)state;
    g_autoptr(Image) image = record(TV_PAL, 0, (const char *[]){"7", NULL});
    assert_pixels(image, "7777");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_drawn_over_what_the_last_left),
        cmocka_unit_test(interlaced_rows_and_frames_off_the_screen_find_their_place),
        cmocka_unit_test(a_huge_gif_is_refused_before_it_is_decoded),
        cmocka_unit_test(a_damaged_gif_gives_a_picture_or_a_reason),
        cmocka_unit_test(a_raw_recording_keeps_every_frame),
        cmocka_unit_test(a_recording_shows_both_halves_of_a_flicker),
        cmocka_unit_test(a_recording_of_one_blank_frame_is_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
