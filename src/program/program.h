/* A loaded program: its bytes, its symbols and the source line behind each byte.
 *
 * Bytes are named by their offset in the image, because banks share addresses. */
#pragma once

#include "base/failure.h"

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
    bool shipped;             /* in one of our own headers, which the user cannot edit */
    LineKind kind;
    uint32_t offset, size; /* of the bytes that it made */
    uint16_t address;      /* where they run: RORG if there is one, else ORG */
};

/* A label on bytes of the image, or a name for RAM. */
typedef struct {
    const char *name; /* as written: ".loop", not "12.loop" */
    uint16_t address;
    uint32_t offset; /* labels alone */
    uint32_t size;   /* a label: up to the next label or the next gap. A variable: what its `ds` reserves, or 1 */
    const SourceLine *line; /* where it is defined, or NULL */
} Symbol;

typedef struct {
    const char *const *defines;         /* "NAME" or "NAME=VALUE"; NULL-terminated, or NULL */
    const char *const *include_folders; /* likewise */
    bool image_only;                    /* the caller wants no lines or symbols, which saves time */
} LoadOptions;

typedef struct Program Program;

/* Loads dasm source or a ROM image; the content decides which. Safe to call from several threads. */
Program *program_load(const char *path, const LoadOptions *options, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

const char *program_path(const Program *program);
const uint8_t *program_image(const Program *program, size_t *size);
/* Whether it was assembled here, as opposed to read as an image. */
bool program_is_source(const Program *program);
/* One line for the user if source lines were to be had and are not, as with a stale listing. Else NULL. */
const char *program_caveat(const Program *program);

/* The line that made this byte. NULL for padding, or if there is no source. */
const SourceLine *program_line_at(const Program *program, uint32_t offset);
/* The label whose bytes include this one, or NULL. */
const Symbol *program_label_at(const Program *program, uint32_t offset);
/* The variable that holds this address in $80-$FF, or NULL. A `ds` in a segment wins over an equate, and an
 * equate counts only if an instruction uses it as an address, so that constants are not taken for variables. */
const Symbol *program_variable_at(const Program *program, uint16_t address);
