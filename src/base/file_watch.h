/* Notices when files are saved. It asks the file system, which works on every kind of mount and with every way that
 * editors have of saving. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { FILE_WATCH_POLL_MILLISECONDS = 25 };

typedef struct FileWatch FileWatch;

FileWatch *file_watch_new(void);
void file_watch_free(FileWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileWatch, file_watch_free)

/* Call it before reading the file, which need not exist. Any thread may, and `watch` may be NULL. */
void file_watch_add(FileWatch *watch, const char *path);
/* True once for each burst of changes, when it is over: a file that is still being written is not worth reading.
 * Calls that come sooner than the poll interval cost nothing. */
bool file_watch_poll(FileWatch *watch);
/* Sleeps until that is true. */
void file_watch_wait(FileWatch *watch);
