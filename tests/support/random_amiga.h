/* Seeded random programs in which the CPU, the copper, the blitter and the beam all fight over the same few words. */
#pragma once

#include <glib.h>

enum { RANDOM_ARENA = 0x20000, RANDOM_ARENA_SIZE = 0x800, RANDOM_LIST = 0x30000, RANDOM_FLAG = 0x400 };

/* Source that can lie anywhere, and starts in supervisor mode. It puts its copper list at RANDOM_LIST. */
char *random_amiga_program(GRand *rand);
