/* Places in the source where padding can go: execution cannot fall into it, and no data runs on across it. */
#pragma once

#include "fix/mentions.h"

typedef struct {
    const SourceLine *next; /* the bytes that it would precede */
    const char *file;
    unsigned number; /* that the line of padding would take */
} Gap;

typedef struct {
    Version *version;
    const Mentions *mentions;
    const Visit *visits;
} Terrain;

/* The gaps at which padding would move the byte at `offset`, nearest first, as an array of Gap. */
GArray *gaps_before(const Terrain *terrain, uint32_t offset, unsigned most);
/* The first gap after that byte that it would carry along. False if there is none. */
bool gap_after(const Terrain *terrain, uint32_t offset, Gap *gap);

/* Whether a line outside macros is assembled more than once, as in a REPEAT. */
bool line_is_repeated(const Program *program, const SourceLine *line);
