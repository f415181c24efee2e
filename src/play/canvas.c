#include "play/canvas.h"

#include "amiga/screen.h"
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

void canvas_paint_inks(Colour *pixels, const Picture *picture, const uint16_t *inks, unsigned count, unsigned zoom)
{
    uint8_t rgb[RGB];
    for (unsigned x = 0; x < count; x++) {
        if (!x || inks[x] != inks[x - 1])
            ink_rgb(picture->palette, inks[x], rgb);
        for (unsigned copy = 0; copy < zoom; copy++)
            *pixels++ = (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
}

/* An Amiga draws further to the left of its standard display window than to the right. A television that is set to
 * centre that window hides the difference. */
static unsigned hidden_pixels(const Picture *picture)
{
    enum { STANDARD_LEFT = 0x81, STANDARD_RIGHT = 0x1C1 };
    return picture->pixels ? 0 : (STANDARD_LEFT - SCREEN_FIRST_X) - (SCREEN_FIRST_X + SCREEN_WIDTH - STANDARD_RIGHT);
}

void canvas_show_picture(Canvas *canvas, const Picture *picture, Tv tv)
{
    /* The window stretches the rows itself, and more evenly. */
    Picture unstretched = *picture;
    unstretched.tall_pixels = false;
    View view = view_of(&unstretched, false);
    unsigned shown = picture->width - hidden_pixels(picture), shown_inks = view.width / picture->width * shown;
    canvas_resize(canvas, shown_inks * view.zoom_x, view.rows * view.zoom_y);
    canvas->aspect = colour_clock_aspect(tv) * shown * picture->pixel_width / 2 / picture->visible_rows;
    g_autofree uint16_t *inks = g_new(uint16_t, view.width);
    for (unsigned y = 0; y < view.rows; y++) {
        Colour *row = canvas->pixels + y * view.zoom_y * canvas->width;
        view_row(&view, &unstretched, y, inks);
        canvas_paint_inks(row, picture, inks + view.width - shown_inks, shown_inks, view.zoom_x);
        for (unsigned copy = 1; copy < view.zoom_y; copy++)
            memcpy(row + copy * canvas->width, row, canvas->width * sizeof *row);
    }
}
