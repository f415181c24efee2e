#include "title/draft.h"

#include "base/embedded.h"

#include <string.h>

extern const EmbeddedFile title_templates[];

enum { INDENT = 8, COMMENT_COLUMN = 32 };

static void block_free(void *pointer)
{
    Block *block = pointer;
    g_free(block->name);
    g_string_free(block->text, true);
    g_free(block);
}

Draft *draft_new(void)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){
        .blocks = g_ptr_array_new_with_free_func(block_free),
        .tables = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .variables = g_string_new(NULL),
        .constants = g_string_new(NULL),
    };
    return draft;
}

void draft_free(Draft *draft)
{
    g_ptr_array_unref(draft->blocks);
    g_hash_table_unref(draft->tables);
    g_string_free(draft->variables, true);
    g_string_free(draft->constants, true);
    g_free(draft);
}

Block *draft_block(Draft *draft, BlockKind kind, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    Block *block = g_new(Block, 1);
    *block = (Block){kind, g_strdup_vprintf(name_format, arguments), g_string_new(NULL), 0};
    va_end(arguments);
    g_ptr_array_add(draft->blocks, block);
    return block;
}

const Block *draft_find(const Draft *draft, const char *name)
{
    for (unsigned i = 0; i < draft->blocks->len; i++)
        if (strcmp(((const Block *)draft->blocks->pdata[i])->name, name) == 0)
            return draft->blocks->pdata[i];
    return NULL;
}

Block *draft_code(Draft *draft, BlockKind kind, const char *name, const char *comment)
{
    Block *block = draft_block(draft, kind, "%s", name);
    g_string_printf(block->text, "; %s\n%s subroutine\n", comment, name);
    return block;
}

static void put_line(GString *text, const char *line, const char *comment)
{
    if (comment)
        g_string_append_printf(text, "%-*s ; %s\n", COMMENT_COLUMN - 1, line, comment);
    else
        g_string_append_printf(text, "%s\n", line);
}

void put_code(GString *text, const char *comment, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *code = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strdup_printf("%*s%s", INDENT, "", code);
    put_line(text, line, comment);
}

static void put_pixels(GString *text, uint8_t byte)
{
    char bits[9] = {0}, pixels[11] = "|        |";
    for (unsigned bit = 0; bit < 8; bit++) {
        bits[bit] = byte << bit & 0x80 ? '1' : '0';
        pixels[bit + 1] = byte << bit & 0x80 ? '#' : ' ';
    }
    put_code(text, pixels, ".byte %%%s", bits);
}

const char *draft_table(Draft *draft, const char *name, const char *comment, TableStyle style, const uint8_t *bytes,
                        unsigned size)
{
    enum { BYTES_A_LINE = 12 };
    g_autoptr(GBytes) key = g_bytes_new(bytes, size);
    Block *block = g_hash_table_lookup(draft->tables, key);
    if (block)
        return block->name;
    block = draft_block(draft, BLOCK_TABLE, "%s", name);
    block->size = size;
    g_hash_table_insert(draft->tables, g_steal_pointer(&key), block);
    g_string_printf(block->text, "; %s\n%s\n", comment, name);
    for (unsigned i = 0; i < size; i++) {
        bool ends_line = i + 1 == size || (i + 1) % BYTES_A_LINE == 0;
        if (style == TABLE_PIXELS)
            put_pixels(block->text, bytes[i]);
        else
            g_string_append_printf(block->text, "%s$%02X%s", i % BYTES_A_LINE ? ", " : "        .byte ", bytes[i],
                                   ends_line ? "\n" : "");
    }
    return block->name;
}

void draft_variable(Draft *draft, const char *name, unsigned size, const char *comment)
{
    g_autofree char *line = g_strdup_printf("%-13s = TitleRam + %u", name, draft->ram_bytes);
    put_line(draft->variables, line, comment);
    draft->ram_bytes += size;
}

void draft_constant(Draft *draft, const char *name, const char *comment, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strdup_printf("%-20s = %s", name, value);
    put_line(draft->constants, line, comment);
}

static const char *slot_text(const char *const *slots, const char *name)
{
    while (*slots && strcmp(*slots, name) != 0)
        slots += 2;
    g_assert(*slots);
    return slots[1];
}

/* In one pass, so that nothing in a slot's text is taken for a slot. */
char *template_fill(const char *file, const char *const *slots)
{
    g_auto(GStrv) parts = g_strsplit(embedded_named(title_templates, file)->text, "@", -1);
    GString *filled = g_string_new(parts[0]);
    for (char **part = parts + 1; *part; part += 2) {
        bool alone = g_str_has_suffix(part[-1], "\n") && *part[1] == '\n';
        g_string_append(filled, slot_text(slots, *part));
        g_string_append(filled, part[1] + alone);
    }
    return g_string_free(filled, false);
}

void draft_routines(Draft *draft, const char *file, const char *const *slots)
{
    g_autofree char *text = template_fill(file, slots);
    g_auto(GStrv) routines = g_strsplit(text, "%%\n", -1);
    for (char **routine = routines; *routine; routine++) {
        const char *label = *routine;
        while (*label == ';')
            label = strchr(label, '\n') + 1;
        Block *block = draft_block(draft, BLOCK_ROUTINE, "%.*s", (int)strcspn(label, " "), label);
        g_string_assign(block->text, *routine);
    }
}
