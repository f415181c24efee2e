/* A loop is run pass by pass for as long as it may be coming to an end. Otherwise its states are heaped together, and
 * widened, until a pass adds nothing. The states at the start of a frame are always heaped. */
#include "prove/engine.h"

enum {
    MAX_PASSES = 300,        /* a byte can count 256 */
    MAX_LOOP_STEPS = 150000, /* for all the passes */
    HEAPS_COMPARED_PER_STEP = 8,
    NEAR_LINE_CYCLES = 8,
};

/* How often something may grow before it is widened. */
typedef struct {
    uint8_t counter, other, since, rest;
} Patience;

static const Patience LOOP_PATIENCE = {3, 6, 5, 1}, FRAME_PATIENCE = {10, 40, 60, 60};
/* After a widening, a counter gets this many exact steps in which to settle. */
enum { SETTLING_STEPS = 2 };
/* A random number fills its gaps one by one, so after this many widenings that add to gaps they are all filled. */
enum { GAP_WIDENINGS = 4 };

struct Heap {
    Heap *next;
    State *state;
    Node *node;
    bool grown;
    uint8_t since_growths, rest_growths;
    uint8_t growths[MAX_CELLS], gap_widenings[MAX_CELLS];
};

struct Loop {
    State *come_round;
    State *earlier; /* of the last pass whose number was a power of two */
    Heap *heaps;
    unsigned passes;
    uint64_t began_at;
    bool heaping;
    bool hopeless[START_UP_SYNCS + 1]; /* it has met a limit before */
    Range last_since;
};

static Value widen(Analysis *analysis, Heap *heap, Cell cell, Value after, bool hurried)
{
    Values *values = &analysis->values;
    Value before = heap->state->cells[cell];
    Range hull = set_hull(value_set(values, after));
    if (range_covers(set_hull(value_set(values, before)), hull) && ++heap->gap_widenings[cell] > GAP_WIDENINGS)
        return value_of(values, set_between(hull.least, hull.most));
    ByteSet landmarks = {0};
    if (!hurried) {
        landmarks = analysis->landmarks[cell];
        set_add(&landmarks, 0);
        set_add(&landmarks, INT8_MAX);
        set_add(&landmarks, INT8_MAX + 1);
        set_add(&landmarks, UINT8_MAX);
    }
    return value_widen(values, before, after, &landmarks);
}

static bool heap_cells(Analysis *analysis, Heap *heap, const State *state, Patience patience)
{
    bool grown = false, hurried = analysis_is_hurried(analysis);
    /* A run without hope proves nothing unless it finishes. One in hope would only go astray like this. */
    bool desperate = !analysis->hopes && !heap->node->end_rank && analysis_is_desperate(analysis);
    for (Cell cell = 0; cell < (Cell)analysis->states.cell_count; cell++) {
        Value before = heap->state->cells[cell], after = value_join(&analysis->values, before, state->cells[cell]);
        if (after == before)
            continue;
        /* A selector that is widened past the end of its table loses the whole program. */
        bool counts =
            cell < CELL_RAM || (ram_set_has(analysis->counters, cell) && !ram_set_has(analysis->selectors, cell));
        unsigned limit = counts ? patience.counter : patience.other;
        if (++heap->growths[cell] > (hurried ? MIN(limit, SETTLING_STEPS) : limit)) {
            after = widen(analysis, heap, cell, after, hurried);
            heap->growths[cell] = (uint8_t)(limit - SETTLING_STEPS);
        }
        if (desperate && !ram_set_has(analysis->selectors, cell))
            after = VALUE_ANY;
        heap->state->cells[cell] = after;
        grown = true;
    }
    return grown;
}

static bool heap_clock(Analysis *analysis, Heap *heap, const State *state, Patience patience)
{
    if (analysis_is_hurried(analysis)) {
        patience.since = MIN(patience.since, LOOP_PATIENCE.since);
        patience.rest = MIN(patience.rest, LOOP_PATIENCE.since);
    }
    unsigned widened = (heap->since_growths >= patience.since ? CLOCK_SINCE : 0U) |
                       (heap->rest_growths >= patience.rest ? CLOCK_REST : 0U);
    unsigned grown = clock_join(&heap->state->clock, &state->clock, widened);
    heap->since_growths += grown & ~widened & CLOCK_SINCE ? 1 : 0;
    heap->rest_growths += grown & ~widened & CLOCK_REST ? 1 : 0;
    if (grown & widened && heap->node->end_rank && !heap->state->endless)
        heap->state->endless = heap->node;
    if (grown && heap->state->endless && !state->start_up && !analysis->endless)
        analysis->endless = heap->state->endless;
    return grown;
}

static Heap *heap_new(Analysis *analysis, const State *state, Node *node)
{
    Heap *heap = g_new0(Heap, 1);
    heap->state = state_copy(&analysis->states, state);
    heap->node = node;
    heap->grown = true;
    return heap;
}

static void heap_add(Analysis *analysis, Heap *heap, const State *state, Patience patience)
{
    heap->grown |= state_join_facts(heap->state, state);
    heap->grown |= heap_cells(analysis, heap, state, patience);
    heap->grown |= heap_clock(analysis, heap, state, patience);
    analysis->steps += 2;
}

static bool heap_release(Analysis *analysis, Heap *heap)
{
    if (!heap->grown)
        return false;
    heap->grown = false;
    analysis_merge(analysis, &heap->node->waiting, state_copy(&analysis->states, heap->state), heap->node);
    analysis_enqueue(analysis, heap->node->rank);
    return true;
}

static void drop_all(Analysis *analysis, State **list)
{
    for (State *state = *list; state; state = *list) {
        *list = state->next;
        state_drop(&analysis->states, state);
    }
}

static void loop_reset(Analysis *analysis, Loop *loop)
{
    drop_all(analysis, &loop->earlier);
    for (Heap *heap = loop->heaps; heap; heap = loop->heaps) {
        loop->heaps = heap->next;
        state_drop(&analysis->states, heap->state);
        g_free(heap);
    }
    loop->passes = 0;
    loop->heaping = false;
}

void loop_free(Analysis *analysis, Node *node)
{
    if (!node->loop)
        return;
    drop_all(analysis, &node->loop->come_round);
    loop_reset(analysis, node->loop);
    g_clear_pointer(&node->loop, g_free);
}

static void release_all(Analysis *analysis, Node *head)
{
    for (State *state = head->loop->come_round; state; state = head->loop->come_round) {
        head->loop->come_round = state->next;
        analysis_merge(analysis, &head->waiting, state, head);
    }
}

void loop_resume(Analysis *analysis, Node *node)
{
    if (node->loop && node->end_rank) {
        analysis_enqueue(analysis, node->end_rank);
    } else if (node->loop) {
        release_all(analysis, node);
        loop_free(analysis, node);
    }
}

void loop_come_round(Analysis *analysis, Node *head, State *state)
{
    if (!head->loop)
        head->loop = g_new0(Loop, 1);
    analysis_merge(analysis, &head->loop->come_round, state, head);
    analysis_enqueue(analysis, head->end_rank);
}

/* A loop that draws for about a line at a time, with no WSYNC, has to take whole lines exactly. */
static void check_period(Node *head)
{
    Loop *loop = head->loop;
    Range since = EMPTY_RANGE, last = loop->last_since;
    for (const State *state = loop->come_round; state; state = state->next)
        since = state->trail.drawn_at ? range_join(since, state->clock.since) : since;
    loop->last_since = since;
    if (loop->passes == 1 || range_is_empty(since) || range_is_empty(last) || since.most >= UNBOUNDED)
        return;
    Range period = range_join(range_of(since.least - last.least), range_of(since.most - last.most));
    int whole = divide_down(period.most + NEAR_LINE_CYCLES, LINE_CYCLES) * LINE_CYCLES;
    if (period.least < LINE_CYCLES / 2 || whole <= 0 || whole < period.least - NEAR_LINE_CYCLES)
        return;
    for (State *state = loop->come_round; state; state = state->next) {
        Trail *trail = &state->trail;
        if (trail->drawn_at > last.least && range_covers(range_of(whole), period)) {
            trail->keeps_step = head;
        } else if (trail->drawn_at > last.least && !trail->drifting) {
            trail->drifting = head;
            trail->drift_period = period;
        }
    }
}

static bool has_come_round(const Analysis *analysis, const Node *head, const State *earlier)
{
    for (const State *state = head->loop->come_round; state; state = state->next)
        if (states_match(state, earlier, head->live_flags) && state_covers_cells(&analysis->states, state, earlier))
            return true;
    return false;
}

/* If all the states of an earlier pass have come round, they will do so for ever. That one has says little, as a slow
 * path comes to where a quick one was, but it is the cheaper guess. */
static bool repeats_itself(const Analysis *analysis, const Node *head)
{
    bool one_will_do = analysis_is_hurried(analysis) || !analysis->hopes;
    for (const State *earlier = head->loop->earlier; earlier; earlier = earlier->next)
        if (has_come_round(analysis, head, earlier) == one_will_do)
            return one_will_do;
    return head->loop->earlier && !one_will_do;
}

static bool is_ending(Analysis *analysis, Node *head)
{
    Loop *loop = head->loop;
    bool polled = false;
    unsigned start_up = START_UP_SYNCS;
    for (State *state = loop->come_round; state; state = state->next) {
        polled |= state->polled;
        state->polled = false;
        start_up = MIN(start_up, state->start_up);
    }
    loop->hopeless[start_up] |=
        analysis->steps - loop->began_at > MAX_LOOP_STEPS || (!polled && loop->passes > MAX_PASSES);
    if (loop->hopeless[start_up] || (!polled && repeats_itself(analysis, head)))
        return false;
    if (!(loop->passes & (loop->passes - 1))) {
        drop_all(analysis, &loop->earlier);
        for (const State *state = loop->come_round; state; state = state->next) {
            State *copy = state_copy(&analysis->states, state);
            copy->next = loop->earlier;
            loop->earlier = copy;
        }
    }
    return true;
}

static void heap_pass(Analysis *analysis, Node *head)
{
    Loop *loop = head->loop;
    for (const State *state = loop->come_round; state; state = state->next) {
        Heap **heap = &loop->heaps;
        while (*heap && !states_match((*heap)->state, state, head->live_flags))
            heap = &(*heap)->next;
        if (*heap)
            heap_add(analysis, *heap, state, LOOP_PATIENCE);
        else
            *heap = heap_new(analysis, state, head);
    }
    drop_all(analysis, &loop->come_round);
    for (Heap *heap = loop->heaps; heap; heap = heap->next)
        heap_release(analysis, heap);
}

void loop_end_pass(Analysis *analysis, Node *head)
{
    Loop *loop = head->loop;
    if (!loop->come_round) {
        loop_reset(analysis, loop);
        return;
    }
    if (!loop->passes++)
        loop->began_at = analysis->steps;
    check_period(head);
    loop->heaping = loop->heaping || !is_ending(analysis, head);
    if (loop->heaping)
        heap_pass(analysis, head);
    else
        release_all(analysis, head);
    analysis_enqueue(analysis, head->rank);
    analysis_enqueue(analysis, head->end_rank);
}

void frame_park(Analysis *analysis, State *state, Spot spot)
{
    Node *node = graph_root(&analysis->graph, spot);
    study_node(analysis, node);
    Heap *found = NULL;
    analysis->steps += analysis->frame_starts->len / HEAPS_COMPARED_PER_STEP;
    for (unsigned i = 0; !found && i < analysis->frame_starts->len; i++) {
        Heap *heap = analysis->frame_starts->pdata[i];
        found = heap->node == node && states_match(heap->state, state, node->live_flags) ? heap : NULL;
    }
    if (found)
        heap_add(analysis, found, state, FRAME_PATIENCE);
    else
        g_ptr_array_add(analysis->frame_starts, heap_new(analysis, state, node));
    state_drop(&analysis->states, state);
}

void frames_reopen(Analysis *analysis)
{
    for (unsigned i = 0; i < analysis->frame_starts->len; i++)
        ((Heap *)analysis->frame_starts->pdata[i])->grown = true;
}

bool frames_restart(Analysis *analysis)
{
    bool any = false;
    for (unsigned i = 0; i < analysis->frame_starts->len; i++)
        any |= heap_release(analysis, analysis->frame_starts->pdata[i]);
    return any;
}
