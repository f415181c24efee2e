#include "title/kit.h"

#include "base/embedded.h"
#include "title/title.h"

#include <string.h>

extern const EmbeddedFile atari_title_kit[], shipped_headers[];

/* What the kit's Makefile asks for, so that the game assembles before make has run. */
static Title *make_title(GBytes *logo, GError **error)
{
    static const char *const MENU[] = {"START", "PASSWD", NULL};
    g_autoptr(Image) image = image_decode(logo, error);
    TitleSpec spec = title_spec();
    spec.items[spec.item_count++] = title_item("logo.png", image);
    spec.menu = MENU;
    return image ? title_new(&spec, error) : NULL;
}

GArray *title_kit_files(GError **error)
{
    g_autoptr(GArray) files = new_files();
    GBytes *logo = NULL;
    for (const EmbeddedFile *file = atari_title_kit; file->name; file++) {
        GBytes *contents = new_files_add(files, file->name, file->text, file->size);
        logo = strcmp(file->name, "logo.png") == 0 ? contents : logo;
    }
    /* With this, plain dasm builds the game. */
    for (const EmbeddedFile *header = shipped_headers; header->name; header++)
        if (strcmp(header->name, "vcs.inc") == 0)
            new_files_add(files, "vcs.h", header->text, header->size);
    g_autoptr(Title) title = make_title(logo, error);
    if (!title)
        return NULL;
    new_files_add(files, "title.asm", title->source, strlen(title->source));
    return g_steal_pointer(&files);
}
