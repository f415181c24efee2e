/* The routines and handlers that the CPU is in. They are followed by the stack pointer, so a program may drop a return
 * address or reset its stack. */
#pragma once

#include "check/amiga/events.h"

enum { MAX_CALL_DEPTH = 48 };

typedef struct {
    uint32_t from, target;
    uint32_t sp, context; /* `context` stands for this call and all that led to it */
    bool supervisor;
    uint8_t level; /* 0 unless it is an interrupt, to which the rest applies */
    uint16_t requests, cleared;
    int line;
    Instant began;
} Call;

typedef struct {
    Call calls[MAX_CALL_DEPTH];
    unsigned depth, interrupts;
    unsigned least_depth, main_calls; /* since the observer last set them */
    uint64_t interrupt_clocks;        /* spent in those that are over */
    uint32_t last_return;             /* the latest RTS in the program's own code */
    int copper_request_line;          /* where the copper last asked for an interrupt */
    uint16_t copper_requests;
} CallStack;

void calls_connect(Runner *runner);
/* Drops the calls whose return addresses are no longer on the stack. */
void calls_unwind(Runner *runner, uint64_t now);
/* The innermost interrupt, or NULL. */
Call *calls_interrupt(CallStack *stack);

static inline uint32_t calls_context(const CallStack *stack)
{
    return stack->depth ? stack->calls[stack->depth - 1].context : 0;
}
