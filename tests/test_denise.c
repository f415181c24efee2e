/* Holds Denise's line renderer against the pixel-by-pixel model, on seeded random fields. */
#include "amiga/denise_line.h"
#include "support/denise_model.h"
#include "support/test.h"

#include <string.h>

enum { FIELDS = 600, LINES = 24, MAX_CLOCKS = 228, FIELD_PIXELS = LINES * 2 * MAX_CLOCKS + 64, MOST_AT_ONCE = 4 };

/* What happens at one pixel of the field. */
typedef struct {
    unsigned count, regs[MOST_AT_ONCE], values[MOST_AT_ONCE];
    bool ends_border, reads_clxdat;
    uint16_t clxdat; /* as Denise gave it */
} Moment;

typedef struct {
    GRand *random;
    bool tame;     /* as most programs are: no sprites, and few writes once the picture has begun */
    unsigned busy; /* writes in a hundred slots */
    Denise denise;
    Screen *screen;
    unsigned line_x, clocks[LINES];
    Moment moments[FIELD_PIXELS];
} Field;

static unsigned below(Field *field, unsigned limit)
{
    return (unsigned)g_rand_int_range(field->random, 0, (int)limit);
}

static void tell_model(Field *field, unsigned clock, unsigned reg, unsigned value)
{
    Moment *moment = &field->moments[field->line_x + 2 * clock + denise_model_delay(reg)];
    assert_in_range(moment->count, 0, MOST_AT_ONCE - 1);
    moment->regs[moment->count] = reg;
    moment->values[moment->count++] = value;
    moment[-1].ends_border |= reg == BPL1DAT;
}

static void write_both(Field *field, unsigned clock, unsigned reg, unsigned value)
{
    tell_model(field, clock, reg, value);
    denise_write(&field->denise, clock, reg, (uint16_t)value);
}

static unsigned usual_value(unsigned reg, unsigned value)
{
    switch (reg) {
    case BPLCON0: return value & BPLCON0_BPU;
    case BPLCON1: return value % 16 * 0x11;
    case BPLCON2: return 0x24;
    case CLXCON: return 0;
    case DIWSTRT: return 0x68 + value % 32;
    case DIWSTOP: return 0xB0 + value % 32;
    default: return value;
    }
}

static void write_anything(Field *field, unsigned clock, bool fetching)
{
    static const unsigned CONTROLS[] = {BPLCON0, BPLCON0, BPLCON1, BPLCON1, BPLCON2, CLXCON, DIWSTRT, DIWSTOP};
    unsigned kind = below(field, 10), value = below(field, 0x10000), reg = CONTROLS[below(field, 8)];
    if (kind < 3)
        reg = COLOR00 + 2 * (kind ? below(field, 32) : 0);
    else if (kind < 7 && !field->tame)
        reg = SPR0POS + 2 * below(field, 32);
    else if (kind == 7 && !fetching && clock > 8)
        reg = BPL1DAT + 2 * below(field, 6);
    if (reg == BPLCON0 && below(field, 2))
        value = (5 + below(field, 2)) << BPLCON0_BPU_SHIFT | (value & BPLCON0_HOMOD);
    if (reg == BPLCON1 && below(field, 2))
        value = value % 16 * 0x11;
    if (reg >= SPR0POS && reg < COLOR00 && reg % 8 == 0 && below(field, 2))
        value = clock + below(field, 12); /* just ahead of the beam */
    if (field->tame && below(field, 8))
        value = usual_value(reg, value);
    write_both(field, clock, reg, value);
}

/* Returns the clock of the last load. */
static unsigned fetch(Field *field, unsigned clock, unsigned clocks)
{
    uint8_t words[DENISE_PLANES][2 * DENISE_MAX_LOADS + DENISE_SLACK_BYTES] = {{0}};
    const uint8_t *from[DENISE_PLANES];
    unsigned step = below(field, 3) ? 8 : 4, most = (clocks - clock + step - 1) / step;
    unsigned count = below(field, field->tame ? 8 : 2) ? most : 1 + below(field, most),
             planes = 1 + below(field, step == 8 ? 6 : 4);
    bool sparse = below(field, 2);
    for (unsigned plane = 0; plane < planes; plane++) {
        from[plane] = words[plane];
        for (unsigned i = 0; i < count; i++) {
            unsigned word = sparse && below(field, 4) ? 0 : below(field, 0x10000);
            words[plane][2 * i] = (uint8_t)(word >> 8);
            words[plane][2 * i + 1] = (uint8_t)word;
            tell_model(field, clock + i * step - plane % step, BPL1DAT + 2 * plane, word);
        }
    }
    denise_fetch(&field->denise, clock, step, count, planes, from);
    return clock + (count - 1) * step;
}

static void run_line(Field *field, unsigned line)
{
    unsigned clocks = field->clocks[line] = 227 + below(field, 2);
    unsigned next_fetch = below(field, 6) ? 0x1F + below(field, 0x30) : MAX_CLOCKS + 8, fetch_end = 0;
    for (unsigned clock = line ? 0 : 8; clock < clocks; clock++) {
        if (clock + 7 == next_fetch && next_fetch < clocks) {
            fetch_end = fetch(field, next_fetch, clocks);
            next_fetch = fetch_end + 8 + (below(field, 2) ? 0 : below(field, 30));
        }
        if (below(field, 100) < (!line ? 100 : field->tame && clock > 0x30 ? 0 : field->busy))
            write_anything(field, clock, clock <= fetch_end);
        if (!below(field, field->tame ? 2000 : 200)) {
            Moment *moment = &field->moments[field->line_x + 2 * clock];
            moment->reads_clxdat = true;
            moment->clxdat = denise_read_clxdat(&field->denise, clock);
        }
    }
    denise_end_line(&field->denise, clocks, (int)line, field->screen);
    field->line_x += 2 * clocks;
}

static void compare_with_model(const Field *field, unsigned seed)
{
    DeniseModel model = {0};
    const Moment *moment = &field->moments[16];
    for (unsigned line = 0; line < LINES; line++) {
        denise_model_begin_line(&model);
        unsigned pixels = 2 * field->clocks[line];
        bool split = false;
        for (unsigned x = 16; x < 16 + pixels; x++, moment++) {
            if (moment->reads_clxdat && moment->clxdat != (model.clxdat | 0x8000))
                fail_msg("seed %u, line %u, x %u: CLXDAT is %04x, not %04x", seed, line, x, moment->clxdat,
                         model.clxdat);
            model.clxdat = moment->reads_clxdat ? 0 : model.clxdat;
            model.border_ended |= moment->ends_border;
            for (unsigned i = 0; i < moment->count; i++)
                denise_model_write(&model, moment->regs[i], moment->values[i]);
            uint16_t halves[2];
            denise_model_pixel(&model, 2 + (x - 2) % pixels, x, halves);
            for (unsigned half = 0; field->screen && x - SCREEN_FIRST_X < SCREEN_WIDTH && half < 2; half++) {
                uint16_t drawn = screen_half_pixel(field->screen, line, 2 * (x - SCREEN_FIRST_X) + half);
                if (drawn != halves[half])
                    fail_msg("seed %u, line %u, x %u.%u: %03x, not %03x", seed, line, x, half, drawn, halves[half]);
                split = split || halves[0] != halves[1];
            }
        }
        assert_true(!field->screen || field->screen->split[line] == split);
    }
}

static void run_fields(Screen *screen)
{
    for (unsigned seed = 0; seed < FIELDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree Field *field = g_new0(Field, 1);
        field->random = random;
        field->busy = (const unsigned[]){0, 1, 4, 15, 60}[seed % 5];
        field->screen = screen;
        field->tame = seed % 3 == 0;
        for (unsigned line = 0; line < LINES; line++)
            run_line(field, line);
        denise_end_field(&field->denise, screen);
        compare_with_model(field, seed);
    }
}

static void pixels_and_collisions_match_the_model(G_GNUC_UNUSED void **state)
{
    g_autofree Screen *screen = g_new0(Screen, 1);
    run_fields(screen);
    static const uint16_t UNTOUCHED[SCREEN_WIDTH];
    assert_memory_equal(screen->pixels[LINES], UNTOUCHED, sizeof UNTOUCHED);
    assert_memory_equal(screen->right_halves[LINES], UNTOUCHED, sizeof UNTOUCHED);
}

static void collisions_need_no_screen(G_GNUC_UNUSED void **state)
{
    run_fields(NULL);
}

static void both_kinds_of_vector_draw_the_same(G_GNUC_UNUSED void **state)
{
    if (!host_has_avx2())
        skip();
    g_autofree Screen *screens = g_new0(Screen, 2);
    for (unsigned seed = 0; seed < FIELDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree Field *field = g_new0(Field, 1);
        field->random = random;
        field->busy = seed % 20;
        field->tame = seed % 3 == 0;
        for (unsigned line = 0; line < LINES; line++) {
            run_line(field, line);
            const DeniseLine *waiting = &field->denise.lines[!field->denise.current];
            DeniseRegisters plain = field->denise.registers, wide = plain;
            assert_int_equal(denise_draw(&plain, waiting, field->clocks[line], NEVER_X, field->tame, &screens[0]),
                             denise_draw_avx2(&wide, waiting, field->clocks[line], NEVER_X, field->tame, &screens[1]));
            for (unsigned x = 0; x < 2 * SCREEN_WIDTH; x++)
                assert_int_equal(screen_half_pixel(&screens[0], line, x), screen_half_pixel(&screens[1], line, x));
        }
    }
}

static void writes_out_of_order_stay_within_their_row(G_GNUC_UNUSED void **state)
{
    static const uint8_t WORDS[DENISE_PLANE_BYTES] = {0xA5, 0x5A, 0xFF};
    static const uint16_t UNTOUCHED[SCREEN_WIDTH];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree Screen *screen = g_new0(Screen, 1);
    g_autofree Field *field = g_new0(Field, 1);
    field->random = random;
    for (unsigned line = 0; line < 3000; line++) {
        for (unsigned left = below(field, line % 10 ? 20 : 900); left; left--) {
            unsigned clock = below(field, MAX_CLOCKS), step = 4U << below(field, 2);
            unsigned reg = below(field, 2) ? BPLCON0 + 2 * below(field, 12) : SPR0POS + 2 * below(field, 64);
            denise_write(&field->denise, clock, left % 9 ? reg : DIWSTRT + left % 2 * 2, (uint16_t)g_rand_int(random));
            if (!below(field, 4))
                denise_fetch(&field->denise, clock, step, 1 + (MAX_CLOCKS - clock) / step, 2,
                             (const uint8_t *[]){WORDS, WORDS});
        }
        denise_end_line(&field->denise, MAX_CLOCKS - line % 2, 1, screen);
    }
    assert_memory_not_equal(screen->pixels[1], UNTOUCHED, sizeof UNTOUCHED);
    assert_memory_equal(screen->pixels[0], UNTOUCHED, sizeof UNTOUCHED);
    assert_memory_equal(screen->pixels[2], UNTOUCHED, sizeof UNTOUCHED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_and_collisions_match_the_model),
        cmocka_unit_test(collisions_need_no_screen),
        cmocka_unit_test(both_kinds_of_vector_draw_the_same),
        cmocka_unit_test(writes_out_of_order_stay_within_their_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
