#include "amiga/ports.h"

#include "amiga/cia.h"

enum {
    QUADRATURE_BITS = 0x0303, /* the two low bits of each counter follow the pins */
    COUNTER_BITS = 0xFCFC,
    POT_PINS = 0x5500, /* each has its output enable in the bit above */
    POT_RIGHT_MOUSE_BUTTON = 0x0400,
};

static bool held(const Ports *ports, Button button)
{
    return ports->buttons >> button & 1;
}

/* `up` is the first of the four directions. Bit 1 of each counter is a side, and bit 0 differs from it for up or down.
 */
static uint16_t stick_bits(const Ports *ports, Button up)
{
    bool left = held(ports, up + BUTTON_LEFT - BUTTON_UP), right = held(ports, up + BUTTON_RIGHT - BUTTON_UP);
    bool down = held(ports, up + BUTTON_DOWN - BUTTON_UP);
    return (uint16_t)(left << 9 | (left != held(ports, up)) << 8 | right << 1 | (right != down));
}

void ports_set_controls(Ports *ports, const Controls *controls)
{
    uint16_t second_stick = stick_bits(ports, BUTTON_UP2);
    ports->buttons = controls->buttons;
    if (second_stick != stick_bits(ports, BUTTON_UP2))
        ports->joydat[0] = (ports->joydat[0] & COUNTER_BITS) | stick_bits(ports, BUTTON_UP2);
    uint8_t x = (uint8_t)(ports->joydat[0] + controls->mouse_dx),
            y = (uint8_t)((ports->joydat[0] >> 8) + controls->mouse_dy);
    ports->joydat[0] = (uint16_t)(y << 8 | x);
    ports->joydat[1] = (ports->joydat[1] & COUNTER_BITS) | stick_bits(ports, BUTTON_UP);
}

void ports_write_joytest(Ports *ports, uint16_t value)
{
    for (int port = 0; port < 2; port++)
        ports->joydat[port] = (ports->joydat[port] & QUADRATURE_BITS) | (value & COUNTER_BITS);
}

/* A pin floats high unless Paula drives it low or a button grounds it. */
uint16_t ports_potgor(const Ports *ports)
{
    unsigned driven_low = ports->potgo >> 1 & ~ports->potgo;
    return (uint16_t)(POT_PINS & ~driven_low & ~(held(ports, BUTTON_RMB) * (unsigned)POT_RIGHT_MOUSE_BUTTON));
}

uint8_t ports_fire_pins(const Ports *ports)
{
    return (uint8_t)((held(ports, BUTTON_LMB) || held(ports, BUTTON_FIRE2)) * CIAA_FIRE0 |
                     held(ports, BUTTON_FIRE) * CIAA_FIRE1);
}
