/* Source lines, and the functions that they are in, from the DWARF of an ELF file. */
#pragma once

#include "link/object.h"
#include "program/source_cache.h"

#include <libelf.h>

/* Where the debug information takes a section to be. */
typedef struct {
    uint32_t address;
    Section *section;
} Placement;

/* Gives lines to the object's sections, symbols and fixups. `placements` has one for each section, in their order.
 * What is damaged is passed over: a program runs without its lines. */
void dwarf_lines_read(Elf *elf, Object *object, const GArray *placements, SourceCache *sources, Arena *arena);
