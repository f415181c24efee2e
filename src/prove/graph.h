/* The program's flow, with each subroutine taken apart for each way of calling it. It grows as jumps are resolved.
 *
 * Its shape decides only the order of the work and which paths are merged, never what is taken to be possible. */
#pragma once

#include "check/atari/idioms.h"
#include "prove/board.h"

enum { MAX_CALL_DEPTH = 16, MAX_NODES = 200000 };

/* A call that has not returned. Call 0 is the main program. */
typedef struct {
    uint32_t caller, first_callee, next_sibling;
    uint16_t returns_to;
    uint8_t depth;
} Call;

typedef struct {
    uint32_t call;
    uint16_t pc;
    Mapping mapping;
    bool in_vsync; /* so that the main loop, cut where VSYNC ends, is no loop */
} Spot;

typedef struct Node Node;
typedef struct Loop Loop;
typedef struct State State;

struct Node {
    Spot spot;
    Site site;
    Instruction instruction; /* if in ROM */
    bool in_rom;
    Mapping fetched; /* the mapping once its bytes have been read */
    Node **edges;
    unsigned edge_count;

    /* The order of the work. A loop's nodes have ranks between its head's and its `end_rank`, and an edge that does
     * not go to a higher rank goes to the head of a loop. */
    uint32_t rank, end_rank; /* the latter is 0 unless it is a head */
    uint32_t visit, lowest, region;
    bool on_stack;

    /* The analysis's own. */
    State *waiting;
    Loop *loop;
    struct Sync *syncs;
    const struct Intent *intent;
    bool studied, dispatches, is_wait, falls_into_code;
    uint8_t live_flags, live_indexes;
};

typedef struct {
    Board *board;
    GHashTable *by_spot;
    GPtrArray *nodes, *roots;
    GArray *calls;
    GPtrArray *by_rank; /* a head is there twice */
    bool out_of_order;
    bool ends_at_wsync; /* no path will go past one, so there is no need to look beyond */
} Graph;

void graph_init(Graph *graph, Board *board);
void graph_clear(Graph *graph);

/* A place where runs begin. */
Node *graph_root(Graph *graph, Spot spot);
/* The node at the spot, which `from` now has an edge to. */
Node *graph_follow(Graph *graph, Node *from, Spot spot);

static inline const Call *graph_call(const Graph *graph, uint32_t call)
{
    return &g_array_index(graph->calls, Call, call);
}

uint32_t graph_enter_call(Graph *graph, uint32_t caller, uint16_t returns_to);

/* Ranks the nodes anew. Returns a measure of the work. One that is too tangled stays out of order. */
size_t graph_order(Graph *graph);
