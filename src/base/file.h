/* Reading and replacing users' files. */
#pragma once

#include "base/spool.h"

/* The whole file, with a zero after it. Fails at once for a folder, a device or more than `limit` bytes. */
GBytes *file_read(const char *path, size_t limit, GError **error);
/* Whether it is none of those. */
bool file_is_readable(const char *path, size_t limit, GError **error);

/* Writes a file whose name is not taken, even by a link to nothing, or leaves none. On failure errno says why. */
bool file_create(const char *path, const void *bytes, size_t size);

typedef struct {
    const char *path; /* or NULL, for a file that is not wanted */
    GBytes *bytes;
    Spool *spool;   /* in place of `bytes` */
    bool is_source; /* it cannot be made again, so write protection counts and we wait for the disk */
    GBytes *former; /* if not NULL, what it must still hold at the last moment: an editor may have saved it */
} Replacement;

/* Replaces each file atomically, keeping its owner, its permissions and any link that leads to it. None is touched
 * until all are written in full, and an interruption takes effect when they are all old or all new. A device or a
 * pipe, such as /dev/stdout, is written to first. */
bool files_replace(const Replacement *files, size_t count, GError **error);
bool file_replace(const char *path, const void *bytes, size_t size, GError **error);
/* Finds what it can beforehand, so that no long job is done in vain. */
bool file_can_be_replaced(const char *path, GError **error);
/* Whether it is added to, as a device or a pipe is, and not replaced. */
bool file_is_stream(const char *path);
/* A spool on the disk that this file is to be on. */
Spool *file_spool(const char *path, GError **error);
