#include "base/bits.h"
#include "prove/engine.h"

#include <string.h>

enum {
    MAX_STATES_BY_LINE = 6,
    MAX_STATES_BY_PENALTY = 4,
    MAX_STATES_IN_KERNEL = 24,
    KERNEL_CYCLES = 2 * LINE_CYCLES,
    MAX_STATE_BYTES = 64 << 20,
    ORDER_WORK_PER_STEP = 2,
    STATES_COMPARED_PER_STEP = 8,
    QUEUE_WORDS = (2 * MAX_NODES + 100000) / 64,
};

static void sync_free(void *sync)
{
    g_ptr_array_unref(((Sync *)sync)->passages);
    g_free(sync);
}

static void doubt_free(void *doubt)
{
    g_array_unref(((Doubt *)doubt)->places);
    g_free(doubt);
}

Analysis *analysis_new(const Target *target, const Intents *intents, const Survey *hopes, uint64_t budget)
{
    Analysis *analysis = g_new0(Analysis, 1);
    analysis->target = target;
    analysis->intents = intents;
    analysis->hopes = hopes;
    analysis->budget = budget;
    values_init(&analysis->values);
    alu_init(&analysis->alu, &analysis->values);
    maps_init(&analysis->maps, &analysis->alu);
    board_init(&analysis->board, &target->cart);
    study_vectors(analysis);
    states_init(&analysis->states, &analysis->maps,
                CELL_CART + board_ram_size(&analysis->board) + analysis->vector_count * CART_PAGES);
    graph_init(&analysis->graph, &analysis->board);
    analysis->rom_reads = rom_reads_new();
    analysis->queue = g_new0(uint64_t, QUEUE_WORDS);
    analysis->frame_starts = g_ptr_array_new_with_free_func(g_free);
    analysis->wiper = -1;
    analysis->parts_by_line = true;
    analysis->syncs = g_ptr_array_new_with_free_func(sync_free);
    analysis->doubts = g_ptr_array_new_with_free_func(doubt_free);
    analysis->facts = g_new0(SiteFacts *, site_count(&target->cart));
    analysis->frame_lines = EMPTY_RANGE;
    return analysis;
}

/* Leaves no work in hand. */
static void abandon(Analysis *analysis)
{
    for (unsigned i = 0; i < analysis->graph.nodes->len; i++) {
        Node *node = analysis->graph.nodes->pdata[i];
        for (State *state = node->waiting; state; state = node->waiting) {
            node->waiting = state->next;
            state_drop(&analysis->states, state);
        }
        loop_free(analysis, node);
    }
    memset(analysis->queue, 0, (analysis->graph.by_rank->len / 64 + 1) * sizeof *analysis->queue);
}

void analysis_free(Analysis *analysis)
{
    abandon(analysis);
    for (size_t site = 0; site < site_count(&analysis->target->cart); site++)
        g_free(analysis->facts[site]);
    g_free(analysis->facts);
    g_ptr_array_unref(analysis->doubts);
    g_ptr_array_unref(analysis->syncs);
    g_ptr_array_unref(analysis->frame_starts);
    g_free(analysis->queue);
    g_free(analysis->rom_reads);
    graph_clear(&analysis->graph);
    states_clear(&analysis->states);
    board_clear(&analysis->board);
    maps_clear(&analysis->maps);
    alu_clear(&analysis->alu);
    values_clear(&analysis->values);
    g_free(analysis);
}

SiteFacts *analysis_facts(Analysis *analysis, Site site)
{
    if (!analysis->facts[site]) {
        analysis->facts[site] = g_new(SiteFacts, 1);
        *analysis->facts[site] = (SiteFacts){.base = EMPTY_RANGE, .index = EMPTY_RANGE};
    }
    return analysis->facts[site];
}

Doubt *analysis_doubt(Analysis *analysis, const Node *node, DoubtKind kind)
{
    analysis->lost |= !analysis->hopes;
    for (unsigned i = 0; i < analysis->doubts->len; i++) {
        Doubt *doubt = analysis->doubts->pdata[i];
        if (doubt->site == node->site && doubt->kind == kind)
            return doubt;
    }
    Doubt *doubt = g_new(Doubt, 1);
    *doubt = (Doubt){kind, node->site, node->spot.pc, g_array_new(false, false, sizeof(uint16_t))};
    g_ptr_array_add(analysis->doubts, doubt);
    return doubt;
}

void analysis_enqueue(Analysis *analysis, uint32_t rank)
{
    analysis->queue[rank / 64] |= (uint64_t)1 << rank % 64;
    analysis->lowest_rank = MIN(analysis->lowest_rank, rank);
}

static bool dequeue(Analysis *analysis, uint32_t *rank)
{
    for (uint32_t word = analysis->lowest_rank / 64; word <= analysis->graph.by_rank->len / 64; word++)
        if (analysis->queue[word]) {
            analysis->lowest_rank = *rank = 64 * word + (uint32_t)__builtin_ctzll(analysis->queue[word]);
            analysis->queue[word] &= analysis->queue[word] - 1;
            return true;
        }
    return false;
}

static bool has_room(Analysis *analysis)
{
    analysis->exhausted |= analysis->graph.nodes->len > MAX_NODES || analysis_work(analysis) > analysis->budget ||
                           analysis->states.count * analysis->states.state_size > MAX_STATE_BYTES;
    return !analysis->exhausted;
}

static void put_in_order(Analysis *analysis)
{
    Graph *graph = &analysis->graph;
    if (!graph->out_of_order || !has_room(analysis))
        return;
    memset(analysis->queue, 0, (graph->by_rank->len / 64 + 1) * sizeof *analysis->queue);
    analysis->steps += graph_order(graph) / ORDER_WORK_PER_STEP;
    analysis->exhausted = graph->out_of_order;
    if (analysis->exhausted)
        return;
    study_indexes(graph);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        Node *node = graph->nodes->pdata[i];
        loop_resume(analysis, node);
        if (node->waiting)
            analysis_enqueue(analysis, node->rank);
    }
}

/* An index that is known tells which variable an instruction has tested or changed, and S where it will return to. */
static bool differ_in_index(const State *one, const State *other, const Node *node)
{
    FOR_EACH_IN(reg, node->live_indexes | 1U << CELL_S)
        if (one->cells[reg] != other->cells[reg] &&
            (value_is_exact(one->cells[reg]) || value_is_exact(other->cells[reg])))
            return true;
    return false;
}

void analysis_merge(Analysis *analysis, State **list, State *state, const Node *node)
{
    /* While a timer runs, it is the timer that keeps the count of lines. */
    bool by_line = analysis->parts_by_line && (state->waited || !state->setter);
    bool in_kernel = analysis->hopes && state->clock.since.most <= KERNEL_CYCLES && !analysis_is_desperate(analysis);
    unsigned by_index_left = analysis_is_hurried(analysis) ? 0 : MAX_STATES_BY_INDEX, by_line_left = MAX_STATES_BY_LINE;
    /* In a kernel, a penalty on one path says nothing of the writes on another, and an index counts a sprite's lines.
     */
    unsigned by_penalty_left = in_kernel && by_index_left ? MAX_STATES_BY_PENALTY : 0;
    by_index_left = in_kernel ? MAX_STATES_IN_KERNEL : by_index_left;
    for (unsigned compared = 0; *list; list = &(*list)->next) {
        State *other = *list;
        analysis->steps += ++compared % STATES_COMPARED_PER_STEP == 0;
        if (!states_match(other, state, node->live_flags) ||
            (by_index_left && differ_in_index(other, state, node) && --by_index_left) ||
            (by_penalty_left && other->trail.penalties != state->trail.penalties && --by_penalty_left) ||
            (by_line && by_line_left && !range_covers(other->clock.line, state->clock.line) && --by_line_left))
            continue;
        state_join(&analysis->states, other, state);
        state_drop(&analysis->states, state);
        analysis->steps++;
        return;
    }
    state->next = NULL;
    *list = state;
}

void analysis_send(Analysis *analysis, Node *from, State *state, Spot spot)
{
    Node *to = graph_follow(&analysis->graph, from, spot);
    put_in_order(analysis);
    study_node(analysis, to);
    if (!to->dispatches && to->instruction.operation != OP_RTS)
        state->case_number = 0;
    if (analysis->exhausted) {
        state_drop(&analysis->states, state);
    } else if (to->rank <= from->rank) {
        loop_come_round(analysis, to, state);
    } else {
        analysis_merge(analysis, &to->waiting, state, to);
        analysis_enqueue(analysis, to->rank);
    }
}

static void drain(Analysis *analysis)
{
    put_in_order(analysis);
    for (uint32_t rank; !analysis->lost && has_room(analysis) && dequeue(analysis, &rank);) {
        Node *node = analysis->graph.by_rank->pdata[rank];
        if (rank != node->rank) {
            loop_end_pass(analysis, node);
            continue;
        }
        State *states = node->waiting;
        node->waiting = NULL;
        for (State *state = states; state; state = states) {
            states = state->next;
            analysis->steps++;
            if (analysis->observe)
                analysis->observe(analysis->observer, analysis, node, state);
            cases_run(analysis, node, state);
        }
    }
}

static void begin_at(Analysis *analysis, Spot spot, State *state)
{
    Node *node = graph_root(&analysis->graph, spot);
    study_node(analysis, node);
    analysis_merge(analysis, &node->waiting, state, node);
    analysis->graph.out_of_order = true;
}

void analysis_run(Analysis *analysis)
{
    const uint16_t reset_vector = 0xFFFC;
    const Cartridge *cart = analysis->board.cart;
    for (unsigned bank = 0; bank < cart_bank_count(cart); bank++) {
        Mapping mapping = board_power_on(&analysis->board, bank);
        const uint8_t *vector = cart->rom + board_offset(&analysis->board, mapping, reset_vector);
        State *state = state_new(&analysis->states);
        state->start_up = START_UP_SYNCS;
        begin_at(analysis, (Spot){.pc = (uint16_t)(vector[0] | vector[1] << 8), .mapping = mapping}, state);
    }
    do {
        drain(analysis);
        analysis->frames++;
    } while (!analysis->lost && !analysis->exhausted && frames_restart(analysis));
}

void analysis_give_up_hope(Analysis *analysis)
{
    unsigned doubts = analysis->doubts->len;
    analysis->hopes = NULL;
    analysis->budget = MAX(analysis->budget, analysis_work(analysis) + analysis->budget / 4);
    frames_reopen(analysis);
    analysis_run(analysis);
    g_ptr_array_set_size(analysis->doubts, (int)doubts);
}

const Sync *analysis_run_stretch(Analysis *analysis, const Analysis *other, const Node *wsync, uint64_t budget)
{
    /* On other boards, one instruction's place says nothing of the rest of the mapping. */
    if (analysis->board.cart->type->scheme > SCHEME_ATARI || !wsync->in_rom || wsync->fetched != wsync->spot.mapping)
        return NULL;
    unsigned bank = (unsigned)board_offset(&other->board, wsync->spot.mapping, wsync->spot.pc) / CART_WINDOW;
    Spot spot = {.pc = wsync->spot.pc, .mapping = board_power_on(&analysis->board, bank)};
    analysis->one_stretch = analysis->graph.ends_at_wsync = true;
    analysis->parts_by_line = analysis->lost = analysis->exhausted = false;
    analysis->budget = analysis_work(analysis) + budget;
    State *state = state_new(&analysis->states);
    state->clock.since = range_of(0);
    state->trail.motion_until = HMOVE_CYCLES;
    const Sync *sync = state->origin = beam_sync_at(analysis, graph_root(&analysis->graph, spot), state);
    spot.pc = (uint16_t)(spot.pc + mode_length(wsync->instruction.mode));
    begin_at(analysis, spot, state);
    drain(analysis);
    abandon(analysis);
    return analysis->lost || analysis->exhausted ? NULL : sync;
}
