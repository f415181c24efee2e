/* Where in a program a finding is, and what the author's comments say there. */
#pragma once

#include "base/source_line.h"

#include <stddef.h>

enum { NO_ADDRESS = -1, NO_BANK = -1 };

/* The strings belong to a report or to its program. */
typedef struct {
    const SourceLine *line; /* NULL without source */
    int address, bank;
    const char *disassembly; /* for want of a line; may be NULL */
    const char *symbol;      /* "main+34"; may be NULL */
} Place;

/* With NULL, the program as a whole. */
static inline Place line_place(const SourceLine *line)
{
    return (Place){line, NO_ADDRESS, .bank = NO_BANK};
}

/* The same line or, without source, the same address. */
bool same_place(Place one, Place other);
/* The user cannot edit our headers, so their lines stand for the line that used them. */
Place place_editable(Place place);
/* Whether an `allow` comment there, or on a line that led there, names the rule. */
bool place_allows(Place place, const char *rule);

/* Whether it is that use of a line, or is part of what that expands to. `line` may be NULL. */
bool line_is_within(const SourceLine *line, const SourceLine *call);
/* The comment on a line, after its semicolon; "" if there is none. */
const char *line_comment(const SourceLine *line);
/* Also a comment in C, or one that begins with a star. */
const char *line_any_comment(const SourceLine *line);
