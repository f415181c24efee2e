/* `expect` comments: how they are read, and how check holds a 2600 program to them. */
#include "check/expectation.h"
#include "support/games.h"

/* `expected` is as in "cycle 41-44, fps 25", or "warning". */
static void assert_reads(const char *text, const char *expected)
{
    static const char *const names[] = {"cycle", "lines", "fps"};
    g_autoptr(Report) report = report_new("game.asm", "atari2600", "none", TV_NTSC, 1);
    const SourceLine *line = &(SourceLine){.file = "game.asm", .number = 1, .text = text};
    g_autoptr(GArray) found = expectations_read(&line, 1, report);
    g_autoptr(GString) read = g_string_new(report->findings->len ? "warning" : "");
    for (unsigned i = 0; i < found->len; i++) {
        const Expectation *each = &g_array_index(found, Expectation, i);
        g_string_append_printf(read, "%s%s %s", read->len ? ", " : "", names[each->kind],
                               expectation_range(each, report));
    }
    assert_string_equal(read->str, expected);
}

static void reads_each_form(G_GNUC_UNUSED void **state)
{
    assert_reads(" sta GRP0 ; rastertime: expect cycle 41-44", "cycle 41-44");
    assert_reads(" sta GRP0 ; 3 @41 RasterTime:Expect Cycles 41 .. 44 - for the left copy", "cycle 41-44");
    assert_reads("; rastertime: expect lines 262, fps 59.92", "lines 262, fps 59.92");
    assert_reads("; rastertime: expect lines 262 expect fps 60", "lines 262, fps 60");
    assert_reads(" nop ; rastertime: allow late-write, expect cycle 07", "cycle 7");
    assert_reads("* rastertime: expect fps 25", "fps 25");
    assert_reads("wait(); /* rastertime: expect fps 25 */", "fps 25");
    assert_reads("for (;;) // rastertime: expect fps 25", "fps 25");
    assert_reads(" nop ; rastertime: allow page-cross", "");
    assert_reads(" .byte \"; rastertime: expect cycle 3\"", "");
}

static void says_what_it_cannot_read(G_GNUC_UNUSED void **state)
{
    static const char *const bad[] = {"expect",
                                      "expect cycle",
                                      "expect cycle $2C",
                                      "expect cycle 44-41",
                                      "expect cycle 41-",
                                      "expect cycle 41/44",
                                      "expect lines 262.5",
                                      "expect speed 3",
                                      "expcet cycle 3",
                                      "expect cycle 99999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autofree char *text = g_strconcat(" nop ; rastertime: ", bad[i], NULL);
        assert_reads(text, "warning");
    }
}

static void holds_instructions_to_their_cycle(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.line = " sta COLUBK ; rastertime: expect cycle 3\n"
                             " ; rastertime: expect cycle 3\n"
                             " SLEEP 9 ; rastertime: expect cycle 12\n"
                             " nop ; rastertime: expect cycle 10-14\n"
                             " nop ; rastertime: expect cycle 17-20 LATE\n"
                             " SLEEP 4 ; rastertime: expect cycle 18 MACRO\n"
                             " nop ; rastertime: expect cycle 1 rastertime: allow expectation",
                     .data = " .byte 0 ; rastertime: expect cycle 3 DATA"});
    assert_findings("game.asm", "", "error expectation:LATE error expectation:MACRO warning expectation:DATA");
    assert_check_says("", "this ends at cycle 16, not the expected 17-20");
}

static void a_wsync_ends_where_it_lands(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " sta WSYNC\n SLEEP 73\n sta WSYNC ; rastertime: expect cycle 76\n"
                              " SLEEP 20\n sta WSYNC ; rastertime: expect cycle 23"});
    assert_findings("game.asm", "", "");
}

static void finds_a_breach_on_a_rare_path(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.variables = "clock ds 1",
                     .logic = " inc clock\n sta WSYNC\n lda clock\n cmp #77\n bne Usual\n nop\n"
                              "Usual nop ; rastertime: expect cycle 10 HERE"});
    assert_findings("game.asm", "", "error expectation:HERE");
    assert_check_says("", "first on line 1 of frame 78; 1 time in all");
}

static void start_up_gets_a_warning(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.set_up = " sta WSYNC\n nop ; rastertime: expect cycle 9 HERE"});
    assert_findings("game.asm", "", "warning expectation:HERE");
}

static void holds_frames_to_their_length_and_rate(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.variables = "; rastertime: expect lines 261-263, fps 60\n"
                                  "; rastertime: expect lines 312 LINES\n"
                                  "; rastertime: expect fps 50 RATE\n"
                                  " if 0\n; rastertime: expect lines 1\n endif"});
    assert_findings("game.asm", "", "error expectation:LINES error expectation:RATE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_form),
        cmocka_unit_test(says_what_it_cannot_read),
        source_test(holds_instructions_to_their_cycle),
        source_test(a_wsync_ends_where_it_lands),
        source_test(finds_a_breach_on_a_rare_path),
        source_test(start_up_gets_a_warning),
        source_test(holds_frames_to_their_length_and_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
