/* The TIA's masks and forecasts against a plain model, on seeded random writes. */
#include "atari/bus.h"
#include "support/plain_tia.h"
#include "support/test.h"

#include <string.h>

enum { SEEDS = 300, LINES = 120 };

typedef struct {
    Console console;
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    PlainTia plain;
} Pair;

/* A random few of the registers, so that rare pairs meet often. */
static unsigned choose_registers(GRand *random, uint8_t *chosen)
{
    unsigned count = 0;
    double share = g_rand_double_range(random, 0.15, 1);
    for (unsigned address = VBLANK; address <= CXCLR; address++) {
        bool pictorial = address == VBLANK || (address >= NUSIZ0 && address <= RESBL) || address >= GRP0;
        if (pictorial && (address == GRP0 || g_rand_double(random) < share))
            chosen[count++] = (uint8_t)address;
    }
    return count;
}

static Cycle next_access(GRand *random, Cycle now)
{
    int choice = g_rand_int_range(random, 0, 100);
    /* Lines with no write are copied, and writes early in a line meet HMOVE and the comb. */
    if (choice < 8)
        return (now / LINE_CYCLES + (choice ? 1 : 4)) * LINE_CYCLES + 3;
    return now + g_rand_int_range(random, 3, choice < 70 ? 7 : 24);
}

static void assert_painters_agree(const Tia *tia)
{
    uint8_t portable[LINE_PIXELS], wide[LINE_PIXELS];
    if (!host_has_avx2())
        return;
    tia_paint(tia, LINE_CLOCKS, portable);
    tia_paint_avx2(tia, LINE_CLOCKS, wide);
    assert_memory_equal(portable, wide, LINE_PIXELS);
}

static void run_seed(unsigned seed, bool painting)
{
    static const uint8_t SET_UP[][2] = {{COLUP0, 0x1E}, {COLUP1, 0x46}, {COLUPF, 0x88}, {COLUBK, 0xC2},
                                        {ENAM0, 2},     {ENAM1, 2},     {ENABL, 2},     {GRP1, 0xD7}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Pair *pair = g_new0(Pair, 1);
    Frame frame = {.rows = painting ? pair->rows : NULL};
    Run run = {&pair->console, &(Cartridge){.type = CART_TYPES}, &frame};
    tia_power_on(&pair->console.tia);
    plain_tia_power_on(&pair->plain);
    uint8_t registers[TIA_WRITE_COUNT];
    unsigned count = choose_registers(random, registers), step = 0;
    for (Cycle now = 3; now < (LINES + 5) * LINE_CYCLES; now = next_access(random, now), step++) {
        while (pair->plain.ticks < now * CLOCKS_PER_CYCLE)
            plain_tia_tick(&pair->plain);
        uint8_t value = (uint8_t)g_rand_int(random), address = registers[g_rand_int(random) % count];
        if (step < G_N_ELEMENTS(SET_UP)) {
            address = SET_UP[step][0];
            value = SET_UP[step][1];
        } else if (g_rand_int_range(random, 0, 6) == 0) {
            if (bus_read_any(&run, value % 8, now, 0) != pair->plain.collisions[value % 8])
                fail_msg("seed %u: %s differs on line %d", seed, tia_read_name(value % 8), pair->plain.line);
            assert_painters_agree(&pair->console.tia);
            continue;
        }
        bus_write_any(&run, address, now, value);
        plain_tia_write(&pair->plain, address, value);
    }
    for (int line = 0; painting && line < LINES; line++)
        if (memcmp(pair->rows[line], pair->plain.rows[line], LINE_PIXELS) != 0)
            fail_msg("seed %u: line %d differs", seed, line);
}

static void pixels_and_collisions_agree(G_GNUC_UNUSED void **state)
{
    for (unsigned seed = 0; seed < SEEDS; seed++)
        run_seed(seed, true);
}

static void collisions_agree_when_nobody_looks(G_GNUC_UNUSED void **state)
{
    for (unsigned seed = SEEDS; seed < SEEDS + SEEDS / 4; seed++)
        run_seed(seed, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_and_collisions_agree),
        cmocka_unit_test(collisions_agree_when_nobody_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
