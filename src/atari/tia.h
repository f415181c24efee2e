/* The TIA's picture side.
 *
 * Nothing is ticked. Each layer keeps a mask of the whole line as it will be if nothing more is written, and a write
 * redraws its own layer from that clock on. Pixels and collisions are worked out from the masks when the line ends.
 *
 *   tia_write.h    register decode, playfield, colours
 *   tia_objects.c  players, missiles and ball: when their masks can be forecast, and HMOVE
 *   scanner.c      the same objects a clock at a time, for when they cannot
 *   tia_line.c     the end of a line, and collisions
 *   tia_paint.h    masks to pixels
 */
#pragma once

#include "atari/line_mask.h"
#include "atari/riot.h"
#include "atari/scanner.h"
#include "atari/tia_registers.h"

/* In the order of RESxx, GRPx/ENAxx and HMxx. */
typedef enum { P0, P1, M0, M1, BL, PF, LAYER_COUNT, OBJECT_COUNT = PF } Layer;

enum { COMB_END_CLOCK = HBLANK_CLOCKS + 8, MOTION_ENDLESS = 0x4000, COLOUR_COUNT = 4 };

typedef struct {
    LineMask cover;   /* where its copies are */
    uint32_t pattern; /* its graphics, repeated so that `cover` cuts out each copy */
    Scanner scanner;  /* as it is at `synced`. Unless the object is restless, the scan is stale */
    uint8_t synced;   /* clock */
    uint8_t first_pixel;
    uint8_t graphics; /* as drawn, from bit 0; all ones for an enabled missile or ball */
    uint8_t delayed;  /* the old GRPx or ENABL, which VDELxx selects */
    bool held;        /* its output stays on through horizontal blank */
} TiaObject;

typedef struct {
    LineMask layers[LAYER_COUNT];
    LineMask playfield;               /* what a whole line of the present PF0-PF2 looks like */
    LineMask vblank, priority, score; /* where each is on */
    LineMask blank_probes;            /* clocks in horizontal blank on which collisions register */
    TiaObject objects[OBJECT_COUNT];
    uint8_t registers[TIA_WRITE_MASK + 1];

    Cycle line_start;
    int line;      /* of the frame */
    int blank_end; /* clock: HMOVE makes it 8 later */

    /* HMOVE sends each object a pulse every four clocks, until a counter matches its HMxx. In clocks of this line. */
    int motion_begin, first_pulse, motion_end[OBJECT_COUNT], last_motion_end;

    /* Sets of layers. */
    uint8_t restless;                  /* stepped clock by clock; the mask is drawn up to `synced` */
    uint8_t touched;                   /* `synced` is not 0, or the line does not add exactly one turn to the counter */
    uint8_t shown, present;            /* has graphics now; has had any on this line */
    uint8_t near_edge, near_next_edge; /* may be lit in this line's horizontal blank; in the next line's */

    uint8_t changed_lines; /* counts down from 2 after a write: at 0, a line is a copy of the one above */
    uint8_t split_colours; /* the set of `colours` that changed in view */
    bool reflected;        /* the right half of this line's playfield */
    int collisions_from;   /* clock of the last CXCLR */
    uint16_t collisions;   /* two bits for each register from CXM0P, D6 then D7 */

    /* COLUP0 to COLUBK at each pixel. The second half is slack, so that a change is always one 160-byte fill. */
    uint8_t colours[COLOUR_COUNT][2 * LINE_PIXELS];
} Tia;

/* Where pixels go, a row a scanline; NULL if nobody looks. */
enum { MAX_FRAME_LINES = 368 };
typedef uint8_t (*Rows)[LINE_PIXELS];

void tia_power_on(Tia *tia);
/* Ends the line in hand, `clocks` long. */
void tia_end_line(Tia *tia, Rows rows, int clocks);

/* Takes effect after the register's own delay. WSYNC, sound and the input ports are the console's to wire. */
void tia_write(Tia *tia, Rows rows, int clock, unsigned address, uint8_t value);
/* D7 and D6 of a collision register. */
uint8_t tia_read_collisions(Tia *tia, int clock, unsigned address);

/* Clocks from a write to its effect. */
enum { GRAPHICS_DELAY = 1, VBLANK_DELAY = 1, PLAYFIELD_DELAY = 2, MOTION_DELAY = 2, HMOVE_DELAY = 6 };

/* The playfield is sampled on every fourth clock. */
static inline int tia_playfield_clock(int write_clock)
{
    return (write_clock + PLAYFIELD_DELAY + 3) & ~3;
}

/* The clocks at which PF0, PF1 or PF2 is drawn in the left (0) or right (1) half. */
typedef struct {
    int first, end;
} ClockSpan;

static inline ClockSpan tia_playfield_span(unsigned index, int half, bool reflected)
{
    int first = index ? (int)index * 32 - 16 : 0, width = index ? 32 : 16;
    if (half)
        first = reflected ? LINE_PIXELS - first - width : first + LINE_PIXELS / 2;
    return (ClockSpan){HBLANK_CLOCKS + first, HBLANK_CLOCKS + first + width};
}

/* Between the files of the TIA. */

/* memset of 160 bytes, which compilers would make a slow string instruction. */
ALWAYS_INLINE void pixels_fill(uint8_t *pixels, uint8_t colour)
{
    LineMask block = mask_repeat(colour * 0x01010101U);
    for (unsigned x = 0; x < LINE_PIXELS; x += sizeof block)
        __builtin_memcpy(pixels + x, &block, sizeof block);
}

void tia_redraw_playfield(Tia *tia, int clock);
void tia_paint(const Tia *tia, int end_clock, uint8_t *row);
void tia_paint_avx2(const Tia *tia, int end_clock, uint8_t *row);
