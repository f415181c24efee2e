/* Keys, the mouse and game controllers, on SDL's dummy display with its virtual joysticks; and the window's text. */
#include "base/host.h"
#include "play/caption.h"
#include "play/hands.h"
#include "play/letters.h"
#include "support/test.h"

#include <dlfcn.h>

#define HELD(name) (1U << BUTTON_##name)
/* A function that the product has no use for. */
#define FROM_SDL(name) ((__typeof__(SDL_##name) *)dlsym(dlopen(HOST_SDL_LIBRARY, RTLD_NOW), "SDL_" #name))

static int open_sdl(void **state)
{
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    Sdl *sdl = *state = sdl_open(NULL);
    return sdl ? sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER) : -1;
}

static int close_sdl(void **state)
{
    sdl_close(*state);
    return 0;
}

static Action key(Hands *hands, SDL_EventType type, SDL_Scancode code, SDL_Keymod modifiers)
{
    return hands_take_event(hands, &(SDL_Event){.key = {type, .keysym = {code, .mod = modifiers}}});
}

static Gesture tap(Hands *hands, SDL_Scancode code)
{
    key(hands, SDL_KEYDOWN, code, KMOD_NONE);
    key(hands, SDL_KEYUP, code, KMOD_NONE);
    return hands_take_gesture(hands);
}

static void keys_hold_tap_and_flip(void **state)
{
    Hands hands = {.sdl = *state};
    assert_int_equal(tap(&hands, SDL_SCANCODE_SPACE).held.buttons, HELD(FIRE));
    assert_int_equal(hands_take_gesture(&hands).held.buttons, 0);
    key(&hands, SDL_KEYDOWN, SDL_SCANCODE_LEFT, KMOD_NONE);
    assert_int_equal(tap(&hands, SDL_SCANCODE_D).held.buttons, HELD(LEFT) | HELD(RIGHT2));
    assert_int_equal(tap(&hands, SDL_SCANCODE_RIGHT).held.buttons, 0);
    Gesture gesture = tap(&hands, SDL_SCANCODE_3);
    assert_int_equal(gesture.flipped, HELD(BW));
    assert_int_equal(gesture.held.buttons, HELD(LEFT));
    assert_int_equal(hands_take_gesture(&hands).flipped, 0);
}

static void the_amiga_gets_the_keys_that_are_not_ours(void **state)
{
    enum { RAW_P = 0x19, RAW_SPACE = 0x40, RAW_ESC = 0x45, RAW_F5 = 0x54 };
    Hands hands = {*state, .amiga = true};
    assert_int_equal(tap(&hands, SDL_SCANCODE_P).held.keys[0], 1ULL << RAW_P);
    assert_int_equal(tap(&hands, SDL_SCANCODE_ESCAPE).held.keys[1], 1ULL << (RAW_ESC - 64));
    assert_int_equal(tap(&hands, SDL_SCANCODE_F5).held.keys[1], 0);
    assert_int_equal(tap(&hands, SDL_SCANCODE_LSHIFT).held.keys[1], 0);
    assert_int_equal(key(&hands, SDL_KEYDOWN, SDL_SCANCODE_F11, KMOD_LSHIFT), ACTION_TYPING);
    assert_int_equal(tap(&hands, SDL_SCANCODE_F5).held.keys[1], 1ULL << (RAW_F5 - 64));
    Gesture gesture = tap(&hands, SDL_SCANCODE_SPACE);
    assert_int_equal(gesture.held.keys[1], 1ULL << (RAW_SPACE - 64));
    assert_int_equal(gesture.held.buttons, 0);
}

static Gesture click_and_move(Hands *hands, Uint8 button, int dx)
{
    hands_take_event(hands, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = button}});
    hands_take_event(hands, &(SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = button}});
    hands_take_event(hands, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = dx}});
    return hands_take_gesture(hands);
}

static void the_mouse_counts_once_it_is_taken(void **state)
{
    Hands amiga = {*state, .amiga = true}, paddles = {*state, .paddles = true}, sticks = {.sdl = *state};
    assert_int_equal(click_and_move(&amiga, SDL_BUTTON_LEFT, 0).held.buttons, 0);
    assert_int_equal(click_and_move(&amiga, SDL_BUTTON_LEFT, 0).held.buttons, HELD(LMB));
    assert_int_equal(click_and_move(&amiga, SDL_BUTTON_RIGHT, 500).held.mouse_dx, 127);
    assert_int_equal(click_and_move(&amiga, SDL_BUTTON_MIDDLE, 5).held.mouse_dx, 0);
    assert_int_equal(click_and_move(&paddles, SDL_BUTTON_LEFT, -10).turns[0], 2);
    Gesture gesture = click_and_move(&paddles, SDL_BUTTON_LEFT, -2);
    assert_int_equal(gesture.turns[0], 1);
    assert_int_equal(gesture.held.buttons, HELD(TRIGGER0));
    assert_int_equal(click_and_move(&sticks, SDL_BUTTON_LEFT, 9).held.mouse_dx, 0);
}

static uint32_t buttons_after_events(Hands *hands)
{
    for (SDL_Event event; hands->sdl->PollEvent(&event);)
        hands_take_event(hands, &event);
    return hands_take_gesture(hands).held.buttons;
}

static void controllers_come_and_go(void **state)
{
    Hands hands = {.sdl = *state};
    hands.sdl->SetHint("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    if (!FROM_SDL(JoystickAttachVirtual) || FROM_SDL(NumJoysticks)() > 0)
        skip();
    SDL_Joystick *pads[STICKS];
    for (unsigned i = 0; i < STICKS; i++)
        pads[i] = FROM_SDL(JoystickOpen)(FROM_SDL(JoystickAttachVirtual)(
            SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_int_equal(buttons_after_events(&hands), 0);
    FROM_SDL(JoystickSetVirtualAxis)(pads[0], SDL_CONTROLLER_AXIS_LEFTX, -30000);
    FROM_SDL(JoystickSetVirtualAxis)(pads[0], SDL_CONTROLLER_AXIS_LEFTY, 4000);
    FROM_SDL(JoystickSetVirtualButton)(pads[0], SDL_CONTROLLER_BUTTON_START, 1);
    FROM_SDL(JoystickSetVirtualButton)(pads[0], SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
    FROM_SDL(JoystickSetVirtualButton)(pads[1], SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    FROM_SDL(JoystickSetVirtualButton)(pads[1], SDL_CONTROLLER_BUTTON_A, 1);
    assert_int_equal(buttons_after_events(&hands), HELD(LEFT) | HELD(RESET) | HELD(UP2) | HELD(FIRE2));
    assert_true(hands_rewind(&hands));
    FROM_SDL(JoystickDetachVirtual)(0);
    assert_int_equal(buttons_after_events(&hands), HELD(UP2) | HELD(FIRE2));
    assert_null(hands.controllers[0]);
}

static void text_wraps_and_is_cut(G_GNUC_UNUSED void **state)
{
    g_auto(Caption) caption = caption_new(8, 3);
    caption_add(&caption, TEXT_PLAIN, "%s", "caf\xC3\xA9 two\033words\nthe end of it");
    g_autoptr(GString) letters = g_string_new(NULL);
    for (unsigned i = 0; i < caption.cells->len; i++)
        g_string_append_c(letters, g_array_index(caption.cells, Cell, i).letter);
    assert_string_equal(letters->str, "cafe twowords   the e...");
}

static void each_letter_has_its_own_shape(G_GNUC_UNUSED void **state)
{
    g_autoptr(GHashTable) shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int letter = FIRST_LETTER; letter <= LAST_LETTER; letter++) {
        char *shape = g_malloc0(CELL_WIDTH * CELL_HEIGHT + 1);
        for (unsigned i = 0; i < CELL_WIDTH * CELL_HEIGHT; i++)
            shape[i] = letter_has_dot((char)letter, i % CELL_WIDTH, i / CELL_WIDTH) ? '#' : '.';
        assert_true(g_hash_table_add(shapes, shape));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_hold_tap_and_flip),
        cmocka_unit_test(the_amiga_gets_the_keys_that_are_not_ours),
        cmocka_unit_test(the_mouse_counts_once_it_is_taken),
        cmocka_unit_test(controllers_come_and_go),
        cmocka_unit_test(text_wraps_and_is_cut),
        cmocka_unit_test(each_letter_has_its_own_shape),
    };
    return cmocka_run_group_tests(tests, open_sdl, close_sdl);
}
