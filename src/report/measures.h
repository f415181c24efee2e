/* What the instructions and routines took in the frames that were traced. */
#pragma once

#include "report/camera.h"

typedef struct {
    unsigned number; /* counts from 0, in the order found */
    uint32_t site;
    SiteName name;
    uint64_t cycles;              /* of work, in the sampled frames */
    unsigned least, most;         /* cycles of one run; `most` is 0 if none was measured */
    unsigned first_end, last_end; /* 2600: the cycles of the line on which it ends */
} SiteMeasure;

/* Its own code, not what it calls. */
typedef struct {
    unsigned number;
    const char *name;
    const SiteMeasure *start;
    uint64_t cycles, waiting_cycles, calls; /* in the sampled frames */
    unsigned most_cycles;                   /* of work in any one frame */
    unsigned frame_cycles;
} Routine;

typedef struct {
    GPtrArray *sites, *routines; /* by number */
    GHashTable *by_site, *by_name;
    unsigned sampled_frames;
    uint64_t sampled_cycles;
    uint64_t bus_slots[BUS_USERS];
    Report *strings;
} Measures;

Measures *measures_new(Report *strings);
void measures_free(Measures *measures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measures, measures_free)

/* The map must be the camera's last. Only a frame that is `sampled` counts towards the means, as others are chosen for
 * being unusual. Returns each step's Routine. */
GPtrArray *measures_add(Measures *measures, Camera *camera, const BeamMap *map, bool sampled);
/* For a site in a map that has been added. */
const SiteMeasure *measures_site(const Measures *measures, uint32_t site);
/* What a call to this site is known by. */
const char *measures_call_name(const Measures *measures, uint32_t target);
/* Those that took any time, the slowest first. Free the array. */
GPtrArray *measures_ranking(const Measures *measures);

static inline double per_frame(const Measures *measures, uint64_t total)
{
    return (double)total / MAX(measures->sampled_frames, 1);
}
