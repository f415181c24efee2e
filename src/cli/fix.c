#include "fix/fix.h"
#include "cli/cli.h"

#include <stdio.h>

/* Names from users' files must not be able to steer the terminal. */
static void say(FILE *stream, const char *file, unsigned number, const char *kind, const char *text)
{
    g_autofree char *line = number ? g_strdup_printf("%s:%u: %s: %s", file, number, kind, text)
                                   : g_strdup_printf("%s: %s: %s", file, kind, text);
    for (char *at = line; *at; at++)
        *at = g_ascii_iscntrl(*at) ? '?' : *at;
    fprintf(stream, "%s\n", line);
}

/* A run of lines with one note has it once. */
static void say_edits(const Document *document)
{
    const char *last = "";
    unsigned last_number = 0;
    enum { NEAR_LINES = 4 };
    for (unsigned number = 1; number <= document_length(document); number++) {
        const char *note = document_note(document, number);
        if (!note)
            continue;
        if (!g_str_equal(note, last) || number > last_number + NEAR_LINES)
            say(stdout, document_path(document), number, "fixed", note);
        last = note;
        last_number = number;
    }
}

static void say_summary(FILE *stream, const Fix *fix, bool written)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (fix->paddings)
        g_string_append_printf(text, ", %u byte%s of padding", fix->padding_bytes, plural(fix->padding_bytes));
    if (fix->corrections)
        g_string_append_printf(text, ", %u count%s corrected", fix->corrections, plural(fix->corrections));
    if (fix->annotations)
        g_string_append_printf(text, ", %u count%s added", fix->annotations, plural(fix->annotations));
    bool is_edited = revision_is_edited(fix->revision);
    fprintf(stream, "%s%s; check %s ",
            !is_edited ? "nothing changed"
            : written  ? "saved"
                       : "not saved",
            text->str, is_edited && !written ? "would find" : "finds");
    if (fix->errors)
        fprintf(stream, "%u error%s", fix->errors, plural(fix->errors));
    else
        fputs("no errors", stream);
    if (fix->warnings)
        fprintf(stream, ", %u warning%s", fix->warnings, plural(fix->warnings));
    fputc('\n', stream);
}

static void print_patch(const Revision *revision)
{
    g_autoptr(GString) patch = g_string_new(NULL);
    g_autofree char *folder = revision_patch(revision, patch);
    fwrite(patch->str, 1, patch->len, stdout);
    if (folder)
        complain("the patch is to be applied in %s", folder);
}

static Status fix(int argc, const char **argv)
{
    int diff = false, annotate = false;
    struct poptOption own[] = {
        {"diff", 0, POPT_ARG_NONE, &diff, 0, "write nothing, and print a patch for `git apply`", NULL},
        {"annotate", 0, POPT_ARG_NONE, &annotate, 0, "also add cycle counts to kernel lines that have none", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &FIX_COMMAND, own, argc, argv))
        return arguments.status;
    FixOptions options = {
        arguments.target, {.frames = arguments.frames, .input = arguments.input}, annotate, !arguments.input_given};
    g_autoptr(GError) error = NULL;
    g_autoptr(Fix) result = fix_source(arguments.files[0], &options, &error);
    if (!result || (!diff && !revision_save(result->revision, &error)))
        return complain_of(error);
    if (diff)
        print_patch(result->revision);
    for (unsigned i = 0; !diff && i < result->revision->documents->len; i++)
        say_edits(result->revision->documents->pdata[i]);
    FILE *stream = diff ? stderr : stdout;
    for (unsigned i = 0; i < result->refusals->len; i++) {
        const Refusal *refusal = &g_array_index(result->refusals, Refusal, i);
        say(stream, refusal->file ? refusal->file : arguments.files[0], refusal->number, "not fixed", refusal->text);
    }
    say_summary(stream, result, !diff);
    return result->errors ? STATUS_FAULTS : STATUS_CLEAN;
}

const Command FIX_COMMAND = {
    .name = "fix",
    .arguments = "FILE [OPTION...]",
    .summary = "repair a 2600 source's page crossings and cycle comments",
    .help = "Each harmful page crossing gets the least padding that removes it, and an\n"
            "assertion that stops the assembler if it comes back. Stale cycle counts are\n"
            "corrected in the file's own style. The result is assembled, checked and run\n"
            "before it is saved; if it is no better or does not fit, nothing changes. Without\n"
            "--input it plays the game too.\n\n"
            "Exit status: 0 no error is left, 1 errors are left, 2 could not run.\n\n"
            "  rastertime fix game.asm --diff\n"
            "  rastertime fix game.asm --input reset@10-12,fire@100-160\n",
    .takes = TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = fix,
};
