#include "amiga/keyboard.h"

#include <string.h>

enum { KEY_RELEASED = 0x80 };
/* A code takes 8 bits of 60 microseconds, and the keyboard gives up on a handshake after 143 milliseconds. */
enum { CODE_TICKS = 340, HANDSHAKE_TIMEOUT_TICKS = 101400 };

void keyboard_set_keys(Keyboard *keyboard, const uint64_t held[KEYBOARD_KEYS / 64], uint64_t tick)
{
    if (!memcmp(held, keyboard->held, sizeof keyboard->held))
        return;
    if (!keyboard->queued && keyboard->ready_at < tick + CODE_TICKS)
        keyboard->ready_at = tick + CODE_TICKS;
    /* A change that finds the queue full is seen again by the next call. */
    for (unsigned key = 0; key < KEYBOARD_KEYS && keyboard->queued < KEYBOARD_QUEUE; key++) {
        uint64_t bit = UINT64_C(1) << key % 64;
        if ((held[key / 64] ^ keyboard->held[key / 64]) & bit) {
            keyboard->held[key / 64] ^= bit;
            keyboard->queue[keyboard->queued++] = (uint8_t)(held[key / 64] & bit ? key : key | KEY_RELEASED);
        }
    }
}

void keyboard_run_to(Keyboard *keyboard, Cia *cia, uint64_t tick)
{
    if (cia->handshake && !cia_is_sending(cia)) {
        cia->handshake = false;
        if (keyboard->awaits_handshake)
            keyboard->ready_at = tick + CODE_TICKS;
        keyboard->awaits_handshake = false;
    }
    if (tick < keyboard_next_event(keyboard))
        return;
    if (cia_is_sending(cia)) {
        keyboard->ready_at = tick + CODE_TICKS;
        return;
    }
    /* The up/down bit goes last, and the line is active low. A real keyboard that got no handshake would first clock
     * out single bits to regain step; ours just goes on. */
    uint8_t code = keyboard->queue[0];
    cia_receive(cia, (uint8_t) ~(code << 1 | code >> 7));
    memmove(keyboard->queue, keyboard->queue + 1, --keyboard->queued);
    keyboard->awaits_handshake = true;
    keyboard->ready_at = tick + HANDSHAKE_TIMEOUT_TICKS;
}
