#include "cli/title_options.h"

#include "title/colour.h"
#include "title/font.h"
#include "title/quote.h"

#include <math.h>
#include <string.h>

typedef enum {
    PICTURE,
    TEXT,
    OUTPUT,
    ASM,
    PREVIEW,
    BACKGROUND,
    SPEED,
    DIRECTION,
    TOP,
    GAP,
    MENU,
    MENU_COLOUR,
    STATE_BYTES,
    COLOUR, /* this and the rest are for an item */
    ALIGN,
    WIDTH,
    HEIGHT,
    TEXT_SIZE,
    LIT,
    THRESHOLD,
    DITHER,
    EVERY,
    OPTION_COUNT,
} Option;

enum { VALUE = POPT_ARG_STRING, ALIAS = POPT_ARG_STRING | POPT_ARGFLAG_DOC_HIDDEN };

struct poptOption TITLE_OPTIONS[] = {
    {"output", 'o', VALUE, NULL, OUTPUT, "write a 4K ROM", "F"},
    {"asm", 0, VALUE, NULL, ASM, "write dasm source, to assemble alone or include in a game", "F"},
    {"preview", 0, VALUE, NULL, PREVIEW, "write an animated GIF of it running", "F"},
    {"text", 0, VALUE, NULL, TEXT, "a text, in its turn among the pictures", "TEXT"},
    {"menu", 0, VALUE, NULL, MENU, "entries; PASSWD opens a password screen", "A,B..."},
    {"menu-colour", 0, VALUE, NULL, MENU_COLOUR, "the chosen entry's (white)", "COLOUR"},
    {"menu-color", 0, ALIAS, NULL, MENU_COLOUR, NULL, NULL},
    {"state-bytes", 0, VALUE, NULL, STATE_BYTES, "bytes that a password holds, 1 to 5 (2)", "N"},
    {"background", 0, VALUE, NULL, BACKGROUND, "the screen's colour (black)", "COLOUR"},
    {"speed", 0, VALUE, NULL, SPEED, "lines a frame that cycling colours move, from 0 to 16 (1)", "N"},
    {"direction", 0, VALUE, NULL, DIRECTION, "which way they move (down)", "up|down"},
    {"top", 0, VALUE, NULL, TOP, "lines above the first item (centred)", "N"},
    {"gap", 0, VALUE, NULL, GAP, "lines between items, 4 or more (10)", "N"},
    {"colour", 0, VALUE, NULL, COLOUR, "cycle, lines (the picture's own), auto, or a colour", "COLOUR"},
    {"color", 0, ALIAS, NULL, COLOUR, NULL, NULL},
    {"width", 0, VALUE, NULL, WIDTH, "at most, up to 96 (48); over 48 is drawn by halves on alternate frames", "N"},
    {"height", 0, VALUE, NULL, HEIGHT, "the most lines for a picture", "N"},
    {"text-size", 0, VALUE, NULL, TEXT_SIZE, "letters are 7 times N lines high (2)", "N"},
    {"align", 0, VALUE, NULL, ALIGN, "left, centre, right, or the left edge's pixel, from 0 (centre)", "WHERE"},
    {"lit", 0, VALUE, NULL, LIT, "what to light: shape (all but the background), light, dark or auto", "WHAT"},
    {"threshold", 0, VALUE, NULL, THRESHOLD, "1 to 99; lower lights more of a scaled picture", "N"},
    {"dither", 0, POPT_ARG_NONE, NULL, DITHER, "show a scaled picture's tones as dots", NULL},
    {"every", 0, VALUE, NULL, EVERY, "keep one frame in N of an animation", "N"},
    POPT_TABLEEND,
};

static bool read_number(const char *text, unsigned least, unsigned most, unsigned *number, GError **error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return fail(error, "it must be a whole number from %u to %u", least, most);
    *number = (unsigned)value;
    return true;
}

/* The index of the text among the words, or -1. */
static int find_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i;
    return -1;
}

static bool read_align(const char *text, int *align, GError **error)
{
    static const int ALIGNS[] = {ALIGN_LEFT, ALIGN_CENTRE, ALIGN_CENTRE, ALIGN_RIGHT};
    int word = find_word(text, (const char *[]){"left", "centre", "center", "right", NULL});
    unsigned pixel = 0;
    if (word < 0 && !read_number(text, 0, SCREEN_PIXELS - 1, &pixel, NULL))
        return fail(error, "it must be left, centre, right or a pixel from 0 to %d", SCREEN_PIXELS - 1);
    *align = word < 0 ? (int)pixel : ALIGNS[word];
    return true;
}

static bool read_item_option(TitleItem *item, const Argument *argument, Tv tv, GError **error)
{
    const char *text = argument->text;
    int word = 0;
    switch (argument->option) {
    case COLOUR:
        word = find_word(text, (const char *[]){"auto", "cycle", "lines", NULL});
        item->colouring = word < 0 ? COLOUR_FIXED : (Colouring)word;
        return word >= 0 || colour_parse(text, tv, &item->colour, error);
    case LIT:
        word = find_word(text, (const char *[]){"auto", "shape", "light", "dark", NULL});
        item->lit = (LitRule)MAX(word, 0);
        return word >= 0 || fail(error, "it must be shape, light, dark or auto");
    case ALIGN: return read_align(text, &item->align, error);
    case WIDTH: return read_number(text, 1, MAX_TITLE_WIDTH, &item->width, error);
    case HEIGHT: return read_number(text, 1, title_screen_lines(tv), &item->height, error);
    case TEXT_SIZE: return read_number(text, 1, title_screen_lines(tv) / FONT_ROWS, &item->row_lines, error);
    case THRESHOLD: return read_number(text, 1, 99, &item->threshold, error);
    case EVERY: return read_number(text, 1, MAX_PICTURE_FRAMES, &item->every, error);
    default: item->dither = true; return true;
    }
}

/* The direction may come before it or after, so it keeps the sign. */
static bool read_speed(const char *text, int *speed, GError **error)
{
    enum { MOST_LINES = 16 };
    char *end = NULL;
    double lines = g_ascii_strtod(text, &end);
    if (end == text || *end || !(lines >= 0 && lines <= MOST_LINES))
        return fail(error, "it must be a number from 0 to %d, such as 0.5", MOST_LINES);
    *speed = (int)ceil(lines * SPEED_UNIT) * (*speed < 0 ? -1 : 1);
    return true;
}

static bool read_screen_option(TitleRequest *request, const Argument *argument, GError **error)
{
    TitleSpec *spec = &request->spec;
    const char *text = argument->text;
    unsigned number = 0;
    uint8_t colour = 0;
    bool valid = true;
    switch (argument->option) {
    case OUTPUT: request->rom_path = text; break;
    case ASM: request->source_path = text; break;
    case PREVIEW: request->preview_path = text; break;
    case BACKGROUND: return colour_parse(text, spec->tv, &spec->background, error);
    case SPEED: return read_speed(text, &spec->speed, error);
    case GAP: return read_number(text, LEAST_GAP_LINES, title_screen_lines(spec->tv), &spec->gap, error);
    case STATE_BYTES: return read_number(text, 1, MAX_STATE_BYTES, &spec->state_bytes, error);
    case DIRECTION:
        spec->speed = abs(spec->speed) * (g_ascii_strcasecmp(text, "up") == 0 ? -1 : 1);
        return find_word(text, (const char *[]){"up", "down", NULL}) >= 0 || fail(error, "it must be up or down");
    case TOP:
        valid = read_number(text, 0, title_screen_lines(spec->tv) - 1, &number, error);
        spec->top = (int)number;
        break;
    case MENU_COLOUR:
        valid = colour_parse(text, spec->tv, &colour, error);
        spec->menu_colour = colour;
        break;
    default:
        if (request->menu)
            return fail(error, "there is a menu already; part its entries with commas");
        request->menu = g_strsplit(text, ",", -1);
        for (char **entry = request->menu; *entry; entry++)
            if (!strpbrk(*entry, "\r\n"))
                g_strstrip(*entry);
        spec->menu = (const char *const *)request->menu;
    }
    return valid;
}

static bool blame(const Argument *argument, GError **error)
{
    const struct poptOption *option = TITLE_OPTIONS;
    while (option->val != argument->option)
        option++;
    g_autofree char *shown = quote(argument->text);
    g_prefix_error(error, "--%s is %s, but ", option->longName, shown);
    return false;
}

/* An item's option is for all items if it is given once, or before any item. If not, it is for the item before it. */
bool title_request_read(TitleRequest *request, const Arguments *arguments, GError **error)
{
    TitleSpec *spec = &request->spec;
    *spec = title_spec();
    spec->tv = arguments->target.tv == TV_PAL ? TV_PAL : TV_NTSC;
    const Argument *sequence = (const Argument *)arguments->sequence->data;
    unsigned length = arguments->sequence->len, counts[OPTION_COUNT] = {0};
    for (unsigned i = 0; i < length; i++)
        counts[sequence[i].option]++;
    if (counts[PICTURE] + counts[TEXT] > MAX_TITLE_ITEMS)
        return fail(error, "there are %u pictures and texts, and a screen holds %d at most",
                    counts[PICTURE] + counts[TEXT], MAX_TITLE_ITEMS);
    TitleItem common = title_item(NULL, NULL);
    for (unsigned i = 0; i < length; i++)
        if (sequence[i].option >= COLOUR && counts[sequence[i].option] == 1 &&
            !read_item_option(&common, &sequence[i], spec->tv, error))
            return blame(&sequence[i], error);
    for (unsigned i = 0; i < length; i++) {
        const Argument *argument = &sequence[i];
        if (argument->option == PICTURE || argument->option == TEXT) {
            request->is_picture[spec->item_count] = argument->option == PICTURE;
            spec->items[spec->item_count] = common;
            spec->items[spec->item_count++].name = argument->text;
        } else if (argument->option < COLOUR
                       ? !read_screen_option(request, argument, error)
                       : !read_item_option(spec->item_count ? &spec->items[spec->item_count - 1] : &common, argument,
                                           spec->tv, error)) {
            return blame(argument, error);
        }
    }
    /* A pixel is chosen for one width, and the menu has another. */
    spec->menu_align = common.align < 0 ? common.align : MIN(common.align, SCREEN_PIXELS - STRIP_PIXELS);
    return true;
}

void title_request_clear(TitleRequest *request)
{
    for (unsigned i = 0; i < request->spec.item_count; i++)
        if (request->spec.items[i].image)
            image_free((Image *)request->spec.items[i].image);
    g_strfreev(request->menu);
}
