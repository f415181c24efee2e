/* What the 68000 assembler says of a faulty or runaway source. */
#include "support/amiga_sources.h"

#include <string.h>

static void errors_give_the_line_and_the_cause(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" nop¦ mvoe d0,d1", "main.s:2: error: mvoe is not an instruction, a directive or a macro"},
        {"move d0,d1", "main.s:1: error: move is in the first column"},
        {" lea d0,a0", "main.s:1: error: lea cannot take a data register as its first operand"},
        {" add.w (a0),(a1)", "main.s:1: error: add cannot take (An) followed by (An)"},
        {" move.b a0,d0", "main.s:1: error: move has no .b size for an address register"},
        {" move.w d0", "main.s:1: error: move needs a second operand"},
        {" moveq #256,d0", "main.s:1: error: the value is 256, and this instruction takes -128 to 127"},
        {" addq #n,d0¦n=9", "main.s:1: error: the value is 9, and this instruction takes 1 to 8"},
        {" move.w $8000(a0),d0", "main.s:1: error: the displacement 32768 ($8000) does not fit in a word"},
        {" dc.b 256", "main.s:1: error: the value 256 ($100) does not fit in a byte"},
        {" bra.s a¦ ds.b 128¦a rts", "main.s:1: error: the target is 128 bytes away"},
        {" bsr.s a¦a rts", "main.s:1: error: a short branch cannot go to the next instruction"},
        {" bsr a¦ section b,code¦a rts", "main.s:1: error: a branch or a PC-relative address cannot reach another"},
        {"a dc.w a", "main.s:1: error: an address needs 32 bits"},
        {"a dc.l a*2", "main.s:1: error: an address is not known until the program is loaded"},
        {" nop¦ jsr gone", "main.s:2: error: gone is not defined"},
        {" dc.w gone*2", "main.s:1: error: gone is not defined"},
        {"a bra .x¦b¦.x rts", "main.s:1: error: .x is not defined between the global labels"},
        {"Loop bra loop", "main.s:1: error: loop is not defined, but Loop is"},
        {"a nop¦a nop", "main.s:2: error: a is already defined, at main.s:1"},
        {"a=b¦b=a¦ dc.w a", "main.s:3: error: a is defined in terms of itself"},
        {" dc.w 1/n¦n=0", "main.s:1: error: division by zero"},
        {" if n¦ endc¦n=1", "main.s:1: error: n is not defined above this line"},
        {" nop¦ if 1¦ nop", "main.s:2: error: this condition has no endif"},
        {"m macro¦ nop", "main.s:1: error: this macro has no endm"},
        {" include \"gone.i\"¦ jsr x", "main.s:1: error: cannot find gone.i"},
        {" nop¦ assert *=0,\"too long\"", "main.s:2: error: the assertion fails: too long"},
        {"a bra b¦ nop¦b rept (b-a)/2¦ nop¦ endr", "main.s:3: error: this needs its value at once, but that depends"},
        {"a add.w #n,d0¦ offset *-a¦n ds.w 1", "main.s:2: error: this needs its value at once, but that depends"},
        {"a=1", "main.s assembles to no bytes"},
    };
    assert_examples_refused(examples, G_N_ELEMENTS(examples));
}

static void a_distance_that_stays_as_it_was_read_is_no_error(G_GNUC_UNUSED void **state)
{
    static const Example example = {" bra a¦ nop¦a dc.w 1,2¦b rept (b-a)/2¦ nop¦ endr",
                                    "6002 4e71 0001 0002 4e71 4e71"};
    assert_examples_assemble(&example, 1, NULL);
}

static void later_processors_are_named(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" mc68020¦ extb.l d0", "main.s:2: error: extb needs a 68020"},
        {" bfextu d0{1:2},d1", "main.s:1: error: bfextu needs a 68020"},
        {" muls.l d0,d1", "main.s:1: error: muls.l with 32 bits needs a 68020"},
        {" bra.l *", "main.s:1: error: bra.l with 32 bits needs a 68020"},
        {" tst.l a0", "main.s:1: error: tst.l with an address register needs a 68020"},
        {" move.w (a0,d0.w*2),d0", "main.s:1: error: a scaled index needs a 68020"},
        {" move.w ([4,a0]),d0", "main.s:1: error: memory-indirect addressing needs a 68020"},
        {" fmove.x fp0,fp1", "main.s:1: error: fmove needs a floating-point unit"},
        {" movec vbr,d0", "main.s:1: error: movec needs a 68010"},
    };
    assert_examples_refused(examples, G_N_ELEMENTS(examples));
}

static void one_run_reports_several_errors(G_GNUC_UNUSED void **state)
{
    static const Example example = {"m macro¦ addq #\\1,d0¦ endm¦ m 9¦ swap a0¦ jsr gone",
                                    "main.s:2: error: the value is 9, and this instruction takes 1 to 8\n"
                                    "main.s:4: note: in the macro m, called here\n"
                                    "main.s:5: error: swap cannot take an address register\n"
                                    "main.s:6: error: gone is not defined"};
    assert_examples_refused(&example, 1);
}

static void runaways_are_refused(G_GNUC_UNUSED void **state)
{
    put_lines("a.i", "x nop¦ include b.i");
    put_lines("b.i", " include a.i");
    static const Example examples[] = {
        {" include a.i", "b.i:1: error: the includes form a cycle: a.i -> b.i -> a.i"},
        {"m macro¦ m¦ endm¦ m", "main.s:4: error: the macro m runs away: it nests"},
        {"m macro¦ m \\1\\1¦ endm¦ m x", "main.s:2: error: the macro runs away"},
        {" rept $7fffffff¦ nop¦ endr", "main.s:1: error: this rept runs away"},
        {" rept 100000¦ rept 100000¦¦ endr¦ endr", "main.s:1: error: this rept runs away"},
        {" nop¦ ds.l $7fffffff", "main.s:2: error: this makes the program 8589934590 bytes"},
        {" rept 100¦ ds.b 1000000¦ endr", "main.s:2: error: this makes the program 17000000 bytes"},
        {" ds.b n¦n=$7000000", "main.s:1: error: this makes the program"},
        {"a ds.b 4-(b-a)¦b", "main.s:1: error: the size of this depends on labels that depend on its size"},
    };
    assert_examples_refused(examples, G_N_ELEMENTS(examples));
    g_autofree char *brackets = g_strnfill(100000, '(');
    g_autofree char *nested = g_strconcat(" dc.w ", brackets, NULL);
    assert_examples_refused(&(Example){nested, "main.s:1: error: the expression is nested"}, 1);
}

static void a_value_that_doubles_in_a_loop_is_worked_out_once_a_turn(G_GNUC_UNUSED void **state)
{
    assert_examples_assemble(&(Example){"x set n¦ rept 100¦x set x+x-x¦ endr¦ dc.w x¦n=7", "0007"}, 1, NULL);
}

static void what_is_ignored_is_mentioned(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = assemble_lines(" dc.w 10h¦ bss¦ dc.w 1", (LoadOptions){0});
    assert_string_equal(program_caveat(program), "main.s:1: `h` is ignored (and 1 more)");
    g_autoptr(Program) spaced = assemble_lines(" dc.b 'ab' ,3,4 ,5", (LoadOptions){0});
    assert_hunk(spaced, 0, "6162 0304");
    assert_string_equal(program_caveat(spaced), "main.s:1: `,5` is ignored");
    g_autoptr(Program) merged = assemble_lines("one macro¦ nop¦two macro¦ endm¦ rts", (LoadOptions){0});
    assert_string_equal(program_caveat(merged),
                        "main.s:1: this macro has no endm of its own, so it takes in the next macro");
    g_autoptr(Program) empty = assemble_lines(" bss¦; rastertime:¦ ds.w 1¦ code¦ rts", (LoadOptions){0});
    assert_string_equal(program_caveat(empty), "main.s: the program starts in its first section, which has no code");
}

/* Whatever comes of it, it is a program or a message. */
static void mangled_sources_do_no_harm(G_GNUC_UNUSED void **state)
{
    static const char source[] =
        "m macro\n.\\@ move.\\0 \\1,\\2\n bne .\\@\n endm\nn set 2\nr reg d0-d2\na: m.l 4(a0,d1),-(sp)\n"
        " rept n\n dc.b 'ab',n<<2\n endr\n cnop 0,4\n if n>1\n movem.l r,b\n lea b(pc),a0\n else\n"
        " ds.w b-a\n endc\nb jmp a\n section d,data_c\nc rs.l 2\n dcb.l c+1,a\n org $100\n bra *\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int turn = 0; turn < 1500; turn++) {
        g_autofree char *mangled = g_strdup(source);
        for (int changes = g_rand_int_range(random, 1, 6); changes > 0; changes--)
            mangled[g_rand_int_range(random, 0, sizeof source - 1)] =
                source[g_rand_int_range(random, 0, sizeof source - 1)];
        put("main.s", mangled);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = program_load("main.s", &(LoadOptions){.platform = PLATFORM_AMIGA500}, &error);
        assert_true(program ? !error : g_str_has_prefix(error->message, "main.s"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(errors_give_the_line_and_the_cause),
        source_test(a_distance_that_stays_as_it_was_read_is_no_error),
        source_test(later_processors_are_named),
        source_test(one_run_reports_several_errors),
        source_test(runaways_are_refused),
        source_test(a_value_that_doubles_in_a_loop_is_worked_out_once_a_turn),
        source_test(what_is_ignored_is_mentioned),
        source_test(mangled_sources_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
