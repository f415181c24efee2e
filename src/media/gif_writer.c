#include "media/gif_writer.h"

#include "media/screenshot.h"

#include <gif_lib.h>
#include <string.h>

enum { COLOURS = 256, COLOUR_BITS = 8, LEAST_CENTISECONDS = 2, MOST_CENTISECONDS = 65535 };

typedef struct {
    unsigned left, top, right, bottom;
} Box;

struct GifWriter {
    GByteArray *bytes;
    GifFileType *gif;
    bool failed;
    unsigned rate_hz, raw_rows;
    View view;
    unsigned width;
    /* A frame is written when the next differs, since only then is its delay known. */
    uint8_t *arriving, *held, *written;
    bool holding, any_written, half_pair;
    unsigned frames, written_centiseconds;
};

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    g_byte_array_append(gif->UserData, bytes, (unsigned)count);
    return count;
}

GifWriter *gif_writer_new(Tv tv, unsigned raw_rows)
{
    GifWriter *writer = g_new0(GifWriter, 1);
    writer->bytes = g_byte_array_new();
    writer->rate_hz = tv == TV_PAL || raw_rows ? 50 : 60;
    writer->raw_rows = raw_rows;
    return writer;
}

void gif_writer_free(GifWriter *writer)
{
    if (writer->gif)
        EGifCloseFile(writer->gif, NULL);
    g_byte_array_unref(writer->bytes);
    g_free(writer->arriving);
    g_free(writer->held);
    g_free(writer->written);
    g_free(writer);
}

static size_t frame_size(const GifWriter *writer)
{
    return (size_t)writer->width * writer->view.rows;
}

static bool begin(GifWriter *writer, const Picture *picture)
{
    writer->view = screenshot_view(picture, writer->raw_rows);
    writer->view.rows = writer->raw_rows ? writer->raw_rows : writer->view.rows;
    writer->width = picture->width;
    writer->arriving = g_malloc0(frame_size(writer));
    writer->held = g_malloc0(frame_size(writer));
    writer->written = g_malloc0(frame_size(writer));
    GifColorType colours[COLOURS];
    for (unsigned i = 0; i < COLOURS; i++)
        colours[i] = (GifColorType){picture->palette[i][0], picture->palette[i][1], picture->palette[i][2]};
    ColorMapObject map = {.ColorCount = COLOURS, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    static const char LOOPING[] = "NETSCAPE2.0", FOR_EVER[] = {1, 0, 0};
    GifFileType *gif = writer->gif = EGifOpen(writer->bytes, append_bytes, NULL);
    if (!gif)
        return false;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)(writer->width * writer->view.zoom_x),
                             (int)(writer->view.rows * writer->view.zoom_y), COLOUR_BITS, 0, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof LOOPING - 1, LOOPING) &&
           EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) && EGifPutExtensionTrailer(gif);
}

static Box changed_box(const GifWriter *writer)
{
    if (!writer->any_written)
        return (Box){0, 0, writer->width, writer->view.rows};
    Box box = {writer->width, writer->view.rows, 0, 0};
    for (unsigned y = 0; y < writer->view.rows; y++)
        for (unsigned x = 0; x < writer->width; x++)
            if (writer->held[y * writer->width + x] != writer->written[y * writer->width + x])
                box = (Box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1), y + 1};
    return box.bottom ? box : (Box){0, 0, 1, 1};
}

static bool write_held(GifWriter *writer)
{
    unsigned now = (writer->frames * 100 + writer->rate_hz / 2) / writer->rate_hz;
    unsigned delay = CLAMP(now - writer->written_centiseconds, LEAST_CENTISECONDS, MOST_CENTISECONDS);
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, (int)delay, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    Box box = changed_box(writer);
    unsigned zoom_x = writer->view.zoom_x, zoom_y = writer->view.zoom_y, width = (box.right - box.left) * zoom_x;
    bool written = EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                                    extension) &&
                   EGifPutImageDesc(writer->gif, (int)(box.left * zoom_x), (int)(box.top * zoom_y), (int)width,
                                    (int)((box.bottom - box.top) * zoom_y), false, NULL);
    g_autofree GifPixelType *line = g_malloc(width);
    for (unsigned y = box.top; y < box.bottom; y++) {
        for (unsigned x = box.left; x < box.right; x++)
            memset(line + (x - box.left) * zoom_x, writer->held[y * writer->width + x], zoom_x);
        for (unsigned copy = 0; written && copy < zoom_y; copy++)
            written = EGifPutLine(writer->gif, line, (int)width);
    }
    memcpy(writer->written, writer->held, frame_size(writer));
    writer->any_written = true;
    writer->written_centiseconds = now;
    return written;
}

static void hold_arriving(GifWriter *writer, unsigned frames)
{
    bool repeats = !writer->raw_rows && memcmp(writer->arriving, writer->held, frame_size(writer)) == 0;
    if (writer->holding && !repeats)
        writer->failed = writer->failed || !write_held(writer);
    memcpy(writer->held, writer->arriving, frame_size(writer));
    writer->holding = true;
    writer->frames += frames;
}

/* The background is taken to be the commonest colour of the row in the two frames. */
static void overlay_row(uint8_t *earlier, const uint8_t *later, unsigned width)
{
    if (memcmp(earlier, later, width) == 0)
        return;
    unsigned counts[COLOURS] = {0};
    uint8_t background = later[0];
    for (unsigned x = 0; x < 2 * width; x++) {
        uint8_t colour = x < width ? later[x] : earlier[x - width];
        background = ++counts[colour] > counts[background] ? colour : background;
    }
    /* A row that shows none of it on one frame has changed as a whole. */
    bool flickers = memchr(earlier, background, width) && memchr(later, background, width);
    for (unsigned x = 0; x < width; x++)
        earlier[x] = flickers && later[x] == background ? earlier[x] : later[x];
}

void gif_writer_add(GifWriter *writer, const Picture *picture)
{
    if (!writer->arriving)
        writer->failed = !begin(writer, picture);
    g_autofree uint8_t *black = g_malloc0(writer->width);
    for (unsigned y = 0; y < writer->view.rows; y++) {
        unsigned from = writer->view.first_row + y;
        const uint8_t *row = from < picture->height ? picture->pixels + from * picture->width : black;
        if (writer->half_pair)
            overlay_row(writer->arriving + y * writer->width, row, writer->width);
        else
            memcpy(writer->arriving + y * writer->width, row, writer->width);
    }
    if (writer->raw_rows || writer->half_pair) {
        hold_arriving(writer, writer->raw_rows ? 1 : 2);
        writer->half_pair = false;
    } else {
        writer->half_pair =
            writer->holding || memcmp(writer->arriving, writer->arriving + 1, frame_size(writer) - 1) != 0;
    }
}

GBytes *gif_writer_finish(GifWriter *writer, GError **error)
{
    /* Half a pair would show half of a picture that flickers, so it counts only if there is nothing else. */
    if (!writer->holding)
        hold_arriving(writer, 1);
    if (writer->failed || !write_held(writer) || !EGifCloseFile(g_steal_pointer(&writer->gif), NULL)) {
        fail(error, "there is not enough memory for the GIF");
        return NULL;
    }
    return g_bytes_new(writer->bytes->data, writer->bytes->len);
}
