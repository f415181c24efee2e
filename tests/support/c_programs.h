/* Small C programs for the Amiga. */
#pragma once

#include "support/command_runs.h"
#include "support/sources.h"

/* Skips the test if the cross compiler is not installed. */
void need_cross_compiler(void);
/* What the program writes to the serial port. It may include the headers of tests/guest. */
char *serial_of(const char *arguments);
void assert_serial(const char *arguments, const char *expected);
