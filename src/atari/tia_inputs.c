#include "atari/tia_inputs.h"

#include "atari/line_mask.h"
#include "atari/tia_registers.h"

static void latch_buttons(TiaInputs *inputs)
{
    inputs->latched = inputs->pressed | (inputs->vblank & VBLANK_LATCH_BUTTONS ? inputs->latched : 0);
}

void tia_inputs_write_vblank(TiaInputs *inputs, uint8_t value, Cycle now)
{
    if (inputs->vblank & VBLANK_DUMP_PADDLES)
        inputs->charging_since = now;
    inputs->vblank = value;
    latch_buttons(inputs);
}

void tia_inputs_set_buttons(TiaInputs *inputs, bool left, bool right)
{
    inputs->pressed = (uint8_t)(left | right << 1);
    latch_buttons(inputs);
}

/* The time to charge is in proportion to the resistance: the potentiometer and 1.8 kilohms in the console. */
void tia_inputs_set_paddle(TiaInputs *inputs, unsigned index, uint8_t position)
{
    const Cycle pot_ohms = 1000000, fixed_ohms = 1800, full_cycles = 379 * LINE_CYCLES;
    inputs->charge_cycles[index] = full_cycles * (fixed_ohms + pot_ohms * position / 255) / (fixed_ohms + pot_ohms);
}

uint8_t tia_inputs_read(const TiaInputs *inputs, unsigned address, Cycle now)
{
    if (address >= INPT4)
        return inputs->latched >> (address - INPT4) & 1 ? 0 : 0x80;
    Cycle needed = inputs->charge_cycles[address - INPT0];
    return needed && !(inputs->vblank & VBLANK_DUMP_PADDLES) && now - inputs->charging_since >= needed ? 0x80 : 0;
}
