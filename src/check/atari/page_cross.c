/* page-cross: an indexed read or a branch pays a cycle that changes the picture or the frame. The `value` of an
 * example's event says that it is in logic, not in a kernel. */
#include "atari/cost.h"
#include "base/shell.h"
#include "check/atari/code.h"
#include "check/atari/count_comment.h"
#include "check/atari/idioms.h"
#include "check/atari/replay.h"

enum { MAX_PENDING = 16, KERNEL_STRETCH_CYCLES = 4 * LINE_CYCLES };
/* What follows a crossing before the next WSYNC decides which frames are worth a replay. */
enum { WEIGHT_WRITE = 1, WEIGHT_STROBE = 2, WEIGHT_TEAR = 4, WEIGHT_LATE_WSYNC = 8 };
/* Suspect.marks */
enum { KEEPS_STEP = 1, BREAKS_STEP = 2, AMID_FAULTS = 4 };

typedef struct {
    Suspect *suspect;
    Event event;
    int last_beam;
} Pending;

typedef struct {
    Suspects suspects;
    /* Since the last WSYNC. */
    Pending pending[MAX_PENDING];
    unsigned pending_count;
    int crossings, weight;
    uint32_t kind;
    int start_beam;
    int drawing_writes;
    int cycles; /* up to the last event */
} State;

static void note_crossing(State *state, const Event *event)
{
    state->crossings++;
    for (Pending *pending = state->pending; pending < state->pending + state->pending_count; pending++)
        if (pending->event.site == event->site) {
            bool whole_lines = (event->beam - pending->last_beam) % LINE_CYCLES == 0;
            pending->suspect->marks |= whole_lines ? KEEPS_STEP : BREAKS_STEP;
            pending->suspect->count++;
            pending->last_beam = event->beam;
            return;
        }
    Suspect *suspect = state->pending_count < MAX_PENDING ? suspects_get(&state->suspects, event->site, 0) : NULL;
    if (suspect)
        state->pending[state->pending_count++] = (Pending){suspect, *event, event->beam};
}

static void end_stretch(Checker *checker, void *data)
{
    State *state = data;
    /* A kernel can do without WSYNC for long, but not without drawing. */
    bool is_logic = state->cycles > KERNEL_STRETCH_CYCLES * MAX(state->drawing_writes, 1);
    for (const Pending *pending = state->pending; pending < state->pending + state->pending_count; pending++) {
        Example example = example_now(checker, &pending->event, state->weight);
        example.event.value = is_logic;
        suspect_sighted(pending->suspect, &example, state->kind);
    }
    state->pending_count = state->kind = 0;
    state->crossings = state->weight = state->drawing_writes = 0;
}

static void end_field(Checker *checker, void *data)
{
    end_stretch(checker, data);
    ((State *)data)->start_beam -= checker->actual->lines * LINE_CYCLES;
}

static bool is_strobe(unsigned address)
{
    return (address >= RESP0 && address <= RESBL) || address == HMOVE;
}

static bool changes_view(const Event *write)
{
    bool picture = write->address < AUDC0 || (write->address >= GRP0 && write->address <= ENABL);
    bool changed = write->amount || write->address == GRP0 || write->address == GRP1;
    return picture && changed && event_cycle(write) * CLOCKS_PER_CYCLE >= HBLANK_CLOCKS - CLOCKS_PER_CYCLE;
}

/* How likely it is that this shows, if `crossings` cycles came before it. */
static int weight_of(const Event *event, int crossings)
{
    switch (event->kind) {
    case EVENT_TIA_WRITE: return is_strobe(event->address) ? WEIGHT_STROBE : changes_view(event) ? WEIGHT_WRITE : 0;
    case EVENT_MOTION:
    case EVENT_TEAR: return WEIGHT_TEAR;
    case EVENT_WSYNC: return event->amount >= LINE_CYCLES - crossings ? WEIGHT_LATE_WSYNC : 0;
    default: return 0;
    }
}

/* Two instructions, as in `sbc #15` and `bcs`. One that places an object at start-up matters for ever after. */
static bool is_delay_loop(const Checker *checker, const Event *crossing)
{
    return crossing->amount < 0 && crossing->amount >= -4 && event_instruction(checker, crossing).mode == MODE_REL;
}

static void observe(Checker *checker, void *data, const Event *event)
{
    State *state = data;
    int stretch_cycles = event->beam - state->start_beam;
    if (event->kind == EVENT_WSYNC)
        state->start_beam = event->beam + event->amount;
    else if (event->kind == EVENT_CROSSING && (checker->steady || is_delay_loop(checker, event)))
        note_crossing(state, event);
    if (!state->pending_count)
        return;
    /* Code that runs for many lines without a WSYNC does not count on where it ends, if the frame comes out right. */
    bool uncounted = event->kind == EVENT_WSYNC && stretch_cycles > KERNEL_STRETCH_CYCLES &&
                     !lines_off_standard(checker->actual->lines);
    int weight = uncounted ? 0 : weight_of(event, state->crossings);
    state->weight |= weight;
    state->cycles = stretch_cycles;
    state->drawing_writes += event->kind == EVENT_TIA_WRITE && weight;
    if (weight)
        state->kind = state->kind * 31 + event->site * LINE_CYCLES + (uint32_t)event_cycle(event) + event->value;
    /* A wait for the timer takes up the extra cycles, as WSYNC does. */
    if (event->kind == EVENT_WSYNC || event->kind == EVENT_TIMER_READ)
        end_stretch(checker, state);
}

/* Where the byte that a read reached lies in the ROM, if it is in the reader's own bank. */
static Site target_site(const Checker *checker, const Event *crossing)
{
    Site site = crossing->site + (crossing->address & 0xFFFU) - (crossing->pc & 0xFFFU);
    return checker->target->cart.size < CART_WINDOW ? site % checker->target->cart.size : site;
}

static bool mends(const Checker *checker, const Damage *damage)
{
    int gained = lines_gained(checker, damage);
    return gained > 0 || (gained == 0 && damage->bent.tears < damage->actual.tears);
}

static bool is_deliberate(const Checker *checker, const Suspect *suspect, const Event *crossing, const Damage *damage)
{
    Mode mode = event_instruction(checker, crossing).mode;
    /* No way of placing an object has a loop of six cycles, whatever else the shorter one would disturb. */
    if (is_delay_loop(checker, crossing) && lines_gained(checker, damage) >= 0)
        return false;
    if (bending_breaks(checker, damage))
        return true;
    return mode != MODE_REL && !mends(checker, damage) && !checker->stayed_in_page[suspect->site] &&
           reads_from_afar(checker->target, target_site(checker, crossing), crossing->address, crossing->amount);
}

/* The write or WSYNC that the crossing most plainly delays in the example's field, and by how many cycles. */
static Event find_effect(Checker *checker, const Example *example, int *delay_cycles)
{
    const Player *player = replay_field(checker, example, false);
    Event effect = example->event;
    int crossings = 0, best = 0;
    FOR_EACH_EVENT(event, player) {
        crossings += event->kind == EVENT_CROSSING && event->site == example->event.site;
        int weight = crossings ? weight_of(event, crossings) : 0;
        if (weight > best) {
            best = weight;
            effect = *event;
            *delay_cycles = crossings;
        }
        if (event->kind == EVENT_WSYNC || event->kind == EVENT_TIMER_READ)
            crossings = 0;
    }
    return effect;
}

static void note_effect(Checker *checker, Finding *finding, const Example *example, const Damage *damage)
{
    int delay_cycles = 0;
    Event effect = find_effect(checker, example, &delay_cycles);
    Place place = event_place(checker, &effect);
    const char *harm = damage_text(checker, damage);
    if (effect.kind == EVENT_CROSSING)
        report_note(checker->report, finding, place, "so %s", harm);
    else if (effect.kind == EVENT_WSYNC)
        report_note(checker->report, finding, place, "so this WSYNC misses its line: %s", harm);
    else
        report_note(checker->report, finding, place, "so %s is written %d pixels late: %s",
                    tia_write_name(effect.address), delay_cycles * CLOCKS_PER_CYCLE, harm);
}

static const char *or_run_fix(const Checker *checker)
{
    const Program *program = checker->target->program;
    g_autofree char *path = shell_argument(program_path(program));
    return program_is_source(program) && !program_is_generated(program)
               ? report_format(checker->report, ", or run `rastertime fix %s`", path)
               : "";
}

static void note_table(Checker *checker, Finding *finding, const Event *crossing)
{
    uint16_t base = (uint16_t)(crossing->address - crossing->amount);
    const Symbol *table =
        crossing->address & CART_SELECT ? site_label(checker->target, target_site(checker, crossing)) : NULL;
    if (!table) {
        report_note(checker->report, finding, finding->place,
                    "it reads $%04X + %d; fix: keep the table within one page", base, crossing->amount);
        return;
    }
    Place place = symbol_place(table, finding->place);
    unsigned last = table->address + table->size - 1;
    if (in_other_page(table->address, last) && table->size <= 256) {
        report_note(checker->report, finding, place, "%s spans $%04X-$%04X", table->name, table->address, last);
        report_note(checker->report, finding, place, "fix: put `align 256` before %s (%d bytes)%s", table->name,
                    -table->address & 0xFF, or_run_fix(checker));
    } else {
        report_note(checker->report, finding, place, "%s is at $%04X, and is read as $%04X + %d", table->name,
                    table->address, base, crossing->amount);
        report_note(checker->report, finding, place,
                    "fix: move %s so that the base address is in the same page as the data%s", table->name,
                    or_run_fix(checker));
    }
}

static void note_branch(Checker *checker, Finding *finding, const Event *crossing)
{
    Site target = target_site(checker, crossing);
    uint16_t first = MIN(crossing->pc, crossing->address), last = MAX(crossing->pc + 2, crossing->address);
    const Symbol *label = site_label(checker->target, target);
    Place place = place_at(checker, target, crossing->address);
    report_note(checker->report, finding, place, "it goes from $%04X to %s%s$%04X", crossing->pc,
                label ? label->name : "", label ? " at " : "", crossing->address);
    report_note(checker->report, finding, crossing->amount < 0 ? place : finding->place,
                "fix: move this code so that $%04X-$%04X lies in one page: %d bytes later, or %d earlier%s", first,
                last, -first & 0xFF, (last & 0xFF) + 1, or_run_fix(checker));
}

/* Reads that cross one boundary have one cause and one cure, and so do branches. */
static uint32_t cause_of(const Checker *checker, const Event *crossing)
{
    Site target = target_site(checker, crossing);
    return event_instruction(checker, crossing).mode == MODE_REL ? ~(MAX(target, crossing->site + 2) >> 8)
                                                                 : target >> 8;
}

static void note_cure(Checker *checker, Finding *finding, const Event *crossing)
{
    (event_instruction(checker, crossing).mode == MODE_REL ? note_branch : note_table)(checker, finding, crossing);
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage,
                    G_GNUC_UNUSED void *context)
{
    const Event *crossing = &example->event;
    /* Where the game's logic is out of time, any of its cycles could be blamed for the frame's length. But no
     * other rule speaks of a length that is always wrong. */
    bool spoils_all = damage->actual.lines == checker->usual_lines && lines_off_standard(damage->actual.lines) &&
                      !lines_off_standard(damage->bent.lines);
    bool in_logic = crossing->value && !is_delay_loop(checker, crossing) && !spoils_all;
    if (in_logic && (example->weight == WEIGHT_LATE_WSYNC || damage->actual.lines != damage->bent.lines ||
                     damage->actual.lines != checker->usual_lines))
        return false;
    /* As where a colour is set at no particular time. */
    bool slight = damage->first_line == damage->last_line && damage->bent.tears >= damage->actual.tears &&
                  damage->pixels <= SLIGHT_PIXELS && damage->actual.lines == damage->bent.lines;
    if (slight && (!damage->pixels || example != &suspect->examples[suspect->example_count - 1]))
        return false;
    if (suspect->marks & AMID_FAULTS) {
        if (!mends(checker, damage))
            return false;
    } else if (!slight && is_deliberate(checker, suspect, crossing, damage)) {
        suspect->marks |= damage->actual.tears || damage->actual.lines != checker->usual_lines ? AMID_FAULTS : 0;
        return true;
    }
    Mode mode = event_instruction(checker, crossing).mode;
    unsigned cycles = cycles_within_page(event_instruction(checker, crossing));
    Finding *finding = accuse(checker, &PAGE_CROSS_RULE, error_if(!slight), example, 0,
                              "this %s crosses a page and takes %u cycles, not %u",
                              mode == MODE_REL ? "branch" : "read", cycles + 1, cycles);
    note_effect(checker, finding, example, damage);
    note_cure(checker, finding, crossing);
    finding->sites = g_array_new(false, false, sizeof(uint32_t));
    FOR_EACH_KIN(kin, suspect) {
        g_array_append_vals(finding->sites, &(uint32_t){kin->site - checker->target->lead}, 1);
        finding->count += kin->count;
        if (!slight)
            repair(checker, kin->site, BEND_NO_CROSSING);
        const Event *other = &kin->examples->event;
        if (kin == suspect)
            continue;
        report_note(checker->report, finding, event_place(checker, other), "this crosses a page too");
        if (cause_of(checker, other) != cause_of(checker, crossing))
            note_cure(checker, finding, other);
    }
    return true;
}

/* In a loop without WSYNC, taking out one of several crossings can make the picture worse. */
static void try_remainder_together(Checker *checker, Suspects *suspects, const Trial *trial)
{
    Suspect *first = NULL;
    unsigned rings = 0;
    FOR_EACH_SUSPECT(suspect, suspects) {
        if (!(suspect->marks & AMID_FAULTS))
            continue;
        if (first)
            suspects_join(first, suspect);
        first = first ? first : suspect;
        rings++;
    }
    if (rings > 1)
        try_suspect(checker, first, trial);
}

/* The count of a path that begins at a branch's target is where some authors note the crossing. */
static bool target_admits_crossing(const Checker *checker, const Event *crossing)
{
    Site target = target_site(checker, crossing);
    const Symbol *label = site_label(checker->target, target);
    return event_instruction(checker, crossing).mode == MODE_REL && !is_delay_loop(checker, crossing) && label &&
           label->address == crossing->address && label->line && comment_admits_crossing(label->line);
}

static void judge(Checker *checker, void *data)
{
    Suspects *suspects = &((State *)data)->suspects;
    g_autoptr(GHashTable) by_cause = g_hash_table_new(NULL, NULL);
    FOR_EACH_SUSPECT(suspect, suspects) {
        const Event *crossing = &suspect->examples->event;
        if (!suspect->example_count)
            continue;
        Instruction instruction = event_instruction(checker, crossing);
        /* An index that runs off the end of the ROM is another rule's to report. */
        if (comment_counts_crossing(site_line(checker->target, suspect->site), instruction) ||
            target_admits_crossing(checker, crossing) || suspect->marks == KEEPS_STEP ||
            selects_tia(crossing->address)) {
            suspect_acquit(suspect);
            continue;
        }
        void *cause = GUINT_TO_POINTER(cause_of(checker, crossing));
        Suspect *first = g_hash_table_lookup(by_cause, cause);
        if (first)
            suspects_join(first, suspect);
        else
            g_hash_table_insert(by_cause, cause, suspect);
    }
    Trial trial = {.how = BEND_NO_CROSSING, .convict = convict};
    try_suspects(checker, suspects, &trial);
    try_remainder_together(checker, suspects, &trial);
}

const Rule PAGE_CROSS_RULE = {
    "page-cross",
    sizeof(State),
    KIND(CROSSING) | KIND(TIA_WRITE) | KIND(WSYNC) | KIND(TEAR) | KIND(MOTION) | KIND(TIMER_READ),
    observe,
    end_field,
    .judge = judge,
};
