/* A program's instructions as the source has them, and where each may lead. Nothing is run. */
#pragma once

#include "atari/opcodes.h"
#include "program/program.h"

enum { NO_STEP = -1 };

typedef struct {
    const SourceLine *line;
    Instruction instruction;
    int target;     /* the step that a branch, JMP or JSR names, or NO_STEP */
    uint8_t cycles; /* with no page crossed and no branch taken */
    bool crosses;   /* a branch that goes to another page */
    bool falls;     /* the next step may follow it */
    bool syncs;     /* it writes WSYNC */
    bool labelled;  /* it has a label */
    bool joined;    /* a branch or a JMP above it leads here */
    bool open;      /* it may be reached in a way that is not known: by a call, a pointer, or from data */
    bool skipped;   /* a lone opcode in data, as in `.byte $2C`, takes it for an operand */
    bool ends_spin; /* it branches back, over no WSYNC */
} Step;

/* An array of Step, by rising offset. */
GArray *flow_read(const Program *program);

static inline bool step_branches(const Step *step)
{
    return step->instruction.mode == MODE_REL;
}

/* Whether the next step follows it, and after a time that is known. */
static inline bool step_is_straight(const Step *step)
{
    return step->falls && !step->syncs && !step_branches(step) && step->instruction.operation != OP_JSR;
}

/* The cycles from a JSR to its return, if the routine has no choices and no WSYNC. Otherwise 0. */
unsigned flow_call_cycles(const Step *steps, const Step *call);
/* The TIA register that it stores to, before any index is added, or -1. */
int step_tia_register(const Step *step);
