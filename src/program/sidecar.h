/* Source lines for a ROM, from the listing and the symbol file that dasm left beside it. */
#pragma once

#include "program/store.h"

/* Returns the program with what lines can be trusted: `rom` itself, or one that replaces it. */
Program *sidecar_attach(Program *rom, const LoadOptions *options);
