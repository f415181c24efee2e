#include "program/layout.h"

#include "program/stage.h"
#include "program/variables.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t origin;
    uint32_t shift; /* RORG address less ORG address */
    bool relocated;
} Segment;

/* A run of bytes that one line made or reserved. */
typedef struct {
    SourceLine *line; /* its offset is its origin until the image's first origin is known */
    Symbol label;     /* no name if it has none */
    bool is_alignment;
    uint8_t bytes[LISTED_BYTES];
    unsigned byte_count;
} Piece;

typedef struct {
    Program *program;
    Trace *trace;
    GHashTable *symbols;
    bool may_have_holes; /* from LIST OFF, so that the next address is only a bound on a size */
    Variables *variables;
    GHashTable *segments; /* by name */
    Segment *segment;
    GArray *pieces;
    GArray *annotated;  /* for each annotation, the unsigned index of its own piece or else of the next */
    unsigned run_start; /* the first piece since the shift last changed */
    Symbol label;       /* waiting for bytes; its offset is its origin */
    Piece open;         /* has a line while its size waits for the next address in the listing */
    bool open_is_reserved;
} Layout;

static void enter_segment(Layout *layout, const char *name)
{
    layout->segment = g_hash_table_lookup(layout->segments, name);
    if (!layout->segment) {
        layout->segment = g_new0(Segment, 1);
        g_hash_table_insert(layout->segments, g_strdup(name), layout->segment);
    }
}

static uint16_t address_of(const Layout *layout, uint32_t origin)
{
    return (uint16_t)(origin + (layout->segment->relocated ? layout->segment->shift : 0));
}

/* The value of an operand that is just a number, or a symbol of the symbol file. */
static bool plain_value(const Layout *layout, const char *operand, uint32_t *value)
{
    g_autofree char *item = g_strstrip(g_strndup(operand, strcspn(operand, ",")));
    void *known;
    if (layout->symbols && g_hash_table_lookup_extended(layout->symbols, item, NULL, &known)) {
        *value = GPOINTER_TO_UINT(known);
        return true;
    }
    char *end;
    *value = (uint32_t)strtoul(item + (*item == '$'), &end, *item == '$' ? 16 : 0);
    return end != item && !*end;
}

/* The size that the text of a line implies. A listing made elsewhere may not give the address after it. */
static uint32_t implied_size(const Layout *layout, const Entry *entry)
{
    const Statement *statement = &entry->statement;
    char first = g_ascii_tolower(statement->mnemonic[0]);
    int type = first == 'd' ? statement->suffix : first;
    uint32_t width = type == 'w' || type == 's' ? 2 : type == 'l' ? 4 : 1, count = 0;
    if (statement->op == OP_DS)
        return plain_value(layout, statement->operand, &count) ? count * width : entry->byte_count;
    if (!entry->more)
        return entry->byte_count;
    if (first == 'h') {
        for (const char *digit = statement->operand; *digit; digit++)
            count += g_ascii_isxdigit(*digit);
        return count / 2;
    }
    /* Even the empty item after a last comma makes a value. */
    for (const char *item = statement->operand;; item += 1 + strspn(item + 1, " ")) {
        count += *item == '"' ? (uint32_t)strcspn(item + 1, "\"") : 1;
        item = statement_item_end(item);
        if (!*item)
            return count * width;
    }
}

static void close_piece(Layout *layout)
{
    Piece piece = layout->open;
    layout->open.line = NULL;
    if (!piece.line || piece.line->size == 0)
        return;
    layout->segment->origin = piece.line->offset + piece.line->size;
    if (layout->label.name && layout->label.offset == piece.line->offset)
        piece.label = layout->label;
    layout->label.name = NULL;
    piece.label.address = piece.line->address;
    piece.label.size = piece.line->size;
    piece.label.offset = 0;
    if (!layout->open_is_reserved)
        g_array_append_val(layout->pieces, piece);
    else if (piece.label.name)
        variables_reserve(layout->variables, &piece.label);
}

/* The listing says that the segment has got this far. */
static void reach(Layout *layout, uint32_t origin)
{
    SourceLine *line = layout->open.line;

    if (line && origin >= line->offset) {
        bool is_exact = !layout->may_have_holes || line->kind == LINE_FILL || line->size == 0;
        line->size = is_exact ? origin - line->offset : MIN(line->size, origin - line->offset);
    }
    close_piece(layout);
    layout->segment->origin = origin;
}

static void open_piece(Layout *layout, const Entry *entry, LineKind kind, uint32_t origin, uint32_t size)
{
    SourceLine *line = trace_line(layout->trace);
    if (!line)
        return;
    line->kind = kind;
    line->offset = origin;
    line->size = size;
    line->address = address_of(layout, origin);
    layout->open = (Piece){.line = line, .is_alignment = entry->statement.op == OP_ALIGN};
    layout->open.byte_count = kind == LINE_FILL ? 0 : entry->byte_count;
    memcpy(layout->open.bytes, entry->bytes, sizeof entry->bytes);
    layout->open_is_reserved = entry->uninitialised;
}

/* The segment's origin is known to run at this address, and so all since the last RORG is known too. */
static void learn_address(Layout *layout, uint32_t address)
{
    uint16_t correction = (uint16_t)(address - address_of(layout, layout->segment->origin));
    layout->segment->shift += correction;
    for (; layout->run_start < layout->pieces->len; layout->run_start++) {
        Piece *piece = &g_array_index(layout->pieces, Piece, layout->run_start);
        piece->label.address = piece->line->address = (uint16_t)(piece->line->address + correction);
    }
}

static bool is_local(const char *label)
{
    return *label == '.' || g_str_has_suffix(label, "$");
}

static void define_label(Layout *layout, const char *name)
{
    if (!*name)
        return;
    uint32_t origin = layout->segment->origin, address;
    if (layout->symbols && layout->segment->relocated && !g_ascii_isdigit(*name) && plain_value(layout, name, &address))
        learn_address(layout, address);
    /* Of labels in a row the last is the bytes' own, as the others may end what came before. */
    if (layout->label.name && layout->label.offset == origin && is_local(name) && !is_local(layout->label.name))
        return;
    SourceLine *line = trace_line(layout->trace);
    if (line)
        line->address = address_of(layout, origin);
    layout->label = (Symbol){.name = program_keep_text(layout->program, name), .offset = origin, .line = line};
}

static void relocate(Layout *layout, const Entry *entry)
{
    uint32_t address;
    layout->segment->relocated = true;
    layout->run_start = layout->pieces->len;
    /* A guess, until a label or a stage's mark says: banks keep their place within 4K. */
    if (!plain_value(layout, entry->statement.operand, &address))
        address = (address_of(layout, entry->origin) & 0xF000U) | (entry->origin & 0x0FFFU);
    learn_address(layout, address);
}

static void move_origin(Layout *layout, uint32_t origin)
{
    close_piece(layout);
    /* ORG leaves the RORG address where it was. */
    layout->segment->shift += layout->segment->origin - origin;
    layout->segment->origin = origin;
    layout->run_start = layout->pieces->len;
}

static void follow_statement(Layout *layout, const Entry *entry)
{
    const Statement *statement = &entry->statement;
    variables_observe(layout->variables, entry);
    Op op = statement->op != OP_MOVE ? statement->op : layout->segment->relocated ? OP_RORG : OP_ORG;
    switch (op) {
    case OP_EQU:
        /* With no bytes waiting for their size, the origin is known. */
        if (statement_names_here(statement) && !layout->open.line)
            break;
        return;
    case OP_SEG:
        close_piece(layout);
        enter_segment(layout, statement->operand);
        layout->segment->origin = entry->origin;
        layout->run_start = layout->pieces->len;
        break;
    case OP_ORG: move_origin(layout, entry->origin); break;
    case OP_ALIGN:
        /* It lists, and gives its label, the address after the padding. */
        close_piece(layout);
        if (entry->byte_count > 0 && entry->origin > layout->segment->origin)
            open_piece(layout, entry, LINE_FILL, layout->segment->origin, 0);
        reach(layout, entry->origin);
        break;
    case OP_RORG:
        reach(layout, entry->origin);
        relocate(layout, entry);
        break;
    case OP_ECHO:
    case OP_END:
    case OP_ENDM:
    case OP_INCDIR:
    case OP_MAC:
    case OP_MEXIT:
    case OP_PROCESSOR:
    case OP_REPEND:
    case OP_SET: return;
    default: reach(layout, entry->origin); break;
    }
    define_label(layout, statement->label);

    if (op == OP_REND)
        layout->segment->relocated = false;
    else if (op == OP_INSTRUCTION && entry->number > 0)
        open_piece(layout, entry, LINE_INSTRUCTION, entry->origin, entry->byte_count);
    else if (op == OP_DATA || op == OP_INCBIN || op == OP_DS)
        open_piece(layout, entry, op == OP_DS ? LINE_FILL : LINE_DATA, entry->origin, implied_size(layout, entry));
}

static void keep_annotation(Layout *layout, const SourceLine *open_before)
{
    if (!row_is_annotated(trace_row(layout->trace)))
        return;
    bool has_bytes = layout->open.line && layout->open.line != open_before;
    SourceLine *line = has_bytes ? layout->open.line : trace_line(layout->trace);
    unsigned index = layout->pieces->len + (!has_bytes && layout->open.line && !layout->open_is_reserved);
    g_array_append_val(layout->annotated, index);
    g_ptr_array_add(layout->program->annotations, line);
}

/* A line that reserves RAM, or whose bytes come to none, is not in the image any more than a comment is. */
static void place_annotations(const Layout *layout)
{
    Program *program = layout->program;
    for (unsigned i = 0; i < program->annotations->len; i++) {
        SourceLine *line = program->annotations->pdata[i];
        unsigned index = g_array_index(layout->annotated, unsigned, i);
        const SourceLine *next = index < program->lines->len ? program->lines->pdata[index] : NULL;
        if (next == line)
            continue;
        line->kind = LINE_OTHER;
        line->size = 0;
        line->offset = next ? next->offset : (uint32_t)g_bytes_get_size(program->image);
        line->address = next ? next->address : 0;
    }
}

static void follow_message(Layout *layout, const char *message)
{
    static const char mark[] = " " STAGE_ADDRESS_MARK " $";
    if (g_str_has_prefix(message, mark) && layout->segment->relocated)
        learn_address(layout, (uint32_t)strtoul(message + strlen(mark), NULL, 16));
}

/* Whether the pieces lie in order within the image, with their listed bytes, if it starts at this origin. */
static bool fits_image(const Layout *layout, uint32_t first_origin)
{
    size_t size, end = 0;
    const uint8_t *image = program_image(layout->program, &size);
    for (unsigned i = 0; i < layout->pieces->len; i++) {
        const Piece *piece = &g_array_index(layout->pieces, Piece, i);
        size_t offset = piece->line->offset - first_origin;
        if (offset < end || offset + MAX(piece->line->size, piece->byte_count) > size ||
            memcmp(image + offset, piece->bytes, piece->byte_count) != 0)
            return false;
        end = offset + piece->line->size;
    }
    return true;
}

static void fill_program(Layout *layout, uint32_t first_origin)
{
    GArray *labels = layout->program->labels;
    for (unsigned i = 0; i < layout->pieces->len; i++) {
        Piece *piece = &g_array_index(layout->pieces, Piece, i);
        piece->label.offset = piece->line->offset -= first_origin;
        g_ptr_array_add(layout->program->lines, piece->line);
        Symbol *last = labels->len ? &g_array_index(labels, Symbol, labels->len - 1) : NULL;
        if (piece->label.name)
            g_array_append_val(labels, piece->label);
        else if (last && !piece->is_alignment && last->offset + last->size == piece->line->offset &&
                 last->address + last->size == piece->line->address)
            last->size += piece->line->size;
    }
    place_annotations(layout);
    variables_finish(layout->variables);
}

static bool place_pieces(Layout *layout)
{
    if (layout->pieces->len == 0)
        return false;
    enum { PAGE_MASK = 0xFF };
    const SourceLine *first = g_array_index(layout->pieces, Piece, 0).line;
    const SourceLine *last = g_array_index(layout->pieces, Piece, layout->pieces->len - 1).line;
    /* The image starts at the first bytes made, unless LIST OFF hid those or the ROM was padded afterwards. */
    const uint32_t first_origins[] = {first->offset,
                                      last->offset + last->size - (uint32_t)g_bytes_get_size(layout->program->image),
                                      first->offset & ~(uint32_t)PAGE_MASK};
    for (size_t i = 0; i < G_N_ELEMENTS(first_origins); i++)
        if (fits_image(layout, first_origins[i])) {
            fill_program(layout, first_origins[i]);
            return true;
        }
    return false;
}

bool layout_read(Program *program, Trace *trace, GHashTable *symbols)
{
    g_autoptr(GHashTable) segments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
    g_autoptr(GArray) annotated = g_array_new(false, false, sizeof(unsigned));
    Layout layout = {.program = program,
                     .trace = trace,
                     .symbols = symbols,
                     .may_have_holes = symbols != NULL,
                     .variables = variables_new(program, trace),
                     .segments = segments,
                     .pieces = pieces,
                     .annotated = annotated};
    enter_segment(&layout, "INITIAL CODE SEGMENT");
    for (const Entry *entry; (entry = trace_next(trace));) {
        const SourceLine *open_before = layout.open.line;
        if (entry->kind == ENTRY_MESSAGE) {
            follow_message(&layout, entry->text);
        } else {
            follow_statement(&layout, entry);
            keep_annotation(&layout, open_before);
        }
    }
    close_piece(&layout);
    bool fits = place_pieces(&layout);
    if (!fits)
        g_ptr_array_set_size(program->annotations, 0);
    variables_free(layout.variables);
    return fits;
}
