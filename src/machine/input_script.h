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

/* The rest is for recording. */

InputScript *input_script_copy(const InputScript *script);
/* Plugs in these paddles, a bit for each, for the whole run. */
void input_script_plug_paddles(InputScript *script, uint8_t paddles);
/* Sets the controls of one frame, in place of all that the script had from there on. After it everything is let go, but
 * switches and paddles stay as they are. */
void input_script_record(InputScript *script, unsigned frame, Controls controls);
/* The last frame for which it has something to do: that of `until`, or the one before its last change. */
unsigned input_script_last_frame(const InputScript *script);
/* The first frame in which the two differ, or UINT_MAX. */
unsigned input_script_first_difference(const InputScript *one, const InputScript *other);
/* Appends an input file that gives the same controls up to `last_frame`: an item a line, in the order of time. */
void input_script_write(const InputScript *script, unsigned last_frame, GString *out);
