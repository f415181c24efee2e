/* DGifSlurp would decode every frame before we could refuse a file, so the records are walked here: once to measure
 * the animation, and once to draw it. */
#include "media/gif_reader.h"

#include <gif_lib.h>
#include <string.h>

/* Browsers show a frame that asks for less than the least for the default. */
enum { LEAST_CENTISECONDS = 2, DEFAULT_CENTISECONDS = 10 };

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

typedef struct {
    const uint8_t *next, *end;
    GifFileType *gif;
    GraphicsControlBlock control;
    unsigned width, height, frames;
    Image *image; /* NULL while measuring */
} Reader;

static int read_bytes(GifFileType *gif, GifByteType *buffer, int wanted)
{
    Reader *reader = gif->UserData;
    size_t count = MIN((size_t)wanted, (size_t)(reader->end - reader->next));
    memcpy(buffer, reader->next, count);
    reader->next += count;
    return (int)count;
}

static bool read_extension(Reader *reader)
{
    int code = 0;
    GifByteType *block = NULL;
    bool read = DGifGetExtension(reader->gif, &code, &block);
    if (read && block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &reader->control);
    while (read && block)
        read = DGifGetExtensionNext(reader->gif, &block);
    return read;
}

static bool measure_frame(Reader *reader)
{
    const GifImageDesc *area = &reader->gif->Image;
    reader->width = MAX(reader->width, (unsigned)(area->Left + area->Width));
    reader->height = MAX(reader->height, (unsigned)(area->Top + area->Height));
    int code_size = 0;
    GifByteType *block = NULL;
    bool read = DGifGetCode(reader->gif, &code_size, &block);
    while (read && block)
        read = DGifGetCodeNext(reader->gif, &block);
    return read;
}

static bool draw_row(Reader *reader, GifPixelType *indices, int y)
{
    const GifImageDesc *area = &reader->gif->Image;
    const ColorMapObject *map = area->ColorMap ? area->ColorMap : reader->gif->SColorMap;
    if (!map)
        reader->gif->Error = D_GIF_ERR_NO_COLOR_MAP;
    if (!map || !DGifGetLine(reader->gif, indices, area->Width))
        return false;
    Rgba *row = image_row(reader->image, reader->frames, (unsigned)(area->Top + y)) + area->Left;
    for (int x = 0; x < area->Width; x++) {
        GifColorType colour = indices[x] < map->ColorCount ? map->Colors[indices[x]] : (GifColorType){0};
        if (indices[x] != reader->control.TransparentColor)
            row[x] = (Rgba){colour.Red, colour.Green, colour.Blue, UINT8_MAX};
    }
    return true;
}

static bool draw_rows(Reader *reader)
{
    static const struct {
        int first, step;
    } PASSES[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *area = &reader->gif->Image;
    g_autofree GifPixelType *indices = g_malloc((size_t)area->Width + 1);
    for (size_t pass = area->Interlace; pass < (area->Interlace ? G_N_ELEMENTS(PASSES) : 1); pass++)
        for (int y = PASSES[pass].first; y < area->Height; y += PASSES[pass].step)
            if (!draw_row(reader, indices, y))
                return false;
    return true;
}

/* Also prepares the next frame with what this one leaves behind. */
static bool draw_frame(Reader *reader)
{
    Image *image = reader->image;
    unsigned frame = reader->frames;
    int delay = reader->control.DelayTime, disposal = reader->control.DisposalMode;
    image->centiseconds[frame] = delay < LEAST_CENTISECONDS ? DEFAULT_CENTISECONDS : (unsigned)delay;
    if (frame + 1 == image->frame_count)
        return draw_rows(reader);
    size_t frame_bytes = sizeof(Rgba) * image->width * image->height;
    if (disposal == DISPOSE_PREVIOUS)
        memcpy(image_row(image, frame + 1, 0), image_row(image, frame, 0), frame_bytes);
    if (!draw_rows(reader))
        return false;
    if (disposal != DISPOSE_PREVIOUS)
        memcpy(image_row(image, frame + 1, 0), image_row(image, frame, 0), frame_bytes);
    const GifImageDesc *area = &reader->gif->Image;
    for (int y = 0; disposal == DISPOSE_BACKGROUND && y < area->Height; y++)
        memset(image_row(image, frame + 1, (unsigned)(area->Top + y)) + area->Left, 0,
               sizeof(Rgba) * (size_t)area->Width);
    return true;
}

static bool read_records(Reader *reader)
{
    reader->width = (unsigned)reader->gif->SWidth;
    reader->height = (unsigned)reader->gif->SHeight;
    /* Some writers leave out the trailer. */
    while (reader->next < reader->end && !(reader->image && reader->frames == reader->image->frame_count)) {
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        if (!DGifGetRecordType(reader->gif, &type) || (type == EXTENSION_RECORD_TYPE && !read_extension(reader)))
            return false;
        if (type == TERMINATE_RECORD_TYPE)
            break;
        if (type != IMAGE_DESC_RECORD_TYPE)
            continue;
        if (!DGifGetImageDesc(reader->gif) || !(reader->image ? draw_frame(reader) : measure_frame(reader)))
            return false;
        /* giflib keeps each frame's description, with its colours, until the file is closed. */
        GifFreeSavedImages(reader->gif);
        reader->gif->ImageCount = 0;
        reader->control = NO_CONTROL;
        reader->frames++;
    }
    return true;
}

static bool walk(Reader *reader, GError **error)
{
    int code = 0;
    reader->control = NO_CONTROL;
    reader->gif = DGifOpen(reader, read_bytes, &code);
    bool read = reader->gif && read_records(reader);
    if (reader->gif) {
        code = reader->gif->Error;
        DGifCloseFile(reader->gif, NULL);
    }
    const char *reason = GifErrorString(code);
    return read || fail(error, "the GIF is damaged (%s)", reason ? reason : "bad frame");
}

Image *gif_decode(const uint8_t *bytes, size_t size, GError **error)
{
    Reader measure = {.next = bytes, .end = bytes + size};
    if (!walk(&measure, error))
        return NULL;
    g_autoptr(Image) image = image_new(measure.width, measure.height, measure.frames, error);
    Reader draw = {.next = bytes, .end = bytes + size, .image = image};
    return image && walk(&draw, error) ? g_steal_pointer(&image) : NULL;
}
