; Scrolling, alike and apart, in both resolutions; fetches that start off the grid.
        include still.i
main    equ idle

ROW     macro                   ; BPLCON0, BPLCON1, DDFSTRT, DDFSTOP
        WAITFOR y,$06
        SETREG BPLCON0,\1
        SETREG BPLCON1,\2
        SETREG DDFSTRT,\3
        SETREG DDFSTOP,\4
y       set y+1
        endm

        BEGIN
        STANDARD
y       set $2c
        rept 16
        ROW $5200,REPTN*$11,$30,$d0
        endr
        rept 16
        ROW $6600,REPTN|((REPTN*7+3)&15)<<4,$38,$d0
        endr
        rept 16
        ROW $6a00,REPTN*$11,$30,$c8
        endr
        rept 16
        ROW $c200,REPTN*$11,$38,$d0
        endr
        rept 16
        ROW $c600,REPTN|((REPTN*7+3)&15)<<4,$3c,$d4
        endr
        rept 16
        ROW $3200,REPTN*$11,$3c,$c4
        endr
        rept 16
        ROW $3200,$00,$30+4*REPTN,$b0
        endr
        rept 16
        ROW $a200,$33,$30+4*REPTN,$b0
        endr
        rept 16
        ROW $3200,$99,$40,$a0+4*(REPTN&7)
        endr
        ROW $0200,0,$38,$d0
        FINISH
