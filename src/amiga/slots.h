/* Who has each slot of the current line.
 *
 * Refresh, audio, sprites and bitplanes come first and are known ahead, so they are a table, which changes only when
 * their registers do. The copper, the blitter and the CPU, in that order, compete for what is left. */
#pragma once

#include "amiga/beam.h"

typedef enum {
    SLOT_FREE,
    SLOT_PLANE1,
    SLOT_PLANE6 = SLOT_PLANE1 + 5,
    SLOT_REFRESH,
    SLOT_AUDIO,
    SLOT_SPRITE,
    SLOT_COPPER,
    SLOT_BLITTER,
} SlotOwner;

enum {
    FIRST_AUDIO_SLOT = 0x0D,  /* every other slot: one for each channel */
    FIRST_SPRITE_SLOT = 0x15, /* every other slot: two for each sprite */
    EARLY_SLOTS_END = 0x34,
    SLOT_TABLE_SIZE = 256,
    /* The CPU runs ahead of the line's end by an instruction and an exception at most. */
    GRANT_TABLE_SIZE = 1024,
    NO_GRANT = 255,
    ACCESS_SLOTS = 2, /* the CPU needs the bus for the first */
};

/* How an address is reached. One look-up then serves every access by the CPU. */
typedef enum {
    LANE_CHIP_BUS, /* in the next free slot */
    LANE_FAST,     /* at once */
    LANE_OTHER,    /* not RAM: NO_GRANT throughout */
    LANE_COUNT,
} Lane;

typedef struct {
    /* For an access that is asked for at each hpos, the hpos at which it ends. */
    uint8_t grants[LANE_COUNT * GRANT_TABLE_SIZE];
    uint8_t owners[SLOT_TABLE_SIZE];
    uint64_t
        denied[SLOT_TABLE_SIZE / 64 + 1]; /* a bit for each slot that the copper or the CPU took from the blitter */
    uint64_t early;                       /* a bit for each slot that audio or a sprite has */
    uint64_t plan_hash;                   /* of the owners, when the bitplanes' last changed */
} Slots;

static inline bool slot_is_plane(unsigned owner)
{
    return owner - SLOT_PLANE1 <= SLOT_PLANE6 - SLOT_PLANE1;
}

/* The first free slot from `hpos` on. */
static inline int slots_grant(const Slots *slots, int hpos)
{
    return slots->grants[hpos] - ACCESS_SLOTS;
}

/* `bits` counts from `slot`. */
static inline void slots_deny(Slots *slots, int slot, uint64_t bits)
{
    unsigned place = (unsigned)slot % 64;
    slots->denied[(unsigned)slot / 64] |= bits << place;
    slots->denied[(unsigned)slot / 64 + 1] |= bits >> 1 >> (63 - place);
}

static inline bool slots_is_denied(const Slots *slots, int slot)
{
    return slots->denied[(unsigned)slot / 64] >> (unsigned)slot % 64 & 1;
}

void slots_power_on(Slots *slots, int line_slots);
/* Moves the refresh slot that ends the line. */
void slots_set_line_length(Slots *slots, int line_slots);
/* Gives audio and sprites the slots in `early`, and no others. */
void slots_set_early(Slots *slots, uint64_t early);
/* Replans the bitplanes' slots from `from` on: `unit` repeats from `first` until `end`. */
void slots_set_planes(Slots *slots, int line_slots, int from, int first, int end, const uint8_t unit[8]);
unsigned slots_count_free(const Slots *slots, int from, int to);

/* The same, but quick for the slot or two between the CPU's accesses. */
static inline unsigned slots_free_between(const Slots *slots, int from, int to)
{
    if (to - from > 2)
        return slots_count_free(slots, from, to);
    return (unsigned)((to > from) & !slots->owners[from]) + ((to > from + 1) & !slots->owners[from + 1]);
}
