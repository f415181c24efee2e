/* Runs the cross compiler. */
#pragma once

#include "program/c/unit.h"

/* The thread that makes it must free it. */
Toolchain *toolchain_new(GError **error);
void toolchain_free(Toolchain *toolchain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

/* `number` is one that no other unit of the toolchain has. The runtime's files take no notice of `options`. */
Unit *unit_new(const Toolchain *toolchain, const char *path, unsigned number, const LoadOptions *options);
void unit_free(Unit *unit);

/* Compiles them side by side. Each then has its object, its messages or its error. */
void units_compile(const GPtrArray *units);
