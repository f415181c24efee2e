/* Chooses a colour for each row of a picture. */
#pragma once

#include "title/art.h"
#include "title/figure.h"

/* The part of the picture behind one pixel of the art. */
typedef struct {
    float ink; /* 0 to 1 */
    Rgba colour;
} Cell;

/* Sets the art's `colours` and `one_colour`, from the cells behind its lit pixels. */
void tint_art(Art *art, const Cell *cells, const Figure *figure, const TitleSpec *spec);
