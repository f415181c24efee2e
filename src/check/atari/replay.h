/* Runs a moment again, as it was and with something changed, and says what differs. */
#pragma once

#include "check/atari/checker.h"

/* Signs of broken timing in one field. */
typedef struct {
    int lines;
    int tears, disturbed_motions;
    bool lost; /* no VSYNC came, or the CPU jammed */
} Health;

/* The first field in which the two runs differ to a viewer. */
typedef struct {
    unsigned frame; /* 0 if there was none */
    unsigned pixels;
    int first_line, last_line;
    bool sound;
    Health actual, bent;
    unsigned pictures; /* their number in the report's album */
} Damage;

/* So few that a player would hardly see them. */
enum { SLIGHT_PIXELS = 6 };

/* A change in timing shows in its own field or, by way of an object's position, in the next. */
enum { TIMING_FIELDS = 2 };

/* Puts a bend on trial, takes it off again, or makes it a repair. */
void bend(Checker *checker, Site site, unsigned how);
void unbend(Checker *checker, Site site);
void repair(Checker *checker, Site site, unsigned how);

/* Puts both players at the moment. The caller may then change the bent one's console. */
void replay_begin(Checker *checker, const Moment *moment);
/* Runs both for up to this many fields after start-up. Stops at the first damage, and once both are in the same state
 * after `through_frame`. The players keep the events of their last field. */
Damage replay_compare(Checker *checker, unsigned fields, unsigned through_frame);
/* The two above, for a change in timing at one site. */
Damage replay_bent(Checker *checker, const Example *example, Site site, unsigned how);

/* Runs the example's field with the repairs, and returns the player that holds its events. */
const Player *replay_field(Checker *checker, const Example *example, bool tracing);

typedef struct {
    unsigned least, most; /* between them, a replay ends once the two runs agree */
} Fields;

/* Calls `convict` for each example at which its suspect's bend alone does damage, until that returns true. Suspects
 * that share a moment are tried together first, as most are harmless. */
typedef struct {
    unsigned how;
    Fields (*fields)(const Suspect *suspect, const Example *example); /* NULL for TIMING_FIELDS */
    bool (*convict)(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage, void *context);
    void *context;
} Trial;
void try_suspects(Checker *checker, Suspects *suspects, const Trial *trial);
void try_suspect(Checker *checker, Suspect *suspect, const Trial *trial);

/* From 262 or 312, whichever is nearer. */
int lines_off_standard(int lines);
/* How much nearer the bend brings the field's length to the usual one or, if it has that, to a standard one. */
int lines_gained(const Checker *checker, const Damage *damage);
/* Whether the bent run is the broken one, so that the program relies on what was bent. */
bool bending_breaks(const Checker *checker, const Damage *damage);
/* "212 pixels differ on lines 61-74 of frame 2", or "frame 94 has 263 lines, not 262". */
const char *damage_text(const Checker *checker, const Damage *damage);
/* The same from the other side, where the bent run is the one that goes wrong. */
const char *bent_damage_text(const Checker *checker, const Damage *damage);
