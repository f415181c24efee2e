#include "base/text.h"

#include <stdbool.h>
#include <string.h>

enum { CONTROL_Z = 0x1A };

static bool starts_with(const char *bytes, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static char *decode(const char *bytes, size_t *size)
{
    if (starts_with(bytes, *size, "\xFF\xFE") || starts_with(bytes, *size, "\xFE\xFF"))
        return g_convert(bytes, (gssize)*size, "UTF-8", "UTF-16", NULL, size, NULL);
    enum { ASM_ONE_HEADER = 44 }; /* its editor's signature and ten bookmarks */
    bool has_bookmarks = *size >= ASM_ONE_HEADER && starts_with(bytes, *size, "\xF9\xFA\xF9\xFA");
    size_t mark = has_bookmarks ? ASM_ONE_HEADER : starts_with(bytes, *size, "\xEF\xBB\xBF") ? 3 : 0;
    *size -= mark;
    return g_string_free(g_string_new_len(*size ? bytes + mark : "", (gssize)*size), false);
}

/* Machine code is full of control characters, and a ROM of little but padding has few legible ones. Any ROM has
 * a zero somewhere, so text with a stray one must be plainer. */
static bool is_text(const char *bytes, size_t size)
{
    enum { SAMPLE_BYTES = 4096 };
    size_t sample = MIN(size, SAMPLE_BYTES), controls = 0, legible = 0;
    for (size_t i = 0; i < sample; i++) {
        controls += g_ascii_iscntrl(bytes[i]) && !g_ascii_isspace(bytes[i]);
        legible += g_ascii_isgraph(bytes[i]) || g_ascii_isspace(bytes[i]);
    }
    if (strlen(bytes) < size)
        return controls <= 1 + sample / 500 && legible >= sample * 9 / 10 && memchr(bytes, '\n', sample);
    return controls <= 1 + sample / 20 && legible >= sample / 10;
}

static GPtrArray *split_lines(char *bytes)
{
    GPtrArray *lines = g_ptr_array_new();
    while (*bytes) {
        g_ptr_array_add(lines, bytes);
        char *end = bytes + strcspn(bytes, "\r\n");
        /* A file converted twice has CR CR LF. */
        size_t returns = end[0] != '\r' ? 0 : end[1] == '\r' ? 2 : 1;
        bytes = end[returns] == '\n' ? end + returns + 1 : end + (*end != '\0');
        *end = '\0';
    }
    return lines;
}

Text *text_new(GBytes *contents)
{
    size_t size;
    const char *raw = g_bytes_get_data(contents, &size);
    g_autofree char *bytes = decode(raw, &size);
    if (!bytes)
        return NULL;
    /* DOS and CP/M mark the end with Ctrl-Z, and some transfers pad the last block. */
    while (size > 0 && (bytes[size - 1] == CONTROL_Z || bytes[size - 1] == '\0' || g_ascii_isspace(bytes[size - 1])))
        bytes[--size] = '\0';
    bool is_all_zero = size == 0 && g_bytes_get_size(contents) > 0 && raw[0] == '\0';
    if (is_all_zero || !is_text(bytes, size))
        return NULL;
    for (char *zero = bytes; (zero += strlen(zero)) < bytes + size;)
        *zero = ' ';
    Text *text = g_new(Text, 1);
    *text = (Text){.bytes = bytes, .size = size, .lines = split_lines(bytes)};
    bytes = NULL;
    return text;
}

void text_free(Text *text)
{
    g_ptr_array_unref(text->lines);
    g_free(text->bytes);
    g_free(text);
}
