#include "fix/revision.h"

#include "base/host.h"

static Revision *revision_empty(void)
{
    Revision *revision = g_new(Revision, 1);
    *revision = (Revision){g_ptr_array_new_with_free_func((GDestroyNotify)document_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return revision;
}

Revision *revision_new(const char *path, GError **error)
{
    Document *document = document_open(path, error);
    if (!document)
        return NULL;
    Revision *revision = revision_empty();
    g_ptr_array_add(revision->documents, document);
    return revision;
}

Revision *revision_copy(const Revision *revision)
{
    Revision *copy = revision_empty();
    for (unsigned i = 0; i < revision->documents->len; i++)
        g_ptr_array_add(copy->documents, document_copy(revision->documents->pdata[i]));
    return copy;
}

void revision_free(Revision *revision)
{
    g_ptr_array_unref(revision->documents);
    g_hash_table_unref(revision->by_name);
    g_free(revision);
}

static unsigned find_or_open(Revision *revision, const char *path)
{
    g_autofree char *real_path = host_real_path(path);
    for (unsigned i = 0; real_path && i < revision->documents->len; i++)
        if (g_str_equal(document_real_path(revision->documents->pdata[i]), real_path))
            return i + 1;
    Document *document = document_open(path, NULL);
    if (document)
        g_ptr_array_add(revision->documents, document);
    return document ? revision->documents->len : 0;
}

Document *revision_document(Revision *revision, const char *path)
{
    void *number;
    if (!g_hash_table_lookup_extended(revision->by_name, path, NULL, &number)) {
        number = GUINT_TO_POINTER(find_or_open(revision, path));
        g_hash_table_insert(revision->by_name, g_strdup(path), number);
    }
    return number ? revision->documents->pdata[GPOINTER_TO_UINT(number) - 1] : NULL;
}

bool revision_is_edited(const Revision *revision)
{
    for (unsigned i = 0; i < revision->documents->len; i++)
        if (document_is_edited(revision->documents->pdata[i]))
            return true;
    return false;
}

/* Files that are open and not edited are given too, so that one saved meanwhile cannot put the lines out of step. */
GHashTable *revision_contents(const Revision *revision)
{
    GHashTable *contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (unsigned i = 0; i < revision->documents->len; i++) {
        const Document *document = revision->documents->pdata[i];
        g_hash_table_insert(contents, g_strdup(document_real_path(document)),
                            document_is_edited(document) ? document_bytes(document, NULL)
                                                         : g_bytes_ref(document_original(document)));
    }
    return contents;
}
