/* copper-no-end: the copper runs off its list, into data or into another list. */
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum {
    SAMPLE_FRAMES = 16,
    TRACED_FRAMES = 2,
    STEADY_FRAMES = 3,
    KNOWN_LISTS = 16,
    PICTURE_FRAMES = 128,
    LASTING_FRAMES = 8
};
enum { INSTRUCTION_BYTES = 4, MAX_LIST_BYTES = 64 * KILOBYTE, NEAR_LABEL_BYTES = 16, LAST_LINE = 0xFF };
enum { END_FIRST = 0xFFFF, END_SECOND = 0xFFFE, WAIT_BIT = 1, SKIP_BIT = 1, LINE_MASK = 0x7F00 };

typedef enum { INTO_DATA, INTO_LIST, FORBIDDEN_MOVE } Way;

typedef struct {
    Tally tally; /* its key is where the list should end */
    Way way;
    uint32_t list;
    CopperStep step;
    Instant example;
    Writer setter;
    unsigned acted_frame; /* the first in which it did not halt at once */
} Suspect;

/* A search for the list's end. Its answer is kept for the frame, so that a long list is not read again at each step. */
typedef struct {
    unsigned frame;
    uint32_t from, end; /* `end` is 0 if there is none */
} Search;

typedef struct {
    GPtrArray *suspects;
    uint32_t lists[KNOWN_LISTS]; /* what the CPU has put in COP1LC, in a ring */
    unsigned list_count, traced_until;
    /* Of the run of instructions since the last jump. */
    unsigned frame;
    uint32_t start, next, last_wait;
    int wait_line; /* of that WAIT; -1 if there was none */
    bool judged;
    Search past_slips, within_label;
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

static bool is_forbidden(const AmigaChecker *checker, const CopperStep *step)
{
    unsigned lowest = checker->actual->board->amiga.copper.dangerous ? BLTCON0 : COP1LCH;
    return !(step->first & WAIT_BIT) && step->first % CUSTOM_SIZE < lowest;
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

/* Where the list ends if an odd instruction is only a slip in it, or 0. */
static uint32_t end_past_slips(const AmigaChecker *checker, uint32_t address)
{
    enum { MAX_SLIPS = 3 };
    unsigned slips = 0;
    for (uint32_t at = address; at - address < MAX_LIST_BYTES && slips <= MAX_SLIPS; at += INSTRUCTION_BYTES) {
        CopperStep step = step_at(&checker->actual->board->amiga, at);
        if (ends_list(&step))
            return at;
        /* Room that was set aside for more instructions. */
        bool is_blank = !step.first && !step.second;
        if (slips && is_blank && label_at(checker, at))
            return 0;
        slips += is_blank ? !slips : !is_plausible(&step);
    }
    return 0;
}

/* Where the author has ended the list, or 0: at an end marker that comes before any other label, and is not one of the
 * values in a row of data. */
static uint32_t end_within_label(const AmigaChecker *checker, uint32_t address)
{
    uint32_t offset = 0;
    const Symbol *label = target_offset_of(checker->target, address, &offset)
                              ? program_routine_at(checker->target->program, offset)
                              : NULL;
    uint32_t room = label ? label->offset + label->size - offset : 0;
    for (uint32_t at = 0; at + INSTRUCTION_BYTES <= MIN(room, MAX_LIST_BYTES); at += INSTRUCTION_BYTES) {
        CopperStep step = step_at(&checker->actual->board->amiga, address + at);
        if (step.first != END_FIRST || step.second != END_SECOND)
            continue;
        const SourceLine *line = program_line_at(checker->target->program, offset + at);
        uint32_t rest = (line ? line->offset + line->size - offset : room) - at;
        return rest <= 2 * INSTRUCTION_BYTES ? address + at : 0;
    }
    return 0;
}

static bool finds_end(const AmigaChecker *checker, Search *search, uint32_t (*find)(const AmigaChecker *, uint32_t),
                      const Heard *heard)
{
    uint32_t address = heard->copper.address;
    if (search->frame != heard->at.frame || address < search->from || address > MAX(search->from, search->end))
        *search = (Search){heard->at.frame, address, find(checker, address)};
    return search->end;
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
    if (suspect && !suspect->acted_frame && (end != heard->copper.address || !is_forbidden(checker, &heard->copper)))
        timeline_want(checker->timeline, suspect->acted_frame = heard->at.frame);
    if (!suspect || suspect->tally.frames > STEADY_FRAMES)
        return;
    *suspect = (Suspect){suspect->tally,      way,       state->start,
                         heard->copper,       heard->at, checker->actual->trail.writers[COP1LCL / 2],
                         suspect->acted_frame};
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
    if (second_list) {
        sight(checker, state, INTO_LIST, second_list, heard);
    } else if (!is_plausible(step)) {
        uint32_t end = start_of_data(checker, state, step->address);
        if ((label_at(checker, end) || !finds_end(checker, &state->past_slips, end_past_slips, heard)) &&
            !finds_end(checker, &state->within_label, end_within_label, heard))
            sight(checker, state, INTO_DATA, end, heard);
        else if (is_forbidden(checker, step))
            sight(checker, state, FORBIDDEN_MOVE, step->address, heard);
    } else if (is_forbidden(checker, step)) {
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
    bool is_start;
} Ending;

static void end_list(Runner *runner, const Heard *heard, void *context)
{
    Ending *ending = context;
    Copper *copper = &runner->board->amiga.copper;
    if (heard->kind == HEARD_FRAME_START) {
        runner_trace_copper(runner, true);
    } else if (heard->kind == HEARD_COPPER) {
        if (heard->copper.address == ending->end &&
            (ending->previous + INSTRUCTION_BYTES == ending->end || ending->is_start)) {
            copper->first = END_FIRST;
            copper->second = END_SECOND;
        }
        ending->previous = heard->copper.address;
    }
}

static void warn_of_move(AmigaChecker *checker, const Suspect *suspect)
{
    unsigned reg = suspect->step.first % CUSTOM_SIZE;
    const char *name = reg ? custom_register_name(reg) : NULL;
    Finding *finding =
        add_finding(checker, COPPER_NO_END_RULE.name, SEVERITY_WARNING, data_place(checker, suspect->step.address),
                    suspect->example, suspect->tally.count,
                    "the copper may not write %s, so it stops here and never reaches the end of its list",
                    name ? name : report_format(checker->report, "register $%03X", reg));
    if (reg >= BLTCON0)
        report_note(checker->report, finding, finding->place, "fix: write 2 to COPCON, which lets it use the blitter");
}

/* What the copper makes of the data may change as the data does. A one-off counts only if its harm lasts. */
static PictureDamage damage_of(AmigaChecker *checker, const Suspect *suspect)
{
    const Tally *tally = &suspect->tally;
    Ending ending = {(uint32_t)tally->key, 0, tally->key == suspect->list};
    if (!suspect->acted_frame)
        return (PictureDamage){0};
    if (tally->frames < STEADY_FRAMES)
        return replay_pictures(checker, &(PictureTrial){MAX(suspect->acted_frame, 2) - 1, LASTING_FRAMES + 1,
                                                        LASTING_FRAMES, end_list, &ending});
    unsigned frames = MIN(runner_frames_run(checker->actual) - suspect->acted_frame + 1, PICTURE_FRAMES);
    PictureDamage damage =
        replay_pictures(checker, &(PictureTrial){suspect->acted_frame, frames, 0, end_list, &ending});
    if (!damage.frame && tally->last_frame > suspect->acted_frame + frames)
        damage = replay_pictures(checker, &(PictureTrial){tally->last_frame, 2, 0, end_list, &ending});
    return damage;
}

static Finding *convict(AmigaChecker *checker, const Suspect *suspect, PictureDamage damage)
{
    uint32_t end = (uint32_t)suspect->tally.key;
    Place last = data_place(checker, end - 2), data = data_place(checker, end);
    Place setter = writer_place(checker, suspect->setter);
    if (end == suspect->list) {
        Finding *finding = add_finding(
            checker, COPPER_NO_END_RULE.name, error_if(damage.frame), setter, suspect->example, suspect->tally.count,
            "the copper is sent to %s, which holds no copper list", address_name(checker, end));
        if (damage.frame)
            report_note(checker->report, finding, data.line ? data : setter, "so %s",
                        picture_damage_text(checker, damage));
        return finding;
    }
    bool is_set_by_system = !suspect->setter.by_copper && !is_authors_code(checker, suspect->setter.address);
    Place place = last.line || is_set_by_system ? last : setter;
    Finding *finding = add_finding(
        checker, COPPER_NO_END_RULE.name, error_if(damage.frame), place, suspect->example, suspect->tally.count,
        "the copper list at %s has no end, and the copper runs on into %s", address_name(checker, suspect->list),
        label_at(checker, end) ? address_name(checker, end) : "what follows it");
    if (damage.frame)
        report_note(checker->report, finding, data.line ? data : place, "so it takes %s for its own instructions: %s",
                    suspect->way == INTO_LIST ? "that list" : "that data", picture_damage_text(checker, damage));
    else
        report_note(checker->report, finding, place, "what lies there did no harm in this run");
    bool is_in_longs = amiga_peek_long(&checker->actual->board->amiga, end) == END_FIRST;
    report_note(checker->report, finding, is_in_longs ? data : place, "fix: end the list with `dc.w $ffff,$fffe`%s",
                is_in_longs ? ", not dc.l" : "");
    return finding;
}

/* Once it has gone astray, where else it gets to is an effect. */
static void judge(AmigaChecker *checker, void *data)
{
    const GPtrArray *suspects = ((State *)data)->suspects;
    FOR_EACH_TALLY(const Suspect, suspect, suspects) {
        PictureDamage damage =
            checker->havoc || suspect->way == FORBIDDEN_MOVE ? (PictureDamage){0} : damage_of(checker, suspect);
        if (damage.frame)
            checker->havoc = convict(checker, suspect, damage);
    }
    uint32_t last_list = 0;
    FOR_EACH_TALLY(const Suspect, suspect, suspects) {
        if (checker->havoc || suspect->tally.frames < STEADY_FRAMES || suspect->list == last_list)
            continue;
        last_list = suspect->list;
        if (suspect->way == FORBIDDEN_MOVE)
            warn_of_move(checker, suspect);
        else
            convict(checker, suspect, (PictureDamage){0});
    }
}

const AmigaRule COPPER_NO_END_RULE = {"copper-no-end", sizeof(State), HEARS(COPPER) | HEARS(FRAME_START), hear, judge};
