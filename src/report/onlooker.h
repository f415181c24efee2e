/* Between the dossier and each machine's onlooker. */
#pragma once

#include "report/dossier.h"

/* Each runs check_target. */
Report *atari_look_on(Dossier *dossier, const CheckOptions *options);
Report *amiga_look_on(Dossier *dossier, const CheckOptions *options);

/* The frames that an onlooker wants traced, besides those that the dossier chooses. */
typedef struct {
    GArray *sampled;  /* of unsigned: they stand for the run */
    GArray *novel;    /* likewise: code ran in them for the first time */
    unsigned reach;   /* a later frame that no rule has marked may take as long to reach as the whole run */
    unsigned typical; /* the last frame or, if the program ends in that, one midway */
} Shortlist;

static inline int per_mille(int64_t part, int64_t whole)
{
    return (int)MIN((PER_MILLE * part + whole / 2) / MAX(whole, 1), INT_MAX - 1);
}

/* Once the rules have judged. */
void dossier_take_frames(Dossier *dossier, Camera *camera, const Report *report, const Shortlist *shortlist);
