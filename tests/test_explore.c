/* `check` without --input: it plays the game itself. */
#include "support/command_runs.h"
#include "support/games.h"
#include "support/titles.h"

#include <jansson.h>
#include <string.h>

/* RESET leaves the title. The ship then has to be steered to the far right and fired there. */
static const Game HIDDEN_FAULT = {
    .variables = "playing ds 1\nship ds 1",
    .logic = " lda SWCHB\n lsr\n bcs NoStart\n inc playing\nNoStart lda playing\n beq Done\n bit SWCHA\n bmi Still\n"
             " inc ship\nStill lda ship\n cmp #REACH\n bcc Done\n bit INPT4\n bmi Done\n"
             " ldx #0\nBoom SLEEP 8\n dex\n bne Boom\nDone",
};

static json_t *report_of(const char *options)
{
    g_autofree char *line = g_strconcat("check game.asm --format json ", options, NULL);
    g_auto(Ran) ran = run_rastertime(line);
    assert_string_equal(ran.err, "");
    return json_loads(ran.out, 0, NULL);
}

/* Of the one finding, which is a timer overrun. */
static char *input_of_fault(const char *options)
{
    json_t *report = report_of(options);
    const char *rule = NULL, *input = NULL;
    assert_int_equal(json_unpack(report, "{s[{ss ss}!]}", "findings", "rule", &rule, "input", &input), 0);
    assert_string_equal(rule, "timer-overrun");
    char *copy = g_strdup(input);
    json_decref(report);
    return copy;
}

static void it_gets_past_the_title_and_gives_a_short_input(G_GNUC_UNUSED void **state)
{
    put_game(&HIDDEN_FAULT);
    assert_findings("game.asm", "-DREACH=120", "");
    g_autofree char *input = input_of_fault("-DREACH=120");
    g_auto(GStrv) items = g_strsplit(input, ",", 0);
    assert_in_range(g_strv_length(items), 3, 8);
    assert_null(strstr(input, "left"));
    g_autofree char *again = g_strconcat("-DREACH=120 --input ", input, NULL);
    g_autofree char *same = input_of_fault(again);
    assert_string_equal(same, input);
}

static void an_input_says_how_long_it_must_run(G_GNUC_UNUSED void **state)
{
    put_game(&HIDDEN_FAULT);
    g_autofree char *input = input_of_fault("-DREACH=120 --frames 40");
    assert_contains(input, ",until@");
    assert_rastertime_succeeds("check game.asm -DREACH=1 --input reset@5,right@9,fire@700");
    g_free(input_of_fault("-DREACH=1 --input reset@5,right@9,fire@700,until@720"));
}

static void threads_change_nothing(G_GNUC_UNUSED void **state)
{
    put_game(&HIDDEN_FAULT);
    g_auto(Ran) one = run_rastertime("check game.asm -DREACH=200 --threads 1");
    g_auto(Ran) five = run_rastertime("check game.asm -DREACH=200 --threads 5");
    assert_contains(one.out, "to see it again: --input ");
    assert_string_equal(one.out, five.out);
}

static void the_summary_says_what_no_errors_means(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " bit INPT4\n bmi Idle\n SLEEP 100\nIdle",
                     .line = " SLEEP 60",
                     .data = "Unused repeat 9\n rts\n repend"});
    json_t *report = report_of("");
    int run = 0, all = 0, timer = 0, line = 0;
    assert_int_equal(json_unpack(report, "{s[!] s{si si s[{si} {si}]}}", "findings", "explored", "instructions_run",
                                 &run, "instructions", &all, "least_slack", "cycles", &timer, "cycles", &line),
                     0);
    assert_int_equal(all - run, 9);
    /* INTIM reads 0 after 42 intervals and a cycle; bit, bmi, SLEEP and the read take 109 of those. */
    assert_int_equal(timer, 42 * 64 + 1 - 109);
    /* The last line: SLEEP, dey, bne, ldx and the write to WSYNC. */
    assert_int_equal(line, 76 - 60 - 2 - 2 - 2 - 3);
    json_decref(report);
}

static void it_can_be_turned_off_or_up(G_GNUC_UNUSED void **state)
{
    put_game(&HIDDEN_FAULT);
    g_auto(Ran) off = run_rastertime("check game.asm -DREACH=1 --explore 0");
    assert_string_equal(off.out, "no errors in 600 frames (NTSC, 262 lines)\n");
    g_free(input_of_fault("-DREACH=1 --explore 1"));
    assert_rastertime_refuses("check game.asm --explore 5 --input fire", "does not go with --input");
    assert_rastertime_refuses("check game.asm --threads 0", "--threads");
}

/* `clock` counts frames, and a frame is spoilt when it reaches 1,280: with fire, or in any case. */
static const Game LATE_FAULT = {
    .variables = "clock ds 2",
    .logic = " inc clock\n bne Early\n inc clock+1\nEarly lda clock+1\n cmp #5\n bne Done\n"
             " if FIRE\n bit INPT4\n bmi Done\n endif\n ldx #0\nBoom SLEEP 8\n dex\n bne Boom\nDone",
};

static void it_plays_one_game_while_no_control_is_read(G_GNUC_UNUSED void **state)
{
    put_game(&LATE_FAULT);
    g_autofree char *waits = input_of_fault("-DFIRE=0");
    assert_true(g_str_has_prefix(waits, "until@1"));
    g_auto(Ran) ran = run_rastertime("check game.asm -DFIRE=0");
    assert_contains(ran.out, "played 3520 frames more");
    g_autofree char *fires = input_of_fault("-DFIRE=1");
    assert_true(g_str_has_prefix(fires, "fire@1"));
}

/* Its work outlasts the frame once the stick has been held right for a second. */
static void it_plays_amiga_games_too(G_GNUC_UNUSED void **state)
{
    put("game.asm", " lea $dff000,a6\n move.w #$7fff,$9a(a6)\n moveq #0,d7\n"
                    "loop: cmp.b #200,6(a6)\n bne.s loop\nleave: cmp.b #200,6(a6)\n beq.s leave\n"
                    " btst #1,$d(a6)\n beq.s loop\n addq.w #1,d7\n cmp.w #50,d7\n blt.s loop\n"
                    " move.w #20000,d0\nwork: dbf d0,work\n bra.s loop\n");
    assert_findings("game.asm", "", "");
    g_auto(Ran) one = run_rastertime("check game.asm --threads 1");
    g_auto(Ran) three = run_rastertime("check game.asm --threads 3");
    assert_contains(one.out, "[frame-overrun]");
    assert_contains(one.out, "to see it again: --input right@");
    assert_contains(one.out, "ran 100% of the code; least slack: frame -");
    assert_int_equal(one.status, 1);
    assert_string_equal(one.out, three.out);
}

static void a_call_that_only_play_reaches_is_a_warning(G_GNUC_UNUSED void **state)
{
    put("game.asm", " move.l 4.w,a6\nloop: cmp.b #200,$dff006\n bne.s loop\nleave: cmp.b #200,$dff006\n beq.s leave\n"
                    " btst #7,$bfe001\n bne.s loop\n jsr -282(a6)\n bra.s loop\n");
    g_auto(Ran) ran = run_rastertime("check game.asm --frames 60");
    assert_contains(ran.out, "game.asm:8: warning: the program calls exec.library's AddTask");
    assert_int_equal(ran.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(it_gets_past_the_title_and_gives_a_short_input),
        source_test(an_input_says_how_long_it_must_run),
        source_test(threads_change_nothing),
        source_test(the_summary_says_what_no_errors_means),
        source_test(it_can_be_turned_off_or_up),
        source_test(it_plays_one_game_while_no_control_is_read),
        source_test(it_plays_amiga_games_too),
        source_test(a_call_that_only_play_reaches_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
