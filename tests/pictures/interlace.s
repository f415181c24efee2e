; 640 by 512 in 16 colours.
        include still.i

        BEGIN
        STANDARD
        SETREG DDFSTRT,$3c
        SETREG DDFSTOP,$d4
        SETREG BPLCON0,$c204
        SETREG BPL1MOD,-40
        SETREG BPL2MOD,-40
        FINISH

        section code,code
main:   bsr next_frame
        moveq #0,d0
        tst.w $004(a5)
        bmi.s .long
        moveq #20,d0
.long:  add.l #planes,d0
        lea BPL1PTH(a5),a0
        moveq #3,d1
.late:  cmp.b #$10,$006(a5)     ; after the copper has set them
        bne.s .late
.plane: move.l d0,(a0)+
        add.l #PLANE_BYTES,d0
        dbf d1,.plane
        bra.s main
