/* The rules on the blitter, the copper, DMA pointers, crashes and the way out: each fault, and its clean twin. */
#include "support/command_runs.h"
#include "support/demos.h"
#include "support/titles.h"

#include <jansson.h>

#define PLANE "plane dc.w bplpt,0,bplpt+2,0|"
#define END " dc.w $ffff,$fffe|"
#define COPY_FROM(source)                                                                                              \
    " move.l #$09f00000,bltcon0(a5) ; HERE| move.l #-1,bltafwm(a5)| move.w #0,bltamod(a5)| move.w #38,bltdmod(a5)|"    \
    " move.l #" source ",bltapt(a5)| move.l #screen+4000,bltdpt(a5)| move.w #16<<6+1,bltsize(a5)|"
#define BOB "bob dcb.w 16,$a5a5|"
#define REFILL " move.w #$ffff,screen+7900|"

static void the_blitter_must_be_left_to_finish(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"no wait", "error blitter-busy:HERE", " TOP| CLEAR|" COPY_FROM("bob"), .chip = BOB},
        {"wait", "", " TOP| CLEAR| BUSY|" COPY_FROM("bob"), .chip = BOB},
        {"WaitBlit", "", " TOP| CLEAR| jsr -228(a6)|" COPY_FROM("bob"), " bsr gfx", .chip = BOB},
        {"wait on the request", "",
         " TOP| move.w #$40,intreq(a5)| CLEAR|.w btst #6,intreqr+1(a5)| beq.s .w|" COPY_FROM("bob"), .chip = BOB},
        {"enough time", "", " TOP| CLEAR| WORK 100|" COPY_FROM("bob"), .chip = BOB},
        {"priority", "", " TOP|" COPY_FROM("bob") " nop| nop| move.l #screen,bltdpt(a5)", " move.w #$8400,dmacon(a5)",
         .chip = BOB},
        {"wrong bit", "error blitter-busy:HERE", " TOP| CLEAR|.w btst #6,dmaconr+1(a5)| beq.s .w|" COPY_FROM("bob"),
         .chip = BOB},
        {"wait too late", "error blitter-busy:HERE",
         " TOP|" REFILL " CLEAR| move.w #2,bltdmod(a5) ; HERE| BUSY| move.w #1<<6+1,bltsize(a5)"},
        {"unused channel", "warning blitter-busy:HERE", " TOP| CLEAR| move.l #other,bltapt(a5) ; HERE| BUSY"},
        {"draws before the clear", "error blitter-busy:HERE", " TOP| CLEAR| move.w #$ffff,screen+7000 ; HERE"},
        {"plots before the clear", "error blitter-busy:HERE", " TOP| CLEAR| bset #3,screen+7001 ; HERE"},
        {"draws behind the clear", "", " TOP| CLEAR| WORK 5| move.w #$ffff,screen+40"},
        {"draws past the clear", "", " TOP| CLEAR| move.w #$ffff,screen+8000"},
        {"clears along with it", "", " TOP|" REFILL " CLEAR| move.w #0,screen+7900"},
        {"draws beside a blit", "",
         " TOP| move.l #$01000000,bltcon0(a5)| move.w #20,bltdmod(a5)| move.l #screen,bltdpt(a5)|"
         " move.w #200<<6+10,bltsize(a5)| lea screen+7980,a0| moveq #99,d0|.up not.w (a0)| not.w 18(a0)| lea "
         "-40(a0),a0| dbf d0,.up"},
        {"reads the result", "error blitter-busy:HERE", " TOP|" REFILL " CLEAR| move.w screen+7900,last ; HERE"},
        {"changes the source", "error blitter-busy:HERE",
         " TOP| move.l #$09f00000,bltcon0(a5)| move.l #-1,bltafwm(a5)| move.l #0,bltamod(a5)|"
         " move.l #other,bltapt(a5)| move.l #screen,bltdpt(a5)| move.w #200<<6+20,bltsize(a5)| not.w other+7000 ; "
         "HERE"},
        {"tests BZERO", "error blitter-busy:HERE",
         " TOP| move.l #$08f00000,bltcon0(a5)| move.l #-1,bltafwm(a5)| move.w #0,bltamod(a5)|"
         " move.l #other,bltapt(a5)| move.w #200<<6+20,bltsize(a5)| btst #5,dmaconr(a5) ; HERE| sne flag",
         " st other+7000"},
        {"lasting harm at start-up", "error blitter-busy:HERE", NULL, " CLEAR|" COPY_FROM("bob"), .chip = BOB},
        {"copper-driven", "", NULL, " move.w #2,copcon(a5)| POINT screen,dest",
         .copper = PLANE " dc.w 1,0,bltcon0,$100,bltcon1,0,bltdmod,0|dest dc.w "
                         "bltdpt,0,bltdpt+2,0,bltsize,50<<6+20,1,0,1,0,bltsize,50<<6+20|" END});
}

#define SKY " dc.w $8007,$fffe,color,$048| dc.w $c007,$fffe,color,$084 ; HERE|"

static void the_copper_list_must_end(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"ended", "", .copper = PLANE SKY END},
        {"into a table", "error copper-no-end:HERE", .copper = PLANE SKY, .chip = "table dc.w $180,$f00,$f40,$f80"},
        {"into graphics", "error copper-no-end:HERE", .copper = PLANE SKY,
         .chip = "image dc.w $7f80,$0ff0,$3c3c,$1818"},
        {"into unnamed data", "error copper-no-end:HERE", .copper = PLANE SKY, .chip = " dc.w $7f80,$0ff0,$3c3c,$1818"},
        {"into what would need AGA", "error copper-no-end:HERE", .copper = PLANE SKY,
         .chip = "image dc.w $3ffc,$3ffc,$7f80,$0ff0"},
        {"into data that sends it elsewhere", "error copper-no-end:HERE", .copper = PLANE SKY,
         .chip = "image dc.w $3c80,$0003"},
        {"into zeros", "warning copper-no-end:HERE", .copper = PLANE SKY, .chip = "blank ds.w 20"},
        {"room to spare", "warning copper-no-end:HERE", .copper = PLANE " ds.w 40 ; HERE|" END, .says = "stops here"},
        {"named room to spare", "warning copper-no-end:HERE", .copper = PLANE "room ds.w 40 ; HERE|" END,
         .says = "stops here"},
        {"slips in a list that ends", "", .copper = PLANE "colours dc.w $bc,0,$be,0,$cc,0,$ce,0,$dc,0,color,$f00|" END},
        {"into a mask that holds the marker", "error copper-no-end:HERE", .copper = PLANE SKY,
         .chip = "image dc.w $7f80,$0ff0,$ffff,$fffe,$3c3c,$1818,$3c3c,$1818"},
        {"a move with stray high bits", "warning copper-no-end:HERE", .copper = PLANE " dc.w $1000,0 ; HERE|" END,
         .says = "register $000"},
        {"into another list", "error copper-no-end:HERE", .copper = PLANE SKY,
         .chip = "second dc.w color,$f00,$5007,$fffe,color,$f0f|" END},
        {"a wait that comes", "error copper-no-end:HERE", .copper = PLANE " dc.w $ffdf,$fffe ; HERE",
         .chip = "table dc.w $180,$f00,$f40,$f80"},
        {"past line 255", "", .copper = PLANE SKY " dc.w $ffdf,$fffe|bottom dc.w $0507,$fffe,color,$f00|" END},
        {"edited live", "", " TOP| addq.b #1,bar| or.b #$40,bar",
         .copper = PLANE "bar dc.w $5007,$fffe,color,$f00|foot dc.w $f007,$fffe,color,0|" END},
        {"bars that cross", "",
         .copper = PLANE "bar1 dc.w $9007,$fffe,color,$f00|bar2 dc.w $8007,$fffe,color,$0f0|" END},
        {"second list", "", NULL, " move.l #rest,cop2lc(a5)",
         .copper = PLANE " dc.w copjmp2,0|table dc.w $f40,$f80|rest|" SKY END},
        {"loop", "", NULL, " move.l #again,cop2lc(a5)",
         .copper = PLANE " dc.w $5007,$fffe|again dc.w "
                         "$0041,$80fe,color,$f00,$00c1,$80fe,color,$00f,$00e1,$80fe,$7001,$ff01,copjmp2,0|" END},
        {"two lists in turn", "", " TOP| not.w flag| lea copper,a0| beq.s .set| lea twin,a0|.set move.l a0,cop1lc(a5)",
         " POINT screen,twin", .chip = "twin dc.w bplpt,0,bplpt+2,0|" SKY END},
        {"later chips' registers", "", .copper = PLANE " dc.w $1fc,0,$106,$c00,$10c,$11,$1fe,0|" END},
        {"blitter without COPCON", "warning copper-no-end:HERE", .copper = PLANE " dc.w bltcon0,0 ; HERE|" END});
}

#define UNSET "plane dc.w $1fe,0,$1fe,0|"
#define SPRITE "ship dc.w $8080,$8400,-1,0,-1,0,-1,0,-1,0,0,0|"
#define SPRITES_ON " move.w #$8020,dmacon(a5) ; ENABLE"
#define SET_SPRITES " lea sprpt(a5),a0| moveq #7,d0|.each move.l #ship,(a0)+ ; HERE| dbf d0,.each|"

static void pointers_must_be_renewed(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"set once", "error stale-pointer:HERE", NULL, " move.l #screen,bplpt(a5) ; HERE", .copper = UNSET END},
        {"set by the CPU", "", " TOP| move.l #screen,bplpt(a5)", .copper = UNSET END},
        {"set after the picture", "",
         ".w cmp.b #$30,vhposr(a5)| bne.s .w| btst #0,vposr+1(a5)| beq.s .w| move.l #screen,bplpt(a5)| WORK 2",
         .copper = UNSET END},
        {"set by a handler", "", .vertb = " move.l #screen,$dff0e0", .copper = UNSET END},
        {"set every other frame", "error stale-pointer:HERE", " TOP| move.l #screen,bplpt(a5) ; HERE| TOP",
         .copper = UNSET END},
        {"not set in a lost frame", "error frame-overrun:HERE", " TOP| move.l #screen,bplpt(a5)| bsr slow",
         .code = "slow nop ; HERE| WORK 400| rts", .copper = UNSET END, .says = "does not renew BPL1PT"},
        {"low half alone", "", " TOP| move.l #screen,d0| move.w d0,bplpt+2(a5)", " move.l #screen,bplpt(a5)",
         .copper = UNSET END},
        {"one line repeated", "", NULL, " TOP| move.l #screen,bplpt(a5)", .copper = UNSET " dc.w bpl1mod,-40|" END},
        {"never set", "error stale-pointer:DEPTH", .copper = UNSET END},
        {"second plane never set", "error stale-pointer:HERE",
         .copper = PLANE " dc.w color+4,$f00,color+6,$0f0| dc.w bplcon0,$2200 ; HERE|" END,
         .says = "BPL2PT is never set"},
        {"set too late", "error stale-pointer:HERE",
         .copper = " dc.w $5007,$fffe|plane dc.w bplpt,0,bplpt+2,0 ; HERE|" END},
        {"split screen", "", NULL, " POINT other,split",
         .copper = PLANE " dc.w $9007,$fffe|split dc.w bplpt,0,bplpt+2,0|" END},
        {"sprites never set", "warning stale-pointer:ENABLE", NULL, SPRITES_ON, .says = "SPR0PT-SPR7PT"},
        {"sprites set once", "error stale-pointer:HERE", NULL, SET_SPRITES SPRITES_ON, .chip = SPRITE},
        {"sprites set each frame", "", " TOP|" SET_SPRITES, SPRITES_ON, .chip = SPRITE},
        {"sprites set too late", "error stale-pointer:HERE", " TOP| WORK 40|" SET_SPRITES, SPRITES_ON, .chip = SPRITE});
}

#define ELSEWHERE " section any,data ; SECTION|"
#define PLAY(sample)                                                                                                   \
    " move.l #" sample ",aud0(a5) ; HERE| move.w #4,aud0+4(a5)| move.w #400,aud0+6(a5)| move.w #$8001,dmacon(a5)"
#define WAVE "wave dc.b 0,90,127,90,0,-90,-127,-90"
#define ALLOCATE(flags) " move.l 4.w,a6| move.l #10240,d0| moveq #" flags ",d1| jsr -198(a6)| move.l d0,a2| st 100(a2)"

static void dma_needs_chip_ram(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS({"bitplane", "error not-chip-ram:SECTION", NULL, " POINT picture,plane",
                  .chip = ELSEWHERE "picture dcb.b 10240,$0f"},
                 {"bitplane drawn later", "error not-chip-ram:SECTION",
                  " TOP| addq.w #1,count| cmp.w #80,count| bne.s .on| st picture+9000|.on", " POINT picture,plane",
                  .chip = " section any,bss ; SECTION|pad ds.b 40000|picture ds.b 10240", .options = "--frames 200"},
                 {"with only chip RAM", "warning not-chip-ram:SECTION", NULL, " POINT picture,plane",
                  .chip = ELSEWHERE "picture dcb.b 10240,$0f", .options = "--slow-ram 0"},
                 {"copper list among the code", "error not-chip-ram:HERE", NULL, " move.l #list,cop1lc(a5)",
                  .code = "list dc.w color,$f00 ; HERE|" END},
                 {"sprite", "error not-chip-ram:SECTION", " TOP|" SET_SPRITES, SPRITES_ON, .chip = ELSEWHERE SPRITE},
                 {"sample", "error not-chip-ram:SECTION", NULL, PLAY("wave"), .chip = ELSEWHERE WAVE},
                 {"sample in chip RAM", "", NULL, PLAY("wave"), .chip = WAVE},
                 {"blitter's source", "error not-chip-ram:SECTION", " TOP|" COPY_FROM("bob"), .chip = ELSEWHERE BOB},
                 {"blitter's destination", "error not-chip-ram:SECTION",
                  " TOP| CLEAR| BUSY| move.l #buffer,bltdpt(a5)| move.w #200<<6+20,bltsize(a5)",
                  .chip = " section any,bss ; SECTION|buffer ds.b 8000"},
                 {"unused channel", "", " TOP| move.l #bob,bltapt(a5)| CLEAR", .chip = ELSEWHERE BOB},
                 {"unused plane", "", " TOP| move.l #bob,bplpt+4(a5)", .chip = ELSEWHERE BOB},
                 {"allocated anywhere", "error not-chip-ram:HERE", " TOP| move.l a2,bplpt(a5) ; HERE", ALLOCATE("0"),
                  .copper = UNSET END},
                 {"allocated in chip RAM", "", " TOP| move.l a2,bplpt(a5)", ALLOCATE("2"), .copper = UNSET END});
}

static void a_crash_is_traced_to_its_line(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"odd variable", "error odd-address:HERE", " TOP| lea score,a0| addq.w #1,(a0) ; HERE",
         .code = "lives dc.b 3|score dc.b 0,0,0", .says = "`even` before score"},
        {"in a handler", "error odd-address:HERE", .vertb = " lea screen+1,a0| clr.l (a0) ; HERE",
         .says = "a level 3 interrupt"},
        {"caught", "error odd-address:HERE", " TOP| lea screen+1,a0| tst.w (a0) ; HERE", " move.l #caught,$c.w",
         .code = "caught bra.s caught"},
        {"division", "error odd-address:HERE", " TOP| bsr share", .code = "share divu count,d0 ; HERE| rts",
         .says = "in share, called here"},
        {"privilege", "error odd-address:HERE", " move.w #$2700,sr ; HERE"},
        {"later processor", "error odd-address:HERE", " dc.w $49c0 ; HERE", .says = "68020"},
        {"later processor, in two words", "error odd-address:HERE", " dc.w $4e7a,$0801 ; HERE", .says = "68010"},
        {"endless recursion", "error odd-address:HERE", " bsr again", .code = "again bsr again ; HERE",
         .says = "stack overflows"},
        {"unbalanced stack", "error odd-address:HERE", " bsr leak", .code = "leak pea other| rts ; HERE",
         .says = "pushes and pops"},
        {"wild jump", "error odd-address:HERE", " lea other,a0| jsr (a0) ; HERE"},
        {"wild jump with interrupts on", "error odd-address:HERE", " lea other,a0| jmp (a0) ; HERE", .vertb = " nop"},
        {"no RTS", "error odd-address:HERE", " bsr open", .code = "open nop ; HERE|table dc.w $4afc,$4afc"},
        {"too little memory", "error odd-address:HERE",
         " move.l 4.w,a6| move.l #600000,d0| moveq #2,d1| jsr -198(a6)| divu d0,d1 ; HERE",
         .says = "600,000 bytes; if it is for a larger machine, give --chip-ram"},
        {"overwritten code", "error odd-address:HERE", " TOP| bsr victim| move.w #$4afc,victim",
         .code = "victim nop ; HERE| rts", .says = "began with $4E71"},
        {"off the end of a section", "error odd-address:HERE", " jsr last_one",
         .chip = " section tail,code|last_one nop ; HERE| section rest,data| dc.l $4afc4afc,0,0"},
        {"on the way out", "error odd-address:HERE", .leave = " lea screen+1,a0| tst.w (a0) ; HERE",
         .says = "--input lmb@"},
        {"call that is not served", "error unsupported:HERE", " bsr gfx| jsr -60(a6) ; HERE"});
}

#define BACK(dma, interrupts)                                                                                          \
    " move.w #$7fff,intena(a5)| move.w #$7fff,dmacon(a5)| move.w #" dma ",dmacon(a5)| move.w #" interrupts             \
    ",intena(a5)|"
#define OLD_LIST " bsr gfx| move.l 38(a6),cop1lc(a5)|"

static void the_system_must_be_put_back(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"nothing", "error no-restore:RETURN", .leave = "", .says = "DMA, the interrupts and the copper"},
        {"Kickstart's values", "", .leave = BACK("$83f0", "$e02c") OLD_LIST},
        {"without bit 15", "error no-restore:RETURN", .leave = BACK("$03d0", "$c020") OLD_LIST,
         .says = "with DMA left"},
        {"copper", "error no-restore:RETURN", .leave = BACK("$83d0", "$c020"), .says = "with the copper left"},
        {"vector", "error no-restore:RETURN", .vertb = " nop", .leave = BACK("$83d0", "$c020") OLD_LIST,
         .says = "the vector at $6C"},
        {"blitter's priority", "warning no-restore:RETURN", .leave = BACK("$87d0", "$c020") OLD_LIST},
        {"sound left on", "error no-restore:RETURN", .leave = BACK("$83d1", "$c020") OLD_LIST},
        {"after a fade", "error no-restore:RETURN", .leave = " moveq #60,d6|.fade TOP| dbf d6,.fade"},
        {"after the button is let go", "error no-restore:RETURN", .leave = ".held btst #6,$bfe001| beq.s .held"},
        {"by the right button", "error no-restore:HERE", " TOP| btst #2,potinp(a5)| bne main| rts ; HERE",
         .says = "--input rmb@"},
        {"by Escape", "error no-restore:HERE", " TOP| cmp.b #$75,$bfec01| bne main| rts ; HERE",
         .says = "--input key=esc@"},
        {"no way out", "", " TOP| bra main", .leave = ""});
}

static void expect_comments_are_enforced(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"early in the line", "", " TOP| nop ; rastertime: expect cycle 0-80, lines 313"},
        {"not so late", "error expectation:HERE", " TOP| nop ; HERE rastertime: expect cycle 200-300"},
        {"spelt out", "error expectation:HERE", " TOP| dc.w $4e71 ; HERE rastertime: expect cycle 200-300"},
        {"on data", "warning expectation:HERE", " TOP", .code = " dc.w 0 ; HERE rastertime: expect cycle 0-80"},
        {"lines", "error expectation:HERE", " TOP ; HERE rastertime: expect lines 263"});
}

static void a_delay_has_no_budget(G_GNUC_UNUSED void **state)
{
    put_demo(
        &(Demo){.loop = " TOP",
                .set_up = " move.l 4.w,a6| lea dos_name,a1| jsr -408(a6)| move.l d0,a6| moveq #20,d1| jsr -198(a6)",
                .code = "dos_name dc.b 'dos.library',0"});
    g_auto(Ran) ran = run_rastertime("check game.asm --frames 60 --input none");
    assert_non_null(strstr(ran.out, "budget: main"));
    assert_null(strstr(ran.out, "Delay"));
}

static void the_budget_adds_up(G_GNUC_UNUSED void **state)
{
    put_demo(&(Demo){.loop = " TOP| bsr big| bsr small| bsr small",
                     .code = "big WORK 150| rts|small WORK 10| rts",
                     .copper = PLANE " dc.w bplcon0,$9200|" END});
    g_auto(Ran) ran = run_rastertime("check game.asm --frames 50 --input none --format json");
    json_t *report = json_loads(ran.out, 0, NULL);
    json_int_t allowed = 0, worst = 0, big = 0, small = 0, calls = 0, refresh = 0;
    const char *first = NULL, *second = NULL;
    double rate = 0;
    assert_int_equal(json_unpack(report, "{s[{sI sF s{sI s[{ss sI}{ss sI sI}] s{sI}}}]}", "budgets", "allowed_cycles",
                                 &allowed, "passes_per_frame", &rate, "worst", "cycles", &worst, "routines", "name",
                                 &first, "cycles", &big, "name", &second, "cycles", &small, "calls", &calls, "dma",
                                 "refresh", &refresh),
                     0);
    assert_int_equal(allowed, 142102);
    assert_true(rate == 1);
    assert_string_equal(first, "big");
    assert_string_equal(second, "small");
    assert_int_equal(calls, 2);
    /* A DBF takes 10 cycles, and 12 when it must keep to even slots. */
    assert_in_range(big, 150 * 450, 150 * 540);
    assert_in_range(worst - big - small, 0, 400);
    assert_in_range(refresh, 1, 170 * 8);
    json_decref(report);
}

static void an_executable_without_lines_gets_symbols_and_disassembly(G_GNUC_UNUSED void **state)
{
    /* One hunk: `start: nop; tst.w 1.w`, and its symbol. */
    static const uint32_t longs[] = {0x3F3,      0,     1, 0,          0,          2, 0x3E9, 2,    0x4E714A78,
                                     0x00014E75, 0x3F0, 2, 0x73746172, 0x74000000, 0, 0,     0x3F2};
    uint32_t file[G_N_ELEMENTS(longs)];
    for (size_t i = 0; i < G_N_ELEMENTS(longs); i++)
        file[i] = GUINT32_TO_BE(longs[i]);
    put_bytes("game.exe", file, sizeof file);
    g_auto(Ran) ran = run_rastertime("check game.exe");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "(start+2): error: address error");
    assert_contains(ran.out, "tst.w");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(the_blitter_must_be_left_to_finish),
        source_test(the_copper_list_must_end),
        source_test(pointers_must_be_renewed),
        source_test(dma_needs_chip_ram),
        source_test(a_crash_is_traced_to_its_line),
        source_test(the_system_must_be_put_back),
        source_test(expect_comments_are_enforced),
        source_test(a_delay_has_no_budget),
        source_test(the_budget_adds_up),
        source_test(an_executable_without_lines_gets_symbols_and_disassembly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
