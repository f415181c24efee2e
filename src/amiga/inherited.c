#include "amiga/inherited.h"

#include <string.h>

void inherited_follow_dmacon(Amiga *amiga, uint16_t value)
{
    amiga->inherits_sprite_dma &= !(value & DMACON_SPREN);
}

bool inherited_sprite_dma_is_due(const Amiga *amiga)
{
    return amiga->inherits_sprite_dma;
}

/* A real system's list ends in COPJMP2, so a program can take the display through COP2LC alone. Ours gets that jump
 * only for such a program, and loses it at the system's next vertical blank, in which a real one puts COP2LC back. */
void inherited_follow_copper_location(Amiga *amiga, unsigned reg, uint32_t first_list)
{
    static const uint8_t jump[] = {0, COPJMP2, 0, 0}, end[] = {0xFF, 0xFF, 0xFF, 0xFE};
    enum { LAST_INSTRUCTION = OS_COPPER_LIST + 8 };
    bool has_system = amiga->os.config.chip_size;
    if (!has_system || first_list != OS_COPPER_LIST || amiga->os.state.shows_own_list)
        return;
    uint32_t second_list = amiga->copper.locations[1];
    bool jumps = reg == COP2LCL && second_list && second_list != OS_COPPER_LIST;
    if (memcmp(amiga->memory + LAST_INSTRUCTION, jumps ? end : jump, sizeof end) == 0)
        amiga_poke(amiga, LAST_INSTRUCTION, jumps ? jump : end, sizeof end);
}
