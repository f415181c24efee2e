/* Reads what the compiler prints: the headers that it opened, its errors and its warnings. */
#pragma once

#include "program/c/unit.h"

/* The unit's folder of headers that only include another, which the source has spelt differently. */
#define STAND_INS "-headers"

typedef struct {
    char *name, *includer; /* NULL if no header was missing */
} MissingHeader;

/* Fills the unit's sources, warnings and messages. If a header lies outside the project, the only message says so,
 * since others may quote it, and the result is false. */
bool compiler_output_read(Unit *unit, const char *output, MissingHeader *missing);
