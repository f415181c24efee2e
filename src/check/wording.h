/* Numbers in messages. */
#pragma once

#include <stdint.h>

typedef struct {
    char digits[28];
} Grouped;

/* "142,102" */
Grouped grouped(uint64_t number);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
