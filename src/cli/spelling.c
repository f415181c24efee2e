/* Finds the name that a mistyped word was meant to be. */
#include "cli/cli.h"

#include <string.h>

/* The fewest letters to add, drop, change or swap, if that is at most `most`; else more than `most`. */
static unsigned slips_between(const char *one, const char *other, unsigned most)
{
    for (; *one && g_ascii_tolower(*one) == g_ascii_tolower(*other); one++)
        other++;
    if (!*one || !*other)
        return (unsigned)(strlen(one) + strlen(other));
    if (most == 0)
        return 1;
    unsigned swapped = one[0] == other[1] && one[1] == other[0] ? 2 : 1;
    const unsigned rests[] = {slips_between(one + 1, other, most - 1), slips_between(one, other + 1, most - 1),
                              slips_between(one + swapped, other + swapped, most - 1)};
    return 1 + MIN(rests[0], MIN(rests[1], rests[2]));
}

bool is_meant_for(const char *typed, const char *name)
{
    enum { TELLING_LETTERS = 4, LETTERS_FOR_TWO_SLIPS = 7 };
    size_t length = strlen(typed);
    unsigned most = length >= LETTERS_FOR_TWO_SLIPS ? 2 : 1;
    return (length >= TELLING_LETTERS && strstr(name, typed)) ||
           (length > 2 && slips_between(typed, name, most) <= most);
}
