; Sprites alone, attached, overlapping, used again, and written by the copper.
        include still.i
main    equ idle

        BEGIN
        STANDARD
        SETREG BPLCON0,$1200
        SPRITE 0,s0
        SPRITE 1,s1
        SPRITE 2,s2
        SPRITE 3,s3
        SPRITE 4,s4
        SPRITE 5,s5
        SPRITE 6,s6
        SPRITE 7,s7
        rept 5
        WAITFOR $30+4*REPTN,$06
        SETREG BPLCON2,REPTN*9
        endr
        WAITFOR $a0,$06
        SETREG DMACON,$0020
        SETREG SPR0CTL,0
        SETREG SPR0DATB,$0ff0
        SETREG SPR0DATA,$c3c3
        rept 16
        WAITFOR $a0+REPTN,$38
x       set $48+REPTN
        rept 8
        SETREG SPR0POS,x
        SETREG NOOP,0
x       set x+8
        endr
        endr
        WAITFOR $b8,$06
        SETREG SPR0POS,$60
        WAITFOR $c0,$06
        SETREG SPR0CTL,1
        WAITFOR $c4,$06
        SETREG SPR0DATA,$ffff
        WAITFOR $c8,$06
        SETREG SPR0CTL,0
        SETREG DMACON,$8020
        FINISH

SHAPES  macro                   ; number
        STRIPES $90+5*\1,$30,24,0
        STRIPES $a0+20*(\1/2),$49,16,\1&1
        STRIPES $a0+30*(\1/2)+7*(\1&1),$5a,16,\1&1
        STRIPES $a0+20*(\1/2),$6b,16,1-(\1&1)
        STRIPES $100+\1,$7c+\1,1,0
        STRIPES $140-9*\1,$88,12,\1&1
        dc.l 0
        endm
s0:     SHAPES 0
s1:     SHAPES 1
s2:     SHAPES 2
s3:     SHAPES 3
s4:     SHAPES 4
s5:     SHAPES 5
s6:     SHAPES 6
s7:     SHAPES 7
