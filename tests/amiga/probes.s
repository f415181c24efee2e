; Times the chip bus under many loads. Prints a line "display/probe figure" for each on the serial port, then "end".
; A figure is in colour clocks, unless its probe says otherwise. Each probe starts from STOP, at a copper interrupt.

            include "chips.i"

START_LINE  equ     $30
LINE_CLOCKS equ     227
FRAME_LINES equ     313
E_PHASES    equ     5                       ; The E clock meets the beam the same way in every fifth frame
LEVEL1      equ     $64
LEVEL2      equ     $68
LEVEL3      equ     $6c
LEVEL4      equ     $70
TRAP0       equ     $80

; name, BPLCON0, DDFSTRT, DDFSTOP, further DMA
display     macro
            dc.w    \2,\3,\4,\5
            dc.b    \1,0
            even
            endm

; name, routine, d6, d7, the copper's list after the start, and how many runs to add up if not one
probe       macro
            dc.l    \2
            dc.w    \3,\4
            dc.l    \5
            ifb     \6
            dc.w    1
            else
            dc.w    \6
            endif
            dc.b    \1,0
            even
            endm

wait_blit   macro
.busy\@:    btst    #6,DMACONR(a5)
            bne.s   .busy\@
            endm

            section code,code

start:      move.l  #super,TRAP0.w
            trap    #0
super:      lea     CUSTOM,a5
            move.w  #$7fff,INTENA(a5)
            move.w  #$7fff,DMACON(a5)
            move.w  #30,SERPER(a5)
            move.w  #2,COPCON(a5)
            bsr     prepare
            lea     displays,a3
.display:   lea     probes,a4
.probe:     clr.l   -(sp)
            move.w  12(a4),-(sp)
.again:     bsr     run_probe
            add.l   d0,2(sp)
            subq.w  #1,(sp)
            bne.s   .again
            addq.l  #2,sp
            lea     8(a3),a0
            bsr     print
            moveq   #'/',d1
            bsr     send
            lea     14(a4),a0
            bsr     print
            move.l  a0,a4
            moveq   #' ',d1
            bsr     send
            move.l  (sp)+,d0
            bsr     decimal
            moveq   #10,d1
            bsr     send
            tst.l   (a4)
            bne.s   .probe
            lea     8(a3),a0
.skip:      tst.b   (a0)+
            bne.s   .skip
            bsr     align_a0
            move.l  a0,a3
            tst.w   (a3)
            bne.s   .display
            lea     the_end(pc),a0
            bsr     print
.idle:      bra.s   .idle
the_end:    dc.b    "end",10,0
            even

prepare:    lea     list_pointers,a0
            move.w  #BPL1PTH,d1
            move.l  #screen,d0
            moveq   #6-1,d2
            bsr.s   .pointers
            move.w  #SPR0PTH,d1
            move.l  #sprite,d0
            moveq   #8-1,d2
            bsr.s   .pointers
            move.l  #list,COP1LC(a5)
            move.w  #$2c81,DIWSTRT(a5)
            move.w  #$2cc1,DIWSTOP(a5)
            lea     AUD0LC(a5),a0
            moveq   #4-1,d0
            move.w  #124,d1
.channel:   move.l  #screen,(a0)+
            move.w  #1000,(a0)+
            move.w  d1,(a0)+
            add.w   #61,d1
            addq.l  #8,a0
            dbf     d0,.channel
            rts
.pointers:  move.w  d1,(a0)+
            swap    d0
            move.w  d0,(a0)+
            addq.w  #2,d1
            move.w  d1,(a0)+
            swap    d0
            move.w  d0,(a0)+
            addq.w  #2,d1
            dbf     d2,.pointers
            rts

; a3 is the display and a4 the probe. Returns the figure in d0.
run_probe:  move.w  #$7fff,INTENA(a5)
.bottom:    btst    #0,VPOSR+1(a5)
            beq.s   .bottom
            move.w  #$7fff,DMACON(a5)
            move.w  (a3),BPLCON0(a5)
            move.l  2(a3),DDFSTRT(a5)
            move.l  8(a4),COP2LC(a5)
            bsr     reset_blitter
.top:       btst    #0,VPOSR+1(a5)
            bne.s   .top
            move.w  #$83c0,DMACON(a5)
            move.l  #acknowledge,LEVEL3.w
            move.w  #$7fff,INTREQ(a5)
            move.w  #$c010,INTENA(a5)
            movem.w 4(a4),d6-d7
            move.l  (a4),a2
            move.w  6(a3),d0
            stop    #$2000
            move.w  d0,DMACON(a5)
            jsr     (a2)
            tst.l   d0
            bmi.s   elapsed
            rts

acknowledge:
            move.w  #$0050,INTREQ(a5)
            rte

elapsed:    move.l  VPOSR(a5),d0
            move.l  VPOSR(a5),d1
            eor.l   d0,d1
            btst    #16,d1
            bne.s   elapsed
            moveq   #0,d1
            move.b  d0,d1
            cmp.w   #2,d1                   ; The line's number changes two clocks late
            bhs.s   .settled
            add.w   #LINE_CLOCKS,d1
.settled:   lsr.l   #8,d0
            and.w   #$1ff,d0
            sub.w   #START_LINE,d0
            bpl.s   .same_frame
            add.w   #FRAME_LINES,d0
.same_frame:
            mulu    #LINE_CLOCKS,d0
            add.l   d1,d0
            rts

reset_blitter:
            move.l  #$ffffffff,BLTAFWM(a5)
            moveq   #0,d0
            move.l  d0,BLTCMOD(a5)
            move.l  d0,BLTAMOD(a5)
            move.l  #$09f00000,BLTCON0(a5)
            lea     BLTCPT(a5),a0
            moveq   #4-1,d0
.channel:   move.l  #scratch+$4000,(a0)+
            dbf     d0,.channel
            rts

; A probe returns its figure in d0, or -1 to have it timed.

cpu_loop:   lea     scratch,a0
            lea     scratch+$4000,a1
.loop:      move.w  (a0)+,d0
            add.w   d0,d1
            move.w  d1,(a1)+
            dbf     d7,.loop
timed:      moveq   #-1,d0
            rts

; Instructions whose lengths are not multiples of four clocks.
odd_loop:   moveq   #3,d2
.loop:      addq.l  #1,d0
            move.w  -1(a5,d2.w),d1
            lsl.w   #2,d1
            mulu    d2,d1
            move.l  d1,-(sp)
            tst.l   (sp)+
            dbf     d7,.loop
            bra.s   timed

cia_loop:   tst.b   CIAAPRA
            nop
            move.b  CIAAPRA,d0
            dbf     d7,cia_loop
            bra.s   timed

priority_blit:
            move.w  #$8400,DMACON(a5)
; d6 and d7 are BLTCON0 and BLTCON1.
blit:       movem.w d6-d7,BLTCON0(a5)
            move.w  #150<<6|20,BLTSIZE(a5)
            wait_blit
            bra     timed

; The CPU leaves the bus alone.
quiet_blit: move.w  #$8040,INTENA(a5)
            movem.w d6-d7,BLTCON0(a5)
            move.w  #150<<6|20,BLTSIZE(a5)
            stop    #$2000
            bra     timed

busy_blit:  move.w  d6,BLTCON0(a5)
            move.w  #100<<6|20,BLTSIZE(a5)
            bsr     cpu_loop
            wait_blit
            bra     timed

priority_bobs:
            move.w  #$8400,DMACON(a5)
bobs:       movem.w d6-d7,BLTCON0(a5)
            move.w  #100-1,d2
.bob:       move.w  #5<<6|2,BLTSIZE(a5)
            wait_blit
            dbf     d2,.bob
            bra     timed

priority_lines:
            move.w  #$8400,DMACON(a5)
; d6 is the short side, and d7 is BLTCON1.
lines:      moveq   #20-1,d2
            move.w  #40,BLTCMOD(a5)
            move.w  #$8000,BLTADAT(a5)
            move.w  #$ffff,BLTBDAT(a5)
            lsl.w   #2,d6
            move.w  d6,BLTBMOD(a5)
            sub.w   #4*120,d6
            move.w  d6,BLTAMOD(a5)
.line:      move.w  #$0b4a,BLTCON0(a5)
            move.w  d7,BLTCON1(a5)
            move.w  #0,BLTAPT+2(a5)
            move.l  #scratch,BLTCPT(a5)
            move.l  #scratch,BLTDPT(a5)
            move.w  #120<<6|2,BLTSIZE(a5)
            wait_blit
            dbf     d2,.line
            bra     timed

; A checksum of memory and BZERO after 60 random blits. d6 is set in BLTCON1, and d7 has the bits that may be.
blit_results:
            move.l  #$2545f491,d5
            moveq   #1,d4
            lea     scratch+$3000,a0
            move.w  #$2000/4-1,d2
.noise:     bsr     random
            move.l  d5,(a0)+
            dbf     d2,.noise
            moveq   #0,d3
            moveq   #60-1,d2
.blit:      bsr     random
            move.l  d5,d0
            and.w   d7,d0
            or.w    d6,d0
            or.l    #$01000000,d0
            btst    #1,d6
            beq.s   .start
            or.l    #$08000000,d0           ; FS-UAE fills differently with no source
.start:     move.l  d0,BLTCON0(a5)
            bsr     random
            move.l  d5,BLTAFWM(a5)
            bsr     random
            move.l  d5,BLTBDAT(a5)
            move.w  d5,BLTCDAT(a5)
            lea     BLTCPT(a5),a0
            lea     BLTCMOD(a5),a1
            moveq   #4-1,d1
.channel:   bsr     random
            moveq   #$1e,d0
            and.w   d5,d0
            add.l   #scratch+$4000,d0
            move.l  d0,(a0)+
            move.w  d5,d0
            asr.w   #8,d0
            asr.w   #3,d0
            move.w  d0,(a1)+
            dbf     d1,.channel
            moveq   #2,d0
            btst    #0,d6
            bne.s   .sized
            moveq   #7,d0
            and.w   d5,d0
            addq.w  #1,d0
.sized:     or.w    #20<<6,d0
            move.w  d0,BLTSIZE(a5)
            wait_blit
            add.w   DMACONR(a5),d3
            rol.w   #1,d3
            dbf     d2,.blit
            lea     scratch+$3000,a0
            move.w  #$2000/2-1,d2
.sum:       add.w   (a0)+,d3
            rol.w   #1,d3
            dbf     d2,.sum
            move.l  d3,d0
            rts

random:     rol.l   #7,d5
            mulu    #25173,d4
            add.w   #13849,d4
            eor.w   d4,d5
            rts

; The CPU restarts the copper, which waits or is in the middle of a list.
copper_jumps:
            move.w  #$0010,INTENA(a5)
            move.w  #100,d0
.settle:    dbf     d0,.settle
.loop:      move.w  d0,COPJMP2(a5)
.poll:      btst    #4,INTREQR+1(a5)
            beq.s   .poll
            move.w  #$0010,INTREQ(a5)
            dbf     d7,.loop
            bra     timed

await_copper:
            stop    #$2000
            bra     timed

; The sum of the horizontal positions at which 100 handlers start.
stopped_latency:
            bsr.s   arm_latency
.loop:      stop    #$2000
            tst.w   d7
            bne.s   .loop
            rts
running_latency:
            bsr.s   arm_latency
.loop:      tst.w   d7
            bne.s   .loop
            rts
arm_latency:
            move.l  #.handler,LEVEL3.w
            moveq   #0,d0
            moveq   #0,d1
            rts
.handler:   move.b  VHPOSR+1(a5),d1
            move.w  #$0010,INTREQ(a5)
            add.l   d1,d0
            subq.w  #1,d7
            rte

soft_interrupts:
            move.l  #.handler,LEVEL1.w
            move.w  #$8004,INTENA(a5)
.loop:      move.w  #$8004,INTREQ(a5)
            nop
            nop
            nop
            dbf     d7,.loop
            bra     timed
.handler:   move.w  #$0004,INTREQ(a5)
            rte

blit_interrupts:
            move.w  #$8040,INTENA(a5)
            move.w  d6,BLTCON0(a5)
.loop:      move.w  #8<<6|2,BLTSIZE(a5)
            stop    #$2000
            dbf     d7,.loop
            bra     timed

cia_interrupts:
            move.l  #.handler,LEVEL2.w
            move.b  #$08,CIAACRA
            move.b  #$7f,CIAAICR
            tst.b   CIAAICR
            move.b  #$81,CIAAICR
            move.b  d6,CIAATALO
            move.w  #$0008,INTREQ(a5)
            move.w  #$8008,INTENA(a5)
.loop:      move.b  #0,CIAATAHI
            stop    #$2000
            dbf     d7,.loop
            bra     timed
.handler:   tst.b   CIAAICR
            move.w  #$0008,INTREQ(a5)
            rte

audio_interrupts:
            move.l  #.handler,LEVEL4.w
            move.w  #$0001,DMACON(a5)
            moveq   #100,d0
.settle:    dbf     d0,.settle
            move.w  d6,AUD0LEN(a5)
            move.w  #$0080,INTREQ(a5)
            move.w  #$8080,INTENA(a5)
            move.w  #$8001,DMACON(a5)
.loop:      stop    #$2000
            dbf     d7,.loop
            move.w  #1000,AUD0LEN(a5)
            bra     timed
.handler:   move.w  #$0080,INTREQ(a5)
            rte

print:      moveq   #0,d1
            move.b  (a0)+,d1
            beq.s   align_a0
            bsr.s   send
            bra.s   print
align_a0:   move.w  a0,d1
            and.w   #1,d1
            add.w   d1,a0
            rts

decimal:    divu    #10,d0
            swap    d0
            move.w  d0,-(sp)
            clr.w   d0
            swap    d0
            beq.s   .digit
            bsr.s   decimal
.digit:     moveq   #'0',d1
            add.w   (sp)+,d1
send:       btst    #5,SERDATR(a5)
            beq.s   send
            or.w    #$0100,d1
            move.w  d1,SERDAT(a5)
            rts

displays:   display "blank",$0200,$38,$d0,$8000
            display "lores4",$4200,$38,$d0,$8000
            display "lores5+sprites+audio",$5200,$38,$d0,$802f
            display "lores6",$6200,$38,$d0,$8000
            display "overscan5+sprites",$5200,$28,$d8,$8020
            display "hires2",$a200,$3c,$d4,$8000
            display "hires3",$b200,$3c,$d4,$8000
            display "hires4",$c200,$3c,$d4,$8000
            dc.w    0

probes:     probe   "cpu",cpu_loop,0,600,copper_end
            probe   "cpu-odd",odd_loop,0,200,copper_end
            probe   "cpu-cia",cia_loop,0,300,copper_end,E_PHASES
            probe   "cpu-with-copper",cpu_loop,0,600,copper_moves
            probe   "cpu-with-copper-waits",cpu_loop,0,600,copper_waits
            probe   "cpu-with-plane-changes",cpu_loop,0,600,copper_planes
            probe   "cpu-with-width-changes",cpu_loop,0,600,copper_widths
            probe   "cpu-with-blit-d",busy_blit,$0100,400,copper_end
            probe   "cpu-with-blit-abcd",busy_blit,$0fca,400,copper_end
            probe   "blit-d",blit,$0100,0,copper_end
            probe   "blit-c",blit,$0200,0,copper_end
            probe   "blit-cd",blit,$0300,0,copper_end
            probe   "blit-b",blit,$0400,0,copper_end
            probe   "blit-bd",blit,$0500,0,copper_end
            probe   "blit-bc",blit,$0600,0,copper_end
            probe   "blit-bcd",blit,$0700,0,copper_end
            probe   "blit-a",blit,$0800,0,copper_end
            probe   "blit-ad",blit,$0900,0,copper_end
            probe   "blit-ac",blit,$0a00,0,copper_end
            probe   "blit-acd",blit,$0b00,0,copper_end
            probe   "blit-ab",blit,$0c00,0,copper_end
            probe   "blit-abd",blit,$0d00,0,copper_end
            probe   "blit-abc",blit,$0e00,0,copper_end
            probe   "blit-abcd",blit,$0f00,0,copper_end
            probe   "blit-ad-with-copper",blit,$0900,0,copper_waits
            probe   "fill-d",blit,$0100,$0a,copper_end
            probe   "fill-ad",blit,$09f0,$12,copper_end
            probe   "fill-abd",blit,$0df0,$0a,copper_end
            probe   "fill-acd",blit,$0bf0,$0a,copper_end
            probe   "priority-d",priority_blit,$0100,0,copper_end
            probe   "priority-ad",priority_blit,$0900,0,copper_end
            probe   "priority-abd",priority_blit,$0d00,0,copper_end
            probe   "priority-abcd",priority_blit,$0f00,0,copper_end
            probe   "quiet-ad",quiet_blit,$0900,0,copper_end
            probe   "quiet-bcd",quiet_blit,$0700,0,copper_end
            probe   "bobs-d",bobs,$0100,0,copper_end
            probe   "bobs-ab",bobs,$0c00,0,copper_end
            probe   "bobs-abcd",bobs,$0fca,0,copper_end
            probe   "bobs-fill",bobs,$09f0,$12,copper_end
            probe   "bobs-priority",priority_bobs,$0fca,0,copper_end
            probe   "line",lines,50,$11,copper_end
            probe   "line-single-dots",lines,30,$13,copper_end
            probe   "line-priority",priority_lines,90,$01,copper_end
            probe   "copper-moves",await_copper,0,0,copper_moves
            probe   "copper-passed-waits",await_copper,0,0,copper_passed
            probe   "copper-skips",await_copper,0,0,copper_skips
            probe   "copper-blits",await_copper,0,0,copper_blits
            probe   "copper-jumps-waiting",copper_jumps,0,100,copper_short
            probe   "copper-jumps-running",copper_jumps,0,100,copper_busy
            probe   "results-blocks",blit_results,0,$f002,copper_end
            probe   "results-fills",blit_results,2,$f01c,copper_end
            probe   "results-lines",blit_results,1,$f05e,copper_end
            probe   "latency-stopped",stopped_latency,0,100,copper_interrupts
            probe   "latency-running",running_latency,0,100,copper_interrupts
            probe   "interrupts-soft",soft_interrupts,0,150,copper_end
            probe   "interrupts-blit",blit_interrupts,$09f0,100,copper_end
            probe   "interrupts-cia",cia_interrupts,20,60,copper_end,E_PHASES
            probe   "interrupts-audio",audio_interrupts,4,20,copper_end
            dc.l    0

            section chip,data_c

list:
list_pointers:
            ds.l    2*(6+8)
            dc.w    START_LINE<<8|$07,$fffe,INTREQ,$8010
            dc.w    (START_LINE+1)<<8|$07,$fffe,COPJMP2,0

copper_short:
            dc.w    COLOR00,0,COLOR00,0,INTREQ,$8010,$ffff,$fffe

copper_busy:
            dc.w    COLOR00,0,COLOR00,0,INTREQ,$8010
copper_moves:
            rept    3000
            dc.w    COLOR00,$0123
            endr
            dc.w    INTREQ,$8010
copper_end: dc.w    $ffff,$fffe

copper_passed:
            rept    1000
            dc.w    $0001,$fffe,COLOR00,$0321
            endr
            dc.w    INTREQ,$8010,$ffff,$fffe

copper_skips:
            rept    1000
            dc.w    $0081,$80ff,COLOR00,$0321
            endr
            dc.w    INTREQ,$8010,$ffff,$fffe

copper_blits:
            rept    200
            dc.w    BLTSIZE,4<<6|3,$0001,$0000
            endr
            dc.w    INTREQ,$8010,$ffff,$fffe

copper_waits:
line        set     START_LINE+2
            rept    200
            dc.w    line<<8|(line*6)&$de|1,$fffe,COLOR00,line,COLOR01,line,COLOR00,0
line        set     line+1
            endr
            dc.w    $ffff,$fffe

copper_planes:
line        set     START_LINE+2
            rept    200
            dc.w    line<<8|$41+(line&7)*2,$fffe,BPLCON0,$6200
            dc.w    line<<8|$91+(line&15)*2,$fffe,BPLCON0,$4200
line        set     line+1
            endr
            dc.w    $ffff,$fffe

copper_widths:
line        set     START_LINE+2
            rept    200
            dc.w    line<<8|$21+(line&15)*2,$fffe,DDFSTRT,$38+(line&1)*8
            dc.w    line<<8|$61+(line&15)*2,$fffe,DDFSTOP,$b0+(line&3)*8
line        set     line+1
            endr
            dc.w    $ffff,$fffe

copper_interrupts:
line        set     START_LINE+4
            rept    100
            dc.w    line<<8|$21+(line&30),$fffe,INTREQ,$8010
line        set     line+2
            endr
            dc.w    $ffff,$fffe

sprite:     dc.w    $2c80,$f000
            ds.l    $f0-$2c+1

            section buffers,bss_c

screen:     ds.b    96*256
scratch:    ds.b    $8000
