#include "title/convert.h"

#include "title/tint.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SAMPLES = 12,  /* each way in a cell, which makes the work independent of the picture's size */
    FULL_INK = 96,      /* a pixel this far from the ground is wholly figure, so that dark colours count too */
    LEAST_TONES = 64,   /* a figure with no colour further than this from black is dithered by its shape */
    OTHER_COLOUR = 100, /* neighbours that differ by this are two colours, and not shades of one */
    NEIGHBOURS = 4,
};
static const float SOLID_INK = 0.95F;

typedef struct {
    const Figure *figure;
    const TitleItem *item;
    Art *art;
    Cell *cells;
    size_t cell_count;
    int contrast; /* the furthest that the figure gets from its ground */
} Conversion;

/* Lines for each pixel of width. A picture that is narrow enough already is taken to have the console's pixels. */
static double proportion(const Figure *figure, const TitleItem *item, Tv tv)
{
    double pixel_aspect = figure->image->width <= item->width ? 1 : tv == TV_PAL ? 2 : 12.0 / 7;
    return pixel_aspect * figure->height / figure->width;
}

unsigned convert_height(const Figure *figure, const TitleItem *item, Tv tv)
{
    if (figure->exact)
        return figure->height;
    double lines = round(item->width * proportion(figure, item, tv));
    return (unsigned)CLAMP(lines, 1, item->height ? item->height : title_screen_lines(tv));
}

/* Under a transparent figure is the screen, which is most often black. */
static int distance_from_ground(const Figure *figure, Rgba pixel)
{
    return rgba_difference(pixel, figure->transparent ? (Rgba){0} : figure->ground);
}

static int find_contrast(const Figure *figure)
{
    enum { GRID = 256 };
    int contrast = 1;
    for (unsigned frame = 0; frame < figure->image->frame_count; frame += figure->image->frame_count / 8 + 1)
        for (unsigned y = 0; y < figure->height; y += figure->height / GRID + 1)
            for (unsigned x = 0; x < figure->width; x += figure->width / GRID + 1) {
                Rgba pixel = image_row(figure->image, frame, figure->top + y)[figure->left + x];
                if (pixel.a >= HALF_OPAQUE)
                    contrast = MAX(contrast, distance_from_ground(figure, pixel));
            }
    return contrast;
}

/* 0 to 255. */
static int ink_of(const Conversion *conversion, Rgba pixel)
{
    const Figure *figure = conversion->figure;
    if (figure->rule != LIT_SHAPE)
        return (figure->rule == LIT_LIGHT ? rgba_luma(pixel) : UINT8_MAX - rgba_luma(pixel)) * pixel.a / UINT8_MAX;
    int distance = distance_from_ground(figure, pixel);
    if (figure->exact)
        return (figure->transparent ? pixel.a >= HALF_OPAQUE : distance > 0) ? UINT8_MAX : 0;
    bool tones = conversion->item->dither && (!figure->transparent || conversion->contrast >= LEAST_TONES);
    if (figure->transparent && !tones)
        return pixel.a;
    int full = tones ? conversion->contrast : MIN(conversion->contrast, FULL_INK);
    return MIN(distance, full) * pixel.a / full;
}

/* The cell takes the colour of its inkiest part, since edges are mixed with the ground. */
static Cell sample_cell(const Conversion *conversion, unsigned frame, unsigned cell_x, unsigned cell_y)
{
    const Figure *figure = conversion->figure;
    const Art *art = conversion->art;
    size_t most = (size_t)MAX(3, MOST_SAMPLES - (int)art->frame_count / 8);
    size_t across = figure->exact ? 1 : MIN(most, figure->width / art->width + 2);
    size_t down = figure->exact ? 1 : MIN(most, figure->height / art->height + 2);
    size_t columns[MOST_SAMPLES];
    for (size_t i = 0; i < across; i++)
        columns[i] = figure->left + (2 * (cell_x * across + i) + 1) * figure->width / (2 * across * art->width);
    double inks = 0, weights = 0, r = 0, g = 0, b = 0;
    for (size_t j = 0; j < down; j++) {
        size_t y = figure->top + (2 * (cell_y * down + j) + 1) * figure->height / (2 * down * art->height);
        const Rgba *row = image_row(figure->image, frame, (unsigned)y);
        for (size_t i = 0; i < across; i++) {
            Rgba pixel = row[columns[i]];
            int ink = ink_of(conversion, pixel);
            bool mixed = figure->rule == LIT_SHAPE && !figure->transparent;
            double strength = mixed ? distance_from_ground(figure, pixel) : ink;
            double weight = strength * strength * strength * strength + 1;
            inks += ink;
            weights += weight;
            r += weight * pixel.r;
            g += weight * pixel.g;
            b += weight * pixel.b;
        }
    }
    return (Cell){(float)(inks / (double)(across * down * UINT8_MAX)),
                  {(uint8_t)(r / weights + 0.5), (uint8_t)(g / weights + 0.5), (uint8_t)(b / weights + 0.5), 0}};
}

/* The level halfway between the means of the cells above it and below it. That is near a half for a solid shape, and
 * low enough to keep a drawing made of thin lines. */
static float dividing_level(const Conversion *conversion)
{
    enum { ROUNDS = 8 };
    double level = 0;
    for (size_t i = 0; i < conversion->cell_count; i++)
        level += conversion->cells[i].ink / (double)conversion->cell_count;
    for (int round = 0; round < ROUNDS; round++) {
        double sums[2] = {0}, counts[2] = {0};
        for (size_t i = 0; i < conversion->cell_count; i++) {
            bool above = conversion->cells[i].ink > level;
            sums[above] += conversion->cells[i].ink;
            counts[above]++;
        }
        if (counts[0] == 0 || counts[1] == 0)
            return 0.5F;
        level = (sums[0] / counts[0] + sums[1] / counts[1]) / 2;
    }
    return (float)level;
}

/* Floyd and Steinberg's, turning at each row's end. */
static void diffuse(Conversion *conversion, float bias)
{
    Art *art = conversion->art;
    float errors[2][MAX_TITLE_WIDTH + 2] = {{0}};
    for (unsigned y = 0; y < art->height; y++) {
        float *here = errors[y % 2] + 1, *below = errors[!(y % 2)] + 1;
        memset(below - 1, 0, sizeof errors[0]);
        int step = y % 2 ? -1 : 1;
        for (int x = y % 2 ? (int)art->width - 1 : 0; x >= 0 && x < (int)art->width; x += step) {
            float ink = conversion->cells[y * art->width + (unsigned)x].ink, value = powf(ink, bias) + here[x];
            bool lit = ink > 0.03F && value >= 0.5F;
            float error = CLAMP(value - (float)lit, -0.5F, 0.5F) / 16;
            art_row(art, 0, y)[x] = lit;
            here[x + step] += 7 * error;
            below[x - step] += 3 * error;
            below[x] += 5 * error;
            below[x + step] += error;
        }
    }
}

static void light_cells(Conversion *conversion)
{
    static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const TitleItem *item = conversion->item;
    Art *art = conversion->art;
    /* A dither would otherwise light half the pixels of a mid grey, which gives out a fifth of white's light. */
    float automatic = item->dither ? 0.6F : dividing_level(conversion);
    float level = item->threshold ? (float)item->threshold / 100 : automatic;
    float bias = logf(0.5F) / logf(level);
    if (item->dither && art->frame_count == 1) {
        diffuse(conversion, bias);
        return;
    }
    /* Diffused dots would crawl from one frame of an animation to the next, where a fixed pattern stays put. */
    for (size_t row = 0, i = 0; row < (size_t)art->frame_count * art->height; row++)
        for (unsigned x = 0; x < art->width; x++, i++) {
            float ink = conversion->cells[i].ink, dot = ((float)BAYER[row % art->height % 4][x % 4] + 0.5F) / 16;
            art->lit[i] = item->dither ? powf(ink, bias) > dot : ink >= level;
        }
}

/* A smoothed edge is a mixture with the ground, so it takes the colour of its purest neighbour. */
static Rgba unmixed(const Figure *figure, const Cell *cell, const Cell *const around[NEIGHBOURS])
{
    Rgba purest = cell->colour;
    bool at_edge = false;
    for (unsigned i = 0; i < NEIGHBOURS; i++) {
        at_edge = at_edge || around[i]->ink < SOLID_INK;
        if (distance_from_ground(figure, around[i]->colour) > distance_from_ground(figure, purest))
            purest = around[i]->colour;
    }
    return at_edge ? purest : cell->colour;
}

static void unmix_edges(Conversion *conversion)
{
    unsigned width = conversion->art->width, height = conversion->art->height;
    g_autofree Cell *before = g_memdup2(conversion->cells, conversion->cell_count * sizeof(Cell));
    const Cell *cell = before;
    for (unsigned frame = 0; frame < conversion->art->frame_count; frame++)
        for (unsigned y = 0; y < height; y++)
            for (unsigned x = 0; x < width; x++, cell++) {
                const Cell *around[] = {cell - (x > 0), cell + (x + 1 < width), cell - (y > 0 ? width : 0),
                                        cell + (y + 1 < height ? width : 0)};
                conversion->cells[cell - before].colour = unmixed(conversion->figure, cell, around);
            }
}

/* Dots show few tones, so a dull photograph needs all of them. */
static void stretch_tones(Conversion *conversion)
{
    float least = 1, most = 0;
    for (size_t i = 0; i < conversion->cell_count; i++) {
        least = MIN(least, conversion->cells[i].ink);
        most = MAX(most, conversion->cells[i].ink);
    }
    for (size_t i = 0; most > least && i < conversion->cell_count; i++)
        conversion->cells[i].ink = (conversion->cells[i].ink - least) / (most - least);
}

/* The dots already make a dark part dark, so their colour need not. */
static void brighten(Conversion *conversion)
{
    for (Cell *cell = conversion->cells; cell < conversion->cells + conversion->cell_count; cell++) {
        Rgba was = cell->colour;
        int peak = MAX(rgba_difference(was, (Rgba){0}), UINT8_MAX / 2);
        cell->colour = (Rgba){(uint8_t)(was.r * UINT8_MAX / peak), (uint8_t)(was.g * UINT8_MAX / peak),
                              (uint8_t)(was.b * UINT8_MAX / peak), 0};
    }
}

/* A row has one colour, so colours that meet side by side would run together. A dark pixel keeps them apart. */
static void part_colours(Conversion *conversion)
{
    Art *art = conversion->art;
    for (size_t row = 0; row < (size_t)art->frame_count * art->height; row++) {
        const Cell *cells = conversion->cells + row * art->width;
        int edges[MAX_TITLE_WIDTH + 1] = {0};
        for (unsigned x = 1; x + 1 < art->width; x++)
            if (MIN(cells[x - 1].ink, cells[x + 1].ink) >= SOLID_INK)
                edges[x] = rgba_difference(cells[x - 1].colour, cells[x + 1].colour);
        for (unsigned x = 1; x + 1 < art->width; x++)
            if (edges[x] >= OTHER_COLOUR && edges[x] > edges[x - 1] && edges[x] >= edges[x + 1])
                art->lit[row * art->width + x] = false;
    }
}

static Art *sized_art(const Figure *figure, const TitleItem *item, Tv tv, unsigned most_lines)
{
    unsigned height = convert_height(figure, item, tv), width = figure->width;
    if (!figure->exact) {
        height = MIN(height, most_lines);
        double fitting = ceil((height + 0.5) / proportion(figure, item, tv) - 0.5);
        width = (unsigned)CLAMP(fitting, 1, item->width);
    }
    Art *art = art_new(width, height, (figure->image->frame_count + item->every - 1) / item->every);
    for (unsigned frame = 0; frame < figure->image->frame_count; frame++)
        art->centiseconds[frame / item->every] += figure->image->centiseconds[frame];
    return art;
}

Art *convert_picture(const Figure *figure, const TitleItem *item, const TitleSpec *spec, unsigned most_lines,
                     GError **error)
{
    g_autoptr(Art) art = sized_art(figure, item, spec->tv, most_lines);
    if (art->frame_count > MAX_TITLE_STEPS) {
        fail(error, "it has %u frames, and a title holds %d at most; --every %u keeps few enough", art->frame_count,
             MAX_TITLE_STEPS, (figure->image->frame_count + MAX_TITLE_STEPS - 1) / MAX_TITLE_STEPS);
        return NULL;
    }
    size_t cell_count = (size_t)art->width * art->height * art->frame_count;
    g_autofree Cell *cells = g_new(Cell, cell_count);
    Conversion conversion = {figure, item, art, cells, cell_count, .contrast = find_contrast(figure)};
    for (size_t i = 0; i < cell_count; i++) {
        unsigned row = (unsigned)(i / art->width);
        cells[i] =
            sample_cell(&conversion, row / art->height * item->every, (unsigned)(i % art->width), row % art->height);
    }
    if (figure->rule != LIT_SHAPE && item->dither)
        stretch_tones(&conversion);
    light_cells(&conversion);
    if (figure->rule == LIT_SHAPE && !figure->exact && !figure->transparent)
        unmix_edges(&conversion);
    if (figure->rule == LIT_LIGHT && item->dither)
        brighten(&conversion);
    if (figure->rule == LIT_SHAPE && !figure->exact && !item->dither)
        part_colours(&conversion);
    if (!memchr(art->lit, true, cell_count)) {
        fail(error, "it comes out blank at %ux%u; try a low --threshold, --dither or --lit", art->width, art->height);
        return NULL;
    }
    tint_art(art, cells, figure, spec);
    return g_steal_pointer(&art);
}
