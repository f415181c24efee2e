/* The fast 6507, with and without an observer, against the general one on seeded random programs. */
#include "atari/bus.h"
#include "support/test.h"

#include <string.h>

enum { SEEDS_PER_TYPE = 30, FRAMES = 4, ROM_4K = 4096 };

typedef struct {
    Console console;
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    int16_t samples[MAX_FRAME_SAMPLES];
    Frame frame;
} Machine2600;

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

static void run_frame(Machine2600 *machine, const Cartridge *cart, Watch *watch)
{
    machine->frame = (Frame){machine->rows, machine->samples, watch};
    if (watch)
        watch->event_count = 0;
    console_run_frame(&machine->console, cart, &machine->frame);
}

static void assert_same(const Machine2600 *one, const Machine2600 *other, const Cartridge *cart)
{
    const Console *a = &one->console, *b = &other->console;
    assert_int_equal(a->now, b->now);
    assert_memory_equal(&a->cpu, &b->cpu, sizeof a->cpu);
    assert_memory_equal(a->riot.ram, b->riot.ram, RAM_SIZE);
    assert_int_equal(a->riot.wraps_at, b->riot.wraps_at);
    assert_memory_equal(&a->cart, &b->cart, offsetof(CartState, ram) + cart->type->ram_size);
    assert_int_equal(one->frame.lines, other->frame.lines);
    assert_memory_equal(one->rows, other->rows, (size_t)one->frame.lines * LINE_PIXELS);
    assert_memory_equal(one->samples, other->samples, sizeof one->samples);
}

/* A tracing observer makes every instruction take the general step. */
static void compare_cpus(const CartType *type, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    uint32_t size = MIN(type->max_size, MAX(type->min_size, 4 * ROM_4K));
    g_autofree uint8_t *rom = random_rom(random, size);
    Cartridge cart = {type, rom, size};
    g_autofree uint16_t *bends = g_new0(uint16_t, size + ADDRESS_SPACE);
    g_autofree uint8_t *stayed = g_new0(uint8_t, size + ADDRESS_SPACE);
    g_autofree Watch *watches = g_new0(Watch, 2);
    g_autofree Machine2600 *machines = g_new0(Machine2600, 3);
    for (int i = 0; i < 2; i++) {
        watches[i].bends = bends;
        watches[i].stayed_in_page = watches[i].ran = stayed;
        watches[i].tracing = i;
    }
    for (int i = 0; i < 3; i++)
        console_power_on(&machines[i].console, &cart, TV_NTSC, type->start_bank);
    for (int frame = 0; frame < FRAMES; frame++) {
        run_frame(&machines[0], &cart, &watches[1]);
        run_frame(&machines[1], &cart, NULL);
        run_frame(&machines[2], &cart, &watches[0]);
        assert_same(&machines[0], &machines[1], &cart);
        assert_same(&machines[0], &machines[2], &cart);
    }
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
