#include "play/hands.h"

#include "machine/keys.h"

enum {
    STICK_TWO = BUTTON_UP2 - BUTTON_UP,
    STICK_THRESHOLD = SDL_JOYSTICK_AXIS_MAX / 2,
    PADDLE_STEP = 2, /* in a frame */
    MOUSE_PIXELS_PER_PADDLE_STEP = 4,
};

typedef enum { BOTH, ATARI_ALONE, EVEN_WHEN_TYPING } Scope;

/* Keys go by their place, not their letter. The Amiga has a keyboard of its own, so it leaves us few. */
static const struct {
    SDL_Scancode key;
    Scope scope;
    Action plain, shifted;
} COMMAND_KEYS[] = {
    {SDL_SCANCODE_F5, BOTH, ACTION_PAUSE, ACTION_PAUSE},
    {SDL_SCANCODE_F6, BOTH, ACTION_STEP, ACTION_STEP_BACK},
    {SDL_SCANCODE_F7, BOTH, ACTION_REWIND, ACTION_RESTART},
    {SDL_SCANCODE_F8, BOTH, ACTION_BEAM_MAP, ACTION_BEAM_MAP},
    {SDL_SCANCODE_F9, BOTH, ACTION_GO_TO_FINDING, ACTION_GO_TO_FINDING},
    {SDL_SCANCODE_F10, BOTH, ACTION_HELP, ACTION_HELP},
    {SDL_SCANCODE_F11, EVEN_WHEN_TYPING, ACTION_FULL_SCREEN, ACTION_TYPING},
    {SDL_SCANCODE_F12, EVEN_WHEN_TYPING, ACTION_SCREENSHOT, ACTION_SCREENSHOT},
    {SDL_SCANCODE_PAUSE, EVEN_WHEN_TYPING, ACTION_PAUSE, ACTION_PAUSE},
    {SDL_SCANCODE_P, ATARI_ALONE, ACTION_PAUSE, ACTION_PAUSE},
    {SDL_SCANCODE_PERIOD, ATARI_ALONE, ACTION_STEP, ACTION_STEP},
    {SDL_SCANCODE_COMMA, ATARI_ALONE, ACTION_STEP_BACK, ACTION_STEP_BACK},
    {SDL_SCANCODE_BACKSPACE, ATARI_ALONE, ACTION_REWIND, ACTION_RESTART},
    {SDL_SCANCODE_B, ATARI_ALONE, ACTION_BEAM_MAP, ACTION_BEAM_MAP},
    {SDL_SCANCODE_ESCAPE, ATARI_ALONE, ACTION_QUIT, ACTION_QUIT},
    {SDL_SCANCODE_ESCAPE, BOTH, ACTION_NONE, ACTION_QUIT},
};

static const struct {
    SDL_Scancode key;
    Scope scope;
    Button button;
} CONTROL_KEYS[] = {
    {SDL_SCANCODE_UP, BOTH, BUTTON_UP},
    {SDL_SCANCODE_DOWN, BOTH, BUTTON_DOWN},
    {SDL_SCANCODE_LEFT, BOTH, BUTTON_LEFT},
    {SDL_SCANCODE_RIGHT, BOTH, BUTTON_RIGHT},
    {SDL_SCANCODE_SPACE, BOTH, BUTTON_FIRE},
    {SDL_SCANCODE_LCTRL, BOTH, BUTTON_FIRE},
    {SDL_SCANCODE_RCTRL, BOTH, BUTTON_FIRE},
    {SDL_SCANCODE_W, ATARI_ALONE, BUTTON_UP2},
    {SDL_SCANCODE_S, ATARI_ALONE, BUTTON_DOWN2},
    {SDL_SCANCODE_A, ATARI_ALONE, BUTTON_LEFT2},
    {SDL_SCANCODE_D, ATARI_ALONE, BUTTON_RIGHT2},
    {SDL_SCANCODE_F, ATARI_ALONE, BUTTON_FIRE2},
    {SDL_SCANCODE_F1, ATARI_ALONE, BUTTON_SELECT},
    {SDL_SCANCODE_F2, ATARI_ALONE, BUTTON_RESET},
    {SDL_SCANCODE_RETURN, ATARI_ALONE, BUTTON_RESET},
    {SDL_SCANCODE_1, ATARI_ALONE, BUTTON_HARD},
    {SDL_SCANCODE_2, ATARI_ALONE, BUTTON_HARD2},
    {SDL_SCANCODE_3, ATARI_ALONE, BUTTON_BW},
};

/* The Amiga's keys that --input does not call what SDL does. */
// clang-format off
static const char *const AMIGA_KEY_NAMES[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_ESCAPE] = "esc", [SDL_SCANCODE_DELETE] = "del", [SDL_SCANCODE_END] = "help",
    [SDL_SCANCODE_GRAVE] = "backquote", [SDL_SCANCODE_MINUS] = "minus", [SDL_SCANCODE_EQUALS] = "equals",
    [SDL_SCANCODE_BACKSLASH] = "backslash", [SDL_SCANCODE_LEFTBRACKET] = "leftbracket",
    [SDL_SCANCODE_RIGHTBRACKET] = "rightbracket", [SDL_SCANCODE_SEMICOLON] = "semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "quote", [SDL_SCANCODE_COMMA] = "comma", [SDL_SCANCODE_PERIOD] = "period",
    [SDL_SCANCODE_SLASH] = "slash", [SDL_SCANCODE_LCTRL] = "ctrl", [SDL_SCANCODE_RCTRL] = "ctrl",
    [SDL_SCANCODE_LSHIFT] = "lshift", [SDL_SCANCODE_RSHIFT] = "rshift", [SDL_SCANCODE_LALT] = "lalt",
    [SDL_SCANCODE_RALT] = "ralt", [SDL_SCANCODE_LGUI] = "lamiga", [SDL_SCANCODE_RGUI] = "ramiga",
    [SDL_SCANCODE_KP_ENTER] = "enter", [SDL_SCANCODE_KP_PERIOD] = "0x3c", [SDL_SCANCODE_KP_MINUS] = "0x4a",
    [SDL_SCANCODE_KP_DIVIDE] = "0x5c", [SDL_SCANCODE_KP_MULTIPLY] = "0x5d", [SDL_SCANCODE_KP_PLUS] = "0x5e",
    [SDL_SCANCODE_KP_0] = "0x0f",
    [SDL_SCANCODE_KP_1] = "0x1d", [SDL_SCANCODE_KP_2] = "0x1e", [SDL_SCANCODE_KP_3] = "0x1f",
    [SDL_SCANCODE_KP_4] = "0x2d", [SDL_SCANCODE_KP_5] = "0x2e", [SDL_SCANCODE_KP_6] = "0x2f",
    [SDL_SCANCODE_KP_7] = "0x3d", [SDL_SCANCODE_KP_8] = "0x3e", [SDL_SCANCODE_KP_9] = "0x3f",
};
// clang-format on

const char *hands_help(bool amiga)
{
    if (amiga)
        return "Arrows, Space   joystick         Shift-F11  type on the Amiga\n"
               "Click           take the mouse   Middle     give it back\n"
               "F5              pause            F9         go to a finding\n"
               "F6, Shift-F6    step, step back  F11        full screen\n"
               "F7, Shift-F7    rewind, restart  F12        screenshot\n"
               "F8              beam map         Shift-Esc  quit";
    return "Arrows, Space   left joystick    F1, F2     select, reset\n"
           "W A S D, F      right joystick   1, 2, 3    difficulties, B/W\n"
           "F5 or P         pause            F9         go to a finding\n"
           "F6, Shift-F6    step, step back  F11        full screen\n"
           "F7, Shift-F7    rewind, restart  F12        screenshot\n"
           "F8 or B         beam map         Esc        quit";
}

static bool applies(const Hands *hands, Scope scope)
{
    return scope == EVEN_WHEN_TYPING || (!hands->typing && (scope == BOTH || !hands->amiga));
}

static Action action_of(const Hands *hands, SDL_Scancode key, bool shifted)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMAND_KEYS); i++)
        if (COMMAND_KEYS[i].key == key && applies(hands, COMMAND_KEYS[i].scope))
            return shifted ? COMMAND_KEYS[i].shifted : COMMAND_KEYS[i].plain;
    return ACTION_NONE;
}

static uint32_t buttons_of(const Hands *hands, SDL_Scancode key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROL_KEYS); i++)
        if (CONTROL_KEYS[i].key == key && applies(hands, CONTROL_KEYS[i].scope))
            return 1U << CONTROL_KEYS[i].button;
    return 0;
}

/* -1 if the key is not the Amiga's. Shift and Alt are ours and the desktop's, unless the user is typing. */
static int amiga_key_of(const Hands *hands, SDL_Scancode key)
{
    bool is_modifier = key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
    if (!hands->amiga || buttons_of(hands, key) || action_of(hands, key, false) || (is_modifier && !hands->typing))
        return -1;
    g_autofree char *name = g_ascii_strdown(hands->sdl->GetScancodeName(key), -1);
    return key_code(AMIGA_KEY_NAMES[key] ? AMIGA_KEY_NAMES[key] : name);
}

static Action press_key(Hands *hands, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    Action action = action_of(hands, key, event->keysym.mod & KMOD_SHIFT);
    if (event->repeat)
        return action == ACTION_STEP || action == ACTION_STEP_BACK ? action : ACTION_NONE;
    if (action == ACTION_TYPING)
        hands->typing = hands->amiga && !hands->typing;
    if (action == ACTION_NONE || action == ACTION_REWIND)
        hands->down[key] = hands->tapped[key] = true;
    hands->flipped ^= buttons_of(hands, key) & SWITCH_BUTTONS;
    return action;
}

void hands_let_mouse_go(Hands *hands)
{
    if (hands->has_mouse)
        hands->sdl->SetRelativeMouseMode(SDL_FALSE);
    hands->has_mouse = false;
    hands->clicks_down = 0;
}

static uint32_t buttons_of_click(const Hands *hands, Uint8 click)
{
    if (click == SDL_BUTTON_LEFT)
        return 1U << (hands->amiga ? BUTTON_LMB : BUTTON_FIRE);
    return click == SDL_BUTTON_RIGHT && hands->amiga ? 1U << BUTTON_RMB : 0;
}

/* The click that takes the mouse is not the program's, which would most often exit on it. */
static void press_mouse(Hands *hands, Uint8 click)
{
    if (click == SDL_BUTTON_MIDDLE) {
        hands_let_mouse_go(hands);
    } else if (hands->has_mouse) {
        hands->clicks_down |= buttons_of_click(hands, click);
        hands->clicks_tapped |= buttons_of_click(hands, click);
    } else if (hands->amiga || hands->paddles) {
        hands->sdl->SetRelativeMouseMode(SDL_TRUE);
        hands->has_mouse = true;
    }
}

static void plug_controller(Hands *hands, int device)
{
    SDL_GameController *controller = hands->sdl->GameControllerOpen(device);
    bool is_known = controller == hands->controllers[0] || controller == hands->controllers[1];
    unsigned stick = hands->controllers[0] != NULL;
    if (!is_known && !hands->controllers[stick])
        hands->controllers[stick] = controller;
    else if (controller)
        hands->sdl->GameControllerClose(controller);
}

static void unplug_controllers(Hands *hands)
{
    for (unsigned stick = 0; stick < STICKS; stick++)
        if (hands->controllers[stick] && !hands->sdl->GameControllerGetAttached(hands->controllers[stick]))
            hands->sdl->GameControllerClose(g_steal_pointer(&hands->controllers[stick]));
}

Action hands_take_event(Hands *hands, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: return ACTION_QUIT;
    case SDL_KEYDOWN: return press_key(hands, &event->key);
    case SDL_KEYUP: hands->down[event->key.keysym.scancode] = false; break;
    case SDL_MOUSEBUTTONDOWN: press_mouse(hands, event->button.button); break;
    case SDL_MOUSEBUTTONUP: hands->clicks_down &= ~buttons_of_click(hands, event->button.button); break;
    case SDL_MOUSEMOTION:
        hands->is_pointing = !hands->has_mouse;
        hands->pointer = (SDL_Point){event->motion.x, event->motion.y};
        hands->mouse_dx += hands->has_mouse ? event->motion.xrel : 0;
        hands->mouse_dy += hands->has_mouse ? event->motion.yrel : 0;
        break;
    case SDL_WINDOWEVENT:
        hands->is_pointing &= event->window.event != SDL_WINDOWEVENT_LEAVE;
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            hands_let_mouse_go(hands);
        break;
    case SDL_CONTROLLERDEVICEADDED: plug_controller(hands, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug_controllers(hands); break;
    case SDL_CONTROLLERBUTTONDOWN:
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER ? ACTION_PAUSE : ACTION_NONE;
    default: break;
    }
    return ACTION_NONE;
}

static bool is_pressed(const Hands *hands, unsigned stick, SDL_GameControllerButton button)
{
    return hands->controllers[stick] && hands->sdl->GameControllerGetButton(hands->controllers[stick], button);
}

static uint32_t controller_buttons(const Hands *hands, unsigned stick)
{
    static const Button AS_STICK[SDL_CONTROLLER_BUTTON_MAX] = {[SDL_CONTROLLER_BUTTON_DPAD_UP] = BUTTON_UP,
                                                               [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BUTTON_DOWN,
                                                               [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BUTTON_LEFT,
                                                               [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BUTTON_RIGHT};
    if (!hands->controllers[stick])
        return 0;
    int x = hands->sdl->GameControllerGetAxis(hands->controllers[stick], SDL_CONTROLLER_AXIS_LEFTX);
    int y = hands->sdl->GameControllerGetAxis(hands->controllers[stick], SDL_CONTROLLER_AXIS_LEFTY);
    uint32_t buttons = ABS(x) > STICK_THRESHOLD ? 1U << (x < 0 ? BUTTON_LEFT : BUTTON_RIGHT) : 0;
    buttons |= ABS(y) > STICK_THRESHOLD ? 1U << (y < 0 ? BUTTON_UP : BUTTON_DOWN) : 0;
    for (SDL_GameControllerButton pad = SDL_CONTROLLER_BUTTON_DPAD_UP; pad <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; pad++)
        buttons |= (uint32_t)is_pressed(hands, stick, pad) << AS_STICK[pad];
    for (SDL_GameControllerButton face = SDL_CONTROLLER_BUTTON_A; face <= SDL_CONTROLLER_BUTTON_Y; face++)
        buttons |= (uint32_t)is_pressed(hands, stick, face) << BUTTON_FIRE;
    buttons <<= stick * STICK_TWO;
    buttons |= (uint32_t)is_pressed(hands, stick, SDL_CONTROLLER_BUTTON_BACK)
               << (hands->amiga ? BUTTON_RMB : BUTTON_SELECT);
    return buttons | (uint32_t)is_pressed(hands, stick, SDL_CONTROLLER_BUTTON_START)
                         << (hands->amiga ? BUTTON_LMB : BUTTON_RESET);
}

/* A real stick cannot point both ways, and programs count on that. */
static uint32_t without_opposites(uint32_t buttons)
{
    static const Button FIRSTS[] = {BUTTON_UP, BUTTON_LEFT, BUTTON_UP2, BUTTON_LEFT2};
    for (size_t i = 0; i < G_N_ELEMENTS(FIRSTS); i++) {
        uint32_t pair = 3U << FIRSTS[i];
        buttons &= (buttons & pair) == pair ? ~pair : ~0U;
    }
    return buttons;
}

/* A paddle's resistance falls as it is turned to the right. */
static void turn_paddles(Hands *hands, Gesture *gesture)
{
    uint32_t sticks = gesture->held.buttons;
    gesture->held.buttons &= ~0U << STICKS * STICK_TWO;
    for (unsigned paddle = 0; paddle < STICKS; paddle++, sticks >>= STICK_TWO) {
        gesture->turns[paddle] = PADDLE_STEP * ((int)(sticks >> BUTTON_LEFT & 1) - (int)(sticks >> BUTTON_RIGHT & 1));
        gesture->held.buttons |= (sticks >> BUTTON_FIRE & 1) << (BUTTON_TRIGGER0 + paddle);
    }
    gesture->turns[0] -= hands->mouse_dx / MOUSE_PIXELS_PER_PADDLE_STEP;
    hands->mouse_dx %= MOUSE_PIXELS_PER_PADDLE_STEP;
}

Gesture hands_take_gesture(Hands *hands)
{
    Gesture gesture = {.flipped = hands->flipped};
    uint32_t buttons = hands->clicks_down | hands->clicks_tapped;
    for (SDL_Scancode key = 0; key < SDL_NUM_SCANCODES; key++) {
        if (!hands->down[key] && !hands->tapped[key])
            continue;
        buttons |= buttons_of(hands, key) & ~(uint32_t)SWITCH_BUTTONS;
        int code = amiga_key_of(hands, key);
        if (code >= 0)
            gesture.held.keys[code / 64] |= (uint64_t)1 << code % 64;
    }
    gesture.held.buttons = without_opposites(buttons | controller_buttons(hands, 0) | controller_buttons(hands, 1));
    if (hands->paddles) {
        turn_paddles(hands, &gesture);
    } else {
        gesture.held.mouse_dx = (int8_t)CLAMP(hands->mouse_dx, -INT8_MAX, INT8_MAX);
        gesture.held.mouse_dy = (int8_t)CLAMP(hands->mouse_dy, -INT8_MAX, INT8_MAX);
        hands->mouse_dx = 0;
    }
    int remainder = hands->mouse_dx;
    hands_rest(hands);
    hands->mouse_dx = remainder;
    hands->flipped = 0;
    return gesture;
}

void hands_rest(Hands *hands)
{
    memset(hands->tapped, 0, sizeof hands->tapped);
    hands->clicks_tapped = 0;
    hands->mouse_dx = hands->mouse_dy = 0;
}

bool hands_rewind(const Hands *hands)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMAND_KEYS); i++) {
        SDL_Scancode key = COMMAND_KEYS[i].key;
        if ((hands->down[key] || hands->tapped[key]) && action_of(hands, key, false) == ACTION_REWIND)
            return true;
    }
    return is_pressed(hands, 0, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
}
