#include "base/file.h"
#include "cli/cli.h"

static Status build(int argc, const char **argv)
{
    g_autofree char *output = NULL;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the ROM image to write", "F"},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &BUILD_COMMAND, options, argc, argv))
        return arguments.status;
    if (!output)
        return complain("build needs -o and the name of the ROM to write");
    g_autoptr(GError) error = NULL;
    if (!output_spares_input(output, arguments.files[0], &error))
        return complain_of(error);
    g_autoptr(Program) program = program_load(arguments.files[0], &arguments.target.load, &error);
    if (!program)
        return complain_of(error);
    uint32_t lead = 0;
    g_autoptr(GBytes) rom = target_rom(program, &lead);
    if (!file_replace(output, g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), &error))
        return complain_of(error);
    return STATUS_CLEAN;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .arguments = "FILE -o F [OPTION...]",
    .summary = "assemble a program and write its ROM image",
    .help = "vcs.h and macro.h are built in, for projects that do not carry them. If assembly\n"
            "fails, F is left as it was.\n\n"
            "  rastertime build game.asm -o game.bin -DPAL=1 -I include\n",
    .takes = TAKES_SOURCE,
    .run = build,
};
