/* Follows the program into its waits and out of them: poll loops, STOP, and the loops in the system's calls. */
#pragma once

#include "check/amiga/calls.h"
#include "check/amiga/poll_search.h"

#include <glib.h>

enum { MAX_VARIABLES = 64, MAX_WAIT_CALLERS = 8 };

/* RAM that a loop polls. */
typedef struct {
    uint32_t address;
    unsigned size;
    bool ticks; /* a handler writes it */
    int line;   /* where that handler's interrupt is raised, or NO_LINE */
    uint32_t handler;
} Variable;

/* A branch that closes a poll loop, or a STOP, which polls nothing. */
struct Poll {
    PollBranch test;
    uint64_t variables; /* a bit for each that it may depend on */
    bool idles;         /* a STOP or a branch to itself, with nothing to do after it */
    Poll *original;     /* if it is a copy of that one's test */
    const Wait *model;  /* a use of it that paces the program */
    bool is_guard;      /* it confirms what an earlier test found */
    bool is_idle_time;  /* it is known to wait for the frame, or to be part of such a wait */
};

/* A poll, as reached by one chain of calls. */
struct Wait {
    uint64_t key;
    Poll *poll;
    uint32_t callers[MAX_WAIT_CALLERS]; /* the innermost first */
    unsigned caller_count, depth;

    /* What passes.c has learnt. */
    bool paces, roves, has_target;
    bool is_inline;     /* the loop does not return to its callers */
    bool has_twin_line; /* it ends on two lines that are 256 apart */
    int line;
    unsigned line_changes;
    uint32_t target;
    unsigned period; /* frames that it waits of its own accord; 0 until measured */
};

typedef struct {
    uint32_t address;
    bool is_irrelevant; /* it has no part in any wait */
} Studied;

/* What is known of the code. All the runners of one check share it, and it only grows. */
typedef struct {
    uint16_t *quiet_opcodes, *no_opcodes;
    GHashTable *polls; /* by the branch's address */
    GHashTable *waits; /* by key */
    GHashTable
        *searched; /* each read that depends on its caller, with how often it has run; and the same with each context */
    GHashTable *breakpoints;     /* addresses at which a step is always heard; NULL if there are none. Not owned */
    GHashTable *handlers_stores; /* a Variable for each address that a handler has been seen to write */
    Variable variables[MAX_VARIABLES];
    unsigned variable_count;
    GArray *studied; /* a Studied for each look at an instruction */
    Decoded decoded[DECODED_SLOTS];
    bool reads_buttons, reads_right_button, reads_keys;
} WaitMap;

WaitMap *wait_map_new(void);
void wait_map_free(WaitMap *map);
bool wait_map_has_run(const WaitMap *map, uint32_t address);
/* The variable that a handler changes for this poll, or NULL. */
const Variable *wait_map_variable(const WaitMap *map, const Poll *poll);

typedef struct {
    uint64_t clock, interrupt_clocks;
    unsigned reg;
    uint16_t value;
    int line;
} BeamRead;

/* The part of a snapshot that concerns waits. */
typedef struct {
    Poll *held_by; /* NULL unless the main program is waiting */
    Instant arrived;
    uint64_t last_held, interrupt_clocks_at_arrival;
    BeamRead first_read;                /* of this round of the loop; its clock is 0 if there was none */
    uint64_t last_read, read_when_held; /* of the beam */
    int read_line, torn_line;
    bool passed_first_test;
    uint16_t requests, requests_when_held; /* INTREQR, as read */
    uint32_t values[MAX_VARIABLES];        /* when a handler last began or ended */
    unsigned value_count;
    uint64_t changed; /* a bit for each variable that a handler has changed since a wait on it last ended */
} Waiting;

void waits_connect(Runner *runner);
void waits_enter_handler(Runner *runner, uint64_t now);
void waits_leave_handler(Runner *runner, const Call *call, uint64_t now);
/* Returns what the CPU is to get. */
uint16_t waits_read_register(Runner *runner, uint64_t now, unsigned reg, uint16_t value);

/* Before its branch: whether that will go round again. */
bool poll_stays(const Poll *poll, const Runner *runner);
uint32_t variable_value(const Runner *runner, const Variable *variable);
