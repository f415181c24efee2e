; What the 2600 examples share. A frame is TOP (40 lines), 192 lines of picture and BOTTOM (30).
        processor 6502
        include "vcs.h"
        include "macro.h"

        mac LINES               ; waits for that many scanlines; uses X
        ldx #{1}
.next   sta WSYNC
        dex
        bne .next
        endm

        mac TOP                 ; ends at the start of the picture's first line
        VERTICAL_SYNC
        LINES 35
        lda #0
        sta WSYNC
        sta VBLANK
        endm

        mac BOTTOM
        lda #2
        sta WSYNC
        sta VBLANK
        LINES 29
        endm

        mac VECTORS
        org $FFFC
        .word Start, Start
        endm

        org $F000
