/* A figure for each frame of a run, in bounded room: neighbouring frames share a bucket as the run grows. */
#pragma once

#include <stdbool.h>

enum { SERIES_BUCKETS = 2048 };

typedef struct {
    int least, most;
    unsigned least_frame, most_frame; /* the first with each; 0 if the bucket is empty */
} Bucket;

/* All zeros is an empty one. */
typedef struct {
    unsigned shift, count; /* a bucket has 1 << `shift` frames */
    Bucket buckets[SERIES_BUCKETS];
} Series;

void series_note(Series *series, unsigned frame, int value);
/* Of the whole run. */
Bucket series_extremes(const Series *series);
/* The bucket with the highest figure that is below `ceiling`, or NULL. */
const Bucket *series_peak_below(const Series *series, int ceiling);
