/* Repairs a 2600 program's source: page crossings that do harm, and cycle counts in comments. Nothing is written. */
#pragma once

#include "check/check.h"
#include "fix/revision.h"

typedef struct {
    TargetOptions target;
    CheckOptions check;
    bool annotate; /* add counts to kernel lines that have none */
    bool explore;  /* also play the game, as `check` does without an input */
} FixOptions;

/* What was left as it is, and why. */
typedef struct {
    char *file; /* NULL for the program as a whole */
    unsigned number;
    char *text;
} Refusal;

typedef struct {
    Revision *revision; /* the edits, with a note on the lines of each; perhaps none */
    GArray *refusals;
    unsigned paddings, padding_bytes, corrections, annotations;
    unsigned errors, warnings; /* that `check` finds with the edits made */
} Fix;

Fix *fix_source(const char *path, const FixOptions *options, GError **error);
void fix_free(Fix *fix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fix, fix_free)
