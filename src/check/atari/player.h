/* A watched console that plays the input script, a field at a time.
 *
 * A field runs from one VSYNC to the next. It is one frame, unless VSYNC is so late that the console cuts it up. */
#pragma once

#include "check/atari/sites.h"
#include "machine/input_script.h"

/* The state between two fields. Reference-counted, with g_rc_box. */
typedef struct {
    unsigned frame; /* the next one */
    RamHistory ram;
    uint8_t console[];
} Moment;

typedef struct {
    const Cartridge *cart;
    const InputScript *input;
    Console console;
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    /* Of the last field. */
    unsigned frame; /* its first */
    int lines, painted_lines;
    bool synced;
    Watch watch;
    uint16_t bends[]; /* for each site. The watch's other arrays follow it */
} Player;

/* At power-on, with nothing bent. It is freed with g_free. */
Player *player_new(const Cartridge *cart, Tv tv, const InputScript *input);
Moment *player_save(const Player *player);
void player_restore(Player *player, const Moment *moment);
/* Stops early at the end of `last_frame`. */
void player_run_field(Player *player, bool painting, unsigned last_frame);
/* What the sound registers hold, without the bits that nobody could hear. */
uint32_t player_sound(const Player *player);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_EACH_EVENT(event, player)                                                                                  \
    for (const Event *event = (player)->watch.events; event < (player)->watch.events + (player)->watch.event_count;    \
         event++)
// NOLINTEND(bugprone-macro-parentheses)

static inline int event_line(const Event *event)
{
    return event->beam / LINE_CYCLES;
}

static inline int event_cycle(const Event *event)
{
    return event->beam % LINE_CYCLES;
}
