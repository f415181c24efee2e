; What the benchmarks share. Each defines PLANES, `prepare` and `work`, which runs once a frame with the frame's
; number in d7. A byte goes to the serial port every 50 frames, for timing an emulator from outside.

            include "../../tests/amiga/chips.i"

ROW_BYTES   equ     40
PLANE_BYTES equ     ROW_BYTES*256

wait_blit   macro
.busy\@:    btst    #6,DMACONR(a5)
            bne.s   .busy\@
            endm

            section code,code

start:      lea     CUSTOM,a5
            move.w  #$7fff,INTENA(a5)
            move.w  #$7fff,DMACON(a5)
            move.w  #30,SERPER(a5)
            lea     COLOR00(a5),a0
            moveq   #32-1,d0
            moveq   #0,d1
.colour:    move.w  d1,(a0)+
            add.w   #$0357,d1
            dbf     d0,.colour
            lea     screen,a0
            move.w  #PLANES*PLANE_BYTES/4-1,d0
.pattern:   rol.l   #3,d1
            add.l   d0,d1
            move.l  d1,(a0)+
            dbf     d0,.pattern
            lea     pointers,a0
            move.l  #screen,d0
            move.w  #BPL1PTH,d1
            moveq   #PLANES-1,d2
.plane:     move.w  d1,(a0)
            addq.w  #2,d1
            move.w  d1,4(a0)
            addq.w  #2,d1
            move.w  d0,6(a0)
            swap    d0
            move.w  d0,2(a0)
            swap    d0
            addq.l  #8,a0
            add.l   #PLANE_BYTES,d0
            dbf     d2,.plane
            bsr     prepare
            move.l  #list,COP1LC(a5)
            bsr.s   wait_frame
            move.w  #$83c0,DMACON(a5)
            moveq   #0,d7
            moveq   #50,d6

main:       bsr.s   wait_frame
            bsr     work
            addq.w  #1,d7
            subq.w  #1,d6
            bne.s   main
            moveq   #50,d6
            move.w  #$100+'.',SERDAT(a5)
            bra.s   main

wait_frame: btst    #0,VPOSR+1(a5)
            beq.s   wait_frame
.bottom:    move.l  VPOSR(a5),d0
            and.l   #$1ff00,d0
            cmp.l   #310<<8,d0
            blo.s   .bottom
.top:       btst    #0,VPOSR+1(a5)
            bne.s   .top
            rts

            section chip,data_c

list:       dc.w    DIWSTRT,$2c81,DIWSTOP,$2cc1,DDFSTRT,$0038,DDFSTOP,$00d0
            dc.w    BPLCON0,PLANES<<12|$0200,BPLCON1,0,BPL1MOD,0,BPL1MOD+2,0
pointers:   ds.l    2*PLANES
            dc.w    $ffff,$fffe

            section buffers,bss_c

screen:     ds.b    PLANES*PLANE_BYTES

            section code,code
