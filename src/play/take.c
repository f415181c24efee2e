#include "play/take.h"

#include "media/picture_hash.h"

enum {
    KEYFRAME_INTERVAL = 16,
    KEYFRAME_BYTES = 64 << 20,
    MIN_KEYFRAMES = 12,
    MAX_KEYFRAMES = 256,
    /* A seek draws this many, since an interlaced picture has two fields. */
    DRAWN_FRAMES = 2,
};

/* The state after a frame. */
typedef struct {
    unsigned frame;
    uint64_t hash;
    GBytes *snapshot;
} Keyframe;

Build *build_new(const char *path, const TargetOptions *options, GError **error)
{
    Build build = {target_load(path, options, error)};
    return build.target ? g_atomic_rc_box_dup(sizeof build, &build) : NULL;
}

Build *build_share(Build *build)
{
    return g_atomic_rc_box_acquire(build);
}

static void clear_build(void *build)
{
    target_free(((Build *)build)->target);
}

void build_release(Build *build)
{
    g_atomic_rc_box_release_full(build, clear_build);
}

static void clear_keyframe(void *keyframe)
{
    g_bytes_unref(((Keyframe *)keyframe)->snapshot);
}

static const Keyframe *latest_keyframe(const Take *take)
{
    return &g_array_index(take->keyframes, Keyframe, take->keyframes->len - 1);
}

/* Drops the one that leaves the least gap for its age, so that the gaps grow with the distance into the past. */
static void thin_keyframes(Take *take)
{
    const Keyframe *keyframes = (const Keyframe *)take->keyframes->data;
    unsigned spare = 1;
    double least = G_MAXDOUBLE;
    for (unsigned i = 1; i + 1 < take->keyframes->len; i++) {
        double gap = (double)(keyframes[i + 1].frame - keyframes[i - 1].frame) / (take->frame - keyframes[i].frame);
        if (gap < least) {
            least = gap;
            spare = i;
        }
    }
    g_array_remove_index(take->keyframes, spare);
}

static void add_keyframe(Take *take)
{
    Keyframe keyframe = {take->frame, take->hash, take->machine->save(take->machine)};
    g_array_append_val(take->keyframes, keyframe);
    size_t room = KEYFRAME_BYTES / g_bytes_get_size(keyframe.snapshot);
    if (take->keyframes->len > CLAMP(room, MIN_KEYFRAMES, MAX_KEYFRAMES))
        thin_keyframes(take);
}

Take *take_new(Build *build, bool hashing)
{
    Take *take = g_new(Take, 1);
    *take = (Take){build_share(build), target_machine(build->target), .hashing = hashing,
                   .keyframes = g_array_new(false, false, sizeof(Keyframe))};
    g_array_set_clear_func(take->keyframes, clear_keyframe);
    add_keyframe(take);
    return take;
}

void take_free(Take *take)
{
    g_array_unref(take->keyframes);
    g_bytes_unref(take->frame_start);
    take->machine->free(take->machine);
    build_release(take->build);
    g_free(take);
}

bool take_has_ended(const Take *take)
{
    return take->stop_frame && take->frame >= take->stop_frame + FRAMES_AFTER_STOP;
}

/* On the way to a far `goal`, there are no pictures and few snapshots. */
static void run_towards(Take *take, const InputScript *input, unsigned goal, Sound *sound)
{
    Machine *machine = take->machine;
    unsigned frames_left = goal - ++take->frame;
    bool looking = take->hashing || take->stop_frame || frames_left < DRAWN_FRAMES;
    take->is_drawn = !frames_left || take->stop_frame;
    if (take->is_drawn) {
        g_bytes_unref(take->frame_start);
        take->frame_start = machine->save(machine);
    }
    machine->run_frame(machine, input_script_at(input, take->frame), looking ? &take->picture : NULL, sound);
    if (take->hashing)
        take->hash = picture_hash(&take->picture, take->hash);
    if (machine->news)
        take->news = machine->news(machine);
    if (take->news.stop.kind != STOP_NONE)
        take->stop_frame = take->stop_frame ? take->stop_frame : take->frame;
    else if (take->frame - latest_keyframe(take)->frame >= MAX(KEYFRAME_INTERVAL, frames_left / 2))
        add_keyframe(take);
}

void take_advance(Take *take, const InputScript *input, Sound *sound)
{
    run_towards(take, input, take->frame + 1, sound);
}

/* To the last keyframe that is no later. */
static void go_back(Take *take, unsigned frame)
{
    while (latest_keyframe(take)->frame > frame)
        g_array_set_size(take->keyframes, take->keyframes->len - 1);
    const Keyframe *keyframe = latest_keyframe(take);
    take->machine->restore(take->machine, keyframe->snapshot);
    take->frame = keyframe->frame;
    take->hash = keyframe->hash;
    take->news = (News){0};
    take->stop_frame = 0;
    take->is_drawn = false;
}

void take_seek(Take *take, const InputScript *input, unsigned frame, const atomic_bool *abandoned)
{
    if (frame < take->frame + (take->is_drawn ? 0 : DRAWN_FRAMES))
        go_back(take, MAX(frame, DRAWN_FRAMES) - DRAWN_FRAMES);
    while (take->frame < frame && !take_has_ended(take) && !(abandoned && *abandoned))
        run_towards(take, input, frame, NULL);
}

void take_forget_from(Take *take, unsigned frame)
{
    if (frame <= take->frame)
        go_back(take, MAX(frame, DRAWN_FRAMES) - DRAWN_FRAMES);
}
