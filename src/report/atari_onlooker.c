#include "check/atari/code.h"
#include "check/atari/timer.h"
#include "report/atari_camera.h"
#include "report/onlooker.h"

#include <string.h>

enum {
    QUICK_FRAMES = 12,
    THOROUGH_FRAMES = 128,

    MOMENTS = 512,
    LEAST_MOMENT_GAP = 8,
    START_UP_FRAMES = 8
};

typedef struct {
    int cycles;
    uint16_t pc;
    const char *deadline; /* NULL if the site has met none */
} SiteSlack;

typedef struct {
    Dossier *dossier;
    Camera *camera;
    Shortlist shortlist;
    unsigned frames; /* to sample; and as many again may be novel */
    unsigned next_moment, next_sample;
    uint8_t *ran; /* as of the last field */
    SiteSlack *slacks;
    Event timer_set; /* its beam counts from this field's start */
    bool timing;
} State;

static void note_slack(State *state, const Event *event, int cycles, const char *deadline)
{
    SiteSlack *slack = &state->slacks[event->site];
    if (!slack->deadline || cycles < slack->cycles)
        *slack = (SiteSlack){cycles, event->pc, deadline};
}

static void note_deadlines(const Checker *checker, State *state)
{
    const Player *player = checker->actual;
    int held_cycles = 0, tightest = -1;
    FOR_EACH_EVENT(event, player) {
        if (event->kind == EVENT_WSYNC) {
            held_cycles += event->amount;
            note_slack(state, event, event->amount, "WSYNC");
        } else if (event->kind == EVENT_TIMER_SET) {
            state->timer_set = *event;
            state->timing = true;
        } else if (event->kind == EVENT_TIMER_READ && state->timing &&
                   site_is_wait(checker->target, event->site, event->pc)) {
            state->timing = false;
            int used = event->beam - state->timer_set.beam,
                late = timer_lateness(checker->target, &state->timer_set, event);
            note_slack(state, event, -late, "timer");
            tightest = MAX(tightest, per_mille(used, used - late));
        }
    }
    int cycles = MAX(player->lines, 1) * LINE_CYCLES;
    state->timer_set.beam -= state->timing ? cycles : 0;
    state->timing &= state->timer_set.beam > -2 * cycles;
    if (state->dossier->sought)
        return;
    series_note(&state->dossier->lines, player->frame, player->lines);
    if (tightest >= 0)
        series_note(&state->dossier->budget, player->frame, tightest);
    series_note(&state->dossier->pace, player->frame, per_mille(cycles - held_cycles, cycles));
}

static void end_field(Checker *checker, void *data)
{
    State *state = data;
    const Player *player = checker->actual;
    unsigned frame = player->frame;
    if (frame >= state->next_moment) {
        atari_camera_remember(state->camera, checker->field_start);
        state->next_moment = frame + MAX(checker->frames / MOMENTS, LEAST_MOMENT_GAP);
    }
    size_t rom_size = checker->target->cart.size;
    if (state->shortlist.novel->len < state->frames && memcmp(state->ran, player->watch.ran, rom_size) != 0) {
        memcpy(state->ran, player->watch.ran, rom_size);
        g_array_append_val(state->shortlist.novel, frame);
    }
    if (!checker->steady && (player->synced || frame <= START_UP_FRAMES)) {
        state->timing = false;
        return;
    }
    note_deadlines(checker, state);
    if (frame >= state->next_sample) {
        g_array_append_val(state->shortlist.sampled, frame);
        /* An odd step takes in both halves of a game that does half its work in each frame. */
        state->next_sample = frame + (checker->frames / state->frames | 1);
    }
}

static void judge(Checker *checker, void *data)
{
    State *state = data;
    Dossier *dossier = state->dossier;
    for (Site site = 0; site < checker->sites; site++) {
        const SiteSlack *least = &state->slacks[site];
        if (least->deadline)
            g_array_append_vals(dossier->slacks,
                                &(Slack){least->deadline, true, least->cycles,
                                         site_place(checker->target, dossier->strings, site, least->pc)},
                                1);
    }
    state->shortlist.typical = checker->frames;
    if (!state->shortlist.sampled->len)
        g_array_append_val(state->shortlist.sampled, checker->frames);
    dossier_take_frames(dossier, state->camera, checker->report, &state->shortlist);
}

Report *atari_look_on(Dossier *dossier, const CheckOptions *options)
{
    static const Rule RULE = {"onlooker", .end_field = end_field, .judge = judge};
    const Target *target = dossier->target;
    g_autoptr(Camera) camera = atari_camera_new(target, options->input, dossier->strings);
    g_autoptr(GArray) sampled = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GArray) novel = g_array_new(false, false, sizeof(unsigned));
    g_autofree uint8_t *ran = g_malloc0(target->cart.size);
    g_autofree SiteSlack *slacks = g_new0(SiteSlack, site_count(&target->cart));
    State state = {dossier,
                   camera,
                   {sampled, novel, .reach = UINT_MAX},
                   dossier->thorough ? THOROUGH_FRAMES : QUICK_FRAMES,
                   .ran = ran,
                   .slacks = slacks};
    CheckOptions watched = *options;
    watched.onlooker = &(Onlooker){.atari = &RULE, .state = &state};
    return check_target(target, &watched);
}
