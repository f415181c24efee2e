/* What the console can draw: pixels that are lit or not, and one colour a row. */
#pragma once

#include "title/spec.h"

typedef struct {
    unsigned width, height, frame_count;
    uint8_t *lit;           /* a byte a pixel, frame after frame */
    uint8_t *colours;       /* a register value a row, frame after frame */
    unsigned *centiseconds; /* for each frame */
    bool one_colour;        /* its source had no other */
} Art;

/* Blank. */
Art *art_new(unsigned width, unsigned height, unsigned frame_count);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

static inline uint8_t *art_row(const Art *art, unsigned frame, unsigned y)
{
    return art->lit + ((size_t)frame * art->height + y) * art->width;
}

/* The eight pixels from `left`, which may lie outside, as a graphics byte a row. The bottom row is first, since the
 * kernels count down. */
void art_column(const Art *art, unsigned frame, int left, uint8_t *bytes);
