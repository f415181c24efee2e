#include "asm68k/scan.h"

#include <string.h>

Word word_of(const char *text)
{
    return (Word){text, (unsigned)strlen(text)};
}

bool word_is(Word word, const char *lower)
{
    return strlen(lower) == word.length && g_ascii_strncasecmp(word.text, lower, word.length) == 0;
}

unsigned scan_width(const char **cursor)
{
    const char *at = *cursor;
    if (at[0] != '.' || at[1] == '\0' || is_name_character(at[2]))
        return 0;
    char letter = g_ascii_tolower(at[1]);
    unsigned width = letter == 'b' ? 1 : letter == 'w' ? 2 : letter == 'l' ? 4 : 0;
    *cursor += width ? 2 : 0;
    return width;
}

static bool continues_with_dot(const char *at)
{
    return at[0] == '.' && is_name_character(at[1]) && !scan_width(&at);
}

Word scan_name(const char **cursor)
{
    const char *start = *cursor, *at = start;
    bool is_prefixed = (*at == '.' && is_name_character(at[1])) || (*at == '@' && !g_ascii_isdigit(at[1]));
    if (g_ascii_isdigit(*at)) {
        while (is_name_character(*at))
            at++;
        if (at[-1] != '$')
            at = start;
    } else if (g_ascii_isalpha(*at) || *at == '_' || is_prefixed) {
        for (at++; is_name_character(*at) || continues_with_dot(at);)
            at++;
    }
    *cursor = at;
    return (Word){start, (unsigned)(at - start)};
}

/* The cursor is past the backslash. */
static char scan_escape(const char **cursor)
{
    static const char letters[] = "bfnrte", meanings[] = "\b\f\n\r\t\033";
    const char *letter = strchr(letters, **cursor);
    bool is_hex = g_ascii_tolower(**cursor) == 'x';
    if (!is_hex && !g_ascii_isdigit(**cursor)) {
        char character = *(*cursor)++;
        return (char)(letter ? meanings[letter - letters] : character);
    }
    int base = is_hex ? 16 : 8, code = 0;
    *cursor += is_hex;
    for (int digits = is_hex ? 2 : 3, digit;
         digits > 0 && (digit = g_ascii_xdigit_value(**cursor)) >= 0 && digit < base; digits--, ++*cursor)
        code = code * base + digit;
    return (char)code;
}

bool scan_string(const char **cursor, bool escapes, GString *bytes)
{
    char quote = *(*cursor)++;
    while (**cursor) {
        char character = *(*cursor)++;
        if (character == quote && !scan_character(cursor, quote))
            return true;
        if (character == '\\' && escapes && **cursor)
            character = scan_escape(cursor);
        g_string_append_c(bytes, character);
    }
    return false;
}

char *scan_text(const char **cursor)
{
    const char *start = *cursor, *closing = *start == '<' ? strchr(start, '>') : NULL;
    if (closing) {
        *cursor = closing + 1;
        return g_strndup(start + 1, (size_t)(closing - start) - 1);
    }
    GString *text = g_string_new(NULL);
    if (is_quote(**cursor))
        scan_string(cursor, false, text);
    else
        for (; !ends_field(*cursor) && **cursor != ','; ++*cursor)
            g_string_append_c(text, **cursor);
    return g_string_free(text, false);
}

static Word scan_plain_word(const char **cursor)
{
    const char *start = *cursor;
    while (is_name_character(**cursor))
        ++*cursor;
    return (Word){start, (unsigned)(*cursor - start)};
}

void scan_mnemonic(const char *at, Fields *fields)
{
    const char *start = at = skip_spaces(at);
    bool is_assignment = scan_character(&at, '=');
    if (!is_assignment) {
        if (*at == '.' || *at == '@')
            at++;
        scan_plain_word(&at);
    }
    fields->mnemonic = (Word){start, (unsigned)(at - start)};
    fields->size = (Word){"", 0};
    if (*at == '.' && at > start && (!is_assignment || (g_ascii_isalpha(at[1]) && space_length(at + 2)))) {
        at++;
        fields->size = scan_plain_word(&at);
    }
    if (!is_assignment && !ends_field(at) && *at != '*')
        fields->stray = at;
    fields->operands = skip_spaces(at);
}

Fields scan_fields(const char *line)
{
    Fields fields = {0};
    const char *start = skip_spaces(line), *at = start;
    Word name = scan_name(&at);
    if (name.length > 0 && (start == line || *at == ':')) {
        fields.label = name;
        if (scan_character(&at, ':'))
            fields.exported = scan_character(&at, ':');
        start = at;
    }
    scan_mnemonic(start, &fields);
    if (start == line && fields.mnemonic.length > 0)
        fields.stray = line;
    return fields;
}
