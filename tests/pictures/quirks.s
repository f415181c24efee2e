; What the manual leaves out: priorities past 4, seven planes, and planes fed by hand.
; FS-UAE follows priorities past 4 only with five planes and both past 4, so the other cases are not here.
        include still.i
main    equ idle

MODE    macro                   ; BPLCON0, BPLCON2
        WAITFOR y,$06
        SETREG BPLCON0,\1
        SETREG BPLCON2,\2
y       set y+8
        endm

        BEGIN
        STANDARD
        SPRITE 0,s0
        SPRITE 7,s7
y       set $2c
        MODE $4200,$3f
        MODE $5200,$3f
        MODE $5200,$07
        MODE $6a00,$38
        MODE $7200,$24
        SETREG BPL5DAT,$ff00
        SETREG BPL6DAT,$3c3c
        MODE $7a00,$24
        MODE $7600,$24
        MODE $d200,$24
        MODE $0200,$24
        rept 16
        WAITFOR y+REPTN,$30+8*(REPTN&1)+$30*(REPTN&2)
        SETREG BPL1DAT,0
        endr
        FINISH

s0:     STRIPES $90,$28,200,0
        dc.l 0
s7:     STRIPES $153,$28,200,0
        dc.l 0
