/* Runs a program on sets of values, along every path at once, and records how long each takes between syncs.
 *
 * Loops are run pass by pass, as the machine runs them, and paths that part are merged where they meet again. Each
 * state that ends a frame is merged with those before it, and frames are run until that adds nothing. */
#pragma once

#include "prove/state.h"
#include "prove/survey.h"

enum { MAX_PAYERS = 64 };

/* A WSYNC, or a wait for the timer as one write set it. */
typedef struct Sync Sync;
struct Sync {
    Node *node;
    Sync *next; /* at the same node */
    GPtrArray *passages;
    Node *payers[MAX_PAYERS]; /* the instructions after it that may cross a page; the last stands for any more too */
    unsigned payer_count;
    bool steady; /* it is reached after start-up */

    /* Of a wait. */
    Node *setter; /* NULL if the timer is not known */
    uint8_t count, interval_shift;
    Range elapsed; /* from the write to the first read, after start-up */
    bool mistimed;
    Node *endless;

    bool leads_to_wait; /* for the judge */
};

/* All the paths from one sync to another. */
typedef struct {
    Sync *from, *to;
    bool start_up;
    bool under_timer; /* one may be running that is yet to be waited for */
    Range cycles;     /* from a wait, they count from the line in which the timer was set */
    Trail trail;
    Node *endless;
} Passage;

/* Why a path cannot be followed with any hope of a result. */
typedef enum {
    DOUBT_STORE,    /* it may overwrite a return address, or a register that times the beam */
    DOUBT_HOTSPOT,  /* it may switch banks by accident */
    DOUBT_JUMP,     /* it may go where there is no code */
    DOUBT_BRANCH,   /* it may fall through into data */
    DOUBT_CODE,     /* the bytes that it runs are not known */
    DOUBT_JAM,      /* the CPU halts */
    DOUBT_UNSTABLE, /* what the opcode does varies between chips */
    DOUBT_DEPTH,    /* calls nest too deep */
} DoubtKind;

typedef struct {
    DoubtKind kind;
    Site site;
    uint16_t pc;
    GArray *places; /* DOUBT_JUMP: the targets that were followed, as uint16_t */
} Doubt;

/* What is known of one instruction, however it is called. */
typedef struct {
    bool crosses, stays;        /* an indexed read or a branch */
    Range base, index;          /* of a read that crosses */
    ByteSet begins[2], ends[2]; /* if it is `timed`: its cycles in the line, after and during start-up */
} SiteFacts;

typedef struct Heap Heap;
typedef struct RomRead RomRead;

typedef struct Analysis Analysis;
struct Analysis {
    const Target *target;
    const Intents *intents;
    /* With a survey, an instruction that raises a doubt is held to what the machine saw it do, and the rest is
     * analysed in that hope. Without, it is followed wherever it may lead. */
    const Survey *hopes;
    uint64_t budget;
    bool one_stretch; /* paths end at their first sync */
    /* If not NULL, it is shown each state before each instruction. */
    void (*observe)(void *observer, const Analysis *analysis, const Node *node, const State *state);
    void *observer;

    Values values;
    Alu alu;
    Maps maps;
    States states;
    Board board;
    Graph graph;
    RomRead *rom_reads;
    uint64_t *queue; /* a bit for each rank */
    uint32_t lowest_rank;
    GPtrArray *frame_starts;      /* of Heap */
    ByteSet landmarks[MAX_CELLS]; /* what each variable is compared with */
    RamSet counters;              /* variables that are worked out from themselves */
    RamSet selectors;             /* variables that choose from a jump table */
    Cell vectors[MAX_VECTORS];    /* pointers that are jumped through, whose halves belong together */
    unsigned vector_count;
    int64_t wiper;      /* the site that clears the TIA at power-on, or -1 */
    bool parts_by_line; /* paths that are on different lines of the frame are kept apart */
    uint64_t steps;

    /* The results. */
    GPtrArray *syncs;
    GPtrArray *doubts;
    SiteFacts **facts;
    Range frame_lines; /* after start-up; empty if no such frame ends */
    Node *frame_end, *endless;
    unsigned frames;
    bool lost;      /* without hopes, a doubt came up: the results are not complete */
    bool exhausted; /* nor are they if it met a limit */
};

Analysis *analysis_new(const Target *target, const Intents *intents, const Survey *hopes, uint64_t budget);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* From reset, in every bank. */
void analysis_run(Analysis *analysis);
/* Goes on from a finished run without its hopes. All that it had found stays possible, and no doubt is added. */
void analysis_give_up_hope(Analysis *analysis);
/* From just after this WSYNC of another analysis, with anything in RAM and the registers, to the next sync.
 * Returns the sync that has those passages, or NULL if they cannot all be followed. */
const Sync *analysis_run_stretch(Analysis *analysis, const Analysis *other, const Node *wsync, uint64_t budget);

static inline uint64_t analysis_work(const Analysis *analysis)
{
    enum { PAIRS_PER_STEP = 32 };
    return analysis->steps + analysis->alu.effort / PAIRS_PER_STEP + analysis->states.blocks_joined / 2;
}
