/* Paula's interrupt controller. */
#pragma once

#include "amiga/beam.h"

enum { LEVEL_HISTORY = 8 };

typedef struct {
    uint16_t intena, intreq;
    /* The CPU samples its lines in mid-instruction and asks later, so the last changes are kept, in a ring. */
    Clock changed_at[LEVEL_HISTORY];
    uint8_t levels[LEVEL_HISTORY];
    unsigned latest;
} Interrupts;

void interrupts_set(Interrupts *interrupts, uint16_t intena, uint16_t intreq, Clock now);

/* What was, or will be, on the CPU's interrupt lines. */
static inline unsigned interrupts_level_at(const Interrupts *interrupts, Clock clock)
{
    unsigned entry = interrupts->latest;
    for (int older = 1; older < LEVEL_HISTORY && interrupts->changed_at[entry] > clock; older++)
        entry = (entry - 1) % LEVEL_HISTORY;
    return interrupts->levels[entry];
}
