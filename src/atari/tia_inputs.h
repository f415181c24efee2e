/* The TIA's input ports: four paddle capacitors and two fire buttons. */
#pragma once

#include "atari/riot.h"
#include "machine/controls.h"

typedef struct {
    Cycle charging_since;
    Cycle charge_cycles[PADDLE_COUNT]; /* 0: nothing is plugged in, and the capacitor never charges */
    uint8_t vblank;
    uint8_t pressed, latched; /* a bit for each button */
} TiaInputs;

void tia_inputs_write_vblank(TiaInputs *inputs, uint8_t value, Cycle now);
void tia_inputs_set_buttons(TiaInputs *inputs, bool left, bool right);
/* From 0, no resistance, to 255, the full megohm. */
void tia_inputs_set_paddle(TiaInputs *inputs, unsigned index, uint8_t position);
/* D7 of INPT0 to INPT5. */
uint8_t tia_inputs_read(const TiaInputs *inputs, unsigned address, Cycle now);
