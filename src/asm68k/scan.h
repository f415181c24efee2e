/* The words of a source line. A cursor is a pointer into a line that ends with a zero byte. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *text;
    unsigned length;
} Word;

/* For the format "%.*s". A message quotes no more than this of a word. */
#define WORD_ARGUMENTS(word) (int)MIN((word).length, 80), (word).text

/* Source pasted from a web page has no-break spaces, in Latin-1 or UTF-8. */
static inline unsigned space_length(const char *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\xA0')
        return 1;
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

static inline const char *skip_spaces(const char *at)
{
    for (unsigned length; (length = space_length(at));)
        at += length;
    return at;
}

/* What follows the operands is a comment, with or without a semicolon. */
static inline bool ends_field(const char *at)
{
    return *at == '\0' || *at == ';' || space_length(at);
}

static inline bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$';
}

static inline bool scan_character(const char **cursor, char wanted)
{
    bool found = **cursor == wanted;
    *cursor += found;
    return found;
}

/* Spaces may follow a comma. */
static inline bool scan_comma(const char **cursor)
{
    if (**cursor != ',')
        return false;
    *cursor = skip_spaces(*cursor + 1);
    return true;
}

/* After a name or a string in a directive, as opposed to an expression, vasm lets spaces stand before it too. */
static inline bool scan_spaced_comma(const char **cursor)
{
    const char *at = skip_spaces(*cursor);
    bool found = scan_comma(&at);
    if (found)
        *cursor = at;
    return found;
}

/* The backquote is Asm-One's. */
static inline bool is_quote(char character)
{
    return character == '"' || character == '\'' || character == '`';
}

Word word_of(const char *text);
/* In any letter case. */
bool word_is(Word word, const char *lower);

/* name: (letter | _ | @ | .) { letter | digit | _ | $ | . } | digits $
 * A final .b, .w or .l is not part of it. The length is 0 if there is none. */
Word scan_name(const char **cursor);
/* The bytes of .b, .w or .l, which it passes; else 0. */
unsigned scan_width(const char **cursor);
/* Appends the string at the cursor, in which a doubled quote stands for one. Returns false if it is not closed. */
bool scan_string(const char **cursor, bool escapes, GString *bytes);
/* The text of a string or between < and >, or else all up to a comma or the end of the field. */
char *scan_text(const char **cursor);

/* The start of a statement: [label[:[:]]] [mnemonic[.size]] operands */
typedef struct {
    Word label, mnemonic, size;
    bool exported; /* the label has two colons */
    const char *operands;
    const char *stray; /* where the line stops making sense, or NULL */
} Fields;

Fields scan_fields(const char *line);
/* Likewise for what follows a label. */
void scan_mnemonic(const char *at, Fields *fields);
