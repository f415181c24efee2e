#include "title/layout.h"

#include "title/colour.h"
#include "title/convert.h"
#include "title/lettering.h"
#include "title/quote.h"

/* A television's frame may hide the very edge. */
enum { MARGIN_PIXELS = 8, LEAST_SCALED_LINES = 8 };

static bool blame(const TitleItem *item, GError **error)
{
    g_autofree char *shown = item->image ? NULL : quote(item->name);
    g_prefix_error(error, "%s%s: ", shown ? "--text " : "", shown ? shown : item->name);
    return false;
}

static bool find_left(int align, unsigned width, unsigned *left, GError **error)
{
    unsigned spare = SCREEN_PIXELS - width;
    *left = align == ALIGN_CENTRE  ? spare / 2
            : align == ALIGN_LEFT  ? MARGIN_PIXELS
            : align == ALIGN_RIGHT ? spare - MARGIN_PIXELS
                                   : (unsigned)align;
    return *left <= spare ||
           fail(error, "it is %u pixels wide, so --align can be %u at most, not %u", width, spare, *left);
}

static bool read_menu(Layout *layout, GError **error)
{
    const TitleSpec *spec = layout->spec;
    if (!spec->menu)
        return true;
    if (!lettering_menu_face(spec->menu, &layout->menu_face, error) ||
        !find_left(spec->menu_align, STRIP_PIXELS, &layout->menu_left, error))
        return false;
    for (; spec->menu[layout->entry_count]; layout->entry_count++) {
        const char *entry = spec->menu[layout->entry_count];
        if (g_ascii_strcasecmp(entry, "PASSWD") != 0 && g_ascii_strcasecmp(entry, "PASSWORD") != 0)
            continue;
        if (layout->password_entry != NO_ENTRY)
            return fail(error, "it has two password entries, and one is the most");
        layout->password_entry = (int)layout->entry_count;
    }
    return layout->entry_count || fail(error, "it has no entries; write them as START,PASSWD");
}

static unsigned gap_above_menu(const Layout *layout)
{
    return layout->band_count ? MAX(layout->spec->gap, MENU_LEAD_LINES + 1) : 0;
}

/* Of the gaps, the menu and the art made so far. */
static unsigned lines_taken(const Layout *layout)
{
    unsigned lines = 0;
    for (unsigned i = 0; i < layout->band_count; i++)
        lines += (i ? layout->spec->gap : 0) + (layout->bands[i].art ? layout->bands[i].art->height : 0);
    if (layout->entry_count)
        lines += gap_above_menu(layout) + (layout->entry_count - 1) * MENU_PITCH_LINES + FONT_ROWS;
    return lines;
}

/* A menu with nothing above it starts a little later than a picture can. */
static unsigned least_top(const Layout *layout)
{
    return (unsigned)MAX(layout->spec->top, layout->band_count ? 0 : MENU_LEAD_LINES + 1 - LEAST_GAP_LINES);
}

static bool fail_too_tall(const Layout *layout, unsigned lines, GError **error)
{
    unsigned room = title_screen_lines(layout->spec->tv);
    return fail(error, "the title is %u lines high, %u more than the %u that fit on %s; --height scales a picture down",
                lines, lines - room, room, tv_name(layout->spec->tv));
}

/* Text and exact pictures have their own height, and the pictures to be scaled share what is left. */
static bool make_art(Layout *layout, GError **error)
{
    const TitleSpec *spec = layout->spec;
    Figure figures[MAX_TITLE_ITEMS] = {0};
    unsigned exact_lines = 0, wanted_lines = 0, scaled_count = 0;
    for (unsigned i = 0; i < layout->band_count; i++) {
        const TitleItem *item = layout->bands[i].item = &spec->items[i];
        if (item->image ? !figure_find(&figures[i], item, error)
                        : !(layout->bands[i].art = lettering_text(item, error)))
            return blame(item, error);
        if (item->image) {
            *(figures[i].exact ? &exact_lines : &wanted_lines) += convert_height(&figures[i], item, spec->tv);
            scaled_count += !figures[i].exact;
        }
    }
    unsigned fixed_lines = least_top(layout) + lines_taken(layout) + exact_lines;
    unsigned least_lines = fixed_lines + MIN(wanted_lines, scaled_count * LEAST_SCALED_LINES);
    if (least_lines > title_screen_lines(spec->tv))
        return fail_too_tall(layout, least_lines, error);
    unsigned room = title_screen_lines(spec->tv) - fixed_lines;
    for (unsigned i = 0; i < layout->band_count; i++) {
        const TitleItem *item = &spec->items[i];
        if (!item->image)
            continue;
        unsigned lines = convert_height(&figures[i], item, spec->tv);
        if (!figures[i].exact && wanted_lines > room)
            lines = 1 + (lines - 1) * (room - scaled_count) / MAX(wanted_lines - scaled_count, 1);
        layout->bands[i].art = convert_picture(&figures[i], item, spec, lines, error);
        if (!layout->bands[i].art)
            return blame(item, error);
    }
    return true;
}

static bool place_band(Band *band, const Swatches *swatches, uint8_t background, GError **error)
{
    const TitleItem *item = band->item;
    const Art *art = band->art;
    band->colouring = item->colouring != COLOUR_AUTO ? item->colouring : art->one_colour ? COLOUR_CYCLE : COLOUR_LINES;
    if (band->colouring == COLOUR_FIXED && !swatches_differ(swatches, item->colour, background))
        return fail(error, "its colour, $%02X, would not show on the background, $%02X", item->colour, background);
    for (unsigned y = 0; !item->image && y < art->height; y++)
        art->colours[y] = swatches_ink(swatches, background);
    if (!find_left(item->align, art->width, &band->left, error))
        return false;
    /* Bands whose strips start at the same pixel share the code that places the players. */
    band->strips = art->width > STRIP_PIXELS ? 2 : 1;
    unsigned span = band->strips * STRIP_PIXELS;
    band->strip_left = MIN(band->left, SCREEN_PIXELS - span);
    return item->align >= 0 || find_left(item->align, span, &band->strip_left, error);
}

static bool place_all(Layout *layout, GError **error)
{
    const TitleSpec *spec = layout->spec;
    Swatches swatches;
    swatches_fill(&swatches, spec->tv);
    if (spec->menu_colour != AUTOMATIC && !swatches_differ(&swatches, (uint8_t)spec->menu_colour, spec->background))
        return fail(error, "the menu's colour, $%02X, would not show on the background, $%02X", spec->menu_colour,
                    spec->background);
    unsigned centred = (title_screen_lines(spec->tv) - lines_taken(layout)) / 2;
    unsigned line = MAX(least_top(layout), spec->top == AUTOMATIC ? centred : 0);
    for (unsigned i = 0; i < layout->band_count; i++) {
        Band *band = &layout->bands[i];
        if (!place_band(band, &swatches, spec->background, error))
            return blame(band->item, error);
        band->top = line + (i ? spec->gap : 0);
        line = band->top + band->art->height;
    }
    layout->menu_top = line + gap_above_menu(layout);
    return true;
}

Layout *layout_new(const TitleSpec *spec, GError **error)
{
    g_autoptr(Layout) layout = g_new(Layout, 1);
    *layout = (Layout){.spec = spec, .band_count = spec->item_count, .password_entry = NO_ENTRY};
    if (!read_menu(layout, error)) {
        g_prefix_error(error, "--menu: ");
        return NULL;
    }
    return make_art(layout, error) && place_all(layout, error) ? g_steal_pointer(&layout) : NULL;
}

void layout_free(Layout *layout)
{
    for (unsigned i = 0; i < layout->band_count; i++)
        g_clear_pointer(&layout->bands[i].art, art_free);
    g_free(layout);
}
