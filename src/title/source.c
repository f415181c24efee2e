#include "title/source.h"

#include "atari/console.h"
#include "base/workspace.h"
#include "program/program.h"
#include "title/packing.h"
#include "title/quote.h"
#include "title/screen.h"

#include <string.h>

static GBytes *assemble_text(const char *source, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_new(error);
    if (!workspace || !workspace_write(workspace, "title.asm", source, strlen(source), error))
        return NULL;
    g_autofree char *path = workspace_path(workspace, "title.asm");
    g_autoptr(Program) program = program_load(path, &(LoadOptions){.image_only = true}, error);
    size_t size = 0;
    const uint8_t *image = program ? program_image(program, &size) : NULL;
    return image ? g_bytes_new(image, size) : NULL;
}

static char *describe(const Layout *layout)
{
    static const char *const COLOURINGS[] = {
        [COLOUR_CYCLE] = "moving colours", [COLOUR_LINES] = "its own colours", [COLOUR_FIXED] = "a fixed colour"};
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < layout->band_count; i++) {
        const Band *band = &layout->bands[i];
        g_autofree char *name = band->item->image ? g_path_get_basename(band->item->name) : g_strdup(band->item->name);
        g_autofree char *shown = quote(name);
        g_string_append_printf(text, "%s: %ux%u at pixel %u, line %u, in %s", shown, band->art->width,
                               band->art->height, band->left, band->top, COLOURINGS[band->colouring]);
        if (band->art->frame_count > 1)
            g_string_append_printf(text, ", %u frames", band->art->frame_count);
        g_string_append_c(text, '\n');
    }
    for (unsigned i = 0; i < layout->entry_count; i++) {
        g_autofree char *shown = quote(layout->spec->menu[i]);
        g_string_append_printf(text, "%s: menu entry %u%s\n", shown, i,
                               (int)i == layout->password_entry ? ", which asks for a password" : "");
    }
    return g_string_free(text, false);
}

G_GNUC_PRINTF(3, 4) static void add_slot(GPtrArray *slots, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(slots, g_strdup(name));
    g_ptr_array_add(slots, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static char *fill_file(const Title *title, const Draft *draft, const Layout *layout, const char *blocks,
                       unsigned block_count, unsigned rounds)
{
    g_autoptr(GString) contents = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(title->description ? title->description : "", "\n", -1);
    for (char **line = lines; *line && **line; line++)
        g_string_append_printf(contents, ";   %s\n", *line);
    g_autofree char *key = template_fill("key.inc", NULL);
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(g_free);
    add_slot(slots, "tv", "%s", tv_name(layout->spec->tv));
    add_slot(slots, "frame_lines", "%d", standard_lines(layout->spec->tv));
    add_slot(slots, "contents", "%s", contents->str);
    add_slot(slots, "rom_bytes", "%u", title->rom_bytes);
    add_slot(slots, "least_padding", "%u", title->least_padding);
    add_slot(slots, "most_padding", "%u", title->most_padding);
    add_slot(slots, "ram_bytes", "%u", draft->ram_bytes);
    add_slot(slots, "stack_bytes", "%u", screen_stack_bytes(layout));
    add_slot(slots, "variables", "%s\n", draft->variables->str);
    add_slot(slots, "constants", "%s\n%s", draft->constants->str, layout->password_entry == NO_ENTRY ? "" : key);
    add_slot(slots, "blocks", "%s", blocks);
    add_slot(slots, "block_count", "%u", block_count);
    add_slot(slots, "rounds", "%u", rounds);
    g_ptr_array_add(slots, NULL);
    return template_fill("file.inc", (const char *const *)slots->pdata);
}

/* The code is assembled without the tables, after the end of an empty cartridge, and followed by its sizes. */
bool source_measure(Draft *draft, const Layout *layout, unsigned *boot_bytes, GError **error)
{
    g_autofree char *cartridge = fill_file(&(Title){0}, draft, layout, "", 0, 1);
    g_autoptr(GString) source = g_string_new(cartridge);
    g_autoptr(GString) sizes = g_string_new(" .byte TitleBegin - TitleBoot\n");
    g_autoptr(GPtrArray) measured = g_ptr_array_new();

    for (unsigned i = 0; i < draft->blocks->len; i++) {
        Block *block = draft->blocks->pdata[i];
        if (block->kind == BLOCK_TABLE) {
            g_string_append_printf(source, "%s = $1000\n", block->name);
        } else {
            g_string_append_printf(source, " rorg $1000\n%s%sSize = . - %s\n", block->text->str, block->name,
                                   block->name);
            g_string_append_printf(sizes, " .byte %sSize\n", block->name);
            g_ptr_array_add(measured, block);
        }
    }
    g_autoptr(GBytes) image = assemble_text(g_string_append(source, sizes->str)->str, error);
    if (!image)
        return false;
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(image, &size);
    bytes += size - measured->len - 1;
    *boot_bytes = *bytes++;
    for (unsigned i = 0; i < measured->len; i++)
        ((Block *)measured->pdata[i])->size = bytes[i];
    return true;
}

bool source_finish(Title *title, const Draft *draft, const Layout *layout, GError **error)
{
    /* For blocks that the user lengthens. */
    enum { SPARE_ROUNDS = 2 };
    unsigned rounds = 0;
    title->least_padding = UINT_MAX;
    for (unsigned offset = 0; offset < PAGE_BYTES; offset++) {
        Packing packing = packing_at(draft, offset);
        title->rom_bytes = packing.bytes;
        title->least_padding = MIN(title->least_padding, packing.padding);
        title->most_padding = MAX(title->most_padding, packing.padding);
        rounds = MAX(rounds, packing.pages + SPARE_ROUNDS);
    }
    title->ram_bytes = draft->ram_bytes;
    title->stack_bytes = screen_stack_bytes(layout);
    title->description = describe(layout);
    g_autoptr(GString) blocks = g_string_new(NULL);
    for (unsigned i = 0; i < draft->blocks->len; i++) {
        const Block *block = draft->blocks->pdata[i];
        put_code(blocks, NULL, "TITLE_BLOCK %s, %u", block->name, block->size);
        put_code(blocks, NULL, "if TITLE_HERE");
        g_string_append(blocks, block->text->str);
        put_code(blocks, NULL, "TITLE_ONE_PAGE %s", block->name);
        put_code(blocks, NULL, "endif\n");
    }
    title->source = fill_file(title, draft, layout, blocks->str, draft->blocks->len, rounds);
    title->rom = assemble_text(title->source, error);
    return title->rom;
}
