#include "title/tint.h"

#include "title/colour.h"

#include <math.h>

/* Distances in L*a*b*. */
enum { SAME_COLOUR = 18, LOST_INK = 25 };

typedef struct {
    Lab colour;
    unsigned runs; /* of lit pixels */
} Row;

static float distance_to_all(Lab one, const Lab *labs, unsigned count)
{
    float sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += lab_distance(one, labs[i]);
    return sum;
}

/* The one that is nearest to all the others. A mean of red and blue would be a purple that the picture lacks. */
static Lab most_typical(const Lab *labs, unsigned count)
{
    Lab typical = {0};
    float least = INFINITY;
    for (unsigned i = 0; i < count && least > 0; i++) {
        float sum = distance_to_all(labs[i], labs, count);
        typical = sum < least ? labs[i] : typical;
        least = MIN(least, sum);
    }
    return typical;
}

/* Where two colours share the rows about equally, keeping to that of the row above avoids stripes. */
static Row read_row(const Swatches *swatches, const uint8_t *lit, const Cell *cells, unsigned width, const Row *above)
{
    static const float NEARLY_AS_GOOD = 1.25F;
    Lab labs[MAX_TITLE_WIDTH];
    unsigned count = 0, runs = 0;
    for (unsigned x = 0; x < width; x++)
        if (lit[x]) {
            labs[count++] = swatches_lab(swatches, cells[x].colour);
            runs += x == 0 || !lit[x - 1];
        }
    Lab typical = most_typical(labs, count);
    bool keep = above && above->runs && lab_distance(typical, above->colour) > SAME_COLOUR &&
                distance_to_all(above->colour, labs, count) < NEARLY_AS_GOOD * distance_to_all(typical, labs, count);
    return (Row){keep ? above->colour : typical, runs};
}

/* A logo's black lettering, drawn for white paper, would vanish on a black screen. A shadow may as well. */
static bool loses_ink(const Row *rows, size_t count, Lab background)
{
    enum { LETTERING_RUNS = 3, LARGE_SHARE = 4 };
    size_t lit = 0, lost = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_lost = rows[i].runs && lab_distance(rows[i].colour, background) < LOST_INK;
        if (is_lost && rows[i].runs >= LETTERING_RUNS)
            return true;
        lit += rows[i].runs > 0;
        lost += is_lost;
    }
    return lost * LARGE_SHARE >= lit;
}

/* Scaling leaves some edges in other shades, and so does rounding under partial transparency. */
static bool has_one_colour(const Swatches *swatches, const Art *art, const Cell *cells, bool exact)
{
    enum { MOST_COMPARED = 256, ROUNDING = 8, ALIKE_PERCENT = 92 };
    size_t cell_count = (size_t)art->width * art->height * art->frame_count, lit_count = 0;
    Rgba first = {0};
    for (size_t i = 0; i < cell_count; i++) {
        first = lit_count ? first : cells[i].colour;
        lit_count += art->lit[i];
        if (exact && art->lit[i] && rgba_difference(first, cells[i].colour) > ROUNDING)
            return false;
    }
    Lab labs[MOST_COMPARED] = {{0}};
    unsigned count = 0, alike = 0;
    for (size_t i = 0, seen = 0; i < cell_count; i++)
        if (art->lit[i] && seen++ % (lit_count / MOST_COMPARED + 1) == 0)
            labs[count++] = swatches_lab(swatches, cells[i].colour);
    Lab typical = most_typical(labs, count);
    for (unsigned i = 0; i < count; i++)
        alike += lab_distance(labs[i], typical) <= SAME_COLOUR;
    return 100 * alike >= ALIKE_PERCENT * count;
}

void tint_art(Art *art, const Cell *cells, const Figure *figure, const TitleSpec *spec)
{
    Swatches swatches;
    swatches_fill(&swatches, spec->tv);
    art->one_colour = has_one_colour(&swatches, art, cells, figure->exact);
    size_t count = (size_t)art->frame_count * art->height;
    g_autofree Row *rows = g_new(Row, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = read_row(&swatches, art->lit + i * art->width, cells + i * art->width, art->width,
                           figure->exact || i % art->height == 0 ? NULL : &rows[i - 1]);
    Lab background = swatches.labs[spec->background / 2];
    bool reverse = figure->rule == LIT_SHAPE && !figure->exact && loses_ink(rows, count, background);
    for (size_t i = 0; i < count; i++)
        art->colours[i] = !rows[i].runs || (reverse && lab_distance(rows[i].colour, background) < LOST_INK)
                              ? swatches_ink(&swatches, spec->background)
                              : swatches_nearest(&swatches, rows[i].colour, spec->background);
}
