/* The hash that `--hash` prints. Users keep these, so it must never change. */
#pragma once

#include "machine/machine.h"

/* `hash` is that of the frames before, or 0. */
uint64_t picture_hash(const Picture *picture, uint64_t hash);
