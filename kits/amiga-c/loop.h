/* Takes over the Amiga, runs a game at one pass a frame, and gives the machine back. empty.c shows the order of calls.
 *
 * The file with main() includes loop.c. Any other file includes this one. */
#pragma once

#include "custom.h"

#include <stdbool.h>

/* 0: loop_wait polls, and no interrupt is on. 1: it uses the vertical-blank interrupt, and runs loop_background. */
#ifndef LOOP_INTERRUPT
#define LOOP_INTERRUPT 0
#endif

/* 1: colour 0 is blue while a pass works (red after a late one), and green while it waits. */
#ifndef LOOP_RASTER_BAR
#define LOOP_RASTER_BAR 0
#endif

enum {
    INPUT_UP = 1 << 0,
    INPUT_DOWN = 1 << 1,
    INPUT_LEFT = 1 << 2,
    INPUT_RIGHT = 1 << 3,
    INPUT_FIRE = 1 << 4,
    INPUT_QUIT = 1 << 5, /* the left mouse button */
};

typedef void (*InterruptHandler)(void);

extern uint16_t loop_hz;          /* 50 or 60, as measured from the beam */
extern uint32_t loop_frames;      /* the sum of what loop_wait has returned */
extern uint32_t loop_late_frames; /* frames that had no pass of their own */

/* The vectors of interrupt levels 1 to 6 are at [1] to [6]. Change any: loop_close puts them back. */
extern InterruptHandler volatile *loop_vectors;

/* With LOOP_INTERRUPT, loop_wait calls this again and again until the next frame. The next pass starts when it returns,
 * so do a line or two of work at a time. */
extern void (*loop_background)(void);

/* Takes the machine, with a black screen. `dma` has the channels to turn on besides the copper. Load your files first:
 * the system must not be called until loop_close. If this returns false, nothing was changed. */
bool loop_open(unsigned dma);

/* Gives the machine back, once the mouse button is up or a second has passed. */
void loop_close(void);

/* Shows this copper list from the next frame on. Sprites that it does not point anywhere are empty. */
void loop_show(const CopperStep *list);

/* Waits for line 0. Returns the frames since it last returned: 1, unless the pass was late. */
unsigned loop_wait(void);

/* The INPUT bits of the joystick in port 2 and of the mouse. */
unsigned loop_read_input(void);

/* The line that the beam is on. */
unsigned loop_beam_line(void);
