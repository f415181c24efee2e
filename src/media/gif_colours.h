/* Fits 12-bit colours into a GIF frame's 256. */
#pragma once

#include "media/view.h"

enum { GIF_COLOURS = 256 };

typedef struct {
    unsigned count;
    uint16_t inks[GIF_COLOURS];
    uint8_t index_of[INKS]; /* the nearest, for each ink that is used */
} GifColours;

/* `uses` counts the pixels of each ink. Up to 256 inks are kept exactly. */
void gif_colours_choose(GifColours *colours, const uint32_t uses[INKS]);
