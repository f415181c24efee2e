/* The inside of a Program, for the files that fill it. */
#pragma once

#include "base/arena.h"
#include "program/program.h"

enum { MAX_IMAGE_BYTES = 1 << 20, RAM_START = 0x80, RAM_BYTES = 0x80 };

struct Program {
    char *path;
    Platform platform;
    GBytes *image; /* a ROM, or the hunk file that was read */
    bool is_source, is_generated;
    char *caveat;
    GStringChunk *strings;
    GPtrArray *files;            /* the paths of the user's dasm sources */
    GPtrArray *all_lines;        /* owns every SourceLine */
    GPtrArray *lines;            /* those that made bytes, by rising offset */
    GArray *labels;              /* of Symbol, by rising offset */
    Symbol variables[RAM_BYTES]; /* for each address, the variable that holds it; no name if none does */

    Executable executable;
    GArray *sections;       /* of SectionOrigin, one a hunk */
    GArray *routines;       /* of Symbol: the labels that are not local, by rising offset */
    GPtrArray *annotations; /* of SourceLine */
    Volume *disk;           /* the one that it was read from, or NULL */
    Arena *arena;           /* holds the hunks, and the lines and names */
};

Program *program_new(const char *path);
/* A copy, as valid UTF-8, that lasts as long as the program. */
const char *program_keep_text(Program *program, const char *text);
SourceLine *program_keep_line(Program *program, const SourceLine *line);
