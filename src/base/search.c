#include "base/search.h"

#include <glib.h>
#include <string.h>

const void *bytes_find(const void *bytes, size_t size, const char *part)
{
    size_t length = strlen(part);
    if (length == 0 || length > size)
        return length ? NULL : bytes;
    const char *end = (const char *)bytes + size - length + 1;
    for (const char *at = bytes; (at = memchr(at, *part, (size_t)(end - at))); at++)
        if (memcmp(at, part, length) == 0)
            return at;
    return NULL;
}

const char *find_any_case(const char *text, const char *part)
{
    const char initials[] = {g_ascii_tolower(*part), g_ascii_toupper(*part), '\0'};
    size_t length = strlen(part);
    while (length && (text = strpbrk(text, initials)) && g_ascii_strncasecmp(text, part, length) != 0)
        text++;
    return text;
}

size_t length_up_to(const char *text, size_t most)
{
    size_t length = 0;
    while (length < most && text[length])
        length++;
    return length;
}
