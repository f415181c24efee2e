#include "report/page_sources.h"

#include "base/file.h"
#include "base/text.h"
#include "check/report_json.h"

#include <string.h>

enum { MAX_SHOWN_LINES = 1 << 20 };

typedef struct {
    unsigned number;
    const char *name;
    GPtrArray *texts; /* of the lines that the program knows, from line 1; NULL for the rest */
} SourceFile;

struct PageSources {
    const Target *target;
    GPtrArray *files;
    GHashTable *by_name, *uses;
};

static void source_file_free(void *data)
{
    g_ptr_array_unref(((SourceFile *)data)->texts);
    g_free(data);
}

static SourceFile *note_line(PageSources *sources, const SourceLine *line)
{
    if (line->shipped || !line->number || line->number > MAX_SHOWN_LINES)
        return NULL;
    SourceFile *file = g_hash_table_lookup(sources->by_name, line->file);
    if (!file) {
        file = g_new(SourceFile, 1);
        *file = (SourceFile){sources->files->len, line->file, g_ptr_array_new()};
        g_ptr_array_add(sources->files, file);
        g_hash_table_insert(sources->by_name, (void *)line->file, file);
    }
    g_ptr_array_set_size(file->texts, (int)MAX(file->texts->len, line->number));
    file->texts->pdata[line->number - 1] = (void *)line->text;
    return file;
}

static void note_bytes(PageSources *sources, uint32_t offset, uint32_t end)
{
    while (offset < end) {
        const SourceLine *line = program_line_at(sources->target->program, offset);
        offset = line ? line->offset + line->size : offset + 1;
        for (; line; line = line->caller)
            note_line(sources, line);
    }
}

PageSources *page_sources_new(const Target *target)
{
    PageSources *sources = g_new(PageSources, 1);
    *sources = (PageSources){target, g_ptr_array_new_with_free_func(source_file_free),
                             g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL)};
    const Executable *executable = program_executable(target->program);
    for (size_t i = 0; executable && i < executable->hunk_count; i++)
        note_bytes(sources, executable->hunks[i].offset, executable->hunks[i].offset + executable->hunks[i].size);
    if (!executable)
        note_bytes(sources, 0, target->cart.size);
    return sources;
}

void page_sources_free(PageSources *sources)
{
    g_ptr_array_unref(sources->files);
    g_hash_table_unref(sources->by_name);
    g_hash_table_unref(sources->uses);
    g_free(sources);
}

/* The pieces of a line of C are one use. */
static int use_of(PageSources *sources, const SourceLine *line)
{
    const void *key = line->function ? line->caller : line;
    if (key && !g_hash_table_contains(sources->uses, key))
        g_hash_table_insert(sources->uses, (void *)key, GUINT_TO_POINTER(g_hash_table_size(sources->uses) + 1));
    return GPOINTER_TO_INT(g_hash_table_lookup(sources->uses, key));
}

json_t *page_sources_trail(PageSources *sources, const SourceLine *line)
{
    json_t *trail = json_array();
    for (; line; line = line->macro || line->function || line->shipped ? line->caller : NULL) {
        const SourceFile *file = note_line(sources, line);
        if (file)
            json_array_append_new(trail,
                                  json_pack("[iii]", (int)file->number, (int)line->number, use_of(sources, line)));
    }
    return trail;
}

/* An executable can name any file as its source. Only one that the loader has quoted from, and that still has those
 * lines, is taken whole. */
static Text *read_source(const SourceFile *file)
{
    unsigned quoted = 0, alike = 0;
    for (unsigned i = 0; i < file->texts->len; i++)
        quoted += file->texts->pdata[i] && *(const char *)file->texts->pdata[i];
    g_autoptr(GBytes) bytes = quoted ? file_read(file->name, MAX_SOURCE_BYTES, NULL) : NULL;
    g_autoptr(Text) text = bytes ? text_new(bytes) : NULL;
    for (unsigned i = 0; text && i < MIN(file->texts->len, text->lines->len); i++)
        alike += file->texts->pdata[i] && *(const char *)file->texts->pdata[i] &&
                 strcmp(file->texts->pdata[i], text->lines->pdata[i]) == 0;
    return 2 * alike > quoted ? g_steal_pointer(&text) : NULL;
}

static json_t *file_text(const SourceFile *file)
{
    g_autoptr(Text) text = read_source(file);
    const GPtrArray *lines = text ? text->lines : file->texts;
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i] ? lines->pdata[i] : "";
        /* The Amiga's own character set is Latin-1. */
        g_autofree char *converted =
            g_utf8_validate(line, -1, NULL) ? NULL : g_convert(line, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
        g_string_append(i ? g_string_append_c(all, '\n') : all, converted ? converted : line);
    }
    return report_json_text(all->str);
}

json_t *page_sources_json(const PageSources *sources)
{
    json_t *files = json_array();
    for (unsigned i = 0; i < sources->files->len; i++) {
        const SourceFile *file = sources->files->pdata[i];
        json_array_append_new(files,
                              json_pack("{so so}", "name", report_json_text(file->name), "text", file_text(file)));
    }
    return files;
}

typedef struct {
    const char *kind;
    const Symbol *label;
    const SourceLine *line;
} Filling;

/* Without source, a long run of $00 or $FF is taken to be free. */
static bool is_blank(const Cartridge *cart, uint32_t at)
{
    enum { BLANK_BYTES = 16 };
    uint8_t byte = cart->rom[at];
    uint32_t first = at, end = at;
    while (first && at - first < BLANK_BYTES && cart->rom[first - 1] == byte)
        first--;
    while (end < cart->size && end - at < BLANK_BYTES && cart->rom[end] == byte)
        end++;
    return (byte == 0 || byte == UINT8_MAX) && end - first >= BLANK_BYTES;
}

static Filling filling_at(const PageSources *sources, uint32_t at)
{
    static const char FREE[] = "free", CODE[] = "code", DATA[] = "data", USED[] = "used";
    const Target *target = sources->target;
    if (!sources->files->len)
        return (Filling){.kind = is_blank(&target->cart, at) ? FREE : USED};
    const SourceLine *line = at < target->lead ? NULL : program_line_at(target->program, at - target->lead);
    if (!line || line->kind == LINE_FILL)
        return (Filling){.kind = FREE};
    return (Filling){line->kind == LINE_INSTRUCTION ? CODE : DATA, program_label_at(target->program, at - target->lead),
                     line};
}

json_t *page_sources_rom(PageSources *sources)
{
    const Target *target = sources->target;
    json_t *spans = json_array();
    for (uint32_t at = 0, end = 0; at < target->cart.size; at = end) {
        Filling filling = filling_at(sources, at);
        for (end = at + 1; end < target->cart.size; end++) {
            Filling next = filling_at(sources, end);
            if (next.kind != filling.kind || next.label != filling.label)
                break;
        }
        const SourceLine *line = filling.line;
        json_array_append_new(
            spans, json_pack("{si si ss si so so}", "offset", (int)at, "size", (int)(end - at), "kind", filling.kind,
                             "address", line ? (int)(line->address + at - target->lead - line->offset) : NO_ADDRESS,
                             "label", report_json_text(filling.label ? filling.label->name : ""), "trail",
                             page_sources_trail(sources, line)));
    }
    return spans;
}
