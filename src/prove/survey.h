/* Measures on the running machine what the prover reasons about, and holds the author's assumptions against it. */
#pragma once

#include "prove/intent.h"

typedef struct {
    Instruction instruction;
    bool is_wait;
    bool crossed, stayed, taken, not_taken;
    Range address;      /* of its operand, on 13 lines */
    Range registers[3]; /* A, X and Y before it */
} Sighting;

typedef struct {
    Site site;
    uint16_t pc;
    unsigned frame;
    const InputScript *input;
    const char *what; /* as in "x is 9" */
} Contradiction;

typedef struct {
    Site from, to;
    Range cycles;
} Measure;

typedef struct {
    const Target *target;
    Report *report; /* for its strings */
    const Intents *intents;
    Sighting **by_site; /* NULL where nothing ran */
    GHashTable *jumps;  /* of Measure: `to` is the address that a computed jump went to */
    /* These three leave out start-up. */
    GHashTable *stretches, *windows; /* of Measure */
    Range frame_lines;
    GArray *contradictions; /* one for each site at most */
} Survey;

/* `intents` may be NULL. */
void survey_init(Survey *survey, const Target *target, Report *report, const Intents *intents);
void survey_clear(Survey *survey);
/* From power-on, which the caller has set the console to. */
void survey_run(Survey *survey, Console *console, const InputScript *input, unsigned frames);
/* Empty if it was not seen. */
Range survey_measured(GHashTable *measures, Site from, Site to);
