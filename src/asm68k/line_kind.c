#include "asm68k/line_kind.h"

#include <glib.h>
#include <string.h>

static bool mnemonic_is(const char *text, const char *const *words)
{
    const char *word = text + strspn(text, " \t");
    size_t length = strcspn(word, " \t:;*");
    if (word == text || word[length] == ':')
        word += length + strspn(word + length, " \t:");
    g_autofree char *lower = g_ascii_strdown(word, (gssize)strcspn(word, " \t.;*"));
    return g_strv_contains(words, lower);
}

LineKind line_kind_of(const char *text)
{
    if (mnemonic_is(text, (const char *const[]){"dc", "dcb", "blk", "incbin", NULL}))
        return LINE_DATA;
    if (mnemonic_is(text, (const char *const[]){"ds", "even", "cnop", NULL}))
        return LINE_FILL;
    return mnemonic_is(text, (const char *const[]){"", NULL}) ? LINE_OTHER : LINE_INSTRUCTION;
}

bool line_opens_section(const char *text)
{
    return mnemonic_is(text, (const char *const[]){"section", NULL});
}
