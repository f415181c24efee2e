/* A picture file, decoded. */
#pragma once

#include "base/failure.h"

#include <stdint.h>

enum {
    MAX_PICTURE_FILE_BYTES = 256 << 20,
    MAX_PICTURE_PIXELS = 100000000, /* of all frames together */
    MAX_PICTURE_FRAMES = 2000,
};

/* sRGB, with alpha not multiplied in. */
typedef struct {
    uint8_t r, g, b, a;
} Rgba;

typedef struct {
    unsigned width, height, frame_count;
    Rgba *pixels;           /* each frame whole, one after the other */
    unsigned *centiseconds; /* for which each frame is shown */
} Image;

/* Reads a PNG or a GIF; the content decides which. */
Image *image_load(const char *path, GError **error);
Image *image_decode(GBytes *file, GError **error);
/* Transparent. Fails if it would be over the limits. */
Image *image_new(unsigned width, unsigned height, unsigned frame_count, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

static inline Rgba *image_row(const Image *image, unsigned frame, unsigned y)
{
    return image->pixels + ((size_t)frame * image->height + y) * image->width;
}
