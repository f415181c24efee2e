/* A machine's picture as it is to be shown: a grid of inks, which are palette indices or 12-bit colours. */
#pragma once

#include "machine/machine.h"

enum { INKS = 4096, RGB = 3 };

typedef struct {
    unsigned width, rows;
    unsigned zoom_x, zoom_y; /* how many times to repeat each ink */
    unsigned first_row;      /* of the picture */
    bool raw;
} View;

/* What a television shows or, if `raw`, a row a scanline at the machine's finest pixel. */
View view_of(const Picture *picture, bool raw);
/* Rows that the picture lacks are ink 0. */
void view_row(const View *view, const Picture *picture, unsigned y, uint16_t *inks);
void ink_rgb(const uint8_t (*palette)[RGB], uint16_t ink, uint8_t rgb[RGB]);

/* A raw view that outlasts the machine's frame. Free it with g_free. */
typedef struct {
    unsigned width, rows;
    uint16_t inks[];
} Still;

Still *still_of(const Picture *picture);
