#include "asm68k/input.h"

#include "base/search.h"

#include <string.h>

enum {
    MAX_LINES = 3000000,
    MAX_TEXT_BYTES = 256 << 20, /* of all lines, each as often as it is read */
    MAX_FRAMES = 1000,
    MAX_FOLDERS = 100,
    MAX_SELF_INCLUSIONS = 4, /* a guard such as IFND ends the second */
};

typedef struct OpenFile {
    const SourceFile *source;
    const char **kept; /* each line's text for its SourceLines, once one has needed it */
    bool has_annotations;
} OpenFile;

typedef struct {
    OpenFile *file;
    unsigned index;
    const SourceLine *caller;
    const char *macro;
} Position;

typedef enum { FRAME_FILE, FRAME_MACRO, FRAME_REPEAT } FrameKind;

typedef struct {
    FrameKind kind;
    Passage passage;
    unsigned next;
    SourceLine *opener;
    const SourceLine *caller; /* of its lines */
    MacroCall *call;          /* a repeat shares that of the macro around it */
    unsigned id;              /* for \@ */
    unsigned conditionals;
    int32_t turn, turns;
    Symbol *counter;
    Expression outer_turn, outer_count, outer_selection; /* REPTN, NARG and CARG before it began */
} Frame;

struct Input {
    GArray *frames;
    GHashTable *files; /* SourceFile -> OpenFile */
    GPtrArray *folders;
    GString *expanded;
    Frame *top;  /* NULL at the end */
    Position at; /* where the line in hand came from */
    Symbol *turn;
    MacroState macros;
    uint64_t lines, text_bytes;
};

Input *input_new(Assembler *as)
{
    Input *input = g_new(Input, 1);
    *input = (Input){.frames = g_array_new(false, false, sizeof(Frame)),
                     .files = g_hash_table_new(NULL, NULL),
                     .folders = g_ptr_array_new_with_free_func(g_free),
                     .expanded = g_string_new(NULL),
                     .turn = symbol_internal(as, "REPTN", -1),
                     .macros = {.count = symbol_internal(as, "NARG", -1), .selection = symbol_internal(as, "CARG", 1)}};
    return input;
}

void input_free(Input *input)
{
    for (unsigned i = 0; i < input->frames->len; i++)
        if (g_array_index(input->frames, Frame, i).kind == FRAME_MACRO)
            g_free(g_array_index(input->frames, Frame, i).call);
    g_array_unref(input->frames);
    g_hash_table_unref(input->files);
    g_ptr_array_unref(input->folders);
    g_string_free(input->expanded, true);
    g_free(input);
}

static const char *text_at(const OpenFile *file, unsigned index)
{
    return file->source->text->lines->pdata[index];
}

SourceLine *this_line(Assembler *as)
{
    if (as->line)
        return as->line;
    const Position *at = &as->input->at;
    Arena *arena = as->options->arena;
    const char **kept = &at->file->kept[at->index];
    if (!*kept)
        *kept = arena_text(arena, text_at(at->file, at->index), strlen(text_at(at->file, at->index)));
    as->line = arena_alloc(arena, sizeof *as->line);
    *as->line = (SourceLine){.file = at->file->source->path,
                             .number = at->index + 1,
                             .text = *kept,
                             .caller = at->caller,
                             .macro = at->macro,
                             .shipped = at->file->source->shipped,
                             .kind = LINE_OTHER};
    return as->line;
}

/* The user's line that set it all off says more than the line at which the limit is reached. */
static void refuse_runaway(Assembler *as, const char *excess)
{
    const Input *input = as->input;
    for (unsigned i = 0; i < input->frames->len; i++) {
        const Frame *frame = &g_array_index(input->frames, Frame, i);
        if (frame->kind == FRAME_FILE)
            continue;
        as->line = frame->opener;
        line_errors_forget(as->options->errors);
        if (frame->kind == FRAME_MACRO)
            asm_fatal(as, "the macro %s runs away: it %s", frame->call->name, excess);
        else
            asm_fatal(as, "this rept runs away: it %s", excess);
        return;
    }
    asm_fatal(as, "the source, with its includes, %s", excess);
}

static bool spend(Assembler *as, uint64_t lines, uint64_t text_bytes)
{
    Input *input = as->input;
    if ((input->lines += lines) > MAX_LINES)
        refuse_runaway(as, "expands to more than 3,000,000 lines");
    else if ((input->text_bytes += text_bytes) > MAX_TEXT_BYTES)
        refuse_runaway(as, "expands to more than 256 MiB of text");
    return !as->abandoned;
}

static void push(Assembler *as, Frame frame)
{
    Input *input = as->input;
    frame.next = frame.passage.first;
    frame.id = input->macros.next_id++;
    frame.conditionals = as->conditionals->len;
    frame.outer_turn = input->turn->expression;
    frame.outer_count = input->macros.count->expression;
    frame.outer_selection = input->macros.selection->expression;
    g_array_append_val(input->frames, frame);
    input->top = &g_array_index(input->frames, Frame, input->frames->len - 1);
    if (input->frames->len > MAX_FRAMES)
        refuse_runaway(as, "nests macros and includes more than 1,000 deep");
}

static void pop(Input *input)
{
    Frame *frame = input->top;
    if (frame->kind == FRAME_REPEAT)
        input->turn->expression = frame->outer_turn;
    if (frame->kind == FRAME_MACRO) {
        input->macros.count->expression = frame->outer_count;
        input->macros.selection->expression = frame->outer_selection;
        g_free(frame->call);
    }
    g_array_set_size(input->frames, input->frames->len - 1);
    input->top = input->frames->len > 0 ? frame - 1 : NULL;
}

static void start_turn(Input *input)
{
    Frame *frame = input->top;
    frame->next = frame->passage.first;
    input->turn->expression = constant(frame->turn);
    if (frame->counter)
        frame->counter->expression = constant(frame->turn);
    /* vasm has no \@ outside macros. Devpac gives each turn its own. */
    if (!frame->call)
        frame->id = input->macros.next_id++;
}

const char *input_next(Assembler *as)
{
    Input *input = as->input;
    while (input->top && input->top->next == input->top->passage.end) {
        if (input->top->kind == FRAME_REPEAT && ++input->top->turn < input->top->turns)
            start_turn(input);
        else
            pop(input);
    }
    Frame *frame = input->top;
    if (!frame || as->stopped)
        return NULL;
    input->at = (Position){frame->passage.file, frame->next++, frame->caller, frame->call ? frame->call->name : NULL};
    as->line = NULL;
    as->line_failed = false;
    const char *text = text_at(input->at.file, input->at.index);
    if (frame->kind != FRAME_FILE && strchr(text, '\\')) {
        macro_substitute(as, &input->macros, frame->call, frame->id, text, input->expanded);
        text = input->expanded->str;
    }
    return spend(as, 1, strlen(text)) ? text : NULL;
}

bool input_is_annotated(const Assembler *as)
{
    const Position *at = &as->input->at;
    return at->file->has_annotations && strstr(text_at(at->file, at->index), ANNOTATION_MARK);
}

SourceFile *input_find(Assembler *as, const char *name)
{
    g_autoptr(GError) error = NULL;
    FileRequest request = {name, as->input->at.file->source->path, as->input->folders};
    SourceFile *file = as->options->open(as->options->context, &request, &error);
    if (!file)
        asm_error(as, "%s", error->message);
    return file;
}

void input_add_folder(Assembler *as, const char *folder)
{
    GPtrArray *folders = as->input->folders;
    if (g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL))
        return;
    if (folders->len == MAX_FOLDERS)
        asm_fatal(as, "there are more than %d incdir folders", MAX_FOLDERS);
    g_ptr_array_add(folders, g_strdup(folder));
}

/* The errors so far come from reading the same lines again, so they are dropped. */
static bool refuse_cycle(Assembler *as, const OpenFile *file)
{
    const Frame *frames = (const Frame *)(void *)as->input->frames->data;
    unsigned count = 0, first = 0, second = 0;
    for (unsigned i = as->input->frames->len; i-- > 0;)
        if (frames[i].kind == FRAME_FILE && frames[i].passage.file == file) {
            second = first;
            first = i;
            count++;
        }
    if (count < MAX_SELF_INCLUSIONS)
        return false;
    g_autoptr(GString) chain = g_string_new(file->source->path);
    for (unsigned i = first + 1; i <= second; i++)
        if (frames[i].kind == FRAME_FILE)
            g_string_append_printf(chain, " -> %s", frames[i].passage.file->source->path);
    line_errors_forget(as->options->errors);
    as->line = frames[second].opener;
    asm_fatal(as, "the includes form a cycle: %s", chain->str);
    return true;
}

static bool mentions_annotations(const Text *text)
{
    return bytes_find(text->bytes, text->size, ANNOTATION_MARK) != NULL;
}

void input_open(Assembler *as, SourceFile *source)
{
    OpenFile *file = g_hash_table_lookup(as->input->files, source);
    if (!source->text && !(source->text = text_new(source->contents))) {
        asm_fatal(as, "%s is not text; incbin takes binary files", source->path);
        return;
    }
    unsigned count = source->text->lines->len;
    if (!file) {
        OpenFile opened = {source, arena_alloc(as->scratch, count * sizeof(char *)),
                           mentions_annotations(source->text)};
        file = arena_copy(as->scratch, &opened, sizeof opened);
        g_hash_table_insert(as->input->files, source, file);
    }
    SourceLine *opener = as->input->top ? this_line(as) : NULL;
    if (!refuse_cycle(as, file))
        push(as, (Frame){.kind = FRAME_FILE, .passage = {file, 0, count}, .opener = opener, .caller = opener});
}

bool input_take_passage(Assembler *as, const char *opener, const char *closer, Passage *passage)
{
    Frame *frame = as->input->top;
    *passage = (Passage){frame->passage.file, frame->next, frame->next};
    unsigned first_closer = UINT_MAX;
    for (unsigned depth = 1; passage->end < frame->passage.end; passage->end++) {
        const char *text = text_at(passage->file, passage->end);
        /* A label such as .loop\@ is not yet a name. */
        Fields fields = scan_fields(text);
        if (fields.stray)
            scan_mnemonic(text + strcspn(text, " \t"), &fields);
        bool closes =
            word_is(fields.mnemonic, closer) || (word_is(fields.label, closer) && text[fields.label.length] != ':');
        depth += closes ? -1U : word_is(fields.mnemonic, opener);
        if (closes)
            first_closer = MIN(first_closer, passage->end);
        if (!spend(as, 0, strlen(text) + 1))
            return false;
        if (depth == 0) {
            frame->next = passage->end + 1;
            /* vasm drops a label on the closing line. Devpac keeps it, and so do we if it can differ each time. */
            passage->end += fields.label.length > 0 && text[fields.label.length] == '\\';
            return true;
        }
    }
    if (first_closer != UINT_MAX && g_str_equal(opener, "macro")) {
        asm_warning(as, "this macro has no endm of its own, so it takes in the next macro");
        passage->end = first_closer;
        frame->next = first_closer + 1;
        return true;
    }
    asm_fatal(as, "this %s has no %s", opener, closer);
    return false;
}

void input_repeat(Assembler *as, Passage passage, int32_t times, Symbol *counter)
{
    if (times <= 0 || passage.first == passage.end)
        return;
    const Frame *outer = as->input->top;
    push(as, (Frame){.kind = FRAME_REPEAT,
                     .passage = passage,
                     .opener = this_line(as),
                     .caller = outer->caller,
                     .call = outer->call,
                     .turns = times,
                     .counter = counter});
    start_turn(as->input);
    uint64_t lines = (uint64_t)times * (passage.end - passage.first);
    if (lines > MAX_LINES)
        spend(as, lines, 0);
}

void input_expand(Assembler *as, Passage body, MacroCall *call)
{
    SourceLine *line = this_line(as);
    push(as, (Frame){.kind = FRAME_MACRO, .passage = body, .opener = line, .caller = line, .call = call});
    as->input->macros.count->expression = constant((int32_t)call->count);
    as->input->macros.selection->expression = constant(1);
}

const MacroCall *input_call(const Assembler *as)
{
    return as->input->top->call;
}

bool input_is_expanding(const Assembler *as)
{
    return as->input->top->kind != FRAME_FILE;
}

void input_leave_macro(Assembler *as)
{
    Input *input = as->input;
    while (input->top && input->top->kind != FRAME_MACRO)
        pop(input);
    g_assert(input->top);
    g_array_set_size(as->conditionals, MIN(as->conditionals->len, input->top->conditionals));
    input->top->next = input->top->passage.end;
}
