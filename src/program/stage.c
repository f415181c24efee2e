#include "program/stage_private.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/host.h"

#include <string.h>

enum { MAX_FILES = 4000, MAX_INCDIRS = 100, MAX_INCLUDE_DEPTH = 50 };

extern const EmbeddedFile shipped_headers[];

const char *stage_keep(Stage *stage, const char *text)
{
    return g_string_chunk_insert_const(stage->strings, text);
}

void stage_write(Stage *stage, const char *name, const void *bytes, size_t size)
{
    if (!stage->error)
        workspace_write(stage->workspace, name, bytes, size, &stage->error);
}

/* The text of the header that we ship under this name, whatever folder the name gives, or NULL. */
static const char *shipped_header(const char *name, char **shown)
{
    g_autofree char *slashed = g_strdelimit(g_ascii_strdown(name, -1), "\\", '/');
    g_autofree char *base = g_path_get_basename(slashed);
    for (const EmbeddedFile *header = shipped_headers; header->name; header++) {
        /* They are kept as NAME.inc, lest tools take them for C. */
        size_t stem = strcspn(header->name, ".");
        if (strncmp(base, header->name, stem) == 0 && g_str_equal(base + stem, ".h")) {
            *shown = g_strdup_printf("<%s>", base);
            return header->text;
        }
    }
    return NULL;
}

GBytes *stage_read(const char *path, const LoadOptions *options, GError **error)
{
    g_autofree char *real = options->drafts ? host_real_path(path) : NULL;
    GBytes *draft = real ? g_hash_table_lookup(options->drafts, real) : NULL;
    return draft ? g_bytes_ref(draft) : file_read(path, MAX_SOURCE_BYTES, error);
}

static GBytes *read_within_limits(Stage *stage, const char *path, GError **error)
{
    if (!project_admits(stage->project, path, error))
        return NULL;
    if (g_hash_table_size(stage->copies) >= MAX_FILES || stage->depth >= MAX_INCLUDE_DEPTH) {
        fail(error, "too many includes: the limits are %d files, nested %d deep", MAX_FILES, MAX_INCLUDE_DEPTH);
        return NULL;
    }
    if (stage->bytes_read > MAX_SOURCE_BYTES) {
        fail(error, "the project's files are over the limit of %d MiB", MAX_SOURCE_BYTES >> 20);
        return NULL;
    }
    GBytes *contents = stage_read(path, stage->options, error);
    stage->bytes_read += contents ? g_bytes_get_size(contents) : 0;
    return contents;
}

const char *stage_copy(Stage *stage, Op op, const char *written, const char *path, const char *name, GError **error)
{
    g_autofree char *shown = g_strdup(path);
    const char *header = !path && op == OP_INCLUDE ? shipped_header(written, &shown) : NULL;
    if (!shown) {
        fail(error, "cannot find \"%s\"; name its folder with -I", written);
        return NULL;
    }
    g_autofree char *key = g_strdup_printf("%d %s %s", op, name ? name : "", shown);
    const char *known = g_hash_table_lookup(stage->copies, key);
    if (known)
        return known;

    g_autoptr(GBytes) contents =
        header ? g_bytes_new_static(header, strlen(header)) : read_within_limits(stage, path, error);
    if (!contents)
        return NULL;
    Text *text = op == OP_INCLUDE ? text_new(contents) : NULL;
    if (op == OP_INCLUDE && !text) {
        fail(error, "%s is not text; binary data needs INCBIN", shown);
        return NULL;
    }
    g_autofree char *numeral = g_strdup_printf("%u", g_hash_table_size(stage->copies) + 1);
    name = stage_keep(stage, name ? name : numeral);
    g_hash_table_insert(stage->copies, g_steal_pointer(&key), (char *)name);
    if (text) {
        g_ptr_array_add(stage->texts, text);
        rewrite_source(stage, name, shown, text, header != NULL);
    } else {
        stage_write(stage, name, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    }
    return name;
}

static void clear_candidate(void *candidate)
{
    g_free(((Candidate *)candidate)->path);
}

GArray *stage_candidates(Stage *stage, const char *name, const char *includer)
{
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    char *direct = project_find(stage->project, name);
    for (unsigned i = 0; !direct && i < stage->incdirs->len; i++) {
        g_autofree char *longer = g_build_filename(stage->incdirs->pdata[i], name, NULL);
        Candidate candidate = {project_find(stage->project, longer), i};
        if (!candidate.path)
            candidate.path = project_find_nearby(stage->project, longer, includer);
        if (candidate.path)
            g_array_append_val(candidates, candidate);
    }
    if (candidates->len == 0) {
        Candidate only = {direct ? direct : project_find_nearby(stage->project, name, includer), 0};
        g_array_append_val(candidates, only);
    }
    return candidates;
}

unsigned stage_add_incdir(Stage *stage, const char *operand)
{
    g_autofree char *written = statement_file_name(operand);
    const char *folder = stage_keep(stage, written);
    unsigned index = stage->incdirs->len;
    if (!g_ptr_array_find(stage->incdirs, folder, &index) && index < MAX_INCDIRS)
        g_ptr_array_add(stage->incdirs, (char *)folder);
    return index;
}

void stage_note_symbol(Stage *stage, const char *name, const char *value)
{
    if (*value == '"')
        g_hash_table_insert(stage->string_symbols, (char *)stage_keep(stage, name), (char *)stage_keep(stage, value));
}

static void fail_at(Stage *stage, const FileUse *use, const char *reason)
{
    if (!stage->error)
        g_set_error(&stage->error, FAILURE, FAILURE_LOCATED, "%s:%u: error: %s", use->file, use->number, reason);
}

/* Puts a copy where dasm will look for a file that a macro's arguments name. Returns whether the name is new. */
static bool copy_argument_file(Stage *stage, const FileUse *use)
{
    if (use->disguised) {
        fail_at(stage, use, "INCLUDE, INCBIN, INCDIR, LIST and MAC cannot be made from a macro's arguments");
        return false;
    }
    if (use->op == OP_INCDIR) {
        unsigned known = stage->incdirs->len;
        stage_add_incdir(stage, use->operand);
        return stage->incdirs->len > known;
    }
    g_autofree char *prefixed = g_strconcat(STAGE_ARGUMENT_PREFIX, use->operand, NULL);
    const char *name = stage_keep(stage, prefixed);
    if (g_hash_table_contains(stage->refusals, name))
        return false;
    g_autofree char *place = g_canonicalize_filename(name, "/workspace");
    g_autofree char *written = statement_file_name(use->operand);
    if (!g_str_has_prefix(place, "/workspace/00/") || strstr(name, "/00/")) {
        fail_at(stage, use, "this file name climbs too many folders to be passed to a macro");
        return false;
    }
    g_autoptr(GArray) candidates = stage_candidates(stage, written, use->file);
    g_autoptr(GError) error = NULL;
    stage_copy(stage, use->op, written, g_array_index(candidates, Candidate, 0).path, name, &error);
    g_hash_table_insert(stage->refusals, (char *)name, error ? (char *)stage_keep(stage, error->message) : NULL);
    return true;
}

static void copy_argument_files(Stage *stage, const char *path)
{
    /* A file found this way can bring more macros and calls. */
    for (bool found = true; found && !stage->error;) {
        const GArray *uses = expander_file_uses(stage->expander);
        if (!uses)
            fail(&stage->error, "the macros of %s expand to too many lines; do they call one another without end?",
                 path);
        found = false;
        for (unsigned i = 0; uses && i < uses->len; i++)
            found |= copy_argument_file(stage, &g_array_index(uses, FileUse, i));
    }
}

Stage *stage_new(const Workspace *workspace, const char *path, const Text *text, const LoadOptions *options,
                 GError **error)
{
    g_autoptr(Stage) stage = g_new(Stage, 1);
    *stage = (Stage){
        .workspace = workspace,
        .options = options,
        .project = project_new(path, options),
        .expander = expander_new(),
        .strings = g_string_chunk_new(1024),
        .texts = g_ptr_array_new_with_free_func((GDestroyNotify)text_free),
        .sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free),
        .sheets_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .refusals = g_hash_table_new(g_str_hash, g_str_equal),
        .string_symbols = g_hash_table_new(g_str_hash, g_str_equal),
        .incdirs = g_ptr_array_new(),
        .bodies = g_array_new(false, false, sizeof(MacroBody)),
        .bytes_read = text->size,
    };
    for (const char *const *define = options->defines; define && *define; define++) {
        g_auto(GStrv) parts = g_strsplit(*define, "=", 2);
        if (parts[0] && parts[1])
            stage_note_symbol(stage, parts[0], parts[1]);
    }
    rewrite_source(stage, STAGE_MAIN_FILE, path, text, false);
    copy_argument_files(stage, path);
    if (!stage->error)
        return g_steal_pointer(&stage);
    g_propagate_error(error, stage->error);
    return NULL;
}

void stage_free(Stage *stage)
{
    project_free(stage->project);
    expander_free(stage->expander);
    g_string_chunk_free(stage->strings);
    g_ptr_array_unref(stage->texts);
    g_ptr_array_unref(stage->sheets);
    g_hash_table_unref(stage->sheets_by_name);
    g_hash_table_unref(stage->copies);
    g_hash_table_unref(stage->refusals);
    g_hash_table_unref(stage->string_symbols);
    g_ptr_array_unref(stage->incdirs);
    g_array_unref(stage->bodies);
    g_free(stage);
}

void stage_list_files(const Stage *stage, GPtrArray *paths)
{
    for (unsigned i = 0; i < stage->sheets->len; i++) {
        const Sheet *sheet = stage->sheets->pdata[i];
        if (!sheet->shipped)
            g_ptr_array_add(paths, g_strdup(sheet->file));
    }
}

Sheet *stage_sheet(const Stage *stage, const char *name)
{
    return g_hash_table_lookup(stage->sheets_by_name, name);
}

const MacroBody *stage_body(const Stage *stage, unsigned index)
{
    return index < stage->bodies->len ? &g_array_index(stage->bodies, MacroBody, index) : NULL;
}

const char *stage_refusal(const Stage *stage, const char *name)
{
    return g_hash_table_lookup(stage->refusals, name);
}
