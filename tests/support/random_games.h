/* Seeded 2600 programs with a sound frame, and random work in it whose time depends on its data. */
#pragma once

#include <glib.h>

/* Returns dasm source, and the cartridge type that it is for. */
char *random_game(GRand *random, const char **cart);
