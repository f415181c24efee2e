/* The public single-step tests, which lie in the folder that RASTERTIME_SHARED names. */
#pragma once

#include "support/test.h"

#include <jansson.h>
#include <stdbool.h>

/* Calls `passes` for each test of each vectors/`cpu`/NAME.json.gz, and fails if any does not. Returns how many there
 * were. Skips the calling test if the folder is not named. */
unsigned vectors_run(const char *cpu, bool (*passes)(const char *file, const json_t *test));

unsigned vector_field(const json_t *object, const char *key);
unsigned vector_item(const json_t *array, size_t index);
