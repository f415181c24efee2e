/* The parts of a report's text, for a command that adds its own. */
#pragma once

#include "check/report.h"

static const char BOLD[] = "1", RED[] = "1;31", MAGENTA[] = "1;35", CYAN[] = "1;36", GREEN[] = "1;32";

typedef struct {
    const Report *report;
    bool colour;
    GString *out;
} Pen;

/* Text from users' files cannot steer the terminal. `style` may be NULL. */
void pen_put(const Pen *pen, const char *style, const char *text);
void pen_put_findings(const Pen *pen);
