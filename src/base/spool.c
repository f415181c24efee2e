#include "base/spool.h"

#include "base/host.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { BLOCK_BYTES = 1 << 16 };

struct Spool {
    FILE *file;
    size_t size;
    int cause; /* the errno of the first failure */
    char buffer[BLOCK_BYTES];
};

Spool *spool_new(const char *folder)
{
    G_GNUC_UNUSED g_autoptr(SignalHold) hold = signals_hold();
    g_autofree char *name = g_build_filename(folder, DRAFT_PATTERN, NULL);
    FILE *file = host_create(name, NULL);
    if (!file)
        return NULL;
    g_remove(name);
    Spool *spool = g_new0(Spool, 1);
    spool->file = file;
    setvbuf(file, spool->buffer, _IOFBF, sizeof spool->buffer);
    return spool;
}

void spool_free(Spool *spool)
{
    fclose(spool->file);
    g_free(spool);
}

static void put(Spool *spool, const void *bytes, size_t size)
{
    if (!spool->cause && size && fwrite(bytes, 1, size, spool->file) != size)
        spool->cause = errno;
}

static void go_to_start(Spool *spool)
{
    if (!spool->cause && fseek(spool->file, 0, SEEK_SET) != 0)
        spool->cause = errno;
}

void spool_add(Spool *spool, const void *bytes, size_t size)
{
    put(spool, bytes, size);
    spool->size += size;
}

void spool_set_head(Spool *spool, const void *bytes, size_t size)
{
    go_to_start(spool);
    put(spool, bytes, size);
}

size_t spool_size(const Spool *spool)
{
    return spool->size;
}

bool spool_has_failed(const Spool *spool)
{
    return spool->cause;
}

bool spool_copy(Spool *spool, FILE *stream)
{
    go_to_start(spool);
    if (spool->cause) {
        errno = spool->cause;
        return false;
    }
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    for (size_t size; (size = fread(block, 1, BLOCK_BYTES, spool->file)) > 0;)
        if (fwrite(block, 1, size, stream) != size)
            return false;
    return !ferror(spool->file);
}
