; Changes in mid-line to BPLCON0. The pointers are set on each line, so that a difference stays in its line.
        include still.i
main    equ idle

CHANGE  macro                   ; BPLCON0 at first, and from the clock
        rept 8
        WAITFOR y,$06
        SETREG BPLCON0,\1
clock   set $70+2*REPTN
        rept 5
        POINTER BPL1PTH+4*REPTN,planes+REPTN*PLANE_BYTES
        endr
        WAITFOR y,clock
        SETREG BPLCON0,\2
y       set y+1
        endr
        WAITFOR y,$06
        SETREG BPLCON0,$0200
y       set y+2
        endm

        BEGIN
        STANDARD
        SETREG DDFSTRT,$40
y       set $2c
        CHANGE $4200,$4600
        CHANGE $4600,$4200
        CHANGE $5200,$5a00
        CHANGE $5a00,$5200
        CHANGE $4200,$2200
        CHANGE $2200,$0200
        FINISH
