/* A machine, as the commands that only run a program see it. */
#pragma once

#include "machine/controls.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { TV_DETECT, TV_NTSC, TV_PAL } Tv;

static inline const char *tv_name(Tv tv)
{
    return tv == TV_PAL ? "PAL" : "NTSC";
}

typedef struct {
    const uint8_t *pixels; /* indices into the palette, a row a scanline */
    unsigned width, height;
    const uint8_t (*palette)[3];
    /* The rows that a television shows, which may run past a short frame, and how wide it shows a pixel. */
    unsigned first_visible_row, visible_rows, pixel_width;
} Picture;

typedef struct {
    const int16_t *samples;
    size_t count;
    unsigned rate_hz;
} Sound;

typedef struct Machine Machine;
struct Machine {
    /* `picture` and `sound` may be NULL, which saves time. What they point to lasts until the next frame. */
    void (*run_frame)(Machine *machine, Controls controls, Picture *picture, Sound *sound);
    const uint8_t *(*ram)(const Machine *machine, size_t *size);
    void (*free)(Machine *machine);
};
