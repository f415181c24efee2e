/* Runs 68000 code on paper: each value is known by what it was made from and, where possible, by its number. */
#pragma once

#include "check/amiga/poll_search.h"

enum { MAX_SLOTS = 8, POINTER_BYTES = 4 };

/* What a value was made from: a bit for each register as it was at the start, and these. */
enum { FROM_REGISTERS = 0xFFFF, FROM_READ = 1 << 16, FROM_OTHER_CLOCK = 1 << 17, FROM_UNKNOWN = 1 << 18 };

typedef struct {
    uint32_t origins;
    bool known;
    uint32_t number; /* if known */
    uint32_t bits;   /* the bits of the read that it holds, still in their places; else 0 */
} Value;

typedef struct {
    uint32_t address;
    Value value;
} Slot;

typedef struct {
    const CodeView *view;
    uint32_t read_address; /* what the first instruction reads there is FROM_READ */
    uint32_t pc;
    bool began;
    Value registers[REGISTER_COUNT], flags;
    unsigned compared_size;
    Slot slots[MAX_SLOTS]; /* the latest stores */
    unsigned slot_count;
    uint16_t written; /* registers */
    bool stores;      /* other than to the stack */
    bool overwrites_read;
} Values;

Values values_at_start(const CodeView *view, uint32_t read_address);
/* For an instruction that goes on to the next. */
void values_execute(Values *values, const Effects *effects);

void values_set(Values *values, int number, Value value);
void values_add(Values *values, int number, uint32_t distance);
/* Where a memory operand lies. It steps its register. */
Value values_locate(Values *values, const Operand *operand, unsigned size);

uint32_t view_long(const CodeView *view, uint32_t address);
