/* The keyboard, the mouse and game controllers, as the machine's controls and as commands to the window. */
#pragma once

#include "play/sdl.h"
#include "play/session.h"

typedef enum {
    ACTION_NONE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STEP_BACK,
    ACTION_REWIND, /* lasts while it is held: see hands_rewind */
    ACTION_RESTART,
    ACTION_BEAM_MAP,
    ACTION_GO_TO_FINDING,
    ACTION_HELP,
    ACTION_FULL_SCREEN,
    ACTION_TYPING,
    ACTION_SCREENSHOT,
    ACTION_QUIT,
} Action;

enum { STICKS = 2 };

/* Begins as zeros, but for the first three. */
typedef struct {
    const Sdl *sdl;
    bool amiga, paddles;
    bool typing; /* the Amiga has the whole keyboard */
    bool has_mouse;
    /* A press that is over before the frame still counts for that frame. */
    bool down[SDL_NUM_SCANCODES], tapped[SDL_NUM_SCANCODES];
    uint32_t clicks_down, clicks_tapped, flipped; /* a bit for each Button */
    int mouse_dx, mouse_dy;                       /* not yet given to the machine */
    bool is_pointing;                             /* the mouse is over the window, and not taken */
    SDL_Point pointer;
    SDL_GameController *controllers[STICKS];
} Hands;

Action hands_take_event(Hands *hands, const SDL_Event *event);
/* For the next frame. */
Gesture hands_take_gesture(Hands *hands);
/* Forgets what was pressed and let go while no frames ran. */
void hands_rest(Hands *hands);
bool hands_rewind(const Hands *hands);
void hands_let_mouse_go(Hands *hands);

/* Lines that list the keys. */
const char *hands_help(bool amiga);
