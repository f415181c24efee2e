#include "program/statement.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[12];
    Op op;
} Directive;

/* Both tables are sorted, for bsearch. */
static const Directive directives[] = {
    {"=", OP_EQU},
    {"align", OP_ALIGN},
    {"byte", OP_DATA},
    {"dc", OP_DATA},
    {"ds", OP_DS},
    {"dv", OP_DATA},
    {"echo", OP_ECHO},
    {"eif", OP_OTHER},
    {"else", OP_OTHER},
    {"end", OP_END},
    {"endif", OP_OTHER},
    {"endm", OP_ENDM},
    {"eqm", OP_SET},
    {"equ", OP_EQU},
    {"err", OP_OTHER},
    {"hex", OP_DATA},
    {"if", OP_OTHER},
    {"ifconst", OP_IFCONST},
    {"ifnconst", OP_IFCONST},
    {"ifndef", OP_IFCONST},
    {"incbin", OP_INCBIN},
    {"incdir", OP_INCDIR},
    {"include", OP_INCLUDE},
    {"list", OP_LIST},
    {"long", OP_DATA},
    {"mac", OP_MAC},
    {"macro", OP_MAC},
    {"mexit", OP_MEXIT},
    {"org", OP_ORG},
    {"processor", OP_PROCESSOR},
    {"rend", OP_REND},
    {"repeat", OP_OTHER},
    {"repend", OP_REPEND},
    {"rorg", OP_RORG},
    {"seg", OP_SEG},
    {"set", OP_SET},
    {"setstr", OP_SET},
    {"subroutine", OP_SUBROUTINE},
    {"trace", OP_OTHER},
    {"word", OP_DATA},
};

static const char instructions[][4] = {
    "adc", "anc", "and", "ane", "arr", "asl", "asr", "bcc", "bcs", "beq", "bit", "bmi", "bne", "bpl", "brk",
    "bvc", "bvs", "clc", "cld", "cli", "clv", "cmp", "cpx", "cpy", "dcp", "dec", "dex", "dey", "eor", "inc",
    "inx", "iny", "isb", "jmp", "jsr", "las", "lax", "lda", "ldx", "ldy", "lsr", "lxa", "nop", "ora", "pha",
    "php", "pla", "plp", "rla", "rol", "ror", "rra", "rti", "rts", "sax", "sbc", "sbx", "sec", "sed", "sei",
    "sha", "shs", "shx", "shy", "slo", "sre", "sta", "stx", "sty", "tax", "tay", "tsx", "txa", "txs", "tya",
};

static int compare_names(const void *name, const void *entry)
{
    return strcmp(name, entry);
}

static Op op_named(const char *mnemonic)
{
    char name[sizeof directives->name];
    size_t length = 0;
    for (; mnemonic[length] && length + 1 < sizeof name; length++)
        name[length] = (char)(g_ascii_isupper(mnemonic[length]) ? mnemonic[length] | 0x20 : mnemonic[length]);
    name[length] = '\0';
    if (length == 3 && bsearch(name, instructions, G_N_ELEMENTS(instructions), sizeof *instructions, compare_names))
        return OP_INSTRUCTION;
    const Directive *found = bsearch(name, directives, G_N_ELEMENTS(directives), sizeof *directives, compare_names);
    return found ? found->op : OP_UNKNOWN;
}

const char *statement_step(const char *text)
{
    if (*text == '\'' && text[1])
        return text + 2;
    if (*text != '"')
        return text + 1;
    const char *end = text + 1 + strcspn(text + 1, "\"");
    return *end ? end + 1 : end;
}

/* The first of `stops` outside quotes, or the end. `stops` must include both kinds of quote. */
static const char *find_unquoted(const char *text, const char *stops)
{
    for (text += strcspn(text, stops); *text == '"' || *text == '\''; text += strcspn(text, stops))
        text = statement_step(text);
    return text;
}

const char *statement_item_end(const char *list)
{
    return find_unquoted(list, ",\"'");
}

/* dasm looks for block comments before it looks for quotes, so one can open inside a string. */
static void copy_outside_blocks(GString *code, const char *line, bool *in_block)
{
    for (; *line; line++) {
        if (*in_block) {
            line = strstr(line, "*/");
            if (!line)
                return;
            line++;
            *in_block = false;
            continue;
        }
        size_t plain = strcspn(line, ";*");
        g_string_append_len(code, line, (gssize)plain);
        line += plain;
        if (*line != '*')
            break;
        *in_block = code->len > 0 && code->str[code->len - 1] == '/';
        if (*in_block)
            g_string_truncate(code, code->len - 1);
        else
            g_string_append_c(code, '*');
    }
    g_string_append(code, line);
}

/* Code pasted from a web page is indented with no-break spaces. Strings keep theirs. */
static void blank_no_break_spaces(char *code)
{
    for (; *(code = (char *)find_unquoted(code, "\xC2\"'")); code++)
        if (code[1] == '\xA0')
            code[0] = code[1] = ' ';
}

void statement_strip(GString *code, const char *line, bool *in_block)
{
    g_string_truncate(code, 0);
    copy_outside_blocks(code, line, in_block);
    g_string_truncate(code, (size_t)(find_unquoted(code->str, ";\"'") - code->str));
    blank_no_break_spaces(code->str);
    size_t length = code->len;
    while (length > 0 && g_ascii_isspace(code->str[length - 1]))
        length--;
    g_string_truncate(code, length);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static void copy_field(char *field, size_t capacity, const char *start, const char *end)
{
    size_t length = MIN((size_t)(end - start), capacity - 1);
    memcpy(field, start, length);
    field[length] = '\0';
}

/* label: [blanks '^' blanks] name [':'] | blanks '#' | nothing. Returns what follows it. */
static const char *label(Statement *statement, const char *code)
{
    const char *first = skip_blanks(code);
    statement->label[0] = '\0';
    if (*first == '#')
        return first + 1;
    const char *start = *first == '^' ? skip_blanks(first + 1) : code;
    const char *end = find_unquoted(start, " \t=:\"'");
    const char *colon = memchr(start, ':', (size_t)(end - start) + 1); /* even quotes do not hide it */
    copy_field(statement->label, sizeof statement->label, start, colon ? colon : end);
    return colon ? colon + 1 : end;
}

/* mnemonic: '=' | ['.'] name ['.' suffix]. Returns what follows it. */
static const char *mnemonic(Statement *statement, const char *start)
{
    const char *end = *start == '=' ? start + 1 : find_unquoted(start, " \t\"'");
    const char *name = start + (*start == '.'), *dot = memchr(name, '.', (size_t)(end - name));
    copy_field(statement->mnemonic, sizeof statement->mnemonic, name, dot ? dot : end);
    statement->suffix = (char)(dot ? g_ascii_tolower(dot[1]) : 0);
    statement->op = start == end ? OP_NONE : op_named(statement->mnemonic);
    return end;
}

static bool is_here(const char *text)
{
    return g_str_equal(text, ".") || g_str_equal(text, "*");
}

bool statement_names_file(const Statement *statement)
{
    return statement->op == OP_INCLUDE || statement->op == OP_INCBIN || statement->op == OP_INCDIR;
}

bool statement_names_here(const Statement *statement)
{
    return statement->op == OP_EQU && is_here(statement->operand);
}

/* statement: label [mnemonic [operand]] */
void statement_parse(Statement *statement, const char *code)
{
    statement->operand = skip_blanks(mnemonic(statement, skip_blanks(label(statement, code))));
    if (statement->op == OP_EQU && is_here(statement->label)) {
        statement->op = OP_MOVE;
        statement->label[0] = '\0';
    }
}

static bool is_symbol_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '.' || character == '@';
}

char *statement_next_symbol(const char **cursor)
{
    while (**cursor) {
        const char *start = *cursor;
        *cursor = statement_step(start);
        if (!is_symbol_character(*start) && *start != '$')
            continue;
        while (is_symbol_character(**cursor))
            ++*cursor;
        bool is_temporary = **cursor == '$'; /* as in `1$` */
        *cursor += is_temporary;
        if (*start != '$' && (is_temporary || !g_ascii_isdigit(*start)))
            return g_strndup(start, (size_t)(*cursor - start));
    }
    return NULL;
}

char *statement_file_name(const char *operand)
{
    return *operand == '"' ? g_strndup(operand + 1, strcspn(operand + 1, "\"")) : g_strdup(operand);
}
