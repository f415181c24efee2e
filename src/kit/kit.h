/* The projects that `new` starts. Their files are under kits/. */
#pragma once

#include "base/embedded.h"
#include "base/folder.h"

typedef struct {
    const char *name;
    const EmbeddedFile *files;
    bool (*add_more)(GArray *files, GError **error); /* what is made, or taken from elsewhere; may be NULL */
} Kit;

/* The last has a NULL name. */
extern const Kit KITS[];

/* NewFiles, each after those that it is made from, so that make finds it up to date. */
GArray *kit_files(const Kit *kit, GError **error);
