/* Assembles 68000 source in vasm's Motorola syntax, to the bytes that vasm would give. It opens no file itself. */
#pragma once

#include "base/arena.h"
#include "base/line_errors.h"
#include "base/text.h"
#include "link/object.h"

typedef struct {
    const char *path; /* as the user would name it; it must last as long as the source lines */
    bool shipped;
    GBytes *contents;
    Text *text; /* for the assembler to fill when it needs it, and for the file's owner to free */
} SourceFile;

typedef struct {
    const char *name;
    const char *includer;     /* the path of the file that asks */
    const GPtrArray *incdirs; /* of strings: the INCDIR folders so far */
} FileRequest;

typedef struct {
    /* Gives the same SourceFile for the same file. It lasts until the assembly ends. */
    SourceFile *(*open)(void *context, const FileRequest *request, GError **error);
    void *context;
    const char *const *defines; /* "NAME" or "NAME=VALUE"; NULL-terminated, or NULL */
    const char *flags;          /* vasm's options, such as "-devpac -esc", or NULL */
    bool is_linked;             /* with other sources */
    bool export_equates;        /* as weak symbols, as a library of constants does */
    Arena *arena;               /* for the object's names and lines */
    LineErrors *errors;
    GPtrArray *warnings; /* gets strings, for g_free, that name text or data which is ignored */
} AsmOptions;

/* After most errors there is still an object, so that the linker can add the undefined symbols to them. */
Object *asm68k_assemble(SourceFile *source, const AsmOptions *options);
