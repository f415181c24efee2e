/* The frame, from top to bottom. */
#pragma once

#include "title/draft.h"
#include "title/layout.h"

/* Every block of a title, with no more than `most_frames` of each animation. */
Draft *screen_write(const Layout *layout, unsigned most_frames, GError **error);
/* The deepest that its calls go, with the game's call of TitleFrame. */
unsigned screen_stack_bytes(const Layout *layout);
