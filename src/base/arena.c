#include "base/arena.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10, ALIGNMENT = sizeof(uint64_t) };

struct Arena {
    GPtrArray *blocks;
    char *next;
    size_t left;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena)
{
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    if (size > arena->left || !arena->next) {
        char *block = g_malloc0(MAX(size, BLOCK_BYTES));
        g_ptr_array_add(arena->blocks, block);
        if (size >= BLOCK_BYTES)
            return block;
        arena->next = block;
        arena->left = BLOCK_BYTES;
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    return size ? memcpy(arena_alloc(arena, size), bytes, size) : NULL;
}

char *arena_string(Arena *arena, const char *bytes, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), bytes, length);
}

char *arena_text(Arena *arena, const char *bytes, size_t length)
{
    if (g_utf8_validate_len(bytes, length, NULL))
        return arena_string(arena, bytes, length);
    char *text = arena_alloc(arena, 2 * length + 1), *end = text;
    for (size_t i = 0; i < length; i++)
        end += g_unichar_to_utf8((uint8_t)bytes[i], end);
    return text;
}
