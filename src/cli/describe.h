/* The man page and the shells' completions. Both come from the commands' own tables of options, and so keep up with
 * them. A table exists only while its command runs: each is run with one of the options below, and arguments_parse
 * answers. */
#pragma once

#include "cli/cli.h"

#define MAN_PAGE_OPTION "--man-page"
#define COMPLETE_OPTION "--complete"

void print_man_page(const Command *const *commands, size_t count);
void print_man_section(const Command *command, const GPtrArray *options);

/* `words` are those after "rastertime", up to the one being typed. Prints a line for each word that could stand there:
 * the word, a tab and what it means. If there is none, the shell is to offer files. */
void print_completions(const Command *const *commands, size_t count, const char **words);
void print_command_completions(const Command *command, const GPtrArray *options, const char *previous,
                               const char *typed);

/* False, having done nothing, unless `words` begin with one of those options. */
bool describe_if_asked(const Command *command, const struct poptOption *table, const char **words);
/* What follows the options in --help. */
char *command_help(const Command *command);
