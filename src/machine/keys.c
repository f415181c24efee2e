#include "machine/keys.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Keys with codes that follow each other. */
static const struct {
    int first_code;
    const char *names;
} RUNS[] = {
    {0x00, "backquote 1 2 3 4 5 6 7 8 9 0 minus equals backslash"},
    {0x10, "q w e r t y u i o p leftbracket rightbracket"},
    {0x20, "a s d f g h j k l semicolon quote"},
    {0x31, "z x c v b n m comma period slash"},
    {0x40, "space backspace tab enter return esc del"},
    {0x4C, "up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10"},
    {0x5F, "help lshift rshift capslock ctrl lalt ralt lamiga ramiga"},
};

int key_code(const char *name)
{
    enum { LAST_KEY = 0x67 };
    guint64 raw = 0;
    if (g_str_has_prefix(name, "0x"))
        return g_ascii_string_to_unsigned(name + 2, 16, 0, LAST_KEY, &raw, NULL) ? (int)raw : -1;
    size_t length = strlen(name);
    for (size_t run = 0; run < G_N_ELEMENTS(RUNS); run++) {
        int code = RUNS[run].first_code;
        for (const char *at = RUNS[run].names; *at; at += strspn(at, " "), code++) {
            if (strcspn(at, " ") == length && strncmp(at, name, length) == 0)
                return code;
            at += strcspn(at, " ");
        }
    }
    return -1;
}

char *key_name(int code)
{
    for (size_t run = 0; run < G_N_ELEMENTS(RUNS); run++) {
        g_auto(GStrv) names = g_strsplit(RUNS[run].names, " ", -1);
        if ((unsigned)(code - RUNS[run].first_code) < g_strv_length(names))
            return g_strdup(names[code - RUNS[run].first_code]);
    }
    return g_strdup_printf("0x%02x", (unsigned)code);
}

char *key_names(void)
{
    GString *list = g_string_new(NULL);
    for (size_t run = 0; run < G_N_ELEMENTS(RUNS); run++) {
        g_auto(GStrv) names = g_strsplit(RUNS[run].names, " ", -1);
        for (char **name = names; *name; name++)
            if (strlen(*name) > 1)
                g_string_append_printf(list, "%s%s", list->len ? " " : "", *name);
    }
    return g_string_free(list, false);
}
