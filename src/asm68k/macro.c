#include "asm68k/macro.h"

#include <string.h>

enum { DIGIT_ARGUMENTS = 9, MAX_EXPANDED_BYTES = 1 << 16 };

/* Copies a string as it is, or one character. */
static void copy_token(const char **cursor, char **out)
{
    const char *closing = is_quote(**cursor) ? strchr(*cursor + 1, **cursor) : NULL;
    size_t length = closing ? (size_t)(closing - *cursor) + 1 : 1;
    *out = (char *)memcpy(*out, *cursor, length) + length;
    *cursor += length;
}

/* argument: < any text, with >> for > > | text up to a space, or a comma outside brackets */
static void copy_argument(const char **cursor, char **out)
{
    if (scan_character(cursor, '<')) {
        while (**cursor && (**cursor != '>' || (*cursor)[1] == '>')) {
            *cursor += **cursor == '>';
            copy_token(cursor, out);
        }
        scan_character(cursor, '>');
        return;
    }
    for (int depth = 0; !ends_field(*cursor) && (**cursor != ',' || depth > 0);) {
        depth += (**cursor == '(' || **cursor == '[') - (**cursor == ')' || **cursor == ']');
        copy_token(cursor, out);
    }
}

MacroCall *macro_call_new(const char *name, const Fields *fields)
{
    const char *cursor = fields->operands;
    Word size = fields->size.length > 0 ? fields->size : word_of("w");
    MacroCall *call = g_malloc(sizeof *call + size.length + strlen(cursor));
    call->name = name;
    call->count = 0;
    call->arguments[0] = (Word){call->text, size.length};
    char *out = (char *)memcpy(call->text, size.text, size.length) + size.length;
    for (bool more = !ends_field(cursor); more && call->count < MAX_MACRO_ARGUMENTS;) {
        char *start = out;
        bool is_bracketed = *cursor == '<';
        copy_argument(&cursor, &out);
        call->arguments[++call->count] = (Word){start, (unsigned)(out - start)};
        more = (is_bracketed ? scan_spaced_comma(&cursor) : scan_comma(&cursor)) && !ends_field(cursor);
    }
    return call;
}

static Word argument(const MacroCall *call, int64_t number)
{
    return number >= 0 && number <= call->count ? call->arguments[number] : word_of("");
}

/* -1 if the character names no argument. Letters do only where vasm's options or the call itself ask for them. */
static int argument_number(const Assembler *as, const MacroCall *call, char character)
{
    if (g_ascii_isdigit(character))
        return character - '0';
    int number = g_ascii_isalpha(character) ? DIGIT_ARGUMENTS + 1 + g_ascii_tolower(character) - 'a' : -1;
    return as->dialect & ALL_MACRO_ARGUMENTS || number <= (int)call->count ? number : -1;
}

static void append_number(GString *result, uint32_t number, unsigned base, unsigned least_digits)
{
    char digits[32], *first = digits + sizeof digits;
    for (unsigned count = 0; number > 0 || count < least_digits; count++, number /= base)
        *--first = "0123456789ABCDEF"[number % base];
    g_string_append_len(result, first, digits + sizeof digits - first);
}

/* \@ is this call's number. \@! also pushes it, \@? puts it under the top one, and \@@ pulls the top one instead. */
static void append_id(Assembler *as, MacroState *state, unsigned id, const char **cursor, GString *result)
{
    enum { ID_DIGITS = 6 };
    char action = **cursor;
    bool pushes = action == '!' || action == '?', needs_top = action == '?' || action == '@';
    *cursor += pushes || needs_top;
    if ((needs_top && state->pushed == 0) || (pushes && state->pushed == MAX_PUSHED_IDS)) {
        asm_error(as, "\\@%c finds the stack of macro numbers %s", action, state->pushed ? "full" : "empty");
    } else if (action == '@') {
        id = state->pushed_ids[--state->pushed];
    } else if (pushes) {
        unsigned *top = &state->pushed_ids[state->pushed++];
        *top = action == '?' ? top[-1] : id;
        if (action == '?')
            top[-1] = id;
    }
    g_string_append_c(result, '_');
    append_number(result, id, 10, ID_DIGITS);
}

/* \<symbol> and \<$symbol>. What is not one is left, to be an error if its line is assembled. */
static bool append_symbol(Assembler *as, const char **cursor, GString *result)
{
    const char *at = *cursor;
    bool is_hex = scan_character(&at, '$');
    Word name = scan_name(&at);
    Symbol *symbol = name.length > 0 && scan_character(&at, '>') ? symbol_find(as, name) : NULL;
    Value value = symbol ? evaluate(as, (Expression){&symbol->node, 0}) : (Value){0};
    if (!symbol || !value_is_absolute(value))
        return false;
    append_number(result, (uint32_t)value.number, is_hex ? 16 : 10, 1);
    *cursor = at;
    return true;
}

/* The cursor is past `code`, which follows a backslash. */
static bool append_from_call(Assembler *as, MacroState *state, const MacroCall *call, char code, const char **cursor,
                             GString *result)
{
    int64_t number = argument_number(as, call, code);
    if (code == '#') {
        append_number(result, call->count, 10, 1);
    } else if (code == '?' && argument_number(as, call, **cursor) >= 0) {
        append_number(result, argument(call, argument_number(as, call, *(*cursor)++)).length, 10, 1);
    } else if (code == '.' || code == '+' || code == '-') {
        number = state->selection->expression.number;
        state->selection->expression = constant((int32_t)(number + (code == '+') - (code == '-')));
    } else if (code == '\\') {
        g_string_append(result, as->dialect & STRING_ESCAPES ? "\\\\" : "\\");
    } else if (number < 0 && g_ascii_isalpha(code) && !(as->dialect & STRING_ESCAPES)) {
        g_string_append_c(result, code);
    } else if (number < 0) {
        return false;
    }
    Word text = argument(call, number);
    g_string_append_len(result, text.text, text.length);
    return true;
}

void macro_substitute(Assembler *as, MacroState *state, const MacroCall *call, unsigned id, const char *line,
                      GString *result)
{
    g_string_truncate(result, 0);
    for (const char *mark; (mark = strchr(line, '\\')) && mark[1];) {
        g_string_append_len(result, line, mark - line);
        line = mark + 2;
        if (mark[1] == '@') {
            append_id(as, state, id, &line, result);
        } else if (!(mark[1] == '<' ? append_symbol(as, &line, result)
                                    : call && append_from_call(as, state, call, mark[1], &line, result))) {
            g_string_append_len(result, mark, 2);
        }
        if (result->len > MAX_EXPANDED_BYTES) {
            asm_fatal(as, "the macro runs away: its arguments make this line longer than %d characters",
                      MAX_EXPANDED_BYTES);
            return;
        }
    }
    g_string_append(result, line);
}
