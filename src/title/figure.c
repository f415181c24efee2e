#include "title/figure.h"

#include <string.h>

/* A picture that has been through a camera or JPEG has a ground that is one colour only to within this. */
enum { NOISE = 24, PLAIN_BORDER_PERCENT = 60, FILLED_PERCENT = 90, MOST_BORDER_SAMPLES = 1024 };

static bool has_transparency(const Image *image)
{
    size_t count = (size_t)image->width * image->height * image->frame_count;
    uint8_t common_bits = UINT8_MAX;
    for (size_t i = 0; i < count; i++)
        common_bits &= image->pixels[i].a;
    return common_bits < HALF_OPAQUE;
}

/* Spread evenly over the edges of some frames. */
static GArray *sample_border(const Image *image)
{
    GArray *samples = g_array_new(false, false, sizeof(Rgba));
    size_t around = 2 * ((size_t)image->width + image->height), total = around * image->frame_count;
    for (size_t i = 0; i < total; i += (total / MOST_BORDER_SAMPLES) | 1) {
        unsigned along = (unsigned)(i % around / 2), far = i % 2;
        unsigned x = along < image->width ? along : far * (image->width - 1);
        unsigned y = along < image->width ? far * (image->height - 1) : along - image->width;
        g_array_append_val(samples, image_row(image, (unsigned)(i / around), y)[x]);
    }
    return samples;
}

static unsigned count_like(const GArray *samples, Rgba colour, int tolerance)
{
    unsigned count = 0;
    for (unsigned i = 0; i < samples->len; i++)
        count += rgba_difference(g_array_index(samples, Rgba, i), colour) <= tolerance;
    return count;
}

/* Returns whether the border is plain enough to be a ground. */
static bool find_ground(Figure *figure)
{
    g_autoptr(GArray) samples = sample_border(figure->image);
    Rgba black = {0, 0, 0, UINT8_MAX};
    unsigned most = 0;
    for (unsigned i = 0; i < samples->len; i++) {
        unsigned count = count_like(samples, g_array_index(samples, Rgba, i), 0);
        figure->ground = count > most ? g_array_index(samples, Rgba, i) : figure->ground;
        most = MAX(most, count);
    }
    /* Where a figure runs off the edges, black is the likelier ground, and it leaves the picture looking as it did. */
    if (figure->exact && 3 * count_like(samples, black, 0) >= samples->len)
        figure->ground = black;
    return 100 * count_like(samples, figure->ground, NOISE) >= PLAIN_BORDER_PERCENT * samples->len;
}

static bool is_figure(const Figure *figure, Rgba pixel, int tolerance)
{
    return figure->transparent ? pixel.a >= HALF_OPAQUE : rgba_difference(pixel, figure->ground) > tolerance;
}

/* Shrinks to the box around the figure in all frames. Only the margins are read. False if there is no figure. */
static bool trim(Figure *figure, int tolerance)
{
    const Image *image = figure->image;
    unsigned left = image->width, right = 0, top = image->height, bottom = 0;
    for (unsigned frame = 0; frame < image->frame_count; frame++)
        for (unsigned y = 0; y < image->height; y++) {
            const Rgba *row = image_row(image, frame, y);
            unsigned first = 0, end = image->width;
            while (first < end && !is_figure(figure, row[first], tolerance))
                first++;
            if (first == end)
                continue;
            while (end > right && !is_figure(figure, row[end - 1], tolerance))
                end--;
            left = MIN(left, first);
            right = end;
            top = MIN(top, y);
            bottom = MAX(bottom, y + 1);
        }
    if (bottom && !figure->exact) {
        figure->left = left;
        figure->top = top;
        figure->width = right - left;
        figure->height = bottom - top;
    }
    return bottom;
}

/* A framed photograph or an icon with round corners: its shape alone would be a slab. */
static bool is_filled_with_detail(const Figure *figure)
{
    enum { GRID = 64, DETAIL = 96 };
    unsigned filled = 0;
    int darkest = UINT8_MAX, lightest = 0;
    for (unsigned i = 0; i < GRID * GRID; i++) {
        size_t x = (size_t)(2 * (i % GRID) + 1) * figure->width / GRID / 2;
        size_t y = (size_t)(2 * (i / GRID) + 1) * figure->height / GRID / 2;
        Rgba pixel = image_row(figure->image, 0, figure->top + (unsigned)y)[figure->left + x];
        if (is_figure(figure, pixel, NOISE)) {
            filled++;
            darkest = MIN(darkest, rgba_luma(pixel));
            lightest = MAX(lightest, rgba_luma(pixel));
        }
    }
    return 100 * filled >= FILLED_PERCENT * GRID * GRID && lightest - darkest >= DETAIL;
}

bool figure_find(Figure *figure, const TitleItem *item, GError **error)
{
    const Image *image = item->image;
    *figure = (Figure){
        .image = image,
        .exact = image->width <= item->width && (!item->height || image->height <= item->height),
        .transparent = has_transparency(image),
        .rule = item->lit,
        .width = image->width,
        .height = image->height,
    };
    bool plain = figure->transparent || find_ground(figure) || figure->exact;
    if (plain && !trim(figure, figure->exact ? 0 : NOISE) && !trim(figure, 0))
        return fail(error, "it is blank: all of it is %s", figure->transparent ? "transparent" : "one colour");
    if (figure->rule == LIT_AUTO)
        figure->rule = plain && (figure->exact || !is_filled_with_detail(figure)) ? LIT_SHAPE : LIT_LIGHT;
    return true;
}
