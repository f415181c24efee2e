#include "kit/kit.h"

#include "title/title.h"

#include <string.h>

extern const EmbeddedFile atari_title_kit[], amiga_loop_kit[], amiga_c_kit[], every_kit[];
extern const EmbeddedFile shipped_headers[], amiga_includes[];

static void add_as(GArray *files, const char *name, const EmbeddedFile *file)
{
    new_files_add(files, name, file->text, file->size);
}

/* The title is what the kit's Makefile asks for. With it and the header, plain dasm builds the game. */
static bool add_title(GArray *files, GError **error)
{
    static const char *const MENU[] = {"START", "PASSWD", NULL};
    const EmbeddedFile *logo = embedded_named(atari_title_kit, "logo.png");
    g_autoptr(GBytes) bytes = g_bytes_new_static(logo->text, logo->size);
    g_autoptr(Image) image = image_decode(bytes, error);
    TitleSpec spec = title_spec();
    spec.items[spec.item_count++] = title_item(logo->name, image);
    spec.menu = MENU;
    g_autoptr(Title) title = image ? title_new(&spec, error) : NULL;
    if (!title)
        return false;
    add_as(files, "vcs.h", embedded_named(shipped_headers, "vcs.inc"));
    new_files_add(files, "title.asm", title->source, strlen(title->source));
    return true;
}

/* With these, plain vasm builds the game. */
static bool add_hardware_includes(GArray *files, GError **error)
{
    (void)error;
    add_as(files, "hardware/cia.i", embedded_named(amiga_includes, "hardware-cia.i"));
    add_as(files, "hardware/custom.i", embedded_named(amiga_includes, "hardware-custom.i"));
    add_as(files, "hardware/dmabits.i", embedded_named(amiga_includes, "hardware-dmabits.i"));
    add_as(files, "hardware/intbits.i", embedded_named(amiga_includes, "hardware-intbits.i"));
    return true;
}

const Kit KITS[] = {
    {"atari-title", atari_title_kit, add_title},
    {"amiga-loop", amiga_loop_kit, add_hardware_includes},
    {"amiga-c", amiga_c_kit, NULL},
    {NULL, NULL, NULL},
};

GArray *kit_files(const Kit *kit, GError **error)
{
    g_autoptr(GArray) files = new_files();
    for (const EmbeddedFile *file = kit->files; file->name; file++)
        add_as(files, file->name, file);
    if (kit->add_more && !kit->add_more(files, error))
        return NULL;
    add_as(files, ".vscode/tasks.json", embedded_named(every_kit, "tasks.json"));
    add_as(files, ".github/workflows/check.yml", embedded_named(every_kit, "check.yml"));
    return g_steal_pointer(&files);
}
