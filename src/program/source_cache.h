/* The sources that debug information names, read once each if they are in the project. */
#pragma once

#include "base/text.h"
#include "program/store.h"

typedef struct {
    const char *file; /* as the user would name it */
    Text *text;       /* NULL if the source was not found */
    bool shipped;
} Source;

typedef struct SourceCache SourceCache;

SourceCache *source_cache_new(Program *program, const char *const *include_folders);
void source_cache_free(SourceCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceCache, source_cache_free)

/* Settles what an absolute name stands for, where that is known. `contents` may be NULL. */
void source_cache_add(SourceCache *cache, const char *name, const char *shown, GBytes *contents, bool shipped);
const Source *source_cache_open(SourceCache *cache, const char *name);

/* A line with no bytes yet, in the program's arena. */
SourceLine *source_cache_line(SourceCache *cache, const Source *source, unsigned number);
/* Once the program has its lines: gives it, as annotations, those of these sources that hold ANNOTATION_MARK. */
void source_cache_annotate(SourceCache *cache);
