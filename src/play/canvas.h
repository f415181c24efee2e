/* Pixels for the window, and the shape that they have on a television. */
#pragma once

#include "machine/machine.h"

typedef uint32_t Colour; /* $RRGGBB */

/* All zeros is an empty one. */
typedef struct {
    Colour *pixels;
    unsigned width, height;
    double aspect; /* of the whole: its width over its height */
} Canvas;

/* What it holds is then undefined. */
void canvas_resize(Canvas *canvas, unsigned width, unsigned height);
void canvas_show_picture(Canvas *canvas, const Picture *picture, Tv tv);

/* The width of a colour clock on the screen, in scanlines. It is a 2600's pixel, and two of an Amiga's. */
double colour_clock_aspect(Tv tv);
/* Writes each of the picture's inks `zoom` times. */
void canvas_paint_inks(Colour *pixels, const Picture *picture, const uint16_t *inks, unsigned count, unsigned zoom);
