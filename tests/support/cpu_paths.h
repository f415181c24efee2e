/* The fast 6507, with and without an observer, held against the general one. */
#pragma once

#include "atari/cartridge.h"

void assert_cpus_agree(const Cartridge *cart, int frames);
