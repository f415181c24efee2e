/* Findings in SARIF 2.1.0, which code hosts and editors import. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `reports` has a line of our own JSON for each file. Appends one log for them all. */
void sarif_write(const char *reports, const char *version, bool all_ran, GString *out);
