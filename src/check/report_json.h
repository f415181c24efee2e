/* The parts of a report's JSON, for a command that adds its own. */
#pragma once

#include "check/report.h"

#include <jansson.h>

json_t *report_json(const Report *report);
/* File names need not be UTF-8, but JSON must be. */
json_t *report_json_text(const char *string);
/* With no message if that is NULL. */
json_t *report_json_place(const Report *report, Place place, const char *message);
/* Writes it as one line, and releases it. */
void report_json_finish(json_t *root, GString *out);
