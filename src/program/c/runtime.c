#include "program/c/runtime.h"

typedef struct {
    const char *pattern, *answer;
} Rule;

static const char *first_answer(const Rule *rules, const char *symbol)
{
    while (rules->pattern && !g_regex_match_simple(rules->pattern, symbol, G_REGEX_RAW, 0))
        rules++;
    return rules->answer;
}

GBytes *runtime_file(const char *name)
{
    const EmbeddedFile *file = embedded_named(c_runtime, name);
    return g_bytes_new_static(file->text, file->size);
}

const char *runtime_file_for(const char *symbol)
{
    static const Rule rules[] = {
        {"^__(u?(div|mod)di3|u?divmoddi4|u?cmpdi2)$", "divide64.c"},
        {"^(__(clz|ctz|ffs|clrsb|popcount|parity|bswap)[sd]i2|ffs)$", "bits.c"},
        {"^_?(mem(cmp|chr)|str(len|n?cmp|n?cpy|n?cat|r?chr|str))$", "string.c"},
        {"^__[a-z]+sf([23]|[sd]i)?$", "float.c"},
        {"^__[a-z]+df([23]|[sd]i)?$", "double.c"},
        {NULL, NULL},
    };
    return first_answer(rules, symbol);
}

const char *runtime_excuse(const char *symbol)
{
    static const Rule rules[] = {
        {"^__[a-z]+xf([23]|[sd]i|[sd]f2)?$", "long double is not supported; use double"},
        {"^__(mul|div)[sdx]c3$", "complex numbers cannot be multiplied or divided; work on their parts"},
        {"^([ad][0-7]|sp|sr|ccr)$",
         "in an asm statement a register is written as in %d0, or %%d0 if there are operands"},
        {"^__(atomic|sync)_", "a 68000 has no atomic operation for this; turn interrupts off around a plain one"},
        {NULL, NULL},
    };
    return first_answer(rules, symbol);
}
