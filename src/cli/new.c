#include "base/shell.h"
#include "cli/cli.h"
#include "kit/kit.h"
#include "title/quote.h"

#include <stdio.h>
#include <string.h>

static Status start(const Kit *kit, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) files = kit_files(kit, &error);
    if (!files || !folder_fill(folder, files, &error))
        return complain_of(error);
    g_autofree char *for_shell = shell_argument(folder);
    printf("Wrote %u files; README.md tells what they are. To build and check the game:\n\n  make -C %s check\n",
           files->len, for_shell);
    return STATUS_CLEAN;
}

static Status new_project(int argc, const char **argv)
{
    struct poptOption options[] = {POPT_TABLEEND};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &NEW_COMMAND, options, argc, argv))
        return arguments.status;
    const Argument *given = (const Argument *)arguments.sequence->data;
    if (arguments.sequence->len != 2)
        return complain("new needs a kit and a folder, as in 'rastertime new %s mygame'", KITS[0].name);
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Kit *kit = KITS; kit->name; kit++) {
        if (strcmp(given[0].text, kit->name) == 0)
            return start(kit, given[1].text);
        g_string_append_printf(names, " %s", kit->name);
    }
    g_autofree char *shown = quote(given[0].text);
    return complain("%s is not a kit; the kits are:%s", shown, names->str);
}

const Command NEW_COMMAND = {
    .name = "new",
    .arguments = "KIT DIR",
    .summary = "start a project from a kit",
    .help = "Kits:\n"
            "  atari-title  a small 2600 game with a title screen, a menu and passwords\n"
            "  amiga-loop   an Amiga game loop in assembly, with a small game in it\n"
            "  amiga-c      the same loop and game in C\n\n"
            "DIR is made if need be. If it holds a file with one of the kit's names, nothing\n"
            "is written.\n\n"
            "  rastertime new atari-title mygame\n"
            "  rastertime new amiga-c mygame\n",
    .takes = TAKES_SEQUENCE,
    .run = new_project,
};
