; The blitter works on the visible screen for nearly the whole frame: a scroll, a clear, lines, a fill and bobs.

PLANES      equ     4
BOBS        equ     11
LINES       equ     8

            include "frame.i"

prepare:    move.l  #$ffffffff,BLTAFWM(a5)
            rts

work:       bsr.s   scroll
            bsr.s   clear
            bsr.s   lines
            bsr     fill
            bsr     bobs
            rts

scroll:     wait_blit
            move.l  #$19f00000,BLTCON0(a5)
            move.l  #0,BLTAMOD(a5)
            move.l  #screen+2,BLTAPT(a5)
            move.l  #screen,BLTDPT(a5)
            move.w  #200<<6|20,BLTSIZE(a5)
            rts

clear:      wait_blit
            move.l  #$01000000,BLTCON0(a5)
            move.l  #screen+PLANE_BYTES,BLTDPT(a5)
            move.w  #200<<6|20,BLTSIZE(a5)
            rts

lines:      moveq   #LINES-1,d4
.line:      move.w  d4,d0
            lsl.w   #3,d0
            add.w   d7,d0
            and.w   #127,d0
            lsl.w   #2,d0
            wait_blit
            move.l  #$0b4a0003,BLTCON0(a5)
            move.w  d0,BLTBMOD(a5)
            sub.w   #4*150,d0
            move.w  d0,BLTAMOD(a5)
            move.w  #ROW_BYTES,BLTCMOD(a5)
            move.l  #$ffff8000,BLTBDAT(a5)
            move.w  #0,BLTAPT+2(a5)
            move.l  #screen+PLANE_BYTES+8,BLTCPT(a5)
            move.l  #screen+PLANE_BYTES+8,BLTDPT(a5)
            move.w  #150<<6|2,BLTSIZE(a5)
            dbf     d4,.line
            rts

fill:       wait_blit
            move.l  #$09f00012,BLTCON0(a5)
            move.l  #0,BLTAMOD(a5)
            move.l  #screen+PLANE_BYTES+150*ROW_BYTES-2,BLTAPT(a5)
            move.l  #screen+PLANE_BYTES+150*ROW_BYTES-2,BLTDPT(a5)
            move.w  #150<<6|20,BLTSIZE(a5)
            rts

bobs:       moveq   #2*BOBS-1,d4
.bob:       move.w  d4,d0
            mulu    #9*ROW_BYTES+2,d0
            add.l   #screen+2*PLANE_BYTES,d0
            move.w  d7,d1
            add.w   d4,d1
            ror.w   #4,d1
            and.w   #$f000,d1
            wait_blit
            move.w  d1,BLTCON1(a5)
            or.w    #$0fca,d1
            move.w  d1,BLTCON0(a5)
            move.l  #(ROW_BYTES-6)<<16|(ROW_BYTES-6),BLTCMOD(a5)
            move.l  #(ROW_BYTES-6)<<16|(ROW_BYTES-6),BLTAMOD(a5)
            move.l  #screen,BLTAPT(a5)
            move.l  #screen+3*PLANE_BYTES,BLTBPT(a5)
            move.l  d0,BLTCPT(a5)
            move.l  d0,BLTDPT(a5)
            move.w  #32<<6|3,BLTSIZE(a5)
            dbf     d4,.bob
            rts
