/* Writing and reading disks. */
#include "disk/build.h"
#include "disk/format.h"
#include "support/command_runs.h"
#include "support/sources.h"

#include <string.h>
#include <unistd.h>

enum { DISK_BYTES = DISK_BLOCKS * BLOCK_BYTES, ROOT = DISK_BLOCKS / 2, FIRST_HEADER = ROOT + 2 };
enum { CODE_AT = 32 };

/* One hunk: moveq #7,d0 and rts. */
static const uint8_t executable[] = {0, 0, 3, 0xF3, 0, 0, 0, 0,    0, 0, 0, 1, 0,    0, 0,    0,    0, 0, 0, 0,
                                     0, 0, 0, 1,    0, 0, 3, 0xE9, 0, 0, 0, 1, 0x70, 7, 0x4E, 0x75, 0, 0, 3, 0xF2};

#define DATA(...) ((const char *const[]){__VA_ARGS__, NULL})

static GBytes *try_build(const char *const *data, GError **error)
{
    g_autoptr(GBytes) program = g_bytes_new_static(executable, sizeof executable);
    return disk_build("game.adf", "game.s", program, data, error);
}

/* Also saved as game.adf. */
static uint8_t *build(const char *const *data)
{
    g_autoptr(GError) error = NULL;
    GBytes *disk = try_build(data, &error);
    assert_string_equal(error ? error->message : "", "");
    size_t size;
    uint8_t *bytes = g_bytes_unref_to_data(disk, &size);
    assert_int_equal(size, DISK_BYTES);
    put_bytes("game.adf", bytes, size);
    return bytes;
}

static void assert_not_built(const char *const *data, const char *part)
{
    g_autoptr(GError) error = NULL;
    assert_null(try_build(data, &error));
    if (!strstr(error->message, part))
        fail_msg("%s", error->message);
}

static void put_noise(const char *name, size_t size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)size);
    g_autofree uint8_t *bytes = g_malloc(size + 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)g_rand_int(random);
    put_bytes(name, bytes, size);
}

static void assert_holds(const Program *program, const char *path, const char *host)
{
    Volume *disk = program_disk(program);
    VolumeEntry entry;
    assert_true(disk->find(disk, path, &entry));
    g_autoptr(GBytes) wanted = contents_of(host), found = g_bytes_new(entry.bytes, entry.size);
    assert_true(g_bytes_equal(wanted, found));
}

static bool holds(const Program *program, const char *path)
{
    return program_disk(program)->find(program_disk(program), path, &(VolumeEntry){0});
}

static void set_field(uint8_t *disk, unsigned block, unsigned field, uint32_t value)
{
    uint8_t *bytes = disk + (size_t)block * BLOCK_BYTES;
    big_endian_put(bytes + field, 4, value);
    big_endian_put(bytes + FIELD_CHECKSUM, 4, 0);
    big_endian_put(bytes + FIELD_CHECKSUM, 4, -block_sum(bytes));
    put_bytes("game.adf", disk, DISK_BYTES);
}

/* Sizes on each side of a block and of a full table, and more names than a hash table has slots. */
static GStrv put_awkward_files(void)
{
    static const size_t sizes[] = {0, 1, 487, 488, 489, 35136, 35137, 70272, 70273, 500000};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < 90; i++) {
        g_autofree char *name = g_strdup_printf("data/%sLevel %zu", i % 8 ? "" : "more/", i);
        put_noise(name, i < G_N_ELEMENTS(sizes) ? sizes[i] : i);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

static void files_come_back_and_the_disk_is_the_same_each_time(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = put_awkward_files();
    g_autofree uint8_t *disk = build(DATA("data")), *again = build(DATA("./data/", "data/Level 3"));
    assert_memory_equal(disk, again, DISK_BYTES);
    assert_int_equal(boot_sum(disk), UINT32_MAX);
    g_autoptr(Program) program = load("game.adf", NULL);
    assert_memory_equal(program_executable(program)->hunks[0].bytes, executable + CODE_AT, 4);
    for (char **name = names; *name; name++) {
        g_autofree char *upper = g_ascii_strup(*name, -1);
        assert_holds(program, upper, *name);
    }
}

static void unadf_extracts_the_same_files(G_GNUC_UNUSED void **state)
{
    g_autofree char *unadf = g_find_program_in_path("unadf");
    if (!unadf)
        skip();
    g_auto(GStrv) names = put_awkward_files();
    g_free(build(DATA("data")));
    put("out/note", "");
    g_auto(Ran) ran = run_program(unadf, "game.adf -d out");
    assert_int_equal(ran.status, 0);
    assert_folder_holds("out", "data game note s");
    for (char **name = names; *name; name++) {
        g_autofree char *copy = g_build_filename("out", *name, NULL);
        g_autoptr(GBytes) wanted = contents_of(*name), found = contents_of(copy);
        assert_true(g_bytes_equal(wanted, found));
    }
}

static void only_what_is_named_goes_on_the_disk(G_GNUC_UNUSED void **state)
{
    put("notes.txt", "private");
    put("data/.key", "private");
    put("data/caf\xC3\xA9", "open");
    put("../tune.mod", "from elsewhere");
    g_autofree uint8_t *disk = build(DATA("data", "../tune.mod"));
    assert_null(memmem(disk, DISK_BYTES, "private", 7));
    g_autoptr(Program) program = load("game.adf", NULL);
    assert_true(holds(program, "data/caf\xE9") && holds(program, "tune.mod"));
    assert_int_equal(symlink("../notes.txt", "data/link"), 0);
    assert_not_built(DATA("data"), "data/link is a link");
}

static void bad_names_are_refused(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {{"a:b", "no colon"},
                                           {"\xE6\x9B\xB2", "Latin-1"},
                                           {"0123456789012345678901234567890", "at most 30"},
                                           {"GAME", "the executable and GAME would both be"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put(cases[i][0], "");
        assert_not_built(DATA(cases[i][0]), cases[i][1]);
    }
    assert_not_built(DATA("missing"), "cannot read missing");
}

/* The executable, s and its script take 5 of 1,756 blocks. The rest is 1,727 of data and 24 that list them. */
static void a_full_disk_says_by_how_much(G_GNUC_UNUSED void **state)
{
    enum { MOST = 1727 * OFS_DATA_BYTES };
    put_noise("big", MOST);
    g_free(build(DATA("big")));
    g_autoptr(Program) program = load("game.adf", NULL);
    assert_holds(program, "big", "big");
    put_noise("big", MOST + 1);
    assert_not_built(DATA("big"), "game.adf is full: its files are 488 bytes too large");
    assert_int_equal(truncate("big", 1L << 32), 0);
    assert_not_built(DATA("big"), "the largest is big, of 4294967296 bytes");
}

static void the_startup_sequence_names_the_program(G_GNUC_UNUSED void **state)
{
    uint8_t other[sizeof executable];
    memcpy(other, executable, sizeof other);
    other[CODE_AT + 1] = 9;
    put_bytes("c/SetPatch", executable, sizeof executable);
    put_bytes("My Demo/part 1", other, sizeof other);
    put("My Demo/tune", "la");
    put("S/Startup-Sequence",
        "; :game\r\nSetPatch >NIL:\necho hello\ncd \"df0:my demo\"\nC:Run >NIL: \"Part 1\" fast\n");
    g_free(build(DATA("c", "My Demo", "S")));
    g_autoptr(Program) program = load("game.adf", NULL);
    assert_int_equal(program_executable(program)->hunks[0].bytes[1], 9);
    assert_holds(program, "tune", "My Demo/tune");

    put("S/Startup-Sequence", "LoadWB\n");
    g_free(build(DATA("S")));
    assert_refused("game.adf", "the startup-sequence of game.adf runs no executable");
}

/* FFS keeps 512 bytes of a file in each block, with no header. */
static void ffs_is_read(G_GNUC_UNUSED void **state)
{
    put_noise("tune", 1000);
    g_autofree uint8_t *disk = build(DATA("tune"));
    g_autoptr(Program) ofs = load("game.adf", NULL);
    static const char *const paths[] = {"game", "tune", STARTUP_SEQUENCE};
    static const unsigned first_data[] = {FIRST_HEADER + 1, FIRST_HEADER + 3, FIRST_HEADER + 8};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        VolumeEntry entry;
        assert_true(program_disk(ofs)->find(program_disk(ofs), paths[i], &entry));
        memcpy(disk + (size_t)first_data[i] * BLOCK_BYTES, entry.bytes, entry.size);
    }
    disk[BOOT_FLAGS] = 1;
    put_bytes("game.adf", disk, DISK_BYTES);
    g_autoptr(Program) ffs = load("game.adf", NULL);
    assert_holds(ffs, "tune", "tune");
}

static void damage_is_refused(G_GNUC_UNUSED void **state)
{
    static const struct {
        unsigned block, field;
        uint32_t value;
        const char *message;
    } cases[] = {
        {FIRST_HEADER, FIELD_HASH_CHAIN, FIRST_HEADER,
         "game.adf is damaged: block 882, of the root folder, is used twice"},
        {FIRST_HEADER, FIELD_HASH_CHAIN, 5000, "game.adf is damaged: block 5000"},
        {FIRST_HEADER, FIELD_FILE_SIZE, UINT32_MAX, "game.adf is damaged: block 0, of game"},
        {FIRST_HEADER + 2, FIELD_TABLE, ROOT, "game.adf is damaged: block 880, of s, is used twice"},
        {FIRST_HEADER + 1, FIELD_TYPE, T_LIST, "game.adf is damaged: block 883, of game, is of the wrong type"},
        {FIRST_HEADER + 1, FIELD_TABLE + 20, 0, "game on game.adf is damaged"},
        {ROOT, FIELD_TYPE, 0, "game.adf has no root block"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree uint8_t *disk = build(NULL);
        set_field(disk, cases[i].block, cases[i].field, cases[i].value);
        assert_refused("game.adf", cases[i].message);
    }
    g_autofree uint8_t *disk = build(NULL);
    disk[(FIRST_HEADER + 1) * BLOCK_BYTES + 100] ^= 1;
    put_bytes("game.adf", disk, DISK_BYTES);
    assert_refused("game.adf", "game.adf is damaged: block 883, of game, has a wrong checksum");
    put_bytes("game.adf", disk, 4096);
    assert_refused("game.adf", "game.adf is not a whole disk");
}

static void random_damage_is_survived(G_GNUC_UNUSED void **state)
{
    put_noise("data/tune", 600);
    g_autofree uint8_t *sound = build(DATA("data"));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static const unsigned fields[] = {FIELD_TABLE,      308,          FIELD_FILE_SIZE, FIELD_NAME,
                                      FIELD_HASH_CHAIN, FIELD_PARENT, FIELD_EXTENSION, FIELD_SECONDARY_TYPE};
    for (int round = 0; round < 150; round++) {
        g_autofree uint8_t *disk = g_memdup2(sound, DISK_BYTES);
        set_field(disk, ROOT + g_rand_int(random) % 11, fields[g_rand_int(random) % G_N_ELEMENTS(fields)],
                  round % 3 ? ROOT + g_rand_int(random) % 11 : g_rand_int(random) >> round % 32);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = program_load("game.adf", NULL, &error);
        assert_true(!program != !error);
    }
}

static void a_track_loader_is_refused(G_GNUC_UNUSED void **state)
{
    g_autofree uint8_t *disk = build(NULL);
    memset(disk + BOOT_CHECKSUM, 0, BLOCK_BYTES - BOOT_CHECKSUM);
    big_endian_put(disk + BOOT_CODE, 4, 0x4EAEFE38); /* jsr DoIO(a6) */
    big_endian_put(disk + BOOT_CHECKSUM, 4, ~boot_sum(disk));
    put_bytes("game.adf", disk, DISK_BYTES);
    assert_refused("game.adf", "game.adf boots with its own track loader");
    memset(disk, 0, DISK_BYTES);
    put_bytes("game.adf", disk, DISK_BYTES);
    assert_refused("game.adf", "game.adf is not an AmigaDOS disk");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(files_come_back_and_the_disk_is_the_same_each_time),
        source_test(unadf_extracts_the_same_files),
        source_test(only_what_is_named_goes_on_the_disk),
        source_test(bad_names_are_refused),
        source_test(a_full_disk_says_by_how_much),
        source_test(the_startup_sequence_names_the_program),
        source_test(ffs_is_read),
        source_test(damage_is_refused),
        source_test(random_damage_is_survived),
        source_test(a_track_loader_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
