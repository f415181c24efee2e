/* Runs a program to any frame, and takes that frame's beam map. */
#pragma once

#include "check/report.h"
#include "report/beam_map.h"
#include "target/target.h"

/* What an author knows a site by. */
typedef struct {
    Place place;
    const char *label; /* the function, or the last label that is not local; NULL if there is neither */
} SiteName;

typedef struct Camera Camera;
struct Camera {
    BeamGeometry geometry;
    /* It is quickest to ask for frames in order. NULL if the program has ended before it. */
    BeamMap *(*shoot)(Camera *camera, unsigned frame);
    /* The frame that follows a machine's state: a Console, or an Amiga. The camera's own input plays no part. */
    BeamMap *(*shoot_from)(Camera *camera, const void *state, Controls controls);
    /* For a site in the last map. */
    SiteName (*name)(Camera *camera, uint32_t site);
    void (*free)(Camera *camera);
};

/* The names' strings go to `strings`. All three must outlive the camera. */
Camera *atari_camera_new(const Target *target, const InputScript *input, Report *strings);
Camera *amiga_camera_new(const Target *target, const InputScript *input, Report *strings);

static inline Camera *camera_new(const Target *target, const InputScript *input, Report *strings)
{
    return (target->platform == PLATFORM_AMIGA500 ? amiga_camera_new : atari_camera_new)(target, input, strings);
}

static inline void camera_free(Camera *camera)
{
    camera->free(camera);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Camera, camera_free)
