#include "cli/batch.h"

#include "check/explore/explore.h"
#include "check/sarif.h"

#include <stdio.h>
#include <string.h>

/* One file's turn, which a worker thread may do. */
typedef struct {
    const char *path;
    GString *output;
    char *caveat;
    GError *error;
    Status status;
    bool done;
} Job;

static void judge_file(Job *job, Batch *batch)
{
    g_autoptr(Target) target = target_load(job->path, &batch->arguments->target, &job->error);
    if (!target)
        return;
    job->status = batch->judge(batch, target, job->output, &job->error);
    job->caveat = g_strdup(program_caveat(target->program));
}

typedef struct {
    Batch *batch;
    Job *jobs;
    unsigned count, printed;
    Status worst;
    GMutex lock;
} Queue;

static Status print_job(Job *job, Batch *batch)
{
    progress_erase(&batch->progress);
    if (job->caveat)
        complain("%s", job->caveat);
    if (batch->for_sarif)
        g_string_append(batch->for_sarif, job->output->str);
    else
        fputs(job->output->str, stdout);
    output_flush();
    Status status = job->error ? complain_of(job->error) : job->status;
    g_string_free(job->output, true);
    g_free(job->caveat);
    g_clear_error(&job->error);
    return status;
}

/* Results come out in the order of the files, however the work is spread. */
static void work(void *context, G_GNUC_UNUSED unsigned thread, unsigned index)
{
    Queue *queue = context;
    Job *job = &queue->jobs[index];
    job->path = queue->batch->arguments->files[index];
    job->output = g_string_new(NULL);
    judge_file(job, queue->batch);
    g_mutex_lock(&queue->lock);
    job->done = true;
    while (queue->printed < queue->count && queue->jobs[queue->printed].done) {
        Status status = print_job(&queue->jobs[queue->printed++], queue->batch);
        queue->worst = MAX(queue->worst, status);
    }
    g_mutex_unlock(&queue->lock);
}

static Status judge_files(Batch *batch)
{
    unsigned count = g_strv_length(batch->arguments->files);
    progress_start(&batch->progress, (uint64_t)count * batch->arguments->frames);
    g_autofree Job *jobs = g_new0(Job, count);
    Queue queue = {batch, jobs, .count = count};
    parallel_for(&batch->cores, count, work, &queue);
    g_mutex_clear(&queue.lock);
    Status worst = queue.worst;
    if (batch->for_sarif) {
        g_autoptr(GString) log = g_string_new(NULL);
        sarif_write(batch->for_sarif->str, RASTERTIME_VERSION, worst != STATUS_FAILED, log);
        fputs(log->str, stdout);
        output_flush();
        g_string_truncate(batch->for_sarif, 0);
    }
    return worst;
}

/* Each run reads the --input file anew, since that is watched too. It ends when the process does. */
static void judge_on_each_save(Batch *batch, Arguments *arguments)
{
    g_autoptr(FileWatch) watch = arguments->target.load.watch = file_watch_new();
    g_autofree char *spec = g_strdup(input_script_spec(arguments->input));
    if (g_file_test(spec, G_FILE_TEST_IS_REGULAR))
        file_watch_add(watch, spec);
    for (;;) {
        g_autoptr(GError) error = NULL;
        g_clear_pointer(&arguments->input, input_script_free);
        arguments->target.input = arguments->input = input_script_new(spec, &error);
        if (error)
            complain_of(error);
        else
            judge_files(batch);
        if (output_flush())
            return;
        g_autoptr(GDateTime) now = g_date_time_new_now_local();
        g_autofree char *time = g_date_time_format(now, "%T");
        fprintf(stderr, "rastertime: %s: waiting for a save; Ctrl-C ends\n", time);
        file_watch_wait(watch);
        fputc('\n', stderr);
    }
}

bool batch_parse(Batch *batch, Arguments *arguments, const Command *command, struct poptOption *own, int argc,
                 const char **argv)
{
    enum { MOST_SECONDS = 24 * 60 * 60, MOST_THREADS = 256 };
    g_autofree char *seconds_text = NULL, *threads_text = NULL;
    struct poptOption playing[] = {
        {"explore", 0, POPT_ARG_STRING, &seconds_text, 0,
         "play the game for this long, not for a moment; 0 for not at all", "SECONDS"},
        {"threads", 0, POPT_ARG_STRING, &threads_text, 0, "work on this many cores, not on all", "N"},
        POPT_TABLEEND,
    };
    struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, own, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, playing, 0, NULL, NULL},
        POPT_TABLEEND,
    };
    if (!arguments_parse(arguments, command, options, argc, argv))
        return false;
    unsigned seconds = 0, threads = g_get_num_processors();
    g_autoptr(GError) error = NULL;
    if (!option_number("--explore", seconds_text, 0, MOST_SECONDS, &seconds, &error) ||
        !option_number("--threads", threads_text, 1, MOST_THREADS, &threads, &error))
        arguments->status = complain_of(error);
    else if (seconds > 0 && arguments->input_given)
        arguments->status = complain("--explore plays the game itself, so it does not go with --input");
    batch->arguments = arguments;
    batch->seconds = seconds_text ? (int)seconds : -1;
    batch->cores.spare = (int)threads - 1;
    return arguments->status == STATUS_CLEAN;
}

Status batch_run(const Command *command, JudgeFile *judge, struct poptOption *own, void *context, int argc,
                 const char **argv)
{
    g_autofree char *format = NULL;
    int strict = false, watching = false;
    struct poptOption none[] = {POPT_TABLEEND};
    struct poptOption options[] = {
        {"format", 0, POPT_ARG_STRING, &format, 0, "GCC-style text, one line of JSON a file, or a SARIF log",
         "text|json|sarif"},
        {"strict", 0, POPT_ARG_NONE, &strict, 0, "exit with 1 for warnings too", NULL},
        {"watch", 0, POPT_ARG_NONE, &watching, 0, "do it again whenever a source or an included file is saved", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, own ? own : none, 0, NULL, NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    Batch batch = {.judge = judge, .context = context};
    if (!batch_parse(&batch, &arguments, command, options, argc, argv))
        return arguments.status;
    g_autoptr(GString) for_sarif = batch.for_sarif = g_strcmp0(format, "sarif") == 0 ? g_string_new(NULL) : NULL;
    batch.json = for_sarif || g_strcmp0(format, "json") == 0;
    if (format && !batch.json && strcmp(format, "text") != 0)
        return complain("--format is '%s', but must be text, json or sarif", format);
    batch.colour = output_takes_colour();
    batch.strict = strict;
    if (!watching)
        return judge_files(&batch);
    judge_on_each_save(&batch, &arguments);
    return STATUS_FAILED;
}

CheckOptions batch_check_options(Batch *batch)
{
    return (CheckOptions){batch->arguments->frames, batch->arguments->input, progress_advance,
                          .progress_context = &batch->progress};
}

void batch_explore(Batch *batch, const Target *target, Report *report)
{
    CheckOptions options = batch_check_options(batch);
    if (batch_explores(batch))
        explore(target, &options,
                &(ExploreOptions){(unsigned)MAX(batch->seconds, 0), &batch->cores, progress_explore,
                                  .progress_context = &batch->progress},
                report);
}
