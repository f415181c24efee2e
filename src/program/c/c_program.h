/* Builds a program that has C or ELF in it, with any assembly, and the parts of the runtime that it uses. */
#pragma once

#include "program/store.h"

/* Whether the file, or one of `options->with`, is C or ELF. */
bool c_program_is_wanted(const char *path, GBytes *contents, const LoadOptions *options);
Program *c_program_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error);
