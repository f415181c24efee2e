/* Writes the copy of one source file, a line at a time. */
#include "program/stage_private.h"

#include "base/search.h"

#include <string.h>

enum { MAX_CODE_BYTES = DASM_LINE_BYTES - 24 }; /* leaves room for STAGE_ARGUMENT_PREFIX */

/* One source file while it is being copied. */
typedef struct {
    Stage *stage;
    Sheet *sheet;
    GString *out;
    Row row;           /* of the line in hand */
    const char *macro; /* being defined, or NULL */
    Row macro_row;
    unsigned body_index;
} Copier;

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
    copier->row.refusal = stage_keep(copier->stage, reason);
    emit(copier, " err");
    copier->row.refusal = NULL;
}

static void copy_file_line(Copier *copier, const Statement *statement)
{
    Stage *stage = copier->stage;
    const char *symbol =
        statement->op == OP_INCLUDE ? g_hash_table_lookup(stage->string_symbols, statement->operand) : NULL;
    g_autofree char *written = statement_file_name(symbol ? symbol : statement->operand);
    g_autoptr(GArray) candidates = stage_candidates(stage, written, copier->sheet->file);
    /* An INCDIR can be under an IF, so dasm is left to choose the first that it has passed. */
    for (unsigned i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool is_last = i + 1 == candidates->len;
        if (!is_last)
            emit_format(copier, " ifconst @incdir%u", candidate->incdir);
        g_autoptr(GError) error = NULL;
        const char *name = stage_copy(stage, statement->op, written, candidate->path, NULL, &error);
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

/* Where to break a long list: after some whole items, or pairs of HEX digits. */
static const char *piece_end(const char *start, bool is_hex)
{
    enum { PIECE_BYTES = 200 }; /* dasm also has room for only 1,024 assembled bytes a line */
    const char *end = start;
    while (*end && end - start < PIECE_BYTES) {
        if (is_hex) {
            end += strspn(end, " \t");
            end += length_up_to(end, 2);
        } else {
            end = statement_item_end(end + (*end == ','));
        }
    }
    return end;
}

/* A list too long for dasm's line buffer becomes several lists. */
static void copy_long_line(Copier *copier, const char *code, const Statement *statement)
{
    bool is_hex = g_ascii_strcasecmp(statement->mnemonic, "hex") == 0;
    bool is_list = statement->op == OP_DATA && g_ascii_strcasecmp(statement->mnemonic, "dv") != 0;
    const char suffix[] = {statement->suffix ? '.' : '\0', statement->suffix, '\0'};
    g_autofree char *head = g_strndup(code, (size_t)(statement->operand - code));
    const char *start = statement->operand;
    do {
        const char *end = piece_end(start, is_hex);
        if (!is_list || strlen(head) + (size_t)(end - start) > MAX_CODE_BYTES) {
            refuse(copier, "this line has over 1,000 characters of code, which is more than dasm can read");
            return;
        }
        emit_format(copier, "%s%.*s", head, (int)(end - start), start);
        g_free(head);
        head = g_strdup_printf(" %s%s ", statement->mnemonic, suffix);
        start = end + (*end == ',');
    } while (*start);
}

static void open_macro(Copier *copier, const char *code, const Statement *statement)
{
    emit(copier, code);
    copier->macro = stage_keep(copier->stage, statement->operand);
    copier->macro_row = copier->row;
    MacroBody body = {copier->sheet, copier->row.listed, 0};
    emit_format(copier, " list " STAGE_BODY_MARK "%u", copier->stage->bodies->len);
    copier->body_index = copier->stage->bodies->len;
    g_array_append_val(copier->stage->bodies, body);
}

static void close_macro(Copier *copier)
{
    MacroBody *body = &g_array_index(copier->stage->bodies, MacroBody, copier->body_index);
    body->length = copier->sheet->rows->len - body->start;
    copier->macro = NULL;
    emit(copier, " endm");
}

static void show_expander(Copier *copier, const char *code, const Statement *statement)
{
    expander_add(copier->stage->expander, copier->macro, code, statement, copier->row.file, copier->row.number);
}

/* For part of a line that has been taken apart. Frees it. */
static void show_expander_part(Copier *copier, char *code)
{
    Statement statement;
    statement_parse(&statement, code);
    show_expander(copier, code, &statement);
    g_free(code);
}

/* For the directives that dasm does not get as they were written. */
static void replace_directive(Copier *copier, const Statement *statement)
{
    if (statement->label[0] && statement->op != OP_INCDIR) {
        emit_format(copier, "^%s", statement->label);
        show_expander_part(copier, g_strconcat("^", statement->label, NULL));
    }
    if (statement->op == OP_LIST)
        return;
    if (copier->macro && has_argument(statement->operand, strchr(statement->operand, '\0'))) {
        show_expander_part(copier, g_strdup_printf(" %s %s", statement->mnemonic, statement->operand));
        if (statement->op != OP_INCDIR)
            emit_format(copier, " %s " STAGE_ARGUMENT_PREFIX "%s", statement->mnemonic, statement->operand);
    } else if (statement->op == OP_INCDIR) {
        emit_format(copier, "@incdir%u set 1", stage_add_incdir(copier->stage, statement->operand));
    } else {
        copy_file_line(copier, statement);
    }
}

static void copy_line(Copier *copier, const GString *line)
{
    const char *code = line->str;
    Statement statement;
    statement_parse(&statement, code);
    bool is_replaced = statement_names_file(&statement) || statement.op == OP_LIST;
    if (!is_replaced)
        show_expander(copier, code, &statement);
    if (line->len > MAX_CODE_BYTES) {
        copy_long_line(copier, code, &statement);
        return;
    }
    if (is_replaced) {
        replace_directive(copier, &statement);
        return;
    }
    switch (statement.op) {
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
        stage_note_symbol(copier->stage, statement.label, statement.operand);
        if (statement_names_here(&statement))
            emit(copier, "");
        emit(copier, code);
        break;
    default: emit(copier, code); break;
    }
}

void rewrite_source(Stage *stage, const char *name, const char *path, const Text *text, bool shipped)
{
    g_autoptr(GString) out = g_string_sized_new(text->size / 2);
    g_autoptr(GString) code = g_string_new(NULL);
    Copier copier = {.stage = stage, .sheet = sheet_new(stage_keep(stage, path), shipped), .out = out};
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
        else if (row_is_annotated(&copier.row))
            emit(&copier, "");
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
    stage_write(stage, name, out->str, out->len);
}
