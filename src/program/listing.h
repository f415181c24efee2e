/* Reads a dasm listing, a line at a time. */
#pragma once

#include "program/statement.h"

#include <stdint.h>

enum { MAX_LISTING_BYTES = 64 << 20, LISTED_BYTES = 4 };

typedef enum {
    ENTRY_STATEMENT,
    ENTRY_FILE_START, /* `text` is the file's name */
    ENTRY_FILE_END,
    ENTRY_MESSAGE, /* an error, or the output of ECHO; it comes before the statement that caused it */
} EntryKind;

typedef struct {
    EntryKind kind;
    const char *text;      /* a statement as dasm rewrote it, with its comment */
    unsigned listing_line; /* where in the listing this entry is */
    unsigned level;        /* of a file: 1 for the main one */
    /* Where dasm stood in its file or macro AFTER the statement: 0 for an INCLUDE or a macro call, and the line
     * of the REPEAT for a REPEND that loops. */
    unsigned number;
    uint32_t origin; /* by ORG, not RORG. Directives that cannot take a label repeat an earlier value. */
    bool uninitialised;
    bool skipped; /* by an IF */
    bool more;    /* it made more bytes than are listed */
    uint8_t bytes[LISTED_BYTES];
    unsigned byte_count;
    Statement statement;
} Entry;

typedef struct Listing Listing;

/* A file that cannot be opened reads as empty. */
Listing *listing_open(const char *path);
void listing_close(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_close)

/* NULL at the end. The entry is valid until the next call. */
const Entry *listing_next(Listing *listing);
