/* What the author's comments tell the prover about each instruction:
 *
 *     sta Rows,x    ; rastertime: assume x 0-7 */
#pragma once

#include "check/atari/sites.h"
#include "prove/value.h"

#define ASSUMPTION_RULE_NAME "assumption"

enum { MAX_ASSUMED_RANGES = 64 };

typedef enum { ASSUME_A, ASSUME_X, ASSUME_Y, ASSUME_ADDRESS, ASSUME_CYCLES, ASSUME_WORDS } Assumed;

typedef struct {
    Range each[MAX_ASSUMED_RANGES];
    unsigned count; /* 0 if nothing is assumed */
} Ranges;

typedef struct Intent {
    Ranges assumed[ASSUME_WORDS];
    bool same_page, taken, not_taken;
    bool timed; /* an `expect cycle` asks when it runs */
} Intent;

typedef struct {
    Intent **by_site;
    size_t sites;
    unsigned assumptions;
} Intents;

/* Comments that are not understood go to the report as warnings. */
void intents_read(Intents *intents, const Target *target, Report *report);
void intents_clear(Intents *intents);
/* Adds one if there is none. */
Intent *intents_at(Intents *intents, Site site);

/* True too if there are no ranges. Addresses are compared on the 6507's 13 lines. */
bool ranges_allow(const Ranges *ranges, int value);
Range ranges_hull(const Ranges *ranges);
/* The members from `first` to 255 more, less `first`. */
ByteSet ranges_from(const Ranges *ranges, int first);
const char *assumed_word(Assumed what);
