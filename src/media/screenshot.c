#include "media/screenshot.h"

#include "media/view.h"

#include <png.h>

GBytes *screenshot_png(const Picture *picture, bool raw, GError **error)
{
    View view = view_of(picture, raw);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .format = PNG_FORMAT_RGB,
        .width = view.width * view.zoom_x,
        .height = view.rows * view.zoom_y,
    };
    g_autofree uint8_t *rgb = g_malloc(PNG_IMAGE_SIZE(image));
    g_autofree uint16_t *inks = g_new(uint16_t, view.width);
    for (unsigned y = 0; y < image.height; y++) {
        view_row(&view, picture, y / view.zoom_y, inks);
        for (unsigned x = 0; x < image.width; x++)
            ink_rgb(picture->palette, inks[x / view.zoom_x], rgb + (y * image.width + x) * RGB);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *bytes = g_malloc(size);
    if (png_image_write_to_memory(&image, bytes, &size, false, rgb, 0, NULL))
        return g_bytes_new_take(g_steal_pointer(&bytes), size);
    fail(error, "cannot make the PNG: %s", image.message);
    return NULL;
}
