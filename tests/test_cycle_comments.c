/* The rule cycle-comment, and what fix makes of its warnings. Routines here follow the frame loop and are never run. */
#include "atari/cost.h"
#include "check/atari/player.h"
#include "support/command_runs.h"
#include "support/games.h"
#include "support/titles.h"

#include <string.h>

#define VARIABLES "hue ds 1\npointer ds 2"
#define SYNC "Kernel sta WSYNC\n"

static void assert_warns(const char *code, const char *expected)
{
    put_game(&(Game){.variables = VARIABLES, .data = code});
    assert_findings("game.asm", "", expected);
}

/* `stale` has one warning, on the line with HERE, and fix makes `right` of it, which has none. */
static void assert_corrects(const char *stale, const char *right)
{
    assert_warns(right, "");
    g_autoptr(GBytes) expected = contents_of("game.asm");
    assert_warns(stale, "warning cycle-comment:HERE");
    assert_rastertime_succeeds("fix game.asm --frames 8 --input none");
    g_autoptr(GBytes) fixed = contents_of("game.asm");
    assert_string_equal(g_bytes_get_data(fixed, NULL), g_bytes_get_data(expected, NULL));
}

static void costs_agree_with_the_emulator(G_GNUC_UNUSED void **state)
{
    g_autoptr(InputScript) input = input_script_new("none", NULL);
    for (unsigned code = 0; code < G_N_ELEMENTS(OPCODES); code++) {
        Opcode opcode = OPCODES[code];
        g_autofree uint8_t *rom = g_malloc0(CART_WINDOW);
        rom[0] = (uint8_t)code;
        rom[1] = opcode.mode == MODE_REL ? 0x40 : 0x90;
        rom[0xFFD] = 0xF0;
        Cartridge cart = {CART_TYPES, rom, CART_WINDOW};
        while (cart.type->max_size < CART_WINDOW)
            cart.type++;
        g_autofree Player *player = player_new(&cart, TV_NTSC, input);
        player->watch.tracing = true;
        player_run_field(player, false, 1);
        const Event *first = player->watch.events, *next = first + 1;
        while (opcode.operation != OP_JAM && next->kind != EVENT_STEP)
            next++;
        int taken = opcode.mode == MODE_REL && next->pc != first->pc + 2;
        if (opcode.operation != OP_JAM)
            assert_int_equal(next->beam - first->beam, (int)least_cycles(opcode.operation, opcode.mode) + taken);
    }
}

static void corrects_own_costs_in_each_form(G_GNUC_UNUSED void **state)
{
    static const char *const forms[][3] = {
        {" lda hue ; ", "2", "3"},
        {" lda hue;", "4    next row", "3    next row"},
        {" lda hue ; ", "(2)", "(3)"},
        {" lda hue ; ", "+2", "+3"},
        {" lda hue ; ", "2 cycles", "3 cycles"},
        {" SLEEP 7 ; ", "5", "7"},
        {" bne Kernel ; ", "3/5", "2/3"},
        {" bne Kernel ; ", "2/4", "2/3"},
        {" bne Kernel ; ", "2(4)", "2(3)"},
        {" bne Kernel ; ", "2\xB3 + 1", "2\xB3"},
        {" bne Kernel ; ", "3\xC2\xB3", "2\xC2\xB3"},
        {" bne Kernel ; ", "3 + 1", "3"},
        {" lda (pointer),y ; ", "4", "5"},
        {" lda (pointer),y ; ", "4/5", "5/6"},
        {" sta Kernel,y ; ", "4", "5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        char *texts[2];
        for (int k = 0; k < 2; k++)
            texts[k] =
                g_strconcat(SYNC " inx ; 2\n inc hue ; 5\n", forms[i][0], forms[i][k + 1], " ; HERE\n tay ; 2\n", NULL);
        assert_corrects(texts[0], texts[1]);
        g_free(texts[0]);
        g_free(texts[1]);
    }
}

/* Each form is given the cost and the total, or the total alone. */
static char *kernel_in(const char *form, const char *inserted, int slip, int shift)
{
    static const struct {
        const char *code;
        int cycles;
    } lines[] = {{"inc hue", 5}, {"inc hue", 5}, {"sta PF1", 3}, {"tax", 2},
                 {"lda hue", 3}, {"sta PF2", 3}, {"inc hue", 5}};
    enum { MARKED = 3 };
    GString *text = g_string_new(SYNC);
    for (int i = 0, total = 0; i < (int)G_N_ELEMENTS(lines); i++) {
        total += lines[i].cycles + (i == MARKED ? shift : 0);
        g_autoptr(GString) comment = g_string_new(form);
        char numbers[3][12];
        g_snprintf(numbers[0], sizeof *numbers, "%d", lines[i].cycles);
        g_snprintf(numbers[1], sizeof *numbers, "%02d", total + (i == MARKED ? slip : 0));
        g_snprintf(numbers[2], sizeof *numbers, "%02d", total - lines[i].cycles + (i == MARKED ? slip : 0));
        g_string_replace(comment, "C", numbers[0], 0);
        g_string_replace(comment, "T", numbers[1], 0);
        g_string_replace(comment, "B", numbers[2], 0);
        g_string_append_printf(text, "%s %s ;%s%s\n", i == MARKED ? inserted : "", lines[i].code, comment->str,
                               i == MARKED ? " ; HERE" : "");
    }
    return g_string_free(text, false);
}

static void one_slip_or_insertion_gives_one_warning(G_GNUC_UNUSED void **state)
{
    static const char *const forms[] = {" C = @T", " C @T",     "C  T", " C - T", " +C (T)",
                                        " T",      " T: words", " @T",  " C = T", " [B] + C"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *right = kernel_in(forms[i], "", 0, 0), *slipped = kernel_in(forms[i], "", 4, 0);
        assert_corrects(slipped, right);
        g_autofree char *stale = kernel_in(forms[i], " dec hue\n nop\n", 0, 0),
                        *moved = kernel_in(forms[i], " dec hue\n nop\n", 0, 7);
        assert_corrects(stale, moved);
    }
    g_autofree char *stale = kernel_in(forms[0], " nop\n", 0, 0);
    assert_warns(stale, "warning cycle-comment:HERE");
    assert_check_says("", "the count here is 17; the comment says 15");
    assert_check_says("", "the next 3 totals carry the error on");
}

static void a_changed_instruction_is_blamed_and_not_the_totals_below(G_GNUC_UNUSED void **state)
{
    assert_corrects(
        SYNC
        " tax ; 2\n lda hue ; 2 ; HERE\n sta PF1 ; 3 = @07\n nop ; 2\n SLEEP 62\n sta PF2 ; 3 = @74\n nop ; 2 = @76",
        SYNC
        " tax ; 2\n lda hue ; 3 ; HERE\n sta PF1 ; 3 = @08\n nop ; 2\n SLEEP 62\n sta PF2 ; 3 = @75\n nop ; 2 = @01");
}

static void keeps_columns_and_ranges(G_GNUC_UNUSED void **state)
{
    assert_corrects(SYNC " inx ;2   2\n inx ;2   4\n nop\n inc hue ;5   9   HERE\n inx ;2  11-13\n inx ;2  13 39",
                    SYNC " inx ;2   2\n inx ;2   4\n nop\n inc hue ;5  11   HERE\n inx ;2  13-15\n inx ;2  15 45");
}

static void corrects_subtotals_that_restart(G_GNUC_UNUSED void **state)
{
    assert_corrects("Kernel tya ; 2\n sta PF0 ; 3 = 5\n lda hue ; 3\n tax ; 2\n nop ; 2\n sta PF1 ; 3 = 12 ; HERE\n "
                    "tya ; 2\n sta PF2 ; 3 = 5",
                    "Kernel tya ; 2\n sta PF0 ; 3 = 5\n lda hue ; 3\n tax ; 2\n nop ; 2\n sta PF1 ; 3 = 10 ; HERE\n "
                    "tya ; 2\n sta PF2 ; 3 = 5");
}

static void needs_no_wsync_where_totals_outvote_one(G_GNUC_UNUSED void **state)
{
    assert_corrects("Kernel nop ; 2 @60\n nop ; 2 @63 ; HERE\n nop ; 2 @64\n nop ; 2 @66",
                    "Kernel nop ; 2 @60\n nop ; 2 @62 ; HERE\n nop ; 2 @64\n nop ; 2 @66");
}

static void accepts_any_path_and_other_conventions(G_GNUC_UNUSED void **state)
{
    assert_warns(SYNC "Loop dex\n bpl Loop\n nop ; 2 @06\n nop ; 2 @08\n nop ; 2 @10\n sta RESP0 ; 3 @53", "");
    assert_warns(
        SYNC " bcc Skip ; 2/3\n inc hue ; 5 = @07\nSkip sta PF0 ; 3 = @06\n sta PF1 ; 3 = @13\n sta PF2 ; 3 = @12/16",
        "");
    assert_warns("Kernel sta WSYNC ; 3\n sec ; 5\n lda hue ; 8\nLoop sbc #15 ; 10\n bcs Loop ; 12\n sta RESP0 ; 15",
                 "");
    assert_warns(SYNC " ldx #4 ; 2 @02\nLoop dex ; 2 @04\n bne Loop ; 2/3\n sta RESP0 ; 3 @24", "");
    assert_warns(
        SYNC
        " jsr Rest ; 12\n sta PF0 ; 3 @15\n jsr Rest ; 6+6\n sta PF0 ; 3 @30\n nop\n nop ; 4\n tax ; 2\nRest rts ; 6",
        "");
    assert_warns(SYNC " nop ; 0\n lda hue ; 2\n inc hue ; 5\n tax ; 10\n sta PF0 ; 12\n sta WSYNC ; 15", "");
    assert_warns(SYNC " repeat 3\n nop ; 2 @02\n repend\n nop ; 2 @08\n .byte $2C\n nop ; 2\n sta PF0 ; 3 @15", "");
    assert_warns(SYNC " lda hue ;  3   3\n SLEEP 13 ;     16\n tax ;  2  18", "");
    assert_warns(SYNC " lda hue ; 3  3\n tax ; 2  5\n SLEEP 10 ; 15\n tax ; 2  17", "");
}

static void is_silent_on_other_numbers(G_GNUC_UNUSED void **state)
{
    static const char *const lines[] = {
        "ldx #5 ; 6 rows",
        "sta WSYNC ; 4 blank lines",
        "lsr ; /4",
        "asl ; * 4",
        "asl ; x8",
        "adc hue ; 5/8",
        "sta hue ; 0 = left, 1 = right",
        "sta hue ; 4 = left",
        "sta hue ; 0: off",
        "and #3 ; 0 <= a <= 3",
        "adc #1 ; 1-4",
        "adc #1 ; 4-7",
        "tay ; 40-79: lower half",
        "lda hue-1,x ; -1, ids start at one",
        "lda hue ; +5 skips the header",
        "and #$70 ; 2  3-bit field",
        "lda #43 ; 37*76/64",
        "ror ; 010/110",
        "nop ; burn 10 cycles",
        "tax ; player 1",
        "asl ; D7 to carry",
        "tay ; y = 0",
        "tax ; all ones (255)",
        "eor #255 ; 1's complement",
        "lda #32 ; 32",
        "and #15 ; 2   0 <= a <= 15",
        "lda hue ; 4th row",
        "lda hue ; 5.5 pixels",
        "lda #8 ; 2   8",
    };
    g_autoptr(GString) amid_counts = g_string_new(NULL), alone = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_string_append_printf(amid_counts, " sta WSYNC\n inx ; 2\n lda hue ; 3\n %s\n inx ; 2\n", lines[i]);
        g_string_append_printf(alone, " sta WSYNC\n %s\n lda #7 ; 7\n", lines[i]);
    }
    assert_warns(amid_counts->str, "");
    assert_warns(alone->str, "");
}

static void leaves_what_is_allowed_or_in_doubt(G_GNUC_UNUSED void **state)
{
    assert_warns(" inx ; 2\n inx ; 2\n inx ; 3 ; rastertime: allow cycle-comment\n ds [$F2F8 - .]\n"
                 "Loop inx ; 2\n inx ; 2\n ds 6,$EA\n inx ; 2\n bne Loop ; 2/3 ; HERE",
                 "warning cycle-comment:HERE");
    g_autoptr(GBytes) before = contents_of("game.asm");
    g_auto(Ran) ran = run_rastertime("fix game.asm --frames 8 --input none");
    assert_contains(ran.out, "not fixed: this branch crosses a page");
    g_autoptr(GBytes) after = contents_of("game.asm");
    assert_true(g_bytes_equal(before, after));
}

static void assert_annotates(const char *model, const char *line, const char *expected)
{
    put_game(&(Game){.variables = VARIABLES, .line = line, .data = model});
    assert_rastertime_succeeds("fix game.asm --annotate --frames 8 --input none");
    g_autoptr(GBytes) once = contents_of("game.asm");
    g_autoptr(GRegex) blanks = g_regex_new(" +;", G_REGEX_RAW, 0, NULL);
    g_autofree char *squeezed = g_regex_replace(blanks, g_bytes_get_data(once, NULL), -1, 0, " ;", 0, NULL);
    assert_contains(squeezed, expected);
    assert_contains(squeezed, "\n sta TIM64T\n");
    assert_findings("game.asm", "--strict", "");
    assert_rastertime_succeeds("fix game.asm --annotate --frames 8 --input none");
    g_autoptr(GBytes) twice = contents_of("game.asm");
    assert_true(g_bytes_equal(once, twice));
}

static void annotates_a_macro_once(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.variables = " mac SKIP\n tya\n bne {1}\n endm", .line = " SKIP One ; 4\nOne\n SKIP Two\nTwo"});
    assert_rastertime_succeeds("fix game.asm --annotate --frames 8 --input none");
    g_auto(Ran) again = run_rastertime("fix game.asm --annotate --frames 8 --input none --diff");
    assert_string_equal(again.out, "");
}

static void annotates_the_kernel_in_the_files_manner(G_GNUC_UNUSED void **state)
{
    const char *line = " tya ; row\n sta COLUBK\n SLEEP 7\n ldx #5 ; 6 rows";
    assert_annotates(NULL, line,
                     " tya ; 2 @02  row\n sta COLUBK ; 3 @05\n SLEEP 7 ; 7 @12\n ldx #5 ; 2 @14 ; 6 rows\n dey ; 2 "
                     "@16\n bne Line ; 2/3\n");
    assert_annotates(
        SYNC " tax ;2\n sta PF0 ;3 = @05\n tax ;2\n bne Kernel ;2\xB3", line,
        " tya ;2  row\n sta COLUBK ;3 = @05\n SLEEP 7 ;7\n ldx #5 ;2 ; 6 rows\n dey ;2\n bne Line ;2\xB3\n");
    assert_annotates(SYNC " tax ; (2)\n sta PF0 ; (3)", " sta COLUBK",
                     " sta COLUBK ; (3)\n dey ; (2)\n bne Line ; (2/3)\n");
    assert_annotates(SYNC " inc hue ; 5:\n inc hue ; 10:\n tax ; 12:\n tax ; 14:", " inc hue",
                     " inc hue ; 5:\n dey ; 7:\n bne Line\n");
}

static void a_loop_s_cost_can_stand_on_its_branch(G_GNUC_UNUSED void **state)
{
    assert_warns(SYNC " ldy hue ; 3\n lda #1 ; 2\nSpin dey\n bpl Spin ; 5\n sta GRP0 ; 3\n rts", "");
    assert_warns(SYNC " ldy hue ; 3\n lda #1 ; 2\nSpin dey ; 2\nHERE bpl Spin ; 4\n sta GRP0 ; 3\n rts",
                 "warning cycle-comment:HERE");
}

static void an_instruction_that_is_another_s_operand_has_no_one_cost(G_GNUC_UNUSED void **state)
{
    assert_warns(SYNC " lda #1 ; 2\n bcc Late ; 2\n .byte $24\nLate nop ; 3\n sta GRP0 ; 3\n rts", "");
    assert_warns(SYNC " lda #1 ; 2\n bcc *+3 ; 2\n .byte $EA\nHERE nop ; 3\n sta GRP0 ; 3\n rts",
                 "warning cycle-comment:HERE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_agree_with_the_emulator),
        source_test(corrects_own_costs_in_each_form),
        source_test(one_slip_or_insertion_gives_one_warning),
        source_test(a_changed_instruction_is_blamed_and_not_the_totals_below),
        source_test(keeps_columns_and_ranges),
        source_test(corrects_subtotals_that_restart),
        source_test(needs_no_wsync_where_totals_outvote_one),
        source_test(accepts_any_path_and_other_conventions),
        source_test(is_silent_on_other_numbers),
        source_test(leaves_what_is_allowed_or_in_doubt),
        source_test(annotates_a_macro_once),
        source_test(annotates_the_kernel_in_the_files_manner),
        source_test(a_loop_s_cost_can_stand_on_its_branch),
        source_test(an_instruction_that_is_another_s_operand_has_no_one_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
