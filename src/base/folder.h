/* Filling a user's folder with new files: all of them or none, and never in place of anything. */
#pragma once

#include "base/failure.h"

typedef struct {
    const char *name; /* a constant; it may begin with folders */
    GBytes *contents;
} NewFile;

/* An empty array of NewFile. */
GArray *new_files(void);
/* Returns the array's copy of the bytes. */
GBytes *new_files_add(GArray *files, const char *name, const void *bytes, size_t size);

/* Makes the folder if need be. It may hold other files. */
bool folder_fill(const char *folder, const GArray *files, GError **error);
