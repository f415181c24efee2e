#include "program/expand.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MACRO_DEPTH = 32 /* dasm's */, MAX_EXPANDED_LINES = 500000, MAX_SUBSTITUTIONS = 1000 };

typedef struct {
    const char *code;
    const char *file;
    unsigned number;
    bool open_head; /* its label or mnemonic has an argument, so it can become any statement */
} Line;

struct Expander {
    GStringChunk *strings;
    GHashTable *macros; /* name in lower case -> GArray of Line, from all its definitions */
    GArray *calls;      /* of Line */
    bool is_needed;     /* some macro might name a file */
    GArray *uses;
    GHashTable *seen; /* call -> the least depth at which it was expanded */
    size_t lines_left;
};

Expander *expander_new(void)
{
    Expander *expander = g_new0(Expander, 1);
    expander->strings = g_string_chunk_new(1024);
    expander->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    expander->calls = g_array_new(false, false, sizeof(Line));
    expander->uses = g_array_new(false, false, sizeof(FileUse));
    expander->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    expander->lines_left = MAX_EXPANDED_LINES;
    return expander;
}

void expander_free(Expander *expander)
{
    g_string_chunk_free(expander->strings);
    g_hash_table_unref(expander->macros);
    g_array_unref(expander->calls);
    g_array_unref(expander->uses);
    g_hash_table_unref(expander->seen);
    g_free(expander);
}

bool has_argument(const char *start, const char *end)
{
    for (; start < end; start = statement_step(start))
        if (*start == '{')
            return true;
    return false;
}

void expander_add(Expander *expander, const char *macro, const char *code, const Statement *statement, const char *file,
                  unsigned number)
{
    bool open_head = macro && has_argument(code, statement->operand);
    bool open_file = macro && statement_names_file(statement) && has_argument(code, code + strlen(code));
    /* Before the PROCESSOR line, a macro can have an instruction's name. */
    if (statement->op != OP_UNKNOWN && statement->op != OP_INSTRUCTION && !open_head && !open_file)
        return;
    expander->is_needed |= open_head || open_file;
    GArray *lines = expander->calls;
    if (macro) {
        g_autofree char *name = g_ascii_strdown(macro, (gssize)strcspn(macro, ".")); /* as a call is parsed */
        lines = g_hash_table_lookup(expander->macros, name);
        if (!lines) {
            lines = g_array_new(false, false, sizeof(Line));
            g_hash_table_insert(expander->macros, g_steal_pointer(&name), lines);
        }
    }
    Line line = {g_string_chunk_insert(expander->strings, code), file, number, open_head};
    g_array_append_val(lines, line);
}

/* dasm makes one space of each run of blanks outside quotes, and a space of byte $80. */
static char *squeeze(const char *operand)
{
    GString *squeezed = g_string_new(NULL);
    while (*operand) {
        size_t blanks = strspn(operand, " \t");
        const char *next = blanks ? operand + blanks : statement_step(operand);
        g_string_append_len(squeezed, blanks ? " " : operand, blanks ? 1 : next - operand);
        operand = next;
    }
    return g_strdelimit(g_string_free(squeezed, false), "\x80", ' ');
}

/* {0} is the whole operand. The others are divided at every comma, quoted or not. */
static GPtrArray *split_arguments(const char *operand)
{
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup(operand));
    while (*operand) {
        size_t length = strcspn(operand, ",");
        g_ptr_array_add(arguments, g_strndup(operand, length));
        operand += length + (operand[length] == ',');
        operand += strspn(operand, " ");
    }
    return arguments;
}

/* As in dasm, what is put in is scanned again, and a missing argument ends the line. */
static char *substitute(const char *code, const GPtrArray *arguments)
{
    GString *line = g_string_new(code);
    size_t at = 0;
    for (int left = MAX_SUBSTITUTIONS; line->str[at] && line->str[at] != ';' && left > 0;) {
        const char *here = line->str + at, *close = *here == '{' ? strchr(here, '}') : NULL;
        if (!close) {
            at = (size_t)(statement_step(here) - line->str);
            continue;
        }
        unsigned index = (unsigned)strtol(here + 1, NULL, 10);
        if (index >= arguments->len || line->len > DASM_LINE_BYTES)
            break;
        g_string_erase(line, (gssize)at, close + 1 - here);
        g_string_insert(line, (gssize)at, arguments->pdata[index]);
        left--;
    }
    return g_strchomp(g_string_free(g_string_truncate(line, at), false));
}

static void follow(Expander *expander, const char *code, bool open_head, const Line *origin, unsigned depth)
{
    Statement statement;
    statement_parse(&statement, code);
    g_autofree char *operand = squeeze(statement.operand);
    if (statement_names_file(&statement) || statement.op == OP_MAC || statement.op == OP_LIST) {
        FileUse use = {statement.op, open_head, g_string_chunk_insert_const(expander->strings, operand), origin->file,
                       origin->number};
        g_array_append_val(expander->uses, use);
        return;
    }
    g_autofree char *name = g_ascii_strdown(statement.mnemonic, -1);
    const GArray *body = g_hash_table_lookup(expander->macros, name);
    if (!body || depth == MAX_MACRO_DEPTH)
        return;
    g_autofree char *call = g_strconcat(name, " ", operand, NULL);
    void *seen_at;
    if (g_hash_table_lookup_extended(expander->seen, call, NULL, &seen_at) && GPOINTER_TO_UINT(seen_at) <= depth)
        return;
    g_hash_table_insert(expander->seen, g_steal_pointer(&call), GUINT_TO_POINTER(depth));

    g_autoptr(GPtrArray) arguments = split_arguments(operand);
    for (unsigned i = 0; i < body->len && expander->lines_left > 0; i++) {
        const Line *line = &g_array_index(body, Line, i);
        g_autofree char *expanded = substitute(line->code, arguments);
        expander->lines_left--;
        follow(expander, expanded, line->open_head, origin, depth + 1);
    }
}

const GArray *expander_file_uses(Expander *expander)
{
    g_array_set_size(expander->uses, 0);
    g_hash_table_remove_all(expander->seen);
    for (unsigned i = 0; expander->is_needed && i < expander->calls->len; i++) {
        const Line *call = &g_array_index(expander->calls, Line, i);
        follow(expander, call->code, false, call, 0);
    }
    return expander->lines_left > 0 ? expander->uses : NULL;
}
