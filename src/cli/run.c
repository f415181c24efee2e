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
        spool_add(recording->serial, news.serial, news.serial_count);
    if (recording->console)
        print_console(recording->console, news.console, news.console_count);
    if (news.stop.kind != recording->stop.kind) {
        recording->stop = news.stop;
        recording->stop_frame = recording->frames;
    }
}

static bool serial_is_full(const Recording *recording)
{
    return recording->serial && spool_size(recording->serial) > MAX_SERIAL_BYTES;
}

static bool an_output_is_full(const Recording *recording)
{
    return serial_is_full(recording) || (recording->gif && gif_writer_is_full(recording->gif)) ||
           (recording->wav && spool_has_failed(recording->wav->spool));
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
        if (an_output_is_full(recording))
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

/* The first three grow with the run. */
enum { GIF, WAV, SERIAL, SPOOLED_COUNT, PNG = SPOOLED_COUNT, RAM, OUTPUT_COUNT };

typedef struct {
    char *paths[OUTPUT_COUNT];
    Spool *spools[SPOOLED_COUNT];
    int raw, hashing;
} Outputs;

static void outputs_clear(Outputs *outputs)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        g_free(outputs->paths[i]);
    for (size_t i = 0; i < SPOOLED_COUNT; i++)
        g_clear_pointer(&outputs->spools[i], spool_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, outputs_clear)

static bool outputs_prepare(Outputs *outputs, const Arguments *arguments, GError **error)
{
    if (outputs->paths[GIF] && !frames_fit_gif(arguments, error))
        return false;
    if (outputs->paths[WAV] && arguments->frames > MAX_WAV_FRAMES)
        return fail(error, "--frames is %u, but --wav takes %d at most", arguments->frames, MAX_WAV_FRAMES);
    if (!outputs_check((const char *const *)outputs->paths, OUTPUT_COUNT, arguments, error))
        return false;
    for (size_t i = 0; i < SPOOLED_COUNT; i++) {
        outputs->spools[i] = outputs->paths[i] ? file_spool(outputs->paths[i], error) : NULL;
        if (outputs->paths[i] && !outputs->spools[i])
            return false;
    }
    return true;
}

static bool writes_a_file(const Outputs *outputs)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        if (outputs->paths[i])
            return true;
    return false;
}

static bool save(const Outputs *outputs, const Machine *machine, const Recording *recording, GError **error)
{
    if (serial_is_full(recording))
        return fail(error, "the serial output passes the limit of %d MiB in frame %u", MAX_SERIAL_BYTES >> 20,
                    recording->frames);
    if (recording->gif && !gif_writer_finish(recording->gif, error))
        return false;
    if (recording->wav)
        wav_finish(recording->wav);
    g_autoptr(GBytes) png = outputs->paths[PNG] ? screenshot_png(&recording->last, outputs->raw, error) : NULL;
    size_t ram_size = 0;
    const uint8_t *ram_bytes = machine->ram(machine, &ram_size);
    g_autoptr(GBytes) ram = g_bytes_new_static(ram_bytes, ram_size);
    Replacement files[OUTPUT_COUNT] = {
        [PNG] = {outputs->paths[PNG], .bytes = png}, [RAM] = {outputs->paths[RAM], .bytes = ram}};
    for (size_t i = 0; i < SPOOLED_COUNT; i++)
        files[i] = (Replacement){outputs->paths[i], .spool = outputs->spools[i]};
    return (png || !outputs->paths[PNG]) && files_replace(files, OUTPUT_COUNT, error);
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
    if (outputs->paths[SERIAL] && !amiga)
        return complain("%s: --serial does not apply to an Atari 2600 program", program_path(target->program));
    tell_caveat(target->program);
    unsigned raw_rows = outputs->raw ? (unsigned)standard_lines(target->tv) : 0;
    g_autoptr(GifWriter) writer =
        outputs->paths[GIF] ? gif_writer_new(outputs->spools[GIF], target->tv, raw_rows) : NULL;
    Wav wav = {.spool = outputs->spools[WAV]};
    bool is_piped = outputs_take_stdout((const char *const *)outputs->paths, OUTPUT_COUNT);
    Recording recording = {.hashing = outputs->hashing,
                           .gif = writer,
                           .wav = wav.spool ? &wav : NULL,
                           .serial = outputs->spools[SERIAL],
                           .console = outputs->hashing || is_piped ? stderr : stdout};
    Machine *machine = target_machine(target);
    run_frames(machine, arguments, &recording);
    output_flush();
    Status status = recording.stop_frame ? tell_of_stop(target, &recording) : STATUS_CLEAN;
    g_autoptr(GError) error = NULL;
    if (!save(outputs, machine, &recording, &error))
        status = complain_of(error);
    else if (outputs->hashing)
        fprintf(is_piped ? stderr : stdout, "%016" PRIx64 "\n", recording.hash);
    else if (!writes_a_file(outputs) && !recording.stop_frame)
        print_summary(target, &recording);
    machine->free(machine);
    return status;
}

static Status run(int argc, const char **argv)
{
    g_auto(Outputs) outputs = {0};
    struct poptOption options[] = {
        {"png", 0, POPT_ARG_STRING, &outputs.paths[PNG], 0, "write the last frame's picture", "F"},
        {"gif", 0, POPT_ARG_STRING, &outputs.paths[GIF], 0, "write the run as an animation", "F"},
        {"wav", 0, POPT_ARG_STRING, &outputs.paths[WAV], 0, "write the sound", "F"},
        {"raw", 0, POPT_ARG_NONE, &outputs.raw, 0,
         "pictures unblended, a row a scanline: 160 wide from the end of VSYNC (2600), or 752 wide (Amiga)", NULL},
        {"ram", 0, POPT_ARG_STRING, &outputs.paths[RAM], 0,
         "write the RAM after the last frame: $80-$FF (2600), or chip, slow and fast RAM end to end (Amiga)", "F"},
        {"serial", 0, POPT_ARG_STRING, &outputs.paths[SERIAL], 0,
         "Amiga: write the bytes that the program sends to SERDAT", "F"},
        {"hash", 0, POPT_ARG_NONE, &outputs.hashing, 0, "print one hash over the pixels of every frame", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &RUN_COMMAND, options, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    if (!outputs_prepare(&outputs, &arguments, &error))
        return complain_of(error);
    g_autoptr(Target) target = target_load(arguments.files[0], &arguments.target, &error);
    return target ? run_target(target, &arguments, &outputs) : complain_of(error);
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "FILE [OPTION...]",
    .summary = "run a program without a window, for its picture, sound, RAM or hash",
    .help = "Frames count from 1. A 2600's ends when VSYNC goes off, and an Amiga's after the\n"
            "last line of a field. An Amiga run ends early if the program exits, crashes\n"
            "(status 1) or needs what an Amiga 500 without Kickstart lacks (status 2). To\n"
            "show that a rewrite changed nothing, compare the hashes from before and after\n"
            "it.\n\n" INPUT_HELP "\n"
            "  rastertime run game.asm --frames 120 --input fire@60-70 --png shot.png\n"
            "  rastertime run game.asm --frames 300 --gif game.gif --wav game.wav\n"
            "  rastertime run demo.s --input key=space@50-52,lmb@200- --serial log.txt\n"
            "  rastertime run game.asm --hash\n",
    .takes = TAKES_AMIGA | TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = run,
};
