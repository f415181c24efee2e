/* The tables, kernels and animation of pictures and texts. */
#pragma once

#include "title/draft.h"
#include "title/layout.h"

/* Adds TitleBand1, TitleBand2 and so on, which are called as kernels are, and TitleAnimate. Takes no more than
 * `most_frames` of each animation. */
bool bands_write(Draft *draft, const Layout *layout, unsigned most_frames, GError **error);
