; The CPU draws into five planes for nearly the whole frame.

PLANES      equ     5
DOTS        equ     750

            include "frame.i"

prepare:    lea     rows,a0
            moveq   #0,d0
            move.w  #256-1,d1
.row:       move.w  d0,(a0)+
            add.w   #ROW_BYTES,d0
            dbf     d1,.row
            move.l  #$12345678,d5
            rts

work:       lea     screen,a0
            lea     rows,a1
            move.w  #DOTS-1,d4
.dot:       add.l   d5,d5
            bcc.s   .random
            eor.w   #$00af,d5
.random:    moveq   #0,d0
            move.b  d5,d0
            add.w   d0,d0
            move.w  0(a1,d0.w),d0
            move.w  d5,d1
            lsr.w   #8,d1
            move.w  d1,d2
            lsr.w   #3,d2
            add.w   d2,d0
            bsr.s   plot
            dbf     d4,.dot
            rts

plot:       bchg    d1,0(a0,d0.w)
            rts

            section tables,bss

rows:       ds.w    256
