/* The files that a program under test may read. A machine knows no host file: a folder or a disk stands behind this. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool is_folder;
    const uint8_t *bytes; /* a file's contents, which last as long as the volume and never change */
    size_t size;
} VolumeEntry;

/* A path leads down from the volume's root, which is "". It is Latin-1 in any letter case, with "/" between names.
 * Several threads may use one volume. */
typedef struct Volume Volume;
struct Volume {
    bool (*find)(Volume *volume, const char *path, VolumeEntry *entry);
    /* The name of a folder's entry number `index`, or NULL past the last. It lasts as long as the volume. */
    const char *(*list)(Volume *volume, const char *path, unsigned index);
    void (*free)(Volume *volume);
};
