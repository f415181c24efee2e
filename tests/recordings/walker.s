; A white sprite that the joystick moves, over a band that shows every other control. The right mouse button and fire
; together crash it.
        include "hardware/custom.i"
        include "sky.inc"

        section code,code
start   lea     $dff000,a5
        move.w  #$7fff,intena(a5)
        move.w  #$7fff,dmacon(a5)
        lea     pointers+2,a0
        move.l  #plane,d0
        bsr     point
        move.l  #block,d0
        moveq   #7,d1
.next   bsr     point
        move.l  #nothing,d0
        dbf     d1,.next
        move.l  #copper,cop1lc(a5)
        move.w  d0,copjmp1(a5)
        move.w  #$83a0,dmacon(a5)
        moveq   #0,d7                   ; depends on all input so far

main    btst    #0,vposr+1(a5)
        beq.s   main
.top    btst    #0,vposr+1(a5)
        bne.s   .top
        move.w  joy1dat(a5),d0
        btst    #1,d0
        beq.s   .left
        addq.b  #1,block+1
.left   btst    #9,d0
        beq.s   .others
        subq.b  #1,block+1
.others add.w   d0,d7
        add.w   joy0dat(a5),d7
        add.w   potinp(a5),d7
        add.b   $bfe001,d7
        add.b   $bfec01,d7
        bset    #6,$bfee01              ; the keyboard's handshake
        moveq   #80,d0
.hold   dbf     d0,.hold
        bclr    #6,$bfee01
        rol.w   #1,d7
        move.w  d7,d0
        and.w   #$777,d0
        move.w  d0,band+2
        btst    #7,$bfe001
        bne.s   main
        btst    #2,potinp(a5)
        bne.s   main
        illegal

point   move.w  d0,4(a0)
        swap    d0
        move.w  d0,(a0)
        addq.l  #8,a0
        rts

        section chip,data_c
copper  dc.w    diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0,bpl1mod,-40,bplcon0,$1200,bplcon2,$24
        dc.w    color,SKY,color+34,$fff
pointers
        dc.w    bplpt,0,bplpt+2,0
        rept    8
        dc.w    sprpt+REPTN*4,0,sprpt+REPTN*4+2,0
        endr
        dc.w    $f007,$fffe
band    dc.w    color,0
        dc.w    $ffff,$fffe
block   dc.w    $8060,$9000
        dcb.l   16,$ffff0000
nothing dc.l    0
plane   dcb.b   40,0
