/* A unified diff. To git and to patch a line ends at a line feed, whatever the file's encoding and line ends. */
#include "fix/revision.h"

#include "base/host.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

typedef struct {
    const char *bytes;
    size_t size;
} Side;

static size_t line_start(Side side, size_t at)
{
    while (at > 0 && side.bytes[at - 1] != '\n')
        at--;
    return at;
}

static size_t line_end(Side side, size_t at)
{
    const char *feed = memchr(side.bytes + at, '\n', side.size - at);
    return feed ? (size_t)(feed - side.bytes) + 1 : side.size;
}

static bool begins_line(Side side, size_t at)
{
    return at == 0 || side.bytes[at - 1] == '\n';
}

/* Widens the changes to whole lines, and joins those that then touch. */
static GArray *whole_lines(const GArray *changes, Side old, Side new)
{
    GArray *blocks = g_array_new(false, false, sizeof(Change));
    for (unsigned i = 0; i < changes->len;) {
        const Change *first = &g_array_index(changes, Change, i);
        size_t lead = first->old_at - line_start(old, first->old_at), old_end, new_end;
        do {
            const Change *change = &g_array_index(changes, Change, i++);
            old_end = change->old_at + change->old_size;
            new_end = change->new_at + change->new_size;
            size_t rest = begins_line(old, old_end) && begins_line(new, new_end) ? 0 : line_end(old, old_end) - old_end;
            old_end += rest;
            new_end += rest;
        } while (i < changes->len && g_array_index(changes, Change, i).old_at <= old_end);
        Change block = {first->old_at - lead, old_end - first->old_at + lead, first->new_at - lead,
                        new_end - first->new_at + lead};
        g_array_append_val(blocks, block);
    }
    return blocks;
}

static unsigned count_lines(Side side, size_t from, size_t to)
{
    unsigned count = 0;
    for (; from < to; from = line_end(side, from))
        count++;
    return count;
}

static void put_lines(GString *out, char sign, Side side, size_t from, size_t to)
{
    for (size_t end; from < to; from = end) {
        end = line_end(side, from);
        g_string_append_len(g_string_append_c(out, sign), side.bytes + from, (gssize)(end - from));
        if (side.bytes[end - 1] != '\n')
            g_string_append(out, "\n\\ No newline at end of file\n");
    }
}

static size_t lines_on(Side side, size_t at, unsigned lines)
{
    for (; lines > 0; lines--)
        at = line_end(side, at);
    return at;
}

static void put_hunks(GString *out, const GArray *blocks, Side old, Side new)
{
    const Change *all = (const Change *)blocks->data, *end = all + blocks->len;
    unsigned old_line = 1, new_line = 1;
    size_t old_done = 0;
    for (const Change *first = all, *last; first < end; first = last + 1) {
        for (last = first;
             last + 1 < end && last[1].old_at <= lines_on(old, last->old_at + last->old_size, 2 * CONTEXT_LINES);)
            last++;
        size_t from = first->old_at, to = lines_on(old, last->old_at + last->old_size, CONTEXT_LINES);
        for (int i = 0; i < CONTEXT_LINES && from > 0; i++)
            from = line_start(old, from - 1);
        unsigned skipped = count_lines(old, old_done, from), old_count = count_lines(old, from, to);
        unsigned new_count = count_lines(new, first->new_at - (first->old_at - from),
                                         last->new_at + last->new_size + (to - last->old_at - last->old_size));
        g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", old_line + skipped, old_count, new_line + skipped,
                               new_count);
        for (const Change *block = first; block <= last; from = block->old_at + block->old_size, block++) {
            put_lines(out, ' ', old, from, block->old_at);
            put_lines(out, '-', old, block->old_at, block->old_at + block->old_size);
            put_lines(out, '+', new, block->new_at, block->new_at + block->new_size);
        }
        put_lines(out, ' ', old, from, to);
        old_line += skipped + old_count;
        new_line += skipped + new_count;
        old_done = to;
    }
}

static void put_name(GString *out, const char *heading, const char *side, const char *name)
{
    g_autofree char *escaped = g_strescape(name, NULL);
    if (!g_str_equal(escaped, name))
        g_string_append_printf(out, "%s \"%s/%s\"\n", heading, side, escaped);
    else
        g_string_append_printf(out, "%s %s/%s%s\n", heading, side, name, strchr(name, ' ') ? "\t" : "");
}

static void put_document(GString *out, const Document *document, const char *name)
{
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    g_autoptr(GBytes) edited = document_bytes(document, changes);
    Side old, new;
    old.bytes = g_bytes_get_data(document_original(document), &old.size);
    new.bytes = g_bytes_get_data(edited, &new.size);
    g_autoptr(GArray) blocks = whole_lines(changes, old, new);
    put_name(out, "---", "a", name);
    put_name(out, "+++", "b", name);
    put_hunks(out, blocks, old, new);
}

/* The path from the folder, or NULL if the file is not under it. */
static const char *name_under(const char *folder, const Document *document)
{
    const char *path = document_real_path(document);
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool holds_edits(const char *folder, const Revision *revision)
{
    for (unsigned i = 0; i < revision->documents->len; i++)
        if (document_is_edited(revision->documents->pdata[i]) && !name_under(folder, revision->documents->pdata[i]))
            return false;
    return true;
}

char *revision_patch(const Revision *revision, GString *out)
{
    /* git refuses a name that climbs out of the folder or passes through a link. */
    g_autofree char *folder = host_real_path(".");
    bool is_here = folder && holds_edits(folder, revision);
    if (!is_here) {
        g_free(folder);
        folder = g_strdup(document_real_path(revision->documents->pdata[0]));
        do {
            char *above = g_path_get_dirname(folder);
            g_free(folder);
            folder = above;
        } while (!holds_edits(folder, revision));
    }
    for (unsigned i = 0; i < revision->documents->len; i++)
        if (document_is_edited(revision->documents->pdata[i]))
            put_document(out, revision->documents->pdata[i], name_under(folder, revision->documents->pdata[i]));
    return is_here ? NULL : g_steal_pointer(&folder);
}
