/* Between the dossier and each machine's onlooker. */
#pragma once

#include "report/dossier.h"

/* Each runs check_target. */
Report *atari_look_on(Dossier *dossier, const CheckOptions *options);
Report *amiga_look_on(Dossier *dossier, const CheckOptions *options);

/* The frames that an onlooker wants traced, besides those that the dossier chooses. */
typedef struct {
    GArray *sampled; /* of unsigned: they stand for the run */
    GArray *novel;   /* likewise: code ran in them for the first time */
    unsigned typical;
} Shortlist;

/* Once the rules have judged. */
void dossier_take_frames(Dossier *dossier, Camera *camera, const Report *report, const Shortlist *shortlist);
