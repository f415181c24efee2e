#include "fix/survey.h"

#include "atari/cost.h"
#include "check/atari/player.h"

#include <string.h>

enum {
    KERNEL_GAP_CYCLES = 2 * LINE_CYCLES, /* code that leaves the TIA alone for longer is not racing the beam */
};

typedef struct {
    const Target *target;
    Survey *survey;
    GHashTable *known; /* site and page -> index of the Crossing, from 1 */
    bool steady, blanked;
    /* In the picture since the last write to the TIA. */
    Visit *recent[KERNEL_GAP_CYCLES];
    unsigned recent_count;
    int write_beam;
} Surveyor;

static void note_crossing(Surveyor *surveyor, const Event *event)
{
    GArray *crossings = surveyor->survey->crossings;
    uint32_t site = event->site - surveyor->target->lead;
    uint16_t base = (uint16_t)(event->address - event->amount);
    Crossing now = {site, MIN(base, event->address), MAX(base, event->address), event->address};
    void *key = GUINT_TO_POINTER(site << 8 | now.last >> 8);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(surveyor->known, key));
    if (!number) {
        g_array_append_val(crossings, now);
        g_hash_table_insert(surveyor->known, key, GUINT_TO_POINTER(crossings->len));
        ((uint8_t *)surveyor->survey->seen.crossed)[site] = true;
        return;
    }
    Crossing *crossing = &g_array_index(crossings, Crossing, number - 1);
    crossing->first = MIN(crossing->first, now.first);
    crossing->last = MAX(crossing->last, now.last);
}

bool subtracts_from_label(const SourceLine *line)
{
    return line && memchr(line->text, '-', strcspn(line->text, ";"));
}

static void note_step(Surveyor *surveyor, const Event *step, const Event *next)
{
    const Target *target = surveyor->target;
    Visit *visit = &surveyor->survey->visits[step->site - target->lead];
    const uint8_t *code = target->cart.rom + step->site;
    Mode mode = OPCODES[*code].mode;
    if ((mode == MODE_ABX || mode == MODE_ABY) && step->site + 2 < target->cart.size) {
        uint16_t base = (uint16_t)(code[1] | code[2] << 8);
        uint16_t address = (uint16_t)(base + (mode == MODE_ABX ? step->address >> 8 : step->address & 0xFF));

        if (!visit->ran)
            visit->lowest =
                subtracts_from_label(program_line_at(target->program, step->site - target->lead)) ? address : base;
        visit->lowest = MIN(visit->lowest, address);
        visit->highest = MAX(visit->highest, address);
    }
    visit->ran = true;
    if (!surveyor->steady || !next)
        return;
    int row = event_line(step) - first_visible_line(target->tv), cycle = event_cycle(next);
    if (!surveyor->blanked && row >= 0 && row < visible_lines(target->tv) && surveyor->recent_count < KERNEL_GAP_CYCLES)
        surveyor->recent[surveyor->recent_count++] = visit;
    visit->end_cycle = (int16_t)(visit->end_cycle == NOT_SEEN || visit->end_cycle == cycle ? cycle : VARIES);
}

/* For the end of an instruction that wrote to the TIA. */
static void note_write(Surveyor *surveyor, const Event *step, const Event *next)
{
    for (unsigned i = 0; step->beam - surveyor->write_beam <= KERNEL_GAP_CYCLES && i < surveyor->recent_count; i++)
        surveyor->recent[i]->in_picture = true;
    surveyor->recent_count = 0;
    surveyor->write_beam = next->beam;
}

static void read_events(Surveyor *surveyor, const Player *player)
{
    const Event *step = NULL;
    bool wrote = false;
    surveyor->recent_count = 0;
    surveyor->write_beam = 0;
    FOR_EACH_EVENT(event, player) {
        if (event->kind == EVENT_CROSSING && site_in_image(surveyor->target, event->site))
            note_crossing(surveyor, event);
        else if (event->kind == EVENT_TIA_WRITE && event->address == VBLANK)
            surveyor->blanked = event->value & VBLANK_ON;
        wrote |= event->kind == EVENT_TIA_WRITE || event->kind == EVENT_WSYNC;
        if (event->kind != EVENT_STEP || !surveyor->survey->visits)
            continue;
        if (step)
            note_step(surveyor, step, event);
        if (step && wrote)
            note_write(surveyor, step, event);
        wrote = false;
        step = site_in_image(surveyor->target, event->site) ? event : NULL;
    }
    if (step)
        note_step(surveyor, step, NULL);
}

bool reads_code_as_noise(const Program *program, const SourceLine *line)
{
    size_t size;
    const uint8_t *image = program_image(program, &size);
    if (!line || line->kind != LINE_INSTRUCTION || line->size != 3 || subtracts_from_label(line))
        return false;
    Instruction read = instruction_decode(image + line->offset, line->address);
    const SourceLine *base = program_line_at(program, line->offset + read.operand - line->address);
    if (!pays_for_index(read.operation, read.mode) || !base || (uint16_t)(read.operand - base->address) >= base->size)
        return false;
    /* Padding that is read by its number, and not by a label, has merely come to lie there. */
    return base->kind == LINE_INSTRUCTION ||
           (base->kind == LINE_FILL && memchr(line->text, '$', strcspn(line->text, ";")));
}

Survey *survey_code(const Target *target, const GArray *plays, bool tracing)
{
    size_t sites = site_count(&target->cart);
    Survey *survey = g_new(Survey, 1);
    uint8_t *flags = g_new0(uint8_t, 3 * sites);
    *survey = (Survey){g_array_new(false, false, sizeof(Crossing)),
                       {flags + target->lead, flags + sites},
                       flags + 2 * sites + target->lead,
                       tracing ? g_new(Visit, sites) : NULL,
                       flags};
    for (size_t i = 0; tracing && i < sites; i++)
        survey->visits[i] = (Visit){.end_cycle = NOT_SEEN};

    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    Surveyor surveyor = {.target = target, .survey = survey, .known = known};
    for (unsigned i = 0; i < plays->len; i++) {
        const CheckOptions *play = &g_array_index(plays, CheckOptions, i);
        g_autofree Player *player = player_new(&target->cart, target->tv, play->input);
        player->watch.stayed_in_page = flags;
        player->watch.ran = flags + 2 * sites;
        player->watch.tracing = tracing;
        for (unsigned fields = 0; player->console.frame < play->frames; fields++) {
            surveyor.steady = fields >= START_UP_FIELDS;
            player_run_field(player, false, play->frames);
            read_events(&surveyor, player);
        }
    }
    return survey;
}

void survey_borrow_visits(Survey *survey, const Target *target, const Survey *traced, const Target *original)
{
    survey->visits = g_new0(Visit, site_count(&target->cart));
    for (uint32_t offset = 0; offset < target->cart.size - target->lead; offset++)
        survey->visits[offset].ran = survey->ran[offset];
    g_autoptr(GArray) steps = flow_read(target->program);
    g_autoptr(GArray) olds = flow_read(original->program);
    for (unsigned i = 0; i < MIN(steps->len, olds->len); i++) {
        const Step *step = &g_array_index(steps, Step, i), *old = &g_array_index(olds, Step, i);
        const Visit *known = &traced->visits[old->line->offset];
        if (!known->highest)
            continue;
        int moved = step->instruction.operand - old->instruction.operand;
        survey->visits[step->line->offset].lowest = (uint16_t)(known->lowest + moved);
        survey->visits[step->line->offset].highest = (uint16_t)(known->highest + moved);
    }
}

void survey_free(Survey *survey)
{
    g_array_unref(survey->crossings);
    g_free(survey->flags);
    g_free(survey->visits);
    g_free(survey);
}
