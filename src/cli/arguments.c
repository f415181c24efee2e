#include "atari/detect.h"
#include "cli/cli.h"
#include "cli/describe.h"
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

/* Options as they were typed. */
typedef struct {
    char *frames, *input, *tv, *machine, *fps, *chip_ram, *slow_ram, *fast_ram;
    int help;
} Words;

/* size = "0" | number ("K" | "M") ["B"] */
static bool parse_size(const char *text, uint32_t *bytes)
{
    enum { MOST_UNITS = 1 << 20 };
    if (!text)
        return true;
    char *end = NULL;
    double units = g_ascii_isdigit(*text) ? g_ascii_strtod(text, &end) : -1;
    if (units < 0 || units > MOST_UNITS)
        return false;
    g_autofree char *unit = g_ascii_strup(end, -1);
    bool mega = g_strv_contains((const char *[]){"M", "MB", NULL}, unit);
    if (!mega && !g_strv_contains((const char *[]){"K", "KB", NULL}, unit) && (*unit || units > 0))
        return false;
    *bytes = (uint32_t)MIN(units * (mega ? 1 << 20 : 1 << 10), UINT32_MAX);
    return true;
}

static bool interpret_ram(AmigaRam *ram, const Words *words, GError **error)
{
    enum { HALF_MEGABYTE = 512 << 10, FAST_STEP = 64 << 10, MOST_FAST = 8 << 20 };
    if (!words->chip_ram && !words->slow_ram && !words->fast_ram)
        return true;
    *ram = STANDARD_RAM;
    if (!parse_size(words->chip_ram, &ram->chip) || (ram->chip != HALF_MEGABYTE && ram->chip != 2 * HALF_MEGABYTE))
        return fail(error, "--chip-ram is '%s', but an Amiga 500 has 512K or 1M", words->chip_ram);
    if (!parse_size(words->slow_ram, &ram->slow) || (ram->slow && ram->slow != HALF_MEGABYTE))
        return fail(error, "--slow-ram is '%s', but must be 0 or 512K", words->slow_ram);
    if (!parse_size(words->fast_ram, &ram->fast) || ram->fast % FAST_STEP || ram->fast > MOST_FAST)
        return fail(error, "--fast-ram is '%s', but must be a multiple of 64K up to 8M, such as 2M", words->fast_ram);
    return true;
}

static bool interpret_hardware(TargetOptions *target, const Words *words, GError **error)
{
    enum { MOST_FPS = 60 };
    if (words->machine && g_ascii_strcasecmp(words->machine, "atari2600") == 0)
        target->load.platform = PLATFORM_ATARI2600;
    else if (words->machine && g_ascii_strcasecmp(words->machine, "amiga500") == 0)
        target->load.platform = PLATFORM_AMIGA500;
    else if (words->machine)
        return fail(error, "--machine is '%s', but must be atari2600 or amiga500", words->machine);
    for (Tv named = TV_NTSC; words->tv && named <= TV_PAL; named++)
        target->tv = g_ascii_strcasecmp(words->tv, tv_name(named)) == 0 ? named : target->tv;
    if (words->tv && target->tv == TV_DETECT)
        return fail(error, "--tv is '%s', but must be ntsc or pal", words->tv);
    char *end = NULL;
    target->fps = words->fps ? g_ascii_strtod(words->fps, &end) : 0;
    if (words->fps && (*end || !(target->fps >= 1 && target->fps <= MOST_FPS)))
        return fail(error, "--fps is '%s', but must be a number from 1 to %d, such as 25", words->fps, MOST_FPS);
    return interpret_ram(&target->ram, words, error);
}

bool option_number(const char *option, const char *text, unsigned least, unsigned most, unsigned *number,
                   GError **error)
{
    guint64 value = *number;
    if (text && !g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return fail(error, "%s is '%s', but must be a whole number from %u to %u", option, text, least, most);
    *number = (unsigned)value;
    return true;
}

static bool interpret(Arguments *arguments, const Command *command, const Words *words, GError **error)
{
    if (!arguments->files && !(command->takes & TAKES_SEQUENCE))
        return fail(error, "%s needs a file; try 'rastertime %s --help'", command->name, command->name);
    if (arguments->files && arguments->files[1] && !(command->takes & TAKES_MANY_FILES))
        return fail(error, "%s takes one file, but '%s' is a second%s", command->name, arguments->files[1],
                    strstr(command->arguments, " -o ") ? "; the file to write goes after -o" : "");
    arguments->frames = command->default_frames;
    if (!option_number("--frames", words->frames, 1, MAX_FRAMES, &arguments->frames, error))
        return false;
    arguments->target = (TargetOptions){
        .load = {.defines = (const char *const *)arguments->defines,
                 .include_folders = (const char *const *)arguments->include_folders,
                 .with = (const char *const *)arguments->with,
                 .vasm_flags = arguments->vasm},
        .cart = arguments->cart,
    };
    if (!interpret_hardware(&arguments->target, words, error))
        return false;
    arguments->target.input = arguments->input = input_script_new(words->input ? words->input : "none", error);
    arguments->input_given = words->input;
    if (arguments->input && !words->frames)
        arguments->frames = MAX(arguments->frames, input_script_until(arguments->input));
    return arguments->input;
}

static const char *tv_help(const Command *command)
{
    if (command->takes & TAKES_AMIGA)
        return "television standard (2600: detected; Amiga: pal)";
    return command->takes & TAKES_SOURCE ? "television standard (detected)" : "television standard (ntsc)";
}

bool arguments_parse(Arguments *arguments, const Command *command, struct poptOption *own, int argc, const char **argv)
{
    Words words = {0};
    g_autofree char *types = cart_type_names();
    g_autofree char *cart_help = g_strdup_printf("2600: cartridge type, if not the detected one: %s", types);
    g_autofree char *frames_help = command->default_frames == MAX_FRAMES
                                       ? g_strdup("end after this frame")
                                       : g_strdup_printf("frames to run (%u)", command->default_frames);
    bool runs = command->takes & TAKES_RUN, loads = command->takes & TAKES_SOURCE, amiga = command->takes & TAKES_AMIGA;
    struct poptOption none[] = {POPT_TABLEEND};
    struct poptOption plugging[] = {
        {"cart", 0, POPT_ARG_STRING, &arguments->cart, 0, cart_help, "TYPE"},
        POPT_TABLEEND,
    };
    struct poptOption running[] = {
        {"frames", 0, POPT_ARG_STRING, &words.frames, 0, frames_help, "N"},
        {"input", 0, POPT_ARG_STRING, &words.input, 0,
         "what the player does: items such as fire@100-160,right@20-90, a file of them, or none", "SPEC"},
        {"tv", 0, POPT_ARG_STRING, &words.tv, 0, tv_help(command), "ntsc|pal"},
        include_options(loads ? plugging : none, NULL),
        POPT_TABLEEND,
    };
    struct poptOption loading[] = {
        {NULL, 'D', POPT_ARG_ARGV, &arguments->defines, 0, "define a symbol for the source", "NAME[=VALUE]"},
        {NULL, 'I', POPT_ARG_ARGV, &arguments->include_folders, 0, "also look here for included files", "DIR"},
        {"machine", 0, POPT_ARG_STRING, &words.machine, 0, "if not what FILE's content suggests", "atari2600|amiga500"},
        POPT_TABLEEND,
    };
    struct poptOption amiga_running[] = {
        {"fps", 0, POPT_ARG_STRING, &words.fps, 0, "Amiga: the rate that the main loop is meant to have (every frame)",
         "N"},
        {"chip-ram", 0, POPT_ARG_STRING, &words.chip_ram, 0, "Amiga: chip RAM (512K)", "512K|1M"},
        {"slow-ram", 0, POPT_ARG_STRING, &words.slow_ram, 0, "Amiga: slow RAM at $C00000 (512K)", "0|512K"},
        {"fast-ram", 0, POPT_ARG_STRING, &words.fast_ram, 0, "Amiga: fast RAM at $200000, up to 8M (0)", "SIZE"},
        POPT_TABLEEND,
    };
    struct poptOption amiga_loading[] = {
        {"with", 0, POPT_ARG_ARGV, &arguments->with, 0, "Amiga: link a further source into the program", "FILE"},
        {"vasm", 0, POPT_ARG_STRING, &arguments->vasm, 0,
         "Amiga: the options that you give vasm, as in --vasm=\"-devpac -nocase\"", "OPTIONS"},
        POPT_TABLEEND,
    };
    struct poptOption all[] = {
        include_options(own, NULL),
        include_options(runs ? running : none, runs ? "Running it:" : NULL),
        include_options(runs && amiga ? amiga_running : none, NULL),
        include_options(loads ? loading : none, loads ? "Building it:" : NULL),
        include_options(amiga ? amiga_loading : none, NULL),
        {"help", 'h', POPT_ARG_NONE | POPT_ARGFLAG_DOC_HIDDEN, &words.help, 0, NULL, NULL},
        POPT_TABLEEND,
    };
    if (describe_if_asked(command, all, argv + 1))
        return false;
    g_autoptr(GError) error = NULL;
    if (options_read(arguments, command, all, &words.help, argc, argv, &error) && !words.help)
        interpret(arguments, command, &words, &error);
    arguments->status = error ? complain_of(error) : STATUS_CLEAN;
    char *texts[] = {words.frames, words.input,    words.tv,       words.machine,
                     words.fps,    words.chip_ram, words.slow_ram, words.fast_ram};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    return !error && !words.help;
}

void arguments_clear(Arguments *arguments)
{
    for (unsigned i = 0; arguments->sequence && i < arguments->sequence->len; i++)
        g_free(g_array_index(arguments->sequence, Argument, i).text);
    g_clear_pointer(&arguments->sequence, g_array_unref);
    g_strfreev(arguments->files);
    g_strfreev(arguments->defines);
    g_strfreev(arguments->include_folders);
    g_strfreev(arguments->with);
    g_free(arguments->vasm);
    g_free(arguments->cart);
    g_clear_pointer(&arguments->input, input_script_free);
}
