#include "atari/console.h"
#include "base/file.h"
#include "cli/cli.h"
#include "media/gif_writer.h"
#include "media/screenshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>
#ifdef RASTERTIME_XXH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

enum { PROGRESS_FRAMES = 256 };

/* Each frame's hash seeds the next, so the same pixels cut into other frames give another result. */
uint64_t run_frames(Machine *machine, const Arguments *arguments, bool hashing, GifWriter *gif, Picture *last)
{
    Progress progress;
    progress_start(&progress, arguments->frames);
    uint64_t hash = 0;
    for (unsigned frame = 1; frame <= arguments->frames; frame++) {
        bool looking = hashing || gif || frame == arguments->frames;
        machine->run_frame(machine, input_script_at(arguments->input, frame), looking ? last : NULL, NULL);
        if (hashing)
            hash = XXH3_64bits_withSeed(last->pixels, last->width * last->height, hash);
        if (gif)
            gif_writer_add(gif, last);
        if (frame % PROGRESS_FRAMES == 0)
            progress_advance(&progress, PROGRESS_FRAMES);
    }
    progress_erase(&progress);
    return hash;
}

bool frames_fit_gif(const Arguments *arguments, GError **error)
{
    return arguments->frames <= MAX_RECORDED_FRAMES ||
           fail(error, "--frames is %u, but a GIF takes %d at most", arguments->frames, MAX_RECORDED_FRAMES);
}

static bool save_gif(const char *path, GifWriter *writer, GError **error)
{
    g_autoptr(GBytes) bytes = gif_writer_finish(writer, error);
    return bytes && file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static Status run(int argc, const char **argv)
{
    g_autofree char *png = NULL;
    g_autofree char *gif = NULL;
    g_autofree char *ram = NULL;
    int raw = false, hashing = false;
    struct poptOption options[] = {
        {"png", 0, POPT_ARG_STRING, &png, 0, "write the last frame's picture", "F"},
        {"gif", 0, POPT_ARG_STRING, &gif, 0, "write the run as an animation, two frames blended into each", "F"},
        {"raw", 0, POPT_ARG_NONE, &raw, 0, "pictures unblended, 160 wide and a row a scanline, from the end of VSYNC",
         NULL},
        {"ram", 0, POPT_ARG_STRING, &ram, 0, "write the 128 bytes at $80-$FF after the last frame", "F"},
        {"hash", 0, POPT_ARG_NONE, &hashing, 0, "print one hash over the pixels of every frame", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &RUN_COMMAND, options, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    const char *path = arguments.files[0];
    if (!output_spares_input(png, path, &error) || !output_spares_input(ram, path, &error) ||
        !output_spares_input(gif, path, &error) || (gif && !frames_fit_gif(&arguments, &error)))
        return complain_of(error);
    g_autoptr(Target) target = target_load(path, &arguments.target, &error);
    if (!target)
        return complain_of(error);
    Machine *machine = target_machine(target);
    Picture picture = {0};
    g_autoptr(GifWriter) writer =
        gif ? gif_writer_new(target->tv, raw ? (unsigned)standard_lines(target->tv) : 0) : NULL;
    uint64_t hash = run_frames(machine, &arguments, hashing, writer, &picture);
    size_t ram_size = 0;
    const uint8_t *ram_bytes = machine->ram(machine, &ram_size);
    bool saved = (!png || screenshot_save(png, &picture, raw, &error)) && (!gif || save_gif(gif, writer, &error)) &&
                 (!ram || file_replace(ram, ram_bytes, ram_size, &error));
    machine->free(machine);
    if (!saved)
        return complain_of(error);
    if (hashing)
        printf("%016" PRIx64 "\n", hash);
    else if (!png && !gif && !ram)
        printf("ran %u frames (%s, %s, the last of %u lines); --png, --gif, --ram or --hash keeps a result\n",
               arguments.frames, target->cart.type->name, tv_name(target->tv), picture.height);
    return STATUS_CLEAN;
}

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "FILE [OPTION...]",
    .summary = "run a program without a window, for its picture, RAM or hash",
    .help = "Frames count from 1, and each ends when VSYNC goes off. To show that a rewrite\n"
            "changed nothing, compare the hashes from before and after it.\n\n"
            "  rastertime run game.asm --frames 120 --input fire@60-70 --png shot.png\n"
            "  rastertime run game.asm --frames 300 --gif game.gif\n"
            "  rastertime run game.asm --hash\n",
    .takes = TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = run,
};
