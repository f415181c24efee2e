/* An output that grows with a run, gathered on disk. Its file has no name, so nothing is left if we are killed. */
#pragma once

#include "base/failure.h"

#include <stdio.h>

/* The name of each of our files that stands for a moment in a user's folder. */
#define DRAFT_PATTERN ".rastertime-XXXXXX"

typedef struct Spool Spool;

/* On failure errno says why. */
Spool *spool_new(const char *folder);
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

/* A failure to write is kept for spool_copy to report. */
void spool_add(Spool *spool, const void *bytes, size_t size);
/* Writes over the first bytes. Add nothing after it. */
void spool_set_head(Spool *spool, const void *bytes, size_t size);
size_t spool_size(const Spool *spool);
bool spool_has_failed(const Spool *spool);
/* Writes all of it to the stream. On failure errno says why. */
bool spool_copy(Spool *spool, FILE *stream);
