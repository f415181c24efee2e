/* 68000 ELF objects and executables, with their DWARF. */
#include "amiga_project.h"
#include "program/c/c_program.h"
#include "program/c/elf_reader.h"
#include "support/amiga_invariants.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    if (!elf_is_file(contents))
        return 0;
    g_autoptr(GError) error = NULL;
    const LoadOptions options = {.include_folders = (const char *const[]){SOURCE_FOLDER "/tests/fuzz/seeds", NULL}};
    g_autoptr(Program) program = c_program_load(project_path("program.elf"), contents, &options, &error);
    assert_loaded_or_refused(program, error);
    if (program)
        assert_amiga_program_is_sound(program);
    return 0;
}
