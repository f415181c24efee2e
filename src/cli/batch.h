/* For the commands that judge each of several files: their options, threads and order of output. */
#pragma once

#include "cli/cli.h"

typedef struct Batch Batch;

/* Writes its results to `out`, or sets the error. Any thread may run it. */
typedef Status JudgeFile(Batch *batch, const Target *target, GString *out, GError **error);

struct Batch {
    const Arguments *arguments;
    JudgeFile *judge;
    bool json, strict, colour;
    int seconds; /* of --explore, or -1 */
    unsigned threads;
    GString *for_sarif; /* if not NULL, gathers the JSON, which is then written as one log */
    Progress progress;
    GMutex lock;
    GCond job_done;
};

Status batch_run(const Command *command, JudgeFile *judge, int argc, const char **argv);
