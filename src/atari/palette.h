#pragma once

#include "machine/machine.h"

enum { PALETTE_SIZE = 256 };

/* Red, green and blue for each value of a colour register. */
void palette_fill(uint8_t palette[PALETTE_SIZE][3], Tv tv);
