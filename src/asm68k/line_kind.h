/* What a line of 68000 source does, as far as its own words tell. */
#pragma once

#include "base/source_line.h"

/* A macro call counts as an instruction. */
LineKind line_kind_of(const char *text);
bool line_opens_section(const char *text);
/* NULL unless it is an INCLUDE line. */
char *line_included_file(const char *text);
/* Above 0 if the line suggests 68000 source, below 0 if it suggests 6502 source for dasm. */
int line_evidence(const char *text);
