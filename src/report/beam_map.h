/* All that happened in one frame, by the place of the beam.
 *
 * A cell is one CPU cycle on the 2600 and one slot of the chip bus on the Amiga; they count along each line from the
 * frame's first. A site is a Site on the 2600 and an address on the Amiga. */
#pragma once

#include "media/view.h"

#include <glib.h>

#define NO_SITE UINT32_MAX

typedef enum {
    STEP_WORKS,
    STEP_POLLS, /* it is in a loop that waits for the beam, the timer or an interrupt */
    STEP_POLLS_BLITTER,
    STEP_HELD, /* no instruction: the WSYNC at this site holds the CPU */
} StepKind;

/* It lasts until the next begins. */
typedef struct {
    uint32_t cell, site, cycles;
    StepKind kind;
    bool interrupted; /* its time includes the way into a handler */
} BeamStep;

typedef struct {
    uint32_t cell; /* the first in which the register has the value */
    uint32_t site; /* the CPU's instruction or the copper's, or NO_SITE */
    uint16_t reg, value;
    bool by_copper;
} BeamWrite;

/* A subroutine or an interrupt's handler, as a range of steps. */
typedef struct {
    uint32_t target;
    unsigned first_step, end_step;
    bool spans_frame; /* it began before the frame and has not returned */
} BeamCall;

typedef enum {
    BUS_FREE,
    BUS_CPU,
    BUS_COPPER,
    BUS_BLITTER,
    BUS_PLANES,
    BUS_SPRITES,
    BUS_AUDIO,
    BUS_REFRESH,
    BUS_USERS
} BusUser;

typedef struct {
    unsigned frame, lines, columns;
    GArray *steps, *writes;
    GArray *held;    /* of BeamWrite: what registers hold as the frame begins */
    GArray *calls;   /* in the order in which they begin */
    GByteArray *bus; /* Amiga: the BusUser of each cell */
    Still *picture;
} BeamMap;

/* Where a picture lies among the cells. */
typedef struct {
    double first_column, inks_per_cell;
    unsigned first_line, cycles_per_cell;
    double cycles_per_second;
} BeamGeometry;

BeamMap *beam_map_new(unsigned frame, unsigned columns);
void beam_map_free(BeamMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BeamMap, beam_map_free)

static inline BeamStep *beam_step(const BeamMap *map, unsigned index)
{
    return &g_array_index(map->steps, BeamStep, index);
}

static inline BeamCall *beam_call(const BeamMap *map, unsigned index)
{
    return &g_array_index(map->calls, BeamCall, index);
}

static inline bool step_waits(const BeamStep *step)
{
    return step->kind == STEP_POLLS || step->kind == STEP_HELD;
}

/* If the last step's instruction also ran a few steps before, all from there on are of this kind. */
void beam_map_mark_poll(BeamMap *map, StepKind kind);
/* The call begins with the next step to be added. Returns its index. */
unsigned beam_map_call(BeamMap *map, uint32_t target);
/* The cycles in which the CPU does not wait. */
uint64_t beam_map_work(const BeamMap *map);
const char *bus_user_name(BusUser user);
