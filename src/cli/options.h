/* Reads a command line by a table of popt's, and says what is wrong with one. */
#pragma once

#include "cli/cli.h"

static inline struct poptOption include_options(struct poptOption *table, const char *heading)
{
    return (struct poptOption){NULL, 0, POPT_ARG_INCLUDE_TABLE, table, 0, heading, NULL};
}

/* Fills the table's variables, and the `files` and `sequence` of `arguments`. Prints the help if that sets
 * `wants_help`. */
bool options_read(Arguments *arguments, const Command *command, struct poptOption *table, const int *wants_help,
                  int argc, const char **argv, GError **error);
