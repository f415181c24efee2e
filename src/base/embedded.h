/* Files compiled into the program by embed_files() of cmake/Embed.cmake. */
#pragma once

#include <stddef.h>

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name; /* without its folder */
    const char *text;
    size_t size; /* for a file that is not text */
} EmbeddedFile;

/* NULL if the table has no such file. */
const EmbeddedFile *embedded_named(const EmbeddedFile *table, const char *name);
