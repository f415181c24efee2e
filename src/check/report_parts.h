/* The parts of a report's text and JSON, for a command that adds its own. */
#pragma once

#include "check/report.h"

#include <jansson.h>

static const char BOLD[] = "1", RED[] = "1;31", MAGENTA[] = "1;35", CYAN[] = "1;36", GREEN[] = "1;32";

typedef struct {
    const Report *report;
    bool colour;
    GString *out;
} Writer;

/* `style` may be NULL. */
void writer_put(const Writer *writer, const char *style, const char *text);
void writer_put_findings(const Writer *writer);

json_t *report_json(const Report *report);
json_t *report_json_text(const char *string);
/* With no message if that is NULL. */
json_t *report_json_place(const Report *report, Place place, const char *message);
/* Writes it as one line, and releases it. */
void report_json_finish(json_t *root, GString *out);
