; Every number of planes, half-bright, HAM, dual playfields and high resolution, under four pairs of sprites.
        include still.i
main    equ idle

MODE    macro                   ; BPLCON0, BPLCON2
        WAITFOR y,$06
        SETREG BPLCON0,\1
        SETREG BPLCON2,\2
        SETREG DDFSTRT,$38+((\1)>>15)*4
        SETREG DDFSTOP,$d0+((\1)>>15)*4
y       set y+8
        endm

        BEGIN
        STANDARD
        SPRITE 0,s0
        SPRITE 3,s3
        SPRITE 4,s4
        SPRITE 7,s7
y       set $2c
        rept 7
        MODE REPTN<<12|$200,$12
        endr
        MODE $5a00,$24
        MODE $6a00,$12
        MODE $4a00,$12
        MODE $2600,$0b
        MODE $3600,$4b
        MODE $5600,$19
        MODE $6600,$59
        MODE $6600,$20
        MODE $6600,$44
        MODE $6e00,$24
        rept 4
        MODE $9200+REPTN<<12,$12
        endr
        MODE $c600,$0b
        MODE $c600,$59
        MODE $ca00,$24
        MODE $0200,$24
        FINISH

s0:     STRIPES $90,$28,220,0
        dc.l 0
s3:     STRIPES $c1,$28,220,0
        dc.l 0
s4:     STRIPES $102,$28,220,0
        dc.l 0
s7:     STRIPES $153,$28,220,0
        dc.l 0
