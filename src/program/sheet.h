/* What stands behind each line number that dasm lists for one file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    unsigned listed; /* the number in dasm's listing */
    unsigned number; /* the number in `file` */
    const char *file;
    const char *text;    /* in the file's own encoding */
    const char *kept;    /* the program's copy of the text, once a SourceLine has needed it */
    const char *refusal; /* why we gave dasm an ERR in place of this line, or NULL */
} Row;

typedef struct {
    const char *file;
    bool shipped;
    GArray *rows; /* of Row, by rising `listed` */
} Sheet;

/* The lines of a macro: line N of an expansion is listed in the sheet as `start + N`. */
typedef struct {
    Sheet *sheet;
    unsigned start, length;
} MacroBody;

/* Whether it holds the word "rastertime:". */
bool row_is_annotated(const Row *row);

/* `file` must outlive the sheet. */
Sheet *sheet_new(const char *file, bool shipped);
void sheet_free(Sheet *sheet);
/* NULL if there is no such row. */
Row *sheet_row(const Sheet *sheet, unsigned listed);
