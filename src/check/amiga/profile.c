#include "check/amiga/profile.h"

#include "check/amiga/places.h"
#include "check/amiga/replay.h"
#include "check/budget.h"

enum {
    MAX_PROFILE_FRAMES = 100,
    MAX_BUDGETS = 4,
    LEAST_SHARE = 50 /* a loop with under 1/50 of the frames is left out */
};

static const char *const DMA_NAMES[DMA_KINDS] = {
    [DMA_REFRESH] = "refresh",     [DMA_AUDIO] = "audio",   [DMA_SPRITES] = "sprites",
    [DMA_BITPLANES] = "bitplanes", [DMA_COPPER] = "copper", [DMA_BLITTER] = "blitter",
};
G_STATIC_ASSERT((int)DMA_KINDS == (int)BUDGET_DMA_KINDS);

typedef struct {
    AmigaChecker *checker;
    const Pass *pass;
    Profile profile;
    GHashTable *indices; /* by a routine's address */
    GHashTable *starts;  /* a C line -> where its function starts */
    unsigned loop_depth;
    bool began, awaits_blitter;
    /* Of the instruction that is running. */
    uint64_t since;
    int routine; /* -1 while the loop is idle */
    unsigned depth;
} Profiler;

static int routine_index(Profiler *profiler, uint32_t address, uint32_t caller)
{
    GArray *routines = profiler->profile.routines;
    void *index = NULL;
    if (g_hash_table_lookup_extended(profiler->indices, GUINT_TO_POINTER(address), NULL, &index))
        return GPOINTER_TO_INT(index);
    RoutineShare share = {address, caller, 0, 0};
    g_array_append_val(routines, share);
    g_hash_table_insert(profiler->indices, GUINT_TO_POINTER(address), GINT_TO_POINTER((int)routines->len - 1));
    return (int)routines->len - 1;
}

static uint32_t label_before(const AmigaChecker *checker, uint32_t pc, uint32_t otherwise)
{
    uint32_t offset = 0;
    const Symbol *label =
        target_offset_of(checker->target, pc, &offset) ? program_routine_at(checker->target->program, offset) : NULL;
    return label ? pc - (offset - label->offset) : otherwise;
}

/* A C function may be inlined in another, and in pieces. Its first piece there stands for it. */
static uint32_t function_start(const Profiler *profiler, uint32_t pc, uint32_t otherwise)
{
    const AmigaChecker *checker = profiler->checker;
    const SourceLine *line = target_line_at(checker->target, pc);
    if (!line || !line->function || !is_authors_code(checker, pc))
        return otherwise;
    uint32_t address = GPOINTER_TO_UINT(g_hash_table_lookup(profiler->starts, line));
    if (address)
        return address;
    address = label_before(checker, pc, pc);
    for (const SourceLine *piece; address < pc; address += piece ? piece->size : 2) {
        piece = target_line_at(checker->target, address);
        if (piece && g_strcmp0(piece->function, line->function) == 0)
            break;
    }
    g_hash_table_insert(profiler->starts, (void *)line, GUINT_TO_POINTER(address));
    return address;
}

/* The time in a routine that only waits for the blitter, or that the C runtime calls, is its caller's.
 * The loop's own code goes by its labels. */
static int routine_now(Profiler *profiler, const CallStack *stack, uint32_t pc, bool entering)
{
    enum { WAIT_ROUTINE_BYTES = 24 };
    unsigned depth = stack->depth;
    for (; depth > profiler->loop_depth && !stack->calls[depth - 1].level && !is_authors_code(profiler->checker, pc) &&
           !is_authors_code(profiler->checker, stack->calls[depth - 1].from);
         depth--)
        pc = stack->calls[depth - 1].from;
    const Call *top = depth > profiler->loop_depth ? &stack->calls[depth - 1] : NULL;
    if (top && !top->level && profiler->awaits_blitter &&
        (pc - top->target <= WAIT_ROUTINE_BYTES || pc >= OS_ROM_START)) {
        pc = top->from;
        depth--;
    }
    const Call *call = depth > profiler->loop_depth || stack->interrupts ? &stack->calls[depth - 1] : NULL;
    uint32_t routine = call ? call->target : label_before(profiler->checker, pc, profiler->pass->loop->address);
    uint32_t start = function_start(profiler, pc, routine);
    const SourceLine *line = target_line_at(profiler->checker->target, pc);
    if (!call || (line && line->function && line->caller))
        return routine_index(profiler, start, 0);
    int index = routine_index(profiler, start, call->level ? 0 : call->from);
    g_array_index(profiler->profile.routines, RoutineShare, index).calls += entering && depth == stack->depth;
    return index;
}

static bool is_idle(const Profiler *profiler, const Runner *runner)
{
    const Poll *poll = runner->trail.waiting.held_by;
    return !runner->trail.stack.interrupts && (!profiler->pass->loop->wait || (poll && poll->is_idle_time));
}

static void follow_blitter_wait(Profiler *profiler, const Runner *runner, uint32_t pc)
{
    const Poll *poll = g_hash_table_lookup(runner->map->polls, GUINT_TO_POINTER(pc));
    if (poll && poll->test.polled == POLLS_BLITTER)
        profiler->awaits_blitter = poll_stays(poll, runner);
}

static void step(Profiler *profiler, Runner *runner, const Heard *heard)
{
    const CallStack *stack = &runner->trail.stack;
    const Pass *pass = profiler->pass;
    if (profiler->routine >= 0) {
        uint64_t clocks = MIN(heard->at.clock, pass->ended.clock) - profiler->since;
        g_array_index(profiler->profile.routines, RoutineShare, profiler->routine).clocks += clocks;
        profiler->profile.blitter_wait_clocks += profiler->awaits_blitter ? clocks : 0;
    }
    bool within = heard->at.clock >= pass->began.clock && heard->at.clock < pass->ended.clock;
    if (within && !profiler->began)
        for (profiler->loop_depth = 0; profiler->loop_depth < stack->depth; profiler->loop_depth++)
            if (stack->calls[profiler->loop_depth].from == pass->loop->address ||
                stack->calls[profiler->loop_depth].level)
                break;
    profiler->began |= within;
    profiler->awaits_blitter &= stack->depth == profiler->depth;
    follow_blitter_wait(profiler, runner, heard->pc);
    runner->watch.counts_waits = within && !is_idle(profiler, runner);
    profiler->routine =
        runner->watch.counts_waits ? routine_now(profiler, stack, heard->pc, stack->depth > profiler->depth) : -1;
    profiler->since = heard->at.clock;
    profiler->depth = stack->depth;
}

static void listen(Runner *runner, const Heard *heard, void *context)
{
    Profiler *profiler = context;
    if (heard->kind == HEARD_STEP) {
        step(profiler, runner, heard);
        return;
    }
    unsigned planes = trail_planes(&runner->trail);
    if (planes > profiler->profile.planes) {
        profiler->profile.planes = planes;
        profiler->profile.bplcon0 = runner->trail.writers[BPLCON0 / 2];
    }
}

static int slowest_first(const void *left, const void *right)
{
    const RoutineShare *a = left, *b = right;
    return (a->clocks < b->clocks) - (a->clocks > b->clocks);
}

Profile profile_pass(AmigaChecker *checker, const Pass *pass)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL);
    Profiler profiler = {checker, pass,   {.routines = g_array_new(false, false, sizeof(RoutineShare))},
                         indices, starts, .routine = -1};
    Runner *runner = checker->plain;
    /* An instant near the end of a line is counted in the next. */
    unsigned first = pass->began.frame - (pass->began.line == 0 && pass->began.frame > 1);
    timeline_seek(checker->timeline, runner, first);
    runner_listen(runner, listen, &profiler);
    runner_trace(runner, true);
    memset(runner->watch.waited_clocks, 0, sizeof runner->watch.waited_clocks);
    for (unsigned i = 0; i < MAX_PROFILE_FRAMES && profiler.since < pass->ended.clock && !runner_has_ended(runner); i++)
        runner_run_frame(runner);
    memcpy(profiler.profile.dma_clocks, runner->watch.waited_clocks, sizeof profiler.profile.dma_clocks);
    g_array_sort(profiler.profile.routines, slowest_first);
    return profiler.profile;
}

void profile_clear(Profile *profile)
{
    g_clear_pointer(&profile->routines, g_array_unref);
}

static void list_losses(const Profile *profile, DmaLoss losses[DMA_KINDS])
{
    for (unsigned kind = 0; kind < DMA_KINDS; kind++)
        losses[kind] = (DmaLoss){DMA_NAMES[kind], profile->dma_clocks[kind]};
}

const char *profile_dma_text(const AmigaChecker *checker, const Profile *profile)
{
    DmaLoss losses[DMA_KINDS];
    list_losses(profile, losses);
    g_autofree char *text = dma_losses_text(losses);
    return *text ? report_format(checker->report, "%s", text) : NULL;
}

static const char *pacer(const AmigaChecker *checker, const Loop *loop)
{
    if (!loop->wait)
        return report_format(checker->report, "the level %u interrupt", loop->level);
    const PollBranch *test = &loop->wait->poll->test;
    if (test->read >= OS_ROM_START)
        return routine_name(checker, test->read);
    switch (test->polled) {
    case POLLS_NOTHING: return "STOP";
    case POLLS_REQUEST: return "INTREQR";
    case POLLS_FIELDS: return "a count of frames";
    case POLLS_VARIABLE:
        return report_format(checker->report, "the variable %s",
                             address_name(checker, wait_map_variable(checker->map, loop->wait->poll)->address));
    default: return "the beam";
    }
}

static Budget budget_of(AmigaChecker *checker, const Loop *loop)
{
    g_auto(Profile) profile = profile_pass(checker, &loop->worst);
    const SourceLine *line = target_line_at(checker->target, loop->address);
    while (line && line->caller && (line->function || line->macro))
        line = line->caller;
    Place place = code_place(checker, loop->address);
    place.line = line;
    Budget budget = {line && line->function ? line->function : routine_name(checker, loop->address),
                     place,
                     pacer(checker, loop),
                     loop->passes,
                     loop->frames,
                     frame_clocks(checker) / frame_lines(checker),
                     frame_clocks(checker) * MAX(loop->usual_allowed_frames, 1),
                     MIN(loop_typical_clocks(loop), loop->worst.work_clocks),
                     loop->worst.work_clocks,
                     loop->worst.began.frame,
                     .routine_count = MIN(profile.routines->len, BUDGET_ROUTINES),
                     .blitter_wait_cycles = profile.blitter_wait_clocks};
    for (unsigned i = 0; i < budget.routine_count; i++) {
        const RoutineShare *share = &g_array_index(profile.routines, RoutineShare, i);
        budget.routines[i] = (RoutineTime){routine_name(checker, share->address), code_place(checker, share->address),
                                           share->clocks, share->calls};
    }
    list_losses(&profile, budget.losses);
    return budget;
}

/* Such as a delay at start-up. */
static bool is_minor(const AmigaChecker *checker, const Loop *loop, const Loop *longest)
{
    bool has_work = loop->worst.work_clocks > frame_clocks(checker) / 100;
    return loop->frames * (has_work ? LEAST_SHARE : 2) < longest->frames;
}

void add_budgets(AmigaChecker *checker)
{
    g_autoptr(GPtrArray) loops = passes_loops(checker->passes);
    checker->report->budgets = g_array_new(false, false, sizeof(Budget));
    FOR_EACH_TALLY(const Loop, loop, loops) {
        if (checker->report->budgets->len == MAX_BUDGETS || is_minor(checker, loop, loops->pdata[0]))
            continue;
        Budget budget = budget_of(checker, loop);
        g_array_append_val(checker->report->budgets, budget);
    }
}
