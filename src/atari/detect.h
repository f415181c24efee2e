/* What a ROM image does not say of itself: its cartridge type and its television standard. */
#pragma once

#include "atari/console.h"
#include "base/failure.h"

/* `name` is one of CART_TYPES in any letter case, or NULL to work it out. The cartridge points into `rom`. */
bool cart_identify(Cartridge *cart, const uint8_t *rom, size_t size, const char *name, GError **error);
/* "2K, 2KSC, ..." */
char *cart_type_names(void);
Tv tv_detect(const Cartridge *cart);
