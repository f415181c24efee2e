/* Refuses, by their content, files that are clearly not for the Atari 2600. */
#pragma once

#include "base/failure.h"
#include "base/text.h"

/* Fails if the file starts with the signature of another format. */
bool identify_format(const char *path, GBytes *contents, GError **error);
/* Fails unless the text could be 6502 source for dasm. */
bool identify_source(const char *path, const Text *text, GError **error);
