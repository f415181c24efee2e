; One bitplane, one blit a frame and a band of colour. With FAULT, the sixteenth pass takes too long.
        section code,code
Start   lea     $dff000,a5
        move.w  #$7fff,$9a(a5)
        move.w  #$7fff,$96(a5)
        move.l  #Plane,d0
        move.w  d0,Low+2
        swap    d0
        move.w  d0,High+2
        move.l  #Copper,$80(a5)
        move.w  #$83c0,$96(a5)
        moveq   #0,d7
Frame   move.l  4(a5),d0
        and.l   #$1ff00,d0      ; wait
        cmp.l   #200<<8,d0
        bne.s   Frame
Work    bsr.s   Copy
        moveq   #9,d1
        addq.w  #1,d7
        ifd     FAULT
        moveq   #15,d0
        and.w   d7,d0
        bne.s   Sums
        move.w  #1200,d1
        endc
Sums    move.l  #100000,d0
        divu    #7,d0           ; divide
        dbf     d1,Sums
Done    bra.s   Frame

Copy    btst    #6,2(a5)
        bne.s   Copy
        move.l  #$09f00000,$40(a5)
        move.l  #-1,$44(a5)
        move.l  #0,$64(a5)
        move.l  #Plane,$50(a5)
        move.l  #Plane+128*40,$54(a5)
        move.w  #64<<6+20,$58(a5)
        rts

        section chip,data_c
Copper  dc.w    $08e,$2c81,$090,$2cc1,$092,$38,$094,$d0,$108,0,$100,$1200
High    dc.w    $0e0,0
Low     dc.w    $0e2,0
        dc.w    $180,$024,$182,$fff
        dc.w    $8007,$fffe
        dc.w    $180,$f80       ; orange
        dc.w    $a007,$fffe,$180,$024
        dc.w    $ffff,$fffe
Plane   dcb.b   64*40,$f0
        dcb.b   192*40,0
