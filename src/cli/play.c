#include "play/play.h"
#include "base/file.h"
#include "check/report_text.h"
#include "cli/cli.h"

#include <inttypes.h>

static void tell_of_build(const Take *take)
{
    const Program *program = take->build->target->program;
    tell_caveat(program);
    complain("rebuilt %s, and replayed to frame %u", program_path(program), take->frame);
}

static void tell_of_failure(const GError *error)
{
    complain_of(error);
}

static void tell_of_findings(const Report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    pen_put_findings(&(Pen){report, output_takes_colour(), text});
    fputs(text->str, stdout);
    output_flush();
}

static void pass_on_console(const uint8_t *text, size_t count)
{
    print_console(stdout, text, count);
    output_flush();
}

static void remark(const char *text)
{
    complain("%s", text);
}

static Status play_file(const SessionOptions *session_options, const PlayOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(session_options, &error);
    if (!session)
        return complain_of(error);
    tell_caveat(session->take->build->target->program);
    if (!play_session(session, options, &error))
        return complain_of(error);
    if (options->record_path)
        complain("recorded %u frames in %s", session_played_frames(session), options->record_path);
    if (session_options->hashing)
        printf("%016" PRIx64 "\n", session->take->hash);
    return STATUS_CLEAN;
}

static Status play(int argc, const char **argv)
{
    g_autofree char *record = NULL;
    int paddles = false, hashing = false;
    struct poptOption options[] = {
        {"record", 0, POPT_ARG_STRING, &record, 0, "write what the player does, as a file for --input", "F"},
        {"paddles", 0, POPT_ARG_NONE, &paddles, 0, "2600: plug in paddles, which the mouse and the sticks turn", NULL},
        {"hash", 0, POPT_ARG_NONE, &hashing, 0, "at the end, print the hash that run gives for the same frames", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &PLAY_COMMAND, options, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    if (!outputs_check((const char *[]){record}, 1, &arguments, &error))
        return complain_of(error);
    if (record && file_is_stream(record) && !host_is_same_file(record, "/dev/null"))
        return complain("--record is rewritten as you play, so it needs a file, and %s is a stream", record);
    SessionListener listener = {tell_of_build, tell_of_failure, tell_of_findings, pass_on_console};
    /* A signal ends the game as closing its window does, with the recording saved. That is no failure, so the signals
     * then stay held. */
    SignalHold *hold = signals_hold();
    Status status = play_file(&(SessionOptions){arguments.files[0], arguments.target, paddles, hashing, listener},
                              &(PlayOptions){record, arguments.frames, remark, hold});
    if (status == STATUS_CLEAN)
        signals_hold_for_good(hold);
    else
        signals_release(hold);
    return status;
}

const Command PLAY_COMMAND = {
    .name = "play",
    .arguments = "FILE [OPTION...]",
    .summary = "play a program in a window that follows each save",
    .help = "Saving the source, or a file that it includes, rebuilds it and replays your\n"
            "input to the same frame. What `check` finds is shown as it happens. --input\n"
            "plays until you touch a control.\n\n"
            "  arrows, Space   joystick; game controllers work too\n"
            "  F1, F2          2600: select, reset\n"
            "  F5              pause             F9    go to a finding\n"
            "  F6, Shift-F6    step, step back   F10   all the keys\n"
            "  F7, Shift-F7    rewind, restart   F11   full screen\n"
            "  F8              beam map          F12   screenshot\n\n"
            "  rastertime play game.asm --record level2.txt\n"
            "  rastertime check game.asm --input level2.txt\n",
    .takes = TAKES_AMIGA | TAKES_SOURCE | TAKES_RUN,
    .default_frames = MAX_FRAMES,
    .run = play,
};
