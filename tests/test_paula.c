/* Paula's audio channels and serial output, with a stand-in for Agnus. */
#include "amiga/paula.h"
#include "amiga/registers.h"
#include "support/test.h"

#include <string.h>

enum { LINE_CLOCKS = 227, FIRST_AUDIO_SLOT = 0x0D, CHANNEL_STRIDE = AUD1LEN - AUD0LEN, MAX_INTERRUPTS = 4096 };

typedef struct {
    Paula paula;
    PaulaOutput output;
    uint64_t now;
    bool leaves_pending, every_clock;
    uint16_t intreq;
    const uint16_t *words[AUDIO_CHANNELS];
    unsigned next_word[AUDIO_CHANNELS];
    AudioRequests requests;
    unsigned interrupt_count;
    uint64_t interrupt_times[MAX_INTERRUPTS];
} Bench;

static void catch_up(Bench *bench)
{
    uint16_t raised = paula_run(&bench->paula, bench->now, bench->intreq, &bench->output);
    if (raised && bench->interrupt_count < MAX_INTERRUPTS)
        bench->interrupt_times[bench->interrupt_count++] = bench->now;
    bench->intreq |= bench->leaves_pending ? raised : 0;
}

static void poke(Bench *bench, unsigned reg, unsigned value)
{
    catch_up(bench);
    paula_write(&bench->paula, reg, (uint16_t)value);
}

static void set_dma(Bench *bench, unsigned channels)
{
    catch_up(bench);
    paula_set_audio_dma(&bench->paula, channels);
}

/* Paula is called only when her interface says that she must be. */
static void run_to(Bench *bench, uint64_t end)
{
    while (bench->now < end) {
        unsigned slot = (unsigned)(++bench->now % LINE_CLOCKS), number = (slot - FIRST_AUDIO_SLOT) / 2;
        if (!slot || bench->every_clock || bench->now >= bench->paula.next_interrupt)
            catch_up(bench);
        if (!slot)
            bench->requests = paula_take_requests(&bench->paula);
        if (slot % 2 && number < AUDIO_CHANNELS && bench->requests.fetch >> number & 1) {
            poke(bench, AUD0DAT + number * CHANNEL_STRIDE, bench->words[number][bench->next_word[number]++ % 4]);
            bench->next_word[number] *= !(bench->requests.restart >> number & 1);
        }
    }
    catch_up(bench);
}

static void set_up(Bench *bench, unsigned number, const uint16_t words[4], unsigned length, unsigned period,
                   unsigned volume)
{
    bench->words[number] = words;
    poke(bench, AUD0LEN + number * CHANNEL_STRIDE, length);
    poke(bench, AUD0PER + number * CHANNEL_STRIDE, period);
    poke(bench, AUD0VOL + number * CHANNEL_STRIDE, volume);
}

/* The levels that last for two samples or more, in units of a byte at full volume. */
static void assert_levels(const Bench *bench, unsigned side, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);
    int last = INT16_MAX;
    for (size_t i = 1; i < bench->output.sample_count; i++) {
        int level = bench->output.samples[i][side];
        if (level == bench->output.samples[i - 1][side] && level != last)
            g_string_append_printf(found, "%d ", (last = level) / 128);
    }
    g_string_truncate(found, MIN(found->len, strlen(expected)));
    assert_string_equal(found->str, expected);
}

static const uint16_t RAMP[4] = {0x0A14, 0x1E28, 0xF680, 0x7F01}, STEADY[4] = {0x4040, 0x4040, 0x4040, 0x4040};

static void a_block_plays_in_order_and_repeats(G_GNUC_UNUSED void **state)
{
    for (unsigned number = 0; number < AUDIO_CHANNELS; number++) {
        g_autofree Bench *bench = g_new0(Bench, 1);
        bench->output.wants_sound = true;
        set_up(bench, number, RAMP, 3, 400, 64);
        set_dma(bench, 1U << number);
        run_to(bench, 8000);
        bool right = number == 1 || number == 2;
        assert_levels(bench, right, "0 10 20 30 40 -10 -128 10 20 30 40 -10 -128 10 ");
        assert_levels(bench, !right, "0 ");
        assert_int_equal(bench->output.sample_count, 8000 / AUDIO_SAMPLE_CLOCKS);
    }
}

static void volume_scales_and_stops_at_64(G_GNUC_UNUSED void **state)
{
    const unsigned volumes[] = {0, 16, 64, 65, 0x90};
    const char *const levels[] = {"0 ", "0 16 ", "0 64 ", "0 64 ", "0 16 "};
    for (size_t i = 0; i < G_N_ELEMENTS(volumes); i++) {
        g_autofree Bench *bench = g_new0(Bench, 1);
        bench->output.wants_sound = true;
        set_up(bench, 0, STEADY, 2, 300, volumes[i]);
        set_dma(bench, 1);
        run_to(bench, 3000);
        assert_levels(bench, 0, levels[i]);
    }
}

static void dma_interrupts_at_the_start_and_as_the_last_word_begins(G_GNUC_UNUSED void **state)
{
    g_autofree Bench *bench = g_new0(Bench, 1);
    set_up(bench, 0, RAMP, 4, 300, 64);
    set_dma(bench, 1);
    run_to(bench, 6000);
    uint64_t playing = 2 * LINE_CLOCKS + FIRST_AUDIO_SLOT;
    assert_int_equal(bench->interrupt_count, 3);
    assert_in_range(bench->interrupt_times[0], LINE_CLOCKS + FIRST_AUDIO_SLOT, LINE_CLOCKS + FIRST_AUDIO_SLOT + 1);
    assert_int_equal(bench->interrupt_times[1], playing + 6 * 300);
    assert_int_equal(bench->interrupt_times[2], playing + 14 * 300);
}

static void dma_that_is_off_too_briefly_does_not_restart(G_GNUC_UNUSED void **state)
{
    for (unsigned pause = 100; pause <= 5000; pause += 4900) {
        g_autofree Bench *bench = g_new0(Bench, 1);
        bench->output.wants_sound = bench->leaves_pending = true;
        set_up(bench, 0, RAMP, 4, 1000, 64);
        set_dma(bench, 1);
        run_to(bench, 2800);
        set_dma(bench, 0);
        run_to(bench, 2800 + pause);
        set_dma(bench, 1);
        run_to(bench, 12000);
        assert_levels(bench, 0, pause == 100 ? "0 10 20 30 40 -10 -128 " : "0 10 20 30 40 10 20 ");
    }
}

static void the_cpu_can_feed_a_channel(G_GNUC_UNUSED void **state)
{
    g_autofree Bench *bench = g_new0(Bench, 1);
    bench->output.wants_sound = true;
    set_up(bench, 3, RAMP, 0, 500, 64);
    poke(bench, AUD3DAT, 0x0102);
    run_to(bench, 700);
    poke(bench, AUD3DAT, 0x0304);
    bench->leaves_pending = true;
    run_to(bench, 9000);
    assert_levels(bench, 0, "1 2 3 4 ");
    assert_int_equal(bench->interrupt_count, 2);
    assert_int_equal(bench->interrupt_times[1], 1000);
    assert_int_equal(bench->paula.audio.channels[3].state, AUDIO_IDLE);
}

static void a_channel_can_modulate_the_next(G_GNUC_UNUSED void **state)
{
    static const uint16_t VOLUMES[4] = {8, 32, 48, 64}, PERIODS[4] = {300, 400, 500, 600};
    g_autofree Bench *bench = g_new0(Bench, 1);
    bench->output.wants_sound = true;
    poke(bench, ADKCON, SETCLR | 0x01 | 0x40);
    set_up(bench, 0, VOLUMES, 4, 800, 64);
    set_up(bench, 1, STEADY, 4, 200, 0);
    set_up(bench, 2, PERIODS, 4, 800, 64);
    set_dma(bench, 7);
    for (unsigned i = 0; i < 4; i++) {
        run_to(bench, 2000 + 1600 * i);
        assert_int_equal(bench->paula.audio.channels[3].per, PERIODS[i]);
    }
    assert_levels(bench, 1, "0 8 32 48 64 ");
    assert_levels(bench, 0, "0 ");
}

static void interrupts_do_not_depend_on_who_listens_or_looks(G_GNUC_UNUSED void **state)
{
    for (unsigned seed = 0; seed < 100; seed++) {
        g_autofree Bench *benches = g_new0(Bench, 2);
        benches[1].every_clock = benches[1].output.wants_sound = true;
        for (Bench *bench = benches; bench < benches + 2; bench++) {
            g_autoptr(GRand) random = g_rand_new_with_seed(seed);
            for (unsigned step = 0; step < 24; step++) {
                unsigned bits = g_rand_int(random), period = bits & 4 ? 1 + (bits >> 4) % 20 : 100 + (bits >> 4) % 500;
                set_up(bench, step % AUDIO_CHANNELS, RAMP, 1 + bits % 4, period, 64);
                bench->leaves_pending = bits & 8;
                bench->intreq = 0;
                set_dma(bench, step < AUDIO_CHANNELS ? 0 : bits >> 28);
                run_to(bench, bench->now + (bits >> 16) % 2000);
            }
        }
        assert_true(benches[0].interrupt_count > 0);
        assert_memory_equal(benches[0].interrupt_times, benches[1].interrupt_times, sizeof benches->interrupt_times);
    }
}

static void serial_words_take_their_bits_times_the_rate(G_GNUC_UNUSED void **state)
{
    enum { TBE = 0x2000, TSRE = 0x1000, BIT_CLOCKS = 31 };
    g_autofree Bench *bench = g_new0(Bench, 1);
    poke(bench, SERPER, BIT_CLOCKS - 1);
    assert_int_equal(paula_serdatr(&bench->paula) & (TBE | TSRE), TBE | TSRE);
    poke(bench, SERDAT, 0x100 | 'a');
    run_to(bench, 4);
    assert_int_equal(paula_serdatr(&bench->paula) & (TBE | TSRE), TBE);
    poke(bench, SERDAT, 0x100 | 'x');
    poke(bench, SERDAT, 0x300 | 'b'); /* replaces the word that waits, and has two stop bits */
    run_to(bench, 10 * BIT_CLOCKS);
    assert_int_equal(paula_serdatr(&bench->paula) & (TBE | TSRE), 0);
    run_to(bench, 21 * BIT_CLOCKS);
    assert_int_equal(paula_serdatr(&bench->paula) & (TBE | TSRE), TBE);
    run_to(bench, 21 * BIT_CLOCKS + 1);
    assert_int_equal(paula_serdatr(&bench->paula) & (TBE | TSRE), TBE | TSRE);
    assert_int_equal(bench->interrupt_count, 2);
    assert_int_equal(bench->interrupt_times[1], 10 * BIT_CLOCKS + 1);
    assert_int_equal(bench->output.serial_count, 2);
    assert_memory_equal(bench->output.serial, "ab", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_plays_in_order_and_repeats),
        cmocka_unit_test(volume_scales_and_stops_at_64),
        cmocka_unit_test(dma_interrupts_at_the_start_and_as_the_last_word_begins),
        cmocka_unit_test(dma_that_is_off_too_briefly_does_not_restart),
        cmocka_unit_test(the_cpu_can_feed_a_channel),
        cmocka_unit_test(a_channel_can_modulate_the_next),
        cmocka_unit_test(interrupts_do_not_depend_on_who_listens_or_looks),
        cmocka_unit_test(serial_words_take_their_bits_times_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
