/* Assembles and links 68000 sources into a Program. */
#pragma once

#include "base/line_errors.h"
#include "link/object.h"
#include "program/store.h"

typedef struct {
    Program *program;
    const LoadOptions *options;
    GPtrArray *objects; /* which it owns, in the order of linking. The first one's first section is the entry */
    LineErrors *errors;
    GPtrArray *warnings;
    bool is_incomplete; /* a source gave no object */
} AmigaBuild;

AmigaBuild *amiga_build_new(const char *path, const LoadOptions *options);
void amiga_build_free(AmigaBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AmigaBuild, amiga_build_free)

/* Adds a source's object, and returns it, or NULL. Errors wait for amiga_build_link. */
Object *amiga_build_assemble(AmigaBuild *build, const char *path, GBytes *contents, bool shipped);
Program *amiga_build_link(AmigaBuild *build, GError **error);

/* The source at `path`, and those of `options->with`. */
Program *amiga_source_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error);
