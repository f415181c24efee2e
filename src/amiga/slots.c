#include "amiga/slots.h"

#include <string.h>
#include <xxhash.h>

enum { EARLY_REFRESH_SLOTS = 1 << 1 | 1 << 3 | 1 << 5 };

static SlotOwner early_owner(const Slots *slots, int slot)
{
    if (slots->early >> slot & 1)
        return slot < FIRST_SPRITE_SLOT ? SLOT_AUDIO : SLOT_SPRITE;
    return (uint64_t)EARLY_REFRESH_SLOTS >> slot & 1 ? SLOT_REFRESH : SLOT_FREE;
}

/* After a change to the owners from `from` to `last`. Those who wait in the slots before are affected too. */
static void regrant(Slots *slots, int from, int last)
{
    uint8_t grant = slots->grants[last + 1];
    for (int slot = last; slot >= 0 && (slot >= from || slots->owners[slot]); slot--) {
        grant = slots->owners[slot] ? grant : (uint8_t)(slot + ACCESS_SLOTS);
        slots->grants[slot] = grant;
    }
}

void slots_power_on(Slots *slots, int line_slots)
{
    static const uint8_t no_planes[8];
    memset(slots->grants, NO_GRANT, sizeof slots->grants);
    for (int hpos = 0; hpos + ACCESS_SLOTS < NO_GRANT; hpos++)
        slots->grants[LANE_FAST * GRANT_TABLE_SIZE + hpos] = (uint8_t)(hpos + ACCESS_SLOTS);
    slots_set_planes(slots, line_slots, 0, 0, 0, no_planes);
}

void slots_set_line_length(Slots *slots, int line_slots)
{
    for (int slot = SHORT_LINE_SLOTS - 1; slot < LONG_LINE_SLOTS; slot++)
        if (!slot_is_plane(slots->owners[slot]))
            slots->owners[slot] = slot == line_slots - 1 ? SLOT_REFRESH : SLOT_FREE;
    regrant(slots, SHORT_LINE_SLOTS - 1, LONG_LINE_SLOTS - 1);
}

void slots_set_early(Slots *slots, uint64_t early)
{
    uint64_t changed = slots->early ^ early;
    slots->early = early;
    for (; changed; changed &= changed - 1) {
        int slot = __builtin_ctzll(changed);
        if (!slot_is_plane(slots->owners[slot])) {
            slots->owners[slot] = (uint8_t)early_owner(slots, slot);
            regrant(slots, slot, slot);
        }
    }
}

void slots_set_planes(Slots *slots, int line_slots, int from, int first, int end, const uint8_t unit[8])
{
    uint8_t plan[SLOT_TABLE_SIZE] = {0};
    for (int slot = first; slot < end; slot += 8)
        memcpy(plan + slot, unit, 8);
    for (uint64_t rest = slots->early | EARLY_REFRESH_SLOTS; rest; rest &= rest - 1) {
        int slot = __builtin_ctzll(rest);
        if (!plan[slot])
            plan[slot] = (uint8_t)early_owner(slots, slot);
    }
    if (!plan[line_slots - 1])
        plan[line_slots - 1] = SLOT_REFRESH;
    size_t size = (size_t)(SLOT_TABLE_SIZE - from);
    if (!memcmp(slots->owners + from, plan + from, size))
        return;
    memcpy(slots->owners + from, plan + from, size);
    regrant(slots, from, LONG_LINE_SLOTS - 1);
    slots->plan_hash = XXH3_64bits(slots->owners, sizeof slots->owners);
}

unsigned slots_count_free(const Slots *slots, int from, int to)
{
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    typedef uint64_t Halves __attribute__((vector_size(16)));
    static const Bytes lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Bytes counts = {0};
    for (int slot = from; slot < to; slot += (int)sizeof(Bytes)) {
        Bytes owners;
        memcpy(&owners, slots->owners + slot, sizeof owners);
        counts -= (Bytes)((owners == SLOT_FREE) & (lanes < (uint8_t)(to - slot)));
    }
    const uint64_t every_byte = UINT64_MAX / UINT8_MAX; /* the product's top byte is the sum of the bytes */
    return (unsigned)((((Halves)counts)[0] + ((Halves)counts)[1]) * every_byte >> 56);
}
