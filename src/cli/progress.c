#include "cli/cli.h"

#include <inttypes.h>
#include <stdio.h>

enum { REFRESH_MICROSECONDS = G_USEC_PER_SEC / 10 };

void progress_start(Progress *progress, uint64_t total_frames)
{
    *progress = (Progress){
        .total = total_frames,
        .next_at = takes_escapes(stderr) ? g_get_monotonic_time() + G_USEC_PER_SEC : G_MAXINT64,
    };
}

static void advance(Progress *progress, uint64_t *count, unsigned frames)
{
    g_mutex_lock(&progress->lock);
    *count += frames;
    gint64 now = g_get_monotonic_time();
    if (now >= progress->next_at) {
        fprintf(stderr, "\rframe %" PRIu64 " of %" PRIu64 " (%" PRIu64 "%%)", progress->done, progress->total,
                100 * progress->done / progress->total);
        if (progress->explored)
            fprintf(stderr, ", and %" PRIu64 " more played", progress->explored);
        progress->next_at = now + REFRESH_MICROSECONDS;
        progress->shown = true;
    }
    g_mutex_unlock(&progress->lock);
}

void progress_advance(void *progress, unsigned frames)
{
    advance(progress, &((Progress *)progress)->done, frames);
}

void progress_explore(void *progress, unsigned frames)
{
    advance(progress, &((Progress *)progress)->explored, frames);
}

void progress_erase(Progress *progress)
{
    g_mutex_lock(&progress->lock);
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
    g_mutex_unlock(&progress->lock);
}
