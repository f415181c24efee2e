#include "report/series.h"

#include <glib.h>

static Bucket merged(Bucket earlier, Bucket later)
{
    if (!earlier.most_frame || !later.most_frame)
        return earlier.most_frame ? earlier : later;
    const Bucket *low = later.least < earlier.least ? &later : &earlier;
    const Bucket *high = later.most > earlier.most ? &later : &earlier;
    return (Bucket){low->least, high->most, low->least_frame, high->most_frame};
}

static void halve(Series *series)
{
    for (unsigned i = 0; i < SERIES_BUCKETS; i++)
        series->buckets[i] =
            2 * i < SERIES_BUCKETS ? merged(series->buckets[2 * i], series->buckets[2 * i + 1]) : (Bucket){0};
    series->count = (series->count + 1) / 2;
    series->shift++;
}

void series_note(Series *series, unsigned frame, int value)
{
    while ((frame - 1) >> series->shift >= SERIES_BUCKETS)
        halve(series);
    unsigned index = (frame - 1) >> series->shift;
    series->buckets[index] = merged(series->buckets[index], (Bucket){value, value, frame, frame});
    series->count = MAX(series->count, index + 1);
}

Bucket series_extremes(const Series *series)
{
    Bucket all = {0};
    for (unsigned i = 0; i < series->count; i++)
        all = merged(all, series->buckets[i]);
    return all;
}

const Bucket *series_peak_below(const Series *series, int ceiling)
{
    const Bucket *peak = NULL;
    for (const Bucket *bucket = series->buckets; bucket < series->buckets + series->count; bucket++)
        if (bucket->most_frame && bucket->most < ceiling && (!peak || bucket->most > peak->most))
            peak = bucket;
    return peak;
}
