#include "play/canvas.h"

#include "media/view.h"

#include <string.h>

void canvas_resize(Canvas *canvas, unsigned width, unsigned height)
{
    canvas->pixels = g_renew(Colour, canvas->pixels, (size_t)width * height);
    canvas->width = width;
    canvas->height = height;
}

/* Without interlace, a pixel is square at half the sampling rate of square-pixel video: 12 3/11 MHz or 14.75 MHz. */
double colour_clock_aspect(Tv tv)
{
    return tv == TV_PAL ? 14.75 / 2 / 3.546895 : 135.0 / 11 / 2 / 3.579545;
}

Colour ink_colour(const Picture *picture, uint16_t ink)
{
    uint8_t rgb[RGB];
    ink_rgb(picture->palette, ink, rgb);
    return (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

void canvas_show_picture(Canvas *canvas, const Picture *picture, Tv tv)
{
    /* The window stretches the rows itself, and more evenly. */
    Picture unstretched = *picture;
    unstretched.tall_pixels = false;
    View view = view_of(&unstretched, false);
    canvas_resize(canvas, view.width * view.zoom_x, view.rows * view.zoom_y);
    canvas->aspect = colour_clock_aspect(tv) * picture->width * picture->pixel_width / 2 / picture->visible_rows;
    g_autofree uint16_t *inks = g_new(uint16_t, view.width);
    Colour *pixel = canvas->pixels, colour = 0;
    unsigned last_ink = INKS;
    for (unsigned y = 0; y < view.rows; y++) {
        view_row(&view, &unstretched, y, inks);
        for (unsigned x = 0; x < view.width; x++) {
            colour = inks[x] == last_ink ? colour : ink_colour(picture, inks[x]);
            last_ink = inks[x];
            for (unsigned copy = 0; copy < view.zoom_x; copy++)
                *pixel++ = colour;
        }
        for (unsigned copy = 1; copy < view.zoom_y; copy++, pixel += canvas->width)
            memcpy(pixel, pixel - canvas->width, canvas->width * sizeof *pixel);
    }
}
