#include "prove/prove.h"
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A frame of 262 lines, if the kernel leaves the beam in the last of the 100 that it draws. */
typedef struct {
    const char *start, *logic, *kernel, *rest;
} Game;

static char *source_of(Game game)
{
    g_autofree char *text = g_strdup_printf(
        " processor 6502| include \"vcs.h\"| org $F000|Start cld| ldx #0| txa|Wipe dex| txs| pha| bne Wipe|%s|"
        "Frame lda #2| sta VBLANK| sta WSYNC| sta VSYNC| sta WSYNC| sta WSYNC| lda #0| sta WSYNC| sta VSYNC|"
        " lda #43| sta TIM64T| sta TIM64T|%s|Wait lda INTIM| bne Wait| sta WSYNC| sta VBLANK|%s|"
        " sta WSYNC| ldx #121|Below sta WSYNC| dex| bne Below| jmp Frame|%s| org $FFFC| .word Start, Start|",
        game.start ? game.start : "", game.logic ? game.logic : "",
        game.kernel ? game.kernel : " ldx #100|Row sta WSYNC| dex| bne Row", game.rest ? game.rest : "");
    return g_strdelimit(g_steal_pointer(&text), "|", '\n');
}

typedef struct {
    Target *target;
    Proof *proof;
} Proved;

static void proved_clear(Proved *proved)
{
    proof_free(proved->proof);
    target_free(proved->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proved, proved_clear)

static Proved prove_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    Target *target = target_load(path, &(TargetOptions){0}, &error);
    if (!target)
        fail_msg("%s", error->message);
    return (Proved){target, prove_target(target, &(ProveOptions){.check.frames = 120})};
}

static Proved prove_game(Game game)
{
    g_autofree char *source = source_of(game);
    put("game.asm", source);
    return prove_file("game.asm");
}

static void assert_says(const Proof *proof, Verdict verdict, const char *part)
{
    g_autoptr(GString) text = g_string_new(NULL);
    proof_write_text(proof, false, text);
    if (proof->verdict != verdict || !strstr(text->str, part))
        fail_msg("wanted %s and \"%s\":\n%s", verdict_name(verdict), part, text->str);
}

static void assert_game(Game game, Verdict verdict, const char *part)
{
    g_auto(Proved) proved = prove_game(game);
    assert_says(proved.proof, verdict, part);
}

static const Note *advice_of(const Proof *proof)
{
    const Finding *finding = proof->report->findings->pdata[0];
    return &g_array_index(finding->notes, Note, finding->notes->len - 1);
}

/* It is unknown for this reason, and is proved once the comment that is suggested is on each line that needs it. */
static void assert_advice_settles(Game game, const char *reason, const char *advice)
{
    enum { MOST_COMMENTS = 2 };
    g_autofree char *source = source_of(game);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (int comments = 0;; comments++) {
        g_autofree char *text = g_strjoinv("\n", lines);
        put("game.asm", text);
        g_auto(Proved) proved = prove_file("game.asm");
        if (comments == MOST_COMMENTS || (comments && !proved.proof->report->findings->len)) {
            assert_says(proved.proof, VERDICT_PROVED, "");
            return;
        }
        assert_says(proved.proof, VERDICT_UNKNOWN, reason);
        const Note *note = advice_of(proved.proof);
        assert_contains(note->message, advice);
        g_autofree char *line = lines[note->place.line->number - 1];
        lines[note->place.line->number - 1] = g_strconcat(line, " ", strchr(note->message, ';'), NULL);
    }
}

static const Claim *claim_from(const Proof *proof, const char *label)
{
    for (unsigned i = 0; i < proof->claims->len; i++)
        if (g_strcmp0(g_array_index(proof->claims, Claim, i).label, label) == 0)
            return &g_array_index(proof->claims, Claim, i);
    fail_msg("no claim from %s", label);
    return NULL;
}

#define NOPS(count) " repeat " #count "| nop| repend|"
/* The line takes 74 cycles, or this many more with the button down. */
#define FIRE_KERNEL(extra) " ldx #100|Row sta WSYNC| bit INPT4| bmi Idle|" extra "|Idle|" NOPS(30) " dex| bne Row"
/* Bit 5 of a collision register is not driven. The machine leaves it clear, and a real console need not. */
#define RARELY " lda CXM0P| and #$20| beq Usual|"

static void gives_cycles_and_slack(G_GNUC_UNUSED void **state)
{
    g_auto(Proved) proved = prove_game((Game){.kernel = FIRE_KERNEL(" bit $80")});
    assert_says(proved.proof, VERDICT_PROVED, "262 lines; the tightest line has 0 cycles to spare");
    const Claim *row = claim_from(proved.proof, "Row");
    assert_int_equal(row->range.least, 74);
    assert_int_equal(row->range.most, 76);
    const Claim *timer = NULL;
    for (unsigned i = 0; i < proved.proof->claims->len; i++)
        if (g_array_index(proved.proof->claims, Claim, i).kind == CLAIM_TIMER)
            timer = &g_array_index(proved.proof->claims, Claim, i);
    assert_true(timer && timer->limit == 1 + 42 * 64 && timer->slack == timer->limit - 4);
}

static void confirms_a_violation_with_its_input(G_GNUC_UNUSED void **state)
{
    g_auto(Proved) proved = prove_game((Game){.kernel = FIRE_KERNEL(" nop| nop")});
    assert_says(proved.proof, VERDICT_VIOLATED, "1 cycle too late");
    assert_int_equal(claim_from(proved.proof, "Row")->verdict, VERDICT_VIOLATED);
    assert_contains(((Finding *)proved.proof->report->findings->pdata[0])->input, "fire@");
    assert_game((Game){.logic = " bit INPT4| bmi Wait| ldy #3|Slow dex| bne Slow| dey| bne Slow"}, VERDICT_VIOLATED,
                "the timer ran out");
}

static void blames_the_use_of_a_macro_that_is_late(G_GNUC_UNUSED void **state)
{
    g_auto(Proved) proved = prove_game(
        (Game){.start = " mac NEWLINE| sta WSYNC| sta HMOVE| endm",
               .kernel = " ldx #50|Row txa| lsr| bcc Even| NEWLINE| jmp Join|Even NEWLINE| bit INPT4| bmi Idle| nop|"
                         " nop|Idle|" NOPS(31) "Join sta WSYNC| dex| bne Row"});
    unsigned violated = 0;
    for (unsigned i = 0; i < proved.proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proved.proof->claims, Claim, i);
        violated += claim->kind == CLAIM_STRETCH && claim->verdict == VERDICT_VIOLATED;
    }
    assert_int_equal(violated, 1);
}

#define ROWS_WITHOUT_WSYNC(padding)                                                                                    \
    " lda #>Shape| sta $91| lda #<Shape| sta $90| sta WSYNC| ldy #98|Row lda ($90),y| sta COLUBK|" padding             \
    " lda #0| sta COLUBK| dey| bpl Row"
#define SHAPE(gap) " align 256| ds " #gap "|Shape| repeat 50| .byte $0E, $44| repend"

static void follows_a_kernel_without_wsync(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.kernel = ROWS_WITHOUT_WSYNC(NOPS(29)), .rest = SHAPE(157)}, VERDICT_PROVED, "262 lines");
    assert_game((Game){.kernel = ROWS_WITHOUT_WSYNC(NOPS(29)), .rest = SHAPE(158)}, VERDICT_VIOLATED, "page-cross");
    g_auto(Proved) drifting = prove_game((Game){.kernel = ROWS_WITHOUT_WSYNC(NOPS(28) " bit $80|"), .rest = SHAPE(0)});
    assert_says(drifting.proof, VERDICT_UNKNOWN, "a pass takes 77 cycles, so it drifts");
}

static void pardons_a_penalty_that_cannot_show(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.kernel = " ldx #100|Row sta WSYNC| lda Shape,x| sta COLUBK| dex| bne Row", .rest = SHAPE(200)},
                VERDICT_PROVED, "");
    /* PF1 is drawn from cycle 28 to 38, and again from 55. */
    assert_game(
        (Game){.kernel = " ldx #100|Row sta WSYNC|" NOPS(18) " lda Shape,x| sta PF1| dex| bne Row", .rest = SHAPE(200)},
        VERDICT_PROVED, "");
    assert_game(
        (Game){.kernel = " ldx #100|Row sta WSYNC|" NOPS(12) " lda Shape,x| sta PF1| dex| bne Row", .rest = SHAPE(200)},
        VERDICT_UNKNOWN, "can move the write to PF1");
}

#define PLACE " ldx #99| sta WSYNC|Place sta WSYNC| lda $80| sec|Divide sbc #15| bcs Divide| sta RESP0| dex| bne Place"

static void finds_the_bounds_of_variables(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.logic = " bit SWCHA| bmi Wait| lda $80| cmp #149| bcs Wait| inc $80", .kernel = PLACE},
                VERDICT_PROVED, "");
    assert_game((Game){.logic = " bit SWCHA| bmi Wait| lda $80| cmp #249| bcs Wait| inc $80", .kernel = PLACE},
                VERDICT_UNKNOWN, "20-100 cycles, of 76");
    assert_game((Game){.logic = " lda SWCHA| and #1| tax| lda $80,x| cmp #149| beq Wait| inc $80,x", .kernel = PLACE},
                VERDICT_PROVED, "");
}

#define STEPS "Steps .byte 3, 5, 7, 9, 0| repeat 251| .byte 1| repend"

static void a_test_of_a_result_tells_of_its_source(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.logic = " ldy $80| lda Steps,y| beq Wait| inc $80", .kernel = PLACE, .rest = STEPS},
                VERDICT_PROVED, "");
    assert_game((Game){.logic = " ldy $80| lda Steps,y| cmp #9| beq Wait| inc $80", .kernel = PLACE, .rest = STEPS},
                VERDICT_PROVED, "");
    assert_game((Game){.logic = " ldy $80| lda Steps,y| cmp #8| beq Wait| inc $80", .kernel = PLACE, .rest = STEPS},
                VERDICT_UNKNOWN, "may cost a scanline");
    assert_game((Game){.logic = " lda SWCHA| sta $81| lsr| lsr| cmp #30| bcs Wait| lda $81| sta $80", .kernel = PLACE},
                VERDICT_PROVED, "");
    /* Once the variable has changed, the register says nothing of it. */
    assert_game((Game){.logic = RARELY " lda SWCHA| sta $81| lsr| ldx SWCHB| stx $81| cmp #30| bcs Wait| lda $81|"
                                       " sta $80|Usual",
                       .kernel = PLACE},
                VERDICT_UNKNOWN, "may cost a scanline");
}

static void a_variable_that_is_twice_in_a_sum_has_one_value(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.logic = " lda SWCHA| and #63| sta $81| asl| sec| sbc $81| sta $80", .kernel = PLACE},
                VERDICT_PROVED, "");
}

static void a_selector_is_not_widened_past_its_table(G_GNUC_UNUSED void **state)
{
    const char *routines = "Table| repeat 20| .word Next| repend| .word Last| repeat 107| .word 0| repend|"
                           "Next inc $82| jmp Wait|Last lda #0| sta $82| jmp Wait";
    assert_game((Game){.logic = " lda $82| asl| tay| lda Table,y| sta $90| lda Table+1,y| sta $91| jmp ($90)",
                       .rest = routines},
                VERDICT_PROVED, "");
}

static void a_penalty_moves_only_the_writes_on_its_own_path(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.kernel = " ldx #100|Row sta WSYNC| bit INPT4| bmi Slow| lda Shape,x|Paint sta COLUBK| dex|"
                                 " bne Row| jmp Done|Slow|" NOPS(12) " jmp Paint|Done",
                       .rest = SHAPE(200)},
                VERDICT_PROVED, "");
}

/* Each sprite has 18 lines and the first starts anywhere, so that no more than six begin in 100. */
static void counts_the_sprites_of_a_kernel(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.logic = " lda #0| sta $80| lda SWCHA| and #31| cmp #18| bcc Fits| lda #0|Fits tay| lda #100|"
                                " sta $81",
                       .kernel =
                           "Row sta WSYNC| lda $90,y| dey| bpl Same| inc $80| ldy #17|Same ldx $80| nop| nop| nop|"
                           " nop| lda Shape,x| sta COLUBK| dec $81| bne Row",
                       .rest = SHAPE(248)},
                VERDICT_PROVED, "");
}

static void allows_for_any_state_at_power_on(G_GNUC_UNUSED void **state)
{
    g_autofree char *source = source_of((Game){.kernel = PLACE});
    g_autoptr(GString) dirty = g_string_new(source);
    g_string_replace(dirty, " pha\n", " inx\n dex\n", 1);
    put("game.asm", dirty->str);
    g_auto(Proved) proved = prove_file("game.asm");
    assert_says(proved.proof, VERDICT_UNKNOWN, "may cost a scanline");
}

static void follows_jump_tables_and_code_in_ram(G_GNUC_UNUSED void **state)
{
    const char *routines = "Low .byte <One, <Two|High .byte >One, >Two| align 256|One inc $80| jmp Wait|"
                           " align 256| .byte 2, 2, 2, 2, 2, 2, 2, 2|Two dec $80| jmp Wait";
    assert_game((Game){.logic = " lda $80| and #1| tax| lda Low,x| sta $90| lda High,x| sta $91| ldy #9|Idle dey|"
                                " bne Idle| jmp ($90)",
                       .rest = routines},
                VERDICT_PROVED, "");
    assert_game((Game){.logic = " lda #$A9| sta $A0| lda SWCHA| sta $A1| lda #$60| sta $A2| jsr $A0"}, VERDICT_PROVED,
                "");
    assert_game((Game){.logic = " lda CXM0P| eor #$E8| sta $A0| lda #$60| sta $A1| jsr $A0"}, VERDICT_UNKNOWN,
                "its bytes are not known");
}

static void a_wild_write_leaves_only_what_holds_regardless(G_GNUC_UNUSED void **state)
{
    g_auto(Proved) proved = prove_game(
        (Game){.logic = " jsr Store", .kernel = PLACE, .rest = "Store ldx CXM0P| stx $84,y| sta $A0,x| rts"});
    assert_says(proved.proof, VERDICT_UNKNOWN, "may reach a return address");
    assert_true(claim_from(proved.proof, "Place")->conditional);
    assert_int_equal(claim_from(proved.proof, "Place")->verdict, VERDICT_UNKNOWN);
    assert_int_equal(claim_from(proved.proof, "Below")->verdict, VERDICT_PROVED);
}

static void each_unknown_has_a_comment_that_settles_it(G_GNUC_UNUSED void **state)
{
    assert_advice_settles((Game){.logic = " jsr Store", .rest = "Store ldx CXM0P| sta $A0,x| rts"},
                          "may reach a return address", "assume x 0");
    assert_advice_settles((Game){.logic = " lda CXM0P| sta $80", .kernel = PLACE}, "may cost a scanline",
                          "assume cycles 0-76");
    assert_advice_settles((Game){.logic = " ldy CXM0P|Slow ldx #9|Pause dex| bne Pause| dey| bpl Slow"},
                          "the timer may run out", "assume cycles 0-2689");
    assert_advice_settles((Game){.kernel = " ldx #100|Row sta WSYNC| ldy CXM0P|" NOPS(12) " lda Shape,y| sta COLUBK|"
                                                                                          " dex| bne Row",
                                 .rest = SHAPE(9)},
                          "may cross a page", "assume same-page");
    assert_advice_settles(
        (Game){.logic = " lda #>Back| sta $91| lda CXM0P| sta $90| jmp ($90)", .rest = " align 256|Back jmp Wait"},
        "where there is no code", "assume address Back");
    assert_advice_settles((Game){.logic = RARELY " .byte 2, 2|Usual"}, "may fall through into data", "assume taken");
    assert_advice_settles((Game){.kernel = " ldx #100|Row sta WSYNC| dex| bne Row|" RARELY " sta WSYNC|Usual"},
                          "a frame may have 262-263 lines", "expect lines 262-263");
}

static void a_false_assumption_is_a_violation(G_GNUC_UNUSED void **state)
{
    static const char *const LIES[][2] = {
        {" ldx $80| inc $80| nop ; rastertime: assume x 0-7, 9", "x is 8"},
        {" ldy $80| inc $80| lda $F0F0,y ; rastertime: assume same-page", "$F0F0 + 16"},
        {" ldy $80| inc $80| lda $F000,y ; rastertime: assume address Start-Start+3", "the address is $F004"},
        {" bit INPT4| bmi Wait ; rastertime: assume taken", "the branch is not taken"},
        {" sta WSYNC| nop| sta WSYNC ; rastertime: assume cycles 0-4", "it takes 5 cycles"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LIES); i++) {
        g_auto(Proved) proved = prove_game((Game){.logic = LIES[i][0]});
        assert_says(proved.proof, VERDICT_VIOLATED, LIES[i][1]);
        for (unsigned j = 0; j < proved.proof->claims->len; j++)
            assert_int_not_equal(g_array_index(proved.proof->claims, Claim, j).verdict, VERDICT_PROVED);
    }
    assert_game((Game){.logic = " nop ; rastertime: assume x seven"}, VERDICT_PROVED, "this assumption is not used");
    assert_game((Game){.logic = " nop ; rastertime: assume taken"}, VERDICT_PROVED, "no instruction of the kind");
    assert_game((Game){.logic = " nop ; Rastertime: ASSUME a $2B, y 0-%11 because of the timer"}, VERDICT_PROVED,
                "given 2 assumptions");
}

#define TIMED_WRITE(comment)                                                                                           \
    " ldx #100|Row sta WSYNC|" RARELY " nop|Usual sta COLUBK ; rastertime: " comment "| dex| bne Row"

static void judges_expectations(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.kernel = TIMED_WRITE("expect cycle 11-12, lines 262, fps 60")}, VERDICT_PROVED,
                "3 expectations");
    assert_game((Game){.kernel = TIMED_WRITE("expect cycle 11")}, VERDICT_UNKNOWN, "may end at cycle 11-12");
    assert_game((Game){.kernel = TIMED_WRITE("expect cycle 12")}, VERDICT_VIOLATED, "ends at cycle 11");
    assert_game((Game){.kernel = TIMED_WRITE("expect lines 263")}, VERDICT_VIOLATED, "not the expected 263");
}

static void never_proves_a_program_that_can_hang_or_jam(G_GNUC_UNUSED void **state)
{
    assert_game((Game){.logic = RARELY "Hang jmp Hang|Usual"}, VERDICT_UNKNOWN, "no bound is known for the loop");
    assert_game((Game){.logic = RARELY " .byte 2|Usual"}, VERDICT_UNKNOWN, "halt the CPU");
    assert_game((Game){.logic = RARELY "Deep jsr Deep|Usual"}, VERDICT_UNKNOWN, "nest more than 16 deep");
    assert_game((Game){.start = "Stay jmp Stay"}, VERDICT_VIOLATED, "frame-length");
}

static void any_bytes_end_in_a_verdict(G_GNUC_UNUSED void **state)
{
    static const char *const CARTS[] = {"F8", "F8SC", "E0", "FE", "3F", "3E"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(CARTS); i++) {
        uint8_t rom[2 * CART_WINDOW];
        for (size_t at = 0; at < sizeof rom; at++)
            rom[at] = (uint8_t)(g_rand_int(random) | (at % CART_WINDOW == 0xFFD ? 0xF0 : 0));
        put_bytes("noise.bin", rom, sizeof rom);
        g_autoptr(Target) target = target_load("noise.bin", &(TargetOptions){.cart = CARTS[i]}, NULL);
        assert_non_null(target);
        g_autoptr(Proof) proof = prove_target(target, &(ProveOptions){.check.frames = 2});
        assert_int_not_equal(proof->verdict, VERDICT_PROVED);
    }
}

static void proves_titles_and_the_kit(G_GNUC_UNUSED void **state)
{
    static const char *const TITLES[] = {
        "--text HELLO",
        "--text 'MY GAME' --menu START,OPTIONS,PASSWD --tv pal --align left",
        SOURCE_FOLDER "/kits/atari-title/logo.png --width 96 --colour lines --text HI --align 111 --menu A,B",
        SOURCE_FOLDER "/docs/images/title.gif --every 32 --height 30",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TITLES); i++) {
        g_autofree char *command = g_strdup_printf("title %s -o title.bin", TITLES[i]);
        assert_rastertime_succeeds(command);
        assert_rastertime_succeeds("prove --strict title.bin");
    }
    assert_rastertime_succeeds("new atari-title kit");
    assert_rastertime_succeeds("prove --strict kit/game.asm");
}

static void the_command_sets_status_and_writes_json(G_GNUC_UNUSED void **state)
{
    g_autofree char *unknown = source_of((Game){.logic = " lda CXM0P| sta $80", .kernel = PLACE});
    g_autofree char *violated = source_of((Game){.kernel = FIRE_KERNEL(" nop| nop")});
    put("unknown.asm", unknown);
    put("violated.asm", violated);
    assert_rastertime_succeeds("prove unknown.asm --frames 30");
    assert_rastertime_succeeds("prove violated.asm --frames 30 --input none");
    g_auto(Ran) strict = run_rastertime("prove unknown.asm --frames 30 --strict");
    assert_int_equal(strict.status, 1);
    g_auto(Ran) both = run_rastertime("prove unknown.asm violated.asm --frames 30 --format json");
    assert_int_equal(both.status, 1);
    g_auto(GStrv) lines = g_strsplit(both.out, "\n", -1);
    assert_int_equal(g_strv_length(lines), 3);
    for (int i = 0; i < 2; i++) {
        json_t *root = json_loads(lines[i], 0, NULL);
        assert_string_equal(json_string_value(json_object_get(root, "verdict")), i ? "violated" : "unknown");
        assert_true(json_array_size(json_object_get(root, "claims")) > 5);
        json_decref(root);
    }
    assert_contains(lines[0], "\"text\": \"assume cycles 0-76\"");
}

static void judges_the_shared_cases(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][2] = {
        {"title-aligned", "proved"},       {"clean-two-line", "proved"},
        {"clean-hmove-74", "proved"},      {"clean-deliberate-cross", "proved"},
        {"title-table-cross", "violated"}, {"title-branch-cross", "violated"},
        {"line-77", "violated"},           {"div15-cross", "violated"},
        {"fire-overrun", "violated"},
    };
    const char *shared = getenv("RASTERTIME_SHARED");
    if (!shared)
        skip();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strdup_printf("%s/cases/atari/%s.asm", shared, CASES[i][0]);
        g_auto(Proved) proved = prove_file(path);
        assert_string_equal(verdict_name(proved.proof->verdict), CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(gives_cycles_and_slack),
        source_test(confirms_a_violation_with_its_input),
        source_test(blames_the_use_of_a_macro_that_is_late),
        source_test(follows_a_kernel_without_wsync),
        source_test(pardons_a_penalty_that_cannot_show),
        source_test(finds_the_bounds_of_variables),
        source_test(a_test_of_a_result_tells_of_its_source),
        source_test(a_variable_that_is_twice_in_a_sum_has_one_value),
        source_test(a_selector_is_not_widened_past_its_table),
        source_test(a_penalty_moves_only_the_writes_on_its_own_path),
        source_test(counts_the_sprites_of_a_kernel),
        source_test(allows_for_any_state_at_power_on),
        source_test(follows_jump_tables_and_code_in_ram),
        source_test(a_wild_write_leaves_only_what_holds_regardless),
        source_test(each_unknown_has_a_comment_that_settles_it),
        source_test(a_false_assumption_is_a_violation),
        source_test(judges_expectations),
        source_test(never_proves_a_program_that_can_hang_or_jam),
        source_test(any_bytes_end_in_a_verdict),
        source_test(proves_titles_and_the_kit),
        source_test(the_command_sets_status_and_writes_json),
        source_test(judges_the_shared_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
