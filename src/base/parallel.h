/* Spreading independent jobs over threads. */
#pragma once

/* `thread` is below the `threads` that were asked for, and no two jobs with the same one run at once. */
typedef void (*ParallelJob)(void *context, unsigned thread, unsigned job);

/* Runs jobs 0 to `count` - 1, and returns when all are done. */
void parallel_for(unsigned threads, unsigned count, ParallelJob run, void *context);
