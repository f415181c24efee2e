/* Reads an AmigaDOS load file. */
#pragma once

#include "program/store.h"

bool hunk_is_executable(GBytes *contents);
Program *hunk_read(const char *path, GBytes *contents, const LoadOptions *options, GError **error);
