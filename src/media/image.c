#include "media/image.h"

#include "base/file.h"
#include "media/gif_reader.h"

#include <png.h>
#include <string.h>

Image *image_new(unsigned width, unsigned height, unsigned frame_count, GError **error)
{
    double pixels = (double)width * height * frame_count;
    if (pixels == 0)
        fail(error, "the picture has no pixels");
    else if (frame_count > MAX_PICTURE_FRAMES)
        fail(error, "it has %u frames, and the limit is %d", frame_count, MAX_PICTURE_FRAMES);
    else if (pixels > MAX_PICTURE_PIXELS)
        fail(error, "it is too large: %ux%u%s is %.0f million pixels, and the limit is %d million", width, height,
             frame_count > 1 ? " in all its frames" : "", pixels / 1e6, MAX_PICTURE_PIXELS / 1000000);
    else {
        Image image = {width, height, frame_count, g_new0(Rgba, (size_t)pixels), g_new0(unsigned, frame_count)};
        return g_memdup2(&image, sizeof image);
    }
    return NULL;
}

void image_free(Image *image)
{
    g_free(image->pixels);
    g_free(image->centiseconds);
    g_free(image);
}

static Image *png_decode(const void *bytes, size_t size, GError **error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, bytes, size)) {
        g_autoptr(Image) image = image_new(png.width, png.height, 1, error);
        if (!image) {
            png_image_free(&png);
            return NULL;
        }
        png.format = PNG_FORMAT_RGBA;
        /* libpng would take 16 bits to mean linear light, which paint programs do not write. */
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        if (png_image_finish_read(&png, NULL, image->pixels, 0, NULL))
            return g_steal_pointer(&image);
    }
    fail(error, "the PNG is damaged (%s)", png.message);
    return NULL;
}

Image *image_decode(GBytes *file, GError **error)
{
    enum { MAGIC_BYTES = 4 };
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size >= MAGIC_BYTES && memcmp(bytes, "\x89PNG", MAGIC_BYTES) == 0)
        return png_decode(bytes, size, error);
    if (size >= MAGIC_BYTES && memcmp(bytes, "GIF8", MAGIC_BYTES) == 0)
        return gif_decode(bytes, size, error);
    fail(error, "not a PNG or GIF picture; save it as one of those");
    return NULL;
}

Image *image_load(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, MAX_PICTURE_FILE_BYTES, error);
    if (!file)
        return NULL;
    Image *image = image_decode(file, error);
    if (!image)
        g_prefix_error(error, "%s: ", path);
    return image;
}
