/* The CIA and the keyboard. */
#include "amiga/keyboard.h"
#include "support/test.h"

enum { START = 0x01, ONE_SHOT = 0x08, SERIAL_OUT = 0x40, CASCADE = 0x40, ALARM = 0x80 };

static Cia with_timer_a(uint8_t count, uint8_t control)
{
    Cia cia = {0};
    cia_reset(&cia, 0);
    cia_write(&cia, CIA_CRA, control & ONE_SHOT, 0);
    cia_write(&cia, CIA_TALO, count, 0);
    cia_write(&cia, CIA_TAHI, 0, 0);
    cia_write(&cia, CIA_CRA, control, 0);
    return cia;
}

static void a_timer_has_a_period_of_one_more_than_its_latch(void **state)
{
    (void)state;
    Cia cia = with_timer_a(2, START);
    static const uint8_t counts[] = {2, 2, 2, 1, 0, 2, 1, 0, 2};
    for (unsigned tick = 0; tick < G_N_ELEMENTS(counts); tick++) {
        assert_int_equal(cia_read(&cia, CIA_TALO, tick), counts[tick]);
        assert_int_equal(cia_read(&cia, CIA_ICR, tick), tick == 5 || tick == 8);
    }
}

static void the_high_byte_starts_a_one_shot(void **state)
{
    (void)state;
    Cia cia = with_timer_a(100, ONE_SHOT);
    cia_write(&cia, CIA_ICR, 0x81, 0);
    assert_true(cia_next_interrupt(&cia) == CIA_NEVER);
    cia_write(&cia, CIA_TAHI, 0, 10);
    assert_int_equal(cia_next_interrupt(&cia), 114);
    assert_int_equal(cia_read(&cia, CIA_CRA, 113), START | ONE_SHOT);
    assert_int_equal(cia_read(&cia, CIA_CRA, 114), ONE_SHOT);
    assert_int_equal(cia_read(&cia, CIA_TALO, 500), 100);
    assert_int_equal(cia_read(&cia, CIA_ICR, 500), 0x81);
    assert_false(cia_interrupts(&cia));
}

static void timer_a_drives_timer_b_and_the_serial_port(void **state)
{
    (void)state;
    Cia cia = with_timer_a(9, START | SERIAL_OUT);
    cia_write(&cia, CIA_TBLO, 4, 0);
    cia_write(&cia, CIA_TBHI, 0, 0);
    cia_write(&cia, CIA_CRB, START | CASCADE, 0);
    cia_write(&cia, CIA_SDR, 0x55, 0);
    cia_write(&cia, CIA_ICR, 0x88, 0);
    assert_int_equal(cia_next_interrupt(&cia), 2 + 16 * 10);
    cia_write(&cia, CIA_ICR, 0x82, 0);
    assert_int_equal(cia_next_interrupt(&cia), 2 + 5 * 10);
}

static void set_tod(Cia *cia, uint32_t value)
{
    for (unsigned place = 3; place--;)
        cia_write(cia, CIA_TODLO + place, (uint8_t)(value >> 8 * place), 0);
}

static void the_clock_latches_stops_and_rings(void **state)
{
    (void)state;
    Cia cia = with_timer_a(0, 0);
    cia_write(&cia, CIA_CRB, ALARM, 0);
    set_tod(&cia, 0x000005);
    cia_write(&cia, CIA_CRB, 0, 0);
    set_tod(&cia, 0xFFFFFE);
    cia_read(&cia, CIA_ICR, 0);
    cia_write(&cia, CIA_ICR, 0x84, 0);
    assert_int_equal(cia_pulses_to_interrupt(&cia), 7);
    assert_int_equal(cia_read(&cia, CIA_TODHI, 0), 0xFF);
    cia_count_tod(&cia, 6);
    assert_false(cia_interrupts(&cia));
    assert_int_equal(cia_read(&cia, CIA_TODLO, 0), 0xFE);
    assert_int_equal(cia_read(&cia, CIA_TODLO, 0), 4);
    cia_count_tod(&cia, 3);
    assert_int_equal(cia_read(&cia, CIA_ICR, 0), 0x84);
    cia_write(&cia, CIA_TODHI, 0, 0);
    cia_count_tod(&cia, 3);
    assert_int_equal(cia_read(&cia, CIA_TODLO, 0), 7);
}

static void a_port_shows_its_outputs_and_what_pulls_it_low(void **state)
{
    (void)state;
    Cia cia = with_timer_a(0, 0);
    cia.pulled_low[0] = CIAA_FIRE1;
    cia_write(&cia, CIA_DDRA, CIAA_LED | CIAA_OVERLAY, 0);
    cia_write(&cia, CIA_PRA, CIAA_LED, 0);
    assert_int_equal(cia_read(&cia, CIA_PRA, 0), 0x7E);
}

/* One CIA jumps from access to access while its twin goes tick by tick. */
static void jumps_and_forecasts_agree_with_ticking(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(8520);
    Cia lazy = with_timer_a(5, START), ticked = lazy;
    unsigned interrupts = 0;
    for (unsigned round = 0; round < 30000; round++) {
        CiaRegister reg = g_rand_int(random) % 16;
        uint64_t end = lazy.now + g_rand_int(random) % 60, forecast = cia_next_interrupt(&lazy);
        uint64_t steady = cia_steady_until(&lazy, reg);
        Cia probe = lazy;
        uint8_t before = cia_read(&probe, reg, lazy.now);
        while (ticked.now < end) {
            bool was_active = cia_interrupts(&ticked);
            cia_run_to(&ticked, ticked.now + 1);
            assert_int_equal(!was_active && cia_interrupts(&ticked), ticked.now == forecast);
            interrupts += ticked.now == forecast;
            probe = ticked;
            assert_true(ticked.now >= steady || cia_read(&probe, reg, ticked.now) == before);
        }
        assert_int_equal(cia_read(&lazy, reg, end), cia_read(&ticked, reg, end));
        reg = g_rand_int(random) % 16;
        uint8_t value = reg == CIA_TAHI || reg == CIA_TBHI ? 0 : (uint8_t)g_rand_int(random);
        value = reg == CIA_TALO || reg == CIA_TBLO ? value % 16 : value;
        cia_write(&lazy, reg, value, end);
        cia_write(&ticked, reg, value, end);
    }
    assert_true(interrupts > 200);
}

static void the_keyboard_sends_the_next_code_after_a_handshake(void **state)
{
    (void)state;
    enum { SPACE = 0x40, ESCAPE = 0x45 };
    Cia cia = with_timer_a(0, 0);
    Keyboard keyboard = {0};
    keyboard_set_keys(&keyboard, (uint64_t[]){0, 1 << SPACE % 64 | 1 << ESCAPE % 64}, 0);
    keyboard_set_keys(&keyboard, (uint64_t[]){0, 1 << SPACE % 64}, 0);
    static const uint8_t codes[] = {0x7F, 0x75, 0x74};
    for (unsigned i = 0; i < G_N_ELEMENTS(codes); i++) {
        uint64_t tick = keyboard_next_event(&keyboard);
        assert_true(tick < 2000);
        keyboard_run_to(&keyboard, &cia, tick);
        assert_int_equal(cia_read(&cia, CIA_ICR, tick), 0x08);
        assert_int_equal(cia_read(&cia, CIA_SDR, tick), codes[i]);
        assert_true(keyboard_next_event(&keyboard) > 100000);
        cia_write(&cia, CIA_CRA, SERIAL_OUT, tick);
        cia_write(&cia, CIA_CRA, 0, tick + 70);
        keyboard_run_to(&keyboard, &cia, tick + 70);
    }
    assert_true(keyboard_next_event(&keyboard) == CIA_NEVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timer_has_a_period_of_one_more_than_its_latch),
        cmocka_unit_test(the_high_byte_starts_a_one_shot),
        cmocka_unit_test(timer_a_drives_timer_b_and_the_serial_port),
        cmocka_unit_test(the_clock_latches_stops_and_rings),
        cmocka_unit_test(a_port_shows_its_outputs_and_what_pulls_it_low),
        cmocka_unit_test(jumps_and_forecasts_agree_with_ticking),
        cmocka_unit_test(the_keyboard_sends_the_next_code_after_a_handshake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
