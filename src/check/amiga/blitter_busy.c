/* blitter-busy: the CPU writes the blitter's registers, or uses its data, while it runs.
 *
 * Each suspect is tried there and then on two copies of the blitter and of chip RAM: in one the blit ends after the
 * CPU's access, and in the other before it. */
#include "check/amiga/passes.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum {
    FIRST_TRIALS = 64,
    TRIAL_RATE = 61 /* a prime, so that each of a blit's writes has its turn */,
    MAX_TRIALS = 4000,
    PICTURE_FRAMES = 4,
    LASTING_FRAMES = 12,
    STEADY_FRAMES = 3
};

typedef enum { TOUCH_REGISTER, TOUCH_READ, TOUCH_WRITE, TOUCH_ZERO_FLAG } TouchKind;

typedef struct {
    TouchKind kind;
    uint32_t pc, address; /* or the register */
    unsigned size;
    uint16_t value;
} Touch;

/* It goes by the CPU's first touch of a blit, as one wait before that serves for the rest. Touches of its data,
 * which may come anywhere in the drawing code, go by where the blit was started. */
typedef struct {
    Tally tally;
    Touch first, harmful;
    uint32_t caller;
    uint64_t touches;
    Writer starter;
    Instant harmed_at;
    unsigned wrong_bytes;
    uint32_t first_wrong;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    Suspect *current; /* of the blit that is running */
    unsigned trials;
    uint8_t copies[2][MAX_CHIP_SIZE];
} State;

static bool is_blitter_register(unsigned reg)
{
    return reg >= BLTCON0 && reg <= BLTADAT && custom_register_access(reg) == ACCESS_WRITE;
}

static void finish(Blitter *blitter, ChipRam ram)
{
    blitter_work_to(blitter, ram, blitter->sequence.end);
}

/* Returns what the CPU gets. */
static unsigned apply(const Touch *touch, Blitter *blitter, ChipRam ram)
{
    uint8_t *bytes = ram.bytes + (touch->address & (ram.mask | 1));
    if (touch->kind == TOUCH_ZERO_FLAG)
        return blitter->path.not_zero;
    if (touch->kind == TOUCH_READ)
        return touch->size == 1 ? *bytes : load_word(bytes);
    if (touch->kind == TOUCH_WRITE && touch->size == 1)
        *bytes = (uint8_t)touch->value;
    else if (touch->kind == TOUCH_WRITE)
        store_word(bytes, touch->value);
    else if (touch->address == BLTSIZE)
        blitter_start(blitter, ram, touch->value);
    else
        blitter_write(blitter, ram, touch->address, touch->value);
    return 0;
}

static void try_touch(State *state, const Amiga *amiga, Suspect *suspect, const Touch *touch, Instant at)
{
    uint32_t size = amiga->config.chip_size;
    unsigned results[2];
    for (unsigned waits = 0; waits < 2; waits++) {
        Blitter blitter = amiga->blitter;
        ChipRam ram = {memcpy(state->copies[waits], amiga->memory, size), size - 2};
        if (waits)
            finish(&blitter, ram);
        results[waits] = apply(touch, &blitter, ram);
        finish(&blitter, ram);
    }
    state->trials++;
    if (results[0] == results[1] && memcmp(state->copies[0], state->copies[1], size) == 0)
        return;
    for (uint32_t i = size; i-- > 0;)
        if (state->copies[0][i] != state->copies[1][i]) {
            suspect->wrong_bytes++;
            suspect->first_wrong = i;
        }
    suspect->harmful = *touch;
    suspect->harmed_at = at;
}

static void sight(AmigaChecker *checker, State *state, const Touch *touch, Instant at)
{
    const Runner *runner = checker->actual;
    const CallStack *stack = &runner->trail.stack;
    if (!state->current)
        state->current = tally_sighting(checker, state->suspects,
                                        touch->kind == TOUCH_READ || touch->kind == TOUCH_WRITE
                                            ? runner->trail.writers[BLTSIZE / 2].address + 1
                                            : touch->pc,
                                        sizeof(Suspect), at);
    Suspect *suspect = state->current;
    if (!suspect || suspect->harmed_at.frame)
        return;
    if (!suspect->touches)
        suspect->first = *touch;
    if (suspect->touches++ >= FIRST_TRIALS && (suspect->touches % TRIAL_RATE || state->trials > MAX_TRIALS))
        return;
    suspect->starter = runner->trail.writers[BLTSIZE / 2];
    suspect->caller = stack->depth && !stack->calls[stack->depth - 1].level ? stack->calls[stack->depth - 1].from : 0;
    try_touch(state, &runner->board->amiga, suspect, touch, at);
    if (suspect->harmed_at.frame)
        timeline_want(checker->timeline, at.frame);
}

/* A span also holds the words that the modulo steps over. */
static bool will_touch(const Blitter *blitter, BlitChannel channel, uint32_t address, uint32_t mask)
{
    const BlitPath *path = &blitter->path;
    if (!span_holds(blitter->spans[channel], address))
        return false;
    int row_bytes = 2 * path->width, stride = row_bytes + path->modulos[channel];
    if (blitter->sequence.line || stride <= row_bytes)
        return true;
    int ahead = (int)(address & mask) - (int)(path->pointers[channel] & mask);
    ahead = path->con1 & BLTCON1_DESC ? -ahead : ahead;
    /* A channel may be a word or two ahead of its column. */
    int column = 2 * (channel == CHANNEL_D ? path->d_column : path->column);
    return ahead >= 0 && (ahead + column + 2) % stride < row_bytes + 2 * (channel != CHANNEL_D) + 2;
}

static bool conflicts(const Amiga *amiga, const RamAccess *access)
{
    uint32_t mask = amiga->config.chip_size - 2;
    for (BlitChannel channel = access->writes ? CHANNEL_C : CHANNEL_D; channel < CHANNEL_COUNT; channel++)
        if (amiga->blitter.busy && will_touch(&amiga->blitter, channel, access->address & mask, mask))
            return true;
    return false;
}

static void narrow_range(Runner *runner)
{
    const Blitter *blitter = &runner->board->amiga.blitter;
    uint32_t start = UINT32_MAX, end = 0;
    for (BlitChannel channel = CHANNEL_C; blitter->busy && channel < CHANNEL_COUNT; channel++)
        if (blitter->spans[channel].size) {
            start = MIN(start, blitter->spans[channel].start);
            end = MAX(end, blitter->spans[channel].start + blitter->spans[channel].size);
        }
    runner->watch.range_start = start;
    runner->watch.range_size = end > start ? end - start : 0;
}

static void hear_access(AmigaChecker *checker, State *state, const Heard *heard)
{
    Board *board = checker->actual->board;
    const RamAccess *access = &heard->access;
    narrow_range(checker->actual);
    if (!conflicts(&board->amiga, access) || (state->current && state->current->harmed_at.frame))
        return;
    amiga_settle(board);
    if (conflicts(&board->amiga, access))
        sight(checker, state,
              &(Touch){access->writes ? TOUCH_WRITE : TOUCH_READ, heard->pc, access->address, access->size,
                       access->value},
              heard->at);
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    Runner *runner = checker->actual;
    if (heard->kind == HEARD_ACCESS) {
        hear_access(checker, state, heard);
        return;
    }
    const RegisterWrite *write = &heard->write;
    bool is_write = heard->kind == HEARD_WRITE, busy = runner->board->amiga.blitter.busy;
    if (busy && (!is_write || (!write->writer.by_copper && is_blitter_register(write->reg)))) {
        amiga_settle(runner->board);
        sight(checker, state,
              &(Touch){is_write ? TOUCH_REGISTER : TOUCH_ZERO_FLAG, heard->pc, is_write ? write->reg : 0, 2,
                       is_write ? write->value : 0},
              heard->at);
    }
    if (is_write && write->reg == BLTSIZE) {
        state->current = NULL;
        runner->watch.range_start = 0;
        runner->watch.range_size = CHIP_AREA_END;
    }
}

static void wait_first(Runner *runner, const Heard *heard, void *context)
{
    const Suspect *suspect = context;
    if (heard->kind == HEARD_FRAME_START)
        runner_trace(runner, true);
    else if (heard->kind == HEARD_STEP && heard->pc == suspect->first.pc && runner->board->amiga.blitter.busy)
        amiga_finish_blit(runner->board);
}

static const char *describe(AmigaChecker *checker, const Touch *touch)
{
    switch (touch->kind) {
    case TOUCH_REGISTER:
        return report_format(checker->report, "%s is written while the blitter is still at work",
                             custom_register_name(touch->address));
    case TOUCH_READ:
        return report_format(checker->report, "this reads %s before the blitter has written it",
                             address_name(checker, touch->address));
    case TOUCH_WRITE:
        return report_format(checker->report, "this writes %s before the blitter has done with it",
                             address_name(checker, touch->address));
    default: return "BZERO is tested while the blitter is still at work";
    }
}

static void convict(AmigaChecker *checker, Suspect *suspect)
{
    bool harms = suspect->harmed_at.frame, recurs = suspect->tally.frames >= STEADY_FRAMES;
    PictureDamage damage = {0};
    if (harms)
        damage =
            replay_pictures(checker, &(PictureTrial){suspect->harmed_at.frame, recurs ? PICTURE_FRAMES : LASTING_FRAMES,
                                                     recurs ? 0 : LASTING_FRAMES - 2, wait_first, suspect});
    bool is_steady = recurs || damage.frame || passes_were_steady(checker->passes, suspect->harmed_at.frame);
    Place place = code_place(checker, suspect->first.pc);
    Finding *finding =
        add_finding(checker, BLITTER_BUSY_RULE.name, error_if(harms && is_steady), place,
                    harms ? suspect->harmed_at : suspect->tally.first, suspect->tally.count, "%s",
                    describe(checker, suspect->harmful.pc == suspect->first.pc ? &suspect->harmful : &suspect->first));
    Place harm = harms ? code_place(checker, suspect->harmful.pc) : place;
    const char *picture =
        damage.frame ? report_format(checker->report, ": %s", picture_damage_text(checker, damage)) : "";
    if (suspect->wrong_bytes)
        report_note(checker->report, finding, harm, "so %s byte%s wrong, from %s on%s",
                    report_number(checker->report, suspect->wrong_bytes),
                    suspect->wrong_bytes == 1 ? " comes out" : "s come out",
                    address_name(checker, suspect->first_wrong), picture);
    else if (harms)
        report_note(checker->report, finding, harm, "so the CPU gets the value from before the blit%s", picture);
    else
        report_note(checker->report, finding, harm, "that blit came out right all the same");
    report_note(checker->report, finding, writer_place(checker, suspect->starter), "the blit is started here");
    if (suspect->caller && is_authors_code(checker, suspect->caller))
        report_note(checker->report, finding, code_place(checker, suspect->caller), "in %s, called here",
                    routine_name(checker, suspect->first.pc));
    report_note(checker->report, finding, place, "fix: before this, wait until bit 14 of DMACONR is clear");
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(Suspect, suspect, ((State *)data)->suspects)
        if (suspect->first.kind == TOUCH_REGISTER || (suspect->harmed_at.frame && !checker->havoc))
            convict(checker, suspect);
}

const AmigaRule BLITTER_BUSY_RULE = {"blitter-busy", sizeof(State), HEARS(WRITE) | HEARS(ACCESS) | HEARS(BLITTER_ZERO),
                                     hear, judge};
