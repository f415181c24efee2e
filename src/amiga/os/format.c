#include "amiga/os/system.h"

#include <string.h>

typedef struct {
    bool left, zeros, is_long;
    unsigned width, limit;
    char type;
} Field;

static unsigned number(const char **at)
{
    unsigned value = 0;
    for (; g_ascii_isdigit(**at); ++*at)
        value = MIN(value * 10 + (unsigned)g_ascii_digit_value(**at), (unsigned)FORMAT_SIZE);
    return value;
}

static bool accept(const char **at, char wanted)
{
    bool found = **at == wanted;
    *at += found;
    return found;
}

/* field = ["-"] [width] ["." limit] ["l"] type */
static Field field(const char **at)
{
    Field found = {.left = accept(at, '-')};
    found.zeros = **at == '0';
    found.width = number(at);
    found.limit = accept(at, '.') ? number(at) : FORMAT_SIZE;
    found.is_long = accept(at, 'l');
    found.type = **at;
    *at += found.type != '\0';
    return found;
}

/* Numbers and characters are words unless the field says long. */
static void convert(const System *system, Field how, uint32_t *arguments, char text[FORMAT_SIZE])
{
    if (!how.type || !strchr("bcdsux", how.type)) {
        g_snprintf(text, FORMAT_SIZE, "%c", how.type);
        return;
    }
    bool is_long = how.is_long || how.type == 's' || how.type == 'b';
    uint32_t value = is_long ? guest_long(system, *arguments) : guest_word(system, *arguments);
    *arguments += is_long ? 4 : 2;
    switch (how.type) {
    case 'b': guest_string(system, 4 * value + 1, text, MIN(guest_byte(system, 4 * value), how.limit) + 1); break;
    case 's': guest_string(system, value, text, value ? MIN(how.limit + 1, (unsigned)FORMAT_SIZE) : 1); break;
    case 'c': g_snprintf(text, FORMAT_SIZE, "%c", (char)value); break;
    case 'd': g_snprintf(text, FORMAT_SIZE, "%d", is_long ? (int32_t)value : (int16_t)value); break;
    default: g_snprintf(text, FORMAT_SIZE, how.type == 'u' ? "%u" : "%X", value);
    }
}

uint32_t format_text(const System *system, uint32_t format, uint32_t arguments, char text[FORMAT_SIZE])
{
    char pattern[FORMAT_SIZE], piece[FORMAT_SIZE];
    guest_string(system, format, pattern, sizeof pattern);
    g_autoptr(GString) result = g_string_new(NULL);
    for (const char *at = pattern; *at;) {
        if (!accept(&at, '%')) {
            g_string_append_c(result, *at++);
            continue;
        }
        Field how = field(&at);
        convert(system, how, &arguments, piece);
        size_t length = strlen(piece);
        g_autofree char *padding = g_strnfill(how.width > length ? how.width - length : 0, how.zeros ? '0' : ' ');
        g_string_append(result, how.left ? piece : padding);
        g_string_append(result, how.left ? padding : piece);
    }
    g_strlcpy(text, result->str, FORMAT_SIZE);
    return arguments;
}
