/* The files of runtime/, which stand in for libgcc and the C library. */
#pragma once

#include "base/embedded.h"

#include <glib.h>

extern const EmbeddedFile c_runtime[];

GBytes *runtime_file(const char *name);
/* The C file of the runtime that may define this symbol, or NULL. */
const char *runtime_file_for(const char *symbol);
/* Why C code asks for this undefined symbol and what to do, if the name tells that. Else NULL. */
const char *runtime_excuse(const char *symbol);
