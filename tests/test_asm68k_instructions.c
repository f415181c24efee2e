/* Instructions, addressing modes and optimisations. The expected bytes are those of vasm 2.0c. */
#include "support/amiga_sources.h"

static void every_instruction_has_its_opcode(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" abcd d1,d2¦ sbcd -(a1),-(a2)¦ nbcd (a3)¦ addx.l d1,d2¦ subx.b -(a1),-(a2)", "c501 8509 4813 d581 9509"},
        {" add.b (a1),d2¦ add.w d2,(a1)¦ adda.l d1,a2¦ addi.l #9,(a1)¦ addq.w #8,a1",
         "d411 d551 d5c1 0691 0000 0009 5049"},
        {" sub.l a1,d2¦ sub.b d2,(a1)+¦ suba.w (a1),a2¦ subi.w #9,d1¦ subq.b #1,d1", "9489 9519 94d1 0441 0009 5301"},
        {" and.w #9,d1¦ andi.w #9,d1¦ or.l d1,(a2)¦ ori.b #9,(a2)¦ eor.w d1,d2¦ eori.w #9,d1",
         "c27c 0009 0241 0009 8392 0012 0009 b342 0a41 0009"},
        {" and #1,ccr¦ or #1,sr¦ eor #1,sr¦ move d1,ccr¦ move d1,sr¦ move sr,(a1)",
         "023c 0001 007c 0001 0a7c 0001 44c1 46c1 40d1"},
        {" asl.w #2,d1¦ asr.l d1,d2¦ lsl (a1)¦ lsr.b #8,d1¦ rol d1,d2¦ ror (a1)¦ roxl.l #1,d1¦ roxr d1",
         "e541 e2a2 e3d1 e009 e37a e6d1 e391 e251"},
        {" btst #6,(a1)¦ bchg d1,d2¦ bclr #31,d1¦ bset d1,(a1)¦ btst d1,#1", "0811 0006 0342 0881 001f 03d1 033c 0001"},
        {" cmp.l d1,d2¦ cmp.w d1,a2¦ cmp.b #9,(a1)¦ cmpm.l (a1)+,(a2)+¦ tst.b d1¦ chk (a1),d2",
         "b481 b4c1 0c11 0009 b589 4a01 4591"},
        {" clr.w (a1)¦ neg.l d1¦ negx.b d1¦ not d1¦ ext.w d1¦ ext.l d1¦ swap d1¦ tas (a1)",
         "4251 4481 4001 4641 4881 48c1 4841 4ad1"},
        {" muls d1,d2¦ mulu #3,d2¦ divs (a1),d2¦ divu d1,d2¦ exg d1,d2¦ exg a1,a2¦ exg a1,d2",
         "c5c1 c4fc 0003 85d1 84c1 c342 c34a c589"},
        {" jmp (a1)¦ jsr -6(a6)¦ pea (a1)¦ link a5,#-4¦ unlk a5¦ move a1,usp¦ move usp,a1",
         "4ed1 4eae fffa 4851 4e55 fffc 4e5d 4e61 4e69"},
        {" movem.l d0-d3/a4,-(sp)¦ movem.w (sp)+,d0-3/a4¦ movep.l 2(a1),d2¦ movep.w d2,(a1)",
         "48e7 f008 4c9f 100f 0549 0002 0589 0000"},
        {" illegal¦ reset¦ nop¦ stop #$2000¦ rte¦ rtr¦ trapv¦ trap #15¦ rts",
         "4afc 4e70 4e71 4e72 2000 4e73 4e77 4e76 4e4f 4e75"},
        {"a bhi.s a¦ bls.w a¦ bhs a¦ blo a¦ bvc a¦ ble a¦ dbra d1,a¦ dbeq d1,a¦ st d1¦ smi (a1)",
         "62fe 6300 fffc 64f8 65f6 68f4 6ff2 51c9 fff0 57c9 ffec 50c1 5bd1"},
        {" mc68010¦ movec vbr,d0¦ movec a1,usp¦ move ccr,d0¦ rtd #4¦ moves.l d1,(a0)¦ bkpt #1",
         "4e7a 0801 4e7b 9800 42c0 4e74 0004 0e90 1800 4849"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void every_addressing_mode_has_its_words(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" move.w (a1)+,-(a2)¦ move.l -2(a1),(4,a2)¦ move.b 2(a1,d2),(-2,a2,a3.l)¦ move.w (a1,d2.w),d0",
         "3519 2569 fffe 0004 15b1 2002 b8fe 3031 2000"},
        {" move.w 4.w,4.l¦ move.w ($dff006).l,(-2).w¦ move.b #-1,d0¦ move.l #'DOS'<<8,(sp)",
         "33f8 0004 0000 0004 31f9 00df f006 fffe 103c 00ff 2ebc 444f 5300"},
        {"a move.w a(pc),d0¦ move.w (a,pc,d1.l),d0¦ movem.l a(pc),d0/d1¦ btst #1,a(pc)¦ move.w 10(pc),d0",
         "303a fffe 303b 18fa 4cfa 0003 fff4 083a 0001 ffee 303a 000a"},
        {" move.w (1+2)*2(a0),d0¦ move.w -(2)(a0),d0¦ move.w -(4),d0¦ MOVE.W (SP)+,A7",
         "3028 0006 3028 fffe 3038 fffc 3e5f"},
        {"base equr a5¦regs reg d0-d3¦ move.w 2(base),d0¦ movem.l regs,-(sp)¦ movem.l (sp)+,late¦late reg a0/d1",
         "302d 0002 48e7 f000 4cdf 0102"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void default_optimisations_are_made(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" move.w 0(a0),d0¦ move.l 4,a6¦ move.l $ffff8000,a6¦ move.l $8000,a6",
         "3010 2c78 0004 2c78 8000 2c79 0000 8000"},
        {" move.l #-128,d1¦ move.l #254,d1¦ move.l #-256,d1¦ move.l #$10000,d1¦ move.l #255,d1¦ clr.l d1",
         "7280 727f d241 7280 d241 7201 4841 223c 0000 00ff 7200"},
        {" move.l #0,a1¦ move.l #5,a1¦ move.l #$8000,a1¦ lea 0,a1¦ cmp.l #5,a1",
         "93c9 327c 0005 227c 0000 8000 93c9 b2fc 0005"},
        {" add.w #8,d1¦ sub.l #1,(a1)¦ add.w #-1,d1¦ add.l #0,a1¦ add.l #9,a1¦ sub.l #$8000,a1¦ sub.l #-32768,a1",
         "5041 5391 d27c ffff 43e9 0009 43e9 8000 93fc ffff 8000"},
        {" lea (a1),a1¦ lea 8(a1),a1¦ lea -1(a1),a1¦ lea $8000(a1),a1¦ lea $8000(a1),a2",
         "5089 5389 d3fc 0000 8000 2449 d5fc 0000 8000"},
        {" cmp.w #0,d1¦ and.w #$ffff,d1¦ and.w #-1,d1¦ or.b #0,d1¦ eor.w #-1,d1¦ asl.l #1,d1¦ lsl.l #1,d1",
         "4a41 4a41 c27c ffff 4a01 4641 d281 e389"},
        {" movem.l (sp)+,a0¦ movem.l (sp)+,a0/a1¦ movem.l (sp)+,d0¦ movem.l (a0)+,a0¦ movem.l #0,-(sp)",
         "205f 205f 225f 4cdf 0001 4cd8 0100"},
        {"a move.w a,a¦ tst.w a¦ move.l #a,a1¦ pea a¦ jsr a¦ jmp a¦ jmp a.l",
         "33fa fffe 0000 0000 4a79 0000 0000 43fa fff0 487a ffec 61e8 60e6 4ef9 0000 0000"},
        {" move.l #b-a,d0¦ add.w #b-a,d0¦a rts¦b", "7002 5440 4e75"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void branches_take_the_shortest_form(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" bra a¦a beq.s b¦b bsr c¦c jmp d¦d bra.w e¦e rts", "4dd6 6100 0002 6000 0002 4e75"},
        {" bra a¦ rorg 6¦a rts", "6004 0000 0000 4e75"},
        {"a bra b+126¦b bra c+128¦c bra *-126¦ bra *-128", "607e 6000 0082 6080 6000 ff7e"},
        {"a beq a+40000¦ bsr a+40000¦ jmp a+40000", "6606 4ef9 0000 9c40 4eb9 0000 9c40 4ef9 0000 9c40"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void opt_turns_optimisations_on_and_off(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" opt o-¦a move.l #1,d0¦ move.w a,d0¦ bra a¦ move.w 0(a0),d0¦ opt o+¦ move.l #1,d0",
         "203c 0000 0001 3039 0000 0000 6000 fff2 3028 0000 7001"},
        {" opt oc+,op+,ot+,ol+,oq+¦ move.w #0,d0¦ move.l #5,-(sp)¦ move.b #-1,d0¦ lsl.w #1,d0¦ move.l #129,d0",
         "4240 4878 0005 50c0 d040 707e 4600"},
        {" opt om+,oz+¦ movem.l d0,-(sp)¦ movem.l (sp)+,d0/d1¦ move.l #$300,d0¦ opt oq+¦ move.l #$ffff,d0",
         "2f00 201f 221f 7060 e748 7001 4440"},
        {" opt ox+¦ mulu #0,d1¦ muls #1,d1¦ muls #4,d1", "7200 48c1 c3fc 0004"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), NULL);
}

static void devpac_mode_optimises_nothing_and_aligns_data(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {"a move.l #1,d0¦ bra a¦ dc.b 1¦ dc.w -8>>16¦ moveq.w #1,d0¦ cnop 0,8¦ rts",
         "203c 0000 0001 6000 fff8 0100 ffff 7001 4e75"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), "-devpac");
}

static void asm_one_mode_goes_by_the_operands(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {" andi.l d1,d0¦ cmpi.w #1,a0¦ adda.w d0,d1¦ move.l #1,d0", "c081 b0fc 0001 d240 203c 0000 0001"},
        {"Top bsr.l TOP¦ movec vbr,d0¦ dc.b `ab`", "6100 fffe 4e7a 0801 6162"},
        {" size = 2¦dc.w size¦moveq #1,d0¦rts¦clr dc.w 3¦move¦ dc.w move-clr", "0002 7001 4e75 0003 0002"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), "-asmone");
    static const Example refused[] = {
        {" andi.l d1,d0", "main.s:1: error: andi cannot take a data register as its first operand (--vasm=-asmone"},
        {">EXTERN \"font\",font", "main.s:1: error: >extern loads a file only inside Asm-One"},
    };
    assert_examples_refused(refused, G_N_ELEMENTS(refused));
}

static void other_options_of_vasm_are_followed(G_GNUC_UNUSED void **state)
{
    static const Example examples[] = {
        {"One = 1¦ dc.w ONE + 2 , 3 ; a comment¦ dc.b \"a b\\n\\x41\\0\"", "0003 0003 6120 620a 4100"},
    };
    assert_examples_assemble(examples, G_N_ELEMENTS(examples), "-spaces -nocase -esc -nomsg=2050 -dwarf=3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(every_instruction_has_its_opcode),   source_test(every_addressing_mode_has_its_words),
        source_test(default_optimisations_are_made),     source_test(branches_take_the_shortest_form),
        source_test(opt_turns_optimisations_on_and_off), source_test(devpac_mode_optimises_nothing_and_aligns_data),
        source_test(asm_one_mode_goes_by_the_operands),  source_test(other_options_of_vasm_are_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
