/* Source lines from the debug blocks of a load file, with their text if the source is in the project. */
#pragma once

#include "link/object.h"
#include "program/store.h"

typedef struct HunkLines HunkLines;

HunkLines *hunk_lines_new(Program *program, const char *const *include_folders);
void hunk_lines_free(HunkLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HunkLines, hunk_lines_free)

/* Reads a LINE or HCLN block. Any other, and what does not make sense in these, is ignored, as AmigaDOS would. */
void hunk_lines_add(HunkLines *lines, Section *section, const uint8_t *block, size_t size);
/* Once all blocks are read: orders the lines, gives each its size, and gives the symbols their lines. */
void hunk_lines_finish(HunkLines *lines, Object *object);
