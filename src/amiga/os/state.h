/* The part of the system's state that does not lie in the Amiga's RAM. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t exec_base;
} OsState;
