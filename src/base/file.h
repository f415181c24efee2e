/* Reading and replacing users' files. */
#pragma once

#include "base/failure.h"

/* The whole file. Fails at once for a folder, a device or more than `limit` bytes. */
GBytes *file_read(const char *path, size_t limit, GError **error);

/* Replaces the file atomically, keeping its permissions and any link that leads to it. A device or a pipe,
 * such as /dev/stdout, is written to. */
bool file_replace(const char *path, const void *bytes, size_t size, GError **error);
