/* Follows a listing through its files and macro expansions, to find the source line of each entry. */
#pragma once

#include "program/listing.h"
#include "program/sheet.h"
#include "program/store.h"

/* Where the sheets come from: a stage, or for a listing made elsewhere, that listing itself. */
typedef struct {
    Sheet *(*open)(void *data, const char *name);
    /* The body that a stage's mark names. NULL if the listing has no marks: bodies are then learnt from it. */
    const MacroBody *(*body)(void *data, unsigned index);
    /* If not NULL, is shown each line of a file before the sheet is asked for it. */
    void (*record)(void *data, Sheet *sheet, unsigned listed, const Entry *entry);
    void *data;
} SheetSource;

typedef struct Trace Trace;

/* The lines that it makes belong to `program`. */
Trace *trace_new(const char *listing_path, const SheetSource *source, Program *program);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* The next message, or statement that dasm carried out: not those skipped, nor a macro's definition. */
const Entry *trace_next(Trace *trace);

/* These describe that entry or, after the end, the last one. */

/* A new line, yet to be given its kind and bytes. NULL if the listing names no file. */
SourceLine *trace_line(Trace *trace);
/* NULL if the line's text is not known. */
const Row *trace_row(const Trace *trace);
/* The name under which dasm files a symbol written here: ".loop" becomes "12.loop". */
char *trace_qualify(const Trace *trace, const char *symbol);
