/* What a line of 68000 source does, as far as its own words tell. */
#pragma once

#include "base/source_line.h"

/* A macro call counts as an instruction. */
LineKind line_kind_of(const char *text);
bool line_opens_section(const char *text);
