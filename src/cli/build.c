#include "base/file.h"
#include "cli/cli.h"

static Status build(int argc, const char **argv)
{
    g_autofree char *output = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the ROM image or executable to write", "F"},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &BUILD_COMMAND, options, argc, argv))
        return arguments.status;
    if (!output)
        return complain("build needs -o and the name of the file to write");
    g_autoptr(GError) error = NULL;
    if (!output_spares_sources(output, &arguments, &error))
        return complain_of(error);
    g_autoptr(Program) program = program_load(arguments.files[0], &arguments.target.load, &error);
    if (!program)
        return complain_of(error);
    bool amiga = program_platform(program) == PLATFORM_AMIGA500;
    g_autofree char *lower = g_ascii_strdown(output, -1);
    if (amiga && g_str_has_suffix(lower, ".adf"))
        return complain("build writes an executable, and not a disk image such as %s", output);
    uint32_t lead = 0;
    g_autoptr(GBytes) file = amiga ? program_hunk_file(program) : target_rom(program, &lead);
    if (!file_replace(output, g_bytes_get_data(file, NULL), g_bytes_get_size(file), &error))
        return complain_of(error);
    return STATUS_CLEAN;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .arguments = "FILE -o F [OPTION...]",
    .summary = "assemble a program and write its ROM image or executable",
    .help = "A 2600 program becomes a ROM image, and an Amiga program an AmigaDOS executable with\n"
            "its symbols and line numbers. vcs.h, macro.h and the usual Amiga system includes are\n"
            "built in, for projects that do not carry them. If assembly fails, F is left as it was.\n\n"
            "  rastertime build game.asm -o game.bin -DPAL=1 -I include\n"
            "  rastertime build demo.s --with player.s -o demo\n",
    .takes = TAKES_SOURCE,
    .run = build,
};
