/* How a project's source speaks of its labels, which tells what depends on their staying together. */
#pragma once

#include "fix/version.h"

typedef enum {
    MENTION_ANY = 1,
    MENTION_LOW = 2 /* <name */,
    MENTION_HIGH = 4 /* >name */,
    MENTION_AS_DATA = 8
} Mention;

typedef struct Mentions Mentions;

/* Opens, in the version's revision, each file that has bytes in the program. */
Mentions *mentions_read(Version *version);
void mentions_free(Mentions *mentions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mentions, mentions_free)

/* A set of Mention. Local labels of one name are not told apart. */
unsigned mentions_of(const Mentions *mentions, const char *name);

/* The nearest label above from which the source measures a distance across the top of this line, as with
 * `SIZE = End - Table`; or NULL. */
const char *mentions_measure_across(const Mentions *mentions, const Document *document, unsigned number);
