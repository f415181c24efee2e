/* Copies a project into a workspace, in the form in which dasm is to read it.
 *
 * The copies have no comments, which saves dasm time, and no LIST directives. Every file name in them is
 * replaced with that of another copy, so dasm opens nothing else. A line that cannot be honoured becomes an ERR,
 * which matters only if dasm reaches it. A few added lines make the listing say what it otherwise omits. */
#pragma once

#include "base/text.h"
#include "base/workspace.h"
#include "program/program.h"
#include "program/sheet.h"

#define STAGE_MAIN_FILE "0"
/* `list` with this and a number opens the macro body of that index. */
#define STAGE_BODY_MARK "@body"
/* An ECHO of this and the address follows each RORG. */
#define STAGE_ADDRESS_MARK "@address"

typedef struct Stage Stage;

/* The draft that the options have of a file, or else the file. */
GBytes *stage_read(const char *path, const LoadOptions *options, GError **error);

/* `text` must outlive the stage. */
Stage *stage_new(const Workspace *workspace, const char *path, const Text *text, const LoadOptions *options,
                 GError **error);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* The sheet of the copy that dasm knows by this name, or NULL. */
Sheet *stage_sheet(const Stage *stage, const char *name);
/* Adds a copy of the path of each of the user's sources. */
void stage_list_files(const Stage *stage, GPtrArray *paths);
/* NULL if there is no such body. */
const MacroBody *stage_body(const Stage *stage, unsigned index);
/* Why there is no copy of this name, for one that dasm made from a macro's arguments. NULL if unknown. */
const char *stage_refusal(const Stage *stage, const char *name);
/* The name under which dasm looks for the operand of such a line begins with this. Starting with a digit keeps
 * dasm from evaluating it, and the folders leave room for `..` in the name. */
#define STAGE_ARGUMENT_PREFIX "00/0/0/0/0/0"
