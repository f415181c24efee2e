/* Saves several files as one. */
#include "fix/revision.h"

#include "base/file.h"
#include "base/text.h"

static bool is_unchanged(const Document *document, GError **error)
{
    g_autoptr(GBytes) now = file_read(document_real_path(document), MAX_SOURCE_BYTES, error);
    if (now && !g_bytes_equal(now, document_original(document)))
        return fail(error, "%s was saved while fix ran; run it again", document_path(document));
    return now;
}

/* One file may refuse to be replaced when those before it have been. Returns whether this one is as it was. */
static bool put_back(const Document *document, const Replacement *tried)
{
    g_autoptr(GBytes) now = tried->path ? file_read(tried->path, 2 * MAX_SOURCE_BYTES, NULL) : NULL;
    return !now || !g_bytes_equal(now, tried->bytes) ||
           files_replace(&(Replacement){tried->path, document_original(document), .is_source = true}, 1, NULL);
}

static void explain_failure(const GPtrArray *documents, const Replacement *files, const GError *cause, GError **error)
{
    g_autoptr(GString) changed = g_string_new(NULL);
    for (unsigned i = 0; i < documents->len; i++)
        if (!put_back(documents->pdata[i], &files[i]))
            g_string_append_printf(changed, "; %s was changed and could not be put back", files[i].path);
    fail(error, "%s%s", cause->message, changed->len ? changed->str : "; nothing was changed");
}

bool revision_save(const Revision *revision, GError **error)
{
    const GPtrArray *documents = revision->documents;
    for (unsigned i = 0; i < documents->len; i++)
        if (!is_unchanged(documents->pdata[i], error))
            return false;
    g_autofree Replacement *files = g_new0(Replacement, documents->len + 1);
    for (unsigned i = 0; i < documents->len; i++)
        if (document_is_edited(documents->pdata[i]))
            files[i] = (Replacement){document_path(documents->pdata[i]), document_bytes(documents->pdata[i], NULL),
                                     .is_source = true, .former = document_original(documents->pdata[i])};
    g_autoptr(GError) cause = NULL;
    if (!files_replace(files, documents->len, &cause))
        explain_failure(documents, files, cause, error);
    for (unsigned i = 0; i < documents->len; i++)
        g_bytes_unref(files[i].bytes);
    return !cause;
}
