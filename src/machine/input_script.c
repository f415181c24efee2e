#include "machine/input_script.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

#define BUTTON_NAME(name, text) text,
static const char *const CONTROL_NAMES[] = {FOR_EACH_BUTTON(BUTTON_NAME) "paddle0", "paddle1", "paddle2", "paddle3",
                                            NULL};
static const char SEPARATORS[] = ", \t\r\n";

/* A control is pressed (step 1) or let go (step -1) at the start of a frame. */
typedef struct {
    unsigned frame;
    uint8_t control, position;
    int8_t step;
} Edge;

typedef struct {
    unsigned frame;
    Controls controls;
} Change;

struct InputScript {
    char *spec;
    GArray *changes; /* in order, from frame 0 */
};

static bool parse_number(const char *text, unsigned min, unsigned max, unsigned *number)
{
    guint64 value = 0;
    bool valid = g_ascii_string_to_unsigned(text, 10, min, max, &value, NULL);
    *number = (unsigned)value;
    return valid;
}

/* Cuts the text at the mark and returns what follows, or NULL. */
static char *cut_at(char *text, char mark)
{
    char *at = strchr(text, mark);
    if (at)
        *at++ = '\0';
    return at;
}

/* item = control ["=" position] ["@" first ["-" [last]]] */
static bool parse_item(const char *item, GArray *edges, GError **error)
{
    g_autofree char *name = g_ascii_strdown(item, -1);
    char *first_text = cut_at(name, '@'), *position_text = cut_at(name, '=');
    if (strcmp(item, "none") == 0)
        return true;
    uint8_t control = 0;
    while (CONTROL_NAMES[control] && strcmp(CONTROL_NAMES[control], name) != 0)
        control++;
    if (!CONTROL_NAMES[control]) {
        g_autofree char *names = g_strjoinv(" ", (char **)CONTROL_NAMES);
        return fail(error, "the controls are %s", names);
    }
    unsigned position = 0, first = 1, last = MAX_FRAMES;
    if (control < BUTTON_COUNT && position_text)
        return fail(error, "a button takes no position");
    if (control >= BUTTON_COUNT && (!position_text || !parse_number(position_text, 0, UINT8_MAX, &position)))
        return fail(error, "a paddle needs a position from 0 to 255, as in paddle0=128@10-20");
    if (first_text) {
        const char *last_text = cut_at(first_text, '-');
        if (!parse_number(first_text, 1, MAX_FRAMES, &first) ||
            ((!last_text || *last_text) && !parse_number(last_text ? last_text : first_text, first, MAX_FRAMES, &last)))
            return fail(error, "frames count from 1 and run upwards, as in fire@100-160");
    }
    Edge pair[] = {{first, control, (uint8_t)position, 1}, {last + 1, control, 0, -1}};
    g_array_append_vals(edges, pair, 2);
    return true;
}

static bool parse_items(char *text, GArray *edges, GError **error)
{
    char *rest = NULL;
    for (const char *item = strtok_r(text, SEPARATORS, &rest); item; item = strtok_r(NULL, SEPARATORS, &rest))
        if (!parse_item(item, edges, error)) {
            g_autofree char *shown = g_strescape(item, NULL);
            g_prefix_error(error, "bad input item '%.40s': ", shown);
            return false;
        }
    return true;
}

/* file = { items ["#" comment] newline } */
static bool parse_file(const char *path, GArray *edges, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MAX_INPUT_FILE_BYTES, error);
    if (!bytes)
        return false;
    g_autoptr(Text) text = text_new(bytes);
    if (!text)
        return fail(error, "%s: an input file must be text, with items such as fire@100-160", path);
    for (unsigned number = 1; number <= text->lines->len; number++) {
        char *line = text->lines->pdata[number - 1];
        cut_at(line, '#');
        if (!parse_items(line, edges, error)) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return false;
        }
    }
    return true;
}

static int by_frame(const void *left, const void *right)
{
    unsigned a = ((const Edge *)left)->frame, b = ((const Edge *)right)->frame;
    return (a > b) - (a < b);
}

/* A paddle that the script names is plugged in throughout, and stays where it was last put. */
static GArray *changes_of(GArray *edges)
{
    g_array_sort(edges, by_frame);
    Change change = {0};
    memset(change.controls.paddles, PADDLE_CENTRE, PADDLE_COUNT);
    const Edge *first = (const Edge *)edges->data;
    for (unsigned i = 0; i < edges->len; i++)
        if (first[i].control >= BUTTON_COUNT)
            change.controls.paddles_plugged |= (uint8_t)(1 << (first[i].control - BUTTON_COUNT));
    GArray *changes = g_array_new(false, false, sizeof change);
    int holds[BUTTON_COUNT] = {0};
    for (unsigned i = 0; i < edges->len; i++) {
        Edge edge = first[i];
        if (edge.frame != change.frame)
            g_array_append_val(changes, change);
        change.frame = edge.frame;
        if (edge.control < BUTTON_COUNT) {
            holds[edge.control] += edge.step;
            change.controls.buttons &= ~(1U << edge.control);
            change.controls.buttons |= (unsigned)(holds[edge.control] > 0) << edge.control;
        } else if (edge.step > 0) {
            change.controls.paddles[edge.control - BUTTON_COUNT] = edge.position;
        }
    }
    return g_array_append_val(changes, change);
}

InputScript *input_script_new(const char *spec, GError **error)
{
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    g_autofree char *items = g_strdup(spec);
    g_autoptr(GError) as_items = NULL;
    if (!*spec) {
        fail(error, "--input is empty; 'none' means no input");
        return NULL;
    }
    if (!parse_items(items, edges, &as_items)) {
        if (!strpbrk(spec, "./") && !g_file_test(spec, G_FILE_TEST_EXISTS)) {
            g_propagate_error(error, g_steal_pointer(&as_items));
            return NULL;
        }
        g_array_set_size(edges, 0);
        if (!parse_file(spec, edges, error))
            return NULL;
    }
    InputScript *script = g_new(InputScript, 1);
    *script = (InputScript){g_strdup(spec), changes_of(edges)};
    return script;
}

void input_script_free(InputScript *script)
{
    g_free(script->spec);
    g_array_unref(script->changes);
    g_free(script);
}

const char *input_script_spec(const InputScript *script)
{
    return script->spec;
}

Controls input_script_at(const InputScript *script, unsigned frame)
{
    const Change *changes = (const Change *)script->changes->data;
    unsigned low = 0, high = script->changes->len;
    while (high - low > 1) {
        unsigned middle = (low + high) / 2;
        *(changes[middle].frame <= frame ? &low : &high) = middle;
    }
    return changes[low].controls;
}
