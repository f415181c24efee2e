#pragma once

#include <stdbool.h>

/* Goes through the numbers of the bits that are set, from the lowest. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `id` is declared */
#define FOR_EACH_IN(id, set)                                                                                           \
    for (unsigned rest_##id = (set), id; rest_##id && (id = (unsigned)__builtin_ctz(rest_##id), true);                 \
         rest_##id &= rest_##id - 1)
/* NOLINTEND(bugprone-macro-parentheses) */
