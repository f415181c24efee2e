/* The blitter: its registers, its sequence of steps, and what each step does to the data.
 *
 * A step needs a slot that no other DMA has, even an idle step, which leaves that slot to the CPU. This file knows
 * nothing of slots: Agnus counts the steps as they fall due, and has their work done later, many at a time. */
#pragma once

#include "amiga/memory.h"

/* In the order of their registers. */
typedef enum { CHANNEL_C, CHANNEL_B, CHANNEL_A, CHANNEL_D, CHANNEL_COUNT } BlitChannel;

enum {
    MAX_BLIT_HEIGHT = 1024,
    MAX_BLIT_WIDTH = 64,
    BLIT_START_STEPS = 2,
    BLIT_CYCLE_STEPS = 12, /* a whole number of rounds, however long they are */
    BLIT_FORESEEN_STEPS = 48,
};

typedef struct {
    uint32_t pointers[CHANNEL_COUNT]; /* as written, and then as far as the work has come */
    int16_t modulos[CHANNEL_COUNT];
    uint16_t con0, con1, first_mask, last_mask;
    uint16_t data[CHANNEL_COUNT]; /* D's is the result that waits to be written */
    uint16_t old_a, old_b, shifted_b;
    uint16_t width, column, d_column; /* in words */
    bool d_waits, fill_carry, not_zero;
    uint8_t texture_bit; /* in line mode, the bit of B for the next dot */
} BlitPath;

/* Fixed when BLTSIZE is written. After the start steps comes a round for each word, then the last word's write. */
typedef struct {
    uint8_t channels; /* a bit for each BlitChannel */
    uint8_t round_steps, last_busy_step;
    uint8_t round[4]; /* the channel of each step, or CHANNEL_COUNT for an idle one */
    bool line, single_dots, idles_after_write;
    uint32_t words;
    uint32_t rounds_end, end; /* in steps; BBUSY clears at the former */
    /* From `steady_start`, for `steady_steps`, step N uses the bus if bit N % BLIT_CYCLE_STEPS is set here. */
    uint64_t bus_pattern;
    uint32_t steady_start, steady_steps;
    /* With single dots, a bit for each step of the blit whose write is left out. */
    uint64_t skipped_steps[(BLIT_START_STEPS + 4 * MAX_BLIT_HEIGHT) / 64 + 2];
} BlitSequence;

typedef struct {
    BlitPath path;
    BlitSequence sequence;
    Span spans[CHANNEL_COUNT]; /* each holds all that the channel has yet to touch, or is empty */
    uint32_t steps_due, steps_done;
    int due_to, done_to; /* the hpos that each count belongs to */
    uint8_t phase;       /* of the next step to do, in its round */
    bool active;         /* until the last write */
    bool busy;           /* BBUSY */
} Blitter;

/* Any of its registers but BLTSIZE. The work that is due must have been done. */
void blitter_write(Blitter *blitter, ChipRam ram, unsigned reg, uint16_t value);
void blitter_start(Blitter *blitter, ChipRam ram, uint16_t bltsize);
/* Does the work of the steps before `step`. */
void blitter_work_to(Blitter *blitter, ChipRam ram, uint32_t step);
/* Holds what the work that is due will write. */
Span blitter_due_writes(const Blitter *blitter, ChipRam ram);

uint64_t blit_uneven_bus_steps(const BlitSequence *sequence, uint32_t step);

/* A bit for each of the next steps, set if it uses the bus. It holds up to the milestone. */
static inline uint64_t blit_bus_steps(const BlitSequence *sequence, uint32_t step)
{
    if (step - sequence->steady_start < sequence->steady_steps)
        return sequence->bus_pattern >> step % BLIT_CYCLE_STEPS;
    return blit_uneven_bus_steps(sequence, step);
}

/* The step after which something other than data changes. */
static inline uint32_t blitter_milestone(const Blitter *blitter)
{
    return blitter->busy ? blitter->sequence.rounds_end : blitter->sequence.end;
}

/* The blitter has made the steps before `step` in the slots before `slot`. */
typedef struct {
    uint32_t step;
    int slot;
} BlitCursor;

static inline BlitCursor blitter_cursor(const Blitter *blitter)
{
    return (BlitCursor){blitter->steps_due, blitter->due_to};
}

/* The slot of the milestone's step, if the blitter got every slot. */
static inline int blitter_earliest_milestone(const Blitter *blitter, BlitCursor cursor)
{
    return cursor.slot + (int)(blitter_milestone(blitter) - cursor.step) - 1;
}
