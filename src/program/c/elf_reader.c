#include "program/c/elf_reader.h"

#include "base/big_endian.h"
#include "program/c/dwarf_lines.h"

#include <gelf.h>
#include <string.h>

enum { NO_SECTION = -1, JMP_ABSOLUTE_OPCODE = 0x4EF9, JMP_BYTES = 6, FIRST_ADDRESS = 0x100 };

typedef struct {
    const char *path;
    Elf *elf;
    GElf_Ehdr header;
    size_t section_count, names;
    int32_t *indices; /* an ELF section's index in the object, or NO_SECTION */
    Object *object;
    GArray *placements;
    GArray *symbols;        /* of GElf_Sym, as in the file */
    GArray *symbol_indices; /* of uint32_t: the index in the object of each that is not local */
    bool has_relocations;
    Arena *arena;
    GError **error;
} Reader;

static bool refuse_damage(const Reader *reader)
{
    return fail(reader->error, "%s is a damaged ELF file", reader->path);
}

static const char *string_at(const Reader *reader, size_t table, size_t offset)
{
    const char *text = elf_strptr(reader->elf, table, offset);
    return text ? arena_text(reader->arena, text, strlen(text)) : "";
}

static int32_t index_of(const Reader *reader, size_t section)
{
    return section < reader->section_count ? reader->indices[section] : NO_SECTION;
}

static const Placement *placement_of(const Reader *reader, int32_t index)
{
    return &g_array_index(reader->placements, Placement, index);
}

/* What an address in the file counts from. */
static uint32_t base_of(const Reader *reader, int32_t index)
{
    return reader->header.e_type == ET_REL ? 0 : placement_of(reader, index)->address;
}

/* .MEMF_CHIP is the name that elf2hunk knows, and .datachip that of Amiga gcc. */
static MemoryType memory_of(const char *name)
{
    if (strstr(name, ".MEMF_FAST"))
        return MEMORY_FAST;
    bool is_chip = strstr(name, ".MEMF_CHIP") || g_str_has_prefix(name, ".chip") ||
                   g_str_has_prefix(name, ".datachip") || g_str_has_prefix(name, ".bsschip");
    return is_chip ? MEMORY_CHIP : MEMORY_ANY;
}

static bool read_sections(Reader *reader)
{
    uint64_t next_address = FIRST_ADDRESS;
    for (Elf_Scn *source = NULL; (source = elf_nextscn(reader->elf, source));) {
        GElf_Shdr header;
        if (!gelf_getshdr(source, &header))
            return refuse_damage(reader);
        reader->has_relocations |= header.sh_type == SHT_RELA;
        if (!(header.sh_flags & SHF_ALLOC) || header.sh_size == 0 || header.sh_type == SHT_NOTE)
            continue;
        if (header.sh_type == SHT_DYNAMIC)
            return fail(reader->error, "%s is dynamically linked, which AmigaDOS cannot load", reader->path);
        if (next_address + header.sh_size > MAX_PROGRAM_BYTES)
            return fail(reader->error, "%s needs more memory than the %d MiB that a 68000 can address", reader->path,
                        MAX_PROGRAM_BYTES >> 20);
        const char *name = string_at(reader, reader->names, header.sh_name);
        HunkKind kind = header.sh_type == SHT_NOBITS      ? HUNK_BSS
                        : header.sh_flags & SHF_EXECINSTR ? HUNK_CODE
                                                          : HUNK_DATA;
        reader->indices[elf_ndxscn(source)] = (int32_t)reader->object->sections->len;
        Section *section = object_add_section(reader->object, name, kind, memory_of(name));
        section->size = (uint32_t)header.sh_size;
        section->alignment = (uint32_t)header.sh_addralign;
        const Elf_Data *data = kind == HUNK_BSS ? NULL : elf_rawdata(source, NULL);
        if (kind != HUNK_BSS && (!data || !data->d_buf || data->d_size != section->size))
            return refuse_damage(reader);
        if (data)
            g_byte_array_append(section->bytes, data->d_buf, section->size);
        Placement place = {(uint32_t)(reader->header.e_type == ET_REL ? next_address : header.sh_addr), section};
        g_array_append_val(reader->placements, place);
        next_address += (section->size + 4) & ~3U;
    }
    return true;
}

static void add_symbol(Reader *reader, const GElf_Sym *source, size_t strings)
{
    unsigned binding = GELF_ST_BIND(source->st_info), type = GELF_ST_TYPE(source->st_info);
    ObjectSymbol symbol = {.name = string_at(reader, strings, source->st_name),
                           .binding = binding == STB_LOCAL  ? BINDING_PRIVATE
                                      : binding == STB_WEAK ? BINDING_WEAK
                                                            : BINDING_GLOBAL,
                           .section = index_of(reader, source->st_shndx),
                           .value = (uint32_t)source->st_value};
    if (symbol.section != NO_SECTION) {
        symbol.value -= base_of(reader, symbol.section);
    } else if (source->st_shndx == SHN_COMMON) {
        symbol = (ObjectSymbol){symbol.name, BINDING_COMMON, SECTION_UNDEFINED, .value = (uint32_t)source->st_size};
    } else {
        symbol.section = source->st_shndx == SHN_UNDEF ? SECTION_UNDEFINED : SECTION_ABSOLUTE;
    }
    if (binding == STB_LOCAL && (type == STT_SECTION || type == STT_FILE || !*symbol.name))
        return;
    /* gcc numbers static variables, and the copies that it makes of functions, as in draw.constprop.0. */
    if (binding == STB_LOCAL && *symbol.name != '.')
        symbol.name = arena_string(reader->arena, symbol.name, strcspn(symbol.name, "."));
    symbol.local = *symbol.name == '.';
    g_array_append_val(reader->object->symbols, symbol);
}

static void read_symbols(Reader *reader)
{
    for (Elf_Scn *table = NULL; reader->symbols->len == 0 && (table = elf_nextscn(reader->elf, table));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        Elf_Data *data = gelf_getshdr(table, &header) && header.sh_type == SHT_SYMTAB ? elf_getdata(table, NULL) : NULL;
        for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
            g_array_append_val(reader->symbols, symbol);
            g_array_append_val(reader->symbol_indices, reader->object->symbols->len);
            add_symbol(reader, &symbol, header.sh_link);
        }
    }
}

/* The fixup's width and kind. Without shared libraries, a call through the PLT is a plain one. */
static bool classify(unsigned type, Fixup *fixup)
{
    unsigned first = type >= R_68K_PLT32 ? R_68K_PLT32 : type >= R_68K_PC32 ? R_68K_PC32 : R_68K_32;
    if (type - first > 2)
        return false;
    fixup->width = (uint8_t)(4 >> (type - first));
    fixup->kind = first == R_68K_32 ? FIXUP_ABSOLUTE : FIXUP_PC_RELATIVE;
    return true;
}

static bool add_fixup(Reader *reader, int32_t index, const GElf_Rela *relocation)
{
    Section *section = placement_of(reader, index)->section;
    size_t number = GELF_R_SYM(relocation->r_info);
    const GElf_Sym *symbol = &g_array_index(reader->symbols, GElf_Sym, number);
    Fixup fixup = {.at = (uint32_t)relocation->r_offset - base_of(reader, index),
                   .addend = (int32_t)relocation->r_addend};
    if (!classify((unsigned)GELF_R_TYPE(relocation->r_info), &fixup))
        return fail(reader->error,
                    "%s uses position-independent code or thread-local variables (a relocation of type "
                    "%u in %s), which AmigaDOS cannot load",
                    reader->path, (unsigned)GELF_R_TYPE(relocation->r_info), section->name);
    if ((uint64_t)fixup.at + fixup.width > section->bytes->len)
        return refuse_damage(reader);
    int32_t target = index_of(reader, symbol->st_shndx);
    if (GELF_ST_BIND(symbol->st_info) != STB_LOCAL && reader->header.e_type == ET_REL) {
        fixup.to_symbol = true;
        fixup.target = g_array_index(reader->symbol_indices, uint32_t, number);
    } else if (target != NO_SECTION) {
        fixup.target = (uint32_t)target;
        fixup.addend = (int32_t)((uint32_t)fixup.addend + (uint32_t)symbol->st_value - base_of(reader, target));
    } else if (fixup.kind == FIXUP_ABSOLUTE) {
        big_endian_put(section->bytes->data + fixup.at, fixup.width, symbol->st_value + (uint32_t)fixup.addend);
        return true;
    } else {
        return fail(reader->error, "%s has a PC-relative reference to a fixed address in %s", reader->path,
                    section->name);
    }
    g_array_append_val(section->fixups, fixup);
    return true;
}

/* libdw reads an object's debug sections as they stand. */
static void relocate_debug(const Reader *reader, Elf_Data *debug, const GElf_Rela *relocation)
{
    const GElf_Sym *symbol = &g_array_index(reader->symbols, GElf_Sym, GELF_R_SYM(relocation->r_info));
    int32_t target = index_of(reader, symbol->st_shndx);
    uint64_t base = target == NO_SECTION ? 0 : placement_of(reader, target)->address;
    if (GELF_R_TYPE(relocation->r_info) == R_68K_32 && relocation->r_offset + 4 <= debug->d_size)
        big_endian_put((uint8_t *)debug->d_buf + relocation->r_offset, 4,
                       base + symbol->st_value + (uint64_t)relocation->r_addend);
}

static Elf_Data *debug_data(const Reader *reader, size_t index)
{
    Elf_Scn *section = elf_getscn(reader->elf, index);
    GElf_Shdr header;
    if (reader->header.e_type != ET_REL || !gelf_getshdr(section, &header) || header.sh_type != SHT_PROGBITS)
        return NULL;
    if (header.sh_flags & SHF_COMPRESSED)
        elf_compress(section, 0, 0);
    Elf_Data *data = elf_getdata(section, NULL);
    return data && data->d_buf ? data : NULL;
}

static bool read_relocations(Reader *reader)
{
    for (Elf_Scn *table = NULL; (table = elf_nextscn(reader->elf, table));) {
        GElf_Shdr header;
        if (!gelf_getshdr(table, &header) || header.sh_type != SHT_RELA)
            continue;
        int32_t index = index_of(reader, header.sh_info);
        Elf_Data *data = elf_getdata(table, NULL),
                 *debug = index == NO_SECTION ? debug_data(reader, header.sh_info) : NULL;
        if (!data)
            return refuse_damage(reader);
        GElf_Rela relocation;
        for (int i = 0; gelf_getrela(data, i, &relocation); i++) {
            if (GELF_R_SYM(relocation.r_info) >= reader->symbols->len)
                return refuse_damage(reader);
            if (debug)
                relocate_debug(reader, debug, &relocation);
            else if (index != NO_SECTION && GELF_R_TYPE(relocation.r_info) != R_68K_NONE &&
                     !add_fixup(reader, index, &relocation))
                return false;
        }
    }
    return true;
}

/* AmigaDOS starts a program at its first byte, so a jump to the entry goes there. Its section was kept for it. */
static bool lead_to_entry(const Reader *reader)
{
    for (unsigned i = 1; i < reader->placements->len; i++) {
        const Placement *place = placement_of(reader, (int32_t)i);
        uint32_t offset = (uint32_t)reader->header.e_entry - place->address;
        if (offset >= place->section->bytes->len)
            continue;
        Section *jump = placement_of(reader, 0)->section;
        uint8_t code[JMP_BYTES] = {0};
        big_endian_put(code, 2, JMP_ABSOLUTE_OPCODE);
        g_byte_array_append(jump->bytes, code, jump->size = JMP_BYTES);
        g_array_append_val(jump->fixups, ((Fixup){.at = 2, .width = 4, .target = i, .addend = (int32_t)offset}));
        return true;
    }
    return fail(reader->error, "%s has its entry at $%X, where it has no code", reader->path,
                (unsigned)reader->header.e_entry);
}

static bool read_header(Reader *reader)
{
    GElf_Ehdr *header = &reader->header;
    if (!gelf_getehdr(reader->elf, header))
        return refuse_damage(reader);
    if (header->e_machine != EM_68K || header->e_ident[EI_CLASS] != ELFCLASS32 ||
        header->e_ident[EI_DATA] != ELFDATA2MSB)
        return fail(reader->error, "%s is an ELF file for another processor than the 68000", reader->path);
    if (header->e_type != ET_REL && header->e_type != ET_EXEC)
        return fail(reader->error, "%s is dynamically linked, which AmigaDOS cannot load", reader->path);
    return (elf_getshdrnum(reader->elf, &reader->section_count) == 0 && reader->section_count > 0 &&
            elf_getshdrstrndx(reader->elf, &reader->names) == 0) ||
           refuse_damage(reader);
}

static bool read_object(Reader *reader, SourceCache *sources)
{
    bool is_linked = reader->header.e_type == ET_EXEC;
    if (is_linked) {
        Placement jump = {0, object_add_section(reader->object, ".text", HUNK_CODE, MEMORY_ANY)};
        g_array_append_val(reader->placements, jump);
    }
    if (!read_sections(reader))
        return false;
    if (is_linked && !reader->has_relocations)
        return fail(reader->error,
                    "%s has no relocations, and AmigaDOS may load a program anywhere; link it with "
                    "-Wl,--emit-relocs and do not strip it",
                    reader->path);
    read_symbols(reader);
    if (!read_relocations(reader))
        return false;
    dwarf_lines_read(reader->elf, reader->object, reader->placements, sources, reader->arena);
    return !is_linked || lead_to_entry(reader);
}

bool elf_is_file(GBytes *contents)
{
    return g_bytes_get_size(contents) >= SELFMAG && memcmp(g_bytes_get_data(contents, NULL), ELFMAG, SELFMAG) == 0;
}

bool elf_is_object(GBytes *contents)
{
    return g_bytes_get_size(contents) >= sizeof(Elf32_Ehdr) &&
           big_endian_get((const uint8_t *)g_bytes_get_data(contents, NULL) + offsetof(Elf32_Ehdr, e_type), 2) ==
               ET_REL;
}

Object *elf_read(const char *path, GBytes *contents, SourceCache *sources, Arena *arena, GError **error)
{
    g_autofree char *image = g_memdup2(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    g_autoptr(Object) object = object_new(arena_text(arena, path, strlen(path)));
    g_autoptr(GArray) placements = g_array_new(false, false, sizeof(Placement));
    g_autoptr(GArray) symbols = g_array_new(false, false, sizeof(GElf_Sym));
    g_autoptr(GArray) symbol_indices = g_array_new(false, false, sizeof(uint32_t));
    elf_version(EV_CURRENT);
    Reader reader = {.path = path,
                     .elf = elf_memory(image, g_bytes_get_size(contents)),
                     .object = object,
                     .placements = placements,
                     .symbols = symbols,
                     .symbol_indices = symbol_indices,
                     .arena = arena,
                     .error = error};
    bool is_read = read_header(&reader);
    g_autofree int32_t *indices = reader.indices = g_new(int32_t, is_read ? reader.section_count : 0);
    for (size_t i = 0; is_read && i < reader.section_count; i++)
        indices[i] = NO_SECTION;
    is_read = is_read && read_object(&reader, sources);
    elf_end(reader.elf);
    return is_read ? g_steal_pointer(&object) : NULL;
}
