/* The fast 6507, with and without an observer, against the general one on seeded random programs. */
#include "atari/bus.h"
#include "support/cpu_paths.h"
#include "support/test.h"

#include <string.h>

enum { SEEDS_PER_TYPE = 30, FRAMES = 4, ROM_4K = 4096 };

static void append(GByteArray *code, const uint8_t *bytes, unsigned count)
{
    g_byte_array_append(code, bytes, count);
}

#define APPEND(code, ...) append(code, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

/* Sets the timer and waits for it in one of the ways that the fast CPU skips through. */
static void append_timer_wait(GByteArray *code, GRand *random)
{
    static const uint8_t LOADS[] = {0xAD, 0xAE, 0xAC, 0x2C, 0xAF}, BRANCHES[] = {0xD0, 0x10, 0x30, 0xF0};
    uint32_t bits = g_rand_int(random);
    APPEND(code, 0xA9, (uint8_t)bits, 0x8D, (uint8_t)(TIM1T + (bits >> 8) % 3), 0x02);
    APPEND(code, LOADS[(bits >> 12) % 5], (uint8_t)(INTIM + (bits >> 16 & 1)), 0x02, BRANCHES[bits >> 20 & 3], 0xFB);
}

/* Any instruction but a jam, mostly with an operand that reaches a chip or a hotspot. */
static void append_instruction(GByteArray *code, GRand *random)
{
    static const uint8_t PAGES[] = {0x00, 0x00, 0x01, 0x02, 0x10, 0x11, 0x18, 0xFF, 0xFF};
    uint8_t bytes[] = {(uint8_t)g_rand_int(random), (uint8_t)g_rand_int(random),
                       PAGES[g_rand_int(random) % sizeof PAGES]};
    const Opcode *opcode = &OPCODES[bytes[0]];
    if (opcode->mode == MODE_REL)
        bytes[1] = 0;
    if (opcode->operation != OP_JAM && (opcode->operation < OP_BRK || g_rand_int_range(random, 0, 8) == 0))
        append(code, bytes, mode_length(opcode->mode));
}

static uint8_t *random_rom(GRand *random, uint32_t size)
{
    GByteArray *code = g_byte_array_new();
    while (code->len < size)
        (g_rand_int_range(random, 0, 150) ? append_instruction : append_timer_wait)(code, random);
    for (uint32_t end = 2048; end <= size; end += 2048)
        memcpy(code->data + end - 4, (uint8_t[]){0x00, 0xFC, (uint8_t)g_rand_int(random), 0xFA}, 4);
    return g_byte_array_free(code, false);
}

static void compare_cpus(const CartType *type, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    uint32_t size = MIN(type->max_size, MAX(type->min_size, 4 * ROM_4K));
    g_autofree uint8_t *rom = random_rom(random, size);
    assert_cpus_agree(&(Cartridge){type, rom, size}, FRAMES);
}

static void fast_and_watched_cpus_equal_the_general_one(G_GNUC_UNUSED void **state)
{
    unsigned seed = 0;
    for (const CartType *type = CART_TYPES; type->name; type++)
        for (int i = 0; i < SEEDS_PER_TYPE; i++)
            compare_cpus(type, seed++);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fast_and_watched_cpus_equal_the_general_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
