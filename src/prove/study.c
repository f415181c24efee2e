/* Which paths are worth keeping apart at each instruction. A wrong guess here costs time or precision, no more. */
#include "check/atari/timer.h"
#include "prove/engine.h"

enum { LOOK_AHEAD_NODES = 24, OPCODE_PHA = 0x48 };

/* Those of the flags that the next few instructions may use before they write them. */
static uint8_t flags_used(const Analysis *analysis, const Node *node, uint8_t flags, int nodes_left)
{
    Operation operation = node->instruction.operation;
    uint8_t used =
        flags & (node->instruction.mode == MODE_REL ? flag_tested(operation) : analysis->alu.reads[operation]);
    flags &= (uint8_t) ~(used | analysis->alu.writes[operation]);
    for (unsigned i = 0; flags && nodes_left && i < node->edge_count; i++)
        used |= flags_used(analysis, node->edges[i], flags, (nodes_left - 1) / (int)node->edge_count);
    return used;
}

/* The second PHA of `pha`, `lda Table,x`, `pha`. */
static bool pushes_from_table(const Cartridge *cart, Site site)
{
    if (site < 4 || site >= cart->size || cart->rom[site] != OPCODE_PHA || cart->rom[site - 4] != OPCODE_PHA)
        return false;
    const Opcode *load = &OPCODES[cart->rom[site - 3]];
    return load->operation == OP_LDA && (load->mode == MODE_ABX || load->mode == MODE_ABY);
}

static void add_vector(Analysis *analysis, unsigned address)
{
    Cell cell = (Cell)(CELL_RAM + address % RAM_SIZE);
    for (unsigned i = 0; i < analysis->vector_count; i++)
        if (analysis->vectors[i] == cell)
            return;
    if (analysis->vector_count < MAX_VECTORS)
        analysis->vectors[analysis->vector_count++] = cell;
}

void study_vectors(Analysis *analysis)
{
    const uint16_t top_of_stack = 0xFE;
    const Target *target = analysis->target;
    const Cartridge *cart = &target->cart;
    for (Site site = 0; site < cart->size; site++) {
        bool pushes = pushes_from_table(cart, site);
        if ((!pushes && OPCODES[cart->rom[site]].mode != MODE_IND) ||
            (site_line(target, site) && !site_is_instruction(target, site)))
            continue;
        uint16_t pointer = site_instruction(target, site, 0).operand;
        if (pushes) {
            add_vector(analysis, top_of_stack);
            add_vector(analysis, top_of_stack - 2);
        } else if (pointer >= RAM_BASE && pointer <= top_of_stack) {
            add_vector(analysis, pointer);
        }
    }
}

static bool sets_vector(const Analysis *analysis, const Node *node)
{
    Instruction instruction = node->instruction;
    for (unsigned i = 0; operation_stores(instruction.operation) && i < analysis->vector_count; i++)
        if ((unsigned)(instruction.operand - RAM_BASE - (analysis->vectors[i] - CELL_RAM)) < 2)
            return true;
    return pushes_from_table(analysis->board.cart, node->site);
}

/* Whether an address is about to be jumped to, through a pointer or by RTS, or put by for that. */
static bool leads_to_dispatch(const Analysis *analysis, const Node *node, bool pushed, int nodes_left)
{
    Operation operation = node->instruction.operation;
    if (node->instruction.mode == MODE_IND || sets_vector(analysis, node))
        return true;
    if (operation == OP_RTS)
        return pushed;
    for (unsigned i = 0; nodes_left && i < node->edge_count; i++)
        if (leads_to_dispatch(analysis, node->edges[i], pushed || operation == OP_PHA,
                              (nodes_left - 1) / (int)node->edge_count))
            return true;
    return false;
}

void study_node(Analysis *analysis, Node *node)
{
    if (node->studied)
        return;
    node->studied = true;
    node->intent = analysis->intents->by_site[node->site];
    if (!node->in_rom)
        return;
    node->live_flags = flags_used(analysis, node, TESTED_FLAGS, LOOK_AHEAD_NODES);
    node->dispatches = leads_to_dispatch(analysis, node, false, LOOK_AHEAD_NODES);
    node->is_wait = instruction_polls(node->instruction) && site_is_wait(analysis->target, node->site, node->spot.pc);
}

Cell index_of(Mode mode)
{
    switch (mode) {
    case MODE_ZPX:
    case MODE_IZX:
    case MODE_ABX: return CELL_X;
    case MODE_ZPY:
    case MODE_IZY:
    case MODE_ABY: return CELL_Y;
    default: return NO_CELL;
    }
}

Cell ram_index_of(Instruction instruction)
{
    bool in_ram = !(instruction.operand & CART_SELECT) && instruction.mode != MODE_IZY;
    return in_ram ? index_of(instruction.mode) : NO_CELL;
}

static uint8_t indexes_loaded(Operation operation)
{
    switch (operation) {
    case OP_LAX:
    case OP_LDX:
    case OP_TAX:
    case OP_TSX: return 1 << CELL_X;
    case OP_LDY:
    case OP_TAY: return 1 << CELL_Y;
    default: return 0;
    }
}

void study_indexes(const Graph *graph)
{
    enum { SWEEPS = 2 }; /* the second takes them round loops */
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (unsigned rank = graph->by_rank->len; rank-- > 0;) {
            Node *node = graph->by_rank->pdata[rank];
            Cell used = ram_index_of(node->instruction);
            uint8_t live = 0;
            for (unsigned i = 0; i < node->edge_count; i++)
                live |= node->edges[i]->live_indexes;
            node->live_indexes =
                (uint8_t)((live & ~indexes_loaded(node->instruction.operation)) | (used == NO_CELL ? 0 : 1 << used));
        }
}
