#include "play/caption.h"

#include <string.h>

Caption caption_new(unsigned columns, unsigned max_rows)
{
    return (Caption){MAX(columns, 1), max_rows, g_array_new(false, false, sizeof(Cell))};
}

void caption_clear(Caption *caption)
{
    g_array_unref(caption->cells);
}

static void put(Caption *caption, Colour colour, char letter)
{
    enum { DOTS = 3 };
    GArray *cells = caption->cells;
    if (cells->len < caption->columns * caption->max_rows) {
        Cell cell = {letter, colour};
        g_array_append_val(cells, cell);
    } else if (letter != ' ') {
        for (unsigned i = MAX(cells->len, DOTS) - DOTS; i < cells->len; i++)
            g_array_index(cells, Cell, i) = (Cell){'.', TEXT_FAINT};
    }
}

void caption_break(Caption *caption)
{
    while (caption->cells->len % caption->columns)
        put(caption, TEXT_PLAIN, ' ');
}

void caption_add(Caption *caption, Colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1), *ascii = g_str_to_ascii(valid, "C");
    for (char *at = ascii; *at; at++)
        if (!g_ascii_isgraph(*at) && *at != '\n')
            *at = ' ';
    for (const char *at = ascii; *at; at++) {
        size_t word = at == ascii || at[-1] == ' ' ? strcspn(at, " \n") : 0;
        unsigned column = caption->cells->len % caption->columns;
        bool is_last_row = caption->cells->len / caption->columns + 1 >= caption->max_rows;
        if (*at == '\n' || (column + word > caption->columns && word <= caption->columns && !is_last_row))
            caption_break(caption);
        bool is_at_wrap = *at == ' ' && column == 0 && at > ascii && g_ascii_isgraph(at[-1]);
        if (*at != '\n' && !is_at_wrap)
            put(caption, colour, *at);
    }
}

unsigned caption_rows(const Caption *caption)
{
    return (caption->cells->len + caption->columns - 1) / caption->columns;
}
