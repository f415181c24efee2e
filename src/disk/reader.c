#include "disk/reader.h"

#include "base/search.h"
#include "disk/build.h"
#include "disk/format.h"

#include <string.h>

enum { FLAG_FFS = 1, FIRST_LONG_NAME_FLAGS = 6, MAX_CYLINDERS = 84 };

typedef struct {
    GByteArray *contents; /* NULL for a folder */
    GPtrArray *names;     /* a folder's */
} Entry;

typedef struct {
    Volume volume;
    GHashTable *entries; /* by path, in lower case */
    char *current;
} DiskVolume;

typedef struct {
    const char *path;
    const uint8_t *bytes;
    uint32_t blocks;
    bool *seen; /* a sound disk leads to each block once */
    GHashTable *entries;
    GError **error;
} Reader;

static void entry_free(void *data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->contents, g_byte_array_unref);
    g_clear_pointer(&entry->names, g_ptr_array_unref);
    g_free(entry);
}

static const Entry *entry_at(Volume *volume, const char *path)
{
    const DiskVolume *disk = (DiskVolume *)volume;
    g_autofree char *nearer = g_build_path("/", disk->current, path, NULL);
    const char *const paths[] = {nearer, path};
    const Entry *entry = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && !entry; i++) {
        g_autofree char *key = g_ascii_strdown(paths[i], -1);
        entry = g_hash_table_lookup(disk->entries, key);
    }
    return entry;
}

static bool find(Volume *volume, const char *path, VolumeEntry *found)
{
    const Entry *entry = entry_at(volume, path);
    if (entry && entry->contents)
        *found = (VolumeEntry){.bytes = entry->contents->data, .size = entry->contents->len};
    else if (entry)
        *found = (VolumeEntry){.is_folder = true};
    return entry;
}

static const char *list(Volume *volume, const char *path, unsigned index)
{
    const Entry *entry = entry_at(volume, path);
    return entry && entry->names && index < entry->names->len ? entry->names->pdata[index] : NULL;
}

static void disk_free(Volume *volume)
{
    DiskVolume *disk = (DiskVolume *)volume;
    g_hash_table_unref(disk->entries);
    g_free(disk->current);
    g_free(disk);
}

static uint32_t field_of(const uint8_t *block, unsigned field)
{
    return big_endian_get(block + field, 4);
}

static bool refuse_block(const Reader *reader, uint32_t block, const char *path, const char *fault)
{
    g_autofree char *shown = g_strescape(*path ? path : "the root folder", NULL);
    return fail(reader->error, "%s is damaged: block %u, of %s, %s", reader->path, block, shown, fault);
}

/* `type` is 0 for an FFS data block, which has neither type nor checksum. */
static const uint8_t *take_block(const Reader *reader, uint32_t number, uint32_t type, const char *path)
{
    bool is_inside = number >= BOOT_BLOCKS && number < reader->blocks;
    const uint8_t *block = reader->bytes + (is_inside ? (size_t)number * BLOCK_BYTES : 0);
    const char *fault = !is_inside                                    ? "is not a block that files may use"
                        : reader->seen[number]                        ? "is used twice"
                        : type && field_of(block, FIELD_TYPE) != type ? "is of the wrong type"
                        : type && block_sum(block) != 0               ? "has a wrong checksum"
                                                                      : NULL;
    if (fault) {
        refuse_block(reader, number, path, fault);
        return NULL;
    }
    reader->seen[number] = true;
    return block;
}

static bool read_file(const Reader *reader, const uint8_t *header, const char *path, GByteArray *contents)
{
    bool is_fast = reader->bytes[BOOT_FLAGS] & FLAG_FFS;
    unsigned start = is_fast ? 0 : FIELD_TABLE;
    uint32_t size = field_of(header, FIELD_FILE_SIZE);
    const uint8_t *table = header;
    for (unsigned index = 0; contents->len < size; index++) {
        if (index > 0 && index % TABLE_ENTRIES == 0)
            table = take_block(reader, field_of(table, FIELD_EXTENSION), T_LIST, path);
        if (!table)
            return false;
        uint32_t number = field_of(table, data_block_field(index % TABLE_ENTRIES));
        const uint8_t *data = take_block(reader, number, is_fast ? 0 : T_DATA, path);
        if (!data)
            return false;
        g_byte_array_append(contents, data + start, MIN(size - contents->len, BLOCK_BYTES - start));
    }
    return true;
}

static bool read_entry(const Reader *reader, const uint8_t *header, const char *path);

/* Links are passed over. */
static bool read_folder(const Reader *reader, const uint8_t *folder, const char *path, GPtrArray *names)
{
    for (unsigned slot = 0; slot < TABLE_ENTRIES; slot++)
        for (uint32_t number = field_of(folder, FIELD_TABLE + 4 * slot); number;) {
            const uint8_t *header = take_block(reader, number, T_HEADER, path);
            if (!header)
                return false;
            g_autofree char *name =
                g_strndup((const char *)header + FIELD_NAME + 1, MIN(header[FIELD_NAME], MAX_NAME_BYTES));
            g_autofree char *inner = g_build_path("/", path, name, NULL);
            if (!*name || strchr(name, '/') || strlen(inner) > MAX_DISK_PATH_BYTES)
                return refuse_block(reader, number, path, "has a name that AmigaDOS cannot open");
            int32_t kind = (int32_t)field_of(header, FIELD_SECONDARY_TYPE);
            if (kind == ST_FILE || kind == ST_USERDIR) {
                g_ptr_array_add(names, g_steal_pointer(&name));
                if (!read_entry(reader, header, inner))
                    return false;
            }
            number = field_of(header, FIELD_HASH_CHAIN);
        }
    return true;
}

/* Of two entries with one name, AmigaDOS finds the first. */
static bool read_entry(const Reader *reader, const uint8_t *header, const char *path)
{
    g_autofree char *key = g_ascii_strdown(path, -1);
    if (g_hash_table_contains(reader->entries, key))
        return true;
    Entry *entry = g_new0(Entry, 1);
    g_hash_table_insert(reader->entries, g_steal_pointer(&key), entry);
    if ((int32_t)field_of(header, FIELD_SECONDARY_TYPE) == ST_FILE)
        return read_file(reader, header, path, entry->contents = g_byte_array_sized_new(1));
    return read_folder(reader, header, path, entry->names = g_ptr_array_new_with_free_func(g_free));
}

static bool starts_with(GBytes *contents, const char *signature)
{
    return g_bytes_get_size(contents) > strlen(signature) &&
           memcmp(g_bytes_get_data(contents, NULL), signature, strlen(signature)) == 0;
}

/* 0 if it is the size of no disk. Some images carry a few cylinders more than AmigaDOS uses. */
static uint32_t blocks_in(size_t size)
{
    size_t blocks = size % BLOCK_BYTES ? 0 : size / BLOCK_BYTES;
    if (blocks >= DISK_BLOCKS && blocks <= (size_t)MAX_CYLINDERS * CYLINDER_BLOCKS)
        return DISK_BLOCKS;
    return blocks == 2UL * DISK_BLOCKS ? (uint32_t)blocks : 0;
}

/* Boot code that goes on to AmigaDOS has to ask for it by name. */
static bool has_own_loader(const uint8_t *disk, bool has_root)
{
    static const uint8_t empty[BOOT_BLOCKS * BLOCK_BYTES - BOOT_CODE];
    const uint8_t *code = disk + BOOT_CODE;
    return memcmp(code, empty, sizeof empty) != 0 && !bytes_find(code, sizeof empty, "dos.library") &&
           (boot_sum(disk) == UINT32_MAX || !has_root);
}

static bool check_kind(const char *path, GBytes *contents, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    if (starts_with(contents, "UAE-"))
        return fail(error, "%s is an extended ADF, with raw tracks for a track loader; only AmigaDOS disks can be run",
                    path);
    if (!blocks_in(size))
        return fail(error, "%s is not a whole disk: it has %zu bytes, and a disk has %d", path, size,
                    DISK_BLOCKS * BLOCK_BYTES);
    if (!starts_with(contents, "DOS"))
        return fail(error, "%s is not an AmigaDOS disk: it is blank, or holds data for a track loader", path);
    const uint8_t *root = bytes + (size_t)blocks_in(size) / 2 * BLOCK_BYTES;
    bool has_root = field_of(root, FIELD_TYPE) == T_HEADER && field_of(root, FIELD_SECONDARY_TYPE) == ST_ROOT;
    if (has_own_loader(bytes, has_root))
        return fail(error,
                    "%s boots with its own track loader, which needs a disk drive, and none is modelled; give the "
                    "program's source or executable instead",
                    path);
    if (!has_root)
        return fail(error, "%s has no root block: it is damaged, or is meant for a track loader, which cannot be run",
                    path);
    return bytes[BOOT_FLAGS] < FIRST_LONG_NAME_FLAGS ||
           fail(error, "%s has the file system DOS\\%u; only OFS and FFS are read", path, bytes[BOOT_FLAGS]);
}

bool disk_is_image(const char *path, GBytes *contents)
{
    const uint8_t *bytes = g_bytes_get_data(contents, NULL);
    return (starts_with(contents, "DOS") && bytes[BOOT_FLAGS] < '\b') || starts_with(contents, "UAE-1ADF") ||
           starts_with(contents, "UAE--ADF") || (disk_is_named(path) && blocks_in(g_bytes_get_size(contents)));
}

Volume *disk_read(const char *path, GBytes *contents, GError **error)
{
    if (!check_kind(path, contents, error))
        return NULL;
    DiskVolume *disk = g_new(DiskVolume, 1);
    *disk = (DiskVolume){
        {find, list, disk_free}, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free), g_strdup("")};
    uint32_t blocks = blocks_in(g_bytes_get_size(contents));
    g_autofree bool *seen = g_new0(bool, blocks);
    Reader reader = {path, g_bytes_get_data(contents, NULL), blocks, seen, disk->entries, error};
    const uint8_t *root = take_block(&reader, blocks / 2, T_HEADER, "");
    if (root && read_entry(&reader, root, ""))
        return &disk->volume;
    disk_free(&disk->volume);
    return NULL;
}

void disk_enter(Volume *volume, const char *folder)
{
    DiskVolume *disk = (DiskVolume *)volume;
    g_free(disk->current);
    disk->current = g_strdup(folder);
}
