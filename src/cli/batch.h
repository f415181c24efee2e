/* For the commands that judge each of several files: their options, threads and order of output. */
#pragma once

#include "base/parallel.h"
#include "check/check.h"
#include "cli/cli.h"

typedef struct Batch Batch;

/* Writes its results to `out`, or sets the error. Any thread may run it. */
typedef Status JudgeFile(Batch *batch, const Target *target, GString *out, GError **error);

struct Batch {
    const Arguments *arguments;
    JudgeFile *judge;
    void *context; /* the command's own */
    bool json, strict, colour;
    int seconds; /* of --explore, or -1 */
    Cores cores;
    GString *for_sarif; /* if not NULL, gathers the JSON, which is then written as one log */
    Progress progress;
};

/* `own` has the command's further options, and may be NULL. */
Status batch_run(const Command *command, JudgeFile *judge, struct poptOption *own, void *context, int argc,
                 const char **argv);

/* arguments_parse, with --explore and --threads, for a command that does its own output. */
bool batch_parse(Batch *batch, Arguments *arguments, const Command *command, struct poptOption *own, int argc,
                 const char **argv);
CheckOptions batch_check_options(Batch *batch);

static inline bool batch_explores(const Batch *batch)
{
    return batch->seconds && !batch->arguments->input_given;
}

/* Does nothing unless it explores. */
void batch_explore(Batch *batch, const Target *target, Report *report);
