/* The cycles from one label to another, over a whole run. */
#pragma once

#include "check/check.h"

#include <jansson.h>

/* A span begins when the first label is reached, unless one is open, and ends when the second next is. */
typedef struct {
    char **labels;
    GHashTable *counts; /* cycles -> how many spans took them */
    uint64_t spans, least, most;
    unsigned least_frame, most_frame; /* in which each began */
    unsigned line_cycles;

    bool open;
    uint64_t opened_at;
    unsigned opened_frame;
} Between;

/* `labels` is "A,B". */
Between *between_measure(const Target *target, const CheckOptions *options, const char *labels, GError **error);
void between_free(Between *between);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Between, between_free)

void between_write_text(const Between *between, bool colour, GString *out);
json_t *between_json(const Between *between);

/* For each machine's run, which tells of each arrival at either offset in the program. */
void atari_run_between(const Target *target, const CheckOptions *options, const uint32_t offsets[2], Between *between);
void amiga_run_between(const Target *target, const CheckOptions *options, const uint32_t offsets[2], Between *between);
void between_arrive(Between *between, bool at_first, bool at_second, uint64_t cycle, unsigned frame);
