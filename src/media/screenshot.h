#pragma once

#include "base/failure.h"
#include "machine/machine.h"

/* Writes a PNG of what a television shows or, if `raw`, a row a scanline at the machine's finest pixel. */
bool screenshot_save(const char *path, const Picture *picture, bool raw, GError **error);
