#include "fix/gaps.h"

#include "atari/watch.h"
#include "program/statement.h"

#include <string.h>

enum { PAGE_BYTES = 256 };

/* NULL if an ORG or a RORG lies between. */
static const SourceLine *piece_before(const Program *program, const SourceLine *line)
{
    const SourceLine *before = line->offset ? program_line_at(program, line->offset - 1) : NULL;
    return before && (uint16_t)(before->address + before->size) == line->address ? before : NULL;
}

static const Symbol *label_on(const Program *program, const SourceLine *line)
{
    const Symbol *label = program_label_at(program, line->offset);
    return label && label->offset == line->offset ? label : NULL;
}

bool line_is_repeated(const Program *program, const SourceLine *line)
{
    size_t size;
    program_image(program, &size);
    for (uint32_t offset = 0; offset < size;) {
        const SourceLine *other = program_line_at(program, offset);
        offset = other ? other->offset + other->size : offset + 1;
        other = other ? outermost_call(other) : NULL;
        if (other && other != line && other->number == line->number && other->file == line->file)
            return true;
    }
    return false;
}

/* Whether its size follows from where it is, so that it takes up what is inserted above it. */
static bool is_elastic(const SourceLine *line)
{
    g_autoptr(GString) code = g_string_new(NULL);
    Statement statement;
    statement_strip(code, line->text, &(bool){false});
    statement_parse(&statement, code->str);
    return line->kind == LINE_FILL && statement.op == OP_ALIGN && g_str_equal(statement.operand, "256");
}

static bool can_be_fallen_into(const Terrain *terrain, const SourceLine *next)
{
    const Program *program = terrain->version->target->program;
    const SourceLine *line = piece_before(program, next);
    for (; line && line->kind != LINE_INSTRUCTION; line = piece_before(program, line)) {
        for (uint32_t offset = line->offset; offset < line->offset + line->size; offset++)
            if (terrain->visits[offset].ran) /* as with the `.byte $2C` that skips an instruction */
                return true;
        if (line->kind == LINE_DATA && line->size + (next->offset - line->offset) > 4 && label_on(program, line))
            return false;
    }
    if (!line)
        return false;
    size_t size;
    const Opcode *opcode = &OPCODES[program_image(program, &size)[line->offset]];
    if (opcode->operation == OP_JMP || opcode->operation == OP_RTS || opcode->operation == OP_RTI)
        return false;
    /* A branch with a table below it is one that is always taken. */
    return opcode->mode != MODE_REL || next->kind != LINE_DATA || terrain->visits[next->offset].ran;
}

/* Whether some instruction was seen to index from below the gap to above it. */
static bool is_read_across(const Terrain *terrain, const SourceLine *next)
{
    size_t size;
    const Program *program = terrain->version->target->program;
    program_image(program, &size);
    unsigned address = next->address % ADDRESS_SPACE;
    for (const Visit *visit = terrain->visits; visit < terrain->visits + size; visit++)
        if (visit->lowest % ADDRESS_SPACE < address && address <= visit->highest % ADDRESS_SPACE &&
            ((size_t)(visit - terrain->visits) ^ next->offset) < CART_WINDOW &&
            !reads_code_as_noise(program, program_line_at(program, (uint32_t)(visit - terrain->visits))))
            return true;
    return false;
}

static bool names_an_end(const char *label)
{
    g_autofree char *lower = g_ascii_strdown(label, -1);
    return g_str_has_suffix(lower, "end") || g_str_has_prefix(lower + (*lower == '.'), "end");
}

/* Goes up from a line over the labels that name its bytes and the comments that introduce them. Returns the number
 * of the topmost, and gathers how those labels are mentioned. */
static unsigned top_of_heading(const Terrain *terrain, const Document *document, unsigned number, unsigned *mentioned)
{
    g_autoptr(GString) code = g_string_new(NULL);
    unsigned top = number;
    for (unsigned above = number - 1; above > 0; above--) {
        const char *text = document_line(document, above);
        Statement statement;
        if (strstr(text, "*/"))
            break;
        statement_strip(code, text, &(bool){false});
        statement_parse(&statement, code->str);
        if (code->len == 0) {
            top = top == above + 1 && strchr(text, ';') ? above : top;
            continue;
        }
        if (statement.op != OP_NONE && statement.op != OP_SUBROUTINE && !statement_names_here(&statement))
            break;
        /* The label that ends the table above stays with that. */
        bool is_measured = mentions_measure_across(terrain->mentions, document, above) !=
                           mentions_measure_across(terrain->mentions, document, above + 1);
        unsigned how = mentions_of(terrain->mentions, statement.label);
        if (!how && (names_an_end(statement.label) ||
                     (is_measured && mentions_measure_across(terrain->mentions, document, above))))
            break;
        *mentioned |= how;
        top = above;
    }
    return top;
}

static bool is_measured_at(const Terrain *terrain, const Document *document, unsigned number, const Gap *gap)
{
    const char *name = document ? mentions_measure_across(terrain->mentions, document, number) : NULL;
    /* A local label cannot be told by its name. */
    const Symbol *from = name && *name != '.' ? program_label_named(terrain->version->target->program, name) : NULL;
    if (from && from->line && g_str_equal(from->line->file, gap->file) && from->line->number >= gap->number)
        return false;
    /* A distance of more than a page is the size of a whole section, and such may grow. */
    return name && (!from || gap->next->offset - from->offset <= PAGE_BYTES);
}

/* In its own file, or round an INCLUDE that leads to that. */
static bool is_measured_across(const Terrain *terrain, const SourceLine *anchor, const Gap *gap)
{
    Revision *revision = terrain->version->revision;
    for (const SourceLine *include = anchor->caller; include; include = include->caller)
        if (is_measured_at(terrain, line_document(revision, include), include->number + 1, gap))
            return true;
    return is_measured_at(terrain, line_document(revision, anchor), gap->number, gap);
}

/* The line at which a gap before these bytes would go, or NULL if they are in the midst of a macro. */
static const SourceLine *anchor_of(const Program *program, const SourceLine *next, const Symbol *label)
{
    const SourceLine *anchor = outermost_call(next),
                     *before = next->offset ? program_line_at(program, next->offset - 1) : NULL;
    if ((before && outermost_call(before) == anchor) || line_is_repeated(program, anchor)) {
        /* A label above a REPEAT is not repeated. */
        bool is_above = label && label->line && !label->line->macro && label->line->number != anchor->number &&
                        !(before && outermost_call(before)->number == anchor->number);
        return is_above ? label->line : NULL;
    }
    return label && label->line && !label->line->macro ? label->line : anchor;
}

static bool find_gap(const Terrain *terrain, const SourceLine *next, Gap *gap)
{
    const Program *program = terrain->version->target->program;
    const SourceLine *before = piece_before(program, next);
    const Symbol *label = label_on(program, next);
    if (next->kind == LINE_FILL || (before && !label) || can_be_fallen_into(terrain, next))
        return false;
    const SourceLine *anchor = anchor_of(program, next, label);
    const Document *document = line_document(terrain->version->revision, anchor);
    if (!document)
        return false;
    unsigned mentioned = label ? mentions_of(terrain->mentions, label->name) : 0;
    *gap = (Gap){next, anchor->file, top_of_heading(terrain, document, anchor->number, &mentioned)};
    /* What nothing names is reached by counting on from something above it. */
    bool stands_alone = mentioned || !before || before->kind == LINE_FILL ||
                        (before->kind == LINE_INSTRUCTION && next->kind == LINE_DATA);
    return stands_alone && !is_measured_across(terrain, anchor, gap) && !(before && is_read_across(terrain, next));
}

GArray *gaps_before(const Terrain *terrain, uint32_t offset, unsigned most)
{
    const Program *program = terrain->version->target->program;
    GArray *gaps = g_array_new(false, false, sizeof(Gap));
    for (const SourceLine *line = program_line_at(program, offset); line && gaps->len < most;
         line = piece_before(program, line)) {
        Gap gap;
        if (is_elastic(line))
            break;
        if (find_gap(terrain, line, &gap))
            g_array_append_val(gaps, gap);
    }
    return gaps;
}

bool gap_after(const Terrain *terrain, uint32_t offset, Gap *gap)
{
    const Program *program = terrain->version->target->program;
    const SourceLine *line = program_line_at(program, offset);
    while (line && (line = program_line_at(program, line->offset + line->size)) && piece_before(program, line) &&
           !is_elastic(line))
        if (find_gap(terrain, line, gap))
            return true;
    return false;
}
