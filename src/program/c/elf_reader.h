/* Reads a 68000 ELF file: an object, or an executable that has kept its relocations. */
#pragma once

#include "link/object.h"
#include "program/source_cache.h"

bool elf_is_file(GBytes *contents);
/* Whether it is an object, which is yet to be linked. */
bool elf_is_object(GBytes *contents);

/* Each section that takes memory becomes a Section of the same name. An executable's entry comes first. */
Object *elf_read(const char *path, GBytes *contents, SourceCache *sources, Arena *arena, GError **error);
