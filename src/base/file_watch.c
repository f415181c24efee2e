#include "base/file_watch.h"

#include "base/host.h"

#include <string.h>

/* All zeros for a file that is not there. */
typedef struct {
    guint64 inode, size, modified_nanoseconds;
} Stamp;

struct FileWatch {
    GMutex lock;
    GHashTable *stamps; /* by path */
    gint64 next_poll_at;
    bool settling;
};

/* A folder changes whenever an editor puts a backup in it, so only its coming and going counts. */
static Stamp stamp_of(const char *path)
{
    HostFile file;
    if (!host_look_at(path, &file))
        return (Stamp){0};
    return file.kind == HOST_FOLDER ? (Stamp){.size = G_MAXUINT64}
                                    : (Stamp){file.inode, file.size, file.modified_nanoseconds};
}

FileWatch *file_watch_new(void)
{
    FileWatch *watch = g_new0(FileWatch, 1);
    g_mutex_init(&watch->lock);
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void file_watch_free(FileWatch *watch)
{
    g_hash_table_unref(watch->stamps);
    g_mutex_clear(&watch->lock);
    g_free(watch);
}

void file_watch_add(FileWatch *watch, const char *path)
{
    if (!watch)
        return;
    g_mutex_lock(&watch->lock);
    if (!g_hash_table_contains(watch->stamps, path)) {
        Stamp stamp = stamp_of(path);
        g_hash_table_insert(watch->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
    }
    g_mutex_unlock(&watch->lock);
}

static bool renew_stamps(FileWatch *watch)
{
    bool changed = false;
    GHashTableIter iterator;
    g_mutex_lock(&watch->lock);
    g_hash_table_iter_init(&iterator, watch->stamps);
    for (void *path, *known; g_hash_table_iter_next(&iterator, &path, &known);) {
        Stamp stamp = stamp_of(path);
        changed |= memcmp(known, &stamp, sizeof stamp) != 0;
        *(Stamp *)known = stamp;
    }
    g_mutex_unlock(&watch->lock);
    return changed;
}

bool file_watch_poll(FileWatch *watch)
{
    /* Many files, or a slow mount, get no more than this share of the time. */
    enum { TIME_PER_POLLING_TIME = 20 };
    gint64 began_at = g_get_monotonic_time();
    if (began_at < watch->next_poll_at)
        return false;
    bool was_settling = watch->settling;
    watch->settling = renew_stamps(watch);
    gint64 rest = (g_get_monotonic_time() - began_at) * TIME_PER_POLLING_TIME;
    watch->next_poll_at =
        began_at + CLAMP(rest, FILE_WATCH_POLL_MILLISECONDS * G_TIME_SPAN_MILLISECOND, G_TIME_SPAN_SECOND / 4);
    return was_settling && !watch->settling;
}

void file_watch_wait(FileWatch *watch)
{
    while (!file_watch_poll(watch))
        g_usleep(FILE_WATCH_POLL_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
}
