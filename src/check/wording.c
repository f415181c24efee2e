#include "check/wording.h"

#include <glib.h>

Grouped grouped(uint64_t number)
{
    Grouped text = {{0}};
    char plain[sizeof text.digits];
    int length = g_snprintf(plain, sizeof plain, "%" G_GUINT64_FORMAT, number);
    for (int from = 0, to = 0; from < length; from++) {
        if (from && (length - from) % 3 == 0)
            text.digits[to++] = ',';
        text.digits[to++] = plain[from];
    }
    return text;
}
