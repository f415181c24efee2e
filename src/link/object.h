/* One translated source: sections whose addresses are not yet known, and the symbols that it gives and needs.
 *
 * Its names and source lines belong to whoever made it, and must outlive it and what it is linked into. */
#pragma once

#include "base/failure.h"
#include "base/source_line.h"
#include "machine/executable.h"

/* All that a 68000 can address. */
enum { MAX_PROGRAM_BYTES = 16 << 20 };
/* That of a hunk, once it is loaded. */
enum { MAX_SECTION_ALIGNMENT = 8 };

typedef enum {
    FIXUP_ABSOLUTE,      /* target + addend */
    FIXUP_PC_RELATIVE,   /* target + addend - the address of the field */
    FIXUP_BASE_RELATIVE, /* target + addend - _LinkerDB, for small data */
} FixupKind;

/* A field that the linker fills. What it holds before is ignored. */
typedef struct {
    uint32_t at;
    uint8_t width; /* 1, 2 or 4 bytes */
    FixupKind kind;
    bool is_short_branch; /* so a distance of 0 would mean another instruction */
    bool to_symbol;       /* `target` indexes the object's symbols, not its sections */
    uint32_t target;
    int32_t addend;
    const SourceLine *line; /* or NULL */
} Fixup;

typedef struct {
    const char *name; /* or NULL */
    HunkKind kind;
    MemoryType memory;
    uint32_t size;
    uint32_t alignment; /* a power of two, or 0. It is given at least 4, and at most MAX_SECTION_ALIGNMENT */
    GByteArray *bytes;  /* at most `size`; the rest are zero */
    GArray *fixups;
    GPtrArray *lines;              /* of SourceLine, by rising offset, which counts from the start of this section */
    GPtrArray *annotations;        /* likewise: the lines that hold ANNOTATION_MARK. One with bytes is in both lists */
    const SourceLine *declaration; /* the first line that names the section, or NULL */
} Section;

#define ANNOTATION_MARK "rastertime:"
/* The linker defines it, near the middle of the 64 KiB that FIXUP_BASE_RELATIVE reaches. */
#define SMALL_DATA_BASE "_LinkerDB"

typedef enum {
    BINDING_PRIVATE,
    BINDING_GLOBAL,
    BINDING_WEAK,   /* gives way to a global one; 0 if no object defines it */
    BINDING_COMMON, /* `value` bytes of BSS, unless an object defines it */
} Binding;

enum { SECTION_UNDEFINED = -1, SECTION_ABSOLUTE = -2 };

typedef struct {
    const char *name;
    Binding binding;
    int32_t section; /* an index, SECTION_UNDEFINED or SECTION_ABSOLUTE */
    uint32_t value;
    bool local; /* a label within a routine, not the name of one */
    const SourceLine *line;
} ObjectSymbol;

typedef struct {
    const char *path;
    GPtrArray *sections;
    GArray *symbols; /* of ObjectSymbol */
} Object;

Object *object_new(const char *path);
void object_free(Object *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_free)

Section *object_add_section(Object *object, const char *name, HunkKind kind, MemoryType memory);
/* The line that made this byte, or NULL. */
SourceLine *section_line_at(const Section *section, uint32_t offset);
/* Adds to the offset of each of its lines. */
void section_move_lines(Section *section, uint32_t distance);
