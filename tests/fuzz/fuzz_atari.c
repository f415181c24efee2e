/* The 2600 on random code, in every type of cartridge. The 6507's three paths must agree, and `check` and `prove` must
 * end. The input is a byte for the type, one of flags, and the code. */
#include "atari/detect.h"
#include "fuzz.h"
#include "program/store.h"
#include "prove/prove.h"
#include "support/cpu_paths.h"

#include <string.h>

enum { HEAD_BYTES = 2, SLICE_BYTES = 1024, FRAME_AT = 0x3A0, RESET_VECTOR_AT = 0x3FC, RTS = 0x60 };
enum { COMPARED_FRAMES = 3, CHECKED_FRAMES = 8, PROOF_STEPS = 100000 };
/* The second byte. */
enum { BARE = 1, ON_PAL = 2 };
/* `check` and `prove` take far longer than a run, so a hash picks the few inputs that get them. */
enum { JOB_PROVE, JOB_CHECK, JOBS = 17 };

/* At $FFA0: a steady frame that calls the code, at $FC00, under a timer. */
static const uint8_t FRAME[] = {
    0xD8, 0xA2, 0x00, 0x8A, 0xA8, 0xCA, 0x9A, 0x48, 0xD0, 0xFB, /* clear RAM and the TIA */
    0xA9, 0x0E, 0x85, 0x02, 0x85, 0x00, 0x4A, 0xD0, 0xF9,       /* three lines of VSYNC */
    0xA9, 0x14, 0x8D, 0x97, 0x02, 0x20, 0x00, 0xFC,             /* set T1024T, and call */
    0xAD, 0x84, 0x02, 0xD0, 0xFB, 0x4C, 0xAA, 0xFF,             /* wait, and go round */
};

/* Whichever slice a board maps at $FC00 holds the code, with one byte that tells the slices apart. */
static GBytes *make_rom(const CartType *type, const uint8_t *code, size_t length, bool bare)
{
    size_t size = CLAMP(4 * CART_WINDOW, type->min_size, type->max_size);
    const uint8_t vectors[] = {bare ? 0x00 : 0xA0, bare ? 0xFC : 0xFF, 0x00, 0xFC};
    uint8_t *rom = memset(g_malloc(size), RTS, size);
    for (size_t at = 0; at < size; at += SLICE_BYTES) {
        memcpy(rom + at, code, MIN(length, FRAME_AT - 2));
        rom[at + FRAME_AT - 1] = (uint8_t)(at / SLICE_BYTES);
        memcpy(rom + at + FRAME_AT, FRAME, sizeof FRAME);
        memcpy(rom + at + RESET_VECTOR_AT, vectors, sizeof vectors);
    }
    return g_bytes_new_take(rom, size);
}

static void run_job(const Target *target, unsigned job)
{
    g_autoptr(InputScript) input = input_script_new("right@3-6,fire@5-7", NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    CheckOptions options = {CHECKED_FRAMES, input};
    if (job == JOB_CHECK) {
        g_autoptr(Report) report = check_target(target, &options);
        report_write_text(report, false, out);
        report_write_json(report, out);
    } else if (job == JOB_PROVE) {
        g_autoptr(Proof) proof = prove_target(target, &(ProveOptions){.check = options, .step_budget = PROOF_STEPS});
        proof_write_text(proof, false, out);
        proof_write_json(proof, out);
    }
    g_assert_true(g_utf8_validate(out->str, (gssize)out->len, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= HEAD_BYTES)
        return 0;
    const CartType *type = CART_TYPES;
    for (unsigned i = 0; i < data[0]; i++)
        type = type[1].name ? type + 1 : CART_TYPES;
    g_autoptr(Program) program = program_new("game.bin");
    program->image = make_rom(type, data + HEAD_BYTES, size - HEAD_BYTES, data[1] & BARE);
    Target target = {program, PLATFORM_ATARI2600, data[1] & ON_PAL ? TV_PAL : TV_NTSC};
    size_t rom_size = 0;
    const uint8_t *rom = program_image(program, &rom_size);
    unsigned job = g_bytes_hash(program->image) % JOBS;
    if (job == JOB_CHECK)
        cart_identify(&target.cart, rom, rom_size, NULL, NULL);
    g_assert_true(cart_identify(&target.cart, rom, rom_size, type->name, NULL));
    assert_cpus_agree(&target.cart, COMPARED_FRAMES);
    run_job(&target, job);
    return 0;
}
