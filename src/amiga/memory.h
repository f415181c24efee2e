/* The memory map, and chip RAM as DMA sees it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    KILOBYTE = 1024,
    MEGABYTE = 1024 * KILOBYTE,
    MAX_CHIP_SIZE = MEGABYTE,
    MAX_SLOW_SIZE = 512 * KILOBYTE,
    MAX_FAST_SIZE = 8 * MEGABYTE,

    CHIP_AREA_END = 0x200000, /* chip RAM repeats up to here */
    FAST_START = 0x200000,
    CIA_START = 0xA00000,
    SLOW_START = 0xC00000, /* from here to CUSTOM_END, what is not RAM answers as the custom chips */
    CUSTOM_END = 0xE00000,
    ADDRESS_SPACE = 0x1000000,

    PAGE_BITS = 16,
    PAGE_BYTES = 1 << PAGE_BITS,
    PAGE_COUNT = ADDRESS_SPACE / PAGE_BYTES,
};

static inline uint16_t load_word(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline void store_word(uint8_t *bytes, uint16_t word)
{
    const uint8_t halves[] = {(uint8_t)(word >> 8), (uint8_t)word};
    memcpy(bytes, halves, sizeof halves);
}

typedef struct {
    uint8_t *bytes;
    uint32_t mask; /* the address lines that Agnus has */
} ChipRam;

static inline uint16_t chip_read(ChipRam ram, uint32_t address)
{
    return load_word(ram.bytes + (address & ram.mask));
}

static inline void chip_write(ChipRam ram, uint32_t address, uint16_t word)
{
    store_word(ram.bytes + (address & ram.mask), word);
}

/* Writes half of a DMA pointer, as the register with this offset does: xxxH is at a multiple of 4. */
static inline void write_pointer(uint32_t *pointer, unsigned reg, uint16_t value)
{
    *pointer =
        reg % 4 ? (*pointer & ~(uint32_t)UINT16_MAX) | (value & ~1U) : (uint16_t)*pointer | (uint32_t)value << 16;
}

/* Bytes of chip RAM. */
typedef struct {
    uint32_t start, size;
} Span;

static inline Span whole_span(ChipRam ram)
{
    return (Span){0, ram.mask + 2};
}

/* All of chip RAM, if the bytes wrap around its end. */
static inline Span chip_span(ChipRam ram, uint32_t start, uint64_t size)
{
    start &= ram.mask;
    return start + size <= whole_span(ram).size ? (Span){start, (uint32_t)size} : whole_span(ram);
}

static inline bool span_holds(Span span, uint32_t offset)
{
    return offset - span.start < span.size;
}

static inline bool spans_overlap(Span a, Span b)
{
    return a.size && b.size && a.start < b.start + b.size && b.start < a.start + a.size;
}

static inline Span spans_hull(Span a, Span b)
{
    if (!a.size || !b.size)
        return a.size ? a : b;
    uint32_t start = MIN(a.start, b.start);
    return (Span){start, MAX(a.start + a.size, b.start + b.size) - start};
}
