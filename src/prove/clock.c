#include "prove/clock.h"

enum { WRAP_PERIOD = 256 };

static const Range PART_OF_LINE = {0, LINE_CYCLES - 1};

Clock clock_unknown(void)
{
    return (Clock){.since = PART_OF_LINE, .line = {0, UNBOUNDED}};
}

ByteSet cycles_in_line(Range since)
{
    if (since.most - since.least >= LINE_CYCLES - 1 || since.most >= UNBOUNDED)
        return set_between(0, LINE_CYCLES - 1);
    int first = since.least - divide_down(since.least, LINE_CYCLES) * LINE_CYCLES;
    int last = first + since.most - since.least;
    return set_join(set_between(first, MIN(last, LINE_CYCLES - 1)), set_between(0, last - LINE_CYCLES));
}

void clock_wsync(Clock *clock)
{
    Range lines = lines_until_sync(clock->since);
    clock->line = range_add(clock->line, lines);
    clock->since = range_of(0);
    if (!clock->timed)
        return;
    clock->timer_lines = range_add(clock->timer_lines, lines);
    Range by_lines = range_subtract(range_times(clock->timer_lines, LINE_CYCLES), clock->set_since);
    Range by_cycles = range_add(clock->elapsed, PART_OF_LINE), both = range_meet(by_lines, by_cycles);
    clock->elapsed = range_is_empty(both) ? by_cycles : both;
}

/* RSYNC moves the beam on while no time passes, which is as if the timer had been set that much later. */
void clock_slip(Clock *clock)
{
    clock_advance(clock, PART_OF_LINE);
    clock->set_since = range_add(clock->set_since, PART_OF_LINE);
}

Range clock_end_frame(Clock *clock)
{
    Range whole = {divide_down(clock->since.least, LINE_CYCLES), divide_down(clock->since.most, LINE_CYCLES)};
    Range lines = range_add(clock->line, whole);
    clock->line = range_subtract(range_of(0), whole);
    clock->set_line = range_subtract(clock->line, clock->timer_lines);
    return lines;
}

/* Whether some time in the range is `first`, or a whole number of wraps later. */
static bool meets_wrap(Range elapsed, int first)
{
    int next = first + MAX(divide_up(elapsed.least - first, WRAP_PERIOD), 0) * WRAP_PERIOD;
    return elapsed.most >= UNBOUNDED || next <= elapsed.most;
}

static bool may_wrap_now(const Clock *clock)
{
    return !clock->timed || meets_wrap(clock->elapsed, timer_wraps_after(clock->count, clock->interval_shift)) ||
           (clock->mistimed && meets_wrap(clock->elapsed, 1 + clock->count)) ||
           (clock->read_late && clock->elapsed.most >= clock->calm_until);
}

void clock_set_timer(Clock *clock, unsigned address, uint8_t count)
{
    /* The emulator's own write tells the interval. */
    Riot riot = {.wraps_at = 1};
    riot_write(&riot, (uint16_t)address, count, 0);
    *clock = (Clock){.since = clock->since,
                     .line = clock->line,
                     .timed = true,
                     .count = count,
                     .interval_shift = riot.interval_shift,
                     .mistimed = may_wrap_now(clock),
                     .set_since = clock->since,
                     .set_line = clock->line};
}

void clock_forget_timer(Clock *clock)
{
    *clock = (Clock){.since = clock->since, .line = clock->line};
}

/* set_since + elapsed = since + 76 * timer_lines, so each bounds the others. */
bool clock_limit_elapsed(Clock *clock, Range elapsed)
{
    clock->elapsed = range_meet(clock->elapsed, elapsed);
    if (range_is_empty(clock->elapsed))
        return false;
    Range total = range_add(clock->set_since, clock->elapsed), gap = range_subtract(total, clock->since);
    Range lines = {divide_up(gap.least, LINE_CYCLES), divide_down(gap.most, LINE_CYCLES)};
    clock->timer_lines = range_meet(clock->timer_lines, lines);
    if (range_is_empty(clock->timer_lines))
        return false;
    clock->since = range_meet(clock->since, range_subtract(total, range_times(clock->timer_lines, LINE_CYCLES)));
    clock->line = range_meet(clock->line, range_add(clock->set_line, clock->timer_lines));
    return !range_is_empty(clock->since) && !range_is_empty(clock->line);
}

bool clock_limit_count(Clock *clock, Range count, int cycles_ago)
{
    int wrap = timer_wraps_after(clock->count, clock->interval_shift) + cycles_ago;
    return clock_limit_elapsed(clock, (Range){wrap - ((count.most + 1) << clock->interval_shift),
                                              wrap - 1 - (count.least << clock->interval_shift)});
}

void clock_follow_timer(Clock *clock)
{
    if (!clock->timed)
        return;
    Range total = range_add(clock->set_since, clock->elapsed);
    Range both = range_meet(total, range_add(clock->since, range_times(clock->timer_lines, LINE_CYCLES)));
    clock->since = range_is_empty(both) ? total : both;
    clock->line = clock->set_line;
    clock->timer_lines = range_of(0);
}

static ByteSet read_flags(bool may_run, bool may_have_wrapped)
{
    ByteSet set = {0};
    for (unsigned flags = 0; flags <= (TIMER_FLAG | PA7_FLAG); flags += PA7_FLAG)
        if (flags & TIMER_FLAG ? may_have_wrapped : may_run)
            set_add(&set, flags);
    return set;
}

ByteSet clock_read_timer(Clock *clock, unsigned address)
{
    int wrap = timer_wraps_after(clock->count, clock->interval_shift), shift = clock->interval_shift;
    Range left = range_subtract(range_of(wrap - 1), clock->elapsed);
    bool trusted = clock->timed && !clock->mistimed;
    if (trusted && left.least >= 0)
        clock->read_late = false;
    trusted &= !clock->read_late;
    if (address & 1)
        return read_flags(!trusted || left.most >= 0, !trusted || left.least < 0);
    if (trusted && left.least >= 0)
        return set_between(left.least >> shift, left.most >> shift);
    /* Past zero it counts every cycle, and the read makes what it has reached a count of intervals again. */
    bool just_wrapped = trusted && left.most < 0 && left.least >= -WRAP_PERIOD;
    clock->read_late = clock->timed;
    clock->calm_until = just_wrapped ? clock->elapsed.least + ((left.least + WRAP_PERIOD) << shift) : 0;
    return just_wrapped ? set_between(left.least + WRAP_PERIOD, left.most + WRAP_PERIOD) : set_between(0, UINT8_MAX);
}

static bool join_range(Range *into, Range other, bool widening)
{
    if (range_covers(*into, other))
        return false;
    if (widening)
        other = (Range){other.least < into->least ? (other.least < 0 ? -UNBOUNDED : 0) : other.least,
                        other.most > into->most ? UNBOUNDED : other.most};
    *into = range_join(*into, other);
    return true;
}

static bool join_timer(Clock *into, const Clock *other, bool widening)
{
    bool changed = join_range(&into->elapsed, other->elapsed, widening);
    changed |= join_range(&into->set_since, other->set_since, widening);
    changed |= join_range(&into->set_line, other->set_line, widening);
    changed |= join_range(&into->timer_lines, other->timer_lines, widening);
    if (other->read_late && (!into->read_late || other->calm_until < into->calm_until)) {
        into->calm_until = widening ? 0 : other->calm_until;
        into->read_late = changed = true;
    }
    changed |= other->mistimed && !into->mistimed;
    into->mistimed |= other->mistimed;
    return changed;
}

unsigned clock_join(Clock *into, const Clock *other, unsigned widened)
{
    unsigned changed = join_range(&into->since, other->since, widened & CLOCK_SINCE) ? CLOCK_SINCE : 0;
    changed |= join_range(&into->line, other->line, widened & CLOCK_REST) ? CLOCK_REST : 0;
    return changed | (into->timed && join_timer(into, other, widened & CLOCK_REST) ? CLOCK_REST : 0);
}
