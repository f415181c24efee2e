/* Reads the files of an OFS or FFS floppy disk. */
#pragma once

#include "base/failure.h"
#include "machine/volume.h"

/* Whether the bytes are an Amiga disk of any kind, even one that disk_read refuses. */
bool disk_is_image(const char *path, GBytes *contents);

/* Reads and checks every file at once. `path` is for messages. */
Volume *disk_read(const char *path, GBytes *contents, GError **error);
/* From now on, paths are looked for in this folder before the root. */
void disk_enter(Volume *volume, const char *folder);
