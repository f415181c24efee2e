/* The rules on the main loop's pace: each way to wait, with a fault and with its clean twin. */
#include "support/demos.h"

/* Each is a routine `wait`, whose read is on the line marked HERE. */
#define BYTE_WAIT "wait cmp.b #$f4,vhposr(a5) ; HERE| bne.s wait|"
#define LEAVE_LINE ".off cmp.b #$f4,vhposr(a5)| beq.s .off|"
#define LONG_WAIT(line) "wait move.l vposr(a5),d0 ; HERE| and.l #$1ff00,d0| cmp.l #" #line "<<8,d0| bne.s wait|"
#define SHIFTED_WAIT "wait move.l $dff004,d1 ; HERE| lsr.l #1,d1| lsr.w #7,d1| cmp.w d0,d1| bne.s wait| rts|"
#define REQUEST_WAIT "wait btst #5,intreqr+1(a5) ; HERE| beq.s wait|"
#define FLAG_WAIT "wait tst.w flag ; HERE| beq.s wait|"
#define COUNT_WAIT "wait move.w count,d0|.same cmp.w count,d0| beq.s .same| rts|"
#define TWO_TICKS "wait move.w count,d0| sub.w last,d0| cmp.w #2,d0| blo.s wait| move.w count,last| rts|"
#define ACKNOWLEDGE " move.w #$20,intreq(a5)| rts|"
#define SLOW(lines) "slow nop ; SLOW| WORK " #lines "| rts|"
#define SET_FLAG " st flag"
#define COUNT_UP " addq.w #1,count"
#define SUPERVISOR " move.l #.super,$80.w| trap #0|.super"
#define ONCE "1.00 passes a frame"
#define HALF "0.50 passes a frame"
#define NO_EXIT " bra main"

static void each_way_to_wait_is_found(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"macro", "", " TOP| WORK 100", .says = ONCE},
        {"byte", "", " bsr wait", .code = BYTE_WAIT LEAVE_LINE " rts", .says = ONCE},
        {"leave first", "", " bsr off", .code = "off cmp.b #$f4,vhposr(a5)| beq.s off|" BYTE_WAIT " rts", .says = ONCE},
        {"work leaves the line", "", " bsr wait| WORK 3", .code = LONG_WAIT(300) " rts", .says = ONCE},
        {"line in a register", "", " move.w #300,d0| bsr wait| WORK 3", .code = SHIFTED_WAIT, .says = ONCE},
        {"forward exit", "", ".w cmp.b #$80,vhposr(a5)| beq.s .go| bra.s .w|.go WORK 5", .says = ONCE},
        {"two tests", "", ".w btst #0,vposr+1(a5)| beq.s .w| cmp.b #$20,vhposr(a5)| bne.s .w| WORK 5", .says = ONCE},
        {"window", "", ".w move.b vhposr(a5),d0| cmp.b #$80,d0| blo.s .w| cmp.b #$84,d0| bhi.s .w| WORK 9",
         .says = ONCE},
        {"getter", "", ".a bsr line| cmp.w #200,d0| bhs.s .a|.b bsr line| cmp.w #200,d0| blo.s .b| WORK 20",
         .code = "line move.w vposr(a5),d0| lsl.w #8,d0| move.b vhposr(a5),d0| and.w #$1ff,d0| cmp.b vhposr(a5),d0|"
                 " bne.s line| rts",
         .says = ONCE},
        {"through the stack", "", " bsr wait| WORK 4",
         .code = "wait link a6,#-4|.w move.l #$dff004,a0| move.l (a0),d0| move.l d0,-4(a6)| move.l -4(a6),d0|"
                 " and.l #$1ff00,d0| cmp.l #$12c00,d0| bne.s .w| unlk a6| rts",
         .says = ONCE},
        {"button in the wait", "", ".w btst #7,$bfe001| beq.s .go| cmp.b #$80,vhposr(a5)| bne.s .w|.go WORK 5",
         .says = ONCE},
        {"idle counter", "", ".w addq.l #1,d5| addq.w #1,last| cmp.b #$80,vhposr(a5)| bne.s .w| WORK 5", .says = ONCE},
        {"request", "", " bsr wait", .code = REQUEST_WAIT ACKNOWLEDGE, .says = "paced by INTREQR: " ONCE},
        {"masked request", "", ".w moveq #$20,d0| and.w intreqr(a5),d0| beq.s .w| move.w d0,intreq(a5)", .says = ONCE},
        {"copper request", "", ".w btst #4,intreqr+1(a5)| beq.s .w| move.w #$10,intreq(a5)| WORK 200",
         .copper = "plane dc.w bplpt,0,bplpt+2,0,$c007,$fffe,intreq,$8010,$ffff,$fffe", .says = ONCE},
        {"flag", "", " bsr wait| WORK 200", .vertb = SET_FLAG, .code = FLAG_WAIT " clr.w flag| rts",
         .says = "variable flag: " ONCE},
        {"test and clear", "", ".w bclr #0,flag| beq.s .w| WORK 20", .vertb = SET_FLAG, .says = ONCE},
        {"counter", "", " bsr wait| WORK 200", .vertb = COUNT_UP, .code = COUNT_WAIT, .says = ONCE},
        {"STOP", "",
         " stop #$2000| bsr slow"
         "|" NO_EXIT,
         SUPERVISOR, " nop", SLOW(50), .says = "STOP: " ONCE},
        {"STOP and a flag", "", ".w stop #$2000| tst.w flag| beq.s .w| clr.w flag| bsr slow|" NO_EXIT,
         " TICK|" SUPERVISOR, SET_FLAG, SLOW(50), .says = ONCE},
        {"WaitTOF", "", " jsr -270(a6)| WORK 50", " bsr gfx", .says = "WaitTOF: " ONCE},
        {"time of day", "", " move.b $bfe801,d0|.w cmp.b $bfe801,d0| beq.s .w| WORK 50", " move.b #0,$bfe801",
         .says = ONCE},
        {"handler alone", "", "", .vertb = " bsr slow", .code = SLOW(250), .says = "level 3 interrupt: " ONCE},
        {"handler and STOP", "", " stop #$2000|" NO_EXIT, " TICK|" SUPERVISOR, " bsr slow", SLOW(100), .says = ONCE},
        {"NTSC", "", " TOP| WORK 200", .options = "--tv ntsc", .says = "of 119,665"});
}

static void other_uses_of_the_beam_are_not_the_frames_wait(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"raster bars", "",
         " TOP| moveq #60,d0|.bar bsr wait| move.w d0,color(a5)| addq.w #1,d0| cmp.w #200,d0| bne.s .bar",
         .code = SHIFTED_WAIT, .says = ONCE},
        {"raster bars alone", "",
         " moveq #30,d0|.bar bsr wait| move.w d0,color(a5)| addq.w #2,d0| cmp.w #250,d0| bne.s .bar",
         .code = SHIFTED_WAIT, .says = ONCE},
        {"line delays", "", " TOP| moveq #6,d1|.a move.b vhposr(a5),d0|.b cmp.b vhposr(a5),d0| beq.s .b| dbf d1,.a",
         .says = ONCE},
        {"place in the line", "",
         " TOP| moveq #99,d1|.a cmp.b #$c0,vhposr+1(a5)| blo.s .a|.b move.w vhposr(a5),d0|"
         " and.w #$ff,d0| cmp.w #$40,d0| bhi.s .b| dbf d1,.a",
         .says = ONCE},
        {"random numbers", "",
         " TOP| moveq #20,d1|.a move.w vhposr(a5),d0| and.w #7,d0| cmp.w #5,d0| bhi.s .a| dbf d1,.a", .says = ONCE},
        {"behind the beam", "", " TOP| WORK 20|.w cmp.b #150,vhposr(a5)| blo.s .w| WORK 120", .says = ONCE},
        {"two places", "", " moveq #44,d0| bsr wait| WORK 200| move.w #290,d0| bsr wait| WORK 40", .code = SHIFTED_WAIT,
         .says = ONCE},
        {"a line that moves", "", " addq.w #1,count| moveq #63,d0| and.w count,d0| add.w #100,d0| bsr wait| WORK 70",
         .code = SHIFTED_WAIT},
        {"work while there is time", "", " TOP|.more WORK 3| cmp.b #200,vhposr(a5)| blo.s .more", .says = ONCE});
}

static void a_wait_must_not_pass_twice(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"still on the line", "error loop-rate:HERE", " bsr wait", .code = BYTE_WAIT " rts"},
        {"allowed", "", ".w cmp.b #$f4,vhposr(a5) ; rastertime: allow loop-rate| bne.s .w"},
        {"only with light work", "error loop-rate:HERE",
         " bsr wait| addq.w #1,count| btst #4,count+1| bne.s .idle| WORK 5|.idle", .code = LONG_WAIT(300) " rts"},
        {"only as the loop begins", "warning loop-rate:HERE",
         " bsr wait| addq.w #1,count| cmp.w #12,count| blo.s .idle| WORK 5|.idle", .code = BYTE_WAIT " rts"},
        {"eight bits", "error loop-rate:HERE", ".w cmp.b #$20,vhposr(a5) ; HERE| bne.s .w| WORK 5",
         .says = "lines 32 and 288"},
        {"at or past", "error loop-rate:HERE", ".w cmp.b #$c0,vhposr(a5) ; HERE| blo.s .w| WORK 10"},
        {"the wrong way round", "error loop-rate:HERE", ".w cmp.b #$f4,vhposr(a5) ; HERE| beq.s .w| WORK 10"},
        {"twice in a row", "error loop-rate:HERE", " bsr wait| bsr wait| WORK 10", .code = BYTE_WAIT " rts"},
        {"a wait at each end", "warning loop-rate:HERE", " bsr wait| WORK 10|.w cmp.b #$f4,vhposr(a5)| bne.s .w",
         .code = BYTE_WAIT " rts"},
        {"request left set", "error loop-rate:HERE", " bsr wait| WORK 20", .code = REQUEST_WAIT " rts"},
        {"a free loop tests a flag that a handler clears once", "",
         " tst.b flag| bne.s main| btst #7,$bfe001| beq.s main", " st flag",
         .vertb = " addq.w #1,count| cmp.w #20,count| bne.s .on| sf flag|.on"},
        {"counter never reset", "error loop-rate:HERE", " bsr wait| WORK 20", .vertb = " addq.w #1,flag",
         .code = FLAG_WAIT " rts"},
        {"flag left set", "error loop-rate:HERE", " bsr wait| WORK 20", .vertb = SET_FLAG, .code = FLAG_WAIT " rts"},
        {"STOP and music", "error loop-rate:HERE", " stop #$2000 ; HERE| bsr slow| addq.w #1,count|" NO_EXIT,
         " TICK|" SUPERVISOR, " nop", SLOW(20)},
        {"flag from any level 3 request", "error loop-rate:HERE", " bsr wait| WORK 20", " move.w #$8010,intena(a5)",
         SET_FLAG "| move.w #$10,$dff09c", FLAG_WAIT " clr.w flag| rts",
         "plane dc.w bplpt,0,bplpt+2,0,$c007,$fffe,intreq,$8010,$ffff,$fffe"},
        {"handler does not acknowledge", "error loop-rate:HERE", "", " move.l #own,$6c.w| move.w #$c020,intena(a5)",
         .code = "own addq.w #1,count ; HERE| rte"},
        {"in the second loop", "error loop-rate:HERE", " bsr wait", " moveq #30,d6|.title TOP| WORK 5| dbf d6,.title",
         .code = BYTE_WAIT " rts"},
        {"catching up", "warning frame-overrun:SLOW",
         ".w move.w count,d0| cmp.w last,d0| beq.s .w| addq.w #1,last| cmp.w #50,last| bne.s .on| bsr slow|.on",
         .vertb = COUNT_UP, .code = SLOW(400)});
}

static void a_pass_must_fit_its_frame(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"just fits", "", " TOP| bsr slow", .code = SLOW(295)},
        {"just over", "error frame-overrun:SLOW", " TOP| bsr slow", .code = SLOW(315), .says = HALF},
        {"exact line", "error frame-overrun:SLOW", " bsr wait| bsr slow", .code = BYTE_WAIT " rts|" SLOW(330)},
        {"request", "error frame-overrun:SLOW", " bsr wait| bsr slow", .code = REQUEST_WAIT ACKNOWLEDGE SLOW(400)},
        {"flag", "error frame-overrun:SLOW", " bsr wait| bsr slow", .vertb = SET_FLAG,
         .code = FLAG_WAIT " clr.w flag| rts|" SLOW(340)},
        {"flag cleared first", "error frame-overrun:SLOW", " clr.w flag| bsr wait| bsr slow", .vertb = SET_FLAG,
         .code = FLAG_WAIT " rts|" SLOW(340)},
        {"counter", "error frame-overrun:SLOW", " bsr wait| bsr slow", .vertb = COUNT_UP, .code = COUNT_WAIT SLOW(400)},
        {"WaitTOF", "error frame-overrun:SLOW", " jsr -270(a6)| bsr slow", " bsr gfx", .code = SLOW(400)},
        {"STOP", "error frame-overrun:SLOW", " stop #$2000| bsr slow|" NO_EXIT, SUPERVISOR, " nop", SLOW(400)},
        {"handler", "error frame-overrun:SLOW", "", .vertb = " bsr slow", .code = SLOW(400),
         .says = "the interrupt takes"},
        {"handler beside a loop", "error frame-overrun:SLOW", " TOP| WORK 5", .vertb = " bsr slow", .code = SLOW(330)},
        {"handler and loop together", "error frame-overrun:SLOW", " bsr wait| bsr slow", .vertb = COUNT_UP "| WORK 100",
         .code = COUNT_WAIT SLOW(250)},
        {"very slow", "error frame-overrun:SLOW", " TOP| bsr slow| bsr slow", .code = SLOW(1000)},
        {"blitter", "error frame-overrun:SLOW", " TOP| bsr blits",
         .code = "blits moveq #11,d6 ; SLOW|.next bsr idle| CLEAR| dbf d6,.next| rts|idle BUSY| rts",
         .says = "go on waiting for the blitter"},
        {"late for the second wait", "error frame-overrun:SLOW",
         " moveq #44,d0| bsr wait| bsr slow| move.w #200,d0| bsr wait| WORK 9", .code = SHIFTED_WAIT SLOW(180),
         .says = "too late for line 200"},
        {"now and then", "error frame-overrun:SLOW",
         " TOP| WORK 200| addq.w #1,count| moveq #31,d0| and.w count,d0| bne.s .on| bsr slow|.on", .code = SLOW(130)},
        {"once, in play", "error frame-overrun:SLOW", " TOP| addq.w #1,count| cmp.w #50,count| bne.s .on| bsr slow|.on",
         .code = SLOW(400)},
        {"with fire", "error frame-overrun:SLOW", " TOP| btst #7,$bfe001| bne.s .on| bsr slow|.on", .code = SLOW(400),
         .options = "--input fire@40-60"},
        {"inline", "error frame-overrun:HERE", " TOP| WORK 10|inner nop ; HERE| WORK 400"});
}

static void loading_and_pauses_are_not_steady_state(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"first pass", "", " TOP| tst.w flag| bne.s .on| st flag| bsr slow|.on", .code = SLOW(900)},
        {"between loops", "", " TOP| WORK 9", " moveq #30,d6|.title TOP| WORK 5| dbf d6,.title| bsr slow",
         .code = SLOW(1400)},
        {"loading", "warning frame-overrun:SLOW",
         " TOP| addq.w #1,count| cmp.w #50,count| bne.s .on| bsr slow| bsr slow|.on", .code = SLOW(1400)},
        {"a page of text is wiped", "warning frame-overrun:SLOW",
         " TOP| addq.w #1,count| cmp.w #50,count| bne.s .on| bsr wipe|.on",
         " lea screen,a0| move.w #10240/4-1,d0|.clear clr.l (a0)+| dbf d0,.clear|"
         " lea screen+4000,a0| moveq #119,d0|.text st (a0)+| dbf d0,.text",
         .code = "wipe lea screen,a0 ; SLOW| move.w #10239,d0|.byte clr.b (a0)+| dbf d0,.byte| rts"},
        {"new screen", "warning frame-overrun:SLOW", " TOP| addq.w #1,count| cmp.w #50,count| bne.s .on| bsr draw|.on",
         .code = "draw lea screen,a0 ; SLOW| move.w #10239,d0|.byte not.b (a0)+| dbf d0,.byte| rts"},
        {"pause", "", " TOP|.held btst #7,$bfe001| beq.s .held| WORK 9", .options = "--input fire@40-42,fire@50-70"},
        {"pause flag", "", ".w cmp.b #$f4,vhposr(a5)| bne.s .w|.held tst.b flag| bne.s .held| WORK 9",
         .vertb = " btst #7,$bfe001| seq flag", .options = "--input fire@30-40"},
        {"delay in frames", "",
         " TOP| addq.w #1,count| cmp.w #30,count| bne.s .on| moveq #20,d6|.d TOP| dbf d6,.d|.on WORK 9"});
}

static void half_rate_can_be_meant(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"two waits", "", " TOP| WORK 200| TOP| WORK 200", .says = HALF},
        {"two calls", "", " bsr wait| bsr wait| WORK 200", .code = BYTE_WAIT LEAVE_LINE " rts", .says = HALF},
        {"a wait for each tick, until there are two", "", " bsr wait| WORK 100", .vertb = " addq.w #1,count",
         .code = "wait move.w count,d0|.same cmp.w count,d0| beq.s .same| cmp.w #2,count| blt.s wait| clr.w count| rts",
         .says = HALF},
        {"two flags", "", " bsr wait| bsr wait| WORK 450", .vertb = SET_FLAG, .code = FLAG_WAIT " clr.w flag| rts",
         .says = HALF},
        {"two requests in a loop", "", " moveq #1,d6|.twice bsr wait| dbf d6,.twice| WORK 450",
         .code = REQUEST_WAIT ACKNOWLEDGE, .options = "--fps 25", .says = "of 284,204"},
        {"two ticks", "", " bsr wait| WORK 100", .vertb = COUNT_UP, .code = TWO_TICKS, .says = HALF},
        {"two ticks, both used", "", " bsr wait| WORK 450", .vertb = COUNT_UP, .code = TWO_TICKS, .says = HALF},
        {"two ticks, overrun", "error frame-overrun:SLOW", " bsr wait| bsr slow", .vertb = COUNT_UP,
         .code = TWO_TICKS SLOW(700)},
        {"every other flag", "", " bsr wait| WORK 450", .vertb = " not.w last| beq.s .skip| st flag|.skip",
         .code = FLAG_WAIT " clr.w flag| rts", .says = HALF},
        {"stated", "", " TOP| WORK 450", .options = "--fps 25"},
        {"stated in a comment", "", " TOP| WORK 450 ; rastertime: expect fps 25"},
        {"stated for a handler", "", "", .vertb = " WORK 450", .options = "--fps 25"},
        {"stated, overrun", "error frame-overrun:SLOW", " TOP| bsr slow", .code = SLOW(700), .options = "--fps 25"},
        {"stated, too fast", "error loop-rate:HERE", " bsr wait| WORK 50", .code = BYTE_WAIT " rts",
         .options = "--fps 25"},
        {"stated, with a fast title", "", " TOP| WORK 450", " moveq #60,d6|.title TOP| WORK 5| dbf d6,.title",
         .options = "--fps 25"},
        {"comment not met", "error expectation:HERE", " TOP| WORK 50 ; HERE rastertime: expect fps 25"});
}

#define VARYING                                                                                                        \
    " move.w count,d0| mulu #25173,d0| add.w #13849,d0| move.w d0,count| lsr.w #8,d0| add.w #60,d0|.v dbf d0,.v"

static void the_beam_must_be_read_whole(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"one long read", "error torn-beam-read:HERE", " bsr wait|" VARYING, .code = LONG_WAIT(0) " rts",
         .says = "line 256 reads as line 0"},
        {"line 256", "error torn-beam-read:HERE", " bsr wait|" VARYING, .code = LONG_WAIT(256) " rts",
         .says = "line 0 reads as line 256"},
        {"two reads", "error torn-beam-read:HERE", " bsr wait|" VARYING,
         .code = "wait move.w vposr(a5),d0| lsl.w #8,d0| move.b vhposr(a5),d0 ; HERE| and.w #$1ff,d0| bne.s wait| rts"},
        {"two tests", "error torn-beam-read:HERE", " bsr wait|" VARYING,
         .code = "wait btst #0,vposr+1(a5)| bne.s wait| tst.b vhposr(a5) ; HERE| bne.s wait| rts"},
        {"read again", "", " bsr wait|" VARYING,
         .code = LONG_WAIT(0) " move.l vposr(a5),d0| and.l #$1ff00,d0| bne.s wait| rts"},
        {"another line", "", " bsr wait|" VARYING, .code = LONG_WAIT(303) " rts"},
        {"line 1", "", " bsr wait|" VARYING, .code = LONG_WAIT(1) " rts"});
}

static void a_wait_must_not_miss_its_moment(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS({"music", "error missed-line:HERE", " bsr wait| WORK 5", " TICK", .code = BYTE_WAIT " rts",
                  .says = "level6, a level 6 interrupt"},
                 {"music, at or past", "", " TOP| WORK 5", " TICK"},
                 {"under the vertical blank", "error missed-line:HERE", " bsr wait| WORK 5", .vertb = " WORK 20",
                  .code = LONG_WAIT(10) " rts", .says = "never ends"},
                 {"exact place", "error missed-line:HERE",
                  ".w move.w vhposr(a5),d0 ; HERE| and.w #$fff8,d0| cmp.w #$f440,d0| bne.s .w|" VARYING},
                 {"blitter priority", "error missed-line:HERE", " bsr wait| WORK 5",
                  " move.w #$8400,dmacon(a5)| move.w #2,copcon(a5)", .code = BYTE_WAIT " rts",
                  .copper = "plane dc.w bplpt,0,bplpt+2,0,bltcon0,$ef0,$f007,$fffe,bltsize,200<<6+20,$ffff,$fffe",
                  .says = "a blit with priority"},
                 {"not on NTSC", "error missed-line:HERE", " bsr wait| WORK 5", .code = LONG_WAIT(300) " rts",
                  .options = "--tv ntsc", .says = "0-262"},
                 {"handler clears the bit", "error missed-line:HERE", " bsr wait|" VARYING, .vertb = " nop",
                  .code = REQUEST_WAIT ACKNOWLEDGE, .says = "this clears the bit"},
                 {"the system clears the bit", "error missed-line:HERE", " bsr wait|" VARYING,
                  " move.w #$c020,intena(a5)", .code = REQUEST_WAIT ACKNOWLEDGE, .says = "the system's handler"});
}

static void a_hang_is_a_finding(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS({"endless loop", "error spin:HERE", " TOP| addq.w #1,count| cmp.w #20,count| bne.s .on| bsr stuck|.on",
                  .code = "stuck moveq #1,d0|.round addq.w #2,d0 ; HERE| bne.s .round| rts",
                  .says = "in stuck, called here"},
                 {"no interrupt", "error spin:HERE", " bsr wait", .code = FLAG_WAIT " rts"},
                 {"blitter DMA off", "error spin:HERE", " TOP| CLEAR|.w btst #6,dmaconr(a5) ; HERE| bne.s .w",
                  " move.w #$40,dmacon(a5)"},
                 {"STOP for good", "error spin:HERE", " stop #$2000 ; HERE| addq.w #1,count|" NO_EXIT, SUPERVISOR},
                 {"still picture", "warning spin:HERE", " bra.s main ; HERE"},
                 {"no wait", "warning spin:HERE", " addq.w #1,count ; HERE| WORK 5"},
                 {"until either button", "", " btst #7,$bfe001| bne.s .on| st flag|.on"}, {"until a click", "", ""},
                 {"long loading", "",
                  " TOP| addq.w #1,count| cmp.w #20,count| bne.s .on| moveq #29,d6|.load WORK 1400| dbf d6,.load|.on"});
}

static void loops_of_other_shapes(G_GNUC_UNUSED void **state)
{
    ASSERT_DEMOS(
        {"states with waits of their own", "",
         " lea title,a0| cmp.w #40,count| blo.s .go| lea play,a0|.go jsr (a0)| addq.w #1,count",
         .code = BYTE_WAIT LEAVE_LINE " rts|title bsr wait| rts|play bsr wait| WORK 200| rts"},
        {"a state that overruns", "error frame-overrun:SLOW",
         " lea title,a0| cmp.w #40,count| blo.s .go| lea play,a0|.go jsr (a0)| addq.w #1,count",
         .code = BYTE_WAIT LEAVE_LINE " rts|title bsr wait| rts|play bsr wait| bsr slow| rts|" SLOW(400)},
        {"two callers in turn", "", " not.w flag| beq.s .odd| bsr wait| bra.s .on|.odd bsr wait|.on WORK 200",
         .code = BYTE_WAIT " rts"},
        {"two callers in turn, overrun", "error frame-overrun:SLOW",
         " not.w flag| beq.s .odd| bsr wait| bra.s .on|.odd bsr wait|.on bsr slow",
         .code = BYTE_WAIT " rts|" SLOW(400)},
        {"the flag is raised by the loop", "", " move.w #1,flag|.w tst.w flag| bne.s .w| WORK 200",
         .vertb = " clr.w flag", .says = ONCE},
        {"raised by the loop, overrun", "error frame-overrun:SLOW", " move.w #1,flag|.w tst.w flag| bne.s .w| bsr slow",
         .vertb = " clr.w flag", .code = SLOW(400)},
        {"flag through a base register", "", " lea flag,a4|.w tst.w 2(a4)| beq.s .w| subq.w #1,2(a4)| WORK 200",
         .vertb = " lea flag,a0| addq.w #1,2(a0)", .says = ONCE},
        {"always behind the count", "error frame-overrun:SLOW", ".w tst.w count| beq.s .w| subq.w #1,count| bsr slow",
         .vertb = COUNT_UP, .code = SLOW(400)},
        {"countdown of two", "", ".w tst.w count| bgt.s .w| move.w #2,count| WORK 450", .vertb = " subq.w #1,count",
         .says = HALF},
        {"next due frame", "", " addq.w #2,last|.w move.w count,d0| cmp.w last,d0| blt.s .w| WORK 450",
         .vertb = COUNT_UP, .says = HALF},
        {"ticks from a routine", "", " bsr ticks| move.w d0,d2|.w bsr ticks| cmp.w d0,d2| beq.s .w| WORK 200",
         .vertb = COUNT_UP, .code = "ticks move.w count,d0| rts", .says = ONCE},
        {"two WaitTOFs", "", " jsr -270(a6)| jsr -270(a6)| WORK 200", " bsr gfx", .says = HALF},
        {"long frames only", "", ".a TOP| tst.w vposr(a5)| bpl.s .a| WORK 200",
         .copper = "plane dc.w bplpt,0,bplpt+2,0,bplcon0,$1204,$ffff,$fffe"},
        {"flag, then the beam", "", " bsr wait| WORK 50|.w cmp.b #200,vhposr(a5)| blo.s .w| WORK 50", .vertb = SET_FLAG,
         .code = FLAG_WAIT " clr.w flag| rts", .says = ONCE},
        {"flag, then the beam, overrun", "error frame-overrun:SLOW",
         " bsr wait|.w cmp.b #200,vhposr(a5)| blo.s .w| bsr slow", .vertb = SET_FLAG,
         .code = FLAG_WAIT " clr.w flag| rts|" SLOW(330)},
        {"handler with a copper request", "", "", " move.l #own,$6c.w| move.w #$c010,intena(a5)",
         .code = "own WORK 250| move.w #$10,$dff09c| rte",
         .copper = "plane dc.w bplpt,0,bplpt+2,0,$c007,$fffe,intreq,$8010,$ffff,$fffe", .says = ONCE},
        {"handler that acknowledges first", "error frame-overrun:SLOW", "",
         " move.l #own,$6c.w| move.w #$c020,intena(a5)", .code = "own move.w #$20,$dff09c| bsr slow| rte|" SLOW(340)},
        {"long work behind a handler", "", " addq.w #1,count| WORK 1400", .vertb = " WORK 50"},
        {"music and a flag", "", " bsr wait| WORK 150", " TICK", SET_FLAG, FLAG_WAIT " clr.w flag| rts", .says = ONCE},
        {"music and a window", "", ".a cmp.b #200,vhposr(a5)| bhs.s .a|.b cmp.b #200,vhposr(a5)| blo.s .b| WORK 130",
         " TICK", .says = ONCE},
        {"music and a request", "", " bsr wait| WORK 150", " TICK", .code = REQUEST_WAIT ACKNOWLEDGE, .says = ONCE},
        {"the last line of a short frame", "error missed-line:HERE", " bsr wait| WORK 5", .code = LONG_WAIT(312) " rts",
         .copper = "plane dc.w bplpt,0,bplpt+2,0,bplcon0,$1204,$ffff,$fffe"},
        {"test copied to the foot", "error loop-rate:HERE",
         ".w cmp.b #$f4,vhposr(a5) ; HERE| bne.s .w|.body addq.w #1,count| cmp.b #$f4,vhposr(a5)| bne.s .w| bra.s "
         ".body"},
        {"test copied to the foot, with work", "",
         ".w cmp.b #$f4,vhposr(a5)| bne.s .w|.body WORK 3| cmp.b #$f4,vhposr(a5)| bne.s .w| bra.s .body", .says = ONCE},
        {"bit 8 alone", "error loop-rate:HERE", ".w btst #0,vposr+1(a5) ; HERE| beq.s .w| WORK 10"},
        {"own stack", "", " bsr wait| WORK 5", " move.l sp,a3| lea other+4000,sp", .code = BYTE_WAIT " rts",
         .leave = " bra main", .says = ONCE},
        {"frames that are skipped to keep up", "error frame-overrun:SLOW",
         " bsr wait| bsr slow| addq.w #1,last| btst #0,last+1| beq.s .on| bsr slow|.on", .vertb = COUNT_UP,
         .code = COUNT_WAIT SLOW(200)},
        {"uneven at half rate", "error loop-rate:HERE", " bsr wait| WORK 200| not.w flag| beq.s .on| WORK 200|.on",
         .code = BYTE_WAIT " rts", .options = "--fps 25"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(each_way_to_wait_is_found),
        source_test(other_uses_of_the_beam_are_not_the_frames_wait),
        source_test(a_wait_must_not_pass_twice),
        source_test(a_pass_must_fit_its_frame),
        source_test(loading_and_pauses_are_not_steady_state),
        source_test(half_rate_can_be_meant),
        source_test(the_beam_must_be_read_whole),
        source_test(a_wait_must_not_miss_its_moment),
        source_test(a_hang_is_a_finding),
        source_test(loops_of_other_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
