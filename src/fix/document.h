/* One source file with edits to its lines. Every byte that is not edited stays as it was. */
#pragma once

#include "base/failure.h"

typedef struct Document Document;

/* Some bytes of the file that give way to others. */
typedef struct {
    size_t old_at, old_size, new_at, new_size;
} Change;

Document *document_open(const char *path, GError **error);
Document *document_copy(const Document *document);
void document_free(Document *document);

/* As it was named, and with links resolved. */
const char *document_path(const Document *document);
const char *document_real_path(const Document *document);
GBytes *document_original(const Document *document);
bool document_is_edited(const Document *document);

/* Lines count from 1, with the edits made so far. */
unsigned document_length(const Document *document);
/* Without its line end. In the file's own encoding, except that UTF-16 becomes UTF-8. */
const char *document_line(const Document *document, unsigned number);
/* The line's number in the file as it was read. An inserted line has that of the next one that is not. */
unsigned document_origin(const Document *document, unsigned number);

void document_splice(Document *document, unsigned number, size_t at, size_t size, const char *text);
/* The new line takes this number, and its neighbours' line end. */
void document_insert(Document *document, unsigned number, const char *text);
void document_remove(Document *document, unsigned number);

/* What to tell the user about a line, or NULL. */
void document_set_note(Document *document, unsigned number, const char *note);
const char *document_note(const Document *document, unsigned number);

/* The edited file. If `changes` is not NULL, it receives each Change in order. */
GBytes *document_bytes(const Document *document, GArray *changes);
