/* What stage.c, which finds and reads files, shares with rewrite.c, which copies their lines. */
#pragma once

#include "program/expand.h"
#include "program/project.h"
#include "program/stage.h"

struct Stage {
    const Workspace *workspace;
    const LoadOptions *options;
    Project *project;
    Expander *expander;
    GStringChunk *strings;
    GPtrArray *texts, *sheets;
    GHashTable *sheets_by_name; /* name of a copy -> Sheet */
    GHashTable *copies;         /* kind and path of a file -> name of its copy */
    GHashTable *refusals;       /* name made from a macro's arguments -> why it has no copy, or NULL if it has */
    GHashTable *string_symbols; /* name -> its latest value, since INCLUDE accepts a symbol */
    GPtrArray *incdirs;
    GArray *bodies; /* of MacroBody */
    size_t bytes_read;
    unsigned depth;
    GError *error; /* the first failure that is not the fault of one line */
};

typedef struct {
    char *path;
    unsigned incdir;
} Candidate;

/* A copy of the text that lasts as long as the stage. */
const char *stage_keep(Stage *stage, const char *text);
void stage_write(Stage *stage, const char *name, const void *bytes, size_t size);
/* Returns the folder's index. */
unsigned stage_add_incdir(Stage *stage, const char *operand);
/* Takes note of the symbol if its value is a string. */
void stage_note_symbol(Stage *stage, const char *name, const char *value);

/* The files that a name can mean, as an array of Candidate. There are several only if several INCDIR folders have
 * it, and at least one, whose path is NULL if nothing was found. */
GArray *stage_candidates(Stage *stage, const char *name, const char *includer);
/* Copies the file at `path`, or if that is NULL our own header for `written`, and returns the copy's name: `name`,
 * or if that is NULL one of our choice. */
const char *stage_copy(Stage *stage, Op op, const char *written, const char *path, const char *name, GError **error);

void rewrite_source(Stage *stage, const char *name, const char *path, const Text *text, bool shipped);
