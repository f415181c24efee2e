/* ADF disks. Random bytes would seldom pass a checksum, so the input describes files, which are written to a disk and
 * must read back the same, and then damage to that disk:
 *
 * input = count { file } length startup-sequence { edit } */
#include "amiga_project.h"
#include "disk/format.h"
#include "disk/reader.h"
#include "disk/writer.h"
#include "program/disk_loader.h"

enum { MAX_FILES = 24, MAX_FILE_BYTES = 0xFFFF, MAX_DEPTH = 8 };

/* One hunk, with an RTS. */
static const uint8_t executable[] = {0, 0, 3, 0xF3, 0, 0, 0, 0,    0, 0, 0, 1, 0,    0,    0, 0, 0, 0, 0, 0,
                                     0, 0, 0, 1,    0, 0, 3, 0xE9, 0, 0, 0, 1, 0x4E, 0x75, 0, 0, 0, 0, 3, 0xF2};

static void file_clear(void *data)
{
    DiskFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->contents);
}

static void add(GArray *files, const char *path, GBytes *contents)
{
    g_array_append_val(files, ((DiskFile){g_strdup(path), contents}));
}

/* file = folder length name size, where a size of 0 makes a folder. A number in the name keeps it distinct. */
static void add_chosen(GArray *files, Choices *choices)
{
    const DiskFile *folder = &g_array_index(files, DiskFile, choose_below(choices, files->len));
    bool has_room = !folder->contents && strlen(folder->path) + MAX_NAME_BYTES < MAX_DISK_PATH_BYTES;
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_printf(path, "%s%s%02u", has_room ? folder->path : "", has_room ? "/" : "", files->len);
    for (unsigned length = choose_below(choices, MAX_NAME_BYTES - 1); length; length--) {
        char letter = (char)choose_bytes(choices, 1);
        g_string_append_c(path, strchr("/:", letter) ? '_' : letter);
    }
    unsigned size = choose_below(choices, MAX_FILE_BYTES);
    uint8_t *bytes = size ? g_malloc(size) : NULL;
    for (unsigned i = 0; i < size; i++)
        bytes[i] = (uint8_t)(i % 251 + files->len);
    add(files, path->str, size ? g_bytes_new_take(bytes, size - 1) : NULL);
}

static GArray *choose_files(Choices *choices)
{
    GArray *files = g_array_new(false, false, sizeof(DiskFile));
    g_array_set_clear_func(files, file_clear);
    add(files, "s", NULL);
    add(files, "c", NULL);
    add(files, "game", g_bytes_new_static(executable, sizeof executable));
    add(files, "c/tool", g_bytes_new_static(executable, sizeof executable));
    uint64_t blocks = 2 * disk_blocks_for(MAX_FILE_BYTES);
    for (unsigned count = choose_below(choices, MAX_FILES); count && blocks < disk_free_blocks(); count--) {
        add_chosen(files, choices);
        GBytes *contents = g_array_index(files, DiskFile, files->len - 1).contents;
        blocks += disk_blocks_for(contents ? g_bytes_get_size(contents) : 0);
    }
    size_t length = choose_bytes(choices, 1);
    length = MIN(length, (size_t)(choices->end - choices->next));
    add(files, STARTUP_SEQUENCE, length ? g_bytes_new(choices->next, length) : g_bytes_new_static("game", 4));
    choices->next += length;
    return files;
}

static void assert_reads_back(GBytes *disk, const GArray *files)
{
    g_autoptr(GError) error = NULL;
    Volume *volume = disk_read("disk.adf", disk, &error);
    g_assert_no_error(error);
    for (unsigned i = 0; i < files->len; i++) {
        const DiskFile *file = &g_array_index(files, DiskFile, i);
        VolumeEntry entry;
        g_assert_true(volume->find(volume, file->path, &entry) && entry.is_folder == !file->contents);
        if (file->contents)
            g_assert_cmpmem(entry.bytes, (int)entry.size, g_bytes_get_data(file->contents, NULL),
                            (int)g_bytes_get_size(file->contents));
    }
    volume->free(volume);
}

/* edit = block field value. Blocks count from the root, near which the files lie. Most edits mend the checksum. */
static void edit(GByteArray *disk, Choices *choices)
{
    enum { KEEP_CHECKSUM = 1 };
    unsigned number = (DISK_BLOCKS / 2 + choose_below(choices, DISK_BLOCKS)) % DISK_BLOCKS;
    unsigned field = choose_bytes(choices, 1);
    uint8_t *block = disk->data + (size_t)number * BLOCK_BYTES;
    big_endian_put(block + 2 * (field & ~(unsigned)KEEP_CHECKSUM), 4, choose_bytes(choices, 4));
    if (!(field & KEEP_CHECKSUM) && number >= BOOT_BLOCKS)
        big_endian_put(block + FIELD_CHECKSUM, 4, big_endian_get(block + FIELD_CHECKSUM, 4) - block_sum(block));
}

static void walk(Volume *volume, const char *path, unsigned depth)
{
    const char *name;
    for (unsigned i = 0; depth < MAX_DEPTH && (name = volume->list(volume, path, i)); i++) {
        g_autofree char *inner = g_build_path("/", path, name, NULL);
        VolumeEntry entry;
        g_assert_true(volume->find(volume, inner, &entry));
        if (entry.is_folder)
            walk(volume, inner, depth + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Choices choices = {data, data + size};
    g_autoptr(GArray) files = choose_files(&choices);
    GBytes *sound = disk_write("disk", (const DiskFile *)(void *)files->data, files->len);
    assert_reads_back(sound, files);

    GByteArray *bytes = g_bytes_unref_to_array(sound);
    while (choices.next < choices.end)
        edit(bytes, &choices);
    g_autoptr(GBytes) damaged = g_byte_array_free_to_bytes(bytes);
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = disk_load(project_path("disk.adf"), damaged, &(LoadOptions){0}, &error);
    assert_loaded_or_refused(program, error);
    if (program) {
        disk_enter(program_disk(program), "");
        walk(program_disk(program), "", 0);
    }
    return 0;
}
