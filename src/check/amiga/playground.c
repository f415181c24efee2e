/* The Amiga for exploration: the time between waits is the deadline, and what a rule would count is a lead. */
#include "check/amiga/playground.h"

#include "check/amiga/runner.h"

enum { PLAY_FRAMES = 9000, SNAPSHOTS = 12, WORK_STEP_CLOCKS = LINE_CLOCKS, MOST_FRAMES_APART = 4 };

typedef enum {
    KEY_CODE = 1,
    KEY_WORK,
    KEY_LATE,
    KEY_PACE,
    KEY_TORN,
    KEY_EXCEPTION,
    KEY_BUSY,
    KEY_NOT_CHIP,
    KEY_END,
    KEY_IRRELEVANT,
    KEY_KINDS = 16
} KeyKind;

static uint64_t key_of(KeyKind kind, uint32_t address, uint32_t detail)
{
    return ((uint64_t)detail << 24 | (address & M68K_ADDRESS_MASK)) * KEY_KINDS + kind;
}

typedef struct {
    Playground playground;
    const Target *target;
} AmigaPlayground;

typedef struct {
    const Target *target;
    Runner *runner;
    Playing playing;
    /* During a stretch. */
    Marks *marks;
    Instant last_release; /* of a wait that is not for the blitter; its frame is 0 before the first */
} Seat;

static void *seat_new(Playground *playground)
{
    Seat *seat = g_new0(Seat, 1);
    seat->target = ((AmigaPlayground *)playground)->target;
    seat->runner = runner_new(seat->target, wait_map_new(), &seat->playing);
    return seat;
}

static void seat_free(void *data)
{
    Seat *seat = data;
    wait_map_free(seat->runner->map);
    runner_free(seat->runner);
    g_free(seat);
}

static GBytes *save(void *data)
{
    const Runner *runner = ((Seat *)data)->runner;
    void *snapshot = g_malloc(runner_snapshot_size(runner));
    runner_save(runner, snapshot);
    return g_bytes_new_take(snapshot, runner_snapshot_size(runner));
}

/* What a runner has learnt of the code would make a stretch depend on which thread played it, so that is dropped.
 * What took longest to learn comes back with the marks of earlier rounds. */
static void restore(void *data, GBytes *snapshot)
{
    Runner *runner = ((Seat *)data)->runner;
    wait_map_free(runner->map);
    runner->map = wait_map_new();
    runner_restore(runner, g_bytes_get_data(snapshot, NULL));
    runner->trail.waiting = (Waiting){0};
}

static void mark_work(const Seat *seat, uint32_t address, uint32_t caller, uint64_t clocks)
{
    uint64_t frame_clocks = (uint64_t)beam_frame_lines(&seat->runner->board->amiga.beam) * LINE_CLOCKS;
    marks_add(seat->marks, MARK_DEADLINE, key_of(KEY_WORK, address, caller), (int)(clocks / WORK_STEP_CLOCKS));
    marks_add(seat->marks, MARK_LEAD, key_of(KEY_LATE, address, caller),
              (int)MIN(clocks / frame_clocks, MOST_FRAMES_APART));
}

static void mark_release(Seat *seat, const Release *release, Instant at)
{
    const Wait *wait = release->wait;
    uint32_t address = wait->poll->test.branch, caller = wait->caller_count ? wait->callers[0] : 0;
    if (wait->poll->test.polled == POLLS_BLITTER)
        return;
    if (release->torn_line != NO_LINE)
        marks_add(seat->marks, MARK_LEAD, key_of(KEY_TORN, address, 0), 0);
    if (seat->last_release.frame) {
        mark_work(seat, address, caller,
                  release->arrived.clock - MIN(seat->last_release.clock, release->arrived.clock));
        unsigned apart = MIN(at.frame - seat->last_release.frame, MOST_FRAMES_APART);
        marks_add(seat->marks, MARK_LEAD, key_of(KEY_PACE, address, caller * 8 + apart), 0);
    }
    seat->last_release = at;
}

static void mark_write(const Seat *seat, const RegisterWrite *write)
{
    if (write->reg >= BLTCON0 && write->reg <= BLTADAT && seat->runner->board->amiga.blitter.busy)
        marks_add(seat->marks, MARK_LEAD, key_of(KEY_BUSY, write->writer.address, 0), 0);
    /* For the high half of a pointer, this tells one kind of RAM from another. */
    bool is_pointer = write->reg % 4 == 0 && write->reg != DMACON && write->reg != INTREQ && write->reg != BLTSIZE &&
                      (write->reg < BLTCON0 || write->reg >= BLTCPTH) &&
                      (write->reg < BLTCMOD || write->reg >= COP1LCH);
    if (is_pointer && (uint32_t)write->value << 16 >= seat->target->ram.chip)
        marks_add(seat->marks, MARK_WEAK_LEAD, key_of(KEY_NOT_CHIP, write->writer.address, 0), 0);
}

static void hear(G_GNUC_UNUSED Runner *runner, const Heard *heard, void *context)
{
    Seat *seat = context;
    if (heard->kind == HEARD_RELEASE)
        mark_release(seat, &heard->release, heard->at);
    else if (heard->kind == HEARD_HANDLED)
        mark_work(seat, heard->handled.handler, 0, heard->at.clock - heard->handled.began.clock);
    else if (heard->kind == HEARD_EXCEPTION)
        marks_add(seat->marks, MARK_LEAD, key_of(KEY_EXCEPTION, heard->pc, heard->vector), 0);
    else if (heard->kind == HEARD_WRITE)
        mark_write(seat, &heard->write);
}

static void mark_instruction(const Seat *seat, uint32_t address)
{
    uint32_t offset = 0;
    if (target_offset_of(seat->target, address, &offset))
        marks_record(seat->marks, (Mark){key_of(KEY_CODE, offset, 0), 0, MARK_CODE});
}

static void mark_poll(void *branch, G_GNUC_UNUSED void *poll, void *seat)
{
    mark_instruction(seat, GPOINTER_TO_UINT(branch));
}

static void mark_code(Seat *seat)
{
    const WaitMap *map = seat->runner->map;
    for (unsigned i = 0; i < map->studied->len; i++) {
        Studied studied = g_array_index(map->studied, Studied, i);
        uint16_t opcode = map->quiet_opcodes[studied.address / 2];
        mark_instruction(seat, studied.address);
        if (studied.is_irrelevant && opcode)
            marks_record(seat->marks, (Mark){key_of(KEY_IRRELEVANT, studied.address, opcode), 0, MARK_MEMO});
    }
    g_hash_table_foreach(map->polls, mark_poll, seat);
}

static void recall_irrelevant(WaitMap *map, const Marks *known)
{
    FOR_EACH_MARK(mark, known)
        if (mark->key % KEY_KINDS == KEY_IRRELEVANT)
            map->quiet_opcodes[(mark->key / KEY_KINDS & M68K_ADDRESS_MASK) / 2] =
                (uint16_t)(mark->key / KEY_KINDS >> 24);
}

static bool play(void *data, const InputScript *input, unsigned last_frame, Marks *marks)
{
    Seat *seat = data;
    Runner *runner = seat->runner;
    seat->playing.script = input;
    seat->marks = marks;
    seat->last_release = (Instant){0};
    runner_listen(runner, hear, seat);
    recall_irrelevant(runner->map, marks->known);
    while (runner_frames_run(runner) < last_frame && !runner_has_ended(runner))
        runner_run_frame(runner);
    mark_code(seat);
    const OsStop *stop = &runner->board->amiga.os.stop;
    if (runner_has_ended(runner))
        marks_add(marks, MARK_LEAD, key_of(KEY_END, stop->address, stop->kind), 0);
    return !runner_has_ended(runner);
}

static bool begins_authors_code(const Program *program, uint32_t offset)
{
    const SourceLine *line = program_line_at(program, offset);
    return line && line->kind == LINE_INSTRUCTION && line->offset == offset && !line->shipped;
}

/* The slack comes from the budgets of the games that are judged. */
static void summarise(Playground *playground, const Marks *marks, Report *report)
{
    const Program *program = ((AmigaPlayground *)playground)->target->program;
    const Executable *executable = program_executable(program);
    Explored *explored = &report->explored;
    for (const Hunk *hunk = executable->hunks; hunk < executable->hunks + executable->hunk_count; hunk++)
        for (uint32_t at = 0; at < hunk->stored; at += 2)
            explored->instructions += begins_authors_code(program, hunk->offset + at);
    FOR_EACH_MARK(mark, marks)
        explored->instructions_run +=
            mark->key % KEY_KINDS == KEY_CODE &&
            (!explored->instructions || begins_authors_code(program, (uint32_t)(mark->key / KEY_KINDS)));
    explored->slacks[0].deadline = "frame";
}

static void release(Playground *playground)
{
    g_free(playground);
}

Playground *amiga_playground_new(const Target *target)
{
    static const char *const STARTERS[] = {"key=space", "lmb", "key=return", "rmb", "key=f1", "key=1", NULL};
    static const char *const SWITCHES[] = {"mousex=3", "mousex=-2", "mousey=3", "mousey=-2", NULL};
    AmigaPlayground *amiga = g_new(AmigaPlayground, 1);
    *amiga = (AmigaPlayground){{PLAY_FRAMES, SNAPSHOTS, STARTERS, SWITCHES, 0, 0, seat_new, seat_free, save, restore,
                                play, summarise, release},
                               target};
    return &amiga->playground;
}
