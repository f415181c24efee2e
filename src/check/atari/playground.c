/* The 2600 for exploration: which of a field's events are deadlines, and which are leads. */
#include "check/atari/playground.h"

#include "check/atari/player.h"
#include "check/atari/timer.h"

#include <string.h>

enum { PLAY_FRAMES = 24000, SNAPSHOTS = 192, LOST_LINES = 700, LATE_LINES = 4 };

/* The kinds of key, after those of EventKind. */
enum { KEY_CODE = EVENT_JAM + 1, KEY_LINE_SLACK, KEY_TIMER_SLACK, KEY_LENGTH, KEY_CONTROLS, KEY_PADDLES };
enum { SITE_BITS = 20, DETAIL_BITS = 32 };

static uint64_t key_of(unsigned kind, Site site, uint32_t detail)
{
    return ((uint64_t)(kind + 1) << SITE_BITS | site) << DETAIL_BITS | detail;
}

static unsigned kind_of(uint64_t key)
{
    return (unsigned)(key >> (SITE_BITS + DETAIL_BITS)) - 1;
}

static Site site_in(uint64_t key)
{
    return key >> DETAIL_BITS & ((1U << SITE_BITS) - 1);
}

typedef struct {
    Playground playground;
    const Target *target;
} AtariPlayground;

typedef struct {
    const Target *target;
    Player *player;
} Seat;

/* What the events so far leave open. */
typedef struct {
    Event wsync, timer_set, vsync;
    bool counting, timing;
} Pending;

static void *seat_new(Playground *playground)
{
    const Target *target = ((AtariPlayground *)playground)->target;
    Seat *seat = g_new(Seat, 1);
    *seat = (Seat){target, player_new(&target->cart, target->tv, NULL)};
    return seat;
}

static void seat_free(void *data)
{
    Seat *seat = data;
    g_free(seat->player);
    g_free(seat);
}

static GBytes *save(void *data)
{
    Moment *moment = player_save(((Seat *)data)->player);
    return g_bytes_new_with_free_func(moment, g_rc_box_get_size(moment), g_rc_box_release, moment);
}

static void restore(void *data, GBytes *snapshot)
{
    player_restore(((Seat *)data)->player, g_bytes_get_data(snapshot, NULL));
}

static void mark_wsync(Pending *pending, const Event *wsync, Marks *marks)
{
    int cycles = wsync->beam - pending->wsync.beam - pending->wsync.amount, lines = (cycles - 1) / LINE_CYCLES;
    if (pending->counting && lines == 0)
        marks_add(marks, MARK_DEADLINE, key_of(KEY_LINE_SLACK, wsync->site, wsync->pc), cycles - LINE_CYCLES);
    if (pending->counting && lines > 0)
        marks_add(marks, lines < LATE_LINES ? MARK_LEAD : MARK_DEADLINE,
                  key_of(EVENT_WSYNC, wsync->site, pending->wsync.site), lines);
    pending->wsync = *wsync;
    pending->counting = true;
}

static void mark_timer_read(const Seat *seat, Pending *pending, const Event *read, Marks *marks)
{
    pending->counting = false;
    if (!pending->timing || !site_is_wait(seat->target, read->site, read->pc))
        return;
    pending->timing = false;
    int late_cycles = timer_lateness(seat->target, &pending->timer_set, read);
    marks_add(marks, MARK_DEADLINE, key_of(KEY_TIMER_SLACK, read->site, read->pc), late_cycles);
    if (late_cycles > 0)
        marks_add(marks, MARK_LEAD, key_of(EVENT_TIMER_READ, read->site, 0), late_cycles / LINE_CYCLES);
}

static void mark_event(const Seat *seat, Pending *pending, const Event *event, Marks *marks)
{
    uint64_t key = key_of(event->kind, event->site, 0);
    switch (event->kind) {
    case EVENT_TIA_WRITE: break;
    case EVENT_WSYNC: mark_wsync(pending, event, marks); break;
    case EVENT_TIMER_READ: mark_timer_read(seat, pending, event, marks); break;
    case EVENT_TIMER_SET:
        pending->timer_set = *event;
        pending->timing = true;
        break;
    case EVENT_VSYNC:
        if (!event->value && pending->vsync.value)
            marks_add(marks, MARK_LEAD, key, MAX(3 * LINE_CYCLES - (event->beam - pending->vsync.beam), 0) / 16);
        pending->vsync = *event;
        break;
    case EVENT_HMOVE: marks_add(marks, MARK_WEAK_LEAD, key, event->amount); break;
    case EVENT_TIA_READ:
        if ((event->address & TIA_READ_MASK) >= INPT0 && (event->address & TIA_READ_MASK) <= INPT3 &&
            seat->player->console.inputs.charging_since)
            marks_add(marks, MARK_CODE, key_of(KEY_PADDLES, 0, 0), 0);
        marks_add(marks, MARK_WEAK_LEAD, key, 0);
        break;
    case EVENT_CROSSING: marks_add(marks, MARK_WEAK_LEAD, key, 0); break;
    default: marks_add(marks, MARK_LEAD, key, 0); break;
    }
}

static bool play(void *data, const InputScript *input, unsigned last_frame, Marks *marks)
{
    Seat *seat = data;
    Player *player = seat->player;
    player->input = input;
    memset(player->watch.ran, 0, site_count(player->cart));
    player->watch.read_controls = false;
    Pending pending = {0};
    for (unsigned settled_at = 5; player->console.frame < last_frame;) {
        player_run_field(player, false, last_frame);
        if (input_script_at(input, player->console.frame).buttons >> BUTTON_RESET & 1)
            settled_at = player->console.frame + 4;
        if (player->frame < settled_at) {
            pending = (Pending){0};
            continue;
        }
        FOR_EACH_EVENT(event, player)
            mark_event(seat, &pending, event, marks);
        pending.wsync.beam -= player->lines * LINE_CYCLES;
        if (player->synced || player->lines > LOST_LINES)
            marks_add(marks, MARK_LEAD, key_of(KEY_LENGTH, 0, player->synced ? (uint32_t)player->lines : 0), 0);
    }
    for (Site site = 0; site < player->cart->size; site++)
        if (player->watch.ran[site])
            marks_record(marks, (Mark){key_of(KEY_CODE, site, 0), 0, MARK_CODE});
    if (player->watch.read_controls)
        marks_record(marks, (Mark){key_of(KEY_CONTROLS, 0, 0), 0, MARK_CODE});
    return !player->console.jammed;
}

static void summarise(Playground *playground, const Marks *marks, Report *report)
{
    const Target *target = ((AtariPlayground *)playground)->target;
    Explored *explored = &report->explored;
    for (Site site = 0; site < target->cart.size; site++)
        explored->instructions += site_is_instruction(target, site);
    explored->slacks[0].deadline = "timer";
    explored->slacks[1].deadline = "line";
    FOR_EACH_MARK(mark, marks) {
        unsigned kind = kind_of(mark->key);
        Site site = site_in(mark->key);
        if (kind == KEY_CODE)
            explored->instructions_run += !explored->instructions || site_is_instruction(target, site);
        else if (kind == KEY_TIMER_SLACK || kind == KEY_LINE_SLACK)
            slack_note(&explored->slacks[kind == KEY_LINE_SLACK], -mark->value,
                       site_place(target, report, site, (uint16_t)mark->key));
    }
}

static void release(Playground *playground)
{
    g_free(playground);
}

Playground *atari_playground_new(const Target *target)
{
    /* The TV type switch is left alone: many games use it to change between 50 and 60 Hz. */
    static const char *const STARTERS[] = {"reset", "select", NULL}, *const SWITCHES[] = {"hard", "hard2", NULL};
    AtariPlayground *atari = g_new(AtariPlayground, 1);
    *atari =
        (AtariPlayground){{PLAY_FRAMES, SNAPSHOTS, STARTERS, SWITCHES, key_of(KEY_CONTROLS, 0, 0),
                           key_of(KEY_PADDLES, 0, 0), seat_new, seat_free, save, restore, play, summarise, release},
                          target};
    return &atari->playground;
}
