#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_named(const EmbeddedFile *table, const char *name)
{
    for (const EmbeddedFile *file = table; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}
