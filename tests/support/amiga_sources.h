/* Small 68000 sources on disk, for the tests of the assembler and the linker. */
#pragma once

#include "support/sources.h"

/* In `text`, "¦" ends a line, so that a source fits in a row of a table. */
void put_lines(const char *name, const char *text);
/* Saves the lines as main.s, and loads that for the Amiga. */
Program *assemble_lines(const char *text, LoadOptions options);
/* `hex` is the hunk's bytes in words, as in "4e71 4e75". Up to two bytes of padding may follow them. */
void assert_hunk(const Program *program, size_t hunk, const char *hex);

typedef struct {
    const char *source, *expected;
} Example;

/* `expected` is the first hunk. */
void assert_examples_assemble(const Example *examples, size_t count, const char *vasm_flags);
/* `expected` is how the message starts. */
void assert_examples_refused(const Example *examples, size_t count);
