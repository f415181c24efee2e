#pragma once

#include "media/image.h"

/* The frames as a browser shows them, each drawn over what the one before left. */
Image *gif_decode(const uint8_t *bytes, size_t size, GError **error);
