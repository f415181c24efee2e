#include "machine/input_script.h"

#include "base/file.h"
#include "base/text.h"
#include "machine/keys.h"

#include <string.h>

enum { PADDLE_0 = BUTTON_COUNT, MOUSE_X = PADDLE_0 + PADDLE_COUNT, MOUSE_Y, KEY, UNTIL };

#define BUTTON_NAME(name, text) text,
static const char *const CONTROL_NAMES[] = {
    FOR_EACH_BUTTON(BUTTON_NAME) "paddle0", "paddle1", "paddle2", "paddle3", "mousex", "mousey", "key", "until", NULL};
static const char SEPARATORS[] = ", \t\r\n\f";

/* A control is pressed (step 1) or let go (step -1) at the start of a frame. */
typedef struct {
    unsigned frame;
    int16_t value; /* a paddle's position, the mouse's speed or a key's code */
    uint8_t control;
    int8_t step;
} Edge;

typedef struct {
    unsigned frame;
    Controls controls;
} Change;

struct InputScript {
    char *spec;
    GArray *changes; /* in order, from frame 0 */
    uint32_t used;   /* a bit for each control */
    unsigned until;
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

static bool parse_value(unsigned control, const char *text, int16_t *value, GError **error)
{
    if (control < BUTTON_COUNT || control == UNTIL)
        return !text || fail(error, "a button takes no position");
    if (control == KEY) {
        *value = (int16_t)(text ? key_code(text) : -1);
        if (*value >= 0)
            return true;
        g_autofree char *names = key_names();
        return fail(error,
                    "a key is named as in key=space@10-20: a letter, a digit, a raw code such as 0x45, or one of %s",
                    names);
    }
    bool paddle = control < MOUSE_X;
    gint64 number = 0;
    if (!text ||
        !g_ascii_string_to_signed(text, 10, paddle ? 0 : -INT8_MAX, paddle ? UINT8_MAX : INT8_MAX, &number, NULL))
        return fail(error, paddle ? "a paddle needs a position from 0 to 255, as in paddle0=128@10-20"
                                  : "the mouse needs a speed from -127 to 127 counts a frame, as in mousex=-2@10-20");
    *value = (int16_t)number;
    return true;
}

/* item = control ["=" value] ["@" first ["-" [last]]] */
static bool parse_item(const char *item, GArray *edges, GError **error)
{
    g_autofree char *name = g_ascii_strdown(item, -1);
    char *first_text = cut_at(name, '@'), *value_text = cut_at(name, '=');
    if (strcmp(item, "none") == 0)
        return true;
    uint8_t control = 0;
    while (CONTROL_NAMES[control] && strcmp(CONTROL_NAMES[control], name) != 0)
        control++;
    if (!CONTROL_NAMES[control]) {
        g_autofree char *names = g_strjoinv(" ", (char **)CONTROL_NAMES);
        return fail(error, "the controls are %s", names);
    }
    int16_t value = 0;
    if (!parse_value(control, value_text, &value, error))
        return false;
    unsigned first = 1, last = MAX_FRAMES;
    if (first_text) {
        const char *last_text = cut_at(first_text, '-');
        if (!parse_number(first_text, 1, MAX_FRAMES, &first) ||
            ((!last_text || *last_text) && !parse_number(last_text ? last_text : first_text, first, MAX_FRAMES, &last)))
            return fail(error, "frames count from 1 and run upwards, as in fire@100-160");
    }
    Edge pair[] = {{first, value, control, 1}, {last + 1, value, control, -1}};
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

/* How many items hold each button and key, and the sum of those that move the mouse. */
typedef struct {
    int buttons[BUTTON_COUNT], keys[KEY_CODES], mouse[2];
} Holds;

static void apply_edge(Controls *controls, Holds *holds, Edge edge)
{
    if (edge.control < BUTTON_COUNT) {
        holds->buttons[edge.control] += edge.step;
        controls->buttons &= ~(1U << edge.control);
        controls->buttons |= (unsigned)(holds->buttons[edge.control] > 0) << edge.control;
    } else if (edge.control == KEY) {
        holds->keys[edge.value] += edge.step;
        controls->keys[edge.value / 64] &= ~(1ULL << edge.value % 64);
        controls->keys[edge.value / 64] |= (uint64_t)(holds->keys[edge.value] > 0) << edge.value % 64;
    } else if (edge.control == MOUSE_X || edge.control == MOUSE_Y) {
        holds->mouse[edge.control - MOUSE_X] += edge.step * edge.value;
        controls->mouse_dx = (int8_t)CLAMP(holds->mouse[0], -INT8_MAX, INT8_MAX);
        controls->mouse_dy = (int8_t)CLAMP(holds->mouse[1], -INT8_MAX, INT8_MAX);
    } else if (edge.control != UNTIL && edge.step > 0) {
        controls->paddles[edge.control - PADDLE_0] = (uint8_t)edge.value;
    }
}

/* A paddle that the script names is plugged in throughout, and stays where it was last put. */
static GArray *changes_of(GArray *edges)
{
    g_array_sort(edges, by_frame);
    Change change = {0};
    memset(change.controls.paddles, PADDLE_CENTRE, PADDLE_COUNT);
    const Edge *first = (const Edge *)edges->data;
    for (unsigned i = 0; i < edges->len; i++)
        if (first[i].control >= PADDLE_0 && first[i].control < MOUSE_X)
            change.controls.paddles_plugged |= (uint8_t)(1 << (first[i].control - PADDLE_0));
    GArray *changes = g_array_new(false, false, sizeof change);
    Holds holds = {0};
    for (unsigned i = 0; i < edges->len; i++) {
        if (first[i].frame != change.frame)
            g_array_append_val(changes, change);
        change.frame = first[i].frame;
        apply_edge(&change.controls, &holds, first[i]);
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
        if (!strchr(spec, '/') && (!strchr(spec, '.') || strchr(spec, '@')) && !g_file_test(spec, G_FILE_TEST_EXISTS)) {
            g_propagate_error(error, g_steal_pointer(&as_items));
            return NULL;
        }
        g_array_set_size(edges, 0);
        if (!parse_file(spec, edges, error))
            return NULL;
    }
    InputScript *script = g_new(InputScript, 1);
    *script = (InputScript){g_strdup(spec), changes_of(edges), 0, 0};
    for (unsigned i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        script->used |= 1U << edge->control;
        script->until = edge->control == UNTIL && edge->step > 0 ? edge->frame : script->until;
    }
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

const char *input_script_foreign_control(const InputScript *script, bool amiga)
{
    for (unsigned control = BUTTON_FIRE2 + 1; control < UNTIL; control++)
        if (script->used >> control & 1 &&
            amiga != (control == BUTTON_LMB || control == BUTTON_RMB || control >= MOUSE_X))
            return CONTROL_NAMES[control];
    return NULL;
}

unsigned input_script_until(const InputScript *script)
{
    return script->until;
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

static Change *change_at(const InputScript *script, unsigned index)
{
    return &g_array_index(script->changes, Change, index);
}

InputScript *input_script_copy(const InputScript *script)
{
    InputScript *copy = g_new(InputScript, 1);
    *copy = (InputScript){g_strdup(script->spec), g_array_copy(script->changes), script->used, script->until};
    return copy;
}

void input_script_plug_paddles(InputScript *script, uint8_t paddles)
{
    for (unsigned i = 0; i < script->changes->len; i++)
        change_at(script, i)->controls.paddles_plugged |= paddles;
    script->used |= (unsigned)paddles << PADDLE_0;
}

static void append_change(InputScript *script, Change change)
{
    if (!controls_equal(&change_at(script, script->changes->len - 1)->controls, &change.controls))
        g_array_append_val(script->changes, change);
}

void input_script_record(InputScript *script, unsigned frame, Controls controls)
{
    unsigned kept = script->changes->len;
    while (change_at(script, kept - 1)->frame >= frame)
        kept--;
    g_array_set_size(script->changes, kept);
    append_change(script, (Change){frame, controls});
    append_change(script, (Change){frame + 1, controls_let_go(&controls)});
    script->until = frame;
}

unsigned input_script_last_frame(const InputScript *script)
{
    return MAX(script->until + 1, change_at(script, script->changes->len - 1)->frame) - 1;
}

static unsigned first_change_missed(const InputScript *script, const InputScript *other)
{
    for (unsigned i = 0; i < script->changes->len; i++) {
        const Change *change = change_at(script, i);
        Controls others = input_script_at(other, change->frame);
        if (!controls_equal(&change->controls, &others))
            return change->frame;
    }
    return UINT_MAX;
}

unsigned input_script_first_difference(const InputScript *one, const InputScript *other)
{
    unsigned first = first_change_missed(one, other), second = first_change_missed(other, one);
    return MIN(first, second);
}

/* A lane holds one value at a time. They are the controls below KEY, and then one for each key. */
enum { LANES = KEY + KEY_CODES, AT_REST = INT_MIN };

static int lane_value(const Controls *controls, unsigned lane)
{
    if (lane >= PADDLE_0 && lane < MOUSE_X)
        return controls->paddles_plugged >> (lane - PADDLE_0) & 1 ? controls->paddles[lane - PADDLE_0] : AT_REST;
    int value = lane < BUTTON_COUNT ? (int)(controls->buttons >> lane & 1)
                : lane == MOUSE_X   ? controls->mouse_dx
                : lane == MOUSE_Y   ? controls->mouse_dy
                                    : controls_hold_key(controls, lane - KEY);
    return value ? value : AT_REST;
}

/* For the value that a lane takes at one change, and keeps. */
static void write_item(const InputScript *script, unsigned index, unsigned lane, unsigned last_frame, GString *out)
{
    unsigned first = MAX(change_at(script, index)->frame, 1);
    int value = lane_value(&change_at(script, index)->controls, lane);
    while (index < script->changes->len && lane_value(&change_at(script, index)->controls, lane) == value)
        index++;
    unsigned last = index < script->changes->len ? MIN(change_at(script, index)->frame - 1, last_frame) : last_frame;
    if (last < first)
        return;
    g_string_append(out, CONTROL_NAMES[MIN(lane, KEY)]);
    if (lane >= KEY) {
        g_autofree char *name = key_name((int)(lane - KEY));
        g_string_append_printf(out, "=%s", name);
    } else if (lane >= BUTTON_COUNT) {
        g_string_append_printf(out, "=%d", value);
    }
    g_string_append_printf(out, "@%u", first);
    if (last > first)
        g_string_append_printf(out, "-%u", last);
    g_string_append_c(out, '\n');
}

void input_script_write(const InputScript *script, unsigned last_frame, GString *out)
{
    const Controls *before = &(Controls){0};
    for (unsigned i = 0; i < script->changes->len && change_at(script, i)->frame <= last_frame; i++) {
        const Controls *controls = &change_at(script, i)->controls;
        bool same_keys = memcmp(controls->keys, before->keys, sizeof controls->keys) == 0;
        for (unsigned lane = 0; lane < (same_keys ? KEY : LANES); lane++)
            if (lane_value(controls, lane) != AT_REST && lane_value(controls, lane) != lane_value(before, lane))
                write_item(script, i, lane, last_frame, out);
        before = controls;
    }
    g_string_append_printf(out, "until@%u\n", last_frame);
}
