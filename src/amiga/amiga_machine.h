#pragma once

#include "machine/machine.h"

typedef struct Board Board;

/* Takes over the board, and frees it with itself. */
Machine *amiga_machine_new(Board *board);
