#include "program/diagnose.h"

#include "program/assertion.h"

#include "base/line_errors.h"

#include <string.h>

#define ERROR_MARK ": error: "

enum { MAX_ECHO_BYTES = 1000 };

/* The first use of a symbol that dasm could not resolve. */
typedef struct {
    const SourceLine *line;
    char *name, *qualified;
} Use;

typedef struct {
    const Stage *stage;
    Trace *trace;
    LineErrors *errors;
    GHashTable *unresolved, *defined; /* sets of qualified names */
    GArray *uses;
    GString *echoed;  /* by the ECHO lines just before */
    bool in_mismatch; /* dasm gives the label's name on the next line */
    bool has_processor;
} Diagnosis;

/* dasm 2.20.14, unlike the releases before and after it, objects to an address over $FFFF, which is how some programs
 * of 64K tell their banks apart. It assembles the low 16 bits all the same. */
static bool is_wide_address(const char *message)
{
    return g_regex_match_simple("^Value in '.*' must be <\\$10000\\.$", message, G_REGEX_RAW, 0);
}

static bool failed_for_wide_addresses(const DasmRun *run)
{
    if (run->end != CHILD_FAILED || strstr(run->output->str, "Fatal assembly error"))
        return false;
    g_auto(GStrv) lines = g_strsplit(run->output->str, "\n", -1);
    unsigned errors = 0, wide = 0;
    for (char **line = lines; *line; line++) {
        const char *error = strstr(*line, ERROR_MARK);
        errors += error != NULL;
        wide += error && is_wide_address(error + strlen(ERROR_MARK));
    }
    return errors > 0 && wide == errors && strstr(run->output->str, "\nComplete.");
}

bool dasm_succeeded(const DasmRun *run)
{
    return (run->end == CHILD_SUCCEEDED || failed_for_wide_addresses(run)) &&
           !strstr(run->output->str, "Warning: Unable to open '") &&
           !strstr(run->output->str, "unable to open " STAGE_ARGUMENT_PREFIX);
}

static void report_here(Diagnosis *diagnosis, const char *message)
{
    if (!line_errors_full(diagnosis->errors))
        line_errors_add(diagnosis->errors, trace_line(diagnosis->trace), message);
}

/* dasm's words, except where they would mislead. */
static const char *explain(const Diagnosis *diagnosis, const char *message)
{
    const Row *row = trace_row(diagnosis->trace);
    if (row && row->refusal)
        return row->refusal;
    if (g_str_has_prefix(message, "ERR pseudo-op") && diagnosis->echoed->len > 0)
        return diagnosis->echoed->str;

    if (strstr(message, "code segment growing larger"))
        return "this goes past address $200000, which is the limit; check the ORG and DS lines up to here";
    return message;
}

static void read_error(Diagnosis *diagnosis, const char *message)
{
    diagnosis->in_mismatch = g_str_has_prefix(message, "Label mismatch");
    if (diagnosis->in_mismatch || is_wide_address(message))
        return;
    if (g_str_has_prefix(message, "Unknown Mnemonic") && !diagnosis->has_processor) {
        /* Every instruction fails in this way, and once is enough to say so. */
        g_autofree char *hinted = g_strconcat(message, " There is no `processor 6502` line before it.", NULL);
        if (diagnosis->errors->text->len == 0)
            report_here(diagnosis, hinted);
        return;
    }
    report_here(diagnosis, explain(diagnosis, message));
}

static void read_message(Diagnosis *diagnosis, const char *text)
{
    static const char label_mark[] = " --> ";
    const char *error = g_ascii_isdigit(*text) || g_ascii_isalpha(*text) ? strstr(text, ERROR_MARK) : NULL;
    if (error) {
        read_error(diagnosis, error + strlen(ERROR_MARK));
    } else if (diagnosis->in_mismatch && g_str_has_prefix(text, label_mark)) {
        const char *name = text + strlen(label_mark);
        name += strspn(name, "0123456789");
        g_autofree char *message =
            g_strdup_printf("the label '%.*s' is defined twice, or moves on every pass", (int)strcspn(name, " "), name);
        report_here(diagnosis, message);
    } else if (*text == ' ' && !strstr(text, STAGE_ADDRESS_MARK) && diagnosis->echoed->len < MAX_ECHO_BYTES) {
        g_string_append(diagnosis->echoed, text + (diagnosis->echoed->len == 0));
    }
}

/* dasm also numbers the scopes of names that end in `$`. Those are matched by name alone. */
static const char *without_dollar_scope(const char *name)
{
    return g_str_has_suffix(name, "$") && strchr(name, '$')[1] ? strchr(name, '$') + 1 : name;
}

static void read_unresolved(Diagnosis *diagnosis, const char *output)
{
    const char *line = strstr(output, "--- Unresolved Symbol List\n");
    while (line && (line = strchr(line, '\n')) && *++line && *line != '-') {
        g_autofree char *name = g_strndup(line, strcspn(line, " \n"));
        g_hash_table_add(diagnosis->unresolved, g_strdup(without_dollar_scope(name)));
    }
}

static void find_uses(Diagnosis *diagnosis, const Statement *statement)
{
    if (statement->op == OP_EQU || statement->op == OP_SET)
        g_hash_table_add(diagnosis->defined, trace_qualify(diagnosis->trace, statement->label));
    /* These either take no expression or do not mind an unknown one. A macro's arguments are met in its body. */
    if (statement->op == OP_IFCONST || statement->op == OP_ECHO || statement->op == OP_UNKNOWN ||
        statement->op == OP_SEG || statement->op == OP_SUBROUTINE || statement->op == OP_MAC)
        return;
    const char *cursor = statement->operand;
    for (char *name; (name = statement_next_symbol(&cursor)); g_free(name)) {
        g_autofree char *qualified = trace_qualify(diagnosis->trace, name);
        if (g_hash_table_remove(diagnosis->unresolved, qualified)) {
            Use use = {trace_line(diagnosis->trace), g_strdup(name), g_steal_pointer(&qualified)};
            g_array_append_val(diagnosis->uses, use);
        }
    }
}

static void read_statement(Diagnosis *diagnosis, const Entry *entry)
{
    const Statement *statement = &entry->statement;
    diagnosis->has_processor |= statement->op == OP_PROCESSOR;
    if (statement->op != OP_ECHO)
        g_string_truncate(diagnosis->echoed, 0);
    if (statement->op == OP_INCLUDE || statement->op == OP_INCBIN) {
        const char *refusal = stage_refusal(diagnosis->stage, statement->operand);
        if (refusal)
            report_here(diagnosis, refusal);
        else if (statement->op == OP_INCLUDE && entry->number > 0)
            report_here(diagnosis, "includes nest too deeply here; does a file include itself?");
    } else if (g_hash_table_size(diagnosis->unresolved) > 0) {
        find_uses(diagnosis, statement);
    }
}

/* An equate of an unknown symbol is unknown too, but is not the cause unless nothing else is. */
static void report_uses(Diagnosis *diagnosis)
{
    for (int derived = false; derived <= true && !(derived && diagnosis->errors->text->len > 0); derived++)
        for (unsigned i = 0; i < diagnosis->uses->len; i++) {
            const Use *use = &g_array_index(diagnosis->uses, Use, i);
            if (g_hash_table_contains(diagnosis->defined, use->qualified) != derived)
                continue;
            g_autofree char *message =
                g_strdup_printf(derived ? "the value of '%s' cannot be worked out" : "'%s' is not defined", use->name);
            static const char crossed[] =
                ASSERTION_SYMBOL ": a guarded table or branch has come to cross a page; run `rastertime fix`";
            line_errors_add(diagnosis->errors, use->line, g_str_equal(use->name, ASSERTION_SYMBOL) ? crossed : message);
        }
}

static void clear_use(void *data)
{
    Use *use = data;
    g_free(use->name);
    g_free(use->qualified);
}

/* What to say when no line is to blame. */
static char *describe_end(const DasmRun *run)
{
    if (run->end == CHILD_TIMED_OUT)
        return g_strdup_printf("dasm was stopped after %d seconds; is a REPEAT or a macro endless?", DASM_SECONDS);
    if (run->end == CHILD_WROTE_TOO_MUCH)
        return g_strdup("dasm was stopped for writing too much; is a REPEAT endless, or an ORG or a DS huge?");
    if (run->end == CHILD_CRASHED)
        return g_strdup("dasm crashed; ALIGN 0, or a very long name or operand, can cause that");
    g_autofree char *output = g_strchomp(g_utf8_make_valid(run->output->str, -1));
    const char *last_line = strrchr(output, '\n');
    return g_strconcat("dasm failed: ", last_line ? last_line + 1 : output, NULL);
}

bool diagnose(const char *path, const DasmRun *run, const Stage *stage, Trace *trace, GError **error)
{
    g_autoptr(LineErrors) errors = line_errors_new();
    g_autoptr(GString) echoed = g_string_new(NULL);
    g_autoptr(GHashTable) unresolved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Use));
    g_array_set_clear_func(uses, clear_use);
    Diagnosis diagnosis = {stage, trace, errors, unresolved, defined, uses, echoed, false, false};

    read_unresolved(&diagnosis, run->output->str);
    for (const Entry *entry; (entry = trace_next(trace));) {
        if (entry->kind == ENTRY_MESSAGE)
            read_message(&diagnosis, entry->text);
        else
            read_statement(&diagnosis, entry);
    }
    report_uses(&diagnosis);

    g_autofree char *end = describe_end(run);
    /* The listing of a run that was cut short ends in or near the loop. */
    if (errors->text->len == 0 && (run->end == CHILD_TIMED_OUT || run->end == CHILD_WROTE_TOO_MUCH))
        report_here(&diagnosis, end);
    return line_errors_check(errors, error) && fail(error, "%s: %s", path, end);
}
