/* A title's source while it is being written: blocks that each stay within a page, and the names they use. */
#pragma once

#include "base/failure.h"

#include <stdint.h>

enum { PAGE_BYTES = 256 };

/* In the order that they appear in the source. */
typedef enum { BLOCK_TABLE, BLOCK_KERNEL, BLOCK_ROUTINE } BlockKind;

typedef struct {
    BlockKind kind;
    char *name;
    GString *text;
    unsigned size; /* for code, 0 until it has been measured */
} Block;

typedef struct {
    GPtrArray *blocks;
    GHashTable *tables; /* bytes to block, so that equal tables are stored once */
    GString *variables, *constants;
    unsigned ram_bytes;
} Draft;

Draft *draft_new(void);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

Block *draft_block(Draft *draft, BlockKind kind, const char *name_format, ...) G_GNUC_PRINTF(3, 4);
const Block *draft_find(const Draft *draft, const char *name);
/* A block of code that has been given its comment and its label. */
Block *draft_code(Draft *draft, BlockKind kind, const char *name, const char *comment);

typedef enum { TABLE_PIXELS, TABLE_NUMBERS } TableStyle;
/* Returns its label, which is that of an earlier table if one has the same bytes. */
const char *draft_table(Draft *draft, const char *name, const char *comment, TableStyle style, const uint8_t *bytes,
                        unsigned size);

void draft_variable(Draft *draft, const char *name, unsigned size, const char *comment);
void draft_constant(Draft *draft, const char *name, const char *comment, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* One of the files in asm/, with each @slot@ filled. `slots` is pairs of name and text, ending with NULL. A slot that
 * is alone on its line takes whole lines. */
char *template_fill(const char *file, const char *const *slots);
/* Adds the routines of such a file, which lines of %% part. */
void draft_routines(Draft *draft, const char *file, const char *const *slots);

/* An instruction, with its comment unless that is NULL. */
void put_code(GString *text, const char *comment, const char *format, ...) G_GNUC_PRINTF(3, 4);
