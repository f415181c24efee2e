/* The controls for each frame of a run, from an --input SPEC. */
#pragma once

#include "base/failure.h"
#include "machine/controls.h"

enum { MAX_FRAMES = 1000000000, MAX_INPUT_FILE_BYTES = 16 << 20 };

typedef struct InputScript InputScript;

/* `spec` is "none", a list of items, or the path of a file of them. */
InputScript *input_script_new(const char *spec, GError **error);
void input_script_free(InputScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputScript, input_script_free)

const char *input_script_spec(const InputScript *script);
/* The name of a control that the script uses and that only the other machine has, or NULL. */
const char *input_script_foreign_control(const InputScript *script, bool amiga);
/* The frame of its `until` item, or 0. */
unsigned input_script_until(const InputScript *script);
/* Frames count from 1. */
Controls input_script_at(const InputScript *script, unsigned frame);
