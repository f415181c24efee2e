#include "title/title.h"

#include "title/packing.h"
#include "title/screen.h"
#include "title/source.h"

enum { CARTRIDGE_BYTES = 4096, VECTOR_BYTES = 4 };

/* The draft, measured and sorted, and the bytes that it takes of a cartridge. */
static Draft *draft_cartridge(const Layout *layout, unsigned most_frames, unsigned *bytes, GError **error)
{
    g_autoptr(Draft) draft = screen_write(layout, most_frames, error);
    unsigned boot_bytes = 0;
    if (!draft || !source_measure(draft, layout, &boot_bytes, error))
        return NULL;
    packing_sort(draft);
    Packing packing = packing_at(draft, boot_bytes);
    *bytes = boot_bytes + packing.bytes + packing.padding + VECTOR_BYTES;
    return g_steal_pointer(&draft);
}

static void fail_too_large(const Layout *layout, unsigned bytes, GError **error)
{
    const Band *longest = NULL;
    for (const Band *band = layout->bands; band < layout->bands + layout->band_count; band++)
        longest = !longest || band->art->frame_count > longest->art->frame_count ? band : longest;
    unsigned frames = longest ? longest->art->frame_count : 0, fitting = 0;
    for (unsigned too_many = frames; fitting + 1 < too_many;) {
        unsigned middle = (fitting + too_many) / 2, taken = 0;
        g_autoptr(Draft) draft = draft_cartridge(layout, middle, &taken, NULL);
        *(draft && taken <= CARTRIDGE_BYTES ? &fitting : &too_many) = middle;
    }
    g_autofree char *advice =
        fitting ? g_strdup_printf("%u of the %u frames fit, so try --every %u or a smaller --height", fitting, frames,
                                  (longest->item->image->frame_count + fitting - 1) / fitting)
                : g_strdup("try a smaller --height or --width, or a fixed --colour");
    fail(error, "the title needs %u bytes of ROM, %u more than a 4K cartridge has; %s", bytes, bytes - CARTRIDGE_BYTES,
         advice);
}

Title *title_new(const TitleSpec *spec, GError **error)
{
    g_autoptr(Layout) layout = layout_new(spec, error);
    unsigned bytes = 0;
    g_autoptr(Draft) draft = layout ? draft_cartridge(layout, MAX_TITLE_STEPS, &bytes, error) : NULL;
    if (!draft)
        return NULL;
    if (bytes > CARTRIDGE_BYTES) {
        fail_too_large(layout, bytes, error);
        return NULL;
    }
    g_autoptr(Title) title = g_new0(Title, 1);
    return source_finish(title, draft, layout, error) ? g_steal_pointer(&title) : NULL;
}

void title_free(Title *title)
{
    g_free(title->source);
    g_free(title->description);
    g_clear_pointer(&title->rom, g_bytes_unref);
    g_free(title);
}
