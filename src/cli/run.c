#include "atari/console.h"
#include "base/file.h"
#include "cli/cli.h"
#include "media/gif_writer.h"
#include "media/picture_hash.h"
#include "media/screenshot.h"
#include "target/amiga_target.h"

#include <inttypes.h>
#include <stdio.h>

enum { PROGRESS_FRAMES = 256, MAX_SERIAL_BYTES = 16 << 20 };

/* An Amiga's console takes Latin-1. Its control codes are not for the user's terminal. */
void print_console(FILE *stream, const uint8_t *text, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char utf8[8] = {0};
        if (text[i] == '\n' || text[i] == '\t' || !g_unichar_iscntrl(text[i]))
            g_unichar_to_utf8(text[i], utf8);
        fputs(utf8, stream);
    }
}

static void take_news(Recording *recording, News news)
{
    if (recording->serial)
        g_byte_array_append(recording->serial, news.serial, (unsigned)news.serial_count);
    if (recording->console)
        print_console(recording->console, news.console, news.console_count);
    if (news.stop.kind != recording->stop.kind) {
        recording->stop = news.stop;
        recording->stop_frame = recording->frames;
    }
}

static bool serial_is_full(const Recording *recording)
{
    return recording->serial && recording->serial->len > MAX_SERIAL_BYTES;
}

/* The last two frames are drawn, since an interlaced picture has two fields. A program that stops gets those two: it
 * shows what it left on the screen, and its last serial bytes get out. */
void run_frames(Machine *machine, const Arguments *arguments, Recording *recording)
{
    Progress progress;
    progress_start(&progress, arguments->frames);
    for (unsigned frame = 1, last = arguments->frames; frame <= last; frame++) {
        bool looking = recording->hashing || recording->gif || frame + 1 >= last;
        Sound sound;
        machine->run_frame(machine, input_script_at(arguments->input, frame), looking ? &recording->last : NULL,
                           recording->wav ? &sound : NULL);
        recording->frames = frame;
        if (recording->hashing)
            recording->hash = picture_hash(&recording->last, recording->hash);
        if (recording->gif)
            gif_writer_add(recording->gif, &recording->last);
        if (recording->wav)
            wav_add(recording->wav, &sound);
        if (machine->news)
            take_news(recording, machine->news(machine));
        if (recording->stop_frame)
            last = MIN(last, recording->stop_frame + FRAMES_AFTER_STOP);
        if (serial_is_full(recording) || (recording->gif && gif_writer_is_full(recording->gif)))
            break;
        if (frame % PROGRESS_FRAMES == 0)
            progress_advance(&progress, PROGRESS_FRAMES);
    }
    progress_erase(&progress);
}

bool frames_fit_gif(const Arguments *arguments, GError **error)
{
    return arguments->frames <= MAX_RECORDED_FRAMES ||
           fail(error, "--frames is %u, but a GIF takes %d at most", arguments->frames, MAX_RECORDED_FRAMES);
}

typedef struct {
    char *png, *gif, *wav, *ram, *serial;
    int raw, hashing;
} Outputs;

static void outputs_clear(Outputs *outputs)
{
    g_free(outputs->png);
    g_free(outputs->gif);
    g_free(outputs->wav);
    g_free(outputs->ram);
    g_free(outputs->serial);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, outputs_clear)

static bool save_gif(const char *path, GifWriter *writer, GError **error)
{
    g_autoptr(GBytes) bytes = gif_writer_finish(writer, error);
    return bytes && file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool save(const Outputs *outputs, const Machine *machine, const Recording *recording, GError **error)
{
    if (serial_is_full(recording))
        return fail(error, "the serial output passes the limit of %d MiB in frame %u", MAX_SERIAL_BYTES >> 20,
                    recording->frames);
    size_t ram_size = 0;
    const uint8_t *ram = machine->ram(machine, &ram_size);
    const GByteArray *serial = recording->serial;
    return (!outputs->png || screenshot_save(outputs->png, &recording->last, outputs->raw, error)) &&
           (!outputs->gif || save_gif(outputs->gif, recording->gif, error)) &&
           (!outputs->wav || wav_save(recording->wav, outputs->wav, error)) &&
           (!outputs->ram || file_replace(outputs->ram, ram, ram_size, error)) &&
           (!serial ||
            file_replace(outputs->serial, serial->len ? (const char *)serial->data : "", serial->len, error));
}

static Status tell_of_stop(const Target *target, const Recording *recording)
{
    const Stop *stop = &recording->stop;
    if (stop->kind == STOP_EXITED) {
        complain("%s in frame %u", stop->text, recording->stop_frame);
        return STATUS_CLEAN;
    }
    const SourceLine *line = target_line_at(target, stop->address);
    if (line) {
        fprintf(stderr, "%s:%u: error: in frame %u, %s\n", line->file, line->number, recording->stop_frame, stop->text);
        if (line->text && *line->text)
            fprintf(stderr, "%5u | %s\n", line->number, line->text);
        for (const SourceLine *caller = line->caller; line->macro && caller; line = caller, caller = line->caller)
            fprintf(stderr, "%s:%u: note: in %s, used here\n", caller->file, caller->number, line->macro);
    } else {
        g_autofree char *place = target_name_address(target, stop->address);
        fprintf(stderr, "%s: error: in frame %u%s%s, %s\n", program_path(target->program), recording->stop_frame,
                stop->address ? " at " : "", stop->address ? place : "", stop->text);
    }
    return stop->kind == STOP_CRASHED ? STATUS_FAULTS : STATUS_FAILED;
}

static void print_hunks(const Target *target)
{
    const Executable *executable = program_executable(target->program);
    for (size_t i = 0; i < executable->hunk_count; i++) {
        const char *name = program_section(target->program, i).name;
        printf("  hunk %zu: %u bytes at $%06X%s%s\n", i, executable->hunks[i].size, target->hunk_addresses[i],
               name ? ", section " : "", name ? name : "");
    }
}

static void print_summary(const Target *target, const Recording *recording)
{
    if (target->platform == PLATFORM_AMIGA500) {
        printf("ran %u frames (Amiga 500, %s); --png, --gif, --wav, --ram, --serial or --hash keeps a result\n",
               recording->frames, tv_name(target->tv));
        print_hunks(target);
    } else {
        printf("ran %u frames (%s, %s, the last of %u lines); --png, --gif, --wav, --ram or --hash keeps a result\n",
               recording->frames, target->cart.type->name, tv_name(target->tv), recording->last.height);
    }
}

static Status run_target(const Target *target, const Arguments *arguments, const Outputs *outputs)
{
    bool amiga = target->platform == PLATFORM_AMIGA500;
    if (outputs->serial && !amiga)
        return complain("%s: --serial does not apply to an Atari 2600 program", program_path(target->program));
    tell_caveat(target->program);
    unsigned raw_rows = outputs->raw ? (unsigned)standard_lines(target->tv) : 0;
    g_autoptr(GifWriter) writer = outputs->gif ? gif_writer_new(target->tv, raw_rows) : NULL;
    g_autoptr(GByteArray) serial = outputs->serial ? g_byte_array_new() : NULL;
    g_autoptr(Wav) wav = outputs->wav ? wav_new() : NULL;
    Recording recording = {.hashing = outputs->hashing,
                           .gif = writer,
                           .wav = wav,
                           .serial = serial,
                           .console = outputs->hashing ? stderr : stdout};
    Machine *machine = target_machine(target);
    run_frames(machine, arguments, &recording);
    fflush(stdout);
    Status status = recording.stop_frame ? tell_of_stop(target, &recording) : STATUS_CLEAN;
    g_autoptr(GError) error = NULL;
    if (!save(outputs, machine, &recording, &error))
        status = complain_of(error);
    else if (outputs->hashing)
        printf("%016" PRIx64 "\n", recording.hash);
    else if (!outputs->png && !outputs->gif && !outputs->wav && !outputs->ram && !outputs->serial &&
             !recording.stop_frame)
        print_summary(target, &recording);
    machine->free(machine);
    return status;
}

static Status run(int argc, const char **argv)
{
    g_auto(Outputs) outputs = {0};
    struct poptOption options[] = {
        {"png", 0, POPT_ARG_STRING, &outputs.png, 0, "write the last frame's picture", "F"},
        {"gif", 0, POPT_ARG_STRING, &outputs.gif, 0, "write the run as an animation", "F"},
        {"wav", 0, POPT_ARG_STRING, &outputs.wav, 0, "write the sound", "F"},
        {"raw", 0, POPT_ARG_NONE, &outputs.raw, 0,
         "pictures unblended, a row a scanline: 160 wide from the end of VSYNC (2600), or 752 wide (Amiga)", NULL},
        {"ram", 0, POPT_ARG_STRING, &outputs.ram, 0,
         "write the RAM after the last frame: $80-$FF (2600), or chip, slow and fast RAM end to end (Amiga)", "F"},
        {"serial", 0, POPT_ARG_STRING, &outputs.serial, 0, "Amiga: write the bytes that the program sends to SERDAT",
         "F"},
        {"hash", 0, POPT_ARG_NONE, &outputs.hashing, 0, "print one hash over the pixels of every frame", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &RUN_COMMAND, options, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    const char *paths[] = {outputs.png, outputs.gif, outputs.wav, outputs.ram, outputs.serial};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (!output_spares_sources(paths[i], &arguments, &error))
            return complain_of(error);
    if (outputs.gif && !frames_fit_gif(&arguments, &error))
        return complain_of(error);
    if (outputs.wav && arguments.frames > MAX_WAV_FRAMES)
        return complain("--frames is %u, but --wav takes %d at most", arguments.frames, MAX_WAV_FRAMES);
    g_autoptr(Target) target = target_load(arguments.files[0], &arguments.target, &error);
    return target ? run_target(target, &arguments, &outputs) : complain_of(error);
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "FILE [OPTION...]",
    .summary = "run a program without a window, for its picture, sound, RAM or hash",
    .help = "Frames count from 1. A 2600's ends when VSYNC goes off, and an Amiga's after the last\n"
            "line of a field. An Amiga run ends early if the program exits, crashes (status 1) or\n"
            "needs what an Amiga 500 without Kickstart lacks (status 2). To show that a rewrite\n"
            "changed nothing, compare the hashes from before and after it.\n\n" INPUT_HELP "\n"
            "  rastertime run game.asm --frames 120 --input fire@60-70 --png shot.png\n"
            "  rastertime run game.asm --frames 300 --gif game.gif --wav game.wav\n"
            "  rastertime run demo.s --input key=space@50-52,lmb@200- --serial log.txt\n"
            "  rastertime run game.asm --hash\n",
    .takes = TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = run,
};
