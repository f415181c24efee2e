#include "title/lettering.h"

#include "title/quote.h"

#include <string.h>

enum { LEADING_ROWS = 2, MAX_TEXT_BYTES = 1000 };

static bool fail_too_wide(const char *text, unsigned room, GError **error)
{
    g_autofree char *shown = quote(text);
    return fail(error, "%s is %u pixels wide, and %u fit (about %u letters)", shown, font_width(text, FACE_NARROW),
                room, room / 4);
}

/* NULL if a word is too wide by itself. */
static GPtrArray *break_lines(char **words, Face face, unsigned room, GError **error)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (; *words; words++) {
        if (font_width(*words, face) > room) {
            fail_too_wide(*words, room, error);
            return NULL;
        }
        char **last = lines->len ? (char **)&lines->pdata[lines->len - 1] : NULL;
        g_autofree char *longer = last ? g_strjoin(" ", *last, *words, NULL) : NULL;
        if (longer && font_width(longer, face) <= room) {
            g_free(*last);
            *last = g_steal_pointer(&longer);
        } else if (**words) {
            g_ptr_array_add(lines, g_strdup(*words));
        }
    }
    return g_steal_pointer(&lines);
}

static Art *draw_lines(const GPtrArray *lines, Face face, const TitleItem *item)
{
    unsigned width = 0, row_lines = item->row_lines;
    for (unsigned i = 0; i < lines->len; i++)
        width = MAX(width, font_width(lines->pdata[i], face));
    unsigned pitch = (FONT_ROWS + LEADING_ROWS) * row_lines;
    Art *art = art_new(width, lines->len * pitch - LEADING_ROWS * row_lines, 1);
    for (unsigned i = 0; i < lines->len; i++) {
        unsigned spare = width - font_width(lines->pdata[i], face);
        unsigned left = item->align == ALIGN_CENTRE ? spare / 2 : item->align == ALIGN_RIGHT ? spare : 0;
        font_draw(art, lines->pdata[i], face, left, i * pitch, row_lines);
    }
    return art;
}

static bool check_text(const char *text, GError **error)
{
    if (strlen(text) > MAX_TEXT_BYTES)
        return fail(error, "it is %zu bytes long, and a screen holds less than %d letters", strlen(text),
                    MAX_TEXT_BYTES);
    return text[strspn(text, " ")] ? font_covers(text, error) : fail(error, "it is blank");
}

Art *lettering_text(const TitleItem *item, GError **error)
{
    if (!check_text(item->name, error))
        return NULL;
    g_autofree char *text = g_strstrip(g_strdup(item->name));
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GPtrArray) narrow = break_lines(words, FACE_NARROW, item->width, error);
    if (!narrow)
        return NULL;
    g_autoptr(GPtrArray) wide = break_lines(words, FACE_WIDE, item->width, NULL);
    return wide && wide->len == narrow->len ? draw_lines(wide, FACE_WIDE, item) : draw_lines(narrow, FACE_NARROW, item);
}

bool lettering_menu_face(const char *const *entries, Face *face, GError **error)
{
    *face = FACE_WIDE;
    for (; *entries; entries++) {
        if (strpbrk(*entries, "\"'\r\n"))
            fail(error, "an entry is one line of letters, digits and signs, without quotes");
        else if (check_text(*entries, error)) {
            if (font_width(*entries, FACE_NARROW) > STRIP_PIXELS)
                return fail_too_wide(*entries, STRIP_PIXELS, error);
            *face = font_width(*entries, FACE_WIDE) > STRIP_PIXELS ? FACE_NARROW : *face;
            continue;
        }
        g_autofree char *shown = quote(*entries);
        g_prefix_error(error, "%s: ", shown);
        return false;
    }
    return true;
}

Art *lettering_line(const char *text, Face face, unsigned width)
{
    Art *art = art_new(width, FONT_ROWS, 1);
    font_draw(art, text, face, (width - font_width(text, face)) / 2, 0, 1);
    return art;
}
