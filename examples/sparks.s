; A shower of sparks for the Amiga 500. Holding fire makes more of them than one frame has time to draw:
;
;     rastertime check examples/sparks.s
;
; To keep it short, it takes the machine and never gives it back.

custom      = $dff000
ciaa_pra    = $bfe001
intreqr     = $01e
cop1lc      = $080
dmacon      = $096
intena      = $09a
intreq      = $09c

VERTB       = 5
FIRE        = 7
ROW_BYTES   = 40
FEW         = 100
MANY        = 500

            section code,code
start:      lea     custom,a5
            move.w  #$7fff,intena(a5)
            move.w  #$7fff,dmacon(a5)
            move.l  #screen,d0
            move.w  d0,plane+6
            swap    d0
            move.w  d0,plane+2
            move.l  #copper,cop1lc(a5)
            move.w  #$8380,dmacon(a5)       ; bitplanes and copper

mainloop:   move.w  #1<<VERTB,intreq(a5)
.wait:      btst    #VERTB,intreqr+1(a5)
            beq.s   .wait
            bsr.s   clear
            move.w  #FEW-1,d7
            btst    #FIRE,ciaa_pra
            bne.s   .draw
            move.w  #MANY-1,d7
.draw:      bsr.s   sparks
            addq.b  #1,d6                   ; they fall a line a frame
            bra.s   mainloop

clear:      lea     screen,a0
            moveq   #0,d0
            move.w  #ROW_BYTES*256/16-1,d1
.next:      rept    4
            move.l  d0,(a0)+
            endr
            dbf     d1,.next
            rts

; Draws d7 + 1 of them, at places that come from a row of random numbers.
sparks:     lea     screen,a0
            moveq   #1,d2
.next:      mulu    #25173,d2
            add.w   #13849,d2
            move.l  d2,d0
            swap    d0
            add.b   d6,d0
            and.w   #$ff,d0
            mulu    #ROW_BYTES,d0
            move.w  d2,d1
            mulu    #ROW_BYTES,d1
            swap    d1
            add.w   d1,d0
            bset    d7,(a0,d0.w)
            dbf     d7,.next
            rts

            section list,data_c
copper:     dc.w    $08e,$2c81,$090,$2cc1   ; the display window
            dc.w    $092,$0038,$094,$00d0   ; the fetch
            dc.w    $100,$1200,$102,0,$108,0
            dc.w    $180,$002,$182,$fc6
plane:      dc.w    $0e0,0,$0e2,0
            dc.w    $ffff,$fffe

            section bitplane,bss_c
screen:     ds.b    ROW_BYTES*256
