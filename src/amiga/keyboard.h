/* The keyboard, which sends key codes to CIA-A's serial port and waits for a handshake after each. */
#pragma once

#include "amiga/cia.h"

enum { KEYBOARD_KEYS = 128, KEYBOARD_QUEUE = 16 };

typedef struct {
    uint64_t held[KEYBOARD_KEYS / 64];
    uint64_t ready_at; /* the tick from which the next code can arrive */
    uint8_t queue[KEYBOARD_QUEUE], queued;
    bool awaits_handshake;
} Keyboard;

/* `held` has a bit for each raw key code that is down. Call it once a frame. */
void keyboard_set_keys(Keyboard *keyboard, const uint64_t held[KEYBOARD_KEYS / 64], uint64_t tick);
/* Call it at keyboard_next_event and after each write to CIA-A's CRA. It may raise the CIA's interrupt line. */
void keyboard_run_to(Keyboard *keyboard, Cia *cia, uint64_t tick);

static inline uint64_t keyboard_next_event(const Keyboard *keyboard)
{
    return keyboard->queued ? keyboard->ready_at : CIA_NEVER;
}
