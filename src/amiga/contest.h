/* The CPU against a running blitter, in slots where no event falls. */
#pragma once

#include "amiga/chips.h"
#include "base/compiler.h"

/* Without BLTPRI, the blitter gives way when it has kept the CPU waiting for this many slots. */
enum { BLITTER_PATIENCE = 3 };

typedef struct {
    int slot;
    int held; /* the slots for which the blitter has wanted the bus while the CPU waited */
} Contest;

typedef enum { CONTEST_OPEN, CONTEST_IDLE_STEP, CONTEST_STOLEN } ContestEnd;

static inline void contest_note_lost_slot(Contest *contest, const BlitSequence *sequence, uint64_t bus_steps)
{
    contest->held += (int)(bus_steps & 1) | sequence->line;
}

/* Goes on until the CPU has `contest->slot`, or to `limit`, or for as far as the blitter's steps are foreseen. */
ALWAYS_INLINE ContestEnd contest_run(const Amiga *amiga, Contest *contest, BlitCursor *blitter, int limit)
{
    const BlitSequence *sequence = &amiga->blitter.sequence;
    int patience = amiga->dmacon & DMACON_BLTPRI ? INT_MAX : BLITTER_PATIENCE;
    blitter->step += slots_free_between(&amiga->slots, blitter->slot, contest->slot);
    uint64_t bus_steps = blit_bus_steps(sequence, blitter->step);
    ContestEnd end = CONTEST_OPEN;
    for (limit = MIN(limit, contest->slot + BLIT_FORESEEN_STEPS); contest->slot < limit; contest->slot++) {
        if (amiga->slots.owners[contest->slot]) {
            contest_note_lost_slot(contest, sequence, bus_steps);
            continue;
        }
        if (contest->held >= patience) {
            end = CONTEST_STOLEN;
            break;
        }
        blitter->step++;
        if (!(bus_steps & 1)) {
            end = CONTEST_IDLE_STEP;
            break;
        }
        bus_steps >>= 1;
        contest->held++;
    }
    blitter->slot = contest->slot + (end != CONTEST_OPEN);
    return end;
}
