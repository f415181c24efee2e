/* What may be true of the console on some set of paths. */
#pragma once

#include "prove/clock.h"
#include "prove/graph.h"
#include "prove/map.h"

/* A byte that is followed: a register, one of the TIA's, or RAM. */
typedef int Cell;
enum {
    NO_CELL = -2,
    CELL_TIMER = -1, /* INTIM as last read, which is kept in the clock */
    CELL_A,
    CELL_X,
    CELL_Y,
    CELL_S,
    CELL_VBLANK,
    CELL_CTRLPF,
    CELL_VDELP0,
    CELL_VDELP1,
    CELL_VDELBL,
    CELL_RAM = 16,
    CELL_CART = CELL_RAM + RAM_SIZE,
    /* After any cartridge RAM, a vector has a cell for each of the cartridge's pages: its low byte, if it is there. */
    MAX_VECTORS = 4,
    MAX_CELLS = CELL_CART + 256 + MAX_VECTORS * CART_PAGES,
};
enum { REGISTER_COUNT = CELL_S, TWINS = 3 };

/* Start-up lasts until VSYNC has ended this many times. */
enum { START_UP_SYNCS = 2 };

/* Bytes of the console's RAM. */
typedef struct {
    uint64_t halves[2];
} RamSet;

/* A register's byte is the map of this cell's. */
typedef struct {
    Cell cell;
    Map map;
} Tie;

static const Tie NO_TIE = {NO_CELL, NO_MAP};

/* What has happened since the last sync. */
typedef struct {
    bool shows;         /* something was done that a viewer can time */
    bool places;        /* an object was placed or moved */
    int delay_cycles;   /* the page penalties that were sure to be paid */
    int motion_until;   /* HMOVE may be at work until then */
    int drawn_at;       /* the time of the last write to the picture, or 0 */
    uint64_t penalties; /* that may have been paid: a bit for each of the sync's `payers` */
    uint64_t harmful;   /* those that came before a write whose time matters */
    Node *moved;        /* the first such write */
    Range moved_at;
    uint8_t moved_register;
    Node *slip;     /* a write that may have upset the beam in a way that is not followed */
    Node *drifting; /* a loop that draws without WSYNC, and does not take whole lines */
    Range drift_period;
    Node *keeps_step; /* one that does */
} Trail;

struct State {
    State *next;
    /* States that differ in these are never merged. */
    struct Sync *origin; /* the last one; NULL before the first */
    Node *setter;        /* the last write to the timer; NULL if that is not known */
    Node *waited;        /* the last wait for it since then */
    uint8_t start_up;
    uint16_t case_number; /* the index, plus 1, on the way from a jump table to its jump */

    Flags flags;
    Clock clock;
    Trail trail;
    Node *endless; /* a loop for which no bound was found */
    bool polled;   /* a running timer was read in this pass of the loop */

    Cell twins[REGISTER_COUNT][TWINS]; /* cells that hold the very same byte as each register */
    Tie ties[REGISTER_COUNT];
    int read_ago_cycles;               /* for CELL_TIMER */
    RamSet sources[REGISTER_COUNT];    /* the variables that each register was worked out from: a hint alone */
    uint8_t call_tops[MAX_CALL_DEPTH]; /* S before each call: also a hint */
    Value cells[];
};

typedef struct {
    Values *values;
    Maps *maps;
    unsigned cell_count;
    size_t state_size, count;
    uint64_t blocks_joined; /* a measure of work */
    State *spare;
    GPtrArray *blocks;
} States;

void states_init(States *states, Maps *maps, unsigned cell_count);
void states_clear(States *states);

/* In which anything may be true. */
State *state_new(States *states);
State *state_copy(States *states, const State *state);
void state_drop(States *states, State *state);

/* Gives the cell a new byte. */
void state_write(State *state, Cell cell, Value value);
/* Notes that a register and a cell, which may be NO_CELL, hold the same byte. */
void state_pair(State *state, Cell reg, Cell cell);
bool state_has_twin(const State *state, Cell reg, Cell cell);
/* Forgets its twins and its ties. */
void state_unpair(State *state, Cell cell);
/* For a register that has just been written. False if the two cannot be so. */
bool state_tie(States *states, State *state, Cell reg, Tie tie);
/* Learns that the cell's byte is in the set. False if it cannot be. */
bool state_narrow(States *states, State *state, Cell cell, Value value);

bool states_match(const State *one, const State *other, uint8_t live_flags);
/* Joins all but the clock and the cells. Returns whether `into` has changed, as the next does. */
bool state_join_facts(State *into, const State *other);
bool state_join(States *states, State *into, const State *other);
bool state_covers_cells(const States *states, const State *outer, const State *inner);
bool trail_join(Trail *into, const Trail *other);

static inline RamSet ram_set_of(Cell cell)
{
    RamSet set = {0};
    unsigned index = (unsigned)(cell - CELL_RAM);
    if (index < RAM_SIZE)
        set.halves[index / 64] = (uint64_t)1 << index % 64;
    return set;
}

static inline RamSet ram_set_join(RamSet one, RamSet other)
{
    return (RamSet){{one.halves[0] | other.halves[0], one.halves[1] | other.halves[1]}};
}

static inline bool ram_set_has(RamSet set, Cell cell)
{
    RamSet one = ram_set_of(cell);
    return (set.halves[0] & one.halves[0]) | (set.halves[1] & one.halves[1]);
}
