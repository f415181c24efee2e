#include "fix/mentions.h"

#include "program/statement.h"

#include <string.h>

/* A line of a file as it was read. */
typedef struct {
    const char *path;
    unsigned origin;
    unsigned scope; /* counts the SUBROUTINE lines so far */
} Spot;

typedef struct {
    const char *label; /* at the upper end */
    const char *path;
    unsigned upper, lower;
} Measure;

struct Mentions {
    GStringChunk *strings;
    GHashTable *uses;        /* name -> set of Mention */
    GHashTable *definitions; /* name -> Spot; a local label is also there under its scoped name */
    GArray *measures;
};

typedef void Reader(Mentions *mentions, const Statement *statement, Spot spot);

static char *scoped_name(const char *name, Spot spot)
{
    return g_strdup_printf("%u %s", spot.scope, name);
}

static void define(Mentions *mentions, const char *name, Spot spot)
{
    g_hash_table_insert(mentions->definitions, g_string_chunk_insert_const(mentions->strings, name),
                        g_memdup2(&spot, sizeof spot));
}

static void read_definition(Mentions *mentions, const Statement *statement, Spot spot)
{
    bool is_value = (statement->op == OP_EQU && !statement_names_here(statement)) || statement->op == OP_SET;
    if (!statement->label[0] || is_value)
        return;
    define(mentions, statement->label, spot);
    g_autofree char *scoped = statement->label[0] == '.' ? scoped_name(statement->label, spot) : NULL;
    if (scoped)
        define(mentions, scoped, spot);
}

/* The character before a term, past blanks and opening brackets. */
static char sign_before(const char *start, const char *term)
{
    while (term > start && strchr(" \t([", term[-1]))
        term--;
    return *(term > start ? term - 1 : "");
}

static void note_measure(Mentions *mentions, const char *label, const Spot *one, const Spot *other)
{
    if (one->path == other->path && one->origin < other->origin)
        g_array_append_vals(mentions->measures, &(Measure){label, one->path, one->origin, other->origin}, 1);
}

/* Between two files, it is taken to cover the rest of the one and the start of the other. */
static void note_measure_between_files(Mentions *mentions, const char *label, const Spot *upper, const Spot *lower)
{
    Measure halves[] = {{label, upper->path, upper->origin, UINT_MAX}, {label, lower->path, 0, lower->origin}};
    g_array_append_vals(mentions->measures, halves, G_N_ELEMENTS(halves));
}

static void note_use(Mentions *mentions, const char *name, unsigned how)
{
    g_hash_table_insert(mentions->uses, (char *)name, GUINT_TO_POINTER(mentions_of(mentions, name) | how));
}

/* item = ... [minuend] ... "-" label ..., where the minuend is a label or the present address */
static void read_item(Mentions *mentions, const char *item, Op op, Spot spot)
{
    const char *first = item + strspn(item, " \t#<>([");
    const Spot *minuend = *first == '*' ? &spot : NULL;
    const char *minuend_name = NULL, *cursor = item;
    unsigned minuend_how = 0;
    for (char *found; (found = statement_next_symbol(&cursor)); g_free(found)) {
        void *name, *definition;
        minuend = g_str_equal(found, ".") ? &spot : minuend;
        if (!g_hash_table_lookup_extended(mentions->definitions, found, &name, &definition))
            continue;
        g_autofree char *scoped = *found == '.' ? scoped_name(found, spot) : NULL;
        if (scoped && g_hash_table_contains(mentions->definitions, scoped))
            definition = g_hash_table_lookup(mentions->definitions, scoped);
        char sign = sign_before(item, cursor - strlen(found));
        if (sign == '-' && minuend) {
            note_measure(mentions, name, definition, minuend);
            if (((const Spot *)definition)->path != minuend->path)
                note_measure_between_files(mentions, name, definition, minuend);
            if (minuend_name)
                note_measure(mentions, minuend_name, minuend, definition);
            /* The low byte of a distance is no pointer. */
            minuend_how = 0;
            continue;
        }
        if (minuend_name)
            note_use(mentions, minuend_name, minuend_how);
        minuend = definition;
        minuend_name = name;
        minuend_how = MENTION_ANY |
                      (sign == '<'   ? MENTION_LOW
                       : sign == '>' ? MENTION_HIGH
                                     : 0U) |
                      (op == OP_DATA || op == OP_UNKNOWN ? MENTION_AS_DATA : 0U);
    }
    if (minuend_name)
        note_use(mentions, minuend_name, minuend_how);
}

/* Messages, conditions and padding do not put what they measure into the program. */
static void read_uses(Mentions *mentions, const Statement *statement, Spot spot)
{
    Op op = statement->op;
    if (op != OP_INSTRUCTION && op != OP_DATA && op != OP_EQU && op != OP_SET && op != OP_UNKNOWN)
        return;
    for (const char *at = statement->operand; *at; at += *at == ',') {
        const char *end = statement_item_end(at);
        g_autofree char *item = g_strndup(at, (size_t)(end - at));
        read_item(mentions, item, op, spot);
        at = end;
    }
}

static void read_all(Mentions *mentions, const Revision *revision, Reader *read)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (unsigned i = 0, scope = 0; i < revision->documents->len; i++, scope++) {
        const Document *document = revision->documents->pdata[i];
        const char *path = g_string_chunk_insert_const(mentions->strings, document_real_path(document));
        bool in_block = false;
        for (unsigned number = 1; number <= document_length(document); number++) {
            Statement statement;
            statement_strip(code, document_line(document, number), &in_block);
            statement_parse(&statement, code->str);
            scope += statement.op == OP_SUBROUTINE;
            read(mentions, &statement, (Spot){path, document_origin(document, number), scope});
        }
    }
}

Mentions *mentions_read(Version *version)
{
    const Program *program = version->target->program;
    size_t size;
    program_image(program, &size);
    for (uint32_t offset = 0; offset < size;) {
        const SourceLine *line = program_line_at(program, offset);
        offset = line ? line->offset + line->size : offset + 1;
        for (; line; line = line->caller)
            line_document(version->revision, line);
    }
    Mentions *mentions = g_new(Mentions, 1);
    *mentions = (Mentions){g_string_chunk_new(4096), g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                           g_array_new(false, false, sizeof(Measure))};
    /* A file without bytes, such as one of equates, is read but not taken into the revision. */
    g_autoptr(Revision) whole = revision_copy(version->revision);
    for (unsigned i = 0; i < program_files(program)->len; i++)
        revision_document(whole, program_files(program)->pdata[i]);
    read_all(mentions, whole, read_definition);
    read_all(mentions, whole, read_uses);
    return mentions;
}

void mentions_free(Mentions *mentions)
{
    g_string_chunk_free(mentions->strings);
    g_hash_table_unref(mentions->uses);
    g_hash_table_unref(mentions->definitions);
    g_array_unref(mentions->measures);
    g_free(mentions);
}

unsigned mentions_of(const Mentions *mentions, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(mentions->uses, name));
}

const char *mentions_measure_across(const Mentions *mentions, const Document *document, unsigned number)
{
    unsigned origin = document_origin(document, number);
    const Measure *nearest = NULL;
    for (unsigned i = 0; i < mentions->measures->len; i++) {
        const Measure *measure = &g_array_index(mentions->measures, Measure, i);
        if (measure->upper < origin && origin <= measure->lower && (!nearest || measure->upper > nearest->upper) &&
            g_str_equal(measure->path, document_real_path(document)))
            nearest = measure;
    }
    return nearest ? nearest->label : NULL;
}
