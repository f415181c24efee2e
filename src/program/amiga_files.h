/* The files that a 68000 source includes: the project's own, or else our stand-ins for the system's. */
#pragma once

#include "asm68k/asm68k.h"
#include "program/program.h"

typedef struct AmigaFiles AmigaFiles;

/* Paths are kept in the arena. */
AmigaFiles *amiga_files_new(const char *source_path, const LoadOptions *options, Arena *arena);
void amiga_files_free(AmigaFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AmigaFiles, amiga_files_free)

/* For AsmOptions.open. */
SourceFile *amiga_files_open(void *files, const FileRequest *request, GError **error);
/* A file that has been read already. */
SourceFile *amiga_files_add(AmigaFiles *files, const char *path, GBytes *contents, bool shipped);
