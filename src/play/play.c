#include "play/play.h"

#include "base/file.h"
#include "media/screenshot.h"
#include "play/hands.h"
#include "play/notes.h"
#include "play/overlay.h"
#include "play/speaker.h"
#include "play/window.h"

enum {
    REWIND_FRAMES = 3, /* in each idle tick */
    HELP_ROWS = 12,
    /* In microseconds. */
    IDLE_TICK = G_USEC_PER_SEC / 60,
    SHORTEST_TICK = G_USEC_PER_SEC / 1000, /* a 2600 can end a frame as soon as it has begun */
    MAX_LAG = G_USEC_PER_SEC / 5,          /* time that is lost beyond this is not made up */
    MAX_UNDRAWN = G_USEC_PER_SEC / 10,     /* to make up time, frames go undrawn for no longer */
    NOTICE_TIME = 3 * G_USEC_PER_SEC,
    RECORDING_INTERVAL = 10 * G_USEC_PER_SEC, /* so that little is lost if the process is killed */
};

typedef struct {
    Session *session;
    const PlayOptions *options;
    Window *window;
    Hands hands;
    Speaker speaker;
    Canvas canvas;
    Overlay *overlay; /* NULL while it is off */
    bool paused, rewinding, helping, quitting;
    bool needs_drawing;
    unsigned finding; /* the index of the one that is shown */
    bool at_finding;  /* and play has gone to its frame */
    unsigned builds_told;
    char *notice; /* or NULL */
    gint64 tick_at, drawn_at, notice_ends_at, record_at;
} Player;

static void give_notice(Player *player, char *text)
{
    g_free(player->notice);
    player->notice = text;
    player->notice_ends_at = g_get_monotonic_time() + NOTICE_TIME;
    player->needs_drawing = true;
}

static void remark(Player *player, char *text)
{
    player->options->remark(text);
    give_notice(player, text);
}

static void set_paused(Player *player, bool paused)
{
    player->paused = paused;
    if (paused)
        hands_let_mouse_go(&player->hands);
}

/* In the current folder, under a name that no file has. */
static void take_screenshot(Player *player)
{
    const Take *take = player->session->take;
    g_autofree char *stem = g_path_get_basename(player->session->options.path);
    char *extension = strrchr(stem, '.');
    if (extension && extension > stem)
        *extension = '\0';
    g_autofree char *path = g_strdup_printf("%s-%u.png", stem, take->frame);
    for (unsigned copy = 2; g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK); copy++) {
        g_free(path);
        path = g_strdup_printf("%s-%u-%u.png", stem, take->frame, copy);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = screenshot_png(&take->picture, false, &error);
    bool saved = png && files_replace(&(Replacement){path, .bytes = png}, 1, &error);
    remark(player, saved ? g_strdup_printf("wrote %s", path) : g_strdup(error->message));
}

/* The first press goes to the finding that is shown, and each further one to the next. */
static void go_to_finding(Player *player)
{
    const GPtrArray *findings = player->session->findings;
    if (!findings->len) {
        give_notice(player, g_strdup("nothing has been found so far"));
        return;
    }
    player->finding = (player->finding + player->at_finding) % findings->len;
    player->at_finding = true;
    set_paused(player, true);
    session_go_to(player->session, ((const Finding *)findings->pdata[player->finding])->frame);
}

static bool step(Player *player, Sound *sound)
{
    Gesture gesture = hands_take_gesture(&player->hands);
    player->at_finding = false;
    return session_step(player->session, &gesture, sound);
}

static void go_back(Player *player, unsigned frames)
{
    unsigned frame = player->session->take->frame;
    player->at_finding = false;
    session_go_to(player->session, frame - MIN(frames, frame));
}

static void toggle_overlay(Player *player)
{
    hands_let_mouse_go(&player->hands);
    if (player->overlay)
        overlay_free(g_steal_pointer(&player->overlay));
    else
        player->overlay = overlay_new();
}

static void act(Player *player, Action action)
{
    switch (action) {
    case ACTION_PAUSE: set_paused(player, !player->paused); break;
    case ACTION_STEP:
        set_paused(player, true);
        if (player->session->take->frame < player->options->last_frame)
            step(player, NULL);
        break;
    case ACTION_STEP_BACK:
        set_paused(player, true);
        go_back(player, 1);
        break;
    case ACTION_RESTART: session_restart(player->session); break;
    case ACTION_BEAM_MAP: toggle_overlay(player); break;
    case ACTION_GO_TO_FINDING: go_to_finding(player); break;
    case ACTION_HELP: player->helping = !player->helping; break;
    case ACTION_FULL_SCREEN: window_toggle_full_screen(player->window); break;
    case ACTION_SCREENSHOT: take_screenshot(player); break;
    case ACTION_QUIT: player->quitting = true; break;
    default: break;
    }
}

static void take_events(Player *player)
{
    for (SDL_Event event; player->hands.sdl->PollEvent(&event);) {
        act(player, hands_take_event(&player->hands, &event));
        player->needs_drawing = true;
    }
    player->quitting |= signals_are_waiting(player->options->hold);
}

/* Returns how long it lasts. */
static gint64 tick(Player *player)
{
    bool rewinding = hands_rewind(&player->hands);
    player->needs_drawing |= rewinding || player->rewinding;
    player->rewinding = rewinding;
    if (rewinding)
        go_back(player, REWIND_FRAMES);
    Sound sound;
    if (rewinding || player->paused || !step(player, &sound)) {
        hands_rest(&player->hands);
        return IDLE_TICK;
    }
    player->needs_drawing = true;
    if (take_has_ended(player->session->take))
        hands_let_mouse_go(&player->hands);
    g_autoptr(GError) error = NULL;
    if (!speaker_play(&player->speaker, &sound, &error))
        player->options->remark(error->message);
    gint64 length = (gint64)(speaker_frame_seconds(&player->speaker, &sound) * G_USEC_PER_SEC + 0.5);
    return MAX(length, SHORTEST_TICK);
}

static const char *mode_of(const Player *player)
{
    if (take_has_ended(player->session->take))
        return "stopped";
    if (player->rewinding || player->paused)
        return player->rewinding ? "rewinding" : "paused";
    if (session_is_replaying(player->session))
        return "replaying";
    return player->hands.typing ? "typing" : player->options->record_path ? "recording" : NULL;
}

/* Returns whether the notes tell of a place on it. */
static bool paint_canvas(Player *player, Caption *notes)
{
    const Take *take = player->session->take;
    if (!player->overlay) {
        canvas_show_picture(&player->canvas, &take->picture, take->build->target->tv);
        return false;
    }
    Pointing at;
    bool points = player->hands.is_pointing &&
                  window_locate(player->window, &player->canvas, player->hands.pointer, &at.x, &at.y);
    overlay_show(player->overlay, player->session, points ? &at : NULL, &player->canvas, notes);
    return points;
}

static void draw(Player *player)
{
    const Session *session = player->session;
    unsigned columns = window_columns(player->window);
    g_auto(Caption) notes = caption_new(columns, player->helping ? HELP_ROWS : NOTE_ROWS);
    g_auto(Caption) status = caption_new(columns, 1);
    bool is_pointed_at = paint_canvas(player, &notes);
    if (player->helping) {
        caption_add(&notes, TEXT_PLAIN, "%s", hands_help(player->hands.amiga));
    } else if (!is_pointed_at || session->build_error) {
        if (player->notice && !session->build_error)
            caption_add(&notes, TEXT_GOOD, "%s\n", player->notice);
        notes_describe(&notes, session, player->finding);
    }
    notes_status(&status, session, mode_of(player));
    window_draw(player->window, &player->canvas, &notes, &status);
    player->needs_drawing = false;
    player->drawn_at = g_get_monotonic_time();
}

/* The latest finding is the one to show. */
static void hear_news(Player *player)
{
    Session *session = player->session;
    player->needs_drawing |= session_poll(session);
    if (player->builds_told != session->builds)
        give_notice(player, g_strdup_printf("rebuilt, and replayed to frame %u", session->take->frame));
    player->builds_told = session->builds;
    if (session->latest_finding >= 0)
        player->finding = (unsigned)session->latest_finding;
    else if (player->finding >= session->findings->len)
        player->finding = 0;
}

static bool save_recording(Player *player, GError **error)
{
    const char *path = player->options->record_path;
    player->record_at = g_get_monotonic_time() + RECORDING_INTERVAL;
    return !path || session_save_input(player->session, path, error);
}

static void do_chores(Player *player, gint64 now)
{
    g_autoptr(GError) error = NULL;
    if (now >= player->record_at && !save_recording(player, &error))
        give_notice(player, g_strdup(error->message));
    if (player->notice && now >= player->notice_ends_at)
        give_notice(player, NULL);
}

static bool is_over(const Player *player)
{
    const Take *take = player->session->take;
    return take->frame >= player->options->last_frame ||
           (player->options->last_frame < MAX_FRAMES && take_has_ended(take));
}

static void run_loop(Player *player)
{
    player->tick_at = g_get_monotonic_time();
    for (take_events(player); !player->quitting; take_events(player)) {
        const Session *session = player->session;
        hear_news(player);
        if (is_over(player) && live_check_has_caught_up(session->check, session->take))
            break;
        player->tick_at += is_over(player) ? IDLE_TICK : tick(player);
        gint64 now = g_get_monotonic_time();
        do_chores(player, now);
        if (player->needs_drawing && (now < player->tick_at || now - player->drawn_at > MAX_UNDRAWN))
            draw(player);
        now = g_get_monotonic_time();
        player->tick_at = MAX(player->tick_at, now - MAX_LAG);
        if (now < player->tick_at)
            g_usleep((gulong)(player->tick_at - now));
    }
}

static bool open_window(Player *player, GError **error)
{
    const Take *take = player->session->take;
    g_autofree char *name = g_filename_display_basename(player->session->options.path);
    g_autofree char *title = g_strdup_printf("%s - rastertime", name);
    canvas_show_picture(&player->canvas, &take->picture, take->build->target->tv);
    player->window = window_open(player->hands.sdl, title, &player->canvas, take->picture.visible_rows, error);
    return player->window;
}

bool play_session(Session *session, const PlayOptions *options, GError **error)
{
    g_autoptr(Sdl) sdl = sdl_open(error);
    if (!sdl)
        return false;
    /* Without controllers, the keyboard still serves. */
    sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);
    Player player = {
        session,
        options,
        .hands = {.sdl = sdl,
                  .amiga = session->take->build->target->platform == PLATFORM_AMIGA500,
                  .paddles = session->options.paddles},
        .speaker = {.sdl = sdl},
        .builds_told = session->builds,
    };
    step(&player, NULL);
    bool began = open_window(&player, error) && save_recording(&player, error);
    if (began)
        run_loop(&player);
    bool saved = began && save_recording(&player, error);
    speaker_close(&player.speaker);
    g_clear_pointer(&player.window, window_close);
    g_clear_pointer(&player.overlay, overlay_free);
    g_free(player.canvas.pixels);
    g_free(player.notice);
    return saved;
}
