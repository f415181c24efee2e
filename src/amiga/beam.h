/* Agnus's beam counters, and time.
 *
 * The unit is the colour clock: one slot on the chip bus, or two of the CPU's clocks. A `Clock` counts from power-on.
 * An `hpos` counts from the start of the current line, with slots numbered as in the hardware manual. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Clock;
#define CLOCK_NEVER UINT64_MAX

enum {
    CPU_CLOCKS_PER_SLOT = 2,
    SHORT_LINE_SLOTS = 227,
    LONG_LINE_SLOTS = 228, /* every other line on NTSC */
    PAL_LINES = 313,       /* in a long frame; a short one has a line less */
    NTSC_LINES = 263,
    HPOS_NEVER = 1 << 20,
};

typedef struct {
    Clock line_start, frame_start;
    int line, line_slots;
    unsigned frame; /* how many have ended */
    bool ntsc, long_frame;
} Beam;

static inline int beam_frame_lines(const Beam *beam)
{
    return (beam->ntsc ? NTSC_LINES : PAL_LINES) - !beam->long_frame;
}

static inline bool beam_on_last_line(const Beam *beam)
{
    return beam->line + 1 >= beam_frame_lines(beam);
}

static inline Clock beam_clock(const Beam *beam, int hpos)
{
    return beam->line_start + (Clock)hpos;
}

/* The first slot in which a read of the counters gives the next line. */
static inline int beam_turning_slot(const Beam *beam)
{
    return beam->line_slots - 3;
}

typedef struct {
    int line, hpos;
} BeamPosition;

/* Where the beam is at a time from `frame_start` on. The line goes on counting past the end of the frame. */
BeamPosition beam_position(const Beam *beam, Clock clock);

/* As the CPU reads them in `slot`. */
uint16_t beam_vposr(const Beam *beam, int slot, bool interlaced);
uint16_t beam_vhposr(const Beam *beam, int slot);

/* Returns whether a frame ended. */
bool beam_next_line(Beam *beam, bool interlaced);
