/* An Amiga program as AmigaDOS loads it: hunks that can lie anywhere, and the addresses in them to correct. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { HUNK_CODE, HUNK_DATA, HUNK_BSS } HunkKind;
typedef enum { MEMORY_ANY, MEMORY_CHIP, MEMORY_FAST } MemoryType;

/* The long word at `at` in its hunk holds an offset into hunk number `target`. */
typedef struct {
    uint32_t at, target;
} Relocation;

typedef struct {
    HunkKind kind;
    MemoryType memory;
    const uint8_t *bytes;
    uint32_t stored, size; /* `bytes` gives the first `stored` of `size` bytes; the rest are zero */
    uint32_t offset;       /* names its first byte: the hunks are counted end to end, each at its full size */
    const Relocation *relocations;
    size_t relocation_count;
} Hunk;

/* It starts at the first byte of the first hunk. */
typedef struct {
    const Hunk *hunks;
    size_t hunk_count;
} Executable;
