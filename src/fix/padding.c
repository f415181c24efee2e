#include "fix/padding.h"

#include "program/statement.h"

#include <string.h>

#define PADDING_MARK "; rastertime fix: "

enum { PAGE_BYTES = 256 };

/* Lines for one place. They are all inserted at the end, from the bottom up, so that the numbers hold. */
typedef struct {
    Document *document;
    unsigned number, order;
    char *text, *note;
} Insertion;

static void insertion_clear(void *data)
{
    g_free(((Insertion *)data)->text);
    g_free(((Insertion *)data)->note);
}

/* That of the nearest statement that has no label. */
static char *indent_near(const Document *document, unsigned number)
{
    for (unsigned distance = 0; distance < document_length(document); distance++)
        for (int way = 1; way >= -1; way -= 2) {
            const char *text = document_line(document, number + (unsigned)way * distance);
            size_t blanks = strspn(text, " \t");
            if (blanks > 0 && text[blanks] && text[blanks] != ';')
                return g_strndup(text, blanks);
        }
    return g_strdup("\t");
}

static char *span_name(const Span *span)
{
    return span->table ? g_strdup(span->table->name) : g_strdup(span->is_branch ? "a branch" : "a table");
}

static void add_padding(GArray *insertions, Revision *revision, const Gap *gap, unsigned bytes, const char *purpose)
{
    Document *document = revision_document(revision, gap->file);
    g_autofree char *indent = indent_near(document, gap->number);
    /* ALIGN goes on doing its job when the code above it changes. */
    g_autofree char *directive =
        (gap->next->address + bytes) % PAGE_BYTES == 0 ? g_strdup("align 256") : g_strdup_printf("ds %u", bytes);
    Insertion insertion = {
        document, gap->number, 1, g_strdup_printf("%s%s " PADDING_MARK "%s", indent, directive, purpose),
        g_strdup_printf("put in `%s` (%u byte%s), which %s", directive, bytes, plural(bytes), purpose)};
    g_array_append_val(insertions, insertion);
}

static char *offset_term(const char *base, int offset)
{
    return offset ? g_strdup_printf("[%s %c %d]", base, offset < 0 ? '-' : '+', ABS(offset)) : g_strdup(base);
}

/* The operand of a branch if it is a plain name, which means the same on the next line. */
static char *branch_label(const SourceLine *line)
{
    g_autoptr(GString) code = g_string_new(NULL);
    Statement statement;
    statement_strip(code, line->text, &(bool){false});
    statement_parse(&statement, code->str);
    const char *rest = statement.operand;
    g_autofree char *name = statement_next_symbol(&rest);
    return name && g_str_equal(name, statement.operand) && !g_str_equal(name, ".") ? g_steal_pointer(&name) : NULL;
}

static bool is_plain(const Program *program, Revision *revision, const SourceLine *line)
{
    return line && !line->macro && line_document(revision, line) && !strstr(line->text, "/*") &&
           !line_is_repeated(program, line);
}

typedef struct {
    const char *file;
    unsigned number, order;
    char *first, *last; /* expressions */
} Assertion;

/* Just below the branch or the table, in terms that follow later edits. Where a macro or a REPEAT rules that out,
 * just below the padding, in bytes from there. */
static Assertion word_assertion(const Program *program, Revision *revision, const Span *span, const Gap *gap)
{
    const SourceLine *branch = span->culprit, *end = span->table_end;
    if (span->is_branch && is_plain(program, revision, branch)) {
        char *label = branch_label(branch);
        bool goes_back = span->offset < branch->offset;
        int distance = goes_back ? span->first - span->last : span->last - span->first;
        return (Assertion){branch->file, branch->number + 1, 0, label ? label : offset_term(".", distance),
                           g_strdup(".")};
    }
    const Symbol *table = span->table;
    int origin = span->address - (int)(span->offset - (table ? table->offset : gap->next->offset));
    bool is_named =
        table && table->line && !table->line->macro && g_str_is_ascii(table->name) && !strpbrk(table->name, ",$");
    if (is_named && is_plain(program, revision, end) && (*table->name != '.' || end->file == table->line->file))
        return (Assertion){end->file, end->number + 1, 0, offset_term(table->name, span->first - origin),
                           g_strdup("[. - 1]")};
    bool is_global = is_named && *table->name != '.';
    origin = is_global ? origin : span->address - (int)(span->offset - gap->next->offset);
    const char *base = is_global ? table->name : ".";
    return (Assertion){gap->file, gap->number, 2, offset_term(base, span->first - origin),
                       offset_term(base, span->last - origin)};
}

static void add_assertion(GArray *insertions, Revision *revision, const Program *program, const Span *span,
                          const Gap *gap)
{
    Assertion assertion = word_assertion(program, revision, span, gap);
    Document *document = revision_document(revision, assertion.file);
    g_autofree char *indent = indent_near(document, assertion.number - 1);
    g_autofree char *condition = g_strdup_printf("if [%s >> 8] != [%s >> 8]", assertion.first, assertion.last);
    g_free(assertion.first);
    g_free(assertion.last);
    if (strstr(document_line(document, assertion.number), condition))
        return;
    g_autofree char *name = span_name(span);
    g_autofree char *text = g_strdup_printf("%s%s\n%s%sds " ASSERTION_SYMBOL
                                            " ; stops dasm: %s has come to cross a page; run `rastertime fix`\n%sendif",
                                            indent, condition, indent, *indent == '\t' ? "\t" : "  ", name, indent);
    for (unsigned i = 0; i < insertions->len; i++) {
        const Insertion *other = &g_array_index(insertions, Insertion, i);
        if (other->document == document && other->number == assertion.number && g_str_equal(other->text, text))
            return;
    }
    Insertion insertion = {document, assertion.number, assertion.order, g_steal_pointer(&text),
                           g_strdup_printf("the assembler now checks that %s stays within a page",
                                           span->is_branch && assertion.order == 0 ? "this branch" : name)};
    g_array_append_val(insertions, insertion);
}

static int from_the_bottom(const void *left, const void *right)
{
    const Insertion *one = left, *other = right;
    return one->number != other->number ? (int)other->number - (int)one->number : (int)other->order - (int)one->order;
}

static char *purpose_of(const Program *program, const Span *span)
{
    const Symbol *label = span->is_branch ? program_label_at(program, span->offset) : span->table;
    if (!label || !g_str_is_ascii(label->name))
        return g_strdup_printf("keeps the %s below within one page", span->is_branch ? "branch" : "table");
    return g_strdup_printf("keeps %s%s within one page", span->is_branch ? "the branch at " : "", label->name);
}

void padding_write(Revision *revision, const Program *program, const Padding *padding, const Span *spans,
                   unsigned count)
{
    g_autoptr(GArray) insertions = g_array_new(false, false, sizeof(Insertion));
    g_array_set_clear_func(insertions, insertion_clear);
    g_autofree char *purpose = purpose_of(program, spans);
    add_padding(insertions, revision, &padding->gap, padding->bytes, purpose);
    if (padding->later_bytes)
        add_padding(insertions, revision, &padding->later, padding->later_bytes,
                    "keeps what follows at its place in the page");
    for (unsigned i = 0; i < count; i++)
        add_assertion(insertions, revision, program, &spans[i], &padding->gap);
    g_array_sort(insertions, from_the_bottom);
    for (unsigned i = 0; i < insertions->len; i++) {
        const Insertion *insertion = &g_array_index(insertions, Insertion, i);
        g_auto(GStrv) lines = g_strsplit(insertion->text, "\n", 0);
        for (unsigned k = 0; lines[k]; k++)
            document_insert(insertion->document, insertion->number + k, lines[k]);
        document_set_note(insertion->document, insertion->number, insertion->note);
    }
}

unsigned padding_remove_all(Revision *revision)
{
    g_autoptr(GRegex) ours = g_regex_new("^\\s+(align 256|ds \\d+)\\s+" PADDING_MARK "keeps ", G_REGEX_RAW, 0, NULL);
    unsigned removed = 0;
    for (unsigned i = 0; i < revision->documents->len; i++) {
        Document *document = revision->documents->pdata[i];
        for (unsigned number = document_length(document) - 1; number > 0 && number < document_length(document);
             number--) {
            const char *text = document_line(document, number);
            if (!strstr(text, PADDING_MARK) || !g_regex_match(ours, text, 0, NULL))
                continue;
            document_remove(document, number);
            document_set_note(document, number, "took out the padding of an earlier fix");
            removed++;
        }
    }
    return removed;
}
