#include "target/target.h"

#include "atari/atari_machine.h"
#include "atari/detect.h"

#include <string.h>

enum { BRK_VECTOR_BYTES = 2, SMALLEST_BANK = 2048 };

GBytes *target_rom(const Program *program, uint32_t *lead)
{
    size_t size = 0;
    const uint8_t *image = program_image(program, &size);
    const SourceLine *last = program_is_source(program) ? program_line_at(program, (uint32_t)size - 1) : NULL;
    size_t tail = last ? -(size_t)(last->address + last->size) % SMALLEST_BANK : SMALLEST_BANK;
    *lead = 0;
    if (tail > BRK_VECTOR_BYTES || !((size + tail) & (size + tail - 1)))
        tail = tail > BRK_VECTOR_BYTES ? 0 : tail;
    else
        *lead = (uint32_t)(-(size + tail) % (size < SMALLEST_BANK ? SMALLEST_BANK : CART_WINDOW));
    size_t total = *lead + size + tail;
    uint8_t *rom = memset(g_malloc(total), 0xFF, total);
    memcpy(rom + *lead, image, size);
    return g_bytes_new_take(rom, total);
}

Target *target_load(const char *path, const TargetOptions *options, GError **error)
{
    Program *program = program_load(path, &options->load, error);
    if (!program)
        return NULL;
    g_autoptr(Target) target = g_new0(Target, 1);
    target->program = program;
    size_t size = 0;
    const uint8_t *rom = g_bytes_unref_to_data(target_rom(program, &target->lead), &size);
    if (!cart_identify(&target->cart, rom, size, options->cart, error)) {
        g_prefix_error(error, "%s: %s", path, program_is_source(program) ? "as assembled, " : "");
        return NULL;
    }
    target->tv = options->tv == TV_DETECT ? tv_detect(&target->cart) : options->tv;
    return g_steal_pointer(&target);
}

void target_free(Target *target)
{
    program_free(target->program);
    g_free((void *)target->cart.rom);
    g_free(target);
}

Machine *target_machine(const Target *target)
{
    return atari_machine_new(&target->cart, target->tv);
}
