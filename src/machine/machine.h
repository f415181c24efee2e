/* A machine, as the commands that only run a program see it. */
#pragma once

#include "machine/controls.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum { TV_DETECT, TV_NTSC, TV_PAL } Tv;

static inline const char *tv_name(Tv tv)
{
    return tv == TV_PAL ? "PAL" : "NTSC";
}

/* Rows of 12-bit colours, $0RGB. In a row that is `split`, `colours` has the left half of each pixel. */
typedef struct {
    const uint16_t *colours, *right_halves;
    const bool *split;
} Field;

/* A row a scanline, in `pixels` or else in `field`. */
typedef struct {
    const uint8_t *pixels; /* indices into the palette */
    const uint8_t (*palette)[3];
    Field field;
    Field other_field;   /* in interlace, the one before, if its picture was asked for; else NULLs */
    bool is_lower_field; /* its rows lie half a line below the other's */
    unsigned width, height;
    /* The rows that a television shows, which may run past a short frame, and how wide it shows a pixel. */
    unsigned first_visible_row, visible_rows, pixel_width;
    bool tall_pixels; /* by a sixth */
} Picture;

typedef struct {
    const int16_t *samples; /* each channel's in turn, from the left */
    size_t count;           /* for each channel */
    unsigned rate_hz, channels;
} Sound;

/* The machine still makes frames, but the program no longer runs. */
typedef enum { STOP_NONE, STOP_EXITED, STOP_CRASHED, STOP_UNSUPPORTED } StopKind;

typedef struct {
    StopKind kind;
    uint32_t address; /* within the instruction to blame, or 0 */
    const char *text;
} Stop;

/* A run goes on for this long after its program stops, to show what that left on the screen. */
enum { FRAMES_AFTER_STOP = 2 };

/* What the program sent out during the last frame, and whether it has stopped by now. */
typedef struct {
    const uint8_t *serial, *console;
    size_t serial_count, console_count;
    Stop stop;
} News;

/* What a machine's results point to lasts until its next frame. */
typedef struct Machine Machine;
struct Machine {
    /* `picture` and `sound` may be NULL, which saves time. */
    void (*run_frame)(Machine *machine, Controls controls, Picture *picture, Sound *sound);
    const uint8_t *(*ram)(const Machine *machine, size_t *size);
    News (*news)(Machine *machine); /* NULL if it never has any */
    /* The state between two frames, without the picture. It begins with the machine's Console or Amiga. */
    GBytes *(*save)(const Machine *machine);
    /* Takes what a machine with the same program and hardware has saved. */
    void (*restore)(Machine *machine, GBytes *snapshot);
    void (*free)(Machine *machine);
};
