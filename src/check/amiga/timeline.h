/* Snapshots of the run, from which any frame can be run again. Their number is bounded, however long the run. */
#pragma once

#include "check/amiga/runner.h"

typedef struct Timeline Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);

/* Call it before each frame. */
void timeline_record(Timeline *timeline, const Runner *runner);
/* Asks that this frame, which is a recent one, stay quick to reach. */
void timeline_want(Timeline *timeline, unsigned frame);
/* Puts the runner at the start of the frame. */
void timeline_seek(const Timeline *timeline, Runner *runner, unsigned frame);
/* The latest frame, up to this one, that has a snapshot of its start. */
unsigned timeline_snapshot_before(const Timeline *timeline, unsigned frame);
/* Forgets what came after the start of this frame, so that the run can take another course from there. */
void timeline_cut(Timeline *timeline, unsigned frame);
