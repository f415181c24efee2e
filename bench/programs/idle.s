; Changes two colours and a few pixels, then waits for the beam.

PLANES      equ     2

            include "frame.i"

prepare:    rts

work:       move.w  d7,COLOR00(a5)
            move.w  d7,d0
            not.w   d0
            move.w  d0,COLOR01(a5)
            move.w  d7,screen+100*ROW_BYTES
            rts
