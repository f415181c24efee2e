#include "base/file.h"
#include "cli/batch.h"
#include "report/page.h"
#include "report/perfetto.h"

typedef struct {
    Batch *batch;
    Dossier *dossier;
    Report *report;
    Proof *proof;
} Makings;

/* The check is part 0, and the proof part 1. */
static void make_part(void *context, G_GNUC_UNUSED unsigned thread, unsigned part)
{
    Makings *makings = context;
    Batch *batch = makings->batch;
    const Target *target = makings->dossier->target;
    if (part == 0) {
        CheckOptions options = batch_check_options(batch);
        makings->report = dossier_check(makings->dossier, &options);
        batch_explore(batch, target, makings->report);
        dossier_revisit(makings->dossier, &options, makings->report);
    } else {
        /* A longer run is the check's to make: it would add nothing to what is proved. */
        CheckOptions options = {MIN(batch->arguments->frames, REPORT_COMMAND.default_frames),
                                .input = batch->arguments->input};
        makings->proof = prove_target(target, &(ProveOptions){options, .cores = &batch->cores});
    }
}

static Report *write_page(Batch *batch, const Target *target, bool proves, GString *out)
{
    g_autoptr(Dossier) dossier = dossier_new(target, batch_explores(batch));
    Makings makings = {batch, .dossier = dossier};
    parallel_for(&batch->cores, proves && target->platform == PLATFORM_ATARI2600 ? 2 : 1, make_part, &makings);
    g_autoptr(Proof) proof = makings.proof;
    page_write(dossier, makings.report, proof, out);
    return makings.report;
}

static Report *write_trace(Batch *batch, const Target *target, GString *out)
{
    CheckOptions options = batch_check_options(batch);
    Report *report = check_target(target, &options);
    perfetto_write(target, options.input, report, out);
    return report;
}

static Status report_file(Batch *batch, const char *output, bool proves)
{
    const Arguments *arguments = batch->arguments;
    g_autoptr(GError) error = NULL;
    if (!outputs_check(&output, 1, arguments, &error))
        return complain_of(error);
    g_autoptr(Target) target = target_load(arguments->files[0], &arguments->target, &error);
    if (!target)
        return complain_of(error);
    if (program_caveat(target->program))
        complain("%s", program_caveat(target->program));
    progress_start(&batch->progress, arguments->frames);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *name = g_ascii_strdown(output, -1);
    g_autoptr(Report) report =
        g_str_has_suffix(name, ".json") ? write_trace(batch, target, out) : write_page(batch, target, proves, out);
    progress_erase(&batch->progress);
    if (!file_replace(output, out->str, out->len, &error))
        return complain_of(error);
    unsigned errors = report_count(report, SEVERITY_ERROR), warnings = report_count(report, SEVERITY_WARNING);
    fprintf(stderr, "%s: %u error%s and %u warning%s in %u frame%s\n", output, errors, plural(errors), warnings,
            plural(warnings), report->frames, plural(report->frames));
    return report->cut_short ? STATUS_FAILED : errors ? STATUS_FAULTS : STATUS_CLEAN;
}

static Status report(int argc, const char **argv)
{
    g_autofree char *output = NULL;
    int skips_proof = false;
    struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the page to write or, for F.json, a trace for Perfetto",
         "F.html"},
        {"no-prove", 0, POPT_ARG_NONE, &skips_proof, 0, "2600: leave out the verdicts of prove", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    Batch batch = {0};
    if (!batch_parse(&batch, &arguments, &REPORT_COMMAND, options, argc, argv))
        return arguments.status;
    if (!output)
        return complain("report needs -o with the file to write, such as -o report.html");
    return report_file(&batch, output, !skips_proof);
}

const Command REPORT_COMMAND = {
    .name = "report",
    .arguments = "FILE -o F.html [OPTION...]",
    .summary = "write a page with the picture, beam map, profile and findings",
    .help = "Checks the program as `check` does, and exits as it would. The page works\n"
            "offline, and holds the program's source.\n\n" INPUT_HELP "\n"
            "  rastertime report game.asm -o report.html\n"
            "  rastertime report demo.s --frames 300 -o trace.json\n",
    .takes = TAKES_AMIGA | TAKES_SOURCE | TAKES_RUN,
    .default_frames = 600,
    .run = report,
};
