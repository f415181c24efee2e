/* One C file on its way to an ELF object. */
#pragma once

#include "base/workspace.h"
#include "program/program.h"
#include "program/project.h"

/* The compiler's programs, and the folder in which they work. */
typedef struct {
    Workspace *workspace;
    char *compiler, *assembler;
    char *compiler_headers, *runtime; /* folders */
    char *current;                    /* the user's current folder, ending in a slash */
} Toolchain;

typedef struct {
    const Toolchain *toolchain;
    const LoadOptions *options;
    char *path;   /* absolute */
    char *copies; /* the folder under which gcc finds clean copies of the files, or NULL */
    unsigned number;
    Project *project;
    GPtrArray *sources; /* the absolute paths of the files that were read */
    GBytes *object;     /* NULL if it failed */
    GPtrArray *warnings;
    GString *messages; /* whole lines, about why it failed */
    GError *error;     /* or this, if the source is not to blame */
} Unit;

/* How the user would name a file: from the current folder, or as <string.h> if it comes with the compiler or us. */
char *toolchain_shown(const Toolchain *toolchain, const char *path);
bool toolchain_owns(const Toolchain *toolchain, const char *path);
/* Line 0 stands for the whole file. Returns false. */
bool unit_error(Unit *unit, const char *path, unsigned line, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* A name in the workspace that no other unit has. */
char *unit_file(const Unit *unit, const char *suffix);
