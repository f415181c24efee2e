/* Unpacks an IFF ILBM picture, as Deluxe Paint and GrafX2 save them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IFF_NAME(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (c) << 8 | (d))

typedef struct {
    uint32_t name, size;
    uint8_t data[];
} IffChunk;

typedef struct {
    uint16_t width, height;
    int16_t x, y;
    uint8_t planes, masking, compression;
} IffHeader;

enum { IFF_HAS_MASK_PLANE = 1 };

/* The first chunk of this name, or NULL. */
static inline const IffChunk *iff_find(const void *file, uint32_t name)
{
    const IffChunk *form = file;
    for (const uint8_t *at = form->data + sizeof(uint32_t); at < form->data + form->size;) {
        const IffChunk *chunk = (const IffChunk *)at;
        if (chunk->name == name)
            return chunk;
        at = chunk->data + chunk->size + (chunk->size & 1);
    }
    return NULL;
}

/* ByteRun1: a count n, then n + 1 bytes; or a negative n, then a byte to write 1 - n times. */
static inline void iff_expand(const uint8_t *from, uint8_t *to, const uint8_t *end)
{
    while (to < end) {
        int16_t count = (int8_t)*from++;
        if (count >= 0) {
            do
                *to++ = *from++;
            while (--count >= 0);
        } else if (count != INT8_MIN) {
            do
                *to++ = *from;
            while (++count <= 0);
            from++;
        }
    }
}

/* Fills `bitmap` with the planes, interleaved row by row, and `palette` with a colour for each of their values. `width`
 * is a multiple of 16. Returns false if the picture is narrower, wider or shorter, or has other planes. */
static inline bool iff_unpack(const void *file, unsigned width, unsigned height, unsigned planes, void *bitmap,
                              uint16_t *palette)
{
    const IffChunk *bmhd = iff_find(file, IFF_NAME('B', 'M', 'H', 'D'));
    const IffChunk *cmap = iff_find(file, IFF_NAME('C', 'M', 'A', 'P'));
    const IffChunk *body = iff_find(file, IFF_NAME('B', 'O', 'D', 'Y'));
    if (!bmhd || !cmap || !body)
        return false;
    const IffHeader *header = (const IffHeader *)bmhd->data;
    if (header->width != width || header->height < height || header->planes != planes ||
        header->masking == IFF_HAS_MASK_PLANE)
        return false;

    const uint8_t *rgb = cmap->data;
    for (unsigned i = 0; i < 1U << planes; i++, rgb += 3)
        palette[i] = (uint16_t)((rgb[0] & 0xF0) << 4 | (rgb[1] & 0xF0) | rgb[2] >> 4);
    size_t bytes = width / 8 * planes * height;
    if (header->compression)
        iff_expand(body->data, bitmap, (uint8_t *)bitmap + bytes);
    else
        __builtin_memcpy(bitmap, body->data, bytes);
    return true;
}
