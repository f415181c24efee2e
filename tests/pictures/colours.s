; Colour changes in mid-line: at every clock, across the end of the line, and against the planes' DMA.
        include still.i
main    equ idle

        BEGIN
        STANDARD
        rept 112
        WAITFOR $20+REPTN,2*REPTN
        SETREG COLOR00,$f00+REPTN
        SETREG COLOR00,$0f0
        SETREG COLOR00,$004
        endr
y       set $94
BAND    macro                   ; BPLCON0
        WAITFOR y,$06
        SETREG BPLCON0,\1
        rept 12
        WAITFOR y+REPTN,$50+2*REPTN
        SETREG COLOR00+2,$f0f
        SETREG COLOR00,$ff0
        SETREG COLOR00+4,$0ff
        SETREG COLOR00+2,$800
        SETREG COLOR00,$004
        SETREG COLOR00+4,$080
        endr
y       set y+14
        endm
        BAND $2200
        BAND $5200
        BAND $6200
        BAND $6a00
        BAND $a200
        BAND $b200
        WAITFOR y,$06
        SETREG BPLCON0,$0200
        FINISH
