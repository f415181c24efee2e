; The widest and tallest picture, the edges of the window, and sprites at them.
        include still.i
main    equ idle

WINDOW  macro                   ; start, stop, DDFSTRT
        WAITFOR y,$0a
        SETREG DIWSTRT,$1a00|(\1)
        SETREG DIWSTOP,$3800|(\2)
        SETREG DDFSTRT,\3
y       set y+3
        endm

        BEGIN
        STANDARD
        SETREG DIWSTRT,$1a5c
        SETREG DIWSTOP,$38c7
        SETREG DDFSTRT,$28
        SETREG DDFSTOP,$d8
        SETREG BPLCON0,$3200
        SETREG BPLCON1,$55
        SPRITE 0,s0
        SPRITE 1,s1
        SPRITE 2,s2
y       set $30
        rept 12
        WINDOW $58+REPTN,$c0+REPTN,$28
        endr
        rept 16
        WINDOW $74+REPTN,$b8+REPTN,$38
        endr
        WINDOW $ff,$00,$28
        WINDOW $81,$ff,$38
        WINDOW $81,$ff,$40
        WINDOW $81,$c1,$38
        WINDOW $00,$c1,$38
        WINDOW $01,$c1,$38
        WINDOW $20,$c1,$28
        WINDOW $5c,$c7,$28
        FINISH

s0:     STRIPES $56,$1c,200,0
        dc.l 0
s1:     STRIPES $78,$1c,200,0
        dc.l 0
s2:     STRIPES $1be,$1c,280,0
        dc.l 0
