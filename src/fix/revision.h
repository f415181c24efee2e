/* A project's files with edits that have not been saved. */
#pragma once

#include "fix/document.h"

typedef struct {
    GPtrArray *documents; /* in the order opened; the first is the main source */
    GHashTable *by_name;  /* each name that has been asked for -> its index, from 1 */
} Revision;

Revision *revision_new(const char *path, GError **error);
Revision *revision_copy(const Revision *revision);
void revision_free(Revision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Revision, revision_free)

/* Opens the file if need be. Two names for one file give one document. NULL if it cannot be read. */
Document *revision_document(Revision *revision, const char *path);
bool revision_is_edited(const Revision *revision);
/* The edited files, for LoadOptions.drafts. */
GHashTable *revision_contents(const Revision *revision);

/* Replaces all the edited files or, on failure, none. Fails if any file has changed since it was read. */
bool revision_save(const Revision *revision, GError **error);

/* Appends a unified diff of the edits. Its names are relative to the current folder if that holds all the files;
 * otherwise to another, which is returned. */
char *revision_patch(const Revision *revision, GString *out);
