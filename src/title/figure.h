/* Tells a picture's figure from its ground. */
#pragma once

#include "title/spec.h"

typedef struct {
    const Image *image;
    bool exact;                        /* to be taken pixel for pixel */
    bool transparent;                  /* the ground is transparency, and not `ground` */
    Rgba ground;                       /* the border's colour */
    LitRule rule;                      /* never LIT_AUTO */
    unsigned left, top, width, height; /* the part to draw: all of an exact picture, and else without its margins */
} Figure;

/* Fails if the picture is blank. */
bool figure_find(Figure *figure, const TitleItem *item, GError **error);

enum { HALF_OPAQUE = 128 };

/* The largest difference in a channel. */
static inline int rgba_difference(Rgba one, Rgba other)
{
    int r = ABS(one.r - other.r), g = ABS(one.g - other.g), b = ABS(one.b - other.b);
    return MAX(r, MAX(g, b));
}

static inline int rgba_luma(Rgba colour)
{
    return (77 * colour.r + 150 * colour.g + 29 * colour.b) >> 8;
}
