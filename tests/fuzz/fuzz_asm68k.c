/* 68000 source, assembled and linked. What follows a form feed is a second source, and a first byte below 8 chooses
 * the dialect. */
#include "amiga_project.h"
#include "program/amiga_source.h"
#include "support/amiga_invariants.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const dialects[] = {
        "-no-opt",
        "-devpac",
        "-phxass",
        "-asmone",
        "-esc -spaces -allmp",
        "-m68010 -align -guess-ext",
        "-opt-size",
        "-opt-speed -opt-allbra -opt-brajmp -opt-clr -opt-lsl -opt-movem -opt-mul -opt-nmoveq -opt-pea -opt-st"};
    LoadOptions options = {0};
    if (size && *data < G_N_ELEMENTS(dialects)) {
        options.vasm_flags = dialects[*data++];
        size--;
    }
    const uint8_t *feed = memchr(data, '\f', size);
    size_t first_size = feed ? (size_t)(feed - data) : size;
    g_autoptr(GBytes) first = g_bytes_new(data, first_size);
    g_autoptr(GBytes) second = feed ? g_bytes_new(feed + 1, size - first_size - 1) : NULL;
    options.with = feed ? (const char *const[]){"second.s", NULL} : NULL;

    g_autoptr(AmigaBuild) build = amiga_build_new(project_path("main.s"), &options);
    amiga_build_assemble(build, project_path("main.s"), first, false);
    if (second)
        amiga_build_assemble(build, project_path("second.s"), second, false);
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = amiga_build_link(build, &error);
    assert_loaded_or_refused(program, error);
    if (!program)
        return 0;
    assert_amiga_program_is_sound(program);
    const Executable *executable = program_executable(program);
    for (size_t i = 0; i < executable->hunk_count; i++)
        assert_nothing_from_outside(executable->hunks[i].bytes, executable->hunks[i].stored);
    return 0;
}
