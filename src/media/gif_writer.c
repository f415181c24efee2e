#include "media/gif_writer.h"

#include "media/gif_colours.h"

#include <gif_lib.h>
#include <string.h>

enum { COLOUR_BITS = 8, LEAST_CENTISECONDS = 2, MOST_CENTISECONDS = 65535 };

typedef struct {
    unsigned left, top, right, bottom;
} Box;

struct GifWriter {
    Spool *spool;
    GifFileType *gif;
    bool failed;
    unsigned rate_hz, raw_rows;
    View view;
    bool indexed; /* or else each frame has its own colours */
    /* A frame is written when the next differs, since only then is its delay known. */
    uint16_t *arriving, *held, *written;
    bool holding, any_written, half_pair;
    unsigned frames, written_centiseconds;
};

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    spool_add(gif->UserData, bytes, (size_t)count);
    return count;
}

GifWriter *gif_writer_new(Spool *spool, Tv tv, unsigned raw_rows)
{
    GifWriter *writer = g_new0(GifWriter, 1);
    writer->spool = spool;
    writer->rate_hz = tv == TV_PAL || raw_rows ? 50 : 60;
    writer->raw_rows = raw_rows;
    return writer;
}

void gif_writer_free(GifWriter *writer)
{
    if (writer->gif)
        EGifCloseFile(writer->gif, NULL);
    g_free(writer->arriving);
    g_free(writer->held);
    g_free(writer->written);
    g_free(writer);
}

static size_t frame_size(const GifWriter *writer)
{
    return (size_t)writer->view.width * writer->view.rows * sizeof *writer->held;
}

static GifColorType gif_colour(const uint8_t (*palette)[RGB], uint16_t ink)
{
    uint8_t rgb[RGB];
    ink_rgb(palette, ink, rgb);
    return (GifColorType){rgb[0], rgb[1], rgb[2]};
}

static bool begin(GifWriter *writer, const Picture *picture)
{
    writer->indexed = picture->pixels;
    writer->view = view_of(picture, writer->raw_rows);
    writer->view.rows = writer->raw_rows && writer->indexed ? writer->raw_rows : writer->view.rows;
    writer->arriving = g_malloc0(frame_size(writer));
    writer->held = g_malloc0(frame_size(writer));
    writer->written = g_malloc0(frame_size(writer));
    GifColorType colours[GIF_COLOURS];
    for (unsigned i = 0; i < GIF_COLOURS; i++)
        colours[i] = gif_colour(picture->palette, (uint16_t)i);
    ColorMapObject map = {.ColorCount = GIF_COLOURS, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    static const char LOOPING[] = "NETSCAPE2.0", FOR_EVER[] = {1, 0, 0};
    GifFileType *gif = writer->gif = EGifOpen(writer->spool, append_bytes, NULL);
    if (!gif)
        return false;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)(writer->view.width * writer->view.zoom_x),
                             (int)(writer->view.rows * writer->view.zoom_y), COLOUR_BITS, 0,
                             writer->indexed ? &map : NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof LOOPING - 1, LOOPING) &&
           EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) && EGifPutExtensionTrailer(gif);
}

static Box changed_box(const GifWriter *writer)
{
    unsigned width = writer->view.width;
    if (!writer->any_written)
        return (Box){0, 0, width, writer->view.rows};
    Box box = {width, writer->view.rows, 0, 0};
    for (unsigned y = 0; y < writer->view.rows; y++) {
        const uint16_t *held = writer->held + y * width, *written = writer->written + y * width;
        if (memcmp(held, written, width * sizeof *held) == 0)
            continue;
        unsigned left = 0, right = width;
        while (held[left] == written[left])
            left++;
        while (held[right - 1] == written[right - 1])
            right--;
        box = (Box){MIN(box.left, left), MIN(box.top, y), MAX(box.right, right), y + 1};
    }
    return box.bottom ? box : (Box){0, 0, 1, 1};
}

/* Fills `map`, whose colours have room, for the held frame's pixels in the box. */
static void choose_colours(const GifWriter *writer, Box box, GifColours *colours, ColorMapObject *map)
{
    uint32_t uses[INKS] = {0};
    for (unsigned y = box.top; y < box.bottom; y++) {
        const uint16_t *row = writer->held + y * writer->view.width;
        for (unsigned first = box.left, x = first; first < box.right; first = x) {
            while (x < box.right && row[x] == row[first])
                x++;
            uses[row[first]] += x - first;
        }
    }
    gif_colours_choose(colours, uses);
    map->BitsPerPixel = GifBitSize((int)colours->count);
    map->ColorCount = 1 << map->BitsPerPixel;
    for (unsigned i = 0; i < colours->count; i++)
        map->Colors[i] = gif_colour(NULL, colours->inks[i]);
}

static bool write_box(const GifWriter *writer, Box box)
{
    GifColours colours;
    ColorMapObject map = {.Colors = (GifColorType[GIF_COLOURS]){{0}}};
    if (writer->indexed)
        for (unsigned i = 0; i < GIF_COLOURS; i++)
            colours.index_of[i] = (uint8_t)i;
    else
        choose_colours(writer, box, &colours, &map);
    unsigned zoom_x = writer->view.zoom_x, zoom_y = writer->view.zoom_y, width = (box.right - box.left) * zoom_x;
    bool written = EGifPutImageDesc(writer->gif, (int)(box.left * zoom_x), (int)(box.top * zoom_y), (int)width,
                                    (int)((box.bottom - box.top) * zoom_y), false, writer->indexed ? NULL : &map);
    g_autofree GifPixelType *line = g_malloc(width);
    for (unsigned y = box.top; y < box.bottom; y++) {
        const uint16_t *inks = writer->held + y * writer->view.width + box.left;
        for (unsigned copy = 0; copy < zoom_x; copy++)
            for (unsigned x = 0; x < box.right - box.left; x++)
                line[x * zoom_x + copy] = colours.index_of[inks[x]];
        for (unsigned copy = 0; written && copy < zoom_y; copy++)
            written = EGifPutLine(writer->gif, line, (int)width);
    }
    return written;
}

static unsigned centiseconds_so_far(const GifWriter *writer)
{
    return (writer->frames * 100 + writer->rate_hz / 2) / writer->rate_hz;
}

static bool write_held(GifWriter *writer)
{
    unsigned now = centiseconds_so_far(writer);
    unsigned delay = CLAMP(now - writer->written_centiseconds, LEAST_CENTISECONDS, MOST_CENTISECONDS);
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, (int)delay, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    bool written = EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                                    extension) &&
                   write_box(writer, changed_box(writer));
    memcpy(writer->written, writer->held, frame_size(writer));
    writer->any_written = true;
    writer->written_centiseconds = now;
    return written;
}

static void hold_arriving(GifWriter *writer, unsigned frames)
{
    bool repeats = !writer->raw_rows && memcmp(writer->arriving, writer->held, frame_size(writer)) == 0;
    bool had_its_time = centiseconds_so_far(writer) - writer->written_centiseconds >= LEAST_CENTISECONDS;
    if (writer->holding && !repeats && had_its_time)
        writer->failed = writer->failed || !write_held(writer);
    memcpy(writer->held, writer->arriving, frame_size(writer));
    writer->holding = true;
    writer->frames += frames;
}

static bool row_has(const uint16_t *row, unsigned width, uint16_t ink)
{
    for (unsigned x = 0; x < width; x++)
        if (row[x] == ink)
            return true;
    return false;
}

/* The background is taken to be the commonest colour of the row in the two frames. */
static void overlay_row(uint16_t *earlier, const uint16_t *later, unsigned width)
{
    if (memcmp(earlier, later, width * sizeof *later) == 0)
        return;
    unsigned counts[GIF_COLOURS] = {0};
    uint16_t background = later[0];
    for (unsigned x = 0; x < 2 * width; x++) {
        uint16_t colour = x < width ? later[x] : earlier[x - width];
        background = ++counts[colour] > counts[background] ? colour : background;
    }
    /* A row that shows none of it on one frame has changed as a whole. */
    bool flickers = row_has(earlier, width, background) && row_has(later, width, background);
    for (unsigned x = 0; x < width; x++)
        earlier[x] = flickers && later[x] == background ? earlier[x] : later[x];
}

void gif_writer_add(GifWriter *writer, const Picture *picture)
{
    if (!writer->arriving)
        writer->failed = !begin(writer, picture);
    unsigned width = writer->view.width;
    g_autofree uint16_t *later = g_new(uint16_t, width);
    for (unsigned y = 0; y < writer->view.rows; y++) {
        view_row(&writer->view, picture, y, writer->half_pair ? later : writer->arriving + y * width);
        if (writer->half_pair)
            overlay_row(writer->arriving + y * width, later, width);
    }
    if (writer->raw_rows || !writer->indexed || writer->half_pair) {
        hold_arriving(writer, writer->half_pair ? 2 : 1);
        writer->half_pair = false;
    } else {
        writer->half_pair =
            writer->holding || memcmp(writer->arriving, writer->arriving + 1, frame_size(writer) - sizeof *later) != 0;
    }
}

bool gif_writer_is_full(const GifWriter *writer)
{
    return spool_size(writer->spool) > MAX_GIF_BYTES || spool_has_failed(writer->spool);
}

bool gif_writer_finish(GifWriter *writer, GError **error)
{
    if (spool_size(writer->spool) > MAX_GIF_BYTES)
        return fail(error, "the GIF passes the limit of %d MiB after %u frames", MAX_GIF_BYTES >> 20, writer->frames);
    /* Half a pair would show half of a picture that flickers, so it counts only if there is nothing else. */
    if (!writer->holding)
        hold_arriving(writer, 1);
    return (!writer->failed && write_held(writer) && EGifCloseFile(g_steal_pointer(&writer->gif), NULL)) ||
           fail(error, "there is not enough memory for the GIF");
}
