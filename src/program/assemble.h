/* Assembles dasm source, with dasm as a child process. */
#pragma once

#include "base/text.h"
#include "program/store.h"

/* `text` is the contents of the file at `path`. */
Program *assemble(const char *path, const Text *text, const LoadOptions *options, GError **error);
