/* Where the beam and the RIOT's timer may be. */
#pragma once

#include "atari/line_mask.h"
#include "atari/riot.h"
#include "prove/value.h"

typedef struct {
    Range since; /* cycles from the start of some scanline, which after WSYNC is the one that it began */
    Range line;  /* which line of the frame that is */

    /* The rest counts only while `timed`. */
    bool timed;
    uint8_t count, interval_shift;
    bool mistimed;     /* the write may have fallen on a wrap, which makes the timer run out at once */
    bool read_late;    /* INTIM may have been read since it wrapped, which restarts the count from there */
    int calm_until;    /* if so, it does not wrap again before this many cycles have elapsed */
    Range elapsed;     /* cycles from the write */
    Range set_since;   /* `since` at the write */
    Range set_line;    /* `line` at the write */
    Range timer_lines; /* what has been added to `line` since */
} Clock;

/* The beam may be anywhere, and the timer too. */
Clock clock_unknown(void);

static inline void clock_advance(Clock *clock, Range cycles)
{
    clock->since = range_add(clock->since, cycles);
    clock->elapsed = range_add(clock->elapsed, cycles);
}

/* How many lines have gone once a WSYNC, written at this time, lets go. */
static inline Range lines_until_sync(Range since)
{
    return (Range){divide_up(since.least, LINE_CYCLES), divide_up(since.most, LINE_CYCLES)};
}

/* The cycles, 0 to 75, on which a time can fall. */
ByteSet cycles_in_line(Range since);

void clock_wsync(Clock *clock);
/* A write that may be to WSYNC or RSYNC, and is not followed as one. */
void clock_slip(Clock *clock);
/* VSYNC goes off. Returns the lines of the frame. */
Range clock_end_frame(Clock *clock);

void clock_set_timer(Clock *clock, unsigned address, uint8_t count);
void clock_forget_timer(Clock *clock);

/* The cycles from the write until INTIM passes from 0 to $FF. */
static inline int timer_wraps_after(uint8_t count, uint8_t interval_shift)
{
    return 1 + (count << interval_shift);
}

/* These two return false if the clock cannot be so. */
bool clock_limit_elapsed(Clock *clock, Range elapsed);
/* INTIM had not wrapped when it was read, this many cycles ago, and its value was in the range. */
bool clock_limit_count(Clock *clock, Range count, int cycles_ago);
/* Counts `since` from the line that the timer's write counted from, which a wait makes the better known. */
void clock_follow_timer(Clock *clock);
/* What a read of INTIM or TIMINT may give, and its effect. */
ByteSet clock_read_timer(Clock *clock, unsigned address);

typedef enum { CLOCK_SINCE = 1, CLOCK_REST = 2 } ClockPart;
/* Returns the parts of `into` that have changed. In the parts to be `widened`, a bound that moves goes to infinity. */
unsigned clock_join(Clock *into, const Clock *other, unsigned widened);
