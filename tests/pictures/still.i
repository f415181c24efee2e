; What the test pictures share. Each shows seeded noise in six bitplanes, through a copper list that begins with
; BEGIN and ends with FINISH. Sprites are fed by hand or from the lists named to SPRITE.

DMACON  equ $096
DIWSTRT equ $08e
DIWSTOP equ $090
DDFSTRT equ $092
DDFSTOP equ $094
CLXCON  equ $098
BPL1PTH equ $0e0
BPLCON0 equ $100
BPLCON1 equ $102
BPLCON2 equ $104
BPL1MOD equ $108
BPL2MOD equ $10a
BPL1DAT equ $110
BPL5DAT equ $118
BPL6DAT equ $11a
SPR0PTH equ $120
SPR0POS equ $140
SPR0CTL equ $142
SPR0DATA equ $144
SPR0DATB equ $146
COLOR00 equ $180
NOOP    equ $1fe

PLANE_BYTES equ 28000
POINTER_MARK equ $dead

SETREG  macro                   ; register, value
        dc.w \1,\2
        endm

WAITFOR macro                   ; line, clock
        dc.w ((\1)&$ff)<<8|(\2)|1,$fffe
        endm

; The start-up code splits the address between the two moves.
POINTER macro                   ; register, address
        dc.w \1,POINTER_MARK
        dc.l \2
        endm

SPRITE  macro                   ; number, list
        POINTER SPR0PTH+4*(\1),\2
        endm

HEADER  macro                   ; x, first line, height, attach
        dc.b (\2)&$ff,(\1)>>1,((\2)+(\3))&$ff,(\4)<<7|((\2)>>8)<<2|(((\2)+(\3))>>8)<<1|(\1)&1
        endm

STRIPES macro                   ; x, first line, height, attach
        HEADER \1,\2,\3,\4
        rept \3
        dc.w ($8001|(REPTN+(\1))*$3571)&$ffff,((REPTN+(\1))*$1d35+$0ff0)&$ffff
        endr
        endm

BEGIN   macro
copper: SETREG BPLCON0,$0200
        rept 6
        POINTER BPL1PTH+4*REPTN,planes+REPTN*PLANE_BYTES
        endr
        rept 8
        SPRITE REPTN,no_sprite
        endr
        endm

STANDARD macro
        SETREG DIWSTRT,$2c81
        SETREG DIWSTOP,$2cc1
        SETREG DDFSTRT,$38
        SETREG DDFSTOP,$d0
        SETREG BPLCON1,0
        SETREG BPLCON2,$24
        SETREG BPL1MOD,0
        SETREG BPL2MOD,0
        rept 32
        SETREG COLOR00+2*REPTN,($235+REPTN*$3b9)&$fff
        endr
        endm

FINISH  macro
        dc.l $fffffffe
        endm

        section code,code
start:  lea $dff000,a5
        move.w #$7fff,$09a(a5)
        move.w #$7fff,DMACON(a5)
        lea planes,a0
        move.w #6*PLANE_BYTES/4-1,d0
        move.l #$2545f491,d1
.noise: move.l d1,d2
        swap d2
        rol.l #5,d1
        add.l d2,d1
        addq.l #7,d1
        move.l d1,(a0)+
        dbf d0,.noise
        lea copper,a0
.scan:  move.l (a0)+,d0
        cmp.l #$fffffffe,d0
        beq.s .show
        cmp.w #POINTER_MARK,d0
        bne.s .scan
        move.w (a0),-2(a0)
        swap d0
        addq.w #2,d0
        move.w d0,(a0)
        addq.l #4,a0
        bra.s .scan
.show:  move.l #copper,$080(a5)
        bsr.s next_frame
        move.w d0,$088(a5)
        move.w #$83a0,DMACON(a5)
        jmp main

next_frame:
        move.w #$0020,$09c(a5)
.wait:  btst #5,$01f(a5)
        beq.s .wait
        rts

idle:   bra.s idle

        section noise,bss_c
planes: ds.b 6*PLANE_BYTES
no_sprite:
        ds.l 2

        section lists,data_c
