/* Each of the 2600's rules, on a fault and on the nearest program that is right. */
#include "support/command_runs.h"
#include "support/games.h"

#include <string.h>

static void assert_game(const Game *game, const char *options, const char *findings)
{
    put_game(game);
    assert_findings("game.asm", options, findings);
}

#define RAMP "Value set 0\n repeat 200\n .byte <Value\nValue set Value+2\n repend"

static void a_plain_frame_is_clean(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.line = " sty COLUBK"}, "--strict", "");
    assert_check_says("", "no errors in 100 frames (NTSC, 262 lines)\n");
}

static void the_example_has_one_crossing_and_the_advice_cures_it(G_GNUC_UNUSED void **state)
{
    assert_findings(SOURCE_FOLDER "/examples/rocket.asm", "", "error page-cross:44");
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(SOURCE_FOLDER "/examples/rocket.asm", &text, NULL, NULL));
    put("game.asm", text);
    assert_check_says("", "so PF2 is written 3 pixels late: 48 pixels differ");
    assert_check_says("", "put `align 256` before Cabin (8 bytes)");
    g_autoptr(GString) aligned = g_string_new(text);
    g_string_replace(aligned, "\nCabin:", "\n align 256\nCabin:", 1);
    put("game.asm", aligned->str);
    assert_findings("game.asm", "--strict", "");
}

static void a_crossing_is_an_error_if_it_shows(G_GNUC_UNUSED void **state)
{
    Game game = {.line = " lda #0\n sta COLUBK\n SLEEP 30\n lda Table,y ; HERE\n sta COLUBK",
                 .data = " org $F2C0\nTable\n" RAMP};
    assert_game(&game, "", "error page-cross:HERE");
    game.line = " lda Table,y\n sta COLUBK";
    assert_game(&game, "--strict", "");
    game.line = " lda #0\n sta COLUBK\n SLEEP 30\n lda Table,y ; 4+1\n sta COLUBK";
    assert_game(&game, "", "");
}

static void a_positioning_loop_must_not_cross(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$FF\n sta GRP0\n sta COLUP0",
                 .logic = " lda #80\n jsr Place",
                 .data =
                     " org $F300-AHEAD\nPlace sec\n sta WSYNC\nDivide sbc #15\n bcs Divide ; HERE\n sta RESP0\n rts"};
    assert_game(&game, "-DAHEAD=5", "error page-cross:HERE");
    assert_game(&game, "-DAHEAD=3 --strict", "");
}

static void a_dummy_read_must_not_hit_a_write_port(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$44\n sta $F010", .logic = " ldx #$20\n lda BASE,x ; HERE\n lda $F090\n sta COLUBK"};
    assert_game(&game, "--cart 4KSC -DBASE=$F0F0", "error page-cross:HERE");
    assert_game(&game, "--cart 4KSC -DBASE=$F200", "");
}

static void a_line_has_76_cycles(G_GNUC_UNUSED void **state)
{
    Game game = {.line = " sty COLUBK\n cpy #100\n bne Short\n SLEEP CYCLES\nShort sta WSYNC ; HERE\n dey"};
    assert_game(&game, "-DCYCLES=66 --strict", "");
    assert_game(&game, "-DCYCLES=67", "error line-overrun:HERE");
    assert_check_says("-DCYCLES=67", "takes 77 cycles, of 76");
    assert_check_says("-DCYCLES=67", "the late path does not take this branch");
}

static void two_lines_between_wsyncs_can_be_meant(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.line = " sty COLUBK\n SLEEP 100\n dey"}, "--strict", "");
}

static void the_timer_must_be_met(G_GNUC_UNUSED void **state)
{
    Game game = {.logic = " bit INPT4\n bmi Idle\n ldx #0\nWork SLEEP 8\n dex\n bne Work\nIdle",
                 .wait = "Wait lda INTIM ; HERE\n bne Wait"};
    assert_game(&game, "--strict", "");
    assert_game(&game, "--input fire@40-45", "error timer-overrun:HERE");
    assert_check_says("--input fire@40-45", "the code at Work takes the most time");
}

static void a_slow_wait_steps_over_zero(G_GNUC_UNUSED void **state)
{
    Game game = {.variables = "ticks ds 1",
                 .logic = " inc ticks\n lda ticks\n and #15\n tax\nVary dex\n bpl Vary",
                 .wait = "Wait ldx #14\nBusy dex\n bne Busy\n lda INTIM ; HERE\n bne Wait"};
    put_game(&game);
    assert_check_says("", "error: this wait steps over zero");
}

static void a_wait_must_not_take_the_joystick_s_flag_for_the_timer_s(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.wait = "Wait lda TIMINT ; HERE\n beq Wait"}, "--input right@40-45",
                "error timer-overrun:HERE");
    assert_game(&(Game){.wait = "Wait lda TIMINT\n bpl Wait"}, "--input right@40-45 --strict", "");
}

static void the_line_count_must_hold(G_GNUC_UNUSED void **state)
{
    Game game = {.overscan = " bit INPT4\n bmi Same\n sta WSYNC ; HERE\nSame"};
    assert_game(&game, "--input fire@50", "error frame-length:HERE");
    assert_check_says("--input fire@50", "frame 50 has 263 lines, where most have 262");
    assert_check_says("--input fire@20-", "frame 20 has 263 lines, where earlier ones have 262");
    assert_game(&game, "--input fire@10", "warning frame-length:HERE");
    assert_game(&(Game){.overscan = " repeat 8\n sta WSYNC\n repend"}, "--strict", "");
}

static void a_program_that_makes_no_frame_is_a_finding(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.set_up = "Spin jmp Spin ; HERE"}, "", "error frame-length:HERE");
    assert_check_says("", "never makes a frame");
    assert_game(&(Game){.logic = "Held bit INPT4\n bmi Free\nSpin jmp Spin ; HERE\nFree"}, "--input fire@50",
                "error frame-length:HERE");
}

static void pal_needs_an_even_count(G_GNUC_UNUSED void **state)
{
    Game game = {.overscan = " ldx #EXTRA\nMore sta WSYNC\n dex\n bne More"};
    assert_game(&game, "-DEXTRA=50 --strict", "");
    assert_check_says("-DEXTRA=50", "(PAL, 312 lines)");
    assert_check_says("-DEXTRA=51", "frames have 313 lines, and a PAL television shows an odd number without colour");
    assert_game(&game, "-DEXTRA=1 --strict", "");
}

static void vsync_lasts_three_lines(G_GNUC_UNUSED void **state)
{
    Game game = {.vsync = " SLEEP LATE\n sta VSYNC\n sta WSYNC\n sta WSYNC\n lda #0\n sta WSYNC\n sta VSYNC ; HERE"};
    assert_game(&game, "-DLATE=27", "warning vsync-length:HERE");
    assert_game(&game, "-DLATE=28", "error vsync-length:HERE");
    assert_check_says("-DLATE=28", "VSYNC is on for 200 cycles, not 228");
}

static void motion_registers_rest_after_hmove(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$FF\n sta GRP0\n sta COLUP0",
                 .logic = " sta WSYNC\n SLEEP 40\n sta RESP0\n lda #$70\n sta HMP0\n sta WSYNC\n sta HMOVE\n"
                          " SLEEP GAP\n sta HMCLR ; HERE"};
    assert_game(&game, "-DGAP=4", "error hmove-window:HERE");
    assert_game(&game, "-DGAP=21 --strict", "");
}

static void a_write_must_not_tear_what_it_replaces(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$0E\n sta COLUPF",
                 .line = " tya\n lsr\n lda #0\n sbc #0\n SLEEP GAP\n sta PF1 ; HERE"};
    assert_game(&game, "-DGAP=21", "error late-write:HERE");
    assert_game(&game, "-DGAP=16 --strict", "");
    assert_game(&game, "-DGAP=30 --strict", "");
}

static void a_few_torn_pixels_now_and_then_are_a_warning(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$0E\n sta COLUPF",
                 .line = " lda #0\n sta PF1\n cpy #100\n bne Skip\n lda INPT4\n and #$80\n eor #$80\n SLEEP 10\n"
                         " sta PF1 ; HERE\nSkip"};
    assert_game(&game, "--input fire@20-25", "warning late-write:HERE");
    assert_game(&game, "--input fire", "error late-write:HERE");
}

static void a_missing_hash_reads_the_tia_or_ram(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.logic = " lda $0E ; HERE\n sta COLUBK"}, "", "error undriven-read:HERE");
    assert_game(&(Game){.variables = "BLUE = $84\nscore ds 8", .logic = " inc score\n lda BLUE ; HERE\n sta COLUBK"},
                "", "error missing-hash:HERE");
    /* 80 reads as 16 or 47, and A is above both. */
    assert_game(&(Game){.line = " tya\n ora #64\n cmp 80 ; HERE\n ror\n sta COLUBK"}, "", "error undriven-read:HERE");
    assert_game(&(Game){.line = " cmp 0\n sty COLUBK"}, "--strict", "");
    assert_game(&(Game){.logic = " lda INPT4\n and #$80\n sta COLUBK\n bit CXM0P\n lda $80"}, "--strict", "");
}

static void power_on_state_must_not_matter(G_GNUC_UNUSED void **state)
{
    static const char CLEAR_TIA[] = " cld\n ldx #$2C\n lda #0\nClear sta 0,x\n dex\n bpl Clear\n txs";
    assert_game(&(Game){"shade ds 1", CLEAR_TIA, .logic = " lda shade ; HERE\n sta COLUBK"}, "",
                "error uninitialised:HERE");
    assert_game(&(Game){"seed ds 1", CLEAR_TIA, .logic = " lda seed ; HERE\n sta COLUBK"}, "",
                "warning uninitialised:HERE");
    assert_game(&(Game){"shade ds 1", CLEAR_TIA, .logic = " inc shade"}, "--strict", "");
    assert_game(&(Game){.start = CLEAR_TIA + strlen(" cld\n"), .logic = " clc\n lda #9\n adc #9 ; HERE\n sta COLUBK"},
                "", "error uninitialised:HERE");
    assert_check_says("", "begin with `cld`");
}

static void every_bank_must_start(G_GNUC_UNUSED void **state)
{
    put("game.asm", " processor 6502\n org 0\n rorg $F000\n bit $FFF9\nStuck jmp Stuck\n org $FFC\n"
                    " .word $F000+ENTRY, 0 ; HERE\n rorg $F000\n bit $FFF9\n lda #0\n ldx #$2C\nClear sta 0,x\n dex\n"
                    " bpl Clear\nFrame lda #$0E\nSync sta 2\n sta 0\n lsr\n bne Sync\n ldx #129\nLine sta 2\n sta 2\n"
                    " dex\n bne Line\n jmp Frame\n org $1FFC\n .word $F000, 0\n");
    assert_findings("game.asm", "-DENTRY=3", "error start-bank:HERE");
    assert_findings("game.asm", "-DENTRY=0 --strict", "");
}

static void the_stack_must_leave_variables_alone(G_GNUC_UNUSED void **state)
{
    Game game = {.variables = " org AT\nshade ds 1",
                 .set_up = " lda #$44\n sta shade",
                 .logic = " jsr Outer\n lda shade\n sta COLUBK",
                 .data = "Outer jsr Inner ; HERE\nInner rts"};
    assert_game(&game, "-DAT=$FC", "error stack-collision:HERE");
    assert_game(&game, "-DAT=$FB --strict", "");
}

static void a_jam_is_blamed_on_the_code_that_runs_into_it(G_GNUC_UNUSED void **state)
{
    Game game = {.logic = " bit INPT4\n bmi Idle\n jsr Shoot\nIdle", .data = "Shoot lda #1 ; HERE\n .byte $02"};
    assert_game(&game, "--strict", "");
    assert_game(&game, "--input fire@20", "error cpu-jam:HERE");
}

/* Whatever is in the ROM, check ends with a verdict or a refusal. */
static void noise_neither_hangs_nor_crashes_it(G_GNUC_UNUSED void **state)
{
    static const char *const TYPES[] = {"F8", "F8SC", "FE", "E0", "3F", "3E"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 24; round++) {
        uint8_t rom[8192];
        for (size_t i = 0; i < sizeof rom; i++) {
            uint8_t byte = (uint8_t)g_rand_int(random);
            rom[i] = (i & 0x7FF) == 0x7FD ? 0xF2 : round % 4 && (byte & 0x0F) == 2 ? 0x85 : byte;
        }
        put_bytes("noise.bin", rom, sizeof rom);
        g_autofree char *line = g_strdup_printf("check noise.bin --frames 40 --input none --cart %s", TYPES[round % 6]);
        g_auto(Ran) ran = run_rastertime(line);
        assert_string_equal(ran.err, "");
        assert_in_range(ran.status, 0, 1);
        assert_non_null(strstr(ran.out, " in 40 frames"));
    }
}

static void a_comment_at_a_branch_s_target_can_admit_the_crossing(G_GNUC_UNUSED void **state)
{
    Game game = {.line = " jsr Band",
                 .data =
                     " org $F2FA\nBand lda #0\n beq Far ; HERE\n ds 4\nFar\n sta COLUBK\n SLEEP 20\n sty COLUBK\n rts"};
    assert_game(&game, "", "error page-cross:HERE");
    game.data =
        " org $F2FA\nBand lda #0\n beq Far\n ds 4\nFar ; 12, crosses a page\n sta COLUBK\n SLEEP 20\n sty COLUBK\n rts";
    assert_game(&game, "--strict", "");
}

static void a_timer_can_be_waited_for_by_its_sign(G_GNUC_UNUSED void **state)
{
    Game game = {
        .logic = " lda #42+128\n sta TIM64T\n bit INPT4\n bmi Idle\n ldx #WORK\nWork SLEEP 8\n dex\n bne Work\nIdle",
        .wait = "Wait lda INTIM ; HERE\n bmi Wait"};
    assert_game(&game, "-DWORK=200 --input fire@40-45 --strict", "");
    assert_game(&game, "-DWORK=240 --input fire@40-45", "error timer-overrun:HERE");
    assert_check_says("-DWORK=240 --input fire@40-45", "frame 40 has 268 lines, not 262");
}

/* The second value is for the second copy, and comes with two pixels of the first to go. */
static void a_write_at_the_end_of_a_copy_is_judged_as_early(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$0E\n sta COLUP0\n sta COLUPF\n lda #2\n sta NUSIZ0\n lda #COVER\n sta PF2\n"
                           " sta WSYNC\n SLEEP 37\n sta RESP0\n lda #$10\n sta HMP0\n sta WSYNC\n sta HMOVE",
                 .line = " lda #$FF\n sta GRP0\n lda #0\n SLEEP 33\n sta GRP0 ; HERE"};
    assert_game(&game, "-DCOVER=0", "error late-write:HERE");
    assert_check_says("-DCOVER=0", "so 384 pixels differ");
    assert_check_says("-DCOVER=0", "or not before 44");
    assert_game(&game, "-DCOVER=8 --strict", "");
}

static void a_disassembly_spells_its_variables_as_numbers(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " ldx #1\n lda #$44\n sta $90,x\n repeat WRITES\n sta $80\n repend",
                 .logic = " lda $91 ; HERE\n sta COLUBK"};
    assert_game(&game, "-DWRITES=1", "error missing-hash:HERE");
    assert_game(&game, "-DWRITES=9 --strict", "");
}

static void pointers_left_at_zero_are_one_warning(G_GNUC_UNUSED void **state)
{
    Game game = {.variables = "hero ds 2\nfoe ds 2",
                 .set_up =
                     " lda #$0E\n sta COLUP0\n sta COLUP1\n sta WSYNC\n SLEEP 40\n sta RESP0\n SLEEP 8\n sta RESP1",
                 .line = " lda (hero),y ; HERE\n sta GRP0\n lda (foe),y\n sta GRP1"};
    assert_game(&game, "", "warning undriven-read:HERE");
    assert_check_says("", "hero ($80) points into the TIA");
    assert_check_says("", "so does foe ($82), here");
}

static void a_runaway_is_one_error_where_the_code_ends(G_GNUC_UNUSED void **state)
{
    put("game.asm", START "Start ldx #$0A\n stx $09\n ldx #9 ; HERE\n org $FFFC\n .word Start, Start\n");
    assert_findings("game.asm", "", "error frame-length:HERE");
    assert_check_says("", "runs on past the code");
    assert_game(&(Game){.set_up = " ldy #200\nSlow dex\n bne Slow\n dey\n bne Slow\n nop ; HERE\n .byte $A5, $05, $02"},
                "", "error cpu-jam:HERE");
}

static void a_compiler_s_comments_are_left_alone(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.line = " nop ; 2\n tya ; 2\nHERE sta COLUBK ; 4\n nop ; 2\n nop ; 2"});
    assert_int_equal(rename("game.asm", "game.bas.asm"), 0);
    assert_findings("game.bas.asm", "", "warning cycle-comment:HERE");
    put("game.bas", " goto main\n");
    assert_findings("game.bas.asm", "--strict", "");
    assert_rastertime_refuses("check game.bas", "is BASIC; compile it");
    assert_int_equal(rename("game.bas.asm", "game.pal.asm"), 0);
    put("game.pal", "0 0 0\n");
    assert_findings("game.pal.asm", "", "warning cycle-comment:HERE");
}

static void a_term_can_be_read_after_it_is_pulled(G_GNUC_UNUSED void **state)
{
    assert_game(&(Game){.logic = " lda #$44\n pha\n tsx\n pla\n lda #0\n ora 1,x\n sta COLUBK"}, "--strict", "");
}

static void logic_that_is_out_of_time_is_not_blamed_on_a_crossing(G_GNUC_UNUSED void **state)
{
    Game game = {.logic =
                     " bit INPT4\n bmi Idle\n ldx #200\nWork lda $F2FF,x\n SLEEP 6\n dex\n bne Work\n sta RESM0\nIdle",
                 .wait = "Wait bit TIMINT ; HERE\n bpl Wait"};
    game.data = " org $F2FF\nTable ds 201";
    assert_game(&game, "--input fire@40-45", "error timer-overrun:HERE");
    Game untimed = {.logic = " ldy #194\nCopy lda Table,y ; HERE\n sta $80\n nop\n dey\n bne Copy",
                    .wait = "",
                    .data = " org $F300+SHIFT\nTable ds 200,1"};
    assert_game(&untimed, "-DSHIFT=0", "");
    assert_check_says("-DSHIFT=0", "262 lines");
    assert_game(&untimed, "-DSHIFT=200", "error page-cross:HERE");
}

static void a_stray_read_of_the_tia_names_what_led_there(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " ldy #$70\n lda $A0,y\n sta COLUBK"});
    assert_check_says("", "fix: keep the index within the table");
    put_game(&(Game){.logic = " lda COLUPF\n sta COLUBK"});
    assert_check_says("", "fix: COLUPF cannot be read back");
    put_game(&(Game){.variables = "art ds 2", .logic = " ldy #$0D\n sty art+1\n lda (art),y\n sta COLUBK"});
    assert_check_says("", "fix: see that art ($80) points at its data");
}

static void a_program_that_only_sounds_is_still_checked(G_GNUC_UNUSED void **state)
{
    put("game.asm", START "Start lda #4\n sta $15\n lda 12 ; HERE\n sta $19\nSpin jmp Spin ; rastertime: allow "
                          "frame-length\n org $FFFC\n .word Start, Start\n");
    assert_findings("game.asm", "", "error undriven-read:HERE");
}

static void a_late_hmove_is_an_error_unless_it_is_always_late(G_GNUC_UNUSED void **state)
{
    Game game = {.set_up = " lda #$FF\n sta GRP0\n sta COLUP0",
                 .logic = " sta WSYNC\n SLEEP 40\n sta RESP0\n lda #$70\n sta HMP0\n bit INPT4\n bpl Late\n sta WSYNC\n"
                          " sta HMOVE\n bmi Done\nLate sta WSYNC\n SLEEP 10\n sta HMOVE ; HERE\nDone"};
    assert_game(&game, "--strict", "");
    assert_game(&game, "--input fire@40-45", "error hmove-window:HERE");
    assert_game(&game, "--input fire", "warning hmove-window:HERE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_plain_frame_is_clean),
        source_test(the_example_has_one_crossing_and_the_advice_cures_it),
        source_test(a_crossing_is_an_error_if_it_shows),
        source_test(a_positioning_loop_must_not_cross),
        source_test(a_dummy_read_must_not_hit_a_write_port),
        source_test(a_line_has_76_cycles),
        source_test(two_lines_between_wsyncs_can_be_meant),
        source_test(the_timer_must_be_met),
        source_test(a_slow_wait_steps_over_zero),
        source_test(a_wait_must_not_take_the_joystick_s_flag_for_the_timer_s),
        source_test(the_line_count_must_hold),
        source_test(a_program_that_makes_no_frame_is_a_finding),
        source_test(pal_needs_an_even_count),
        source_test(vsync_lasts_three_lines),
        source_test(motion_registers_rest_after_hmove),
        source_test(a_write_must_not_tear_what_it_replaces),
        source_test(a_few_torn_pixels_now_and_then_are_a_warning),
        source_test(a_missing_hash_reads_the_tia_or_ram),
        source_test(power_on_state_must_not_matter),
        source_test(every_bank_must_start),
        source_test(the_stack_must_leave_variables_alone),
        source_test(a_jam_is_blamed_on_the_code_that_runs_into_it),
        source_test(noise_neither_hangs_nor_crashes_it),
        source_test(a_comment_at_a_branch_s_target_can_admit_the_crossing),
        source_test(a_timer_can_be_waited_for_by_its_sign),
        source_test(a_write_at_the_end_of_a_copy_is_judged_as_early),
        source_test(a_disassembly_spells_its_variables_as_numbers),
        source_test(pointers_left_at_zero_are_one_warning),
        source_test(a_runaway_is_one_error_where_the_code_ends),
        source_test(a_compiler_s_comments_are_left_alone),
        source_test(a_term_can_be_read_after_it_is_pulled),
        source_test(logic_that_is_out_of_time_is_not_blamed_on_a_crossing),
        source_test(a_stray_read_of_the_tia_names_what_led_there),
        source_test(a_program_that_only_sounds_is_still_checked),
        source_test(a_late_hmove_is_an_error_unless_it_is_always_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
