/* What the player is doing during one frame. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// clang-format off
#define FOR_EACH_BUTTON(X) \
    X(UP, "up")   X(DOWN, "down")   X(LEFT, "left")   X(RIGHT, "right")   X(FIRE, "fire") \
    X(UP2, "up2") X(DOWN2, "down2") X(LEFT2, "left2") X(RIGHT2, "right2") X(FIRE2, "fire2") \
    X(SELECT, "select") X(RESET, "reset") X(BW, "bw") X(HARD, "hard") X(HARD2, "hard2") \
    X(TRIGGER0, "trigger0") X(TRIGGER1, "trigger1") X(TRIGGER2, "trigger2") X(TRIGGER3, "trigger3") \
    X(LMB, "lmb") X(RMB, "rmb")
// clang-format on

#define BUTTON_ENUMERATE(name, text) BUTTON_##name,
typedef enum { FOR_EACH_BUTTON(BUTTON_ENUMERATE) BUTTON_COUNT } Button;

enum { PADDLE_COUNT = 4, PADDLE_CENTRE = 128, KEY_CODES = 128 };

typedef struct {
    uint32_t buttons;        /* a bit for each Button that is held */
    uint8_t paddles_plugged; /* a bit for each paddle */
    uint8_t paddles[PADDLE_COUNT];
    int8_t mouse_dx, mouse_dy;     /* counts in this frame, to the right and down */
    uint64_t keys[KEY_CODES / 64]; /* a bit for each key that is down, by its raw code on the Amiga */
} Controls;

/* The buttons that stay where they are put. */
enum { SWITCH_BUTTONS = 1 << BUTTON_BW | 1 << BUTTON_HARD | 1 << BUTTON_HARD2 };

static inline bool controls_hold_key(const Controls *controls, unsigned code)
{
    return controls->keys[code / 64] >> code % 64 & 1;
}

static inline bool controls_equal(const Controls *one, const Controls *other)
{
    return one->buttons == other->buttons && one->paddles_plugged == other->paddles_plugged &&
           memcmp(one->paddles, other->paddles, sizeof one->paddles) == 0 && one->mouse_dx == other->mouse_dx &&
           one->mouse_dy == other->mouse_dy && memcmp(one->keys, other->keys, sizeof one->keys) == 0;
}

/* With nobody touching them. */
static inline Controls controls_let_go(const Controls *controls)
{
    Controls rest = {.buttons = controls->buttons & SWITCH_BUTTONS, .paddles_plugged = controls->paddles_plugged};
    memcpy(rest.paddles, controls->paddles, sizeof rest.paddles);
    return rest;
}
