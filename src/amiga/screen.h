/* What Denise draws: the part of a field that lies outside the blanking, in 12-bit colours ($0RGB). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    /* In low-resolution pixels, counted as DIWSTRT counts them. */
    SCREEN_FIRST_X = 0x5C,
    SCREEN_WIDTH = 376,
    SCREEN_FIRST_LINE = 26,
    SCREEN_ROWS = 286,
    SCREEN_NTSC_FIRST_LINE = 21,
    SCREEN_NTSC_ROWS = 241,
};

/* A high-resolution row has the left half of each pixel in `pixels`, and the right half in `right_halves`. The
 * spare row lets whole vectors be stored at the end of the last. */
typedef struct {
    uint16_t pixels[SCREEN_ROWS + 1][SCREEN_WIDTH];
    uint16_t right_halves[SCREEN_ROWS + 1][SCREEN_WIDTH];
    bool split[SCREEN_ROWS]; /* whether any halves differ in this row; if not, `right_halves` means nothing */
} Screen;

static inline uint16_t screen_half_pixel(const Screen *screen, unsigned row, unsigned half_x)
{
    return (half_x % 2 && screen->split[row] ? screen->right_halves : screen->pixels)[row][half_x / 2];
}
