/* Input files. One that is accepted must be written out as a file that gives the same controls. */
#include "fuzz.h"
#include "machine/input_script.h"
#include "support/test.h"

static InputScript *read_as_file(const void *bytes, size_t size)
{
    char *folder = scratch_new();
    g_autofree char *path = scratch_write(folder, "moves.txt", size ? bytes : "", (gssize)size);
    g_autoptr(GError) error = NULL;
    InputScript *script = input_script_new(path, &error);
    g_assert_true(!script != !error);
    scratch_free(folder);
    return script;
}

static void assert_round_trip(const InputScript *script)
{
    unsigned last_frame = CLAMP(input_script_last_frame(script), 1, MAX_FRAMES);
    g_autoptr(GString) text = g_string_new(NULL);
    input_script_write(script, last_frame, text);
    g_autoptr(InputScript) again = read_as_file(text->str, text->len);
    g_assert_nonnull(again);
    g_assert_cmpuint(input_script_until(again), ==, last_frame);
    g_assert_cmpuint(input_script_first_difference(script, again), >, last_frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(InputScript) script = read_as_file(data, size);
    if (script) {
        assert_round_trip(script);
        g_autoptr(InputScript) recording = input_script_copy(script);
        input_script_record(recording, (unsigned)size + 1, input_script_at(script, 1));
        assert_round_trip(recording);
    }
    return 0;
}
