/* A text file as lines, whatever line ends and byte order mark it was saved with. */
#pragma once

#include <glib.h>

enum { MAX_SOURCE_BYTES = 16 << 20 };

typedef struct {
    char *bytes; /* as in the file, since strings assemble to them; UTF-16 becomes UTF-8 */
    size_t size;
    GPtrArray *lines; /* pointers into `bytes`; line 1 is at index 0 */
} Text;

/* NULL if the bytes are not text. */
Text *text_new(GBytes *contents);
void text_free(Text *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Text, text_free)
