/* One line of dasm source, divided as dasm 2.20.14 divides it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { DASM_LINE_BYTES = 1024 }; /* dasm reads a longer line as several */

typedef enum {
    OP_NONE,    /* a blank line, or a label alone */
    OP_UNKNOWN, /* a macro's name, or a mistake */
    OP_INSTRUCTION,
    OP_ALIGN,
    OP_DATA,
    OP_DS,
    OP_ECHO,
    OP_END,
    OP_ENDM,
    OP_EQU,
    OP_IFCONST, /* and its opposites */
    OP_INCBIN,
    OP_INCDIR,
    OP_INCLUDE,
    OP_LIST,
    OP_MAC,
    OP_MEXIT,
    OP_MOVE, /* `. = x`: RORG if one is in force, else ORG */
    OP_ORG,
    OP_PROCESSOR,
    OP_REND,
    OP_REPEND,
    OP_RORG,
    OP_SEG,
    OP_SET, /* and EQM and SETSTR */
    OP_SUBROUTINE,
    OP_OTHER,
} Op;

typedef struct {
    Op op;
    char label[DASM_LINE_BYTES];
    char mnemonic[64];   /* as written, without a leading dot or a suffix */
    char suffix;         /* the 'w' of `dc.w`, in lower case, or 0 */
    const char *operand; /* the rest of the parsed text */
} Statement;

/* Copies the line to `code` without its comments. `in_block` carries an open block comment between lines. */
void statement_strip(GString *code, const char *line, bool *in_block);
void statement_parse(Statement *statement, const char *code);

bool statement_names_file(const Statement *statement);
/* Whether it is `name = *`, which is a label by other means. */
bool statement_names_here(const Statement *statement);

/* Past the character at `text`, or past the whole string or character constant that starts there. */
const char *statement_step(const char *text);
/* The comma, or the end of the text, that ends the first item of a list. */
const char *statement_item_end(const char *list);
/* The next symbol's name in an expression, or NULL. Moves the cursor past it. */
char *statement_next_symbol(const char **cursor);
/* The operand of INCLUDE, INCBIN or INCDIR without its quotes. */
char *statement_file_name(const char *operand);
