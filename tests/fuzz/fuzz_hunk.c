/* Hunk executables with their symbols and lines, read and then loaded into a machine. */
#include "amiga_project.h"
#include "program/hunk_reader.h"
#include "support/amiga_invariants.h"
#include "target/amiga_target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    if (!hunk_is_executable(contents))
        return 0;
    g_autoptr(GError) error = NULL;
    const LoadOptions options = {.include_folders = (const char *const[]){SOURCE_FOLDER "/tests/fuzz/seeds", NULL}};
    Program *program = hunk_read(project_path("program"), contents, &options, &error);
    assert_loaded_or_refused(program, error);
    if (!program)
        return 0;
    assert_amiga_program_is_sound(program);

    g_autoptr(Target) target = g_new(Target, 1);
    *target = (Target){.program = program, .platform = PLATFORM_AMIGA500, .tv = TV_PAL, .ram = STANDARD_RAM};
    if (!target_place_hunks(target, NULL, &error))
        return 0;
    const Executable *executable = program_executable(program);
    for (size_t i = 0; i < executable->hunk_count; i++) {
        const Hunk *hunk = &executable->hunks[i];
        uint32_t offset = 0;
        g_assert_true(!hunk->size || (target_offset_of(target, target->hunk_addresses[i] + hunk->size - 1, &offset) &&
                                      offset == hunk->offset + hunk->size - 1));
    }
    return 0;
}
