; A white block that the joystick moves, over bands that show every other control.
    processor 6502
    include "vcs.h"
    include "macro.h"
    include "sky.inc"

    seg.u variables
    org $80
Column  ds 1
Row     ds 1
Charge  ds 1                ; lines that paddle 0 took in the last frame
Trail   ds 1                ; depends on all input so far

    seg code
    org $F000
Start
    CLEAN_START
    lda #40
    sta Column
    lda #100
    sta Row
    lda #$0E
    sta COLUP0
    lda #$44
    sta COLUPF
Frame
    lda #$82
    sta VBLANK
    VERTICAL_SYNC
    lda #43
    sta TIM64T
    lda SWCHA
    asl
    bcs .notRight
    inc Column
.notRight
    asl
    bcs .notLeft
    dec Column
.notLeft
    asl
    bcs .notDown
    dec Row
.notDown
    bmi .notUp
    inc Row
.notUp
    lda INPT4
    asl
    lda Trail
    adc SWCHA
    adc SWCHB
    adc Charge
    sta Trail
    lda Column
    and #$7F
    sec
    sta WSYNC
.divide
    sbc #15
    bcs .divide
    eor #7
    asl
    asl
    asl
    asl
    sta HMP0
    sta RESP0
    sta WSYNC
    sta HMOVE
    lda #SKY
    sta COLUBK
.wait
    lda INTIM
    bne .wait
    sta Charge
    sta WSYNC
    sta VBLANK
    ldy #180
    ldx #0
.line
    sta WSYNC
    stx GRP0
    bit INPT0
    bmi .charged
    inc Charge
.charged
    ldx #0
    tya
    sec
    sbc Row
    cmp #16
    bcs .clear
    dex
.clear
    dey
    bne .line
    lda Trail
    ldx #12
.band
    sta WSYNC
    sta PF1
    sty GRP0
    dex
    bne .band
    lda #2
    sta WSYNC
    sta VBLANK
    stx PF1
    ldx #29
.overscan
    sta WSYNC
    dex
    bne .overscan
    jmp Frame

    org $FFFC
    .word Start, Start
