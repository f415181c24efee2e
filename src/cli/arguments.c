#include "atari/detect.h"
#include "cli/cli.h"

#include <glib/gstdio.h>
#include <stdio.h>

Status complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "rastertime: %s\n", text);
    return STATUS_FAILED;
}

Status complain_of(const GError *error)
{
    if (!g_error_matches(error, FAILURE, FAILURE_LOCATED))
        return complain("%s", error->message);
    fprintf(stderr, "%s%s", error->message, g_str_has_suffix(error->message, "\n") ? "" : "\n");
    return STATUS_FAILED;
}

/* Options as they were typed. */
typedef struct {
    char *frames, *input, *tv, *machine;
    int help;
} Words;

static bool interpret(Arguments *arguments, const Command *command, const Words *words, GError **error)
{
    if (!arguments->files && !(command->takes & TAKES_SEQUENCE))
        return fail(error, "%s needs a file; try 'rastertime %s --help'", command->name, command->name);
    if (arguments->files && arguments->files[1] && !(command->takes & TAKES_MANY_FILES))
        return fail(error, "%s takes one file, but '%s' is a second", command->name, arguments->files[1]);
    if (words->machine && g_ascii_strcasecmp(words->machine, "atari2600") != 0)
        return fail(error, "--machine is '%s', but this version emulates atari2600 alone", words->machine);
    guint64 frames = command->default_frames;
    if (words->frames && !g_ascii_string_to_unsigned(words->frames, 10, 1, MAX_FRAMES, &frames, NULL))
        return fail(error, "--frames is '%s', but must be a whole number from 1 to %d", words->frames, MAX_FRAMES);
    arguments->frames = (unsigned)frames;
    Tv tv = TV_DETECT;
    for (Tv named = TV_NTSC; words->tv && named <= TV_PAL; named++)
        tv = g_ascii_strcasecmp(words->tv, tv_name(named)) == 0 ? named : tv;
    if (words->tv && tv == TV_DETECT)
        return fail(error, "--tv is '%s', but must be ntsc or pal", words->tv);
    arguments->target = (TargetOptions){
        .load = {.defines = (const char *const *)arguments->defines,
                 .include_folders = (const char *const *)arguments->include_folders},
        .cart = arguments->cart,
        .tv = tv,
    };
    arguments->input = input_script_new(words->input ? words->input : "none", error);
    return arguments->input;
}

bool arguments_parse(Arguments *arguments, const Command *command, struct poptOption *own, int argc, const char **argv)
{
    Words words = {0};
    g_autofree char *types = cart_type_names();
    g_autofree char *cart_help = g_strdup_printf("cartridge type, if not the detected one: %s", types);
    g_autofree char *frames_help = g_strdup_printf("frames to run (%u)", command->default_frames);
    struct poptOption running[] = {
        {"frames", 0, POPT_ARG_STRING, &words.frames, 0, frames_help, "N"},
        {"input", 0, POPT_ARG_STRING, &words.input, 0,
         "what the player does: items such as fire@100-160,right@20-90, a file of them, or none", "SPEC"},
        {"tv", 0, POPT_ARG_STRING, &words.tv, 0, "television standard, if not the detected one", "ntsc|pal"},
        POPT_TABLEEND,
    };
    struct poptOption plugging[] = {
        {"cart", 0, POPT_ARG_STRING, &arguments->cart, 0, cart_help, "TYPE"},
        POPT_TABLEEND,
    };
    struct poptOption loading[] = {
        {NULL, 'D', POPT_ARG_ARGV, &arguments->defines, 0, "define a symbol for the assembler", "NAME[=VALUE]"},
        {NULL, 'I', POPT_ARG_ARGV, &arguments->include_folders, 0, "also look here for included files", "DIR"},
        {"machine", 0, POPT_ARG_STRING, &words.machine, 0, "the machine that FILE is for", "atari2600"},
        POPT_TABLEEND,
    };
    struct poptOption none[] = {POPT_TABLEEND};
    bool runs_a_file = command->takes & TAKES_RUN && command->takes & TAKES_SOURCE;
    struct poptOption all[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, own, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, command->takes & TAKES_RUN ? running : none, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, runs_a_file ? plugging : none, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, command->takes & TAKES_SOURCE ? loading : none, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE | POPT_ARGFLAG_DOC_HIDDEN, &words.help, 0, NULL, NULL},
        POPT_TABLEEND,
    };
    g_autofree char *title = g_strdup_printf("rastertime %s", command->name);
    argv[0] = title;
    poptContext context = poptGetContext(
        NULL, argc, argv, all, POPT_CONTEXT_NO_EXEC | (command->takes & TAKES_SEQUENCE ? POPT_CONTEXT_ARG_OPTS : 0));
    poptSetOtherOptionHelp(context, command->arguments);
    arguments->sequence = g_array_new(false, false, sizeof(Argument));
    int result = 0;
    while ((result = poptGetNextOpt(context)) >= 0)
        g_array_append_vals(arguments->sequence, &(Argument){result, poptGetOptArg(context)}, 1);
    arguments->files = g_strdupv((char **)poptGetArgs(context));
    g_autoptr(GError) error = NULL;
    if (result < -1) {
        fail(&error, "%s: %s; try '%s --help'", poptBadOption(context, 0), poptStrerror(result), title);
    } else if (words.help) {
        printf("%c%s.\n\n", g_ascii_toupper(*command->summary), command->summary + 1);
        poptPrintHelp(context, stdout, 0);
        printf("\n%s", command->help);
    } else {
        interpret(arguments, command, &words, &error);
    }
    arguments->status = error ? complain_of(error) : STATUS_CLEAN;
    poptFreeContext(context);
    g_free(words.frames);
    g_free(words.input);
    g_free(words.tv);
    g_free(words.machine);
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
    g_free(arguments->cart);
    g_clear_pointer(&arguments->input, input_script_free);
}

bool output_spares_input(const char *output, const char *input, GError **error)
{
    GStatBuf written, read;
    if (output && g_stat(output, &written) == 0 && g_stat(input, &read) == 0 && written.st_dev == read.st_dev &&
        written.st_ino == read.st_ino)
        return fail(error, "%s is also an input; choose another name for the output", output);
    return true;
}
