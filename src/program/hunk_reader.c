#include "program/hunk_reader.h"

#include "base/big_endian.h"
#include "base/search.h"
#include "program/amiga_image.h"
#include "program/hunk_format.h"
#include "program/hunk_lines.h"

#include <string.h>

enum { MAX_HUNKS = 65536, MEMF_CHIP = 1 << 1, MEMF_FAST = 1 << 2 };

typedef struct {
    const uint8_t *start, *next, *end;
    Program *program;
    Object *object;
    HunkLines *lines; /* NULL if they are not wanted */
    int32_t hunk;     /* the one being read, or -1 in the header */
    Section *section;
    GError *error; /* once it is set, reads give nothing, so that every loop ends */
} Reader;

G_GNUC_PRINTF(2, 3) static void refuse(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!reader->error)
        fail(&reader->error, "%s %s", reader->program->path, cause);
    reader->next = reader->end;
}

static const uint8_t *take(Reader *reader, uint64_t size)
{
    if (size <= (size_t)(reader->end - reader->next))
        return (reader->next += size) - size;
    if (reader->hunk < 0)
        refuse(reader, "is truncated: it ends in its header");
    else
        refuse(reader, "is truncated: it ends in hunk %d, after %td bytes", reader->hunk, reader->end - reader->start);
    return NULL;
}

static uint32_t take_number(Reader *reader, unsigned width)
{
    const uint8_t *bytes = take(reader, width);
    return bytes ? big_endian_get(bytes, width) : 0;
}

static const char *take_name(Reader *reader, uint32_t long_words)
{
    const char *name = (const char *)take(reader, 4ULL * long_words);
    return name ? arena_text(reader->program->arena, name, length_up_to(name, 4UL * long_words)) : "";
}

/* header: 0 (no resident libraries), table size, first hunk, last hunk, a size for each hunk */
static void read_header(Reader *reader)
{
    take(reader, 4);
    if (take_number(reader, 4) != 0)
        refuse(reader, "is damaged: its header names a resident library, which AmigaDOS does not load");
    uint32_t table = take_number(reader, 4), first = take_number(reader, 4), last = take_number(reader, 4);
    if (first != 0 || last >= table || last >= MAX_HUNKS)
        refuse(reader, "is damaged: its header lists hunks %u to %u of %u", first, last, table);
    uint64_t total = 0;
    for (uint32_t i = 0; i <= last && !reader->error; i++) {
        uint32_t size = take_number(reader, 4), memory = size >> HUNK_MEMORY_SHIFT;
        if (memory == HUNK_MEMORY_EXTENDED) {
            uint32_t flags = take_number(reader, 4);
            memory = flags & MEMF_CHIP ? MEMORY_CHIP : flags & MEMF_FAST ? MEMORY_FAST : MEMORY_ANY;
        }
        total += 4ULL * (size & HUNK_SIZE_MASK);
        if (total > MAX_PROGRAM_BYTES)
            refuse(reader, "asks for more memory than the %d MiB that a 68000 can address", MAX_PROGRAM_BYTES >> 20);
        object_add_section(reader->object, NULL, HUNK_BSS, memory)->size = 4 * (size & HUNK_SIZE_MASK);
    }
}

static void read_contents(Reader *reader, HunkKind kind)
{
    Section *section = reader->section;
    uint64_t size = 4ULL * (take_number(reader, 4) & HUNK_SIZE_MASK);
    section->kind = kind;
    if (kind == HUNK_BSS)
        return;
    if (size > section->size)
        refuse(reader, "is damaged: hunk %d holds %" G_GUINT64_FORMAT " bytes, but the header allots it %u",
               reader->hunk, size, section->size);
    const uint8_t *bytes = take(reader, size);
    if (bytes)
        g_byte_array_append(section->bytes, bytes, (unsigned)size);
}

static void add_relocation(Reader *reader, uint32_t at, uint32_t target, bool relative)
{
    Section *section = reader->section;
    if (section->size < 4 || at > section->size - 4) {
        refuse(reader, "is damaged: a relocation at offset %u lies outside hunk %d, which has %u bytes", at,
               reader->hunk, section->size);
        return;
    }
    if (at + 4 > section->bytes->len) {
        unsigned stored = section->bytes->len;
        g_byte_array_set_size(section->bytes, (at + 7) & ~3U);
        memset(section->bytes->data + stored, 0, section->bytes->len - stored);
    }
    uint8_t *field = section->bytes->data + at;
    Fixup fixup = {.at = at, .width = 4, .target = target, .addend = (int32_t)big_endian_get(field, 4)};
    if (!relative)
        g_array_append_val(section->fixups, fixup);
    else if (target == (uint32_t)reader->hunk)
        big_endian_put(field, 4, (uint32_t)fixup.addend - at);
    else
        refuse(reader, "has a 32-bit PC-relative reference in hunk %d, which needs a 68020", reader->hunk);
}

/* relocations: { count, target hunk, that many offsets } 0, in numbers of `width` bytes */
static void read_relocations(Reader *reader, unsigned width, bool relative)
{
    for (uint32_t count; (count = take_number(reader, width));) {
        uint32_t target = take_number(reader, width);
        if (target >= reader->object->sections->len)
            refuse(reader, "is damaged: hunk %d refers to hunk %u, and the last is %u", reader->hunk, target,
                   reader->object->sections->len - 1);
        for (; count > 0 && !reader->error; count--)
            add_relocation(reader, take_number(reader, width), target, relative);
    }
    take(reader, (size_t)(reader->next - reader->start) % 4);
}

/* symbols: { name, offset } 0 */
static void read_symbols(Reader *reader)
{
    enum { LENGTH_MASK = 0xFFFFFF }; /* the top byte is a type */
    for (uint32_t length; (length = take_number(reader, 4));) {
        ObjectSymbol symbol = {.name = take_name(reader, length & LENGTH_MASK), .section = reader->hunk};
        symbol.value = take_number(reader, 4);
        symbol.local = *symbol.name == '.' || strchr(symbol.name, '$');
        if (*symbol.name)
            g_array_append_val(reader->object->symbols, symbol);
    }
}

static void read_debug(Reader *reader)
{
    uint64_t size = 4ULL * take_number(reader, 4);
    const uint8_t *block = take(reader, size);
    if (block && reader->lines)
        hunk_lines_add(reader->lines, reader->section, block, size);
}

/* Returns whether the block gives a hunk's contents. */
static bool contents_kind(uint32_t type, HunkKind *kind)
{
    *kind = type == BLOCK_CODE ? HUNK_CODE : type == BLOCK_DATA ? HUNK_DATA : HUNK_BSS;
    return type == BLOCK_CODE || type == BLOCK_DATA || type == BLOCK_BSS;
}

static void refuse_overlays(Reader *reader)
{
    refuse(reader, "uses overlays, which are not supported; link it without them");
}

static void read_block(Reader *reader, uint32_t type, bool has_contents)
{
    bool is_short = type == BLOCK_RELOC32SHORT || type == BLOCK_DREL32 || type == BLOCK_RELRELOC32;
    if (type == BLOCK_NAME)
        reader->section->name = take_name(reader, take_number(reader, 4));
    else if (type == BLOCK_SYMBOL)
        read_symbols(reader);
    else if (type == BLOCK_DEBUG)
        read_debug(reader);
    else if (has_contents && (is_short || type == BLOCK_RELOC32))
        read_relocations(reader, is_short ? 2 : 4, type == BLOCK_RELRELOC32);
    else if (type == BLOCK_OVERLAY || type == BLOCK_BREAK)
        refuse_overlays(reader);
    else if (type & HUNK_ADVISORY)
        take(reader, 4ULL * take_number(reader, 4));
    else
        refuse(reader, "is damaged: a block of type $%X does not belong at byte %td, in hunk %d", type,
               reader->next - 4 - reader->start, reader->hunk);
}

/* hunk: [name] (code | data | bss) { relocations | symbols | debug } end
 * Like AmigaDOS, we let the next hunk's contents stand for a missing end, since packers leave it out. */
static void read_hunk(Reader *reader)
{
    for (bool has_contents = false; !reader->error;) {
        uint32_t type = take_number(reader, 4) & HUNK_SIZE_MASK;
        HunkKind kind;
        if (contents_kind(type, &kind) && has_contents) {
            reader->next -= 4;
            return;
        }
        if (contents_kind(type, &kind)) {
            read_contents(reader, kind);
            has_contents = true;
        } else if (type != BLOCK_END) {
            read_block(reader, type, has_contents);
        } else if (has_contents) {
            return;
        }
    }
}

/* Padding from a file transfer, or a program's own appended data, may follow. */
static void read_trailer(Reader *reader)
{
    uint32_t type = reader->end - reader->next >= 4 ? take_number(reader, 4) & HUNK_SIZE_MASK : 0;
    HunkKind kind;
    if (type == BLOCK_OVERLAY)
        refuse_overlays(reader);
    else if (contents_kind(type, &kind))
        refuse(reader, "is damaged: it has more hunks than the %u in its header", reader->object->sections->len);
    else if (((Section *)reader->object->sections->pdata[0])->bytes->len == 0)
        refuse(reader, "has no code in its first hunk, where a program starts");
}

bool hunk_is_executable(GBytes *contents)
{
    return g_bytes_get_size(contents) >= 4 && big_endian_get(g_bytes_get_data(contents, NULL), 4) == BLOCK_HEADER;
}

Program *hunk_read(const char *path, GBytes *contents, const LoadOptions *options, GError **error)
{
    g_autoptr(Program) program = program_new(path);
    g_autoptr(Object) object = object_new(path);
    g_autoptr(HunkLines) lines = options->image_only ? NULL : hunk_lines_new(program, options->include_folders);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    Reader reader = {bytes, bytes, bytes + size, program, object, lines, .hunk = -1};
    read_header(&reader);
    while (!reader.error && (unsigned)++reader.hunk < object->sections->len) {
        reader.section = object->sections->pdata[reader.hunk];
        read_hunk(&reader);
    }
    if (!reader.error)
        read_trailer(&reader);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    if (lines)
        hunk_lines_finish(lines, object);
    program->image = g_bytes_ref(contents);
    amiga_image_adopt(program, object);
    return g_steal_pointer(&program);
}
