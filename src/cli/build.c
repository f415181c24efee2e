#include "disk/build.h"
#include "base/file.h"
#include "cli/cli.h"

static GBytes *file_for(const Program *program, const char *output, char **data, bool strip, GError **error)
{
    bool amiga = program_platform(program) == PLATFORM_AMIGA500;
    uint32_t lead = 0;
    if (strip && !amiga) {
        fail(error, "--strip is for the Amiga, and %s is for the Atari 2600", program_path(program));
        return NULL;
    }
    g_autoptr(GBytes) file = !amiga  ? target_rom(program, &lead)
                             : strip ? program_stripped_hunk_file(program)
                                     : program_hunk_file(program);
    if (!disk_is_named(output))
        return g_steal_pointer(&file);
    if (!amiga || program_disk(program)) {
        fail(error, "%s is %s; a disk is made from an Amiga source or executable", program_path(program),
             amiga ? "a disk already" : "for the Atari 2600");
        return NULL;
    }
    return disk_build(output, program_path(program), file, (const char *const *)data, error);
}

static Status build(int argc, const char **argv)
{
    g_autofree char *output = NULL;
    g_auto(GStrv) data = NULL;
    int strip = false;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the ROM image, executable or disk to write", "F"},
        {"data", 0, POPT_ARG_ARGV, &data, 0, "put this file or folder on the disk too", "PATH"},
        {"strip", 0, POPT_ARG_NONE, &strip, 0, "Amiga: leave out the symbols and line numbers", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &BUILD_COMMAND, options, argc, argv))
        return arguments.status;
    if (!output)
        return complain("build needs -o and the name of the file to write");
    if (data && !disk_is_named(output))
        return complain("--data is for a disk, and %s does not end in .adf", output);
    g_autoptr(GError) error = NULL;
    if (!outputs_check((const char *[]){output}, 1, &arguments, &error))
        return complain_of(error);
    g_autoptr(Program) program = program_load(arguments.files[0], &arguments.target.load, &error);
    if (!program)
        return complain_of(error);
    tell_caveat(program);
    g_autoptr(GBytes) file = file_for(program, output, data, strip, &error);
    if (!file || !files_replace(&(Replacement){output, .bytes = file}, 1, &error))
        return complain_of(error);
    return STATUS_CLEAN;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .arguments = "FILE -o F [OPTION...]",
    .summary = "write a program's ROM image, executable or bootable disk",
    .help = "A 2600 program becomes a ROM image, and an Amiga program an AmigaDOS executable\n"
            "with its symbols and line numbers or, if F ends in .adf, a disk that boots it.\n"
            "vcs.h, macro.h and the usual Amiga system includes are built in, for projects\n"
            "that do not carry them. If the build fails, F is left as it was.\n\n"
            "  rastertime build game.asm -o game.bin -DPAL=1 -I include\n"
            "  rastertime build demo.s --with player.s -o demo\n"
            "  rastertime build game.c --data levels -o game.adf\n",
    .takes = TAKES_AMIGA | TAKES_SOURCE,
    .run = build,
};
