/* Finds the commands that a page of the manual shows. */
#pragma once

#include "support/test.h"

typedef struct {
    char *line;      /* without a prompt or a comment */
    GString *output; /* NULL if the page shows none */
} ShownCommand;

/* An array of examples, each an array of ShownCommand that a reader would type one after another.
 *
 * Every line of an `sh` block is a command. In any other block, so is a line that has a prompt, whose output follows
 * it, or that begins with a program of ours. Outside a block, such a line is an example by itself if it is indented or
 * between backquotes. */
GPtrArray *manual_examples(const char *markdown);

/* Whether the output is what is shown, in which `...` stands for any lines or, within a line, for any part of it. */
gboolean output_is_as_shown(const char *output, const char *shown);
