#include "media/view.h"

#include <glib.h>
#include <string.h>

/* A television picture is doubled both ways, so that it is not a thumbnail. That is also the room that high resolution
 * and interlace need. */
enum { TV_ZOOM = 2, TALL_FROM = 6, TALL_TO = 7 };

View view_of(const Picture *picture, bool raw)
{
    if (!picture->pixels) {
        unsigned rows = raw ? picture->height : TV_ZOOM * picture->height;
        return (View){
            TV_ZOOM * picture->width, picture->tall_pixels && !raw ? rows * TALL_TO / TALL_FROM : rows, 1, 1, 0, raw};
    }
    if (raw)
        return (View){picture->width, MAX(picture->height, 1), 1, 1, 0, raw};
    return (View){picture->width, picture->visible_rows,      picture->pixel_width * TV_ZOOM,
                  TV_ZOOM,        picture->first_visible_row, raw};
}

static void field_row(const View *view, const Picture *picture, unsigned y, uint16_t *inks)
{
    unsigned half_line = y * TV_ZOOM * picture->height / view->rows, row = half_line / TV_ZOOM;
    bool other = !view->raw && picture->other_field.colours && half_line % TV_ZOOM != picture->is_lower_field;
    const Field *field = other ? &picture->other_field : &picture->field;
    const uint16_t *left = field->colours + row * picture->width;
    const uint16_t *right = field->split[row] ? field->right_halves + row * picture->width : left;
    for (size_t x = 0; x < picture->width; x++) {
        inks[2 * x] = left[x];
        inks[2 * x + 1] = right[x];
    }
}

void view_row(const View *view, const Picture *picture, unsigned y, uint16_t *inks)
{
    if (!picture->pixels) {
        field_row(view, picture, y, inks);
    } else if (view->first_row + y < picture->height) {
        const uint8_t *pixels = picture->pixels + (view->first_row + y) * picture->width;
        for (size_t x = 0; x < view->width; x++)
            inks[x] = pixels[x];
    } else {
        memset(inks, 0, view->width * sizeof *inks);
    }
}

void ink_rgb(const uint8_t (*palette)[RGB], uint16_t ink, uint8_t rgb[RGB])
{
    for (unsigned i = 0; i < RGB; i++)
        rgb[i] = (uint8_t)(palette ? palette[ink][i] : (ink >> 4 * (RGB - 1 - i) & 0xF) * 0x11);
}

Still *still_of(const Picture *picture)
{
    View view = view_of(picture, true);
    Still *still = g_malloc(sizeof *still + sizeof *still->inks * view.width * view.rows);
    *still = (Still){view.width, view.rows};
    for (unsigned y = 0; y < view.rows; y++)
        view_row(&view, picture, y, still->inks + y * view.width);
    return still;
}
