#include "title/quote.h"

#include <glib.h>
#include <stdbool.h>

char *quote(const char *text)
{
    enum { MOST_CHARACTERS = 60 };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *quoted = g_string_new("\"");
    const char *next = valid;
    for (unsigned count = 0; *next && count < MOST_CHARACTERS; next = g_utf8_next_char(next), count++) {
        gunichar character = g_utf8_get_char(next);
        if (character == '\n')
            g_string_append(quoted, "\\n");
        else
            g_string_append_unichar(quoted, character == ' ' || g_unichar_isgraph(character) ? character : '?');
    }
    return g_string_free(g_string_append(quoted, *next ? "...\"" : "\""), false);
}
