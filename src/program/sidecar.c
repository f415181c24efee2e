#include "program/sidecar.h"

#include "base/file.h"
#include "base/host.h"
#include "program/assemble.h"
#include "program/identify.h"
#include "program/layout.h"
#include "program/project.h"

#include <stdlib.h>
#include <string.h>

/* The files that a listing names. */
typedef struct {
    const char *listing_path;
    Project *project;
    GStringChunk *strings;
    GHashTable *sheets; /* name in the listing -> Sheet */
    GHashTable *texts;  /* Sheet -> Text, for the files that were found */
    size_t bytes_read;
} Sources;

/* game.lst or game.bin.lst beside game.bin, in any letter case, or NULL. */
static char *find_companion(const char *rom_path, const char *extension)
{
    g_autoptr(Project) folder = project_new(rom_path, &(LoadOptions){0});
    g_autofree char *base = g_path_get_basename(rom_path);
    const char *dot = strrchr(base, '.');
    const size_t stems[] = {dot ? (size_t)(dot - base) : strlen(base), strlen(base)};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        g_autofree char *name = g_strdup_printf("%.*s.%s", (int)stems[i], base, extension);
        g_autofree char *path = project_find(folder, name);
        HostFile file;
        if (path && host_look_at(path, &file) && file.kind == HOST_FILE && file.size <= MAX_LISTING_BYTES)
            return g_steal_pointer(&path);
    }
    return NULL;
}

static Text *read_text(const char *path)
{
    g_autoptr(GBytes) contents = path ? file_read(path, MAX_SOURCE_BYTES, NULL) : NULL;
    return contents ? text_new(contents) : NULL;
}

/* Each line of a symbol file is a name, blanks and a value in hexadecimal. */
static GHashTable *read_symbols(const char *rom_path)
{
    GHashTable *symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *path = find_companion(rom_path, "sym");
    g_autoptr(Text) text = read_text(path);
    for (unsigned i = 0; text && i < text->lines->len; i++) {
        const char *line = text->lines->pdata[i];
        size_t length = strcspn(line, " \t");
        g_hash_table_insert(symbols, g_strndup(line, length), GUINT_TO_POINTER(strtoul(line + length, NULL, 16)));
    }
    return symbols;
}

/* The listing may come from another folder or another machine, so the last part of the name is tried too. */
static char *find_source(const Sources *sources, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *base = g_path_get_basename(slashed);
    const char *const names[] = {name, base};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = project_find(sources->project, names[i]);
        if (!path)
            path = project_find_nearby(sources->project, names[i], sources->listing_path);
        if (path && project_admits(sources->project, path, NULL))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static Sheet *open_sheet(void *data, const char *name)
{
    Sources *sources = data;
    Sheet *sheet = g_hash_table_lookup(sources->sheets, name);
    if (sheet)
        return sheet;
    g_autofree char *path = sources->bytes_read < MAX_SOURCE_BYTES ? find_source(sources, name) : NULL;
    Text *text = read_text(path);
    sheet = sheet_new(g_string_chunk_insert(sources->strings, text ? path : name), false);
    g_hash_table_insert(sources->sheets, g_strdup(name), sheet);
    if (text) {
        g_hash_table_insert(sources->texts, sheet, text);
        sources->bytes_read += text->size;
    }
    return sheet;
}

static bool same_but_for_blanks(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, " \t");
        other += strspn(other, " \t");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static bool says_the_same(const char *line, const Statement *listed)
{
    g_autoptr(GString) code = g_string_new(NULL);
    bool in_block = false;
    Statement statement;
    statement_strip(code, line, &in_block);
    statement_parse(&statement, code->str);
    return g_str_equal(statement.mnemonic, listed->mnemonic) && same_but_for_blanks(statement.operand, listed->operand);
}

static void record_line(void *data, Sheet *sheet, unsigned listed, const Entry *entry)
{
    Sources *sources = data;
    if (sheet->rows->len > 0 && listed <= g_array_index(sheet->rows, Row, sheet->rows->len - 1).listed)
        return;
    const Text *text = g_hash_table_lookup(sources->texts, sheet);
    Row row = {.listed = listed, .number = listed, .file = sheet->file};
    if (text && listed - 1 < text->lines->len && says_the_same(text->lines->pdata[listed - 1], &entry->statement)) {
        row.text = text->lines->pdata[listed - 1];
    } else {
        row.text = g_string_chunk_insert(sources->strings, entry->text);
        /* The file has been edited since, and its line of this number is now another. */
        if (text) {
            row.file = sources->listing_path;
            row.number = entry->listing_line;
        }
    }
    g_array_append_val(sheet->rows, row);
}

static char *find_main_source(const Sources *sources)
{
    g_autoptr(Listing) listing = listing_open(sources->listing_path);
    const Entry *first = listing_next(listing);
    return first && first->kind == ENTRY_FILE_START ? find_source(sources, first->text) : NULL;
}

/* Source that still gives this very image tells more than its listing, which leaves out whatever is under
 * LIST OFF and the macros that an include guard skips on the last pass. */
static Program *reassemble(const char *path, const Program *rom, const LoadOptions *options)
{
    g_autoptr(Text) text = read_text(path);
    g_autoptr(Program) program = text ? assemble(path, text, options, NULL) : NULL;
    if (!program || !g_bytes_equal(program->image, rom->image))
        return NULL;
    g_free(program->path);
    program->path = g_strdup(rom->path);
    program->is_source = false;
    return g_steal_pointer(&program);
}

Program *sidecar_attach(Program *rom, const LoadOptions *options)
{
    g_autofree char *listing_path = find_companion(rom->path, "lst");
    if (!listing_path)
        return rom;
    file_watch_add(options->watch, listing_path);
    g_autoptr(Project) project = project_new(rom->path, options);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sheet_free);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)text_free);
    Sources sources = {listing_path, project, strings, sheets, texts, 0};

    g_autofree char *source = find_main_source(&sources);
    Program *assembled = reassemble(source, rom, options);
    if (assembled) {
        program_free(rom);
        return assembled;
    }
    rom->is_generated = source && identify_generated(source, options);
    g_autoptr(GHashTable) symbols = read_symbols(rom->path);
    g_autoptr(Trace) trace = trace_new(listing_path, &(SheetSource){open_sheet, NULL, record_line, &sources}, rom);
    if (!layout_read(rom, trace, symbols))
        rom->caveat = g_strdup_printf("%s does not match %s, so there are no source lines; assemble it again",
                                      listing_path, rom->path);
    return rom;
}
