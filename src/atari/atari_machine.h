#pragma once

#include "atari/cartridge.h"
#include "machine/machine.h"

/* The cartridge must outlive the machine. */
Machine *atari_machine_new(const Cartridge *cart, Tv tv);
