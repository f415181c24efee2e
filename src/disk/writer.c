#include "disk/writer.h"

#include "disk/format.h"

#include <string.h>

enum { ROOT_BLOCK = DISK_BLOCKS / 2, BITMAP_BLOCK = ROOT_BLOCK + 1 };

typedef struct {
    uint8_t *bytes;
    unsigned taken; /* blocks after the bitmap */
} Disk;

static uint8_t *block_at(const Disk *disk, uint32_t block)
{
    return disk->bytes + (size_t)block * BLOCK_BYTES;
}

static uint32_t get_field(const Disk *disk, uint32_t block, unsigned field)
{
    return big_endian_get(block_at(disk, block) + field, 4);
}

static void put_field(const Disk *disk, uint32_t block, unsigned field, uint32_t value)
{
    big_endian_put(block_at(disk, block) + field, 4, value);
}

/* Outwards from the root and then from the first track, so that the head has little to do while it loads. */
static uint32_t new_block(Disk *disk, uint32_t type)
{
    uint32_t block = BOOT_BLOCKS + (BITMAP_BLOCK + 1 - BOOT_BLOCKS + disk->taken++) % (DISK_BLOCKS - BOOT_BLOCKS);
    put_field(disk, block, FIELD_TYPE, type);
    return block;
}

static void put_name(const Disk *disk, uint32_t block, const char *name)
{
    uint8_t *field = block_at(disk, block) + FIELD_NAME;
    *field = (uint8_t)g_strlcpy((char *)field + 1, name, MAX_NAME_BYTES + 1);
}

static uint32_t new_header(Disk *disk, uint32_t type, int32_t secondary_type, uint32_t parent)
{
    uint32_t block = new_block(disk, type);
    put_field(disk, block, FIELD_HEADER_KEY, block);
    put_field(disk, block, FIELD_PARENT, parent);
    put_field(disk, block, FIELD_SECONDARY_TYPE, (uint32_t)secondary_type);
    return block;
}

static unsigned hash_field(const char *name)
{
    enum { HASH_FACTOR = 13, HASH_RANGE = 2048 };
    size_t hash = strlen(name);
    for (; *name; name++)
        hash = (hash * HASH_FACTOR + (uint8_t)g_ascii_toupper(*name)) % HASH_RANGE;
    return FIELD_TABLE + 4 * (unsigned)(hash % TABLE_ENTRIES);
}

static uint32_t new_entry(Disk *disk, uint32_t folder, const char *name, int32_t secondary_type)
{
    uint32_t block = new_header(disk, T_HEADER, secondary_type, folder), last = folder;
    put_name(disk, block, name);
    unsigned link = hash_field(name);
    for (; get_field(disk, last, link); link = FIELD_HASH_CHAIN)
        last = get_field(disk, last, link);
    put_field(disk, last, link, block);
    return block;
}

static void put_contents(Disk *disk, uint32_t header, GBytes *contents)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    put_field(disk, header, FIELD_FILE_SIZE, (uint32_t)size);
    uint32_t list = header, previous = header;
    for (uint32_t index = 0, done = 0; done < size; index++, done += OFS_DATA_BYTES) {
        if (index > 0 && index % TABLE_ENTRIES == 0) {
            uint32_t extension = new_header(disk, T_LIST, ST_FILE, header);
            put_field(disk, list, FIELD_EXTENSION, extension);
            list = extension;
        }
        uint32_t block = new_block(disk, T_DATA), part = MIN((uint32_t)size - done, OFS_DATA_BYTES);
        put_field(disk, block, FIELD_HEADER_KEY, header);
        put_field(disk, block, FIELD_COUNT, index + 1);
        put_field(disk, block, FIELD_DATA_SIZE, part);
        memcpy(block_at(disk, block) + FIELD_TABLE, bytes + done, part);
        put_field(disk, previous, FIELD_NEXT_DATA, block);
        put_field(disk, list, data_block_field(index % TABLE_ENTRIES), block);
        put_field(disk, list, FIELD_COUNT, index % TABLE_ENTRIES + 1);
        previous = block;
    }
}

/* The ROM calls the boot code with a6 = ExecBase, and if d0 is 0 goes on at a0: here, the start of dos.library.
 * These are the instructions that virus checkers know as the standard ones. */
static void put_boot_blocks(const Disk *disk)
{
    static const char code[] = "\x43\xFA\x00\x18" /*         lea     name(pc),a1 */
                               "\x4E\xAE\xFF\xA0" /*         jsr     FindResident(a6) */
                               "\x4A\x80"         /*         tst.l   d0 */
                               "\x67\x0A"         /*         beq.s   failed */
                               "\x20\x40"         /*         move.l  d0,a0 */
                               "\x20\x68\x00\x16" /*         move.l  RT_INIT(a0),a0 */
                               "\x70\x00"         /*         moveq   #0,d0 */
                               "\x4E\x75"         /* done:   rts */
                               "\x70\xFF"         /* failed: moveq   #-1,d0 */
                               "\x60\xFA"         /*         bra.s   done */
                               "dos.library";     /* name: */
    memcpy(disk->bytes, "DOS", sizeof "DOS");
    memcpy(disk->bytes + BOOT_CODE, code, sizeof code);
    put_field(disk, 0, BOOT_ROOT, ROOT_BLOCK);
    put_field(disk, 0, BOOT_CHECKSUM, ~boot_sum(disk->bytes));
}

static void put_root(const Disk *disk, const char *label)
{
    put_field(disk, ROOT_BLOCK, FIELD_TYPE, T_HEADER);
    put_field(disk, ROOT_BLOCK, FIELD_DATA_SIZE, TABLE_ENTRIES);
    put_field(disk, ROOT_BLOCK, FIELD_BITMAP_VALID, UINT32_MAX);
    put_field(disk, ROOT_BLOCK, FIELD_BITMAP_BLOCK, BITMAP_BLOCK);
    put_field(disk, ROOT_BLOCK, FIELD_SECONDARY_TYPE, ST_ROOT);
    put_name(disk, ROOT_BLOCK, label);
}

/* The bitmap is its checksum, then a bit for each block after the boot blocks, set if it is free. */
static void put_bitmap_and_checksums(const Disk *disk)
{
    for (uint32_t block = BOOT_BLOCKS; block < DISK_BLOCKS; block++) {
        unsigned bit = block - BOOT_BLOCKS, field = 4 + bit / 32 * 4;
        if (block == BITMAP_BLOCK)
            continue;
        if (get_field(disk, block, FIELD_TYPE))
            put_field(disk, block, FIELD_CHECKSUM, -block_sum(block_at(disk, block)));
        else
            put_field(disk, BITMAP_BLOCK, field, get_field(disk, BITMAP_BLOCK, field) | 1U << bit % 32);
    }
    put_field(disk, BITMAP_BLOCK, 0, -block_sum(block_at(disk, BITMAP_BLOCK)));
}

uint64_t disk_blocks_for(uint64_t size)
{
    uint64_t data = (size + OFS_DATA_BYTES - 1) / OFS_DATA_BYTES;
    return data + MAX(1, (data + TABLE_ENTRIES - 1) / TABLE_ENTRIES);
}

uint64_t disk_free_blocks(void)
{
    return DISK_BLOCKS - BOOT_BLOCKS - 2; /* the root and the bitmap */
}

GBytes *disk_write(const char *label, const DiskFile *files, size_t count)
{
    Disk disk = {.bytes = g_malloc0_n(DISK_BLOCKS, BLOCK_BYTES)};
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    put_boot_blocks(&disk);
    put_root(&disk, label);
    for (const DiskFile *file = files; file < files + count; file++) {
        const char *slash = strrchr(file->path, '/');
        g_autofree char *above = slash ? g_ascii_strdown(file->path, slash - file->path) : NULL;
        uint32_t folder = above ? GPOINTER_TO_UINT(g_hash_table_lookup(folders, above)) : ROOT_BLOCK;
        uint32_t header =
            new_entry(&disk, folder, slash ? slash + 1 : file->path, file->contents ? ST_FILE : ST_USERDIR);
        if (file->contents)
            put_contents(&disk, header, file->contents);
        else
            g_hash_table_insert(folders, g_ascii_strdown(file->path, -1), GUINT_TO_POINTER(header));
    }
    put_bitmap_and_checksums(&disk);
    return g_bytes_new_take(disk.bytes, (size_t)DISK_BLOCKS * BLOCK_BYTES);
}
