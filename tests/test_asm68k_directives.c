/* Expressions, symbols, data, conditions and macros. The expected bytes are those of vasm 2.0c. */
#include "support/amiga_sources.h"

static void expressions_follow_vasms_precedence(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" dc.w 1+2<<3,2*3&1,1!2,3~1,1|4,-7/2,-7//2,7%4,-8>>1,~1,(1+2)*3",
         "0011 0002 0003 0002 0005 fffd ffff 0003 fffc fffe 0009"},
        {" dc.w 1<2,1=1,1<>1,2>=3,!0,!5,1&&2,0||0,$1f,%101,@17,'ab'",
         "ffff ffff 0000 0000 ffff 0000 ffff 0000 001f 0005 000f 6162"},
        {"a dc.w *-a,*-a,b-a,(b-a)/2,later*2¦b¦later=3", "0000 0002 000a 0005 0006"},
        {" dc.w 1 +2 is a comment¦ dc.w 1, 2", "0001 0001 0002"},
        {" dc.s 1.5¦ dc.d -2¦ dc.q $123456789¦ dc.x 1.5",
         "3fc0 0000 c000 0000 0000 0000 0000 0001 2345 6789 3fff 0000 c000 0000 0000 0000"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void symbols_have_values_and_scopes(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" dc.w n¦n set 1¦ dc.w n¦m = n+1¦n set n+5¦ dc.w n,m", "0006 0001 0006 0002"},
        {"a rts¦.x bra .x¦1$ bra 1$¦b rts¦.x bra .x¦ bra a\\.x", "4e75 60fe 60fe 4e75 60fe 60f6"},
        {" inline¦.a bra .a¦ einline¦.a bra .a¦ local¦.a bra .a", "60fe 60fe 60fe"},
        {"a rs.b 1¦b rs.w 2¦ rseven¦c rs.l n¦d rs.b 0¦n=2¦ dc.w a,b,c,d¦ rsset -4¦e rs.w 1¦ dc.w e,__RS",
         "0000 0001 0006 000e fffc fffe"},
        {"a fo.w 1¦b fo.l 1¦ cargs c,d.l,e¦ dc.w a,b,c,d,e", "fffe fffa 0004 0006 000a"},
        {" rts¦ offset 4¦a ds.w 1¦b ds.l 1¦ code¦ dc.w a,b", "4e75 0004 0006"},
        {"__SO set 20¦a so.w 1¦__RS set __RS+2¦ dc.w a,__SO", "0014 0018"},
        {" nop¦ basereg a,a4¦a move.w k(a4),d0¦ move.w b-a(a4),d0¦b rts¦k=6", "4e71 302c 0006 302c 0008 4e75"},
        {" basereg a,a4¦ move.w b(a4),d0¦ endb a4¦a rts¦b rts", "302c 0002 4e75 4e75"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void data_is_laid_out_and_padded(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" dc.b 'it''s',\"a\"+1,\"\",-1¦ dcb.w 2,5¦ blk.b 2¦ ds.w 1¦ dc.l \"abc\"",
         "6974 2773 62ff 0005 0005 0000 0000 0061 6263"},
        {" dc.b 1¦a rts¦ dc.b 1¦ even¦ dc.l a¦ dc.b 1¦ odd¦ dc.b 2", "0100 4e75 0100 0000 0002 0100 0002"},
        {" dc.b 1¦ cnop 0,8¦ dc.b 2¦ cnop 2,4¦ dc.b 3¦ align 3¦ rts", "0100 4e71 4e71 4e71 0200 4e71 4e71 0300 4e75"},
        {" nop¦a cnop 2,8¦ rts", "4e71 0000 0000 0000 4e71 4e75"},
        {" org $80¦ nop¦a org *+2¦ dc.l a", "4e71 0000 0000 0082"},
        {"a nop¦b org $100¦ dc.w b-a,*", "4e71 0002 0102"},
        {" org $80¦ dc.l a¦a org $100¦ rts", "0000 0100"},
        {"a nop¦b org *+4¦ dc.w b-a,*-a¦ jmp a", "4e71 0000 0000 0002 0008 60f4"},
        {" ds.b b-a¦a dr.w a,b¦b rts", "0000 0000 0000 0002 4e75"},
        {" org $20000¦a jmp a¦ move.l #a,a0¦ dc.l a", "60fe 207c 0002 0000 0002 0000"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void conditions_choose_lines(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" if 0¦ dc.w 1¦ if 1¦ dc.w 2¦ else¦ dc.w 3¦ endc¦ elif 1¦ dc.w 4¦ else¦ dc.w 5¦ endif", "0004"},
        {"a=1¦ ifd a¦ dc.w 1¦ endc¦ ifnd b¦ dc.w 2¦ endc¦ iflt -1¦ dc.w 3¦ endc¦ ifc 'a',\"a\"¦ dc.w 4¦ endc",
         "0001 0002 0003 0004"},
        {" ifc <a>,'a'¦ dc.w 1¦ endc¦ ifnc <a, b>,<a, b>¦ dc.w 2¦ endc¦ ifc <>,''¦ dc.w 3¦ endc", "0001 0003"},
        {" ifb *+2¦ dc.w 1¦ endc¦ ifnb *¦ dc.w 2¦ endc¦ ifb ; none¦ dc.w 3¦ endc", "0002 0003"},
        {"a bra b¦ nop¦b if b-a>4¦ dc.w 1¦ endc", "6002 4e71 0001"},
        {" iif 1 dc.w 1¦ iif 0 dc.w 2¦ rem¦ text¦ erem¦ dc.w 3¦ end¦ text", "0001 0003"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void a_space_after_a_name_does_not_end_a_directive(G_GNUC_UNUSED void **state)
{
    put("data.bin", "ABCD");
    static const Example examples[] = {
        {" incbin \"data.bin\" ,2¦ incbin data.bin ,2", "4344 4344"},
        {" opt o4+ ,o-¦ move.l #0,d0", "203c 0000 0000"},
        {"m macro¦ dc.w NARG¦ endm¦ m <a> ,b¦ m a ,b", "0002 0001"},
        {" cargs a ,b¦ ifc 'x' ,'x'¦ dc.w a,b¦ endc", "0004 0006"},
        {"r reg d0 - d2 / a0 are saved¦ movem.l r,-(sp)", "48e7 e080"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
    g_autoptr(Program) program = assemble_lines(" rts¦ section gfx ,data ,chip¦ dc.w 1", (LoadOptions){0});
    assert_int_equal(program_executable(program)->hunks[1].kind, HUNK_DATA);
    assert_int_equal(program_executable(program)->hunks[1].memory, MEMORY_CHIP);
}

static void macros_and_repeats_expand(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {"m macro¦ move.\\0 \\1,\\2¦ dc.w NARG,\\#,\\?1¦ endm¦ m.l 2(a0,d0),d1¦ m d0,d1",
         "2230 0002 0002 0002 0008 3200 0002 0002 0002"},
        {"m macro¦.x\\@ bra .x\\@¦ dc.b \\1¦ endm¦ m <1,2>¦ m \"a,\"", "60fe 0102 60fe 612c"},
        {"m macro¦ ifeq \\1¦ mexit¦ endc¦ dc.w \\1¦ m \\1-1¦ endm¦ m 3", "0003 0002 0001"},
        {"m macro¦ rept NARG¦ dc.w \\+,REPTN¦ endr¦ endm¦ m 5,6", "0005 0000 0006 0001"},
        {"n=10¦m macro¦v\\<n> = $\\<$n>¦ endm¦ m¦ dc.w v10", "000a"},
        {" macro m¦ rts¦endm¦ m¦ rept 2¦ rept 2¦ dc.b REPTN¦ endr¦ dc.w REPTN¦ endr", "4e75 0001 0000 0001 0001"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(expressions_follow_vasms_precedence),
        source_test(symbols_have_values_and_scopes),
        source_test(data_is_laid_out_and_padded),
        source_test(conditions_choose_lines),
        source_test(a_space_after_a_name_does_not_end_a_directive),
        source_test(macros_and_repeats_expand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
