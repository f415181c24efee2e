/* copper-no-end: the copper runs off its list, into data or into another list. */
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { SAMPLE_FRAMES = 16, TRACED_FRAMES = 2, STEADY_FRAMES = 3, KNOWN_LISTS = 16, PICTURE_FRAMES = 4 };
enum { INSTRUCTION_BYTES = 4, MAX_LIST_BYTES = 64 * KILOBYTE, NEAR_LABEL_BYTES = 16, LAST_LINE = 0xFF };
enum { END_FIRST = 0xFFFF, END_SECOND = 0xFFFE, WAIT_BIT = 1, SKIP_BIT = 1, LINE_MASK = 0x7F00 };

typedef enum { INTO_DATA, INTO_LIST, FORBIDDEN_MOVE } Way;

typedef struct {
    Tally tally; /* its key is where the list should end */
    Way way;
    uint32_t list;
    CopperStep step;
    Instant example;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    uint32_t lists[KNOWN_LISTS]; /* what the CPU has put in COP1LC, in a ring */
    unsigned list_count, traced_until;
    /* Of the run of instructions since the last jump. */
    unsigned frame;
    uint32_t start, next, last_wait;
    int wait_line; /* of that WAIT; -1 if there was none */
    bool judged;
} State;

static bool is_wait(const CopperStep *step)
{
    return step->first & WAIT_BIT && !(step->second & SKIP_BIT);
}

static bool ends_list(const CopperStep *step)
{
    return (step->first == END_FIRST && step->second == END_SECOND) || step->first == COPJMP1 || step->first == COPJMP2;
}

/* Whether an author could have meant it. */
static bool is_plausible(const CopperStep *step)
{
    if (step->first & WAIT_BIT) {
        unsigned mask = (step->second & LINE_MASK) >> 8;
        return !(mask & (mask + 1));
    }
    RegisterAccess access = step->first < CUSTOM_SIZE ? custom_register_access(step->first) : ACCESS_NONE;
    return step->first >= BLTCON0 && access != ACCESS_NONE && access != ACCESS_READ;
}

static bool is_known_list(const State *state, uint32_t address)
{
    for (unsigned i = 0; i < MIN(state->list_count, KNOWN_LISTS); i++)
        if (state->lists[i] == address)
            return true;
    return false;
}

static CopperStep step_at(const Amiga *amiga, uint32_t address)
{
    return (CopperStep){address, amiga_peek_word(amiga, address), amiga_peek_word(amiga, address + 2)};
}

/* Whether an odd instruction is only a slip in a list that goes on to its end. */
static bool list_goes_on(const AmigaChecker *checker, uint32_t address)
{
    enum { MAX_SLIPS = 3 };
    unsigned slips = 0;
    for (uint32_t at = address; at - address < MAX_LIST_BYTES && slips <= MAX_SLIPS; at += INSTRUCTION_BYTES) {
        CopperStep step = step_at(&checker->actual->board->amiga, at);
        if (ends_list(&step))
            return true;
        /* Room that was set aside for more instructions. */
        bool is_blank = !step.first && !step.second;
        if (slips && is_blank && label_at(checker, at))
            return false;
        slips += is_blank ? !slips : !is_plausible(&step);
    }
    return false;
}

/* Where the data begins that this instruction is part of. */
static uint32_t start_of_data(const AmigaChecker *checker, const State *state, uint32_t address)
{
    uint32_t offset = 0;
    if (!target_offset_of(checker->target, address, &offset))
        return address;
    const Symbol *label = program_routine_at(checker->target->program, offset);
    const SourceLine *line = program_line_at(checker->target->program, offset);
    uint32_t back = label && offset - label->offset <= NEAR_LABEL_BYTES && (!line || label->offset >= line->offset)
                        ? offset - label->offset
                        : 0;
    return address - MIN(back & ~3U, address - MAX(state->start, state->last_wait));
}

static void sight(AmigaChecker *checker, State *state, Way way, uint32_t end, const Heard *heard)
{
    Suspect *suspect = tally_sighting(checker, state->suspects, end, sizeof *suspect, heard->at);
    state->judged = true;
    if (!suspect || suspect->tally.frames > STEADY_FRAMES)
        return;
    *suspect = (Suspect){suspect->tally, way, state->start, heard->copper, heard->at};
    state->traced_until = heard->at.frame + TRACED_FRAMES;
    timeline_want(checker->timeline, heard->at.frame);
}

/* The last label between the previous WAIT and this one, which waits for a line that has gone by. */
static uint32_t start_of_second_list(const AmigaChecker *checker, const State *state, const CopperStep *step)
{
    if (!is_wait(step) || (step->second & LINE_MASK) != LINE_MASK || state->wait_line == LAST_LINE ||
        step->first >> 8 >= state->wait_line)
        return 0;
    for (uint32_t at = state->last_wait; at < step->address; at += INSTRUCTION_BYTES)
        if (label_at(checker, at))
            return at;
    return 0;
}

static void hear_step(AmigaChecker *checker, State *state, const Heard *heard)
{
    const CopperStep *step = &heard->copper;
    const Amiga *amiga = &checker->actual->board->amiga;
    if (step->address != state->next || heard->at.frame != state->frame) {
        state->frame = heard->at.frame;
        state->start = state->last_wait = step->address;
        state->wait_line = -1;
        state->judged = false;
    }
    state->next = step->address + INSTRUCTION_BYTES;
    if (ends_list(step))
        state->next = 0;
    if (state->judged || !state->next)
        return;
    uint32_t second_list = state->wait_line >= 0 && is_known_list(state, step->address)
                               ? step->address
                               : start_of_second_list(checker, state, step);
    bool is_forbidden = !(step->first & WAIT_BIT) && step->first < (amiga->copper.dangerous ? BLTCON0 : COP1LCH);
    if (second_list) {
        sight(checker, state, INTO_LIST, second_list, heard);
    } else if (!is_plausible(step)) {
        uint32_t end = start_of_data(checker, state, step->address);
        if (label_at(checker, end) || !list_goes_on(checker, step->address))
            sight(checker, state, INTO_DATA, end, heard);
        else if (is_forbidden)
            sight(checker, state, FORBIDDEN_MOVE, step->address, heard);
    } else if (is_forbidden) {
        sight(checker, state, FORBIDDEN_MOVE, step->address, heard);
    } else if (is_wait(step)) {
        state->last_wait = state->next;
        state->wait_line = step->first >> 8;
    }
}

/* The copper is followed for a few frames after each new list, and now and then. */
static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    Runner *runner = checker->actual;
    unsigned frame = runner_frames_run(runner) + 1;
    if (heard->kind == HEARD_COPPER) {
        hear_step(checker, state, heard);
        return;
    }
    uint32_t list = trail_pointer(&runner->trail, COP1LCH);
    if (!runner->trail.writers[COP1LCL / 2].by_copper && !is_known_list(state, list)) {
        state->lists[state->list_count++ % KNOWN_LISTS] = list;
        state->traced_until = frame + TRACED_FRAMES;
    }
    runner_trace_copper(runner, frame <= state->traced_until || frame % SAMPLE_FRAMES < TRACED_FRAMES);
}

typedef struct {
    uint32_t end, previous;
} Ending;

static void end_list(Runner *runner, const Heard *heard, void *context)
{
    Ending *ending = context;
    Copper *copper = &runner->board->amiga.copper;
    if (heard->kind == HEARD_FRAME_START) {
        runner_trace_copper(runner, true);
    } else if (heard->kind == HEARD_COPPER) {
        if (heard->copper.address == ending->end && ending->previous + INSTRUCTION_BYTES == ending->end) {
            copper->first = END_FIRST;
            copper->second = END_SECOND;
        }
        ending->previous = heard->copper.address;
    }
}

static void warn_of_move(AmigaChecker *checker, const Suspect *suspect)
{
    const char *name = custom_register_name(suspect->step.first);
    Finding *finding = add_finding(
        checker, COPPER_NO_END_RULE.name, SEVERITY_WARNING, data_place(checker, suspect->step.address),
        suspect->example, suspect->tally.count,
        "the copper may not write %s, so it stops here and never reaches the end of its list",
        name && suspect->step.first ? name : report_format(checker->report, "register $%03X", suspect->step.first));
    if (suspect->step.first >= BLTCON0)
        add_remark(checker, finding, finding->place, "fix: write 2 to COPCON, which lets it use the blitter");
}

static void convict(AmigaChecker *checker, Suspect *suspect)
{
    uint32_t end = (uint32_t)suspect->tally.key;
    Ending ending = {end, 0};
    PictureDamage damage =
        replay_pictures(checker, &(PictureTrial){suspect->tally.first.frame, PICTURE_FRAMES, 0, end_list, &ending});
    if (!damage.frame && suspect->tally.last_frame > suspect->example.frame)
        damage =
            replay_pictures(checker, &(PictureTrial){suspect->tally.last_frame, PICTURE_FRAMES, 0, end_list, &ending});
    Place last = data_place(checker, end - 2);
    Place place = last.line || !checker->actual->trail.writers[COP1LCL / 2].exists
                      ? last
                      : writer_place(checker, checker->actual->trail.writers[COP1LCL / 2]);
    Finding *finding = add_finding(
        checker, COPPER_NO_END_RULE.name, error_if(damage.frame), place, suspect->example, suspect->tally.count,
        "the copper list at %s has no end, and the copper runs on into %s", address_name(checker, suspect->list),
        label_at(checker, end) ? address_name(checker, end) : "what follows it");
    if (damage.frame)
        add_remark(checker, finding, data_place(checker, end).line ? data_place(checker, end) : place,
                   "so it takes %s for its own instructions: %s", suspect->way == INTO_LIST ? "that list" : "that data",
                   picture_damage_text(checker, damage));
    else
        add_remark(checker, finding, place, "what lies there did no harm in this run");
    bool is_in_longs = amiga_peek_long(&checker->actual->board->amiga, end) == END_FIRST;
    add_remark(checker, finding, is_in_longs ? data_place(checker, end) : place,
               "fix: end the list with `dc.w $ffff,$fffe`%s", is_in_longs ? ", not dc.l" : "");
    checker->lost_copper = damage.frame ? finding : checker->lost_copper;
}

static void judge(AmigaChecker *checker, void *data)
{
    if (checker->lost_copper)
        return;
    FOR_EACH_TALLY(Suspect, suspect, ((State *)data)->suspects)
    if (suspect->tally.frames >= STEADY_FRAMES)
        suspect->way == FORBIDDEN_MOVE ? warn_of_move(checker, suspect) : convict(checker, suspect);
}

const AmigaRule COPPER_NO_END_RULE = {"copper-no-end", sizeof(State), HEARS(COPPER) | HEARS(FRAME_START), hear, judge};
