; Bars of colour, with a known instruction at each cycle. With FAULT, a table crosses a page and moves the last bar.
        processor 6502
        include "vcs.h"
        include "macro.h"
Spare   = $80
        org $F000
Reset   CLEAN_START
Frame   VERTICAL_SYNC
        ldx #37
Top     sta WSYNC
        dex
        bne Top
        stx VBLANK
        ldy #192
Kernel  sta WSYNC               ; next line
        sty COLUBK              ; colour
        SLEEP 26
        inc Spare               ; cycles 29-34
        lda Shades-1,y          ; fault
        sta COLUBK
        dey
        bne Kernel
Bottom  lda #2
        sta WSYNC
        sta VBLANK
        ldx #28
.wait   sta WSYNC
        dex
        bne .wait
        jmp Frame

        ifconst FAULT
        org $F1C1
        else
        org $F101
        endif
Shades  repeat 96
        .byte $46, $88
        repend

        org $FFFC
        .word Reset, Reset
