#include "target/target.h"

#include "amiga/amiga_machine.h"
#include "atari/atari_machine.h"
#include "atari/detect.h"
#include "target/amiga_target.h"

#include <string.h>

enum { BRK_VECTOR_BYTES = 2, SMALLEST_BANK = 2048 };

GBytes *target_rom(const Program *program, uint32_t *lead)
{
    size_t size = 0;
    const uint8_t *image = program_image(program, &size);
    const SourceLine *last = program_is_source(program) ? program_line_at(program, (uint32_t)size - 1) : NULL;
    /* Three vectors at $FFFC, as other 6502s have from $FFFA, leave one past the end that no cartridge holds. */
    if (last && size > CART_WINDOW && size % SMALLEST_BANK == BRK_VECTOR_BYTES &&
        (last->address + last->size) % SMALLEST_BANK == BRK_VECTOR_BYTES) {
        *lead = 0;
        return g_bytes_new(image, size - BRK_VECTOR_BYTES);
    }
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

static bool options_apply(const TargetOptions *options, bool amiga, GError **error)
{
    const char *machine = amiga ? "an Amiga" : "an Atari 2600", *option = NULL;
    if (amiga)
        option = options->cart ? "--cart" : NULL;
    else
        option = options->fps > 0 ? "--fps" : options->ram.chip ? "the size of chip, slow or fast RAM" : NULL;
    if (option)
        return fail(error, "%s does not apply to %s program", option, machine);
    const char *control = options->input ? input_script_foreign_control(options->input, amiga) : NULL;
    return !control || fail(error, "--input uses '%s', which %s does not have", control, machine);
}

static bool plug_cartridge(Target *target, const TargetOptions *options, GError **error)
{
    size_t size = 0;
    const uint8_t *rom = g_bytes_unref_to_data(target_rom(target->program, &target->lead), &size);
    if (!cart_identify(&target->cart, rom, size, options->cart, error)) {
        g_prefix_error(error, "%s", program_is_source(target->program) ? "as assembled, " : "");
        return false;
    }
    target->tv = options->tv == TV_DETECT ? tv_detect(&target->cart) : options->tv;
    return true;
}

static bool fit_amiga(Target *target, const TargetOptions *options, GError **error)
{
    target->tv = options->tv == TV_DETECT ? TV_PAL : options->tv;
    target->ram = options->ram.chip ? options->ram : STANDARD_RAM;
    target->fps = options->fps;
    return target_place_hunks(target, options->load.watch, error);
}

Target *target_load(const char *path, const TargetOptions *options, GError **error)
{
    Program *program = program_load(path, &options->load, error);
    if (!program)
        return NULL;
    g_autoptr(Target) target = g_new0(Target, 1);
    target->program = program;
    target->platform = program_platform(program);
    bool amiga = target->platform == PLATFORM_AMIGA500;
    if (!options_apply(options, amiga, error) || !(amiga ? fit_amiga : plug_cartridge)(target, options, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&target);
}

void target_free(Target *target)
{
    g_free((void *)target->cart.rom);
    g_free(target->hunk_addresses);
    if (target->volume && !program_disk(target->program))
        target->volume->free(target->volume);
    program_free(target->program);
    g_free(target);
}

Machine *target_machine(const Target *target)
{
    if (target->platform == PLATFORM_AMIGA500)
        return amiga_machine_new(target_board(target));
    return atari_machine_new(&target->cart, target->tv);
}
