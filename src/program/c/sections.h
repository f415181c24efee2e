/* Sorts the many sections that a compiler makes into a few hunks. */
#pragma once

#include "base/line_errors.h"
#include "link/object.h"

/* Names them so that the linker joins those of a kind, and the empty ones to `entry`. */
void sections_group(Object *object, const Section *entry);
/* Reports what the sections ask for that an Amiga program cannot have. Call it before they are pruned. */
void sections_check(const Object *object, LineErrors *errors);
