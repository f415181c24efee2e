#include "target/amiga_target.h"

#include "amiga/amiga.h"
#include "target/folder_volume.h"

enum { ADDRESS_BITS = 0xFFFFFF };

static Board *boot(const Target *target, uint32_t *addresses, GError **error)
{
    AmigaRam ram = target->ram;
    g_autoptr(Board) board = amiga_new((AmigaConfig){
        .chip_size = ram.chip, .slow_size = ram.slow, .fast_size = ram.fast, .ntsc = target->tv == TV_NTSC});
    board->volume = target->volume;
    return amiga_boot(board, program_executable(target->program), addresses, error) ? g_steal_pointer(&board) : NULL;
}

bool target_place_hunks(Target *target, FileWatch *watch, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(program_path(target->program));
    Volume *disk = program_disk(target->program);
    target->volume = disk ? disk : folder_volume_new(folder, watch);
    target->hunk_addresses = g_new0(uint32_t, program_executable(target->program)->hunk_count);
    g_autoptr(Board) board = boot(target, target->hunk_addresses, error);
    return board != NULL;
}

Board *target_board(const Target *target)
{
    g_autofree uint32_t *addresses = g_new0(uint32_t, program_executable(target->program)->hunk_count);
    Board *board = boot(target, addresses, NULL);
    g_assert(board);
    return board;
}

bool target_offset_of(const Target *target, uint32_t address, uint32_t *offset)
{
    const Executable *executable = program_executable(target->program);
    for (size_t i = 0; i < executable->hunk_count; i++) {
        uint32_t within = (address & ADDRESS_BITS) - target->hunk_addresses[i];
        if (within < executable->hunks[i].size) {
            *offset = executable->hunks[i].offset + within;
            return true;
        }
    }
    return false;
}

uint32_t target_address_of(const Target *target, uint32_t offset)
{
    const Executable *executable = program_executable(target->program);
    size_t i = executable->hunk_count - 1;
    while (i && executable->hunks[i].offset > offset)
        i--;
    return target->hunk_addresses[i] + (offset - executable->hunks[i].offset);
}

const SourceLine *target_line_at(const Target *target, uint32_t address)
{
    uint32_t offset = 0;
    return target_offset_of(target, address, &offset) ? program_line_at(target->program, offset) : NULL;
}

char *target_name_address(const Target *target, uint32_t address)
{
    uint32_t offset = 0;
    const Symbol *routine =
        target_offset_of(target, address, &offset) ? program_routine_at(target->program, offset) : NULL;
    if (!routine)
        return g_strdup_printf("$%06X", address);
    if (offset == routine->offset)
        return g_strdup_printf("$%06X (%s)", address, routine->name);
    return g_strdup_printf("$%06X (%s+%u)", address, routine->name, offset - routine->offset);
}
