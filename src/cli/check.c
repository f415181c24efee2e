#include "check/report_json.h"
#include "cli/batch.h"
#include "report/between.h"
#include "report/dossier.h"

typedef struct {
    int profile;
    char *between;
} Extras;

/* `dossier` and `between` may be NULL. */
static void write_results(const Batch *batch, const Report *report, const Dossier *dossier, const Between *between,
                          GString *out)
{
    if (batch->json) {
        json_t *root = report_json(report);
        if (dossier)
            json_object_set_new(root, "profile", dossier_profile_json(dossier));
        if (between)
            json_object_set_new(root, "between", between_json(between));
        report_json_finish(root, out);
        return;
    }
    report_write_text(report, batch->colour, out);
    if (dossier)
        dossier_write_profile(dossier, batch->colour, out);
    if (between)
        between_write_text(between, batch->colour, out);
}

static Status check_file(Batch *batch, const Target *target, GString *out, GError **error)
{
    const Extras *extras = batch->context;
    CheckOptions options = batch_check_options(batch);
    g_autoptr(Between) between = extras->between ? between_measure(target, &options, extras->between, error) : NULL;
    if (extras->between && !between)
        return STATUS_FAILED;
    g_autoptr(Dossier) dossier = extras->profile ? dossier_new(target, true) : NULL;
    g_autoptr(Report) report = dossier ? dossier_check(dossier, &options) : check_target(target, &options);
    batch_explore(batch, target, report);
    report->named = batch->arguments->files[1];
    write_results(batch, report, dossier, between, out);
    bool failed = batch->strict ? report->findings->len : report_count(report, SEVERITY_ERROR);
    return report->cut_short ? STATUS_FAILED : failed ? STATUS_FAULTS : STATUS_CLEAN;
}

static Status check(int argc, const char **argv)
{
    Extras extras = {0};
    struct poptOption options[] = {
        {"profile", 0, POPT_ARG_NONE, &extras.profile, 0, "also print the cycles that each routine takes", NULL},
        {"between", 0, POPT_ARG_STRING, &extras.between, 0,
         "also print the least, typical and most cycles from one label to another", "A,B"},
        POPT_TABLEEND,
    };
    Status status = batch_run(&CHECK_COMMAND, check_file, options, &extras, argc, argv);
    g_free(extras.between);
    return status;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "FILE... [OPTION...]",
    .summary = "run a program and report its timing faults",
    .help = "Each suspect is replayed with that one thing changed, and is an error only if\n"
            "the picture or the frame then differs. Without --input it then plays the game\n"
            "itself, and each finding says the --input that shows it.\n\n" INPUT_HELP "\n"
            "To accept a finding, or to state what you mean, end a line with one of:\n"
            "  ; rastertime: allow RULE\n"
            "  ; rastertime: expect cycle 41-44, expect lines 262, expect fps 25\n\n"
            "'rastertime explain RULE' tells more of each rule.\n\n"
            "  rastertime check game.asm --input reset@10-12,fire@100-160 --frames 3600\n",
    .lists_rules = true,
    .takes = TAKES_AMIGA | TAKES_SOURCE | TAKES_RUN | TAKES_MANY_FILES,
    .default_frames = 600,
    .run = check,
};
