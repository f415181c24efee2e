#include "check/explore/explore.h"
#include "cli/batch.h"

static Status check_file(Batch *batch, const Target *target, GString *out, G_GNUC_UNUSED GError **error)
{
    const Arguments *arguments = batch->arguments;
    CheckOptions options = {arguments->frames, arguments->input, progress_advance, &batch->progress, NULL};
    g_autoptr(Report) report = check_target(target, &options);
    if (batch->seconds && !arguments->input_given)
        explore(target, &options,
                &(ExploreOptions){(unsigned)MAX(batch->seconds, 0), batch->threads, progress_explore, &batch->progress},
                report);
    report->named = arguments->files[1];
    if (batch->json)
        report_write_json(report, out);
    else
        report_write_text(report, batch->colour, out);
    bool failed = batch->strict ? report->findings->len : report_count(report, SEVERITY_ERROR);
    return report->cut_short ? STATUS_FAILED : failed ? STATUS_FAULTS : STATUS_CLEAN;
}

static Status check(int argc, const char **argv)
{
    return batch_run(&CHECK_COMMAND, check_file, argc, argv);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "FILE... [OPTION...]",
    .summary = "run a program and report its timing faults",
    .help = "Each suspect is replayed with that one thing changed, and is an error only if the\n"
            "picture or the frame then differs. Without --input it then plays the game itself,\n"
            "and each finding says the --input that shows it.\n\n" INPUT_HELP "\n"
            "To accept a finding, or to state what you mean, end a line with one of:\n"
            "  ; rastertime: allow RULE\n"
            "  ; rastertime: expect cycle 41-44, expect lines 262, expect fps 25\n\n"
            "'rastertime explain RULE' tells more of each rule.\n\n"
            "  rastertime check game.asm --input reset@10-12,fire@100-160 --frames 3600\n",
    .lists_rules = true,
    .takes = TAKES_SOURCE | TAKES_RUN | TAKES_MANY_FILES,
    .default_frames = 600,
    .run = check,
};
