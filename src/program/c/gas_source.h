/* Makes gcc's assembly fit for an Amiga, before it is assembled. */
#pragma once

#include "program/c/unit.h"

/* `text` was printed with -g and -dP. Files that it names in .incbin are copied to the workspace, under names that
 * start with unit_file(unit, "-"). NULL after an error. */
GString *gas_source_prepare(Unit *unit, const char *text);

/* Reports an error at the C line behind `lines[index]`. Returns false. */
bool gas_source_error(Unit *unit, char *const *lines, unsigned index, const char *message);
