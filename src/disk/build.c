#include "disk/build.h"

#include "base/file.h"
#include "base/host.h"
#include "disk/format.h"
#include "disk/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define DISK_SUFFIX ".adf"

enum { MAX_DATA_FILES = 20000 };

typedef struct {
    GArray *files;       /* of DiskFile */
    GHashTable *origins; /* the path on the disk in lower case -> the file that it came from, or NULL for a folder */
    const char *output;
    uint64_t blocks;
    char *largest;
    uint64_t largest_size;
} Gathering;

static void disk_file_clear(void *data)
{
    DiskFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->contents);
}

static void gathering_clear(Gathering *gathering)
{
    g_array_unref(gathering->files);
    g_hash_table_unref(gathering->origins);
    g_free(gathering->largest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathering, gathering_clear)

/* A name that is not UTF-8 is taken to be Latin-1 already. */
static char *amiga_path(const char *path, const char *origin, GError **error)
{
    g_autofree char *composed = g_utf8_normalize(path, -1, G_NORMALIZE_NFC);
    g_autofree char *latin =
        composed ? g_convert(composed, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL) : g_strdup(path);
    bool is_sound = latin;
    for (const char *letter = latin; is_sound && *letter; letter++)
        is_sound = *letter != ':' && !g_ascii_iscntrl(*letter);
    const char *slash = is_sound ? strrchr(latin, '/') : NULL;
    if (!is_sound)
        fail(error, "%s cannot go on a disk: AmigaDOS names are Latin-1, with no colon or control character", origin);
    else if (strlen(slash ? slash + 1 : latin) > MAX_NAME_BYTES)
        fail(error, "%s cannot go on a disk: AmigaDOS names have at most %d letters", origin, MAX_NAME_BYTES);
    else if (strlen(latin) > MAX_DISK_PATH_BYTES)
        fail(error, "%s cannot go on a disk: AmigaDOS paths have at most %d letters", origin, MAX_DISK_PATH_BYTES);
    else
        return g_steal_pointer(&latin);
    return NULL;
}

/* Adds a file, or a folder if `contents` is NULL, after the folders above it. `origin` names it in messages. */
static bool add(Gathering *gathering, const char *path, GBytes *contents, uint64_t size, const char *origin,
                GError **error)
{
    g_autofree char *above = g_path_get_dirname(path);
    if (strchr(path, '/') && !add(gathering, above, NULL, 0, origin, error))
        return false;
    g_autofree char *latin = amiga_path(path, origin, error);
    if (!latin)
        return false;
    g_autofree char *key = g_ascii_strdown(latin, -1);
    char *rival;
    if (g_hash_table_lookup_extended(gathering->origins, key, NULL, (void **)&rival))
        return (rival ? host_is_same_file(rival, origin) : !contents) ||
               fail(error, "%s and %s would both be %s on the disk, where letter case does not count; rename one",
                    rival ? rival : "a folder", origin, path);
    if (gathering->files->len == MAX_DATA_FILES)
        return fail(error, "%s does not fit: there are more than %d files, and a disk has %" PRIu64 " blocks",
                    gathering->output, MAX_DATA_FILES, disk_free_blocks());
    g_hash_table_insert(gathering->origins, g_steal_pointer(&key), contents ? g_strdup(origin) : NULL);
    DiskFile file = {g_steal_pointer(&latin), contents ? g_bytes_ref(contents) : NULL};
    g_array_append_val(gathering->files, file);
    gathering->blocks += disk_blocks_for(size);
    if (size > gathering->largest_size) {
        g_free(gathering->largest);
        gathering->largest = g_strdup(origin);
        gathering->largest_size = size;
    }
    return true;
}

static bool add_from_host(Gathering *gathering, const char *host, const char *path, GError **error);

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Hidden files are where keys and settings are kept, and a link may lead anywhere. */
static bool add_folder(Gathering *gathering, const char *host, const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(host, 0, NULL);
    if (!folder)
        return fail(error, "cannot read %s: %s", host, g_strerror(errno));
    if (*path && !add(gathering, path, NULL, 0, host, error))
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *inner_host = g_build_filename(host, names->pdata[i], NULL);
        g_autofree char *inner_path = g_build_filename(path, names->pdata[i], NULL);
        if (g_file_test(inner_host, G_FILE_TEST_IS_SYMLINK))
            return fail(error, "%s is a link; put what it leads to in its place, or name the folder's files one by one",
                        inner_host);
        if (!host_is_same_file(inner_host, gathering->output) &&
            !add_from_host(gathering, inner_host, inner_path, error))
            return false;
    }
    return true;
}

static bool add_from_host(Gathering *gathering, const char *host, const char *path, GError **error)
{
    HostFile file;
    if (!host_look_at(host, &file))
        return fail(error, "cannot read %s: %s", host, g_strerror(errno));
    if (file.kind == HOST_FOLDER)
        return add_folder(gathering, host, path, error);
    if (host_is_same_file(host, gathering->output))
        return fail(error, "%s is both a data file and the disk to write", host);
    /* What cannot fit is only measured. */
    uint64_t size = file.size;
    bool may_fit = gathering->blocks <= disk_free_blocks() && disk_blocks_for(size) <= disk_free_blocks();
    g_autoptr(GBytes) contents = may_fit ? file_read(host, size, error) : g_bytes_new(NULL, 0);
    return contents && add(gathering, path, contents, may_fit ? g_bytes_get_size(contents) : size, host, error);
}

/* The program opens a file by the same name on the disk as when it is run from its source. */
static bool add_data(Gathering *gathering, const char *source, const char *host, GError **error)
{
    g_autofree char *source_folder = g_path_get_dirname(source);
    g_autofree char *base = g_canonicalize_filename(source_folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(host, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    size_t length = strlen(base);
    bool is_below = g_str_has_prefix(whole, base) && whole[length] == '/';
    if (g_str_equal(whole, "/"))
        return fail(error, "the root folder cannot go on a disk");
    return add_from_host(gathering, host, is_below ? whole + length + 1 : g_str_equal(whole, base) ? "" : name, error);
}

/* A name that needs no quoting in the Amiga's shell. */
static char *program_name(const char *output)
{
    g_autofree char *base = g_path_get_basename(output);
    size_t length = strlen(base) - (disk_is_named(base) ? strlen(DISK_SUFFIX) : 0);
    if (length == 0 || (length == 1 && g_ascii_tolower(*base) == 's') || *base == '.')
        return g_strdup("program");
    return g_strcanon(g_strndup(base, MIN(length, MAX_NAME_BYTES)), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-.", '_');
}

static bool check_fit(const Gathering *gathering, GError **error)
{
    if (gathering->blocks <= disk_free_blocks())
        return true;
    uint64_t excess = gathering->blocks - disk_free_blocks();
    return fail(error,
                "%s is full: its files are %" PRIu64 " bytes too large (%" PRIu64 " blocks of %d bytes, and a disk has "
                "%" PRIu64 "); the largest is %s, of %" PRIu64 " bytes",
                gathering->output, excess * OFS_DATA_BYTES, gathering->blocks, OFS_DATA_BYTES, disk_free_blocks(),
                gathering->largest, gathering->largest_size);
}

bool disk_is_named(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, DISK_SUFFIX);
}

GBytes *disk_build(const char *output, const char *source, GBytes *executable, const char *const *data, GError **error)
{
    g_auto(Gathering) gathering = {.files = g_array_new(false, false, sizeof(DiskFile)),
                                   .origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                   .output = output};
    g_array_set_clear_func(gathering.files, disk_file_clear);
    g_autofree char *name = program_name(output);
    if (!add(&gathering, name, executable, g_bytes_get_size(executable), "the executable", error))
        return NULL;
    for (; data && *data; data++)
        if (!add_data(&gathering, source, *data, error))
            return NULL;
    /* The colon is the disk's root. Without it, a built-in command of the same name would run. */
    g_autofree char *command = g_strdup_printf(":%s\n", name);
    g_autoptr(GBytes) startup = g_bytes_new(command, strlen(command));
    if (!g_hash_table_lookup(gathering.origins, STARTUP_SEQUENCE) &&
        !add(&gathering, STARTUP_SEQUENCE, startup, strlen(command), "the startup-sequence", error))
        return NULL;
    return check_fit(&gathering, error) ? disk_write(name, (DiskFile *)gathering.files->data, gathering.files->len)
                                        : NULL;
}
