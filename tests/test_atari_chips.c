/* The RIOT, the sound channels and the TIA's inputs, against the figures of their data sheets. */
#include "atari/console.h"
#include "support/test.h"

#include <string.h>

static void the_timer_counts_at_each_interval(G_GNUC_UNUSED void **state)
{
    static const Cycle INTERVALS[] = {1, 8, 64, 1024};
    for (unsigned i = 0; i < 4; i++) {
        Riot riot;
        riot_power_on(&riot);
        riot_write(&riot, (uint16_t)(TIM1T + i), 10, 100);
        assert_int_equal(riot_read(&riot, INTIM, 101), 9);
        assert_int_equal(riot_read(&riot, INTIM, 100 + INTERVALS[i]), 9);
        assert_int_equal(riot_read(&riot, INTIM, 101 + INTERVALS[i]), 8);
        assert_int_equal(riot_read(&riot, INTIM, 100 + 10 * INTERVALS[i]), 0);
        assert_int_equal(riot_read(&riot, TIMINT, 100 + 10 * INTERVALS[i]), 0);
        assert_int_equal(riot_read(&riot, TIMINT, 101 + 10 * INTERVALS[i]), 0x80);
    }
}

static void past_zero_it_counts_cycles_until_it_is_read(G_GNUC_UNUSED void **state)
{
    Riot riot;
    riot_power_on(&riot);
    riot_write(&riot, TIM64T, 1, 0);
    assert_int_equal(riot_read(&riot, TIMINT, 80), 0x80);
    assert_int_equal(riot_read(&riot, INTIM, 65 + 27), 0xFF - 27);
    assert_int_equal(riot_read(&riot, TIMINT, 100), 0);
    assert_int_equal(riot_read(&riot, INTIM, 128), 0xFF - 27);
    assert_int_equal(riot_read(&riot, INTIM, 129), 0xFF - 28);
}

static void a_timer_set_as_it_wraps_runs_out_at_once(G_GNUC_UNUSED void **state)
{
    Riot riot;
    riot_power_on(&riot);
    riot_write(&riot, TIM1T, 5, 0);
    riot_write(&riot, TIM64T, 40, 6);
    assert_int_equal(riot_read(&riot, TIMINT, 10), 0x80);
    assert_int_equal(riot_read(&riot, INTIM, 16), 30);
}

static void ports_mix_their_pins_and_outputs(G_GNUC_UNUSED void **state)
{
    Riot riot;
    riot_power_on(&riot);
    riot_set_pins(&riot, 0xEF, 0x3B);
    riot_write(&riot, SWACNT, 0x1F, 0);
    riot_write(&riot, SWCHA, 0x15, 0);
    riot_write(&riot, SWBCNT, 0x04, 0);
    riot_write(&riot, SWCHB, 0x04, 0);
    assert_int_equal(riot_read(&riot, SWCHA, 1), 0xE5);
    assert_int_equal(riot_read(&riot, SWACNT, 1), 0x1F);
    assert_int_equal(riot_read(&riot, SWCHB, 1), 0x3F);
}

static void a_falling_edge_on_pa7_sets_its_flag_once(G_GNUC_UNUSED void **state)
{
    Riot riot;
    riot_power_on(&riot);
    riot_set_pins(&riot, 0x7F, 0xFF);
    assert_int_equal(riot_read(&riot, TIMINT, 1), 0x40);
    riot_set_pins(&riot, 0xFF, 0xFF);
    assert_int_equal(riot_read(&riot, TIMINT, 2), 0);
}

enum { SETTLING_CLOCKS = 20000, HEARD_CLOCKS = 4096 };

/* The shortest period of the output, in audio clocks. */
static unsigned period_of(uint8_t audc, uint8_t audf)
{
    AudioChannel channel = {0};
    uint8_t heard[2 * HEARD_CLOCKS];
    for (int i = -SETTLING_CLOCKS; i < 2 * HEARD_CLOCKS; i++)
        heard[MAX(i, 0)] = audio_clock(&channel, audc, audf, 15);
    unsigned period = 1;
    while (period < HEARD_CLOCKS && memcmp(heard, heard + period, HEARD_CLOCKS) != 0)
        period++;
    return period;
}

static void each_waveform_has_its_documented_period(G_GNUC_UNUSED void **state)
{
    static const unsigned PERIODS[16] = {1, 15, 465, 465, 2, 2, 31, 31, 511, 31, 31, 1, 6, 6, 93, 93};
    for (uint8_t audc = 0; audc < 16; audc++) {
        assert_int_equal(period_of(audc, 0), PERIODS[audc]);
        assert_int_equal(period_of(audc, 6), PERIODS[audc] == 1 ? 1 : 7 * PERIODS[audc]);
    }
    assert_int_equal(period_of(4, 31), 64);
}

static void a_constant_waveform_plays_the_volume(G_GNUC_UNUSED void **state)
{
    for (uint8_t audc = 0; audc < 16; audc += 11) {
        AudioChannel channel = {0};
        for (int i = 0; i < 100; i++)
            audio_clock(&channel, audc, 0, 0);
        assert_int_equal(audio_clock(&channel, audc, 0, 0xF9), 9);
    }
    assert_int_equal(audio_mix(0, 0), 0);
    assert_int_equal(audio_mix(15, 15), INT16_MAX);
    assert_true(audio_mix(15, 0) > INT16_MAX / 2);
}

static void a_paddle_charges_from_when_it_is_let_go(G_GNUC_UNUSED void **state)
{
    TiaInputs inputs = {0};
    tia_inputs_set_paddle(&inputs, 1, 255);
    tia_inputs_write_vblank(&inputs, VBLANK_DUMP_PADDLES, 0);
    assert_int_equal(tia_inputs_read(&inputs, INPT1, 50000), 0);
    tia_inputs_write_vblank(&inputs, 0, 50000);
    assert_int_equal(tia_inputs_read(&inputs, INPT1, 50000 + 378 * LINE_CYCLES), 0);
    assert_int_equal(tia_inputs_read(&inputs, INPT1, 50000 + 380 * LINE_CYCLES), 0x80);
    assert_int_equal(tia_inputs_read(&inputs, INPT0, 500000), 0);
}

static void a_latched_button_stays_down(G_GNUC_UNUSED void **state)
{
    TiaInputs inputs = {0};
    tia_inputs_write_vblank(&inputs, VBLANK_LATCH_BUTTONS, 0);
    tia_inputs_set_buttons(&inputs, true, false);
    tia_inputs_set_buttons(&inputs, false, false);
    assert_int_equal(tia_inputs_read(&inputs, INPT4, 1), 0);
    assert_int_equal(tia_inputs_read(&inputs, INPT5, 1), 0x80);
    tia_inputs_write_vblank(&inputs, 0, 2);
    assert_int_equal(tia_inputs_read(&inputs, INPT4, 3), 0x80);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timer_counts_at_each_interval),
        cmocka_unit_test(past_zero_it_counts_cycles_until_it_is_read),
        cmocka_unit_test(a_timer_set_as_it_wraps_runs_out_at_once),
        cmocka_unit_test(ports_mix_their_pins_and_outputs),
        cmocka_unit_test(a_falling_edge_on_pa7_sets_its_flag_once),
        cmocka_unit_test(each_waveform_has_its_documented_period),
        cmocka_unit_test(a_constant_waveform_plays_the_volume),
        cmocka_unit_test(a_paddle_charges_from_when_it_is_let_go),
        cmocka_unit_test(a_latched_button_stays_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
