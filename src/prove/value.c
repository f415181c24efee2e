#include "prove/value.h"

#include <string.h>

/* 40 MB, with the table. */
enum { FIRST_SLOTS = 1 << 12, MAX_VALUES = 1 << 20 };

ByteSet set_between(int least, int most)
{
    ByteSet set = {0};
    for (int word = 0; word < SET_WORDS; word++) {
        int first = MAX(least - 64 * word, 0), last = MIN(most - 64 * word, 63);
        if (first <= last)
            set.words[word] = UINT64_MAX << first & UINT64_MAX >> (63 - last);
    }
    return set;
}

Range set_hull(ByteSet set)
{
    for (int word = SET_WORDS - 1; word >= 0; word--)
        if (set.words[word])
            return (Range){(int)set_next(&set, 0), 64 * word + 63 - __builtin_clzll(set.words[word])};
    return EMPTY_RANGE;
}

unsigned set_size(ByteSet set)
{
    int size = 0;
    for (int word = 0; word < SET_WORDS; word++)
        size += __builtin_popcountll(set.words[word]);
    return (unsigned)size;
}

static Value *slot_for(const Values *values, const ByteSet *set)
{
    uint64_t hash = 0;
    for (int word = 0; word < SET_WORDS; word++) {
        hash = (hash ^ set->words[word]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        Value *slot = &values->slots[hash & (values->slot_count - 1)];
        if (!*slot || memcmp(&values->sets[*slot], set, sizeof *set) == 0)
            return slot;
    }
}

/* The table is kept half empty. */
static void make_room(Values *values, uint32_t slot_count)
{
    g_free(values->slots);
    values->slots = g_new0(Value, slot_count);
    values->slot_count = slot_count;
    values->sets = g_renew(ByteSet, values->sets, slot_count / 2);
    for (Value value = VALUE_NONE; value < values->count; value++)
        *slot_for(values, &values->sets[value]) = value;
}

void values_init(Values *values)
{
    *values = (Values){0};
    make_room(values, FIRST_SLOTS);
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        values->sets[values->count++] = set_between(byte, byte);
    value_of(values, (ByteSet){0});
    value_of(values, set_between(0, UINT8_MAX));
}

void values_clear(Values *values)
{
    g_free(values->sets);
    g_free(values->slots);
}

Value value_of(Values *values, ByteSet set)
{
    unsigned first = set_next(&set, 0);
    if (first < BYTE_VALUES && set_is_empty(set_without(set, values->sets[first])))
        return first;
    Value *slot = slot_for(values, &set);
    if (*slot)
        return *slot;
    if (values->count == MAX_VALUES)
        return VALUE_ANY;
    if (values->count == values->slot_count / 2) {
        make_room(values, 2 * values->slot_count);
        slot = slot_for(values, &set);
    }
    values->sets[values->count] = set;
    return *slot = values->count++;
}

static int common_divisor(int one, int other)
{
    return other ? common_divisor(other, one % other) : one;
}

/* Adds the members that follow `from`, stopping short of a landmark or of the set itself. */
static void extend(ByteSet *set, int from, int stride, const ByteSet *landmarks)
{
    for (int at = from, step = stride > 0 ? 1 : -1; (at += step) >= 0 && at < BYTE_VALUES;) {
        if (set_has(landmarks, (unsigned)at) || set_has(set, (unsigned)at))
            return;
        if ((at - from) % stride == 0)
            set_add(set, (unsigned)at);
    }
}

Value value_widen(Values *values, Value before, Value after, const ByteSet *landmarks)
{
    ByteSet old = value_set(values, before), grown = value_set(values, after), added = set_without(grown, old);
    ByteSet wide = grown;
    FOR_EACH_BYTE(byte, &added) {
        /* A counter that has come to a landmark may stop there. */
        if (set_has(landmarks, byte))
            continue;
        int at = (int)byte, below = set_hull(set_meet(old, set_between(0, at))).most, above = (int)set_next(&old, byte);
        int up = below >= 0 ? at - below : BYTE_VALUES, down = above < BYTE_VALUES ? above - at : BYTE_VALUES;
        int stride = MIN(up, down);
        FOR_EACH_BYTE(other, &added)
            stride = ABS((int)other - at) < stride ? common_divisor(stride, ABS((int)other - at)) : stride;
        extend(&wide, at, up <= down ? stride : -stride, landmarks);
    }
    return value_of(values, wide);
}
