/* Ranks a graph so that paths meet before any goes on, and so that a loop ends one pass before it begins the next.
 * This is a weak topological order: strongly connected parts in their order, each split again without its head. */
#include "prove/graph.h"

/* Bytes that are not code can make loops nest without end. */
enum { MAX_NESTING = 1000, MAX_WORK = 10000000 };

typedef struct {
    Node *node;
    unsigned next_edge;
} Visit;

typedef struct {
    Graph *graph;
    GArray *path;     /* of Visit */
    GPtrArray *stack; /* nodes whose part is not yet known */
    uint32_t visits, regions, ranks;
    size_t work;
    unsigned nesting;
    bool gave_up;
} Ordering;

static void begin_visit(Ordering *ordering, Node *node)
{
    node->visit = node->lowest = ++ordering->visits;
    node->on_stack = true;
    g_ptr_array_add(ordering->stack, node);
    g_array_append_val(ordering->path, ((Visit){node, 0}));
    ordering->work++;
}

/* Appends the head's part, which ends with the head and then NULL. */
static void close_part(Ordering *ordering, const Node *head, GPtrArray *parts)
{
    for (Node *member = NULL; member != head;) {
        member = g_ptr_array_steal_index_fast(ordering->stack, ordering->stack->len - 1);
        member->on_stack = false;
        g_ptr_array_add(parts, member);
    }
    g_ptr_array_add(parts, NULL);
}

/* Tarjan's algorithm, which finds the last part first. */
static void find_parts(Ordering *ordering, Node *root, uint32_t region, GPtrArray *parts)
{
    GArray *path = ordering->path;
    if (root->region == region && !root->visit)
        begin_visit(ordering, root);
    while (path->len) {
        Visit *visit = &g_array_index(path, Visit, path->len - 1);
        Node *node = visit->node;
        if (visit->next_edge < node->edge_count) {
            Node *next = node->edges[visit->next_edge++];
            if (next->region == region && !next->visit)
                begin_visit(ordering, next);
            else if (next->region == region && next->on_stack)
                node->lowest = MIN(node->lowest, next->visit);
            continue;
        }
        g_array_set_size(path, path->len - 1);
        if (node->lowest == node->visit) {
            close_part(ordering, node, parts);
        } else {
            Node *parent = g_array_index(path, Visit, path->len - 1).node;
            parent->lowest = MIN(parent->lowest, node->lowest);
        }
    }
}

static bool leads_to_itself(const Node *node)
{
    for (unsigned i = 0; i < node->edge_count; i++)
        if (node->edges[i] == node)
            return true;
    return false;
}

/* Ranks are given out from the end, and turned round afterwards. */
static uint32_t next_rank(Ordering *ordering, Node *node)
{
    g_ptr_array_add(ordering->graph->by_rank, node);
    return ++ordering->ranks;
}

static void rank_region(Ordering *ordering, Node *const *roots, unsigned root_count, uint32_t region)
{
    ordering->gave_up |= ordering->nesting > MAX_NESTING || ordering->work > MAX_WORK;
    if (ordering->gave_up)
        return;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (unsigned i = 0; i < root_count; i++)
        find_parts(ordering, roots[i], region, parts);
    if (!parts->len)
        return;
    Node **end = (Node **)parts->pdata + parts->len;
    for (Node **first = (Node **)parts->pdata, **last = first; first < end; first = last = last + 2) {
        while (last[1])
            last++;
        Node *head = *last;
        head->end_rank = 0;
        if (last > first || leads_to_itself(head)) {
            head->end_rank = next_rank(ordering, head);
            uint32_t body = ++ordering->regions;
            for (Node **member = first; member < last; member++) {
                (*member)->region = body;
                (*member)->visit = 0;
            }
            ordering->nesting++;
            rank_region(ordering, head->edges, head->edge_count, body);
            ordering->nesting--;
        }
        head->rank = next_rank(ordering, head);
    }
}

size_t graph_order(Graph *graph)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(Visit));
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    Ordering ordering = {graph, path, .stack = stack};
    Node **nodes = (Node **)graph->nodes->pdata;
    for (unsigned i = 0; i < graph->nodes->len; i++)
        nodes[i]->region = nodes[i]->visit = 0;
    g_ptr_array_set_size(graph->by_rank, 0);
    rank_region(&ordering, (Node **)graph->roots->pdata, graph->roots->len, 0);
    if (ordering.gave_up)
        return ordering.work;
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        nodes[i]->rank = ordering.ranks - nodes[i]->rank;
        nodes[i]->end_rank = nodes[i]->end_rank ? ordering.ranks - nodes[i]->end_rank : 0;
    }
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        graph->by_rank->pdata[nodes[i]->rank] = nodes[i];
        if (nodes[i]->end_rank)
            graph->by_rank->pdata[nodes[i]->end_rank] = nodes[i];
    }
    graph->out_of_order = false;
    return ordering.work;
}
