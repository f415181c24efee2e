/* What an onlooker gathers from a check: figures for every frame, measures of a sample, and a few frames whole. */
#pragma once

#include "check/check.h"
#include "report/measures.h"
#include "report/series.h"

#include <jansson.h>

enum { PER_MILLE = 1000 };

/* A frame that the reader can open. */
typedef struct {
    BeamMap *map;
    GPtrArray *routines; /* of each step */
    const char *reason, *input;
} Exhibit;

typedef struct {
    const Target *target;
    bool thorough; /* it samples many more frames, and may take as long as the check itself */
    Report *strings;
    Measures *measures;
    BeamGeometry geometry;
    GArray *exhibits;
    GArray *slacks; /* of Slack: the least at each WSYNC, timer wait or main loop's wait */

    Series lines;
    Series budget; /* per mille. 2600: of the tightest timer. Amiga: of the time that a pass has */
    Series pace;   /* 2600: per mille of the frame in which WSYNC does not hold the CPU. Amiga: passes that began */

    const Finding *sought; /* if not NULL, the run is made for this finding's frame and the slacks alone */
} Dossier;

Dossier *dossier_new(const Target *target, bool thorough);
void dossier_free(Dossier *dossier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dossier, dossier_free)

/* check_target, with the dossier looking on. */
Report *dossier_check(Dossier *dossier, const CheckOptions *options);
/* Plays again the games in which exploration made its findings, for their frames and their evidence. */
void dossier_revisit(Dossier *dossier, const CheckOptions *options, Report *report);

/* The frame of the fault or, if that is in start-up or has no place in it, the one in which its damage shows. */
unsigned finding_shown_frame(const Finding *finding);
/* Its index, or -1. */
int dossier_exhibit(const Dossier *dossier, unsigned frame, const char *input);

/* The routines, the slowest first. */
json_t *dossier_profile_json(const Dossier *dossier);
void dossier_write_profile(const Dossier *dossier, bool colour, GString *out);
