; A rocket in playfield graphics, with one fault: a table crosses a page.
;
; The two halves of the screen differ, so each line writes the playfield twice, and the last write has no cycle to
; spare. `rastertime check rocket.asm` names the read, the table and the cure.

    processor 6502
    include "vcs.h"
    include "macro.h"

ROWS        = 16
ROW_LINES   = 6
TOP_LINES   = 48

    org $F000
Start:
    CLEAN_START
    lda #1
    sta CTRLPF              ; the right half is mirrored

Frame:
    lda #2
    sta VBLANK
    VERTICAL_SYNC
    ldx #37
    jsr Wait
    stx VBLANK
    ldx #TOP_LINES
    jsr Wait

    ldy #ROWS-1
Row:
    ldx #ROW_LINES
Line:
    sta WSYNC
    lda Colours,y           ; 4    4
    sta COLUPF              ; 3    7
    lda Tail,y              ; 4   11
    sta PF1                 ; 3   14
    lda Body,y              ; 4   18
    sta PF2                 ; 3   21
    SLEEP 13                ; 13  34
    lda Nose,y              ; 4   38
    sta PF1                 ; 3   41
    lda Cabin,y             ; 4   45
    sta PF2                 ; 3   48   just as the beam reaches the middle
    dex
    bne Line
    dey
    bpl Row

    sta WSYNC
    stx PF1
    stx PF2
    ldx #262-4-37-TOP_LINES-ROWS*ROW_LINES-1
    jsr Wait
    jmp Frame

Wait:
    sta WSYNC
    dex
    bne Wait
    rts

; The tables run from the bottom row to the top. PF2 on the left and PF1 on the right are drawn from bit 0.
    org $F1C8
Colours:
    .byte $44,$44,$46,$46,$0A,$0C,$0E,$0E,$0E,$0E,$0C,$0A,$46,$46,$44,$44
Tail:
    .byte %00011100,%00001110,%00001111,%00000111,%00000011,%00010111,%01101111,%11101111
    .byte %11101111,%01101111,%00010111,%00000011,%00000111,%00001111,%00001110,%00011100
Body:
    .byte %00000000,%00000000,%00000000,%11000001,%11111111,%11111111,%11111111,%11111111
    .byte %11111111,%11111111,%11111111,%11111111,%11000001,%00000000,%00000000,%00000000
Cabin:
    .byte %00000000,%00000000,%00000000,%11110000,%11111110,%11111111,%00110011,%00110011
    .byte %00110011,%00110011,%11111111,%11111110,%11110000,%00000000,%00000000,%00000000
Nose:
    .byte %00000000,%00000000,%00000000,%00000000,%00000000,%00000011,%00001111,%00111111
    .byte %00111111,%00001111,%00000011,%00000000,%00000000,%00000000,%00000000,%00000000

    org $FFFC
    .word Start, Start
