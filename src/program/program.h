/* A loaded program: its bytes, its symbols and the source line behind each byte.
 *
 * Bytes are named by an offset, because a 2600's banks share addresses and an Amiga's hunks can lie anywhere. It is
 * the offset in the ROM image, or Hunk.offset plus the offset in that hunk. */
#pragma once

#include "base/failure.h"
#include "base/file_watch.h"
#include "base/source_line.h"
#include "machine/executable.h"
#include "machine/volume.h"

#include <stdint.h>

/* A label on bytes of the image, or a name for RAM. */
typedef struct {
    const char *name; /* as written: ".loop", not "12.loop" */
    uint16_t address; /* 2600 alone */
    bool local;       /* Amiga: ".loop", "1$", or made by a macro or a REPT, so not the name of a routine */
    uint32_t offset;  /* labels alone */
    uint32_t size;    /* a label: up to the next label or the next gap. A variable: what its `ds` reserves, or 1 */
    const SourceLine *line; /* where it is defined, or NULL */
} Symbol;

typedef enum { PLATFORM_DETECT, PLATFORM_ATARI2600, PLATFORM_AMIGA500 } Platform;

typedef struct {
    const char *const *defines;         /* "NAME" or "NAME=VALUE"; NULL-terminated, or NULL */
    const char *const *include_folders; /* likewise */
    bool image_only;                    /* the caller wants no lines or symbols, which saves time */
    Platform platform;                  /* overrides what the content suggests */
    const char *const *with;            /* Amiga: further sources to link; NULL-terminated, or NULL */
    const char *vasm_flags;             /* Amiga: the options that vasm would be given, such as "-devpac"; or NULL */
    GHashTable *drafts;                 /* 2600: real path -> GBytes to assemble in place of that file; or NULL */
    FileWatch *watch; /* is told of each file that is read or missed, even if loading fails; or NULL */
} LoadOptions;

typedef struct Program Program;

/* Loads dasm source, a ROM image, 68000 source or a hunk executable; the content decides which.
 * Safe to call from several threads. */
Program *program_load(const char *path, const LoadOptions *options, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

const char *program_path(const Program *program);
/* 2600 source: the path of each of the user's files that it includes, and its own. One may be there twice. */
const GPtrArray *program_files(const Program *program);
/* Never PLATFORM_DETECT. */
Platform program_platform(const Program *program);
/* 2600 alone. */
const uint8_t *program_image(const Program *program, size_t *size);
/* Whether it was assembled here, as opposed to read as an image. */
bool program_is_source(const Program *program);
/* Whether its 2600 source is a compiler's output, and so will be written again. */
bool program_is_generated(const Program *program);
/* One line for the user if source lines were to be had and are not, as with a stale listing, or if
 * some of a source is ignored. Else NULL. */
const char *program_caveat(const Program *program);

/* The line that made this byte. NULL for padding, or if there is no source. */
const SourceLine *program_line_at(const Program *program, uint32_t offset);
/* The label whose bytes include this one, or NULL. */
const Symbol *program_label_at(const Program *program, uint32_t offset);
/* The variable that holds this address in $80-$FF, or NULL. A `ds` in a segment wins over an equate, and an
 * equate counts only if an instruction uses it as an address, so that constants are not taken for variables. */
const Symbol *program_variable_at(const Program *program, uint16_t address);

/* The rest is for Amiga programs. */

/* It lasts as long as the program. NULL for a 2600 program. */
const Executable *program_executable(const Program *program);
/* A file that AmigaDOS 1.3 can load, with symbol and line debug hunks. */
GBytes *program_hunk_file(const Program *program);
/* The same without those. */
GBytes *program_stripped_hunk_file(const Program *program);
/* The files of the disk that it was read from, or NULL. They last as long as the program. */
Volume *program_disk(const Program *program);
/* The last label at or before this byte of its hunk that is not local, or NULL. Its `size` reaches the next such. */
const Symbol *program_routine_at(const Program *program, uint32_t offset);
/* The first label of this name, or NULL. Where several labels share an offset, all but one have size 0. */
const Symbol *program_label_named(const Program *program, const char *name);

/* Where a hunk came from. */
typedef struct {
    const char *name;       /* of the section, or NULL */
    const SourceLine *line; /* its first SECTION line, else its first line with bytes, or NULL */
    bool declared;          /* `line` is a SECTION line or one of its kin, such as DATA_C */
} SectionOrigin;
SectionOrigin program_section(const Program *program, size_t hunk);

/* Every line, with bytes or without, that holds the word "rastertime:". One without has the offset of the next byte. */
const SourceLine *const *program_annotations(const Program *program, size_t *count);
