/* Turns a failed run of dasm into errors at the user's own files and lines. */
#pragma once

#include "program/stage.h"
#include "program/trace.h"

enum { DASM_SECONDS = 5, DASM_OPEN_FILES = 64 };

typedef struct {
    ChildEnd end;
    GString *output;
} DasmRun;

/* dasm's exit status alone does not say: it goes on, with a warning, when it cannot open a file. */
bool dasm_succeeded(const DasmRun *run);

/* Sets the error and returns false. */
bool diagnose(const char *path, const DasmRun *run, const Stage *stage, Trace *trace, GError **error);
