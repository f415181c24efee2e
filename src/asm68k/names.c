#include "asm68k/names.h"

#include <string.h>

/* FNV-1a, blind to letter case so that one table serves both kinds of search. */
static unsigned hash_name(const void *key)
{
    enum { FNV_PRIME = 16777619, CASE_BIT = 'a' - 'A' };
    const Name *name = key;
    uint32_t hash = (uint32_t)((uintptr_t)name->scope / sizeof(void *)) * FNV_PRIME;
    for (unsigned i = 0; i < name->word.length; i++)
        hash = (hash ^ (uint8_t)(name->word.text[i] | CASE_BIT)) * FNV_PRIME;
    return hash;
}

static gboolean names_equal(const void *left, const void *right)
{
    const Name *a = left, *b = right;
    if (a->scope != b->scope || a->word.length != b->word.length)
        return false;
    return memcmp(a->word.text, b->word.text, a->word.length) == 0 ||
           ((a->any_case || b->any_case) && g_ascii_strncasecmp(a->word.text, b->word.text, a->word.length) == 0);
}

GHashTable *names_new(void)
{
    return g_hash_table_new(hash_name, names_equal);
}

void *names_find(GHashTable *names, Word word, const void *scope, bool any_case)
{
    return g_hash_table_lookup(names, &(Name){word, scope, any_case});
}
