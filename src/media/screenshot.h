#pragma once

#include "base/failure.h"
#include "machine/machine.h"

/* A PNG file of what a television shows or, if `raw`, a row a scanline at the machine's finest pixel. */
GBytes *screenshot_png(const Picture *picture, bool raw, GError **error);
