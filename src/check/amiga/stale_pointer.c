/* stale-pointer: DMA uses a bitplane or sprite pointer that was never set, or that is where the last frame left it. */
#include "base/bits.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { POINTER_COUNT = DENISE_PLANES + DENISE_SPRITES, PLANE_POINTERS = (1 << DENISE_PLANES) - 1 };
enum {
    STEADY_FRAMES = 3,
    NEAR_FRAMES = 3,
    SWEEP_FRAMES = 64, /* in which a bitplane's pointer passes over all of chip RAM */
    CONTROL_BYTES = 4,
    BLANK_BYTES = 16 * KILOBYTE,
};

/* By the kind of pointer and of fault. */
typedef struct {
    Tally tally;
    unsigned pointers;
    bool never_set;
    Instant example; /* past start-up */
    Writer writer, enabler;
    unsigned shown_frame; /* in which a sprite took stray data for its own */
} Suspect;

typedef struct {
    GPtrArray *suspects;
    uint32_t at_start[POINTER_COUNT];
    /* A bit for each pointer: it began the frame where DMA had left it; each half has since been written; it was used
     * before that. */
    unsigned left, written[2], stale;
    Writer bplcon0;
} State;

static unsigned register_of(unsigned pointer)
{
    return pointer < DENISE_PLANES ? BPL1PTH + 4 * pointer : SPR0PTH + 4 * (pointer - DENISE_PLANES);
}

static uint32_t *pointer_in(Amiga *amiga, unsigned pointer)
{
    return pointer < DENISE_PLANES ? &amiga->bitplanes.pointers[pointer]
                                   : &amiga->sprites.pointers[pointer - DENISE_PLANES];
}

static bool was_ever_set(const Trail *trail, unsigned pointer)
{
    const Writer *low = &trail->writers[register_of(pointer) / 2 + 1];
    return low->exists && low->address < OS_ROM_START &&
           !(low->by_copper && low->address < OS_COPPER_LIST + KILOBYTE / 4 && low->address >= OS_COPPER_LIST);
}

static void start_frame(State *state, Runner *runner)
{
    state->left = state->written[0] = state->written[1] = state->stale = 0;
    for (unsigned i = 0; i < POINTER_COUNT; i++) {
        state->at_start[i] = *pointer_in(&runner->board->amiga, i);
        if (state->at_start[i] != trail_pointer(&runner->trail, register_of(i)) || !was_ever_set(&runner->trail, i))
            state->left |= 1U << i;
    }
}

static void hear_write(State *state, Runner *runner, const RegisterWrite *write)
{
    unsigned pointer = write->reg >= SPR0PTH ? DENISE_PLANES + (write->reg - SPR0PTH) / 4 : (write->reg - BPL1PTH) / 4;
    if (write->reg == BPLCON0 && write->value & BPLCON0_BPU)
        state->bplcon0 = write->writer;
    if (write->reg < BPL1PTH || write->reg == BPLCON0 || pointer >= POINTER_COUNT)
        return;
    unsigned bit = 1U << pointer;
    if (!((state->written[0] | state->written[1]) & bit) &&
        *pointer_in(&runner->board->amiga, pointer) != state->at_start[pointer])
        state->stale |= state->left & bit;
    state->written[write->reg / 2 % 2] |= bit;
}

/* Sprite DMA may be the system's doing, and then the program's first sprite stands for it. */
static Writer sprite_enabler(const Trail *trail)
{
    Writer writer = trail->dmacon_writers[__builtin_ctz(DMACON_SPREN)];
    for (unsigned pointer = DENISE_PLANES; pointer < POINTER_COUNT; pointer++)
        if (!writer.exists || (!writer.by_copper && writer.address >= OS_ROM_START))
            writer = trail->writers[register_of(pointer) / 2 + 1];
    return writer;
}

static void sight(AmigaChecker *checker, State *state, unsigned pointer)
{
    Runner *runner = checker->actual;
    bool is_plane = pointer < DENISE_PLANES, never_set = !was_ever_set(&runner->trail, pointer);
    Instant at = runner_last_instant(runner);
    Suspect *suspect = tally_sighting(checker, state->suspects, is_plane + 2U * never_set, sizeof *suspect, at);
    if (suspect->tally.frames > STEADY_FRAMES && !suspect->shown_frame && !is_plane &&
        *pointer_in(&runner->board->amiga, pointer) - state->at_start[pointer] > CONTROL_BYTES)
        timeline_want(checker->timeline, suspect->shown_frame = at.frame);
    if (suspect->tally.frames < STEADY_FRAMES)
        return;
    if (!suspect->pointers) {
        suspect->example = at;
        suspect->never_set = never_set;
        suspect->writer = runner->trail.writers[register_of(pointer) / 2 + 1];
        suspect->enabler = !is_plane               ? sprite_enabler(&runner->trail)
                           : state->bplcon0.exists ? state->bplcon0
                                                   : runner->trail.dmacon_writers[__builtin_ctz(DMACON_BPLEN)];
        timeline_want(checker->timeline, at.frame);
    }
    suspect->pointers |= 1U << pointer;
}

static void end_frame(AmigaChecker *checker, State *state)
{
    Runner *runner = checker->actual;
    FOR_EACH_IN(pointer, state->left) {
        uint32_t now = *pointer_in(&runner->board->amiga, pointer),
                 set = trail_pointer(&runner->trail, register_of(pointer));
        bool high = state->written[0] >> pointer & 1, low = state->written[1] >> pointer & 1;
        /* The high half may be left alone while it does not change. */
        bool is_unrenewed = !low || (!high && (state->at_start[pointer] ^ set) >> 16);
        if (state->stale >> pointer & 1 || (is_unrenewed && now != state->at_start[pointer]))
            sight(checker, state, pointer);
    }
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    if (heard->kind == HEARD_WRITE)
        hear_write(data, checker->actual, &heard->write);
    else if (heard->kind == HEARD_FRAME_START)
        start_frame(data, checker->actual);
    else
        end_frame(checker, data);
}

/* The highest stretch of zeros, or the top of chip RAM. */
static uint32_t blank_memory(const Amiga *amiga)
{
    static const uint8_t ZEROS[BLANK_BYTES];
    for (uint32_t start = amiga->config.chip_size - BLANK_BYTES; start; start -= BLANK_BYTES)
        if (memcmp(amiga->memory + start, ZEROS, BLANK_BYTES) == 0)
            return start;
    return amiga->config.chip_size - BLANK_BYTES;
}

static void renew(Runner *runner, const Heard *heard, void *context)
{
    const Suspect *suspect = context;
    Amiga *amiga = &runner->board->amiga;
    if (heard->kind != HEARD_FRAME_START)
        return;
    uint32_t blank = suspect->never_set ? blank_memory(amiga) : 0;
    FOR_EACH_IN(pointer, suspect->pointers)
        if (suspect->never_set != was_ever_set(&runner->trail, pointer))
            *pointer_in(amiga, pointer) =
                suspect->never_set ? blank : trail_pointer(&runner->trail, register_of(pointer));
}

/* What the system may as well have left them pointing at: something that reads as a sprite in mid-screen. */
static void point_at_debris(Runner *runner, const Heard *heard, void *context)
{
    enum { TOP = 0x30, BOTTOM = 0xF0, MIDDLE = 0x80 };
    uint8_t debris[CONTROL_BYTES * (1 + BOTTOM - TOP)] = {TOP, MIDDLE, BOTTOM};
    memset(debris + CONTROL_BYTES, UINT8_MAX, sizeof debris - CONTROL_BYTES);
    const Suspect *suspect = context;
    Amiga *amiga = &runner->board->amiga;
    if (heard->kind != HEARD_FRAME_START)
        return;
    uint32_t address = blank_memory(amiga);
    amiga_poke(amiga, address, debris, sizeof debris);
    FOR_EACH_IN(pointer, suspect->pointers)
        if (!was_ever_set(&runner->trail, pointer))
            *pointer_in(amiga, pointer) = address;
}

/* "BPL1PT", "SPR1PT-SPR7PT", "SPR0PT, SPR2PT" */
static const char *pointer_names(AmigaChecker *checker, unsigned pointers)
{
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH_IN(pointer, pointers) {
        bool follows = pointers << 1 >> pointer & 1, is_followed = pointers >> pointer >> 1 & 1;
        if (!follows || !is_followed)
            g_string_append_printf(names, "%s%.6s",
                                   follows      ? "-"
                                   : names->len ? ", "
                                                : "",
                                   custom_register_name(register_of(pointer)));
    }
    return report_format(checker->report, "%s", names->str);
}

static PictureDamage damage_of(AmigaChecker *checker, Suspect *suspect)
{
    bool is_plane = suspect->pointers & PLANE_POINTERS;
    unsigned frames = is_plane ? CLAMP(suspect->tally.frames, NEAR_FRAMES, SWEEP_FRAMES) : NEAR_FRAMES;
    PictureDamage damage = replay_pictures(checker, &(PictureTrial){suspect->example.frame, frames, 0, renew, suspect});
    if (!damage.frame && suspect->shown_frame)
        damage = replay_pictures(checker, &(PictureTrial){suspect->shown_frame, 1, 0, renew, suspect});
    /* The screen may still have been dark. */
    if (!damage.frame && suspect->tally.last_frame > suspect->example.frame + frames)
        damage = replay_pictures(checker, &(PictureTrial){suspect->tally.last_frame, 1, 0, renew, suspect});
    return damage;
}

static void convict(AmigaChecker *checker, Suspect *suspect)
{
    bool is_plane = suspect->pointers & PLANE_POINTERS, several = suspect->pointers & (suspect->pointers - 1);
    const char *names = pointer_names(checker, suspect->pointers);
    PictureDamage damage = damage_of(checker, suspect), risk = {0};
    unsigned span = suspect->tally.last_frame - suspect->tally.first.frame + 1;
    if (checker->lost_frames && !suspect->never_set && !suspect->writer.by_copper &&
        10 * suspect->tally.frames < 9 * span) {
        if (damage.frame)
            report_note(checker->report, checker->lost_frames, writer_place(checker, suspect->writer),
                        "in a lost frame this does not renew %s: %s", names, picture_damage_text(checker, damage));
        return;
    }
    if (!damage.frame && suspect->never_set && !is_plane)
        risk = replay_pictures(checker, &(PictureTrial){suspect->tally.last_frame, 1, 0, point_at_debris, suspect});
    Place place = writer_place(checker, suspect->never_set ? suspect->enabler : suspect->writer);
    Finding *finding = add_finding(
        checker, STALE_POINTER_RULE.name, error_if(damage.frame), place, suspect->example, suspect->tally.frames,
        suspect->never_set ? "%s DMA is on, but %s %s never set"
                           : "%s DMA moves %s on, and %s not set again before the next frame uses %s",
        is_plane ? "bitplane" : "sprite", names,
        suspect->never_set ? several ? "are" : "is"
        : several          ? "they are"
                           : "it is",
        several ? "them" : "it");
    if (damage.frame)
        report_note(checker->report, finding, place, "so it shows other memory: %s",
                    picture_damage_text(checker, damage));
    else if (risk.frame)
        report_note(checker->report, finding, place,
                    "so they show whatever memory they were left at: nothing in this run, but with other data there %s",
                    picture_damage_text(checker, risk));
    else
        report_note(checker->report, finding, place,
                    "so it runs through other memory, though none of that showed in this run");
    if (!damage.frame && finding->evidence)
        finding->evidence->bent_is_worse = true;
    if (!suspect->never_set && suspect->writer.by_copper)
        report_note(checker->report, finding, place,
                    "fix: move this to the top of the copper list, before its first WAIT");
    else
        report_note(checker->report, finding, place, "fix: set %s at the top of the copper list%s", names,
                    is_plane || !suspect->never_set ? "" : ", to two zero words if unused, or leave sprite DMA off");
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(Suspect, suspect, ((State *)data)->suspects)
        if (suspect->pointers && !checker->havoc)
            convict(checker, suspect);
}

const AmigaRule STALE_POINTER_RULE = {"stale-pointer", sizeof(State),
                                      HEARS(WRITE) | HEARS(FRAME_START) | HEARS(FRAME_END), hear, judge};
