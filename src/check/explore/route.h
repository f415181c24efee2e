/* What a player does from power-on, in a form that is easy to extend and to cut down. */
#pragma once

#include "machine/input_script.h"

enum { NO_POSITION = -1 };

typedef struct {
    const char *control; /* its name in a SPEC; a constant */
    int position;        /* of a paddle */
    unsigned first, last;
} Hold;

/* An array of Hold. */
typedef GArray Route;

Route *route_new(void);
/* Lengthens an earlier hold, if this one carries it on. */
void route_add(Route *route, Hold hold);
/* A copy without what happens after `last_frame`. */
Route *route_until(const Route *route, unsigned last_frame);
/* Its SPEC ends with an `until` item, unless that is 0. */
InputScript *route_script(const Route *route, unsigned until);

static inline Hold *route_hold(const Route *route, unsigned index)
{
    return &g_array_index(route, Hold, index);
}
