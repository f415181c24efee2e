#include "media/screenshot.h"

#include "base/file.h"

#include <png.h>
#include <string.h>

/* A television picture is also doubled both ways, so that it is not a thumbnail. */
enum { TV_ZOOM = 2, RGB = 3 };

View screenshot_view(const Picture *picture, bool raw)
{
    if (raw)
        return (View){0, MAX(picture->height, 1), 1, 1};
    return (View){picture->first_visible_row, picture->visible_rows, picture->pixel_width * TV_ZOOM, TV_ZOOM};
}

bool screenshot_save(const char *path, const Picture *picture, bool raw, GError **error)
{
    View view = screenshot_view(picture, raw);
    unsigned zoom_x = view.zoom_x, zoom_y = view.zoom_y, first_row = view.first_row;
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .format = PNG_FORMAT_RGB,
        .width = picture->width * zoom_x,
        .height = view.rows * zoom_y,
    };
    g_autofree uint8_t *rgb = g_malloc0(PNG_IMAGE_SIZE(image));
    for (unsigned y = 0; y < image.height && first_row + y / zoom_y < picture->height; y++) {
        const uint8_t *row = picture->pixels + (first_row + y / zoom_y) * picture->width;
        for (unsigned x = 0; x < image.width; x++)
            memcpy(rgb + (y * image.width + x) * RGB, picture->palette[row[x / zoom_x]], RGB);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, false, rgb, 0, NULL))
        return fail(error, "%s: %s", path, image.message);
    return file_replace(path, bytes, size, error);
}
