/* Random play, in the manner of a person: a stick that stays put for a while, taps of fire, a start button at times. */
#pragma once

#include "check/explore/playground.h"
#include "check/explore/route.h"

/* What stays the same from one stretch of a game to the next. */
typedef struct {
    unsigned switches; /* a bit for each of the playground's that is on */
    bool two_players, paddles;
} Habits;

Habits habits_vary(Habits habits, const Playground *playground, bool has_paddles, GRand *random);
/* Adds moves for these frames. `eager` makes a starter likely. */
void moves_add(Route *route, const Playground *playground, Habits habits, bool eager, unsigned first, unsigned last,
               GRand *random);
