/* What a real system would have left set up, and some programs count on. None of it is the chips' behaviour. Each part
 * comes into play only when a program shows that it needs it, so that all others start on a plain machine. */
#pragma once

#include "amiga/amiga.h"

/* Workbench leaves sprite DMA on. That holds until the program sets or clears SPREN itself. */
void inherited_follow_dmacon(Amiga *amiga, uint16_t value);
/* Whether to turn it on, now that a sprite's pointer has been written. */
bool inherited_sprite_dma_is_due(const Amiga *amiga);

/* After the CPU has written half of COP1LC or COP2LC. `first_list` is COP1LC as it was before. */
void inherited_follow_copper_location(Amiga *amiga, unsigned reg, uint32_t first_list);
