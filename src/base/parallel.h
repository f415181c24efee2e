/* Spreading independent jobs over threads. */
#pragma once

#include <stdatomic.h>

/* The cores that a command may use besides the one it runs on. Loops within loops share them, so a core that one file
 * no longer needs helps with another. NULL stands for none. */
typedef struct {
    atomic_int spare;
} Cores;

/* `thread` is below the loop's `count`, and no two jobs with the same one run at once. */
typedef void (*ParallelJob)(void *context, unsigned thread, unsigned job);

/* Starts jobs 0 to `count` - 1 in that order, and returns when all are done. */
void parallel_for(Cores *cores, unsigned count, ParallelJob run, void *context);
/* How many jobs a loop that began now would run at once. */
unsigned parallel_width(const Cores *cores);
