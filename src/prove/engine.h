/* Between the files of the analysis. A function that takes a state without `const` and returns nothing owns it.
 *
 *   analysis.c  the order of the work
 *   study.c     which paths to keep apart
 *   loops.c     when to stop going round, in a loop or from frame to frame
 *   cases.c     what is assumed before an instruction, and the cases into which it is split
 *   operand.c   the addresses that it may have, and page crossings
 *   step.c      instructions that work on data
 *   ties.c      how their results follow from what is not known
 *   flow.c      branches, jumps and the stack
 *   memory.c    reads and writes of sets of addresses
 *   beam.c      syncs, and writes whose time matters
 */
#pragma once

#include "prove/analysis.h"

/* HMOVE consults the motion registers for this long. */
enum { HMOVE_CYCLES = 24 };
enum { MAX_STATES_BY_INDEX = 12 };

/* The instruction in hand. */
typedef struct {
    Analysis *analysis;
    Node *node;
    Instruction instruction;
    Spot next;
    /* The other mappings that an access may have switched to, and whether it must have. */
    Mapping switches[BYTE_VALUES];
    unsigned switch_count;
    bool has_switched;
} Step;

/* Each of the pages with each of the low bytes. */
typedef struct {
    Value pages, lows;
} Span;

/* The addresses that an access may have. */
typedef struct {
    Span spans[2];
    unsigned count;
} Reach;

static inline Reach reach_of(unsigned address)
{
    return (Reach){{{address >> 8 & 0xFF, address & 0xFF}}, 1};
}

/* The one address, or -1. */
static inline int reach_address(const Reach *reach)
{
    const Span *span = reach->spans;
    bool exact = reach->count == 1 && value_is_exact(span->pages) && value_is_exact(span->lows);
    return exact ? (int)(span->pages << 8 | span->lows) : -1;
}

/* The state itself for the last of several cases, and a copy for the others. */
static inline State *fork_state(const Step *step, State *state, bool is_last)
{
    return is_last ? state : state_copy(&step->analysis->states, state);
}

static inline void drop_state(const Step *step, State *state)
{
    state_drop(&step->analysis->states, state);
}

/* Past half of the budget, precision gives way to getting through. */
static inline bool analysis_is_hurried(const Analysis *analysis)
{
    return !analysis->one_stretch && analysis_work(analysis) > analysis->budget / 2;
}

/* Past three quarters, more does. */
static inline bool analysis_is_desperate(const Analysis *analysis)
{
    return !analysis->one_stretch && analysis_work(analysis) > analysis->budget / 4 * 3;
}

/* analysis.c */
void analysis_send(Analysis *analysis, Node *from, State *state, Spot spot);
/* Merges the state into a list of those at the node. */
void analysis_merge(Analysis *analysis, State **list, State *state, const Node *node);
void analysis_enqueue(Analysis *analysis, uint32_t rank);
Doubt *analysis_doubt(Analysis *analysis, const Node *node, DoubtKind kind);
SiteFacts *analysis_facts(Analysis *analysis, Site site);

/* study.c */
void study_vectors(Analysis *analysis);
void study_node(Analysis *analysis, Node *node);
/* After the graph has been ranked anew. */
void study_indexes(const Graph *graph);
/* CELL_X, CELL_Y or NO_CELL. The second is for an instruction that indexes what lies below the cartridge. */
Cell index_of(Mode mode);
Cell ram_index_of(Instruction instruction);

/* loops.c */
void loop_come_round(Analysis *analysis, Node *head, State *state);
/* Every path of the pass has come round or left. */
void loop_end_pass(Analysis *analysis, Node *head);
/* After the graph has been ranked anew. */
void loop_resume(Analysis *analysis, Node *node);
void loop_free(Analysis *analysis, Node *node);
void frame_park(Analysis *analysis, State *state, Spot spot);
/* Makes each frame start count as grown. */
void frames_reopen(Analysis *analysis);
/* Sets off each frame start that has grown. False if none has. */
bool frames_restart(Analysis *analysis);

/* cases.c */
void cases_run(Analysis *analysis, Node *node, State *state);

/* operand.c */
/* Takes the instruction's time too. False if the author assumes that it has none of these addresses. */
bool operand_find(Step *step, State *state, Reach *reach);

/* step.c */
void step_run(Analysis *analysis, Node *node, State *state);
/* Takes the state to the next instruction, in each mapping that there may now be. */
void step_finish(Step *step, State *state);
void step_take_time(const Step *step, State *state, Range cycles);
/* Runs an operation on the register `left`, or NO_CELL, and an operand that is in the cell `right`, or NO_CELL. Puts
 * the state for each outcome and its result in the arrays, and returns how many there are. */
unsigned step_compute(const Step *step, State *state, Operation operation, Cell left, Cell right, Value operand,
                      State **states, Value *results);

/* ties.c */
/* Before the instruction runs, with the operands of step_compute. */
Tie tie_result(const Step *step, const State *state, Cell left, Cell right, Value operand);
/* For a load that has found this, perhaps in a table in ROM. */
Tie tie_look_up(const Step *step, const State *state, Value found);

/* flow.c */
void flow_run(Step *step, State *state);
/* Leaves the calls whose return addresses S has gone past. */
void flow_leave_calls(Step *step, const State *state);

/* memory.c */
RomRead *rom_reads_new(void);
/* NO_CELL unless it is one byte of RAM that is followed. */
Cell memory_cell(const Analysis *analysis, const Reach *reach, bool writing);
/* The low bytes that the pointer at this cell can have, given its high byte. */
Value memory_vector_lows(const Step *step, const State *state, Cell pointer, unsigned page);
Value memory_read(Step *step, State *state, const Reach *reach);
void memory_dummy_read(Step *step, State *state, const Reach *reach);
void memory_write(Step *step, State *state, const Reach *reach, Value value);
/* These two narrow the reach, to what the author assumes and to what is hoped. The first is false if none is left. */
bool memory_assume(const Step *step, Reach *reach);
void memory_hope(const Step *step, const State *state, Reach *reach);

/* beam.c */
Sync *beam_sync_at(Analysis *analysis, Node *node, const State *state);
/* These two return false if the path ends here. */
bool beam_wsync(const Step *step, State *state);
bool beam_wait(const Step *step, State *state);
void beam_end_frame(const Step *step, State *state);
/* A write to one of these registers, or with `may_miss` to none of them, but for a plain one to WSYNC or VSYNC. */
void beam_write(const Step *step, State *state, uint64_t registers, Value value, bool may_miss);
void beam_pay(const Step *step, State *state, bool surely);
