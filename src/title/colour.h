/* Choosing among the console's colours by how they look. */
#pragma once

#include "machine/machine.h"
#include "media/image.h"

/* CIE L*a*b*, in which distance follows what the eye sees. */
typedef struct {
    float l, a, b;
} Lab;

enum { SWATCH_COUNT = 128, NO_COLOUR = -1 };

typedef struct {
    Lab labs[SWATCH_COUNT]; /* bit 0 of a colour register does nothing */
    float linear[UINT8_MAX + 1];
} Swatches;

void swatches_fill(Swatches *swatches, Tv tv);
Lab swatches_lab(const Swatches *swatches, Rgba colour);
float lab_distance(Lab one, Lab other);

/* The register value that looks most like `wanted`, among those that stand out from `background` or NO_COLOUR. */
uint8_t swatches_nearest(const Swatches *swatches, Lab wanted, int background);
/* White, or black if the background is light. */
uint8_t swatches_ink(const Swatches *swatches, uint8_t background);
bool swatches_differ(const Swatches *swatches, uint8_t one, uint8_t other);

/* colour = name | "#" rrggbb | ("$" | "0x") register value */
bool colour_parse(const char *text, Tv tv, uint8_t *colour, GError **error);
