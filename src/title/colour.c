#include "title/colour.h"

#include "atari/palette.h"

#include <math.h>
#include <string.h>

/* Closer than this, one colour is lost against the other on a television. */
static const float LEAST_CONTRAST = 5;

void swatches_fill(Swatches *swatches, Tv tv)
{
    for (unsigned level = 0; level <= UINT8_MAX; level++) {
        float value = (float)level / UINT8_MAX;
        swatches->linear[level] = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    }
    uint8_t palette[PALETTE_SIZE][3];
    palette_fill(palette, tv);
    for (unsigned i = 0; i < SWATCH_COUNT; i++)
        swatches->labs[i] = swatches_lab(swatches, (Rgba){palette[2 * i][0], palette[2 * i][1], palette[2 * i][2], 0});
}

static float lab_curve(float value)
{
    return value > 0.008856F ? cbrtf(value) : 7.787F * value + 16.0F / 116;
}

/* The matrix is sRGB's to XYZ, divided by the D65 white. */
Lab swatches_lab(const Swatches *swatches, Rgba colour)
{
    float r = swatches->linear[colour.r], g = swatches->linear[colour.g], b = swatches->linear[colour.b];
    float x = lab_curve(0.43395F * r + 0.37621F * g + 0.18984F * b);
    float y = lab_curve(0.21267F * r + 0.71515F * g + 0.07218F * b);
    float z = lab_curve(0.01776F * r + 0.10947F * g + 0.87277F * b);
    return (Lab){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

float lab_distance(Lab one, Lab other)
{
    float l = one.l - other.l, a = one.a - other.a, b = one.b - other.b;
    return sqrtf(l * l + a * a + b * b);
}

bool swatches_differ(const Swatches *swatches, uint8_t one, uint8_t other)
{
    return lab_distance(swatches->labs[one / 2], swatches->labs[other / 2]) >= LEAST_CONTRAST;
}

uint8_t swatches_nearest(const Swatches *swatches, Lab wanted, int background)
{
    uint8_t nearest = 0;
    float least = INFINITY;
    for (unsigned i = 0; i < SWATCH_COUNT; i++) {
        float distance = lab_distance(wanted, swatches->labs[i]);
        uint8_t colour = (uint8_t)(2 * i);
        if (distance < least && (background == NO_COLOUR || swatches_differ(swatches, colour, (uint8_t)background))) {
            least = distance;
            nearest = colour;
        }
    }
    return nearest;
}

uint8_t swatches_ink(const Swatches *swatches, uint8_t background)
{
    enum { BLACK = 0x00, WHITE = 0x0E, LIGHT = 55 };
    return swatches->labs[background / 2].l > LIGHT ? BLACK : WHITE;
}

static const struct {
    const char *name;
    guint64 rgb;
} NAMED[] = {
    {"black", 0x000000},  {"grey", 0x888888},   {"gray", 0x888888},  {"white", 0xFFFFFF}, {"red", 0xC83232},
    {"orange", 0xE08A3C}, {"yellow", 0xFAF04B}, {"green", 0x46B446}, {"cyan", 0x78DCFA},  {"blue", 0x3C46C8},
    {"navy", 0x00006E},   {"purple", 0x8838B8}, {"pink", 0xF08CDC},  {"brown", 0x783C0A},
};

bool colour_parse(const char *text, Tv tv, uint8_t *colour, GError **error)
{
    enum { HEX = 16, RGB_DIGITS = 6 };
    guint64 value = 0;
    const char *digits = *text == '$' ? text + 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? text + 2 : "";
    if (g_ascii_string_to_unsigned(digits, HEX, 0, UINT8_MAX, &value, NULL)) {
        *colour = (uint8_t)(value & ~1U);
        return true;
    }
    bool known = *text == '#' && strlen(text + 1) == RGB_DIGITS &&
                 g_ascii_string_to_unsigned(text + 1, HEX, 0, G_MAXUINT32, &value, NULL);
    for (size_t i = 0; !known && i < G_N_ELEMENTS(NAMED); i++) {
        known = g_ascii_strcasecmp(text, NAMED[i].name) == 0;
        value = NAMED[i].rgb;
    }
    if (!known)
        return fail(error,
                    "a colour is a name such as white, red or navy, '#RRGGBB', or a register value such as 0x1E");
    Swatches swatches;
    swatches_fill(&swatches, tv);
    Rgba wanted = {(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 0};
    *colour = swatches_nearest(&swatches, swatches_lab(&swatches, wanted), NO_COLOUR);
    return true;
}
