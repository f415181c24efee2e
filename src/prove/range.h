/* A range of cycles or lines. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Stands for infinity, and absorbs whatever is added to it. */
enum { UNBOUNDED = 1 << 24 };

typedef struct {
    int least, most; /* both included */
} Range;

static const Range EMPTY_RANGE = {UNBOUNDED, -UNBOUNDED}, WHOLE_RANGE = {-UNBOUNDED, UNBOUNDED};

static inline Range range_of(int value)
{
    return (Range){value, value};
}

static inline bool range_is_empty(Range range)
{
    return range.least > range.most;
}

static inline bool range_is_exact(Range range)
{
    return range.least == range.most && range.most < UNBOUNDED;
}

static inline bool range_covers(Range outer, Range inner)
{
    return range_is_empty(inner) || (outer.least <= inner.least && inner.most <= outer.most);
}

static inline Range range_join(Range one, Range other)
{
    return (Range){MIN(one.least, other.least), MAX(one.most, other.most)};
}

static inline Range range_meet(Range one, Range other)
{
    return (Range){MAX(one.least, other.least), MIN(one.most, other.most)};
}

static inline Range range_add(Range one, Range other)
{
    bool bottomless = one.least <= -UNBOUNDED || other.least <= -UNBOUNDED;
    bool topless = one.most >= UNBOUNDED || other.most >= UNBOUNDED;
    return (Range){bottomless ? -UNBOUNDED : CLAMP(one.least + other.least, -UNBOUNDED, UNBOUNDED - 1),
                   topless ? UNBOUNDED : CLAMP(one.most + other.most, 1 - UNBOUNDED, UNBOUNDED)};
}

static inline Range range_subtract(Range one, Range other)
{
    return range_add(one, (Range){-other.most, -other.least});
}

/* The factor is at most 127. */
static inline Range range_times(Range range, int factor)
{
    return (Range){CLAMP(range.least * factor, -UNBOUNDED, UNBOUNDED - 1),
                   CLAMP(range.most * factor, 1 - UNBOUNDED, UNBOUNDED)};
}

static inline int divide_down(int value, int divisor)
{
    return ABS(value) >= UNBOUNDED ? value : (value - (value < 0 ? divisor - 1 : 0)) / divisor;
}

static inline int divide_up(int value, int divisor)
{
    return -divide_down(-value, divisor);
}
