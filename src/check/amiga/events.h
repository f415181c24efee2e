/* What a watched Amiga tells the rules. A listener hears of each event at once, and may change the machine. */
#pragma once

#include "amiga/beam.h"

enum { LINE_CLOCKS = SHORT_LINE_SLOTS * CPU_CLOCKS_PER_SLOT, NO_LINE = -1 };

typedef struct {
    uint64_t clock; /* the CPU's, since power-on */
    unsigned frame; /* from 1 */
    int line, cycle;
} Instant;

/* The instruction, the CPU's or the copper's, that wrote a register. */
typedef struct {
    uint32_t address;
    bool by_copper, exists;
} Writer;

typedef struct Poll Poll;
typedef struct Wait Wait;
typedef struct Pass Pass;

/* A wait lets the main program go on. */
typedef struct {
    Wait *wait;
    Poll *held_by; /* its own poll, or an earlier test of the same loop; NULL if it did not have to wait */
    Instant arrived;
    uint64_t idle_clocks; /* since then, without the time in interrupts */
    uint64_t held_clocks; /* from the first test that failed to the last */
    int line;             /* on which what it waits for came about, or NO_LINE if that was not seen */
    uint32_t target;      /* stands for what the beam is compared with */
    int torn_line;        /* what two reads from different lines added up to, or NO_LINE */
    bool is_news;         /* a handler has changed its variable since the last time */
} Release;

/* An interrupt's handler has returned. */
typedef struct {
    Instant began;
    uint32_t handler;
    unsigned level;
    uint16_t requests; /* of its level, when it began */
    bool acknowledged, nested;
    int line; /* on which it is raised in each frame, or NO_LINE if it does not follow the beam */
} Handled;

typedef struct {
    unsigned reg;
    uint16_t value;
    Writer writer;
} RegisterWrite;

typedef struct {
    uint32_t address;
    unsigned size;
    bool writes;
    uint16_t value;
} RamAccess;

typedef struct {
    uint32_t address;
    uint16_t first, second;
} CopperStep;

typedef enum {
    HEARD_FRAME_START,
    HEARD_FRAME_END,
    HEARD_STEP, /* an instruction begins; only while the runner traces */
    HEARD_RELEASE,
    HEARD_PASS,
    HEARD_INTERRUPT, /* of the main program */
    HEARD_HANDLED,
    HEARD_EXCEPTION,    /* other than an interrupt */
    HEARD_WRITE,        /* before it takes effect. Of the copper's, only those to pointers and to what starts DMA */
    HEARD_BLITTER_ZERO, /* the CPU tests BZERO */
    HEARD_ACCESS,       /* within the watch's range */
    HEARD_COPPER,       /* only while the runner traces the copper */
    HEARD_KINDS,
} HeardKind;

typedef struct {
    HeardKind kind;
    Instant at;
    uint32_t pc;
    union {
        Release release;
        const Pass *pass;
        Handled handled;
        unsigned vector;
        RegisterWrite write;
        RamAccess access;
        CopperStep copper;
    };
} Heard;

typedef struct Runner Runner;
typedef void Listener(Runner *runner, const Heard *heard, void *context);
