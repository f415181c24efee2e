/* Which sections of a program's objects are in use. */
#pragma once

#include "link/object.h"

typedef struct {
    const char *name;
    const Object *object; /* that needs it */
    const SourceLine *line;
} Need;

typedef struct {
    GHashTable *definitions; /* by name */
    GHashTable *sections;    /* those in use */
    GArray *needs;           /* of Need: each use, from those, of a symbol that no object defines */
} Reach;

/* The first section of the first object is in use, and so is every section of an object that is not in `optional`.
 * A symbol that no object defines is renamed if one defines it with a leading underscore more or less: Amiga
 * assemblers know the C name `draw` as `_draw`. */
Reach reach_of(const GPtrArray *objects, GHashTable *optional);
void reach_clear(Reach *reach);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

/* Empties the object's other sections and forgets their symbols. */
void reach_prune(const Reach *reach, Object *object);
