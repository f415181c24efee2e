/* Why a job could not be done. Library code never prints: it fills a GError and returns. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FAILURE (g_quark_from_static_string("rastertime"))

typedef enum {
    FAILURE_PLAIN,   /* one line, which the command prints after "rastertime: " */
    FAILURE_LOCATED, /* whole lines in the form "file:line: error: text", printed as they are */
} FailureKind;

/* Sets a FAILURE_PLAIN and returns false, for `return fail(error, ...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
