/* Finds poll loops in the code, by following the value that an instruction reads to the branches that depend on it.
 *
 * Such a branch belongs to a poll if a short way leads from it back to the read. The code is read and not run, so a
 * wait is known even if it never has to wait. */
#pragma once

#include "amiga/m68k/decode.h"
#include "check/amiga/effects.h"

#include <stddef.h>

typedef enum {
    POLLS_NOTHING,
    POLLS_BEAM,     /* the line */
    POLLS_REQUEST,  /* INTREQR */
    POLLS_VARIABLE, /* RAM, which only an interrupt can change */
    POLLS_FIELDS,   /* CIA-A's count of vertical syncs */
    POLLS_BLITTER,
    POLLS_INPUT,
    POLLS_OTHER, /* a timer, the serial port, the beam's place in its line */
} Polled;

Polled polled_at(uint32_t address, unsigned size);

/* A search comes by the same few instructions again and again. */
enum { DECODED_SLOTS = 512 };
typedef struct {
    uint32_t address;
    uint16_t words[M68K_MAX_WORDS];
    Effects effects; /* of length 0 in an empty slot */
} Decoded;

/* The program as it stands before the instruction at `pc`. */
typedef struct {
    const void *memory;
    uint16_t (*peek)(const void *memory, uint32_t address);
    const uint32_t *registers;
    uint32_t pc;
    Decoded *decoded; /* DECODED_SLOTS of them, by address */
} CodeView;

Effects effects_at(const CodeView *view, uint32_t address);

/* What the instruction at `pc` is about to read, or 0. */
static inline uint32_t address_read(const CodeView *view, const Effects *effects)
{
    const Operand *read = effects_memory_read(effects);
    return read ? operand_address(read, effects->size, view->registers) : 0;
}

typedef struct {
    uint32_t branch, read;
    Polled polled;
    uint32_t address; /* that is read */
    unsigned size;
    uint32_t bits;             /* that are tested, or 0 if that is not known */
    uint16_t target_registers; /* what the value is compared with */
    unsigned target_size;
    M68kCondition condition;
    bool stays_if_holds;
    bool partial; /* when it lets the program go, a further test may send it back */
} PollBranch;

/* The bits of INTREQR that it tests, or 0 if that is not known. */
static inline uint32_t poll_request_bits(const PollBranch *test)
{
    uint32_t bits = test->bits << (test->size == 1 && test->address % 2 == 0 ? 8 : 0);
    return __builtin_popcount(bits) < 8 ? bits : 0;
}

enum { MAX_POLL_BRANCHES = 4 };

typedef struct {
    PollBranch branches[MAX_POLL_BRANCHES];
    size_t count;
    bool depends_on_caller; /* the value is returned untested, so search again for each caller */
} PollSearch;

PollSearch poll_search(const CodeView *view);
/* Whether the code at `pc` is the same as the poll's test, and goes to that poll where the poll would stay. If so,
 * `test` becomes the copy's. */
bool is_copy_of_test(const CodeView *view, PollBranch *test);
/* Whether the STOP or the branch at `pc` lies in a loop that can go round without changing anything. */
bool is_idle_loop(const CodeView *view);
