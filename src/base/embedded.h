/* Text files compiled into the program by embed_files() of cmake/Embed.cmake. */
#pragma once

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name; /* without its folder */
    const char *text;
} EmbeddedFile;
