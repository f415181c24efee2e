/* Finds the least padding that rids a program of its harmful page crossings. */
#pragma once

#include "fix/version.h"

/* Returns a better version, checked, or NULL if none was found. Adds to the fix's tallies and refusals. */
Version *realign(Version *original, Fix *fix);
