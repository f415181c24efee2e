#include "prove/graph.h"

#include <string.h>

/* Looking ahead guesses that both ways of each branch are taken, so it is not trusted far. */
enum { MAX_NODES_AHEAD = 3000 };

static uint64_t spot_key(Spot spot)
{
    return (uint64_t)spot.call << 32 | (uint64_t)spot.in_vsync << 31 | (uint64_t)spot.mapping << 16 | spot.pc;
}

static guint spot_hash(const void *spot)
{
    return (guint)(spot_key(*(const Spot *)spot) * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean spots_equal(const void *one, const void *other)
{
    return spot_key(*(const Spot *)one) == spot_key(*(const Spot *)other);
}

static void node_free(void *node)
{
    g_free(((Node *)node)->edges);
    g_free(node);
}

void graph_init(Graph *graph, Board *board)
{
    *graph = (Graph){board,
                     g_hash_table_new(spot_hash, spots_equal),
                     g_ptr_array_new_with_free_func(node_free),
                     g_ptr_array_new(),
                     g_array_new(false, true, sizeof(Call)),
                     .by_rank = g_ptr_array_new()};
    g_array_set_size(graph->calls, 1);
}

void graph_clear(Graph *graph)
{
    g_hash_table_unref(graph->by_spot);
    g_ptr_array_unref(graph->nodes);
    g_ptr_array_unref(graph->roots);
    g_array_unref(graph->calls);
    g_ptr_array_unref(graph->by_rank);
}

uint32_t graph_enter_call(Graph *graph, uint32_t caller, uint16_t returns_to)
{
    Call *outer = &g_array_index(graph->calls, Call, caller);
    for (uint32_t call = outer->first_callee; call; call = graph_call(graph, call)->next_sibling)
        if (graph_call(graph, call)->returns_to == returns_to)
            return call;
    Call inner = {caller, 0, outer->first_callee, returns_to, (uint8_t)(outer->depth + 1)};
    outer->first_callee = graph->calls->len;
    g_array_append_val(graph->calls, inner);
    return graph->calls->len - 1;
}

/* Each fetch may be from a hotspot. An instruction of one byte reads a second. */
static void decode(Board *board, Node *node)
{
    const Cartridge *cart = board->cart;
    Mapping mapping = node->spot.mapping;
    int32_t first = board_offset(board, mapping, node->spot.pc);
    node->site = first >= 0 ? (Site)first : cart->size + node->spot.pc % ADDRESS_SPACE;
    uint8_t bytes[3] = {0};
    for (unsigned i = 0; i < MAX(mode_length(OPCODES[bytes[0]].mode), 2); i++) {
        uint16_t address = (uint16_t)(node->spot.pc + i);
        mapping = board_touch(board, mapping, address);
        int32_t offset = board_offset(board, mapping, address);
        if (offset < 0 && i < mode_length(OPCODES[bytes[0]].mode))
            return;
        bytes[i] = offset < 0 ? 0 : cart->rom[offset];
    }
    node->in_rom = true;
    node->instruction = instruction_decode(bytes, node->spot.pc);
    node->fetched = mapping;
}

static Node *find_or_add(Graph *graph, Spot spot)
{
    Node *node = g_hash_table_lookup(graph->by_spot, &spot);
    if (node)
        return node;
    node = g_new0(Node, 1);
    node->spot = spot;
    decode(graph->board, node);
    g_hash_table_insert(graph->by_spot, &node->spot, node);
    g_ptr_array_add(graph->nodes, node);
    return node;
}

static Node *add_edge(Graph *graph, Node *from, Spot spot)
{
    from->edges = g_renew(Node *, from->edges, from->edge_count + 1);
    graph->out_of_order = true;
    return from->edges[from->edge_count++] = find_or_add(graph, spot);
}

static bool may_call(const Graph *graph, uint32_t call, uint16_t returns_to)
{
    bool has_room = graph_call(graph, call)->depth < MAX_CALL_DEPTH;
    for (; call; call = graph_call(graph, call)->caller)
        if (graph_call(graph, call)->returns_to == returns_to)
            return false;
    return has_room;
}

/* Adds the edges that the instruction's bytes alone suggest. */
static void guess_edges(Graph *graph, Node *node)
{
    Instruction instruction = node->instruction;
    Spot next = node->spot;
    next.pc = (uint16_t)(next.pc + mode_length(instruction.mode));
    next.mapping = node->fetched;
    switch (instruction.operation) {
    case OP_BRK:
    case OP_RTI:
    case OP_JAM:
    case OP_PLA:
    case OP_TXS: return;
    case OP_JSR:
        if (!may_call(graph, next.call, next.pc))
            return;
        next.call = graph_enter_call(graph, next.call, next.pc);
        next.pc = instruction.operand;
        break;
    case OP_RTS:
        if (!next.call)
            return;
        next.pc = graph_call(graph, next.call)->returns_to;
        next.call = graph_call(graph, next.call)->caller;
        break;
    case OP_JMP:
        if (instruction.mode == MODE_IND)
            return;
        next.pc = instruction.operand;
        break;
    default:
        if (instruction_strobes(instruction, VSYNC) ||
            (graph->ends_at_wsync && instruction_strobes(instruction, WSYNC)))
            return;
        if (instruction.mode == MODE_ABS)
            next.mapping = board_touch(graph->board, next.mapping, instruction.operand);
        else if (instruction.mode > MODE_ABS && cart_is_hotspot(graph->board->cart, instruction.operand))
            return;
    }
    add_edge(graph, node, next);
    if (instruction.mode == MODE_REL && instruction.operand != next.pc) {
        next.pc = instruction.operand;
        add_edge(graph, node, next);
    }
}

static void look_ahead(Graph *graph, unsigned first_new)
{
    for (unsigned i = first_new; i < graph->nodes->len && i < first_new + MAX_NODES_AHEAD; i++)
        if (((Node *)graph->nodes->pdata[i])->in_rom)
            guess_edges(graph, graph->nodes->pdata[i]);
}

Node *graph_root(Graph *graph, Spot spot)
{
    unsigned known = graph->nodes->len;
    Node *node = find_or_add(graph, spot);
    look_ahead(graph, known);
    if (!g_ptr_array_find(graph->roots, node, NULL)) {
        g_ptr_array_add(graph->roots, node);
        graph->out_of_order = true;
    }
    return node;
}

Node *graph_follow(Graph *graph, Node *from, Spot spot)
{
    for (unsigned i = 0; i < from->edge_count; i++)
        if (spot_key(from->edges[i]->spot) == spot_key(spot))
            return from->edges[i];
    unsigned known = graph->nodes->len;
    Node *node = add_edge(graph, from, spot);
    look_ahead(graph, known);
    return node;
}
