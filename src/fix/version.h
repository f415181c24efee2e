/* A revision, assembled and checked. */
#pragma once

#include "base/parallel.h"
#include "fix/fix.h"
#include "fix/revision.h"
#include "fix/survey.h"
#include "program/assertion.h"

/* What all the versions of a program share. */
typedef struct {
    const FixOptions *options;
    GArray *plays;      /* of CheckOptions: the runs by which each is judged */
    GPtrArray *scripts; /* owns the inputs of all but the first */
    Cores *cores;
} Brief;

typedef struct {
    const Brief *brief;
    Revision *revision;
    Target *target;
    Report *report;     /* of all the plays; NULL until it is checked */
    GPtrArray *reports; /* one for each, which own its strings */
} Version;

/* Takes the revision. Assertions are not enforced. */
Version *version_assemble(Revision *revision, const Brief *brief, GError **error);
/* Runs the plays that it has yet to. */
void version_check(Version *version);
void version_free(Version *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Version, version_free)

/* Whether it assembles as the user would assemble it. */
bool version_meets_assertions(const Version *version, GError **error);
/* An error that it has and the other has not, page crossings apart; or NULL. */
const Finding *version_new_error(const Version *version, const Version *other);

/* The line outside all macros that led to this one. */
static inline const SourceLine *outermost_call(const SourceLine *line)
{
    while (line->macro && line->caller)
        line = line->caller;
    return line;
}

/* The document that has this line, or NULL if it is not the user's to edit. */
Document *line_document(Revision *revision, const SourceLine *line);

/* `line` may be NULL. */
void fix_refuse(Fix *fix, const SourceLine *line, const char *format, ...) G_GNUC_PRINTF(3, 4);
