/* How much of its frame a main loop uses. Cycles are the CPU's. */
#pragma once

#include "check/report.h"

typedef struct {
    const char *name;
    Place place;
    uint64_t cycles; /* in its own code, not in what it calls */
    uint64_t calls;
} RoutineTime;

typedef struct {
    const char *name;
    uint64_t cycles;
} DmaLoss;

enum { BUDGET_ROUTINES = 8, BUDGET_DMA_KINDS = 6 };

/* The strings belong to the report. */
typedef struct {
    const char *name;
    Place place;          /* its wait, or its interrupt handler */
    const char *paced_by; /* "the beam", "WaitTOF" */
    uint64_t passes, frames;
    uint64_t line_cycles, allowed_cycles; /* a pass may be meant to have several frames */
    uint64_t typical_cycles, worst_cycles;
    unsigned worst_frame;

    /* Of the worst pass. The routines' times include the waits for the blitter and for DMA. */
    RoutineTime routines[BUDGET_ROUTINES]; /* the slowest first */
    unsigned routine_count;
    uint64_t blitter_wait_cycles;
    DmaLoss losses[BUDGET_DMA_KINDS];
} Budget;

static inline double budget_percent(const Budget *budget, uint64_t cycles)
{
    return 100.0 * (double)cycles / (double)budget->allowed_cycles;
}

static inline double budget_lines(const Budget *budget, uint64_t cycles)
{
    return (double)cycles / (double)budget->line_cycles;
}

static inline double budget_passes_per_frame(const Budget *budget)
{
    return (double)budget->passes / (double)MAX(budget->frames, 1);
}

/* "bitplanes 25,600, refresh 1,200", or "" if DMA took nothing. */
char *dma_losses_text(const DmaLoss losses[BUDGET_DMA_KINDS]);
