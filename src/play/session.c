#include "play/session.h"

#include "base/file.h"

enum { LEFT_PORT_PADDLES = 0x3 };

static InputScript *opening_input(const SessionOptions *options)
{
    InputScript *input = input_script_copy(options->target.input);
    input_script_plug_paddles(input, options->paddles ? LEFT_PORT_PADDLES : 0);
    return input;
}

Session *session_new(const SessionOptions *options, GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);
    session->options = *options;
    session->options.target.load.watch = session->watch = file_watch_new();
    session->input = opening_input(options);
    session->check = live_check_new();
    session->findings = g_ptr_array_new();
    session->told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Build) build = build_new(options->path, &session->options.target, error);
    if (!build)
        return NULL;
    if (options->paddles && build->target->platform != PLATFORM_ATARI2600) {
        fail(error, "%s: --paddles does not apply to an Amiga program", options->path);
        return NULL;
    }
    /* A half-written source must not be taken for the other machine's. */
    session->options.target.load.platform = build->target->platform;
    session->take = take_new(build, options->hashing);
    session->builds = 1;
    return g_steal_pointer(&session);
}

static void reload_clear(Reload *reload)
{
    g_clear_pointer(&reload->take, take_free);
    g_clear_pointer(&reload->input, input_script_free);
    g_clear_error(&reload->error);
}

void session_free(Session *session)
{
    errand_stop(&session->reload.errand);
    reload_clear(&session->reload);
    live_check_free(session->check);
    g_clear_pointer(&session->take, take_free);
    g_clear_error(&session->build_error);
    g_hash_table_unref(session->told);
    g_ptr_array_unref(session->findings);
    input_script_free(session->input);
    file_watch_free(session->watch);
    g_free(session);
}

unsigned session_played_frames(const Session *session)
{
    return MAX(session->take->frame, session->lost_frame);
}

/* On the reload's thread, which may read the options and nothing else of the session. */
static void build_and_replay(void *context)
{
    const SessionOptions *options = &((Session *)context)->options;
    Reload *reload = &((Session *)context)->reload;
    g_autoptr(Build) build = build_new(options->path, &options->target, &reload->error);
    if (!build)
        return;
    reload->take = take_new(build, options->hashing);
    take_seek(reload->take, reload->input, reload->frame, &reload->errand.abandoned);
}

/* Play has gone on meanwhile, and may have gone back and taken another course. */
static void adopt_take(Session *session)
{
    Reload *reload = &session->reload;
    unsigned frame = session_played_frames(session);
    take_forget_from(reload->take, input_script_first_difference(reload->input, session->input));
    take_seek(reload->take, session->input, frame, NULL);
    take_free(session->take);
    session->take = g_steal_pointer(&reload->take);
    session->lost_frame = session->take->frame < frame ? frame : 0;
    session->builds++;
    g_hash_table_remove_all(session->told);
    session->options.listener.built(session->take);
}

static void finish_reload(Session *session)
{
    Reload *reload = &session->reload;
    if (!reload->is_due) {
        g_clear_error(&session->build_error);
        session->build_error = g_steal_pointer(&reload->error);
        if (session->build_error)
            session->options.listener.failed(session->build_error);
        else
            adopt_take(session);
    }
    reload_clear(reload);
}

static bool poll_reload(Session *session)
{
    Reload *reload = &session->reload;
    if (file_watch_poll(session->watch))
        reload->errand.abandoned = reload->is_due = true;
    bool finished = errand_collect(&reload->errand);
    if (finished)
        finish_reload(session);
    if (!reload->is_due || errand_is_out(&reload->errand))
        return finished;
    reload->is_due = false;
    reload->input = input_script_copy(session->input);
    reload->frame = session_played_frames(session);
    errand_start(&reload->errand, "reload", build_and_replay, session);
    return true;
}

/* Returns whether any are new. */
static bool gather_findings(Session *session)
{
    const Report *report =
        live_check_findings(session->check, session->take->build, session->furthest_frame, session->findings);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    session->latest_finding = -1;
    for (unsigned i = 0; i < session->findings->len; i++) {
        Finding *finding = session->findings->pdata[i];
        char *key = g_strdup_printf("%s %d %p %d %d", finding->rule, finding->severity,
                                    (const void *)finding->place.line, finding->place.bank, finding->place.address);
        if (!g_hash_table_add(session->told, key))
            continue;
        session->latest_finding = fresh->len ? session->latest_finding : (int)i;
        g_ptr_array_add(fresh, finding);
    }
    if (!fresh->len)
        return false;
    Report news = *report;
    news.findings = fresh;
    session->options.listener.found(&news);
    return true;
}

bool session_poll(Session *session)
{
    unsigned count = session->findings->len;
    bool reloaded = poll_reload(session);
    /* A reload is waited for, and a check is not, so the two do not share the processors. */
    if (errand_is_out(&session->reload.errand))
        live_check_yield(session->check);
    else
        live_check_poll(session->check, session->take, session->input);
    return gather_findings(session) || reloaded || count != session->findings->len;
}

bool session_is_replaying(const Session *session)
{
    return session->take->frame < input_script_last_frame(session->input);
}

static Controls controls_after(const Controls *before, const Gesture *gesture)
{
    Controls controls = gesture->held;
    controls.buttons |= (before->buttons & SWITCH_BUTTONS) ^ gesture->flipped;
    controls.paddles_plugged = before->paddles_plugged;
    for (unsigned i = 0; i < PADDLE_COUNT; i++) {
        int turn = before->paddles_plugged >> i & 1 ? gesture->turns[i] : 0;
        controls.paddles[i] = (uint8_t)CLAMP(before->paddles[i] + turn, 0, UINT8_MAX);
    }
    return controls;
}

static void record(Session *session, const Gesture *gesture)
{
    unsigned frame = session->take->frame + 1;
    bool replaying = session_is_replaying(session);
    /* The input may end by putting a switch back. A recording, which ends with `until`, leaves them as they are. */
    bool has_run_out = !replaying && input_script_until(session->input) < frame - 1;
    Controls before = input_script_at(session->input, has_run_out ? frame : MAX(frame - 1, 1));
    Controls untouched = controls_let_go(&before);
    Controls controls = controls_after(&before, gesture), foreseen = input_script_at(session->input, frame);
    if (replaying && controls_equal(&controls, &untouched))
        return;
    if (replaying || !controls_equal(&controls, &foreseen))
        live_check_forget_from(session->check, frame);
    input_script_record(session->input, frame, controls);
    session->furthest_frame = frame;
}

bool session_step(Session *session, const Gesture *gesture, Sound *sound)
{
    Take *take = session->take;
    if (take_has_ended(take))
        return false;
    record(session, gesture);
    take_advance(take, session->input, sound);
    session->furthest_frame = MAX(session->furthest_frame, take->frame);
    if (take->news.console_count)
        session->options.listener.printed(take->news.console, take->news.console_count);
    return true;
}

void session_go_to(Session *session, unsigned frame)
{
    session->lost_frame = 0;
    take_seek(session->take, session->input, MAX(frame, 1), NULL);
}

void session_restart(Session *session)
{
    input_script_free(session->input);
    session->input = opening_input(&session->options);
    live_check_forget_from(session->check, 1);
    take_forget_from(session->take, 1);
    session->furthest_frame = 1;
    session_go_to(session, 1);
}

bool session_save_input(const Session *session, const char *path, GError **error)
{
    unsigned frames = MAX(session_played_frames(session), 1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# Recorded by rastertime play. To replay it:\n");
    g_string_append_printf(text, "#   rastertime run PROGRAM --input THIS_FILE --frames %u\n", frames);
    input_script_write(session->input, frames, text);
    if (text->len > MAX_INPUT_FILE_BYTES)
        return fail(error, "%s ends before frame %u, since --input takes %d MiB at most", path, frames,
                    MAX_INPUT_FILE_BYTES >> 20);
    return file_replace(path, text->str, text->len, error);
}
