/* One build of the program, at some frame of the input, with the snapshots from which it can go back. */
#pragma once

#include "target/target.h"

#include <stdatomic.h>

/* A target that threads share. */
typedef struct {
    Target *target;
} Build;

Build *build_new(const char *path, const TargetOptions *options, GError **error);
Build *build_share(Build *build);
void build_release(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_release)

typedef struct {
    Build *build;
    Machine *machine;
    unsigned frame;  /* the last that has run */
    Picture picture; /* of that frame, if `is_drawn` */
    bool is_drawn;
    GBytes *frame_start; /* the machine as that frame began */
    News news;
    unsigned stop_frame; /* in which the program stopped, or 0 */
    bool hashing;
    uint64_t hash; /* if `hashing`: of frames 1 to `frame` */
    GArray *keyframes;
} Take;

/* Before frame 1. */
Take *take_new(Build *build, bool hashing);
void take_free(Take *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_free)

/* The program has stopped, and `run` would make no more frames. */
bool take_has_ended(const Take *take);
/* Runs the next frame. `sound` may be NULL. */
void take_advance(Take *take, const InputScript *input, Sound *sound);
/* Goes to a frame and draws it, unless the take ends sooner or `abandoned`, which may be NULL, is set. */
void take_seek(Take *take, const InputScript *input, unsigned frame, const atomic_bool *abandoned);
/* The input has changed from this frame on. If that has run, the take goes back, and has no picture until a seek. */
void take_forget_from(Take *take, unsigned frame);
