/* A path is followed through folders' listings, and so never reaches the host as text: ".." is a name like any other.
 * What has been read is kept, so that a replay sees the same files. */
#include "target/folder_volume.h"

#include "base/file.h"
#include "base/host.h"

#include <string.h>

/* More than any Amiga of ours could hold. A file that would exceed it is not found. */
enum { MAX_BYTES_READ = 32 << 20 };

typedef struct {
    char *name;      /* in Latin-1 */
    char *host_path; /* with any links still in it */
} Child;

typedef struct {
    GBytes *contents; /* of a file */
    GArray *children; /* of a folder, sorted by name */
} Node;

typedef struct {
    Volume volume;
    char *root; /* free of links; NULL if there is no such folder */
    GMutex mutex;
    GHashTable *nodes; /* by path, free of links */
    size_t bytes_read;
    FileWatch *watch;
} FolderVolume;

static void clear_child(void *child)
{
    g_free(((Child *)child)->name);
    g_free(((Child *)child)->host_path);
}

static void free_node(void *pointer)
{
    Node *node = pointer;
    g_clear_pointer(&node->contents, g_bytes_unref);
    g_clear_pointer(&node->children, g_array_unref);
    g_free(node);
}

static int compare_children(const void *first, const void *second)
{
    return strcmp(((const Child *)first)->name, ((const Child *)second)->name);
}

static GArray *read_folder(const char *path)
{
    GArray *children = g_array_new(false, false, sizeof(Child));
    g_array_set_clear_func(children, clear_child);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
        char *latin = composed ? g_convert(composed, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL) : NULL;
        Child child = {latin ? latin : g_strdup(name), g_build_filename(path, name, NULL)};
        g_array_append_val(children, child);
    }
    g_array_sort(children, compare_children);
    return children;
}

static bool lies_inside(const char *path, const char *root)
{
    size_t length = strlen(root);
    return g_str_has_prefix(path, root) && (length == 1 || path[length] == '/' || !path[length]);
}

static const Node *load(FolderVolume *self, const char *host_path)
{
    g_autofree char *path = host_real_path(host_path);
    if (!path || !lies_inside(path, self->root))
        return NULL;
    Node *node = g_hash_table_lookup(self->nodes, path);
    if (node)
        return node;
    file_watch_add(self->watch, host_path);
    node = g_new0(Node, 1);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        node->children = read_folder(path);
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        node->contents = file_read(path, MAX_BYTES_READ - self->bytes_read, NULL);
    self->bytes_read += node->contents ? g_bytes_get_size(node->contents) : 0;
    g_hash_table_insert(self->nodes, g_steal_pointer(&path), node);
    return node;
}

/* Latin-1 is the start of Unicode. */
static bool same_but_for_case(const char *first, const char *second)
{
    for (; *first && g_unichar_tolower((guchar)*first) == g_unichar_tolower((guchar)*second); first++)
        second++;
    return !*first && !*second;
}

/* Of names that differ only in case, the exact one wins. */
static const Child *child_named(const Node *folder, const char *name)
{
    const Child *found = NULL;
    for (unsigned i = 0; folder->children && i < folder->children->len; i++) {
        const Child *child = &g_array_index(folder->children, Child, i);
        if (!strcmp(child->name, name) || (!found && same_but_for_case(child->name, name)))
            found = child;
    }
    return found;
}

static const Node *follow(FolderVolume *self, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    g_mutex_lock(&self->mutex);
    const Node *node = self->root ? load(self, self->root) : NULL;
    for (char **name = names; node && *name; name++) {
        const Child *child = child_named(node, *name);
        node = child ? load(self, child->host_path) : NULL;
    }
    g_mutex_unlock(&self->mutex);
    return node;
}

static bool find(Volume *volume, const char *path, VolumeEntry *entry)
{
    const Node *node = follow((FolderVolume *)volume, path);
    if (!node || (!node->children && !node->contents))
        return false;
    *entry = (VolumeEntry){.is_folder = node->children};
    if (node->contents)
        entry->bytes = g_bytes_get_data(node->contents, &entry->size);
    return true;
}

static const char *list(Volume *volume, const char *path, unsigned index)
{
    const Node *node = follow((FolderVolume *)volume, path);
    bool exists = node && node->children && index < node->children->len;
    return exists ? g_array_index(node->children, Child, index).name : NULL;
}

static void free_volume(Volume *volume)
{
    FolderVolume *self = (FolderVolume *)volume;
    g_hash_table_unref(self->nodes);
    g_mutex_clear(&self->mutex);
    g_free(self->root);
    g_free(self);
}

Volume *folder_volume_new(const char *folder, FileWatch *watch)
{
    FolderVolume *self = g_new0(FolderVolume, 1);
    self->volume = (Volume){find, list, free_volume};
    self->watch = watch;
    self->root = host_real_path(folder);
    self->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_node);
    g_mutex_init(&self->mutex);
    return &self->volume;
}
