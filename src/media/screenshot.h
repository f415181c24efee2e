#pragma once

#include "base/failure.h"
#include "machine/machine.h"

/* The rows of a picture to show, and how many times to repeat each pixel. */
typedef struct {
    unsigned first_row, rows, zoom_x, zoom_y;
} View;

View screenshot_view(const Picture *picture, bool raw);

/* Writes a PNG of what a television shows or, if `raw`, every row at one pixel a clock. */
bool screenshot_save(const char *path, const Picture *picture, bool raw, GError **error);
