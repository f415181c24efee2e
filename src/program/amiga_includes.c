#include "program/amiga_includes.h"

#include "base/embedded.h"
#include "machine/library_names.h"

#include <stdbool.h>
#include <string.h>

/* "exec/types.i" is stored as "exec-types.i". */
extern const EmbeddedFile amiga_includes[];

enum { VECTOR_BYTES = 6, LAST_OFFSET = 1200 };

typedef struct {
    const char *stem, *name;
    const char *abbreviation, *base; /* for Devpac's macros, such as CALLGRAF and GRAFNAME */
} Library;

static const Library libraries[] = {
    {"exec", "exec.library", "EXEC", "4.w"},   {"graphics", "graphics.library", "GRAF", "_GfxBase"},
    {"dos", "dos.library", "DOS", "_DOSBase"}, {"intuition", "intuition.library", "INT", "_IntuitionBase"},
    {"cia", "ciaa.resource", NULL, NULL},
};

static const struct {
    const char *name, *stored;
} aliases[] = {
    {"libraries-dos.i", "dos-dos.i"},
    {"libraries-dosextens.i", "dos-dosextens.i"},
};

/* These names say enough without their folder. */
static const char *const distinctive[] = {
    "hardware-custom.i", "hardware-cia.i",     "hardware-dmabits.i", "hardware-intbits.i",
    "hardware-blit.i",   "hardware-adkbits.i", "exec-funcdef.i",     NULL};

static void append_offsets(GString *text, const Library *library)
{
    for (unsigned offset = VECTOR_BYTES; offset <= LAST_OFFSET; offset += VECTOR_BYTES) {
        const char *function = library_function_name(library->name, offset);
        if (function)
            g_string_append_printf(text, "_LVO%s equ -%u\n", function, offset);
    }
}

static void append_macros(GString *text, const Library *library)
{
    g_string_append_printf(text, "CALL%s macro\n move.l %s,a6\n jsr _LVO\\1(a6)\n endm\n", library->abbreviation,
                           library->base);
    g_string_append_printf(text, "%sNAME macro\n dc.b '%s',0\n endm\n", library->abbreviation, library->name);
}

static bool names_offsets_of(const char *folder, const char *file, const Library *library)
{
    const char *ending = g_str_has_prefix(file, library->stem) ? file + strlen(library->stem) : "";
    bool in_own_folder = g_str_equal(folder, "lvo") || g_str_equal(folder, "lvos") || g_str_equal(folder, "offsets");
    return g_str_equal(ending, "_lib.i") || g_str_equal(ending, "_lvo.i") ||
           (in_own_folder && g_str_equal(ending, ".i"));
}

/* Every collection of includes has its own names for these. */
static GBytes *library_offsets(const char *folder, const char *file)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Library *library = libraries; library < libraries + G_N_ELEMENTS(libraries); library++) {
        bool is_named = names_offsets_of(folder, file, library);
        if (is_named || g_str_equal(file, "lvos.i"))
            append_offsets(text, library);
        if (is_named && library->abbreviation)
            append_macros(text, library);
    }
    return text->len > 0 ? g_string_free_to_bytes(g_steal_pointer(&text)) : NULL;
}

static const EmbeddedFile *stored_file(const char *folder, const char *file)
{
    g_autofree char *joined = g_strconcat(folder, "-", file, NULL);
    const char *name = joined;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_str_equal(joined, aliases[i].name))
            name = aliases[i].stored;
    for (const EmbeddedFile *stored = amiga_includes; stored->name; stored++)
        if (g_str_equal(stored->name, name) ||
            (g_str_equal(strchr(stored->name, '-') + 1, file) && g_strv_contains(distinctive, stored->name)))
            return stored;
    return NULL;
}

GBytes *amiga_include(const char *name, char **shown)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) parts = g_strsplit_set(lower, "/\\:", -1);
    unsigned count = g_strv_length(parts);
    const char *file = count > 0 ? parts[count - 1] : "", *folder = count > 1 ? parts[count - 2] : "";
    const EmbeddedFile *stored = stored_file(folder, file);
    if (!stored) {
        *shown = g_strdup_printf("<%s%s%s>", folder, *folder ? "/" : "", file);
        return library_offsets(folder, file);
    }
    *shown = g_strdelimit(g_strdup_printf("<%s>", stored->name), "-", '/');
    return g_bytes_new_static(stored->text, stored->size);
}

GBytes *amiga_library_source(void)
{
    GString *text = g_string_new("_AbsExecBase equ 4\n_custom equ $DFF000\n_ciaa equ $BFE001\n_ciab equ $BFD000\n"
                                 "_intena equ $DFF09A\n_intreq equ $DFF09C\n_dmacon equ $DFF096\n");
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        append_offsets(text, &libraries[i]);
    return g_string_free_to_bytes(text);
}
