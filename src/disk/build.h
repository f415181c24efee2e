/* Makes the disk of a program: its executable, a startup-sequence and the data files that the user names. */
#pragma once

#include "base/failure.h"

/* Whether the name ends in .adf, in any letter case. */
bool disk_is_named(const char *path);

/* `output` gives the disk and the executable their name. `data` is files and folders, NULL-terminated, or NULL. Each
 * keeps its path from the folder of `source`; one from elsewhere goes in the root. */
GBytes *disk_build(const char *output, const char *source, GBytes *executable, const char *const *data, GError **error);
