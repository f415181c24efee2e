; What the Amiga examples share. After TAKE_OVER, a5 is the custom chips and a6 is graphics.library.
        include "hardware/custom.i"

TAKE_OVER macro                         ; saves the system's state, and stops all DMA and interrupts
        bra.s   .open\@
.name\@ dc.b    "graphics.library",0,0
.open\@ move.l  4.w,a6
        lea     .name\@(pc),a1
        jsr     -408(a6)                ; OldOpenLibrary
        move.l  d0,a6
        lea     $dff000,a5
        move.w  dmaconr(a5),-(sp)
        move.w  intenar(a5),-(sp)
        move.l  $6c.w,-(sp)
        move.w  #$7fff,intena(a5)
        WAIT_FRAME
        move.w  #$7fff,dmacon(a5)
        endm

GIVE_BACK macro                         ; undoes TAKE_OVER
        WAIT_BLIT
        move.w  #$7fff,intena(a5)
        move.w  #$7fff,dmacon(a5)
        move.l  (sp)+,$6c.w
        move.l  38(a6),cop1lc(a5)       ; the system's copper list
        move.l  (sp)+,d0
        or.l    #$80008000,d0
        move.w  d0,dmacon(a5)
        swap    d0
        move.w  d0,intena(a5)
        move.l  a6,a1
        move.l  4.w,a6
        jsr     -414(a6)                ; CloseLibrary
        endm

UNTIL_CLICK macro                       ; goes back to \1 until the left button is down, then exits
        btst    #6,$bfe001
        bne     \1
        GIVE_BACK
        moveq   #0,d0
        rts
        endm

WAIT_FRAME macro                        ; until the beam goes back to the top
.upper\@ btst   #0,vposr+1(a5)
        beq.s   .upper\@
.lower\@ btst   #0,vposr+1(a5)
        bne.s   .lower\@
        endm

WAIT_BLIT macro
        tst.w   dmaconr(a5)             ; an early Agnus is wrong at the first read
.busy\@ btst    #6,dmaconr(a5)
        bne.s   .busy\@
        endm

START_COPPER macro                      ; on the list \1, with bitplane DMA
        move.l  #\1,cop1lc(a5)
        move.w  d0,copjmp1(a5)
        move.w  #$8380,dmacon(a5)
        endm

ONE_PLANE macro                         ; copper moves for a picture of 320 by 256 in two colours
        dc.w    diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0
        dc.w    bplcon0,$1200,bpl1mod,0,color,$013,color+2,$fd6
        endm

WORK    macro                           ; stands for \1 scanlines of the game's own work; uses d7
        move.w  #(\1)*45,d7
.work\@ dbf     d7,.work\@
        endm

        section code,code
start
