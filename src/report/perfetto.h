/* A run as a trace in the Trace Event Format, which Perfetto and chrome://tracing open. */
#pragma once

#include "check/check.h"

enum { MAX_TRACED_FRAMES = 600 };

/* Traces the last MAX_TRACED_FRAMES of the run that the report is of. */
void perfetto_write(const Target *target, const InputScript *input, const Report *report, GString *out);
