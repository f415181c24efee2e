/* The copper. It works in every other slot that the bitplanes leave, and sleeps through its waits.
 *
 *          first word            second word
 *   MOVE   0000000r rrrrrrr0     the value
 *   WAIT   vvvvvvvv hhhhhhh1     bVVVVVVV HHHHHHH0     V and H choose the bits to compare;
 *   SKIP   vvvvvvvv hhhhhhh1     bVVVVVVV HHHHHHH1     b is clear to ask for an idle blitter too
 */
#pragma once

#include "amiga/beam.h"

typedef enum {
    COPPER_HALTED, /* by a MOVE to a register that it may not write, until the next frame or jump */
    COPPER_FIRST_WORD,
    COPPER_SECOND_WORD,
    COPPER_DECODING, /* a WAIT or a SKIP */
    COPPER_WAITING,
    COPPER_SKIPPING,
    COPPER_JUMPING, /* it still fetches a word from the old list */
    COPPER_WOKEN,   /* by a jump while it waited: it takes as long, but leaves the bus alone */
    COPPER_LOADING_PC,
    COPPER_LOADING_PC_WOKEN,
    COPPER_RESTARTING, /* at the top of the frame */
} CopperState;

typedef struct {
    uint32_t locations[2]; /* COP1LC and COP2LC, as written */
    uint32_t pc;           /* of the next word to fetch */
    uint16_t first, second;
    uint8_t state;     /* a CopperState */
    uint8_t jump_list; /* which location a jump goes to */
    bool skips_move, dangerous;
    int next_slot; /* in this line, or HPOS_NEVER */
} Copper;

typedef struct Board Board;

void copper_start_line(Board *board);
/* Does the work of its `next_slot`. */
void copper_step(Board *board);
/* COPJMPx, written by the CPU just before `hpos`. */
void copper_jump(Board *board, unsigned list, int hpos);
/* Its DMA was switched, or the blitter finished: it looks again from `hpos` on. */
void copper_wake(Board *board, int hpos);
