/* The two controller ports: a mouse in the first, unless a second joystick is moved, and a joystick in the other. */
#pragma once

#include "machine/controls.h"

#include <stdbool.h>

typedef struct {
    uint32_t buttons;
    uint16_t joydat[2];
    uint16_t potgo;
} Ports;

void ports_set_controls(Ports *ports, const Controls *controls);
void ports_write_joytest(Ports *ports, uint16_t value);
uint16_t ports_potgor(const Ports *ports);
/* The pins of CIA-A's port A that the fire buttons pull low. */
uint8_t ports_fire_pins(const Ports *ports);
