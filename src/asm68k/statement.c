/* Decides what each line is, and hands it to its instruction, directive or macro. */
#include "asm68k/directives.h"
#include "asm68k/input.h"
#include "asm68k/instruction.h"
#include "asm68k/segments.h"

#include <string.h>

typedef struct {
    Name name;
    const Directive *directive; /* NULL for an instruction */
    Operation operation;
    unsigned condition;
} Keyword;

static void add_keyword(GHashTable *keywords, Arena *arena, const char *prefix, const char *rest, Keyword keyword)
{
    char *name = arena_alloc(arena, strlen(prefix) + strlen(rest) + 1);
    g_stpcpy(g_stpcpy(name, prefix), rest);
    keyword.name.word = word_of(name);
    g_hash_table_add(keywords, arena_copy(arena, &keyword, sizeof keyword));
}

GHashTable *keywords_new(Arena *arena)
{
    static const struct {
        const char *name;
        unsigned code;
    } conditions[] = {{"t", 0},   {"f", 1},   {"hi", 2},  {"ls", 3},  {"cc", 4},  {"hs", 4},
                      {"cs", 5},  {"lo", 5},  {"ne", 6},  {"eq", 7},  {"vc", 8},  {"vs", 9},
                      {"pl", 10}, {"mi", 11}, {"ge", 12}, {"lt", 13}, {"gt", 14}, {"le", 15}};
    const Directive *const tables[] = {control_directives, data_directives, section_directives, symbol_directives};
    GHashTable *keywords = names_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Directive *directive = tables[i]; directive->name; directive++)
            add_keyword(keywords, arena, "", directive->name, (Keyword){.directive = directive});
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++)
        if (operations[operation].name)
            add_keyword(keywords, arena, "", operations[operation].name, (Keyword){.operation = operation});
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        unsigned code = conditions[i].code;
        const char *name = conditions[i].name, *branch = code == CONDITION_BRA   ? "ra"
                                                         : code == CONDITION_BSR ? "sr"
                                                                                 : name;
        add_keyword(keywords, arena, "b", branch, (Keyword){.operation = OP_BCC, .condition = code});
        add_keyword(keywords, arena, "db", name, (Keyword){.operation = OP_DBCC, .condition = code});
        add_keyword(keywords, arena, "s", name, (Keyword){.operation = OP_SCC, .condition = code});
    }
    add_keyword(keywords, arena, "move", "a", (Keyword){.operation = OP_MOVE});
    add_keyword(keywords, arena, "db", "ra", (Keyword){.operation = OP_DBCC, .condition = CONDITION_FALSE});
    return keywords;
}

static bool yields_to_macro(const Keyword *keyword)
{
    if (keyword->directive)
        return keyword->directive->traits & YIELDS_TO_MACRO;
    return keyword->operation == OP_LINE_A || keyword->operation == OP_LINE_F ||
           operations[keyword->operation].forms[0].processor != CPU_68000;
}

bool keyword_is_reserved(const Assembler *as, Word name)
{
    const Keyword *keyword = names_find(as->keywords, name, NULL, true);
    return keyword && !yields_to_macro(keyword);
}

void statement_place_label(Assembler *as, const Fields *fields)
{
    Symbol *label = fields->label.length > 0 ? symbol_define(as, fields->label, SYMBOL_LABEL) : NULL;
    if (!label)
        return;
    if (!label->name.scope)
        as->scope = label;
    /* A name that a macro makes up with \@ is not one that the author knows. */
    label->local = label->name.scope || (input_is_expanding(as) && strstr(label->line->text, "\\@"));
    if (fields->exported)
        label->binding = BINDING_GLOBAL;
    segment_add_label(as, label);
}

unsigned statement_width(Assembler *as, const Fields *fields)
{
    static const char letters[] = "bwlsqdxp";
    static const uint8_t widths[] = {1, 2, 4, 4, 8, 8, 12, 12};
    const char *letter = fields->size.length == 1 ? strchr(letters, g_ascii_tolower(fields->size.text[0])) : NULL;
    if (!letter && fields->size.length > 0)
        asm_error(as, ".%.*s is not a size", WORD_ARGUMENTS(fields->size));
    return letter ? widths[letter - letters] : WORD;
}

/* With -spaces, only a semicolon starts a comment. */
static const char *squeeze(Assembler *as, const char *at)
{
    g_string_truncate(as->squeezed, 0);
    for (char quote = 0; *at && (quote || *at != ';'); at++) {
        if (quote || !space_length(at))
            g_string_append_c(as->squeezed, *at);
        if (quote ? *at == quote : is_quote(*at))
            quote = (char)(quote ? 0 : *at);
    }
    return as->squeezed->str;
}

static void refuse_mnemonic(Assembler *as, const Fields *fields)
{
    if (line_errors_full(as->options->errors))
        return;
    Word name = fields->mnemonic;
    const char *processor = later_processor_of(name);
    Fields next = {0};
    scan_mnemonic(fields->operands, &next);
    bool is_definition =
        word_is(next.mnemonic, "=") || (next.mnemonic.length > 0 && keyword_is_reserved(as, next.mnemonic));
    if (fields->label.length > 0 && keyword_is_reserved(as, fields->label))
        asm_error(as, "%.*s is in the first column, so it is taken for a label; indent it",
                  WORD_ARGUMENTS(fields->label));
    else if (fields->stray && g_ascii_strncasecmp(fields->stray, ">extern", strlen(">extern")) == 0)
        asm_error(as, ">extern loads a file only inside Asm-One; put `incbin` where the file belongs");
    else if (fields->stray && !is_definition)
        asm_expected(as, fields->label.length + name.length > 0 ? "a space" : "a label or an instruction",
                     fields->stray);
    else if (processor)
        asm_error(as, "%.*s needs %s; the Amiga 500 has a 68000", WORD_ARGUMENTS(name), processor);
    else
        asm_error(as, "%.*s is not an instruction, a directive or a macro%s", WORD_ARGUMENTS(name),
                  is_definition && fields->label.length == 0
                      ? "; a label starts in the first column or ends with a colon"
                      : "");
}

static void follow_directive(Assembler *as, const Directive *directive, const Fields *fields)
{
    if ((directive->traits & NEEDS_LABEL) == NEEDS_LABEL && fields->label.length == 0) {
        asm_error(as, "%s needs a name in the first column", directive->name);
        return;
    }
    if (!(directive->traits & TAKES_LABEL) && !conditionals_skip(as))
        statement_place_label(as, fields);
    Statement statement = {*fields, fields->operands, directive->variant};
    directive->follow(as, &statement);
}

void statement_dispatch(Assembler *as, const Fields *written)
{
    Fields fields = *written;
    const Keyword *keyword = fields.mnemonic.length > 0 ? names_find(as->keywords, fields.mnemonic, NULL, true) : NULL;
    const Directive *directive = keyword ? keyword->directive : NULL;
    if (conditionals_skip(as) && !(directive && directive->traits & CONDITIONAL && !fields.stray))
        return;
    if (keyword && yields_to_macro(keyword) && macro_exists(as, fields.mnemonic))
        keyword = NULL;
    if (keyword && as->dialect & SPACES_IN_OPERANDS && !(directive && directive->traits & KEEPS_SPACES))
        fields.operands = squeeze(as, fields.operands);

    if (keyword && directive && !fields.stray) {
        follow_directive(as, directive, &fields);
        return;
    }
    if (keyword)
        segment_make_even(as);
    statement_place_label(as, &fields);
    if (keyword && !fields.stray)
        instruction_assemble(as, keyword->operation, keyword->condition, &fields);
    else if (fields.stray || (fields.mnemonic.length > 0 && !macro_try_call(as, &fields)))
        refuse_mnemonic(as, &fields);
}

/* An empty item gives the line the offset of the next byte. */
static void keep_annotation(Assembler *as)
{
    SourceLine *line = this_line(as);
    bool has_section = as->segment && !as->segment->offsets_only;
    g_ptr_array_add(has_section ? as->segment->annotations : as->early_annotations, line);
    if (has_section)
        segment_add(as, (Item){.kind = ITEM_BYTES, .pool_at = as->segment->pool->len, .line = line});
}

/* Asm-One and Seka go by what a word is, and not by its column. */
static Fields fields_in_any_column(const Assembler *as, const char *line, Fields written)
{
    Fields other = {0};
    if (written.label.length > 0 && written.label.text[written.label.length] != ':') {
        const Keyword *keyword = names_find(as->keywords, written.label, NULL, true);
        bool has_statement = written.mnemonic.length > 0 && !written.stray &&
                             (names_find(as->keywords, written.mnemonic, NULL, true) ||
                              macro_exists(as, written.mnemonic) || word_is(written.mnemonic, "="));
        bool stands_alone = written.mnemonic.length == 0 && !written.stray;
        if (!keyword || has_statement || yields_to_macro(keyword) ||
            (stands_alone && (keyword->directive ? !word_is(written.label, "even")
                                                 : operations[keyword->operation].forms[0].operands[0].modes != 0)))
            return written;
        scan_mnemonic(line, &other);
        return other;
    }
    if (written.label.length > 0 || keyword_is_reserved(as, written.mnemonic) || macro_exists(as, written.mnemonic))
        return written;
    other = scan_fields(skip_spaces(line));
    bool is_definition = word_is(other.mnemonic, "=") || word_is(other.mnemonic, "equ") ||
                         word_is(other.mnemonic, "set") || word_is(other.mnemonic, "macro");
    return is_definition ? other : written;
}

void statement_assemble(Assembler *as, const char *line)
{
    Fields fields = scan_fields(line);
    if (as->in_remark) {
        as->in_remark = !word_is(fields.mnemonic, "erem");
        return;
    }
    if (as->is_asm_one)
        fields = fields_in_any_column(as, line, fields);
    if (input_is_annotated(as) && !conditionals_skip(as))
        keep_annotation(as);
    if (fields.label.length + fields.mnemonic.length > 0 || fields.stray)
        statement_dispatch(as, &fields);
}
