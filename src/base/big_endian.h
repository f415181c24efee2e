/* Numbers as the 68000 stores them. */
#pragma once

#include <stdint.h>

static inline uint32_t big_endian_get(const uint8_t *bytes, unsigned width)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < width; i++)
        value = value << 8 | bytes[i];
    return value;
}

static inline void big_endian_put(uint8_t *bytes, unsigned width, uint64_t value)
{
    for (; width > 0; value >>= 8)
        bytes[--width] = (uint8_t)value;
}
