#include "check/explore/moves.h"

static const char *const STICKS[2][5] = {{"up", "down", "left", "right", "fire"},
                                         {"up2", "down2", "left2", "right2", "fire2"}};
static const char *const PADDLES[] = {"paddle0", "paddle1", "paddle2", "paddle3"};
static const char *const TRIGGERS[] = {"trigger0", "trigger1", "trigger2", "trigger3"};
enum { STICK_FIRE = 4 };

/* The frames of a stretch, and the dice for it. */
typedef struct {
    Route *route;
    unsigned first, last;
    GRand *random;
} Stretch;

static unsigned between(GRand *random, unsigned least, unsigned most)
{
    return least + g_rand_int(random) % (most - least + 1);
}

static bool one_in(GRand *random, unsigned times)
{
    return g_rand_int(random) % times == 0;
}

static void hold(const Stretch *stretch, const char *control, unsigned first, unsigned frames)
{
    route_add(stretch->route, (Hold){control, NO_POSITION, first, MIN(first + frames - 1, stretch->last)});
}

/* A real stick never closes opposite contacts, and many games go wrong if it does. */
static void push_stick(const Stretch *stretch, const char *const *stick)
{
    unsigned longest = one_in(stretch->random, 3) ? 12 : 100;
    for (unsigned frame = stretch->first, frames; frame <= stretch->last; frame += frames) {
        frames = between(stretch->random, 3, longest);
        for (unsigned axis = 0; axis < 2; axis++)
            if (one_in(stretch->random, 2))
                hold(stretch, stick[2 * axis + between(stretch->random, 0, 1)], frame, frames);
    }
}

static void press_button(const Stretch *stretch, const char *button)
{
    if (one_in(stretch->random, 4))
        return;
    unsigned longest = one_in(stretch->random, 4) ? 100 : 8;
    for (unsigned frame = stretch->first + between(stretch->random, 0, 8); frame <= stretch->last;) {
        unsigned frames = between(stretch->random, 3, longest);
        hold(stretch, button, frame, frames);
        frame += frames + between(stretch->random, 3, 40);
    }
}

static void turn_paddle(const Stretch *stretch, unsigned index)
{
    for (unsigned frame = stretch->first; frame <= stretch->last; frame += between(stretch->random, 8, 60))
        route_add(stretch->route, (Hold){PADDLES[index], (int)between(stretch->random, 0, 160), frame, frame});
    press_button(stretch, TRIGGERS[index]);
}

Habits habits_vary(Habits habits, const Playground *playground, bool has_paddles, GRand *random)
{
    unsigned switches = g_strv_length((char **)playground->switches);
    if (switches && one_in(random, 6))
        habits.switches ^= 1U << between(random, 0, switches - 1);
    habits.two_players ^= one_in(random, 5);
    habits.paddles |= has_paddles && one_in(random, 2);
    return habits;
}

void moves_add(Route *route, const Playground *playground, Habits habits, bool eager, unsigned first, unsigned last,
               GRand *random)
{
    Stretch stretch = {route, first, last, random};
    for (unsigned i = 0; playground->switches[i]; i++)
        if (habits.switches >> i & 1)
            hold(&stretch, playground->switches[i], first, last - first + 1);
    if (one_in(random, eager ? 3 : 24)) {
        /* The earlier in the list, the likelier. */
        unsigned count = g_strv_length((char **)playground->starters), one = between(random, 0, count - 1);
        unsigned other = between(random, 0, count - 1), frames = between(random, 4, 10);
        hold(&stretch, playground->starters[MIN(one, other)], first + 1, frames);
        stretch.first += frames + 2;
    }
    for (unsigned player = 0; player <= habits.two_players && !one_in(random, 10); player++) {
        if (habits.paddles) {
            turn_paddle(&stretch, player);
            turn_paddle(&stretch, player + 2);
        } else {
            push_stick(&stretch, STICKS[player]);
            press_button(&stretch, STICKS[player][STICK_FIRE]);
        }
    }
}
