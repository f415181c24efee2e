/* Denise: bitplanes and sprites to pixels, and their collisions.
 *
 * She notes what the bus brings her during a line, and draws it in one go. Times are Agnus's horizontal position, in
 * colour clocks, of the slot in which the word is on the bus; Denise adds her own delays. */
#pragma once

#include "amiga/screen.h"

enum {
    DENISE_PLANES = 6,
    DENISE_SPRITES = 8,
    DENISE_COLOURS = 32,
    DENISE_MAX_WRITES = 256, /* one a slot */
    DENISE_MAX_LOADS = 128,
    DENISE_SLACK_BYTES = 48, /* words are copied in blocks, so this many bytes after them may be read */
    DENISE_PLANE_BYTES = 2 * DENISE_MAX_LOADS + DENISE_SLACK_BYTES,
};

typedef struct {
    uint16_t pos, ctl, data, datb;
} SpriteRegisters;

typedef struct {
    uint16_t colours[DENISE_COLOURS];
    SpriteRegisters sprites[DENISE_SPRITES];
    uint16_t bplcon0, bplcon1, bplcon2, clxcon;
    uint16_t window_start, window_stop;
    uint8_t armed; /* a bit for each sprite */
    bool window_open;
} DeniseRegisters;

typedef struct {
    uint16_t x; /* the first pixel that it affects */
    uint16_t reg, value;
} DeniseWrite;

/* A load is a write to BPL1DAT, which offers all the planes' words to the shift registers. */
typedef struct {
    uint16_t x; /* the first pixel that the first load can reach */
    uint8_t first, count;
    uint16_t step_pixels;
} LoadRun;

typedef struct {
    uint16_t write_count, sprite_write_count, load_count, run_count;
    uint16_t collisions_from_x; /* CLXDAT has been read up to here */
    int16_t row;
    uint8_t written;                                  /* the kinds of register that `writes` has */
    uint8_t words[DENISE_PLANES][DENISE_PLANE_BYTES]; /* high byte first */
    LoadRun runs[DENISE_MAX_LOADS];
    DeniseWrite writes[DENISE_MAX_WRITES], sprite_writes[DENISE_MAX_WRITES]; /* each in order of x */
} DeniseLine;

/* All zeros at power-on. */
typedef struct {
    DeniseRegisters registers; /* at the start of the first line that is not yet drawn */
    uint8_t bpldat[DENISE_PLANES][2];
    uint16_t clxdat;
    /* The right edge of a row is drawn in the first clocks of the next line, so a line waits for the next to end. */
    uint16_t waiting_clocks; /* the length of the line that waits, or 0 */
    uint8_t current;
    DeniseLine lines[2];
} Denise;

/* A write by the CPU, the copper or DMA to DIWSTRT, DIWSTOP, CLXCON, BPLCON0-2, BPLxDAT, SPRxPOS/CTL/DATA/DATB or
 * COLORxx. `reg` is the offset from $DFF000. Within a line, BPLxDAT and denise_fetch must come in order of time among
 * themselves; the others may come in any order. */
void denise_write(Denise *denise, unsigned clock, unsigned reg, uint16_t value);

/* The same as `count` rounds of writes to the first `planes` of BPLxDAT. BPL1DAT ends the first round at `clock`, and
 * another every `step` clocks (8, or 4 in high resolution). `words[plane]` points into chip RAM, high byte first. */
void denise_fetch(Denise *denise, unsigned clock, unsigned step, unsigned count, unsigned planes,
                  const uint8_t *const words[]);

/* Reads and clears CLXDAT. All writes and fetches before `clock` must have been made. */
uint16_t denise_read_clxdat(Denise *denise, unsigned clock);

/* After each line, of `clocks` colour clocks. `row` is its place on the screen: the line's number less
 * SCREEN_FIRST_LINE or SCREEN_NTSC_FIRST_LINE, in range or not. Without a screen, no pixels are made. */
void denise_end_line(Denise *denise, unsigned clocks, int row, Screen *screen);
/* After the last denise_end_line of a field. */
void denise_end_field(Denise *denise, Screen *screen);
