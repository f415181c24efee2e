/* Programs that run beside a test, and the walkers in tests/recordings that they play. */
#pragma once

#include "support/command_runs.h"
#include "support/sources.h"

/* Waits for a condition to hold, and fails the test if it does not within a time that suits a busy machine. */
#define WAIT_UNTIL(condition)                                                                                          \
    for (gint64 began_at = g_get_monotonic_time(); !(condition);)                                                      \
    wait_a_moment(began_at, #condition)
void wait_a_moment(gint64 began_at, const char *condition);

/* Starts it with its output and errors going to the files NAME.out and NAME.err. It ends if the test's process does. */
GPid live_start(const char *program, const char *line, const char *name);
/* Sends the signal, unless that is 0, and returns the exit status, or -1 if a signal ended it. */
int live_finish(GPid process, int signal_number);
/* How often the text occurs in the file. */
unsigned occurrences(const char *path, const char *part);

/* Copies walker.asm, walker.s and the sky.inc that both include to the current folder. */
void put_walkers(void);
/* What `run --hash` prints, with its line end. */
char *hash_of_run(const char *file, const char *input, unsigned frames);
