#include "check/amiga/runner.h"
#include "report/between.h"

typedef struct {
    Between *between;
    uint32_t first, second;
} Stopwatch;

static void listen(G_GNUC_UNUSED Runner *runner, const Heard *heard, void *context)
{
    const Stopwatch *stopwatch = context;
    if (heard->kind == HEARD_STEP)
        between_arrive(stopwatch->between, heard->pc == stopwatch->first, heard->pc == stopwatch->second,
                       heard->at.clock, heard->at.frame);
}

void amiga_run_between(const Target *target, const CheckOptions *options, const uint32_t offsets[2], Between *between)
{
    Stopwatch stopwatch = {between, target_address_of(target, offsets[0]), target_address_of(target, offsets[1])};
    g_autoptr(GHashTable) breakpoints = g_hash_table_new(NULL, NULL);
    g_hash_table_add(breakpoints, GUINT_TO_POINTER(stopwatch.first));
    g_hash_table_add(breakpoints, GUINT_TO_POINTER(stopwatch.second));
    WaitMap *map = wait_map_new();
    map->breakpoints = breakpoints;
    const Playing playing = {.script = options->input};
    Runner *runner = runner_new(target, map, &playing);
    runner->board->runs_every_poll = true; /* either label may be in a poll loop */
    runner_listen(runner, listen, &stopwatch);
    between->line_cycles = LINE_CLOCKS;
    while (runner_frames_run(runner) < options->frames && !runner_has_ended(runner))
        runner_run_frame(runner);
    runner_free(runner);
    wait_map_free(map);
}
