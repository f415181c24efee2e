#include "check/amiga/timeline.h"

/* A snapshot takes about as long as a frame. The latest ones stay, as a rule may yet want them. */
enum { INTERVAL_FRAMES = 32, RECENT_SNAPSHOTS = 3, MAX_SNAPSHOTS = 12, MEMORY_BYTES = 14 * MEGABYTE };

typedef struct {
    unsigned frame;
    bool wanted;
    void *bytes;
} Snapshot;

struct Timeline {
    Snapshot snapshots[MAX_SNAPSHOTS];
    unsigned count;
};

Timeline *timeline_new(void)
{
    return g_new0(Timeline, 1);
}

void timeline_free(Timeline *timeline)
{
    timeline_cut(timeline, 0);
    g_free(timeline);
}

/* Takes out an old snapshot that is not wanted or, if there is no room, the one that follows another most closely.
 * Returns its bytes, or NULL. */
static void *take_spare(Timeline *timeline, size_t size)
{
    Snapshot *snapshots = timeline->snapshots;
    bool full = timeline->count >= CLAMP(MEMORY_BYTES / size, 2, MAX_SNAPSHOTS);
    unsigned spare = 0, least_gap = UINT_MAX;
    for (unsigned i = 1; i + (full ? 0 : RECENT_SNAPSHOTS - 1) < timeline->count; i++) {
        bool recent = i + RECENT_SNAPSHOTS > timeline->count;
        unsigned gap = recent ? UINT_MAX - 1 : snapshots[i].wanted ? snapshots[i].frame - snapshots[i - 1].frame : 0;
        if (gap < least_gap && (full || !gap)) {
            least_gap = gap;
            spare = i;
        }
    }
    if (!spare)
        return NULL;
    void *bytes = snapshots[spare].bytes;
    memmove(&snapshots[spare], &snapshots[spare + 1], (--timeline->count - spare) * sizeof *snapshots);
    return bytes;
}

void timeline_record(Timeline *timeline, const Runner *runner)
{
    unsigned frame = runner_frames_run(runner) + 1;
    if (timeline->count && frame < timeline->snapshots[timeline->count - 1].frame + INTERVAL_FRAMES)
        return;
    size_t size = runner_snapshot_size(runner);
    void *bytes = take_spare(timeline, size);
    bytes = bytes ? bytes : g_malloc(size);
    runner_save(runner, bytes);
    timeline->snapshots[timeline->count++] = (Snapshot){frame, false, bytes};
}

static unsigned index_before(const Timeline *timeline, unsigned frame)
{
    unsigned index = timeline->count - 1;
    while (index && timeline->snapshots[index].frame > frame)
        index--;
    return index;
}

void timeline_want(Timeline *timeline, unsigned frame)
{
    timeline->snapshots[index_before(timeline, frame)].wanted = true;
}

unsigned timeline_snapshot_before(const Timeline *timeline, unsigned frame)
{
    return timeline->snapshots[index_before(timeline, frame)].frame;
}

void timeline_seek(const Timeline *timeline, Runner *runner, unsigned frame)
{
    runner_restore(runner, timeline->snapshots[index_before(timeline, frame)].bytes);
    while (runner_frames_run(runner) + 1 < frame)
        runner_run_frame(runner);
}

void timeline_cut(Timeline *timeline, unsigned frame)
{
    while (timeline->count && timeline->snapshots[timeline->count - 1].frame > frame)
        g_free(timeline->snapshots[--timeline->count].bytes);
}
