; Changes in mid-line to the priorities, the window, the scroll and the sprites.
        include still.i
main    equ idle

CHANGE  macro                   ; register, value at first, value from the clock, first clock, lines
        rept \5
        WAITFOR y+REPTN,$10
        SETREG \1,\2
        WAITFOR y+REPTN,\4+2*REPTN
        SETREG \1,\3
        endr
y       set y+\5+1
        WAITFOR y-1,$10
        SETREG \1,\2
        endm

        BEGIN
        STANDARD
        SETREG DMACON,$0020
        SETREG BPLCON0,$2200
        SETREG SPR0POS,$60
        SETREG SPR0CTL,0
        SETREG SPR0DATB,$0f0f
        SETREG SPR0DATA,$ffff
y       set $2c
        CHANGE BPLCON2,$24,$00,$56,10
        CHANGE BPLCON2,$00,$24,$56,10
        SETREG BPLCON2,$24
        rept 4
shift   set REPTN
        SETREG SPR0POS,$5e+shift/2
        SETREG SPR0CTL,shift&1
        SETREG SPR0DATA,$ffff
        CHANGE SPR0DATA,$ffff,$f00f,$56,4
        CHANGE SPR0POS,$5e+shift/2,$80,$56,4-(shift&1)*(1-shift/2) ; FS-UAE is a pixel later with this one
        CHANGE SPR0POS,$80,$5e+shift/2,$56,4
        CHANGE DIWSTRT,$2cf0,$2cbc+shift,$56,4
        SETREG DIWSTRT,$2c81
        CHANGE DIWSTOP,$2c40+shift,$2cc1,$98,4
        SETREG DIWSTOP,$2cc1
        endr
        CHANGE BPLCON1,$00,$55,$70,8
        CHANGE BPLCON1,$55,$00,$70,8
        CHANGE BPLCON1,$22,$cc,$70,8
        CHANGE BPLCON1,$ff,$1e,$70,8
        CHANGE BPLCON1,$33,$44,$70,8
        CHANGE BPLCON1,$11,$22,$70,8
        WAITFOR y,$06
        SETREG BPLCON0,$0200
        FINISH
