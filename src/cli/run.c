#include "base/file.h"
#include "cli/cli.h"
#include "media/screenshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>
#ifdef RASTERTIME_XXH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

enum { PROGRESS_FRAMES = 256 };

/* Each frame's hash seeds the next, so the same pixels cut into other frames give another result. */
static uint64_t run_frames(Machine *machine, const Arguments *arguments, bool hashing, Picture *last)
{
    Progress progress;
    progress_start(&progress, arguments->frames);
    uint64_t hash = 0;
    for (unsigned frame = 1; frame <= arguments->frames; frame++) {
        bool looking = hashing || frame == arguments->frames;
        machine->run_frame(machine, input_script_at(arguments->input, frame), looking ? last : NULL, NULL);
        if (hashing)
            hash = XXH3_64bits_withSeed(last->pixels, last->width * last->height, hash);
        if (frame % PROGRESS_FRAMES == 0)
            progress_advance(&progress, PROGRESS_FRAMES);
    }
    progress_erase(&progress);
    return hash;
}

static Status run(int argc, const char **argv)
{
    g_autofree char *png = NULL;
    g_autofree char *ram = NULL;
    int raw = false, hashing = false;
    struct poptOption options[] = {
        {"png", 0, POPT_ARG_STRING, &png, 0, "write the last frame's picture", "F"},
        {"raw", 0, POPT_ARG_NONE, &raw, 0, "with --png: 160 wide and a row a scanline, from the end of VSYNC", NULL},
        {"ram", 0, POPT_ARG_STRING, &ram, 0, "write the 128 bytes at $80-$FF after the last frame", "F"},
        {"hash", 0, POPT_ARG_NONE, &hashing, 0, "print one hash over the pixels of every frame", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &RUN_COMMAND, options, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    const char *path = arguments.files[0];
    if (!output_spares_input(png, path, &error) || !output_spares_input(ram, path, &error))
        return complain_of(error);
    g_autoptr(Target) target = target_load(path, &arguments.target, &error);
    if (!target)
        return complain_of(error);
    Machine *machine = target_machine(target);
    Picture picture = {0};
    uint64_t hash = run_frames(machine, &arguments, hashing, &picture);
    size_t ram_size = 0;
    const uint8_t *ram_bytes = machine->ram(machine, &ram_size);
    bool saved = (!png || screenshot_save(png, &picture, raw, &error)) &&
                 (!ram || file_replace(ram, ram_bytes, ram_size, &error));
    machine->free(machine);
    if (!saved)
        return complain_of(error);
    if (hashing)
        printf("%016" PRIx64 "\n", hash);
    else if (!png && !ram)
        printf("ran %u frames (%s, %s, the last of %u lines); --png, --ram or --hash keeps a result\n",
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
            "  rastertime run game.asm --hash\n",
    .takes = TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = run,
};
