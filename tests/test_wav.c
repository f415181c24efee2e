/* `run --wav`: test tones against the pitches that the chips' manuals give. */
#include "support/command_runs.h"
#include "support/demos.h"

#include <math.h>
#include <string.h>

enum { HEADER_BYTES = 44, LEFT = 0, RIGHT = 1 };

static const double NTSC_CLOCK_HZ = 3579545, PAL_CLOCK_HZ = 3546895;

typedef struct {
    double file_seconds, seconds, hz; /* the last two of the tone, or 0 */
} Tone;

static uint32_t field(const uint8_t *bytes, size_t at, size_t size)
{
    return size ? bytes[at] | field(bytes, at + 1, size - 1) << 8 : 0;
}

/* The tone's pitch is that of its rising edges. */
static Tone listen(const char *options, unsigned channels, unsigned channel)
{
    g_autofree char *line = g_strdup_printf("run game.asm --wav tone.wav %s", options);
    assert_rastertime_succeeds(line);
    g_autoptr(GBytes) file = contents_of("tone.wav");
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    assert_memory_equal(bytes, "RIFF", 4);
    assert_int_equal(field(bytes, 4, 4), size - 8);
    assert_memory_equal(bytes + 8, "WAVEfmt \x10\0\0\0\1\0", 14);
    assert_int_equal(field(bytes, 22, 2), channels);
    double rate = field(bytes, 24, 4);
    assert_int_equal(field(bytes, 28, 4), field(bytes, 24, 4) * channels * 2);
    assert_int_equal(field(bytes, 32, 2), channels * 2);
    assert_memory_equal(bytes + 34, "\x10\0data", 6);
    assert_int_equal(field(bytes, 40, 4), size - HEADER_BYTES);

    unsigned count = (unsigned)(size - HEADER_BYTES) / 2 / channels, edges = 0, first = 0, last = 0;
    bool was_high = false;
    for (unsigned i = 0; i < count; i++) {
        bool is_high = (int16_t)field(bytes, HEADER_BYTES + 2 * (i * channels + channel), 2) > 1000;
        if (is_high && !was_high) {
            /* The first cycle may be cut short. */
            first = ++edges == 2 ? i : first;
            last = i;
        }
        was_high = is_high;
    }
    if (edges < 3)
        return (Tone){count / rate, 0, 0};
    double hz = (edges - 2) * rate / (last - first);
    return (Tone){count / rate, edges / hz, hz};
}

static void assert_near(double found, double expected, double tolerance)
{
    if (fabs(found - expected) > tolerance)
        fail_msg("%.4f is not %.4f", found, expected);
}

/* The audio clock is two to a line, AUDF divides it by 1 to 32, and AUDC further. */
static void tia_tones_have_their_pitch_and_length(G_GNUC_UNUSED void **state)
{
    static const struct {
        unsigned channel, audc, audf, divisor;
        bool pal;
    } TONES[] = {{0, 4, 31, 2, false}, {1, 5, 2, 2, false},  {0, 12, 11, 6, false}, {1, 13, 0, 6, true},
                 {0, 6, 7, 31, false}, {1, 10, 3, 31, true}, {0, 14, 1, 93, false}, {0, 4, 17, 2, true}};
    put_game(&(Game){.set_up = " lda #C\n sta AUDC0+CHANNEL\n lda #F\n sta AUDF0+CHANNEL",
                     .logic = " bit INPT4\n bmi Quiet\n lda #15\n .byte $2C\nQuiet lda #0\n sta AUDV0+CHANNEL"});
    for (size_t i = 0; i < G_N_ELEMENTS(TONES); i++) {
        g_autofree char *options =
            g_strdup_printf("--frames 120 --input fire@31-90 -DC=%u -DF=%u -DCHANNEL=%u --tv %s", TONES[i].audc,
                            TONES[i].audf, TONES[i].channel, TONES[i].pal ? "pal" : "ntsc");
        Tone tone = listen(options, 1, 0);
        double line_hz = (TONES[i].pal ? PAL_CLOCK_HZ : NTSC_CLOCK_HZ) / 228;
        double hz = 2 * line_hz / (TONES[i].audf + 1) / TONES[i].divisor;
        assert_near(tone.hz, hz, hz / 10000);
        assert_near(tone.seconds, 60 * 262 / line_hz, 1.5 / hz);
        /* Frame 1 is the few lines from power-on to the first VSYNC. */
        assert_near(tone.file_seconds, 119 * 262 / line_hz, 0.005);
    }
}

/* A sample lasts AUDxPER colour clocks. Channels 0 and 3 are on the left. */
static void paula_tones_have_their_pitch_length_and_side(G_GNUC_UNUSED void **state)
{
    static const struct {
        unsigned channel, period, side;
        bool pal;
    } TONES[] = {{0, 428, LEFT, true}, {1, 124, RIGHT, true}, {2, 254, RIGHT, false}, {3, 1016, LEFT, false}};
    put_demo(&(Demo){.set_up = " lea aud0+CHANNEL*16(a5),a4| move.l #wave,(a4)| move.w #4,4(a4)| move.w #PERIOD,6(a4)|"
                               " move.w #$8000+1<<CHANNEL,dmacon(a5)",
                     .loop = " TOP| btst #7,$bfe001| seq d0| and.w #64,d0| move.w d0,8(a4)",
                     .chip = "wave dc.b 100,100,100,100,-100,-100,-100,-100"});
    for (size_t i = 0; i < G_N_ELEMENTS(TONES); i++) {
        g_autofree char *options = g_strdup_printf("--frames 100 --input fire@26-75 -DCHANNEL=%u -DPERIOD=%u --tv %s",
                                                   TONES[i].channel, TONES[i].period, TONES[i].pal ? "pal" : "ntsc");
        Tone tone = listen(options, 2, TONES[i].side);
        double hz = (TONES[i].pal ? PAL_CLOCK_HZ : NTSC_CLOCK_HZ) / TONES[i].period / 8;
        double frame_seconds = TONES[i].pal ? 313 * 227 / PAL_CLOCK_HZ : 263 * 227.5 / NTSC_CLOCK_HZ;
        assert_near(tone.hz, hz, hz / 10000);
        assert_near(tone.seconds, 50 * frame_seconds, 1.5 / hz);
        assert_near(tone.file_seconds, 100 * frame_seconds, 0.0002);
        assert_near(listen(options, 2, !TONES[i].side).hz, 0, 0);
    }
}

static void listening_changes_no_picture(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " inc $80\n lda $80\n sta AUDV0\n sta COLUBK"});
    g_auto(Ran) silent = run_rastertime("run game.asm --hash"), heard = run_rastertime("run game.asm --hash --wav w");
    assert_string_equal(heard.out, silent.out);
    assert_rastertime_refuses("run game.asm --wav w --frames 108001", "--wav takes 108000 at most");
    assert_rastertime_refuses("run game.asm --wav game.asm", "is also an input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(tia_tones_have_their_pitch_and_length),
        source_test(paula_tones_have_their_pitch_length_and_side),
        source_test(listening_changes_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
