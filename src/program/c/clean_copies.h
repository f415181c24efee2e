/* gcc opens a unit's files itself. It would wait for ever on a pipe, and takes neither UTF-16 nor the marks that old
 * editors leave. So the files are looked at first and, if one needs it, gcc is given clean copies of them all. */
#pragma once

#include "program/c/unit.h"

/* Sets the unit's `copies`, if any are made. */
bool clean_copies_make(Unit *unit);
/* Where the copy of this absolute path is, or the path itself if it has none. */
char *clean_copy_of(const Unit *unit, const char *path);
/* The way back. */
char *clean_copy_original(const Unit *unit, char *path);
