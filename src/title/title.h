/* Makes an Atari 2600 title screen. */
#pragma once

#include "title/spec.h"

typedef struct {
    char *source;      /* for dasm: a whole cartridge alone, and a routine when included */
    GBytes *rom;       /* what it assembles to alone */
    char *description; /* a line for each item, which says what became of it */
    unsigned rom_bytes, least_padding, most_padding, ram_bytes, stack_bytes;
} Title;

Title *title_new(const TitleSpec *spec, GError **error);
void title_free(Title *title);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Title, title_free)
