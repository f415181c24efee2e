/* Tells by their content which machine files are for, and refuses those that are for neither. */
#pragma once

#include "base/text.h"
#include "program/program.h"

/* Fails if the file starts with the signature of another format. */
bool identify_format(const char *path, GBytes *contents, GError **error);
/* For a file that text_new() refuses. Fails if it is text after all, in an encoding that is not read. */
bool identify_binary(const char *path, GBytes *contents, GError **error);
/* `text` is NULL for a binary file. In doubt, it is the 2600. */
Platform identify_platform(const char *path, const Text *text, const LoadOptions *options);
/* Fails unless the text could be 6502 source for dasm. */
bool identify_source(const char *path, const Text *text, GError **error);
/* Whether a compiler made this source from another text, as game.bas.asm is made from a game.bas in its project. */
bool identify_generated(const char *path, const LoadOptions *options);
