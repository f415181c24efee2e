#include "base/shell.h"

#include <glib.h>
#include <string.h>

char *shell_argument(const char *text)
{
    g_autofree char *whole = g_strconcat(*text == '-' ? "./" : "", text, NULL);
    const char *at = whole;
    while (*at && (g_ascii_isalnum(*at) || strchr("+,-./:=@_", *at) || (guchar)*at > G_MAXINT8))
        at++;
    return *at || !*whole ? g_shell_quote(whole) : g_steal_pointer(&whole);
}
