; Each row of 16 blocks shows CLXDAT, bit 15 first, after a frame with one setting of CLXCON and BPLCON0.
; Bit 0 is left out, since FS-UAE does not work it out by default.
        include still.i

RESULTS equ $80                 ; the first line of them

        BEGIN
        STANDARD
mode:   SETREG BPLCON0,$6200
        SPRITE 0,s0
        SPRITE 1,s1
        SPRITE 2,s2
        SPRITE 3,s3
        SPRITE 4,s4
        SPRITE 5,s5
        SPRITE 6,s6
        SPRITE 7,s7
        WAITFOR RESULTS,$06
        SETREG BPLCON0,$1200
        POINTER BPL1PTH,results
        FINISH

DOT     macro                   ; x, line
        HEADER \1,\2,1,0
        dc.w $c000,0
        endm
s0:     DOT $90,$30
        DOT $70,$40             ; in the border
        DOT $c0,$50
        dc.l 0
s1:     DOT $a0,$30
        DOT $d0,$50
        dc.l 0
s2:     DOT $a1,$30
        DOT $70,$40
        dc.l 0
s3:     DOT $b0,$30
        DOT $e0,$50
        dc.l 0
s4:     DOT $b1,$30
        DOT $c1,$50
        dc.l 0
s5:     DOT $f0,$30
        dc.l 0
s6:     DOT $e2,$50             ; beside sprite 3
        DOT $100,$60
        dc.l 0
s7:     DOT $f1,$30
        DOT $d0,$50
        dc.l 0

results:
        ds.b 40*176

        section code,code
main:   lea results,a2
        move.w #$1234,d3
        moveq #42,d4
.case:  mulu #25173,d3
        add.w #13849,d3
        bsr next_frame
        move.w d3,CLXCON(a5)
        eor.w #$0400,mode+2
        bsr next_frame
        move.w $00e(a5),d0
        bsr next_frame
        move.w $00e(a5),d0
        and.w #$7ffe,d0
        moveq #15,d1
.bit:   add.w d0,d0
        scs d2
        move.b d2,(a2)
        move.b d2,40(a2)
        move.b d2,80(a2)
        addq.l #2,a2
        dbf d1,.bit
        lea 160-32(a2),a2
        dbf d4,.case
        bra idle
