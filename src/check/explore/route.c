#include "check/explore/route.h"

#include <string.h>

/* Further back than this, no hold is still going on. */
enum { OPEN_HOLDS = 32 };

Route *route_new(void)
{
    return g_array_new(false, false, sizeof(Hold));
}

void route_add(Route *route, Hold hold)
{
    for (unsigned back = 1; back <= MIN(route->len, OPEN_HOLDS); back++) {
        Hold *earlier = route_hold(route, route->len - back);
        if (earlier->last + 1 == hold.first && earlier->position == hold.position &&
            strcmp(earlier->control, hold.control) == 0) {
            earlier->last = hold.last;
            return;
        }
    }
    g_array_append_val(route, hold);
}

Route *route_until(const Route *route, unsigned last_frame)
{
    Route *copy = route_new();
    for (unsigned i = 0; i < route->len; i++) {
        Hold hold = *route_hold(route, i);
        hold.last = MIN(hold.last, last_frame);
        if (hold.first <= last_frame)
            g_array_append_val(copy, hold);
    }
    return copy;
}

InputScript *route_script(const Route *route, unsigned until)
{
    g_autoptr(GString) spec = g_string_new(NULL);
    for (unsigned i = 0; i < route->len; i++) {
        const Hold *hold = route_hold(route, i);
        g_string_append_printf(spec, ",%s", hold->control);
        if (hold->position != NO_POSITION)
            g_string_append_printf(spec, "=%d", hold->position);
        g_string_append_printf(spec, "@%u", hold->first);
        if (hold->last > hold->first && hold->position == NO_POSITION)
            g_string_append_printf(spec, "-%u", hold->last);
    }
    if (until)
        g_string_append_printf(spec, ",until@%u", until);
    return input_script_new(spec->len ? spec->str + 1 : "none", NULL);
}
