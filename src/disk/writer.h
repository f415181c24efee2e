/* Lays files out on a bootable OFS disk. */
#pragma once

#include "base/failure.h"

#include <stdint.h>

typedef struct {
    char *path;       /* Latin-1, with "/" between names */
    GBytes *contents; /* NULL for a folder */
} DiskFile;

/* The blocks that a file of this size takes. A folder takes as many as an empty file. */
uint64_t disk_blocks_for(uint64_t size);
/* The blocks that files may take. */
uint64_t disk_free_blocks(void);

/* The files must fit and have sound, distinct names, and each must come after its folder. No date is recorded, so the
 * same files give the same disk. */
GBytes *disk_write(const char *label, const DiskFile *files, size_t count);
