#include "report/beam_map.h"

BeamMap *beam_map_new(unsigned frame, unsigned columns)
{
    BeamMap *map = g_new(BeamMap, 1);
    *map = (BeamMap){
        .frame = frame,
        .columns = columns,
        .steps = g_array_new(false, false, sizeof(BeamStep)),
        .writes = g_array_new(false, false, sizeof(BeamWrite)),
        .held = g_array_new(false, false, sizeof(BeamWrite)),
        .calls = g_array_new(false, false, sizeof(BeamCall)),
        .bus = g_byte_array_new(),
    };
    return map;
}

void beam_map_free(BeamMap *map)
{
    g_array_unref(map->steps);
    g_array_unref(map->writes);
    g_array_unref(map->held);
    g_array_unref(map->calls);
    g_byte_array_unref(map->bus);
    g_free(map->picture);
    g_free(map);
}

void beam_map_mark_poll(BeamMap *map, StepKind kind)
{
    enum { LONGEST_POLL_STEPS = 6 };
    unsigned last = map->steps->len - 1;
    for (unsigned back = 1; back <= MIN(last, LONGEST_POLL_STEPS); back++) {
        if (beam_step(map, last - back)->site != beam_step(map, last)->site)
            continue;
        for (unsigned i = last - back; i <= last; i++)
            beam_step(map, i)->kind = beam_step(map, i)->kind == STEP_HELD ? STEP_HELD : kind;
        return;
    }
}

unsigned beam_map_call(BeamMap *map, uint32_t target)
{
    BeamCall call = {target, map->steps->len, UINT_MAX, false};
    g_array_append_val(map->calls, call);
    return map->calls->len - 1;
}

uint64_t beam_map_work(const BeamMap *map)
{
    uint64_t cycles = 0;
    for (unsigned i = 0; i < map->steps->len; i++)
        cycles += step_waits(beam_step(map, i)) ? 0 : beam_step(map, i)->cycles;
    return cycles;
}

const char *bus_user_name(BusUser user)
{
    static const char *const NAMES[BUS_USERS] = {"free",      "CPU",     "copper", "blitter",
                                                 "bitplanes", "sprites", "audio",  "refresh"};
    return NAMES[user];
}
