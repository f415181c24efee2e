/* A ROM with dasm's listing and symbols beside it, and the source that they name. The input is those three texts,
 * parted by form feeds; the ROM is made of the bytes that the listing shows. */
#include "check/atari/flow.h"
#include "fuzz.h"
#include "program/listing.h"
#include "support/test.h"

#include <string.h>

enum { ROM_BYTES = 8192, COPY_ONE_IN = 8 };

static const char *const BAD_DEFINES[] = {"=", NULL};

static void write_texts(const char *folder, const uint8_t *data, size_t size)
{
    static const char *const NAMES[] = {"game.lst", "game.sym", "game.asm"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES) && size > 0; i++) {
        const uint8_t *end = memchr(data, '\f', size);
        size_t length = end ? (size_t)(end - data) : size;
        g_free(scratch_write(folder, NAMES[i], data, (gssize)length));
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }
}

static char *write_rom(const char *folder)
{
    uint8_t rom[ROM_BYTES] = {0};
    g_autofree char *path = g_build_filename(folder, "game.lst", NULL);
    g_autoptr(Listing) listing = listing_open(path);
    for (const Entry *entry; (entry = listing_next(listing));) {
        Op op = entry->statement.op;
        if (entry->kind == ENTRY_STATEMENT && !entry->uninitialised && (op == OP_INSTRUCTION || op == OP_DATA))
            for (unsigned i = 0; i < entry->byte_count; i++)
                rom[(entry->origin + i) % ROM_BYTES] = entry->bytes[i];
    }
    return scratch_write(folder, "game.bin", rom, sizeof rom);
}

static void assert_line_is_whole(const SourceLine *line)
{
    for (; line; line = line->caller)
        g_assert_true(line->file && g_utf8_validate(line->text, -1, NULL));
}

static void assert_map_is_sound(const Program *program)
{
    for (uint32_t offset = 0; offset < ROM_BYTES;) {
        const SourceLine *line = program_line_at(program, offset);
        const Symbol *label = program_label_at(program, offset);
        g_assert_true(!line || (line->offset == offset && line->size <= ROM_BYTES - offset));
        g_assert_true(!label || (line && label->size <= ROM_BYTES - label->offset));
        assert_line_is_whole(line);
        offset += line ? line->size : 1;
    }
    size_t count = 0;
    const SourceLine *const *annotations = program_annotations(program, &count);
    for (size_t i = 0; i < count; i++) {
        assert_line_is_whole(annotations[i]);
        g_assert_cmpuint(annotations[i]->offset, <=, ROM_BYTES);
    }
    g_array_unref(flow_read(program));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The source is read and copied for dasm, but dasm is not ours to fuzz. */
    g_setenv("PATH", "/nonexistent", true);
    char *top = scratch_new();
    g_autofree char *folder = g_build_filename(top, "game", NULL);
    write_texts(folder, data, size);
    g_autofree char *path = write_rom(folder);
    /* Copying it takes a fork, which is slow here. For most inputs, a bad -D ends the attempt before that. */
    LoadOptions options = {.platform = PLATFORM_ATARI2600, .defines = size % COPY_ONE_IN ? BAD_DEFINES : NULL};
    g_autoptr(Program) program = program_load(path, &options, NULL);
    if (program)
        assert_map_is_sound(program);
    scratch_free(top);
    return 0;
}
