/* Memory for many small things that are freed together. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed, and aligned for any pointer or integer. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A string of these bytes. */
char *arena_string(Arena *arena, const char *bytes, size_t length);
/* The same as valid UTF-8. Other bytes are taken for Latin-1, the Amiga's character set. */
char *arena_text(Arena *arena, const char *bytes, size_t length);
