#include "program/stage.h"

#include "base/embedded.h"
#include "base/file.h"
#include "program/expand.h"
#include "program/project.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 4000, MAX_INCDIRS = 100, MAX_INCLUDE_DEPTH = 50, MAX_CODE_BYTES = DASM_LINE_BYTES - 4 };

extern const EmbeddedFile shipped_headers[];

struct Stage {
    const Workspace *workspace;
    Project *project;
    Expander *expander;
    GStringChunk *strings;
    GPtrArray *texts, *sheets;
    GHashTable *sheets_by_name; /* name of a copy -> Sheet */
    GHashTable *copies;         /* kind and path of a file -> name of its copy */
    GHashTable *refusals;       /* name made from a macro's arguments -> why it has no copy, or NULL if it has */
    GHashTable *string_symbols; /* name -> its latest value, since INCLUDE accepts a symbol */
    GPtrArray *incdirs;
    GArray *bodies; /* of MacroBody */
    size_t bytes_read;
    unsigned depth;
    GError *error; /* the first failure that is not the fault of one line */
};

/* One source file while it is being copied. */
typedef struct {
    Stage *stage;
    Sheet *sheet;
    GString *out;
    Row row;           /* of the line in hand */
    const char *macro; /* being defined, or NULL */
    Row macro_row;
} Copier;

static const char *keep(Stage *stage, const char *text)
{
    return g_string_chunk_insert_const(stage->strings, text);
}

static void end_row(Copier *copier)
{
    g_string_append_c(copier->out, '\n');
    copier->row.listed = copier->sheet->rows->len + 1;
    g_array_append_val(copier->sheet->rows, copier->row);
}

static void emit(Copier *copier, const char *code)
{
    g_string_append(copier->out, code);
    end_row(copier);
}

G_GNUC_PRINTF(2, 3) static void emit_format(Copier *copier, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(copier->out, format, arguments);
    va_end(arguments);
    end_row(copier);
}

static void refuse(Copier *copier, const char *reason)
{
    copier->row.refusal = keep(copier->stage, reason);
    emit(copier, " err");
    copier->row.refusal = NULL;
}

static void write_copy(Stage *stage, const char *name, const void *bytes, size_t size)
{
    if (!stage->error)
        workspace_write(stage->workspace, name, bytes, size, &stage->error);
}

static void copy_source(Stage *stage, const char *name, const char *path, const Text *text, bool shipped);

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
    GBytes *contents = file_read(path, MAX_SOURCE_BYTES, error);
    stage->bytes_read += contents ? g_bytes_get_size(contents) : 0;
    return contents;
}

/* Copies the file at `path`, or if that is NULL our own header for `written`, and returns the copy's name: `name`,
 * or if that is NULL one of our choice. */
static const char *copy_file(Stage *stage, Op op, const char *written, const char *path, const char *name,
                             GError **error)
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
    name = keep(stage, name ? name : numeral);
    g_hash_table_insert(stage->copies, g_steal_pointer(&key), (char *)name);
    if (text) {
        g_ptr_array_add(stage->texts, text);
        copy_source(stage, name, shown, text, header != NULL);
    } else {
        write_copy(stage, name, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    }
    return name;
}

typedef struct {
    char *path;
    unsigned incdir;
} Candidate;

static void clear_candidate(void *candidate)
{
    g_free(((Candidate *)candidate)->path);
}

/* The files that a name can mean. There are several only if several INCDIR folders have it, and at least one,
 * whose path is NULL if nothing was found. */
static GArray *find_candidates(Stage *stage, const char *name, const char *includer)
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

static void copy_file_line(Copier *copier, const Statement *statement)
{
    Stage *stage = copier->stage;
    const char *symbol =
        statement->op == OP_INCLUDE ? g_hash_table_lookup(stage->string_symbols, statement->operand) : NULL;
    g_autofree char *written = statement_file_name(symbol ? symbol : statement->operand);
    g_autoptr(GArray) candidates = find_candidates(stage, written, copier->sheet->file);
    /* An INCDIR can be under an IF, so dasm is left to choose the first that it has passed. */
    for (unsigned i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool is_last = i + 1 == candidates->len;
        if (!is_last)
            emit_format(copier, " ifconst @incdir%u", candidate->incdir);
        g_autoptr(GError) error = NULL;
        const char *name = copy_file(stage, statement->op, written, candidate->path, NULL, &error);
        if (name)
            emit_format(copier, " %s %s", statement->mnemonic, name);
        else
            refuse(copier, error->message);
        if (!is_last)
            emit(copier, " else");
    }
    for (unsigned i = 1; i < candidates->len; i++)
        emit(copier, " endif");
}

/* Returns the folder's index. */
static unsigned add_incdir(Stage *stage, const char *operand)
{
    g_autofree char *written = statement_file_name(operand);
    const char *folder = keep(stage, written);
    unsigned index = stage->incdirs->len;
    if (!g_ptr_array_find(stage->incdirs, folder, &index) && index < MAX_INCDIRS)
        g_ptr_array_add(stage->incdirs, (char *)folder);
    return index;
}

/* A list too long for dasm's line buffer becomes several lists. */
static void copy_long_line(Copier *copier, const char *code, const Statement *statement)
{
    enum { PIECE_BYTES = 200 }; /* dasm also has room for only 1,024 assembled bytes a line */
    g_autofree char *head = g_strndup(code, (size_t)(statement->operand - code));
    bool is_hex = g_ascii_strcasecmp(statement->mnemonic, "hex") == 0;
    bool is_list = statement->op == OP_DATA && g_ascii_strcasecmp(statement->mnemonic, "dv") != 0;
    const char suffix[] = {statement->suffix ? '.' : '\0', statement->suffix, '\0'};
    for (const char *start = statement->operand, *end = start;; start = end += *end == ',') {
        while (*end && end - start < PIECE_BYTES)
            end = is_hex ? end + strspn(end, " \t") : statement_item_end(end + 1), end += is_hex ? strnlen(end, 2) : 0;
        if (!is_list || strlen(head) + (size_t)(end - start) > MAX_CODE_BYTES) {
            refuse(copier, "this line has more code than the 1,020 characters that dasm can read");
            return;
        }
        emit_format(copier, "%s%.*s", head, (int)(end - start), start);
        if (!*end)
            return;
        g_free(head);
        head = g_strdup_printf(" %s%s ", statement->mnemonic, suffix);
    }
}

static void open_macro(Copier *copier, const char *code, const Statement *statement)
{
    emit(copier, code);
    copier->macro = keep(copier->stage, statement->operand);
    copier->macro_row = copier->row;
    MacroBody body = {copier->sheet, copier->row.listed, 0};
    emit_format(copier, " list " STAGE_BODY_MARK "%u", copier->stage->bodies->len);
    copier->macro_row.listed = copier->stage->bodies->len;
    g_array_append_val(copier->stage->bodies, body);
}

static void close_macro(Copier *copier)
{
    MacroBody *body = &g_array_index(copier->stage->bodies, MacroBody, copier->macro_row.listed);
    body->length = copier->sheet->rows->len - body->start;
    copier->macro = NULL;
    emit(copier, " endm");
}

/* For the directives that dasm does not get as they were written. */
static void replace_directive(Copier *copier, const Statement *statement)
{
    if (statement->label[0] && statement->op != OP_INCDIR)
        emit_format(copier, "^%s", statement->label);
    if (statement->op == OP_LIST)
        return;
    if (copier->macro && has_argument(statement->operand, strchr(statement->operand, '\0'))) {
        if (statement->op != OP_INCDIR)
            emit_format(copier, " %s " STAGE_ARGUMENT_PREFIX "%s", statement->mnemonic, statement->operand);
    } else if (statement->op == OP_INCDIR) {
        emit_format(copier, "@incdir%u set 1", add_incdir(copier->stage, statement->operand));
    } else {
        copy_file_line(copier, statement);
    }
}

static void note_string_symbol(Stage *stage, const char *name, const char *value)
{
    if (*value == '"')
        g_hash_table_insert(stage->string_symbols, (char *)keep(stage, name), (char *)keep(stage, value));
}

static void copy_line(Copier *copier, const GString *line)
{
    const char *code = line->str;
    Statement statement;
    statement_parse(&statement, code);
    expander_add(copier->stage->expander, copier->macro, code, &statement, copier->row.file, copier->row.number);
    if (line->len + strlen(STAGE_ARGUMENT_PREFIX) > MAX_CODE_BYTES) {
        copy_long_line(copier, code, &statement);
        return;
    }
    switch (statement.op) {
    case OP_INCLUDE:
    case OP_INCBIN:
    case OP_INCDIR:
    case OP_LIST: replace_directive(copier, &statement); break;
    case OP_MAC:
        if (copier->macro)
            refuse(copier, "a macro cannot be defined inside another; is an ENDM missing?");
        else
            open_macro(copier, code, &statement);
        break;
    case OP_ENDM:
        if (copier->macro)
            close_macro(copier);
        else
            refuse(copier, "ENDM without MAC");
        break;
    case OP_ALIGN:
    case OP_END:
    case OP_MOVE:
    case OP_ORG:
    case OP_RORG:
    case OP_SEG:
        /* These list the address that they go to. A blank line lists the one that they leave. */
        emit(copier, "");
        emit(copier, code);
        if (statement.op == OP_RORG || statement.op == OP_MOVE)
            emit(copier, " echo \"" STAGE_ADDRESS_MARK "\",.");
        break;
    case OP_EQU:
    case OP_SET:
        note_string_symbol(copier->stage, statement.label, statement.operand);
        emit(copier, code);
        break;
    default: emit(copier, code); break;
    }
}

static void copy_source(Stage *stage, const char *name, const char *path, const Text *text, bool shipped)
{
    g_autoptr(GString) out = g_string_sized_new(text->size / 2);
    g_autoptr(GString) code = g_string_new(NULL);
    Copier copier = {.stage = stage, .sheet = sheet_new(keep(stage, path), shipped), .out = out};
    g_ptr_array_add(stage->sheets, copier.sheet);
    g_hash_table_insert(stage->sheets_by_name, (char *)name, copier.sheet);

    stage->depth++;
    bool in_block = false;
    Row block_row = {0};
    copier.row = (Row){.number = 1, .file = copier.sheet->file, .text = ""};
    for (unsigned i = 0; i < text->lines->len; i++) {
        copier.row.number = i + 1;
        copier.row.text = text->lines->pdata[i];
        if (!in_block)
            block_row = copier.row;
        statement_strip(code, copier.row.text, &in_block);
        if (code->len > 0)
            copy_line(&copier, code);
    }
    stage->depth--;

    if (copier.macro) {
        close_macro(&copier);
        copier.row = copier.macro_row;
        refuse(&copier, "this macro has no ENDM");
    }
    if (in_block) {
        copier.row = block_row;
        refuse(&copier, "this /* comment is never closed");
    }
    emit(&copier, ""); /* lists the address at which the last bytes end */
    write_copy(stage, name, out->str, out->len);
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
        fail_at(stage, use, "INCLUDE, INCBIN, INCDIR and MAC cannot be made from a macro's arguments");
        return false;
    }
    if (use->op == OP_INCDIR) {
        unsigned known = stage->incdirs->len;
        add_incdir(stage, use->operand);
        return stage->incdirs->len > known;
    }
    g_autofree char *prefixed = g_strconcat(STAGE_ARGUMENT_PREFIX, use->operand, NULL);
    const char *name = keep(stage, prefixed);
    if (g_hash_table_contains(stage->refusals, name))
        return false;
    g_autofree char *place = g_canonicalize_filename(name, "/workspace");
    g_autofree char *written = statement_file_name(use->operand);
    if (!g_str_has_prefix(place, "/workspace/00/") || strstr(name, "/00/")) {
        fail_at(stage, use, "this file name climbs too many folders to be passed to a macro");
        return false;
    }
    g_autoptr(GArray) candidates = find_candidates(stage, written, use->file);
    g_autoptr(GError) error = NULL;
    copy_file(stage, use->op, written, g_array_index(candidates, Candidate, 0).path, name, &error);
    g_hash_table_insert(stage->refusals, (char *)name, error ? (char *)keep(stage, error->message) : NULL);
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
        .project = project_new(path, options->include_folders),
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
            note_string_symbol(stage, parts[0], parts[1]);
    }
    copy_source(stage, STAGE_MAIN_FILE, path, text, false);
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
