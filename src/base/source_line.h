/* The source line behind some bytes of a program. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { LINE_INSTRUCTION, LINE_DATA, LINE_FILL /* ds, align */, LINE_OTHER } LineKind;

/* One assembled use of a source line: a line of a macro or a REPEAT has one for each expansion. */
typedef struct SourceLine SourceLine;
struct SourceLine {   /* NOLINT(clang-analyzer-optin.performance.Padding): in reading order */
    const char *file; /* as the user would name it from the current folder */
    unsigned number;
    const char *text;         /* valid UTF-8, without the line end */
    const SourceLine *caller; /* the macro call or the include that led here, or NULL */
    const char *macro;        /* the macro whose body this is, or NULL */
    const char *function;     /* C: the function that it is in, which is inlined if there is a `caller`; or NULL */
    bool shipped;             /* in one of our own headers, which the user cannot edit */
    LineKind kind;
    uint32_t offset, size; /* of the bytes that it made */
    uint16_t address;      /* 2600: where they run: RORG if there is one, else ORG */
};
