#include "program/trace.h"

#include "program/stage.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 256 }; /* more than dasm's 32 macros and all the files that it may have open */

/* An open file, or a macro that is being expanded. */
typedef struct {
    MacroBody body;    /* a file is a body that starts at 0. No sheet: a macro whose definition is not listed. */
    const char *macro; /* NULL for a file */
    unsigned position; /* the last line that dasm read from it */
    unsigned outer_scope;
    bool is_in_doubt;         /* it may have ended already */
    bool has_caller;          /* false if the listing does not show which line that was */
    const SourceLine *caller; /* made when first needed */
} Frame;

struct Trace {
    Listing *listing;
    SheetSource source;
    Program *program;
    Frame frames[MAX_FRAMES];
    unsigned depth;
    unsigned entry_depth, entry_position;     /* where the entry in hand is */
    unsigned scope, entry_scope, scope_count; /* dasm numbers each SUBROUTINE and expansion */
    bool file_just_started;
    bool in_definition, skipping;
    MacroBody *learning; /* the body being defined, if it is new */
    GHashTable *learnt;  /* name in lower case -> MacroBody */
};

Trace *trace_new(const char *listing_path, const SheetSource *source, Program *program)
{
    Trace *trace = g_new0(Trace, 1);
    trace->listing = listing_open(listing_path);
    trace->source = *source;
    trace->program = program;
    trace->learnt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return trace;
}

void trace_free(Trace *trace)
{
    listing_close(trace->listing);
    g_hash_table_unref(trace->learnt);
    g_free(trace);
}

static Frame *top(Trace *trace)
{
    return &trace->frames[trace->depth - 1];
}

static void push(Trace *trace, Frame frame)
{
    if (trace->depth < MAX_FRAMES)
        trace->frames[trace->depth++] = frame;
}

/* The outermost frame is a file, so this never empties the stack. */
static bool leave_macro(Trace *trace)
{
    if (!top(trace)->macro)
        return false;
    trace->scope = top(trace)->outer_scope;
    trace->depth--;
    return true;
}

static MacroBody *learnt_body(const Trace *trace, const char *name)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    return g_hash_table_lookup(trace->learnt, key);
}

static MacroBody *learn_body(Trace *trace, const char *name, MacroBody body)
{
    MacroBody *kept = g_memdup2(&body, sizeof body);
    g_hash_table_insert(trace->learnt, g_ascii_strdown(name, -1), kept);
    return kept;
}

static bool has_known_length(const Frame *frame)
{
    return !frame->macro || frame->body.sheet || frame->body.length > 0;
}

/* The listing does not mark the end of an expansion. `next` is the statement that follows, if one does. */
static bool is_finished(const Frame *frame, const Entry *next)
{
    bool is_numbered = next && next->number > 0 && next->statement.op != OP_MEXIT && next->statement.op != OP_END;
    if (has_known_length(frame))
        return frame->position >= frame->body.length || (is_numbered && next->number > frame->body.length);
    if (next && next->number == 0) /* it is taken not to call itself */
        return !frame->is_in_doubt && g_ascii_strcasecmp(next->statement.mnemonic, frame->macro) == 0;
    return is_numbered && next->number != frame->position + 1 &&
           !(next->statement.op == OP_REPEND && next->number <= frame->position);
}

/* Moves to the line after the last one read. */
static void look_ahead(Trace *trace, const Entry *next)
{
    while (top(trace)->macro && is_finished(top(trace), next)) {
        const Frame *frame = top(trace);
        if (!has_known_length(frame) && !frame->is_in_doubt && !learnt_body(trace, frame->macro))
            learn_body(trace, frame->macro, (MacroBody){.length = frame->position});
        leave_macro(trace);
    }
    trace->entry_depth = trace->depth;
    trace->entry_position = top(trace)->position + 1;
    trace->entry_scope = trace->scope;
}

static void start_file(Trace *trace, const Entry *entry)
{
    if (entry->level <= 1) {
        trace->depth = trace->scope = trace->scope_count = 0;
    } else if (trace->depth > 0) {
        look_ahead(trace, NULL);
        top(trace)->position++;
    }
    push(trace, (Frame){.body.sheet = trace->source.open(trace->source.data, entry->text)});
}

static void end_file(Trace *trace)
{
    while (leave_macro(trace))
        ;
    if (trace->depth > 1)
        trace->depth--;
}

static void call_macro(Trace *trace, const char *name)
{
    /* This call may be in a macro of unknown length, or on the line after it. No caller is better than a wrong one. */
    top(trace)->is_in_doubt = !has_known_length(top(trace));
    const MacroBody *body = trace->source.body ? NULL : learnt_body(trace, name);
    push(trace, (Frame){.body = body ? *body : (MacroBody){0},
                        .macro = g_string_chunk_insert_const(trace->program->strings, name),
                        .outer_scope = trace->scope,
                        .has_caller = !top(trace)->is_in_doubt});
    trace->scope = ++trace->scope_count;
}

static void begin_definition(Trace *trace, const Entry *entry)
{
    trace->in_definition = true;
    const char *name = entry->statement.operand;
    if (!trace->source.body && !learnt_body(trace, name)) /* dasm keeps the first definition */
        trace->learning = learn_body(trace, name, (MacroBody){top(trace)->body.sheet, entry->number, 0});
}

static void continue_definition(Trace *trace, const Entry *entry)
{
    if (entry->statement.op == OP_ENDM) {
        trace->in_definition = false;
        trace->learning = NULL;
    } else if (trace->learning) {
        trace->learning->length = entry->number - trace->learning->start;
    }
}

static void read_body_mark(Trace *trace, const char *operand)
{
    if (!trace->source.body || !top(trace)->macro || !g_str_has_prefix(operand, STAGE_BODY_MARK))
        return;
    unsigned index = (unsigned)strtoul(operand + strlen(STAGE_BODY_MARK), NULL, 10);
    const MacroBody *body = trace->source.body(trace->source.data, index);
    if (body)
        top(trace)->body = *body;
}

static void carry_out(Trace *trace, const Entry *entry)
{
    switch (entry->statement.op) {
    case OP_MAC: begin_definition(trace, entry); break;
    case OP_LIST: read_body_mark(trace, entry->statement.operand); break;
    case OP_SUBROUTINE: trace->entry_scope = trace->scope = ++trace->scope_count; break;
    case OP_MEXIT: leave_macro(trace); break;
    case OP_END:
        while (leave_macro(trace))
            ;
        break;
    default:
        if (entry->number == 0)
            call_macro(trace, entry->statement.mnemonic);
        break;
    }
}

static void record(Trace *trace, const Entry *entry)
{
    const Frame *frame = &trace->frames[trace->entry_depth - 1];
    if (trace->source.record && !frame->macro)
        trace->source.record(trace->source.data, frame->body.sheet, trace->entry_position, entry);
}

/* Returns whether dasm carried the statement out. */
static bool follow_statement(Trace *trace, const Entry *entry)
{
    if (trace->file_just_started && entry->number == 0 && entry->statement.op == OP_INCLUDE && trace->depth > 1) {
        top(trace)->has_caller = true;
        record(trace, entry);
        return true;
    }
    look_ahead(trace, entry);
    if (entry->number > 0 && entry->statement.op != OP_REPEND && !top(trace)->macro)
        trace->entry_position = entry->number;
    top(trace)->position = entry->number > 0 ? entry->number : trace->entry_position;
    record(trace, entry);
    if (trace->in_definition) {
        continue_definition(trace, entry);
        return false;
    }
    /* The IF or ELSE that starts a skip is marked as skipped itself. */
    bool was_skipping = trace->skipping;
    trace->skipping = entry->skipped;
    if (entry->skipped)
        return !was_skipping;
    carry_out(trace, entry);
    return true;
}

const Entry *trace_next(Trace *trace)
{
    for (const Entry *entry; (entry = listing_next(trace->listing));) {
        bool is_wanted = false;
        if (entry->kind == ENTRY_FILE_START) {
            start_file(trace, entry);
        } else if (trace->depth == 0) {
            continue;
        } else if (entry->kind == ENTRY_FILE_END) {
            end_file(trace);
        } else if (entry->kind == ENTRY_MESSAGE) {
            look_ahead(trace, NULL);
            is_wanted = true;
        } else {
            is_wanted = follow_statement(trace, entry);
        }
        trace->file_just_started = entry->kind == ENTRY_FILE_START;
        if (is_wanted)
            return entry;
    }
    return NULL;
}

static Row *row_at(const Frame *frame, unsigned position)
{
    return frame->body.sheet ? sheet_row(frame->body.sheet, frame->body.start + position) : NULL;
}

static SourceLine *make_line(Trace *trace, unsigned depth, unsigned position)
{
    if (depth == 0)
        return NULL;
    Frame *frame = &trace->frames[depth - 1];
    if (frame->has_caller && !frame->caller)
        frame->caller = make_line(trace, depth - 1, frame[-1].position);
    Row *row = row_at(frame, position);
    /* The nearest that can be said of a line with no known text is the call that it came from. */
    if (!row)
        return frame->caller ? program_keep_line(trace->program, frame->caller) : NULL;
    if (!row->kept)
        row->kept = program_keep_text(trace->program, row->text);
    SourceLine line = {.file = g_string_chunk_insert_const(trace->program->strings, row->file),
                       .number = row->number,
                       .text = row->kept,
                       .caller = frame->caller,
                       .macro = frame->macro,
                       .shipped = frame->body.sheet->shipped,
                       .kind = LINE_OTHER};
    return program_keep_line(trace->program, &line);
}

SourceLine *trace_line(Trace *trace)
{
    return make_line(trace, trace->entry_depth, trace->entry_position);
}

const Row *trace_row(const Trace *trace)
{
    return trace->entry_depth ? row_at(&trace->frames[trace->entry_depth - 1], trace->entry_position) : NULL;
}

char *trace_qualify(const Trace *trace, const char *symbol)
{
    return *symbol == '.' ? g_strdup_printf("%u%s", trace->entry_scope, symbol) : g_strdup(symbol);
}
