#include "fix/document.h"

#include "base/file.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

/* What all the copies of a document share. Reference-counted, with g_rc_box. */
typedef struct {
    char *path, *real_path;
    GBytes *bytes;
    size_t mark_size;     /* of the byte order mark */
    const char *encoding; /* NULL unless it is UTF-16 */
    GString *body;        /* after the mark */
    GArray *starts;       /* the size_t offset of each line in the body, and of whatever follows the last */
    GStringChunk *strings;
} Original;

typedef struct {
    unsigned origin; /* from 1 */
    bool inserted, edited;
    const char *text;
    size_t size; /* a stray zero byte does not end it */
    const char *note;
} Line;

struct Document {
    Original *original;
    GArray *lines;
};

static void original_clear(void *data)
{
    Original *original = data;
    g_free(original->path);
    g_free(original->real_path);
    g_bytes_unref(original->bytes);
    g_string_free(original->body, true);
    g_array_unref(original->starts);
    g_string_chunk_free(original->strings);
}

/* text_new has accepted these bytes, so they convert. */
static void decode(Original *original)
{
    size_t size;
    const char *raw = g_bytes_get_data(original->bytes, &size);
    if (size >= 2 && (memcmp(raw, "\xFF\xFE", 2) == 0 || memcmp(raw, "\xFE\xFF", 2) == 0)) {
        original->mark_size = 2;
        original->encoding = *raw == '\xFF' ? "UTF-16LE" : "UTF-16BE";
        g_autofree char *converted =
            g_convert(raw + 2, (gssize)size - 2, "UTF-8", original->encoding, NULL, &size, NULL);
        original->body = g_string_new_len(converted, (gssize)size);
        return;
    }
    original->mark_size = size >= 3 && memcmp(raw, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    original->body = g_string_new_len(raw + original->mark_size, (gssize)(size - original->mark_size));
}

/* The lines are those that the assembler was given. Blanks and marks after the last belong to no line. */
static void split(Document *document, const Text *text)
{
    Original *original = document->original;
    const char *body = original->body->str;
    size_t end = 0;
    for (unsigned i = 0; i < text->lines->len; i++) {
        const char *known = text->lines->pdata[i];
        size_t start = (size_t)(known - text->bytes), size = strlen(known);
        size += strspn(body + start + size, " \t");
        Line line = {i + 1, .text = g_string_chunk_insert_len(original->strings, body + start, (gssize)size),
                     .size = size};
        g_array_append_val(document->lines, line);
        g_array_append_val(original->starts, start);
        end = start + size;
    }
    end += g_str_has_prefix(body + end, "\r\r\n") ? 3
           : g_str_has_prefix(body + end, "\r\n") ? 2
                                                  : body[end] == '\r' || body[end] == '\n';
    g_array_append_val(original->starts, end);
}

Document *document_open(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MAX_SOURCE_BYTES, error);
    g_autoptr(Text) text = bytes ? text_new(bytes) : NULL;
    if (bytes && !text)
        fail(error, "%s is not source, and fix edits source", path);
    char *real_path = text ? host_real_path(path) : NULL;
    if (text && !real_path)
        fail(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!real_path)
        return NULL;
    Original *original = g_rc_box_new(Original);
    *original = (Original){g_strdup(path), real_path, g_steal_pointer(&bytes),
                           .starts = g_array_new(false, false, sizeof(size_t)), .strings = g_string_chunk_new(16384)};
    decode(original);
    Document *document = g_new(Document, 1);
    *document = (Document){original, g_array_new(false, false, sizeof(Line))};
    split(document, text);
    return document;
}

Document *document_copy(const Document *document)
{
    Document *copy = g_new(Document, 1);
    *copy = (Document){g_rc_box_acquire(document->original), g_array_copy(document->lines)};
    return copy;
}

void document_free(Document *document)
{
    g_rc_box_release_full(document->original, original_clear);
    g_array_unref(document->lines);
    g_free(document);
}

const char *document_path(const Document *document)
{
    return document->original->path;
}

const char *document_real_path(const Document *document)
{
    return document->original->real_path;
}

GBytes *document_original(const Document *document)
{
    return document->original->bytes;
}

static Line *line_at(const Document *document, unsigned number)
{
    return &g_array_index(document->lines, Line, number - 1);
}

bool document_is_edited(const Document *document)
{
    for (unsigned number = 1; number <= document->lines->len; number++)
        if (line_at(document, number)->edited)
            return true;
    return document->lines->len + 1 != document->original->starts->len;
}

unsigned document_length(const Document *document)
{
    return document->lines->len;
}

const char *document_line(const Document *document, unsigned number)
{
    return number - 1 < document->lines->len ? line_at(document, number)->text : "";
}

unsigned document_origin(const Document *document, unsigned number)
{
    return number - 1 < document->lines->len ? line_at(document, number)->origin : document->original->starts->len;
}

void document_splice(Document *document, unsigned number, size_t at, size_t size, const char *text)
{
    Line *line = line_at(document, number);
    g_autoptr(GString) edited = g_string_new_len(line->text, (gssize)line->size);
    g_string_insert(g_string_erase(edited, (gssize)at, (gssize)size), (gssize)at, text);
    line->text = g_string_chunk_insert_len(document->original->strings, edited->str, (gssize)edited->len);
    line->size = edited->len;
    line->edited = true;
}

void document_insert(Document *document, unsigned number, const char *text)
{
    Line line = {document_origin(document, number), .inserted = true, .edited = true,
                 .text = g_string_chunk_insert(document->original->strings, text), .size = strlen(text)};
    g_array_insert_val(document->lines, number - 1, line);
}

void document_remove(Document *document, unsigned number)
{
    g_array_remove_index(document->lines, number - 1);
}

void document_set_note(Document *document, unsigned number, const char *note)
{
    line_at(document, number)->note = g_string_chunk_insert(document->original->strings, note);
}

const char *document_note(const Document *document, unsigned number)
{
    return line_at(document, number)->note;
}

/* Of a line as it was read; one past the last gives the end of that. */
static size_t start_of(const Original *original, unsigned origin)
{
    return g_array_index(original->starts, size_t, origin - 1);
}

/* Where the line's end begins. */
static size_t end_of(const Original *original, unsigned origin)
{
    size_t end = start_of(original, origin + 1);
    while (end > start_of(original, origin) &&
           (original->body->str[end - 1] == '\n' || original->body->str[end - 1] == '\r'))
        end--;
    return end;
}

static void append_line_end(GString *out, const Original *original, unsigned origin)
{
    /* The last line may have none. */
    for (origin = MIN(origin, original->starts->len - 1); origin > 0; origin--) {
        size_t end = end_of(original, origin), next = start_of(original, origin + 1);
        if (next > end) {
            g_string_append_len(out, original->body->str + end, (gssize)(next - end));
            return;
        }
    }
    g_string_append_c(out, '\n');
}

/* Appends text in the file's encoding, or only measures it. */
static size_t encode(const Original *original, const char *text, size_t size, GString *out)
{
    g_autofree char *converted =
        original->encoding ? g_convert(text, (gssize)size, original->encoding, "UTF-8", NULL, &size, NULL) : NULL;
    if (out)
        g_string_append_len(out, converted ? converted : text, (gssize)size);
    return size;
}

typedef struct {
    const Original *original;
    GString *out;
    GArray *changes;
    size_t body_at, old_at; /* how much of the old body, and so of the old file, has been dealt with */
} Writer;

/* Copies the body up to `from`, and puts `text` in place of the rest up to `to`. */
static void replace(Writer *writer, size_t from, size_t to, const GString *text)
{
    const Original *original = writer->original;
    writer->old_at += encode(original, original->body->str + writer->body_at, from - writer->body_at, writer->out);
    Change change = {writer->old_at, encode(original, original->body->str + from, to - from, NULL), writer->out->len,
                     0};
    change.new_size = encode(original, text->str, text->len, writer->out);
    writer->old_at += change.old_size;
    writer->body_at = to;
    if (writer->changes && (change.old_size || change.new_size))
        g_array_append_val(writer->changes, change);
}

GBytes *document_bytes(const Document *document, GArray *changes)
{
    const Original *original = document->original;
    GString *out = g_string_new_len(g_bytes_get_data(original->bytes, NULL), (gssize)original->mark_size);
    Writer writer = {original, out, changes, 0, original->mark_size};
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned next = 1, last = original->starts->len - 1;
    bool is_open_ended = last > 0 && end_of(original, last) == start_of(original, last + 1);
    for (unsigned number = 1; number <= document->lines->len + 1; number++) {
        unsigned origin = document_origin(document, number);
        if (origin > next) /* lines were removed */
            replace(&writer, start_of(original, next), start_of(original, origin), g_string_truncate(text, 0));
        if (number > document->lines->len)
            break;
        const Line *line = line_at(document, number);
        next = origin + !line->inserted;
        if (!line->edited)
            continue;
        g_string_truncate(text, 0);
        bool is_after_open_end = line->inserted && origin > last && is_open_ended;
        if (is_after_open_end)
            append_line_end(text, original, origin);
        g_string_append_len(text, line->text, (gssize)line->size);
        if (line->inserted && !is_after_open_end)
            append_line_end(text, original, origin);
        replace(&writer, start_of(original, origin),
                line->inserted ? start_of(original, origin) : end_of(original, origin), text);
    }
    replace(&writer, original->body->len, original->body->len, g_string_truncate(text, 0));
    return g_string_free_to_bytes(out);
}
