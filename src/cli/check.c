#include "check/explore/explore.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* One file's check, which a worker thread may do. */
typedef struct {
    const char *path;
    GString *output;
    char *caveat;
    GError *error;
    Status status;
    bool done;
} Job;

typedef struct {
    const Arguments *arguments;
    bool json, strict, colour, exploring;
    unsigned seconds, threads;
    Progress progress;
    GMutex lock;
    GCond job_done;
} Batch;

static void check_file(Job *job, Batch *batch)
{
    const Arguments *arguments = batch->arguments;
    g_autoptr(Target) target = target_load(job->path, &arguments->target, &job->error);
    if (!target)
        return;
    CheckOptions options = {arguments->frames, arguments->input, progress_advance, &batch->progress};
    g_autoptr(Report) report = check_target(target, &options);
    if (batch->exploring && target->platform == PLATFORM_ATARI2600)
        explore(target, &options, &(ExploreOptions){batch->seconds, batch->threads, progress_explore, &batch->progress},
                report);
    report->named = arguments->files[1];
    if (batch->json)
        report_write_json(report, job->output);
    else
        report_write_text(report, batch->colour, job->output);
    job->caveat = g_strdup(program_caveat(target->program));
    bool failed = batch->strict ? report->findings->len : report_count(report, SEVERITY_ERROR);
    job->status = report->cut_short ? STATUS_FAILED : failed ? STATUS_FAULTS : STATUS_CLEAN;
}

static void work(void *job, void *context)
{
    Batch *batch = context;
    check_file(job, batch);
    g_mutex_lock(&batch->lock);
    ((Job *)job)->done = true;
    g_cond_signal(&batch->job_done);
    g_mutex_unlock(&batch->lock);
}

static Status print_when_done(Job *job, Batch *batch)
{
    g_mutex_lock(&batch->lock);
    while (!job->done)
        g_cond_wait(&batch->job_done, &batch->lock);
    g_mutex_unlock(&batch->lock);
    progress_erase(&batch->progress);
    if (job->caveat)
        complain("%s", job->caveat);
    fputs(job->output->str, stdout);
    fflush(stdout);
    Status status = job->error ? complain_of(job->error) : job->status;
    g_string_free(job->output, true);
    g_free(job->caveat);
    g_clear_error(&job->error);
    return status;
}

/* Results come out in the order of the files, however the work is spread. */
static Status check_files(Batch *batch)
{
    unsigned count = g_strv_length(batch->arguments->files);
    progress_start(&batch->progress, (uint64_t)count * batch->arguments->frames);
    g_autofree Job *jobs = g_new0(Job, count);
    GThreadPool *pool = count > 1 ? g_thread_pool_new(work, batch, (int)batch->threads, false, NULL) : NULL;
    for (unsigned i = 0; i < count; i++) {
        jobs[i] = (Job){.path = batch->arguments->files[i], .output = g_string_new(NULL)};
        if (pool)
            g_thread_pool_push(pool, &jobs[i], NULL);
        else
            work(&jobs[i], batch);
    }
    Status worst = STATUS_CLEAN;
    for (unsigned i = 0; i < count; i++) {
        Status status = print_when_done(&jobs[i], batch);
        worst = MAX(worst, status);
    }
    if (pool)
        g_thread_pool_free(pool, false, true);
    return worst;
}

static Status check(int argc, const char **argv)
{
    g_autofree char *format = NULL;
    int strict = false, seconds = -1, threads = (int)g_get_num_processors();
    struct poptOption options[] = {
        {"format", 0, POPT_ARG_STRING, &format, 0, "GCC-style text, or one line of JSON a file", "text|json"},
        {"strict", 0, POPT_ARG_NONE, &strict, 0, "exit with 1 for warnings too", NULL},
        {"explore", 0, POPT_ARG_INT, &seconds, 0, "play the game for this long, not for a moment; 0 for not at all",
         "SECONDS"},
        {"threads", 0, POPT_ARG_INT, &threads, 0, "work on this many cores, not on all", "N"},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &CHECK_COMMAND, options, argc, argv))
        return arguments.status;
    bool json = g_strcmp0(format, "json") == 0;
    if (format && !json && strcmp(format, "text") != 0)
        return complain("--format is '%s', but must be text or json", format);
    if (seconds < -1 || threads < 1)
        return complain("%s", threads < 1 ? "--threads must be 1 or more" : "--explore cannot be negative");
    if (seconds > 0 && arguments.input_given)
        return complain("--explore plays the game itself, so it does not go with --input");
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return check_files(&(Batch){.arguments = &arguments,
                                .json = json,
                                .strict = strict,
                                .colour = colour,
                                .exploring = seconds && !arguments.input_given,
                                .seconds = (unsigned)MAX(seconds, 0),
                                .threads = (unsigned)threads});
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "FILE... [OPTION...]",
    .summary = "run a program and report its timing faults",
    .help = "Each suspect is replayed with that one thing changed, and is an error only if the\n"
            "picture or the frame then differs. Code that does not run is not checked, so use\n"
            "--input to get past a title screen.\n\n" INPUT_HELP "\n"
            "On the 2600:\n"
            "  page-cross       a read or branch pays a cycle that changes the picture\n"
            "  line-overrun     a path reaches WSYNC too late and costs a scanline\n"
            "  timer-overrun    the timer ran out before the code waited for it\n"
            "  frame-length     the line count changes, or there is no frame\n"
            "  pal-odd-lines    an odd PAL frame loses its colour\n"
            "  vsync-length     VSYNC is too short for a television to lock to\n"
            "  hmove-window     a motion register changes while HMOVE is at work\n"
            "  late-write       a write lands in the middle of what it draws\n"
            "  undriven-read    a result depends on bits that the TIA does not drive\n"
            "  missing-hash     a constant is read as an address in RAM\n"
            "  uninitialised    behaviour depends on RAM or registers at power-on\n"
            "  start-bank       the program does not start from every bank\n"
            "  stack-collision  the stack and a variable overwrite each other\n"
            "  cpu-jam          the CPU halts\n"
            "  cycle-comment    a cycle count in a comment is not what the code takes\n\n"
            "On the Amiga:\n"
            "  loop-rate        the main loop passes its wait more than once a frame\n"
            "  frame-overrun    a pass takes longer than its frame\n"
            "  torn-beam-read   the beam moves between two reads, and a wait ends early\n"
            "  missed-line      a wait misses its line or its request bit, and loses a frame\n"
            "  blitter-busy     the CPU uses the blitter's registers or data while it runs\n"
            "  copper-no-end    the copper runs off its list\n"
            "  stale-pointer    a bitplane or sprite pointer is never set, or not renewed\n"
            "  not-chip-ram     DMA is pointed at data that is not bound to chip RAM\n"
            "  odd-address      an address error, or another unhandled exception\n"
            "  no-restore       the program exits with the system's hardware left changed\n"
            "  spin             the program hangs, or never waits for a frame\n"
            "  system-crash     a library call would bring the system down\n"
            "  unsupported      the program needs AGA, or a call that is not served\n\n"
            "On both:\n"
            "  expectation      an expect comment does not hold\n\n"
            "To accept a finding, end its line with:  ; rastertime: allow RULE\n"
            "To state intent:  ; rastertime: expect cycle 41-44, expect lines 262, expect fps 25\n\n"
            "  rastertime check game.asm --input reset@10-12,fire@100-160 --frames 3600\n",
    .takes = TAKES_SOURCE | TAKES_RUN | TAKES_MANY_FILES,
    .default_frames = 600,
    .run = check,
};
