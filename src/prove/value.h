/* What a byte may hold: a set of the numbers 0 to 255. Each set is stored once, so equal sets have equal handles. */
#pragma once

#include "base/compiler.h"
#include "prove/range.h"

#include <stdint.h>

enum { SET_WORDS = 4, BYTE_VALUES = 256 };

typedef struct {
    uint64_t words[SET_WORDS];
} ByteSet;

/* A handle below 256 is the set of that number alone. */
typedef uint32_t Value;
enum { VALUE_NONE = BYTE_VALUES, VALUE_ANY };

typedef struct {
    ByteSet *sets; /* by handle */
    Value *slots;  /* an open hash table of handles; 0 is a free slot */
    uint32_t count, slot_count;
} Values;

void values_init(Values *values);
void values_clear(Values *values);
/* Once the store is full this gives VALUE_ANY, which is always safe. */
Value value_of(Values *values, ByteSet set);

ALWAYS_INLINE void set_add(ByteSet *set, unsigned byte)
{
    set->words[byte / 64] |= (uint64_t)1 << byte % 64;
}

ALWAYS_INLINE bool set_has(const ByteSet *set, unsigned byte)
{
    return set->words[byte / 64] >> byte % 64 & 1;
}

ALWAYS_INLINE ByteSet set_join(ByteSet one, ByteSet other)
{
    for (int i = 0; i < SET_WORDS; i++)
        one.words[i] |= other.words[i];
    return one;
}

ALWAYS_INLINE ByteSet set_meet(ByteSet one, ByteSet other)
{
    for (int i = 0; i < SET_WORDS; i++)
        one.words[i] &= other.words[i];
    return one;
}

ALWAYS_INLINE ByteSet set_without(ByteSet one, ByteSet other)
{
    for (int i = 0; i < SET_WORDS; i++)
        one.words[i] &= ~other.words[i];
    return one;
}

ALWAYS_INLINE bool set_is_empty(ByteSet set)
{
    return !(set.words[0] | set.words[1] | set.words[2] | set.words[3]);
}

/* The first member from this number on, or BYTE_VALUES. */
ALWAYS_INLINE unsigned set_next(const ByteSet *set, unsigned from)
{
    for (; from < BYTE_VALUES; from = (from | 63) + 1) {
        uint64_t rest = set->words[from / 64] >> from % 64;
        if (rest)
            return from + (unsigned)__builtin_ctzll(rest);
    }
    return BYTE_VALUES;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define FOR_EACH_BYTE(byte, set)                                                                                       \
    for (unsigned byte = set_next(set, 0); byte < BYTE_VALUES; byte = set_next(set, byte + 1))
// NOLINTEND(bugprone-macro-parentheses)

/* The part of the range that is bytes. */
ByteSet set_between(int least, int most);
Range set_hull(ByteSet set);
unsigned set_size(ByteSet set);

ALWAYS_INLINE bool value_is_exact(Value value)
{
    return value < BYTE_VALUES;
}

ALWAYS_INLINE ByteSet value_set(const Values *values, Value value)
{
    return values->sets[value];
}

ALWAYS_INLINE bool value_covers(const Values *values, Value outer, Value inner)
{
    return outer == inner || set_is_empty(set_without(values->sets[inner], values->sets[outer]));
}

ALWAYS_INLINE Value value_join(Values *values, Value one, Value other)
{
    if (value_covers(values, one, other))
        return one;
    return value_covers(values, other, one) ? other
                                            : value_of(values, set_join(values->sets[one], values->sets[other]));
}

ALWAYS_INLINE Value value_meet(Values *values, Value one, Value other)
{
    return value_covers(values, one, other) ? other
                                            : value_of(values, set_meet(values->sets[one], values->sets[other]));
}

/* Goes on in the direction, and with the stride, in which `before` has grown into `after`, up to the next landmark. */
Value value_widen(Values *values, Value before, Value after, const ByteSet *landmarks);
