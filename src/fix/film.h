/* What a version shows and plays after start-up, were its reported page crossings to cost nothing, and were the reads
 * that the original makes for noise to give none. */
#pragma once

#include "fix/version.h"

/* For each play, an array of the uint64_t hash of each field. The original must have been checked. */
GPtrArray *film_new(const Version *original);
/* Stops at the first field that differs. */
bool film_matches(const GPtrArray *film, const Version *version, const Version *original);
