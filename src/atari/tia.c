#include "atari/tia_write.h"

#include <string.h>

void tia_redraw_playfield(Tia *tia, int clock)
{
    tia->reflected = tia->registers[CTRLPF] & CTRLPF_REFLECT;
    for (unsigned index = 0; index < 3; index++)
        update_playfield(tia, index);
    tia->layers[PF] = mask_splice(tia->layers[PF], clock, tia->playfield);
}

void tia_write(Tia *tia, Rows rows, int clock, unsigned address, uint8_t value)
{
    tia_write_register(tia, rows, clock, address, value);
}

void tia_power_on(Tia *tia)
{
    memset(tia, 0, sizeof *tia);
    tia->blank_end = HBLANK_CLOCKS;
    tia->changed_lines = 2;
    objects_power_on(tia);
}
