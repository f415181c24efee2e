/* Edits to the cycle counts in comments. Each works on a copy of a checked version's revision, and returns how many
 * lines it changed. */
#pragma once

#include "fix/version.h"

/* Corrects those that are untrue, and the totals that follow from them. */
unsigned recount(Revision *revision, const Version *version);
/* Adds counts to the lines that run during the picture and have none. */
unsigned annotate(Revision *revision, const Version *version);

/* Where the comment begins in a line of a document, after its semicolon; 0 if it has none. */
size_t comment_start(const char *text);
